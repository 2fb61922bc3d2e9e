"""The fast paths of training give the bits of the general ones."""

import numpy as np
import pytest

from mexhat_gui import learn
from mexhat_gui.algorithms.best_match import Match
from mexhat_gui.algorithms.lateral_inhibition.net_input import compute_fixed_point_scale
from mexhat_gui.core.jit import set_jit_threshold
from mexhat_gui.core.simd import LANE_COUNT
from mexhat_gui.models.learning import bubble
from tests.models.best_match_reference import find_best_match
from tests.models.scenarios import create_learning_scenario

RANDOM = np.random.default_rng(3)
PATTERNS = {
    "uniform": RANDOM.random((300, 19)),
    "ties": RANDOM.integers(3, size=(300, 16)) / 10,
    "offset": 1e9 + RANDOM.random((300, 16)),
    "huge": 1e99 * RANDOM.normal(size=(300, 16)),
    "tiny": 1e-150 * RANDOM.random((300, 16)),
}


@pytest.mark.parametrize("name", PATTERNS)
@pytest.mark.parametrize(
    "params",
    [
        {"units": 1},
        {"units": 8, "eta": 1},
        {"units": 17, "init": "centre"},
        {"units": 9, "match": "dot"},
        {"units": 15, "rule": "som", "topology": "hexagonal"},
        {"units": 20, "rule": "som", "neighbourhood": "box", "radius": 1, "init": "centre"},
        {"units": 9, "rule": "leaky", "match": "dot"},
    ],
    ids=str,
)
def test_simd_training_equals_scalar_steps(name, params):
    simulation = create_learning_scenario(PATTERNS[name][:60], epochs=1, **params).create_simulation()
    state = initial_state = simulation.create_initial_state()
    weights, match = state.weights.copy(), Match[simulation.params.match.upper()]
    scores, costs = np.empty((2, len(weights)))
    with set_jit_threshold(0):
        for _ in range(simulation.max_steps):
            state = simulation.advance_state(state, 1)
            record = state.last_presentation
            assert record.winner == find_best_match(weights.T, record.pattern, match, scores, costs)
            assert record.buffers.scores.tobytes() == scores.tobytes()
            factors = record.buffers.update_factors if "rule" in params else np.arange(len(weights)) == record.winner
            weights += (record.learning_rate * factors)[:, None] * (record.pattern - weights)
        final_state = simulation.advance_state(initial_state, simulation.max_steps)
    assert final_state.weights.tobytes() == weights.tobytes()


@pytest.mark.parametrize("is_rounded", [False, True])
@pytest.mark.parametrize(("unit_count", "radius"), [(1, 1), (2, 1), (3, 9), (15, 1), (15, 4), (200, 30)])
def test_straight_bubble_run_equals_the_stepped_run(unit_count, radius, is_rounded):
    """A single step always takes the general path."""
    patterns = (4 * PATTERNS["uniform"][:100, :2]).round(0 if is_rounded else 9)
    result = learn(patterns, rule="bubble", units=unit_count, radius=radius, epochs=3)
    *_, last_step = result.steps
    assert result.weights.tobytes() == last_step.weights.tobytes()


def test_fast_bubble_rule_declines_a_net_input_within_round_off_of_zero():
    def is_accepted(distances):
        kernel, scale = np.empty(3), compute_fixed_point_scale(1.0, 5)
        bubble.tabulate_bubble_kernel(1, kernel)
        workspace = bubble.create_bubble_workspace(3)
        scores = np.full(LANE_COUNT, np.nan)
        scores[:3] = np.square(distances)
        return bubble.try_fast_bubble_rule(scores, kernel, 1, scale, *workspace, np.empty(LANE_COUNT))

    balanced_distance = 1 - (0.5 + 1e-12) ** (
        1 / 8
    )  # unit 3 gets C1 × (0.5 + 1e-12) from unit 2, and −C1/2 from unit 1
    assert not is_accepted([0, balanced_distance, 1])
    assert is_accepted([0, 0.01, 1])
