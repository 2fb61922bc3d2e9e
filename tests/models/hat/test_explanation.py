"""The explanations and tables of lateral inhibition."""

import math

import numpy as np
import pytest

from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.common.lateral_inhibition.explanation import (
    build_calculation_table,
    build_history_table,
    explain_step,
)
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from tests.models.arithmetic import assert_rounds_to, evaluate_expression, split_equation
from tests.models.scenarios import HAT_SCENARIOS, create_given_data, create_hat_scenario, iterate_transitions


def get_activation_function(scenario):
    params = scenario.params
    return {
        "none": lambda net: max(0, net),
        "ramp": lambda net: min(max(0, net), params.x_max),
        "linear": lambda net: net,
        "sigmoid": lambda net: params.x_max / (1 + math.exp(-params.gain * (net - params.threshold))),
        "step": lambda net: params.x_max if net > params.threshold else 0,
    }[getattr(params, "activation", "none")]


@pytest.mark.parametrize("name", HAT_SCENARIOS)
def test_displayed_calculations_give_the_next_state(name):
    f = get_activation_function(HAT_SCENARIOS[name])
    for simulation, transition, outcome in iterate_transitions(HAT_SCENARIOS[name]):
        for unit in range(0, len(simulation.signal), len(simulation.shape) ** 2):
            texts, signs = split_equation(explain_step(simulation, transition, outcome, unit))
            net, x = transition.after.net[unit], transition.after.x[unit]
            assert_rounds_to(
                x if transition.is_complete else net, texts[-1], signs[-1] if transition.phase < 1 else "≈"
            )
            if transition.phase == 0:
                assert_rounds_to(evaluate_expression(texts[1]), texts[2], signs[1])
            elif transition.phase == 1:
                assert_rounds_to(evaluate_expression(texts[1], f=float), texts[2], signs[1])
                assert_rounds_to(evaluate_expression(texts[2], f), texts[3], signs[2])


@pytest.mark.parametrize("name", HAT_SCENARIOS)
def test_calculation_table_sums_to_the_net_input(name):
    for simulation, transition, _ in list(iterate_transitions(HAT_SCENARIOS[name]))[1:5]:
        for unit in {0, len(simulation.signal) // 2, len(simulation.signal) - 1}:
            table = build_calculation_table(simulation, transition, unit)
            rows = [table.get_row(index).cells for index in range(table.row_count)]
            assert {len(cells) for cells in rows} == {len(table.header)}
            net_index = [cells[0] for cells in rows].index("Net input")
            terms, net, x, products = (
                rows[:net_index],
                rows[net_index][3],
                rows[net_index + 1][3],
                rows[net_index + 2 :],
            )
            assert (net, x) == (transition.after.net[unit], transition.after.x[unit])
            assert sum(cells[3] for cells in terms) == pytest.approx(net)
            assert sum(cells[3] for cells in products) == pytest.approx(
                net - simulation.config.hold * simulation.signal[unit]
            )
            for source, value, weight, product in products:
                assert product == value * weight
                if source.startswith("Unit"):
                    indices = tuple(int(number) - 1 for number in source.split()[1].rstrip(",").split(","))
                    assert value == transition.before.x.reshape(simulation.shape)[indices]


@pytest.mark.parametrize(
    ("boundary", "name"), [("zero", "Padding"), ("wrap", "Unit 5, wrapped"), ("reflect", "Unit 5, mirrored")]
)
def test_calculation_table_labels_boundary_values(boundary, name):
    simulation, start, _ = next(iterate_transitions(HatScenario.create_validated(params={"boundary": boundary})))
    assert build_calculation_table(simulation, start, 0).get_row(4).cells[0] == name


def test_canceling_activations_are_displayed_as_zero():
    texts, _ = split_equation(explain_step(*list(iterate_transitions(create_hat_scenario([0.1, 0.2, -0.3])))[1], 1))
    assert texts == ["net₂", "0.4 × 0 − 0.3 × 0", "0"]


def test_default_scenario_text():
    explanations = [
        explain_step(simulation, transition, outcome, 3)
        for simulation, transition, outcome in iterate_transitions(HatScenario.create_validated())
    ]
    assert ["".join(span.text for span in explanation.numbers) for explanation in explanations[:3]] == [
        "x₄ = s₄ = 0.4",
        "net₄ = 0.4 × 1.8 − 0.3 × 0.7 = 0.51",
        "x₄ = f(0.4 × 1.8 − 0.3 × 0.7) = f(0.51) = 0.51",
    ]
    assert explanations[2].sentence == "The bubble on units 2 to 8 is narrowing."
    assert explanations[-1].sentence == "The bubble on units 3 to 7 has settled."


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [
        (MaxNetScenario.create_validated(data=create_given_data([0.7, 0.7, 0.1])), "Units 1 and 2 tie"),
        (
            MaxNetScenario.create_validated(data=create_given_data([0.5, 0.6, 0.55]), params={"epsilon": 0.6}),
            "ε = 0.6 is too large",
        ),
        (
            MaxNetScenario.create_validated(data=create_given_data([0.5, 0.6]), params={"epsilon": 1e-6}),
            "the limit of 10,000 iterations",
        ),
        (MaxNetScenario.create_validated(data=create_given_data([0, 0.6])), "Unit 2 wins"),
        (MaxNetScenario.create_validated(data=create_given_data([0, 0])), "none starts above 0"),
        (HAT_SCENARIOS["hat-diverging"], "have diverged"),
        (create_hat_scenario([1, 0, 0, 0, 1, 0], r1=0, r2=1, c1=1), "There are 2 bubbles with 2 units in all"),
        (create_hat_scenario([1, 0], t_max=0), "Each unit starts at its input."),
    ],
)
def test_final_sentence_describes_the_outcome(scenario, expected):
    simulation = scenario.create_simulation()
    timeline = Timeline(simulation)
    assert (
        expected
        in explain_step(
            simulation,
            timeline.get_transition(timeline.last_tick),
            simulation.classify_outcome(timeline.final_state),
            0,
        ).sentence
    )


@pytest.mark.parametrize(("name", "header"), [("hat-hold", ["t", "x₅", "x₆"]), ("sheet-smooth", ["t", "x₁,₅", "x₂,₁"])])
def test_history_table_equals_the_history(name, header):
    simulation = HAT_SCENARIOS[name].create_simulation()
    table, (activations, _) = (
        build_history_table(Timeline(simulation), simulation, range(4, 6)),
        simulation.compute_history(simulation.max_steps),
    )
    assert list(table.header) == header
    assert np.array_equal(
        [table.get_row(t).cells for t in range(table.row_count)], np.c_[range(len(activations)), activations[:, 4:6]]
    )
