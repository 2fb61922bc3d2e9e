"""Batch k-means against worked examples, a loop in exact arithmetic, and scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.cluster import KMeans

from mexhat_gui import InputError, generate_patterns, learn, train_kmeans
from mexhat_gui.models.kmeans.scenario import KMeansScenario

RECTANGLE = [[0, 0], [4, 0], [0, 1], [4, 1]]
LINE = [[0, 0], [1, 0], [5, 0], [6, 0]]


def run_reference(patterns, weights, max_iterations):
    """Return the weights, the labels and the update count of Lloyd's algorithm on lists of fractions."""

    def assign_labels():
        distances = [[sum((w - x) ** 2 for w, x in zip(row, p, strict=True)) for row in weights] for p in patterns]
        return [row.index(min(row)) for row in distances]

    labels, previous_labels, update_count = assign_labels(), None, 0
    while labels != previous_labels and update_count < max_iterations:
        for unit in set(labels):
            members = [pattern for pattern, label in zip(patterns, labels, strict=True) if label == unit]
            weights[unit] = [sum(column) / len(members) for column in zip(*members, strict=True)]
        previous_labels, labels, update_count = labels, assign_labels(), update_count + 1
    return weights, labels, update_count


@pytest.mark.parametrize(
    ("patterns", "weights", "expected"),
    [
        (RECTANGLE, [[2, 0], [2, 1]], ([[2, 0], [2, 1]], [0, 0, 1, 1], 4, 1, [])),
        (RECTANGLE, [[1, 0], [3, 1]], ([[0, 0.5], [4, 0.5]], [0, 1, 0, 1], 0.25, 1, [])),
        (LINE, [[0, 0], [1, 0], [50, 0]], ([[0.5, 0], [5.5, 0], [50, 0]], [0, 0, 1, 1], 0.25, 2, [2])),
        ([[0.1]] * 3, [[0.1], [0.1]], ([[0.1], [0.1]], [0, 0, 0], 0, 1, [1])),
        ([[1e8 + 1], [1e8]], [[1e8], [1e8 + 1.5]], ([[1e8], [1e8 + 1]], [1, 0], 0, 1, [])),
        ([[0.25], [0.5]], [[1e30]], ([[0.375]], [0, 0], 1 / 64, 1, [])),
    ],
    ids=["local optimum", "global optimum", "empty unit", "equal patterns", "large offset", "distant start"],
)
def test_worked_example(patterns, weights, expected):
    result = train_kmeans(patterns, weights=weights)
    assert (result.weights.tolist(), result.labels.tolist(), result.error, result.update_count, result.dead) == expected
    assert result.converged


def test_mean_that_cancels_is_zero():
    assert train_kmeans([[0], [0.1], [0.2], [-0.3]], units=1).weights.tolist() == [[0]]


@pytest.mark.parametrize("max_iterations", [0, 1, 100])
@pytest.mark.parametrize("seed", range(20))
def test_decimal_data_equals_exact_arithmetic(seed, max_iterations):
    random = np.random.default_rng(seed)
    patterns, weights = (random.integers(-5, 6, (row_count, 1 + seed % 3)) for row_count in (25, 4))
    fractions = ([[Fraction(value, 10) for value in row] for row in table.tolist()] for table in (patterns, weights))
    expected_weights, expected_labels, expected_count = run_reference(*fractions, max_iterations)
    result = train_kmeans(patterns / 10, weights=weights / 10, max_iterations=max_iterations)
    assert result.labels.tolist() == expected_labels
    assert result.update_count == expected_count
    np.testing.assert_allclose(result.weights, np.array(expected_weights, dtype=float), rtol=1e-13)


@pytest.mark.parametrize("input_count", [1, 2, 5, 70])
def test_result_equals_scikit_learn(input_count):
    patterns = np.random.default_rng(input_count).normal(size=(700, input_count))
    expected = KMeans(6, init=patterns[:6], n_init=1, max_iter=100, tol=0, algorithm="lloyd").fit(patterns)
    result = train_kmeans(patterns, weights=patterns[:6])
    np.testing.assert_allclose(result.weights, expected.cluster_centers_, atol=1e-12)
    assert result.labels.tolist() == expected.labels_.tolist()
    assert result.error == pytest.approx(expected.inertia_ / len(patterns))
    assert result.update_count == expected.n_iter_ - 1  # scikit-learn counts the assignment that changes nothing


@pytest.mark.parametrize(("max_iterations", "expected"), [(0, False), (1, False), (2, True)])
def test_converged_tells_whether_the_limit_ended_the_run(max_iterations, expected):
    assert train_kmeans(LINE, weights=LINE[:2], max_iterations=max_iterations).converged is expected


@pytest.mark.parametrize("init", ["auto", "data", "random", "centre"])
def test_initial_weights_equal_those_of_competitive_learning(init):
    patterns = generate_patterns()
    expected = learn(patterns, units=5, init=init, seed=7, epochs=0).weights
    assert np.array_equal(train_kmeans(patterns, units=5, init=init, seed=7, max_iterations=0).weights, expected)


def test_binary_patterns_are_not_normalized():
    assert train_kmeans([[0, 0], [1, 1]], units=1).weights.tolist() == [[0.5, 0.5]]


def test_arguments_are_not_modified():
    patterns, weights = np.array(LINE, dtype=float), np.array(LINE[:2], dtype=float)
    train_kmeans(patterns, weights=weights)
    assert patterns.tolist() == LINE
    assert weights.tolist() == LINE[:2]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"units": 1025}, "units must be a whole number, at least 1 and at most 1,024"),
        ({"max_iterations": -1}, "max_iterations must be a whole number, at least 0 and at most 100,000"),
        ({"weights": [[1, 2, 3]]}, "weights must have 2 numbers in a row"),
        ({"weights": LINE, "units": 3}, "units is 3, but weights has 4 rows"),
        ({"weights": [[0, 0], [np.nan, 0]]}, "row 2"),
    ],
)
def test_invalid_parameter_is_named(keywords, message):
    with pytest.raises(InputError, match=message):
        train_kmeans(LINE, **keywords)


def test_excessive_work_is_refused_before_the_data_is_generated(monkeypatch):
    monkeypatch.setattr("mexhat_gui.datasets.generators.generate_clusters", pytest.fail)
    with pytest.raises(InputError, match="lower max_iterations or units"):
        KMeansScenario.create_validated(data={"n": 10**6}, params={"units": 1000, "max_iterations": 1000})
