"""Cases from course material, and edge cases."""

import numpy as np
import pytest

from mexhat_gui import learn
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.models.learning.parameters import LearningParameters
from mexhat_gui.models.learning.results import compute_multi_seed_result
from mexhat_gui.models.learning.scenario import LearningScenario
from tests.models.scenarios import create_learning_scenario


def assert_close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


def run_first_step(pattern, weights, **params):
    return Timeline(
        create_learning_scenario([pattern], weights=weights, epochs=1, **params).create_simulation()
    ).final_state


def test_four_binary_vectors_step_by_step():
    steps = [  # the scores, the winner, and its new weights
        ([1.86, 0.98], 1, [0.92, 0.76, 0.28, 0.12]),
        ([0.66, 2.2768], 0, [0.08, 0.24, 0.2, 0.96]),
        ([1.8656, 0.6768], 1, [0.968, 0.304, 0.112, 0.048]),
        ([0.7056, 2.724288], 0, [0.032, 0.096, 0.68, 0.984]),
        ([3.184896, 0.500288], 1, [0.9776, 0.5128, 0.0784, 0.0336]),
        ([0.472896, 2.15874112], 0, [0.0224, 0.0672, 0.476, 0.9888]),
        ([2.16451904, 0.27074112], 1, [0.98432, 0.35896, 0.05488, 0.02352]),
        ([0.27971904, 2.944503149], 0, [0.01568, 0.04704, 0.6332, 0.99216]),
    ]
    weights = [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]]
    params = {"match": "euclidean", "order": "listed", "eta": 0.6, "eta_decay": 0.5, "epochs": 2}
    timeline = Timeline(
        create_learning_scenario(
            [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]], weights=weights, **params
        ).create_simulation()
    )
    for step, (scores, winner, new_weight) in enumerate(steps, 1):
        state = timeline.get_state(step)
        weights[winner] = new_weight
        assert state.last_presentation.winner == winner
        assert_close(state.last_presentation.buffers.scores, scores)
        assert_close(state.weights, weights)


def test_six_unit_vectors():
    patterns = [
        [-0.1961, 0.9806],
        [0.1961, 0.9806],
        [0.9806, 0.1961],
        [0.9806, -0.1961],
        [-0.5812, -0.8137],
        [-0.8137, -0.5812],
    ]
    weights = [[0.7071, -0.7071], [0.7071, 0.7071], [-1, 0]]
    result = learn(patterns, weights=weights, match="dot", order="listed", eta=0.5, epochs=1)
    assert_close(result.weights, [[0.912225, -0.2258], [0.2258, 0.912225], [-0.80215, -0.494025]])
    assert (result.labels.tolist(), result.wins.tolist(), result.dead) == ([1, 1, 0, 0, 2, 2], [2, 2, 2], [])


@pytest.mark.parametrize(("match", "total"), [("simplex", 1), ("dot", 1.5)])
def test_weight_sum_stays_one_only_for_normalized_patterns(match, total):
    assert run_first_step([1, 1, 0, 0], [[0.25] * 4], eta=0.5, match=match).weights.sum() == total


@pytest.mark.parametrize(("match", "winner"), [("dot", 0), ("euclidean", 1), ("cosine", 1)])
def test_largest_dot_product_is_the_nearest_only_at_equal_lengths(match, winner):
    assert run_first_step([1, 1, 0], [[1, 0, 0], [0.45, 0.45, 0.1]], match=match).last_presentation.winner == winner


@pytest.mark.parametrize("match", ["simplex", "cosine"])
def test_all_zero_pattern_is_omitted_and_reported(match):
    with pytest.warns(UserWarning, match="left out 1 of 3"):
        result = learn([[1, 0], [0, 0], [0, 1]], units=2, match=match)
    assert (result.left_out, result.labels[1], result.wins.sum()) == ([1], -1, 40)
    assert np.isfinite(result.weights).all()


@pytest.mark.parametrize("match", ["auto", "euclidean", "dot"])
def test_integers_are_not_truncated(match):
    assert learn([[1, 1]], weights=[[0, 0]], eta=0.5, epochs=1, match=match).weights.tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("match", ["auto", "euclidean"])
@pytest.mark.parametrize("init", ["data", "random", "centre"])
@pytest.mark.filterwarnings("ignore:match simplex cannot scale")
def test_more_units_than_distinct_patterns_leaves_some_dead(init, match):
    assert learn([[0, 0], [0, 0], [1, 1]], units=3, match=match, init=init).dead


def test_distances_far_from_the_origin_are_exact():
    presentation = run_first_step([1e8 + 1, 0], [[1e8, 0], [1e8 + 1.5, 0]]).last_presentation
    assert (presentation.buffers.scores.tolist(), presentation.winner) == ([1, 0.25], 1)


