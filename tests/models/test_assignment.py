"""The vectorized assignment, against exact arithmetic and against one pattern at a time."""

import numpy as np
import pytest

from mexhat_gui.algorithms.assignment import assign_patterns
from mexhat_gui.algorithms.best_match import Match
from mexhat_gui.core.simd import LANE_COUNT
from tests.models.best_match_reference import find_best_match


@pytest.mark.parametrize("offset", [0, 1000])
@pytest.mark.parametrize("input_count", [1, 2, 3, 4, 7, 65])
def test_decimal_ties_go_to_the_lowest_index(input_count, offset):
    random = np.random.default_rng(input_count)
    patterns = offset + random.integers(0, 6, (60 * LANE_COUNT + 5, input_count))
    weights = offset + random.integers(0, 6, (9, input_count))
    exact_distances = ((patterns[:, None] - weights) ** 2).sum(axis=2)
    values = patterns / 10
    values.flags.writeable = False
    assignment = assign_patterns(values, weights / 10, Match.EUCLIDEAN)
    assert assignment.labels.tolist() == exact_distances.argmin(axis=1).tolist()
    assert assignment.error == pytest.approx(exact_distances.min(axis=1).mean() / 100, rel=1e-9)


@pytest.mark.parametrize("match", Match)
@pytest.mark.parametrize("scale", [1e-150, 1, 1e99])
def test_labels_equal_the_winners_of_training(match, scale):
    random = np.random.default_rng(0)
    patterns, weights = scale * random.random((30 * LANE_COUNT + 1, 3)), scale * random.random((5, 3))
    patterns.flags.writeable = False
    expected = [find_best_match(weights.T, pattern, match, np.empty(5), np.empty(5)) for pattern in patterns]
    assert assign_patterns(patterns, weights, match).labels.tolist() == expected
