"""Given kernels, R2 = inf, zero weights and MaxNet's t_max, against loops that share no code with the models."""

import itertools
import json
import math
import shlex

import numpy as np
import pytest

from mexhat_gui import InputError, maxnet, mexican_hat, sheet
from mexhat_gui.algorithms.lateral_inhibition.outcome import OUTCOMES
from mexhat_gui.cli import main
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.datasets.signals import ImageSource, SignalSource
from mexhat_gui.document.lesson import Lesson
from mexhat_gui.files.code_generation import generate_command, generate_python
from mexhat_gui.files.lesson_file import parse_lesson, serialize_lesson
from mexhat_gui.models.common.lateral_inhibition.explanation import build_calculation_table, explain_step
from mexhat_gui.models.hat.outcome_map import compute_outcome_map
from mexhat_gui.models.hat.results import compute_hat_result
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.sheet.scenario import SheetScenario

for_each_boundary = pytest.mark.parametrize("boundary", ["zero", "wrap", "reflect"])


def resolve_index(position, count, boundary):
    if boundary == "wrap":
        return position % count
    while boundary == "reflect" and not 0 <= position < count:
        position = -1 - position if position < 0 else 2 * count - 1 - position
    return position if 0 <= position < count else None


def build_kernel_matrix(count, kernel, boundary):
    matrix = np.zeros((count, count))
    for i, (index, weight) in itertools.product(range(count), enumerate(kernel)):
        if (source := resolve_index(i + index - len(kernel) // 2, count, boundary)) is not None:
            matrix[i, source] += weight
    return matrix


def compute_global_net_input(x, r1, c1, c2, boundary):
    net = np.zeros(x.shape)
    for unit in np.ndindex(x.shape):
        axes = [
            [resolve_index(index + k, count, boundary) for k in range(-r1, r1 + 1)]
            for index, count in zip(unit, x.shape, strict=True)
        ]
        near = [source for source in itertools.product(*axes) if None not in source]
        far = set(np.ndindex(x.shape)) - set(near)
        net[unit] = c1 * math.fsum(x[source] for source in near) + c2 * math.fsum(x[source] for source in far)
    return net


def create_hat(signal, **params):
    return HatScenario.create_validated(data=SignalSource.from_values(signal), params=params)


def explain_first_step(scenario, unit):
    simulation = scenario.create_simulation()
    transition = Timeline(simulation).get_transition(1)
    table = build_calculation_table(simulation, transition, unit)
    text = "".join(span.text for span in explain_step(simulation, transition, "changing", unit).numbers)
    return text, [table.get_row(index).cells for index in range(table.row_count)]


def run_json(capsys, command):
    assert main([*shlex.split(command), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


@for_each_boundary
@pytest.mark.parametrize(("count", "radius"), [(1, 0), (1, 2), (3, 8), (4, 2), (12, 3)])
def test_given_kernel_equals_the_weight_matrix(boundary, count, radius):
    rng = np.random.default_rng(count)
    signal, kernel = rng.normal(size=count), rng.normal(size=2 * radius + 1)
    matrix = build_kernel_matrix(count, kernel, boundary)
    result = mexican_hat(signal, kernel=kernel, boundary=boundary, hold=0.5, t_max=3)
    assert result.net == pytest.approx(result.activations[:-1] @ matrix.T + 0.5 * signal, abs=1e-12)
    assert np.array_equal(result.activations[1:], result.net.clip(0, 2))
    simulation = create_hat(signal, kernel=kernel, boundary=boundary).create_simulation()
    for unit in range(count):
        assert simulation.get_incoming_weights(unit) == pytest.approx(matrix[unit])
        assert simulation.get_outgoing_weights(unit) == pytest.approx(matrix[:, unit])


def test_weight_k_multiplies_the_activation_at_i_plus_k():
    assert mexican_hat([0, 1, 0], kernel=[0.1, 0.5, 0.9], t_max=1).activations[1].tolist() == [0.9, 0.5, 0.1]


@for_each_boundary
@pytest.mark.parametrize(
    "params", [{"kernel": [-0.4] * 6 + [0.6] * 3 + [-0.4] * 6}, {"r1": 1, "r2": math.inf, "c1": 0.7, "c2": -0.4}]
)
def test_symmetric_input_stays_symmetric_bit_for_bit(boundary, params):
    signal = [0, 0.1, 0.7, 0.3, 0, 0, 0.3, 0.7, 0.1, 0]
    result = mexican_hat(signal, boundary=boundary, activation="linear", t_max=200, **params)
    assert np.array_equal(result.activations, result.activations[:, ::-1])
    assert result.activations[-1].any()


def test_inactive_units_stay_exactly_zero():
    signal = [0.1, 0.2, 0.3, 0.4, 0.5, 0.4, 0.3, 0.2, 0.1] + [0] * 31
    result = mexican_hat(signal, kernel=[-0.3] * 3 + [0.4] * 5 + [-0.3] * 3, t_max=200)
    assert not result.activations[:, 12:].any()
    assert result.bubbles == [[2, 6]]


@pytest.mark.parametrize("params", [{"kernel": [-1, 1, -1]}, {"r1": 0, "r2": math.inf, "c1": 1, "c2": -1}])
def test_canceling_terms_give_exactly_zero(params):
    assert mexican_hat([0.1, 0.3, 0.2], t_max=1, **params).net[0, 1] == 0


def test_net_input_within_round_off_of_the_threshold_does_not_pass_it():
    result = mexican_hat([0.1, 0.2], kernel=[1, 1, 1], activation="step", threshold=0.3, t_max=1)
    assert not result.activations[1].any()


@pytest.mark.parametrize(("t_max", "expected"), [(6, "changing"), (7, "oscillating"), (1000, "oscillating")])
def test_traveling_bubble_oscillates_once_it_has_circled_the_ring(t_max, expected):
    assert mexican_hat([1, 1, 0, 0, 0, 0, 0], kernel=[1, 0, 0], boundary="wrap", t_max=t_max).outcome == expected


def test_outcome_is_oscillating_exactly_when_a_state_recurs():
    periods = set()
    for seed in range(40):
        rng = np.random.default_rng(seed)
        scenario = create_hat(rng.random(8), kernel=rng.normal(size=5), boundary="wrap", activation="step", t_max=20)
        states = [tuple(row) for row in compute_hat_result(scenario).activations]
        simulation = scenario.create_simulation()
        timeline = Timeline(simulation)
        for t in rng.permutation(21).tolist():
            period = next((p for p in range(1, t + 1) if states[t - p] == states[t]), 1)
            expected = period if period > 1 and len(set(states[t])) > 1 else None
            assert simulation.find_period(timeline.get_state(t)) == expected
            assert (simulation.classify_outcome(timeline.get_state(t)) == "oscillating") == bool(expected)
            periods.add(expected)
    assert {None, 2, 4, 8} <= periods


def test_given_kernel_stops_before_overflow():
    result = mexican_hat([1, 2], kernel=[0, 1e6, 1e6], activation="linear", t_max=100)
    assert result.outcome == "diverged"
    assert np.isfinite(result.activations).all()


@pytest.mark.parametrize(
    ("kernel", "message"),
    [
        ([1, 2], "odd number of weights.* not 2"),
        ([], "at least one number"),
        ([[1, 2, 3]], "one row"),
        ([0] * 2003, "at most 2,001 weights"),
        ([0, -2e6, 0], "within ±1,000,000"),
        ([0, math.nan, 0], "value 2 has NaN"),
    ],
)
def test_invalid_kernel_is_rejected(kernel, message):
    with pytest.raises(InputError, match=f"^kernel must .*{message}"):
        mexican_hat([1], kernel=kernel)


@for_each_boundary
@pytest.mark.parametrize("shape", [(1,), (2,), (7,), (8,), (1, 5), (4, 6), (5, 3)])
@pytest.mark.parametrize("r1", [0, 1, 2, 9])
def test_infinite_r2_counts_each_other_unit_once(boundary, shape, r1):
    x = np.random.default_rng(r1).normal(size=shape)
    params = {"r1": r1, "r2": math.inf, "c1": 0.7, "c2": -0.2, "boundary": boundary, "t_max": 1}
    result = (mexican_hat if len(shape) == 1 else sheet)(x, **params)
    expected = compute_global_net_input(x, r1, 0.7, -0.2, boundary)
    assert result.net[0] == pytest.approx(expected, abs=1e-12)
    scenario_type, source_type = (HatScenario, SignalSource) if len(shape) == 1 else (SheetScenario, ImageSource)
    _, rows = explain_first_step(scenario_type.create_validated(data=source_type.from_values(x), params=params), 0)
    products = [row[3] for row in rows if row[0].startswith(("Unit", "Offset"))]
    assert sum(products) == pytest.approx(expected.flat[0], abs=1e-12)


def test_infinite_r2_keeps_small_values_beside_a_huge_one():
    result = mexican_hat([1e80, 3e-90, 1e-90], r1=0, r2=math.inf, c1=1e-300, c2=-1, activation="linear", t_max=1)
    assert result.net[0, 0] == pytest.approx(-4e-90, rel=1e-12, abs=0)


@pytest.mark.parametrize("params", [{"r2": -math.inf}, {"r2": 5.5}, {"r2": math.inf, "profile": "smooth"}])
def test_invalid_r2_is_rejected(params):
    with pytest.raises(InputError, match=r"^r2 must be"):
        mexican_hat([1], **params)


@pytest.mark.parametrize("r2", [5, math.inf])
def test_outcome_map_starts_at_zero_weights(r2, monkeypatch):
    monkeypatch.setattr("mexhat_gui.models.hat.outcome_map.GRID_SIZES", (4,))
    signal, params = [0.1, 0.5, 0.9, 0.4, 0.1, 0], {"r1": 1, "r2": r2, "boundary": "wrap"}
    outcome_map = compute_outcome_map(create_hat(signal, c1=1, c2=-1, **params))
    assert outcome_map.c1.tolist() == [0, 0.25, 0.5, 0.75, 1]
    assert outcome_map.c2.tolist() == [0, -0.25, -0.5, -0.75, -1]
    for (row, column), code in np.ndenumerate(outcome_map.codes):
        assert OUTCOMES[code] == mexican_hat(signal, c1=column / 4, c2=-row / 4, **params).outcome


@pytest.mark.parametrize(("c1", "c2"), [(0, -0.5), (0.5, 0), (0, 0)])
def test_weights_may_be_zero(c1, c2):
    params = {"r1": 0, "r2": 1, "c1": c1, "c2": c2, "t_max": 1}
    expected = [c1 + 2 * c2, 2 * c1 + 5 * c2, 4 * c1 + 2 * c2]
    assert mexican_hat([1, 2, 4], **params).net[0].tolist() == expected
    assert sheet([[1, 2, 4]], **params).net[0, 0].tolist() == expected


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({"kernel": [-0.2, 0.5, 0.1]}, "net₂ = −0.2 × 1 + 0.5 × 2 + 0.1 × 4 = 1.2"),
        ({"kernel": [0]}, "net₂ = 0 = 0"),
        ({"c1": 0, "c2": 0}, "net₂ = 0 = 0"),
        ({"r1": 0, "r2": math.inf, "boundary": "wrap"}, "net₂ = 0.4 × 2 − 0.3 × 5 = −0.7"),
    ],
)
def test_explanation_shows_the_terms(params, expected):
    assert explain_first_step(create_hat([1, 2, 4], **params), 1)[0] == expected


@pytest.mark.parametrize(("t_max", "iterations", "winners"), [(0, 0, []), (2, 2, []), (5, 5, [3]), (50, 5, [3])])
def test_maxnet_stops_at_t_max_or_at_the_winner(t_max, iterations, winners):
    result = maxnet([0.2, 0.4, 0.6, 0.8], epsilon=0.2, t_max=t_max)
    assert (result.iterations, len(result.net), result.winners) == (iterations, iterations, winners)


def test_commands_accept_kernel_infinite_r2_and_t_max(capsys):
    output = run_json(capsys, "hat --signal 0,1,0 --kernel -0.2,0.3,0.6,0.3,-0.2 --t-max 1")
    assert output["activations"][1] == [0.3, 0.6, 0.3]
    expected = pytest.approx([0, 0.08, 0.32, 0.56], abs=1e-12)
    options = "--signal 0.2,0.4,0.6,0.8 --t-max 1"
    assert run_json(capsys, f"maxnet {options} --epsilon 0.2")["activations"][-1] == expected
    output = run_json(capsys, f"hat {options} --r1 0 --r2 inf --c1 1 --c2 -0.2 --boundary wrap")
    assert output["activations"][-1] == expected


@pytest.mark.parametrize("params", [{"kernel": [-0.2, 1 / 3, 0.9]}, {"kernel": [0.5]}, {"r2": math.inf}, {"c2": 0}])
def test_file_command_and_script_reproduce_the_run(params, capsys):
    scenario = create_hat([0.2, 0.9, 0.4, 0.1], **params)
    expected = compute_hat_result(scenario).activations.tolist()
    text = serialize_lesson(Lesson.from_stages(scenario))
    json.loads(text, parse_constant=pytest.fail)
    assert parse_lesson(text.encode()).scenes[0].beats[0].scenarios == (scenario,)
    assert run_json(capsys, generate_command(scenario).removeprefix("mexhat "))["activations"] == expected
    exec(generate_python(scenario), namespace := {})
    assert namespace["result"].activations.tolist() == expected