def test_labels_use_the_updated_weights():
    simulation = create_learning_scenario([[4], [6]], weights=[[0], [10]], eta=0.9, order="listed").create_simulation()
    assert simulation.assign_patterns(simulation.create_initial_state().weights).labels.tolist() == [0, 1]
    assert simulation.assign_patterns(
        simulation.advance_state(simulation.create_initial_state(), 1).weights
    ).labels.tolist() == [0, 0]


def test_units_fill_a_grid_row_by_row():
    params = {"rule": "som", "topology": "grid", "grid_columns": 3, "radius": 1}
    factors = run_first_step([5], np.arange(6)[:, None], **params).last_presentation.buffers.update_factors
    assert_close(factors.reshape(2, 3), np.exp(-np.array([[5, 2, 1], [4, 1, 0]]) / 2))


@pytest.mark.parametrize("rule", ["plain", "conscience", "frequency", "gas"])
def test_tie_in_exact_arithmetic_goes_to_the_lowest_index(rule):
    for lower in range(1, 60):
        weights = [[lower / 10], [(lower + 2) / 10]]
        for ordered_weights in (weights, weights[::-1]):
            assert (
                run_first_step(
                    [(lower + 1) / 10], ordered_weights, rule=rule, match="euclidean"
                ).last_presentation.winner
                == 0
            )


def test_weight_at_the_origin_becomes_the_pattern():
    assert run_first_step([-3, 0], [[1, 0]], match="cosine", eta=0.5).weights.tolist() == [[-1, 0]]


@pytest.mark.parametrize(
    ("patterns", "params", "match"),
    [
        ([[1, 0], [1, 1]], {}, "simplex"),
        ([[1, 0], [1, 2]], {}, "euclidean"),
        ([[1, 0], [1, 1]], {"weights": [[2, 0]]}, "euclidean"),
        ([[1, 0], [1, 1]], {"weights": [[2, -1]]}, "euclidean"),
        ([[1, 0], [1, 1]], {"rule": "relocate"}, "euclidean"),
    ],
)
def test_auto_match_is_simplex_only_if_data_weights_and_rule_allow_it(patterns, params, match):
    assert learn(patterns, **params).match == match


def test_only_valid_choices_are_available():
    assert LearningParameters.create_validated(match="cosine").get_available_choices("rule") == (
        "plain",
        "leaky",
        "conscience",
        "som",
        "gas",
    )
    assert LearningParameters.create_validated(rule="bubble").get_available_choices("match") == ("euclidean",)


def test_data_initialization_uses_distinct_patterns():
    patterns = [[0, 0]] * 500 + [[2, 3], [4, 5]]
    assert sorted(learn(patterns, epochs=0).weights.tolist()) == [[0, 0], [2, 3], [4, 5]]


def test_random_initialization_lies_within_the_data_range():
    weights = learn([[10, -5], [12, -1]], units=200, init="random", epochs=0).weights
    assert_close([weights.min(axis=0), weights.max(axis=0)], [[10, -5], [12, -1]], 0.1)


def test_error_is_the_mean_squared_distance_to_the_winner():
    assert learn([[0], [1], [10]], weights=[[0], [7]], epochs=0).error == pytest.approx(10 / 3)


def test_multi_seed_result_equals_the_single_runs():
    scenario = LearningScenario.create_validated(params={"units": 7, "init": "random", "epochs": 2}, seed=2**32 - 3)
    multi_seed = compute_multi_seed_result(scenario, 6)
    singles = [
        learn(scenario.data.dataset.values, units=7, init="random", epochs=2, seed=seed) for seed in multi_seed.seeds
    ]
    assert multi_seed.seeds.tolist() == [2**32 - 3, 2**32 - 2, 2**32 - 1, 0, 1, 2]
    assert multi_seed.dead_counts.tolist() == [len(single.dead) for single in singles]
    assert multi_seed.errors.tolist() == [single.error for single in singles]


@pytest.mark.parametrize("shape", PatternSource.create_validated().get_available_choices("shape"))
@pytest.mark.parametrize("n", [1, 40])
def test_every_generated_shape_trains(shape, n):
    scenario = LearningScenario.create_validated(data={"n": n}).with_parameter("data", "shape", shape)
    dataset = scenario.data.dataset
    assert scenario.params.match == ("simplex" if dataset.width else "euclidean")
    assert dataset.classes is None or len(dataset.class_names) == dataset.classes.max() + 1
    assert np.isfinite(Timeline(scenario.create_simulation()).traces).all()
