"""η = 1, the linear schedule and the diamond neighborhood, on cases that can be checked by hand."""

import numpy as np
import pytest

from mexhat_gui import InputError, learn
from mexhat_gui.core.simulation import Transition
from mexhat_gui.models.learning.explanation import explain_step
from tests.models.scenarios import create_learning_scenario


def test_eta_of_one_moves_the_winner_onto_the_pattern():
    assert learn([[1, 3]], weights=[[0, 0], [9, 9]], eta=1, epochs=1).weights.tolist() == [[1, 3], [9, 9]]


def test_eta_above_one_is_rejected():
    with pytest.raises(InputError, match="above 0 and at most 1"):
        learn([[1, 3]], eta=1.01)


@pytest.mark.parametrize(("epochs", "expected"), [(0, 0), (1, 0.75), (2, 1 - 0.25 * 0.75), (3, 1 - 0.25 * 0.5 * 0.75)])
def test_linear_schedule_spans_the_run(epochs, expected):
    result = learn([[1]], weights=[[0]], schedule="linear", eta=0.75, eta_final=0.25, epochs=epochs)
    assert result.weights.item() == expected


def test_diamond_excludes_the_diagonal_neighbors():
    weights = np.zeros((9, 1))
    weights[4] = 1
    result = learn(
        [[2]], weights=weights, rule="som", topology="grid", neighbourhood="diamond", radius=1, eta=0.5, epochs=2
    )
    assert result.weights.reshape(3, 3).tolist() == [[0, 1.5, 0], [1.5, 1.75, 1.5], [0, 1.5, 0]]


@pytest.mark.parametrize(
    ("radii", "expected_update_count"),
    [
        ({"radius": 1}, 4),
        ({"radius": 1, "radius_final": 0}, 1),
        ({"radius": 2.2, "radius_final": 0.4}, 3),  # 2.2 + (0.4 − 2.2) × 2/3 is below 1 in floating point
    ],
)
def test_linear_radius_includes_a_neighbor_at_exactly_that_distance(radii, expected_update_count):
    schedule = {"schedule": "linear", "eta": 0.5, "eta_final": 0.5, "epochs": 4}
    result = learn([[0]], weights=[[0], [16]], rule="som", neighbourhood="box", **schedule, **radii)
    assert result.weights[1, 0] == 16 / 2**expected_update_count


@pytest.mark.parametrize("phase", [0, 2])
def test_explanation_shows_the_linear_schedule(phase):
    simulation = create_learning_scenario(
        [[0.0], [2.0]], weights=[[0], [2]], rule="som", radius=0.4, schedule="linear", eta=0.6, eta_final=0.1, epochs=5
    ).create_simulation()
    before = simulation.advance_state(simulation.create_initial_state(), 2)
    after = simulation.advance_state(before, 1)
    transition = Transition(before, after, phase, is_complete=phase == 2)
    sentence = explain_step(simulation, transition, simulation.assign_patterns(after.weights)).sentence
    assert sentence.endswith("Epoch 2: η = 0.6 + (0.1 − 0.6) × 1/4 = 0.475, radius 0.3.")
