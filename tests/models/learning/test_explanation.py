"""The explanations and tables of competitive learning."""

import re

import numpy as np
import pytest

from mexhat_gui.core.timeline import Timeline
from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.models.common.patterns.contingency_table import build_contingency_content
from mexhat_gui.models.learning import tables
from mexhat_gui.models.learning.explanation import explain_step
from mexhat_gui.models.learning.scenario import LearningScenario
from tests.models.arithmetic import assert_rounds_to, evaluate_expression, split_equation
from tests.models.scenarios import LEARNING_SCENARIOS, create_learning_scenario, iterate_transitions


def get_expected_value(simulation, transition, explanation):
    """Return the exact value that `explanation` calculates."""
    presentation, unit = transition.after.last_presentation, int(re.sub(r"\D", "", explanation.subject) or 0) - 1
    if transition.phase <= 0:
        return (presentation.pattern if presentation else transition.after.weights[0])[:8]
    if transition.is_complete:
        weight_match = re.match(r"Weight (\d+) of", explanation.numbers[0].text)
        return (
            presentation.weights_after[unit, int(weight_match[1]) - 1]
            if weight_match
            else presentation.weights_after[unit]
        )
    if simulation.params.rule == "bubble":
        return presentation.buffers.bubble_activations[transition.phase - 1, unit]
    assert unit == presentation.winner
    return presentation.buffers.costs[unit] * (1 if simulation.params.match == "euclidean" else -1)


@pytest.mark.parametrize("name", LEARNING_SCENARIOS)
def test_displayed_calculations_give_the_next_state(name):
    for simulation, transition, assignment in iterate_transitions(LEARNING_SCENARIOS[name]):
        explanation = explain_step(simulation, transition, assignment)
        texts, signs = split_equation(explanation)
        is_hat_iteration = texts[-2].startswith("f(")
        assert_rounds_to(
            get_expected_value(simulation, transition, explanation), texts[-1], "≈" if is_hat_iteration else signs[-1]
        )
        for expression, sign, result in zip(texts[1:-1], signs[1:], texts[2:], strict=True):
            f = float if result.startswith("f(") else lambda net: min(max(net, 0), 1)
            assert_rounds_to(evaluate_expression(expression, f), result, sign)


@pytest.mark.parametrize("name", LEARNING_SCENARIOS)
def test_calculation_table_has_the_values_of_each_unit(name):
    for simulation, transition, _ in list(iterate_transitions(LEARNING_SCENARIOS[name]))[:36]:
        table = tables.build_calculation_table(simulation, transition)
        presentation, input_count = transition.after.last_presentation, simulation.input_count
        for unit in range(table.row_count):
            cells = dict(zip(table.header, table.get_row(unit).cells, strict=True))
            score, change, weights = (
                list(cells.values())[part]
                for part in (1, slice(-2 * input_count, -input_count), slice(-input_count, None))
            )
            assert cells["Sum of W"] == pytest.approx(sum(weights))
            if transition.phase < 1:
                assert (score, cells[""]) == ("", "")
                continue
            old_weight, is_distance = presentation.weights_before[unit], simulation.params.match == "euclidean"
            assert score == pytest.approx(
                ((old_weight - presentation.pattern) ** 2).sum() if is_distance else old_weight @ presentation.pattern
            )
            assert cells[""].startswith("wins") == (unit == presentation.winner)
            assert weights == (transition.after.weights[unit] if transition.is_complete else old_weight).tolist()
            if transition.is_complete:
                np.testing.assert_allclose(
                    old_weight + change, presentation.weights_after[unit], atol=1e-16 * abs(old_weight).max()
                )
            if transition.is_complete and simulation.params.match != "cosine":
                factor = cells.get("Share of η", unit == presentation.winner)
                np.testing.assert_allclose(
                    change,
                    presentation.learning_rate * factor * (presentation.pattern - old_weight),
                    atol=1e-15 * abs(old_weight).max(),
                )


def explain_tick(scenario, tick):
    return explain_step(*list(iterate_transitions(scenario))[tick])


def test_worked_step_text():
    scenario = create_learning_scenario(
        [[1, 1, 0, 0]], weights=[[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]], match="euclidean", eta=0.6
    )
    assert ["".join(span.text for span in explain_tick(scenario, tick).numbers) for tick in (1, 2, 3)] == [
        "X = (1, 1, 0, 0)",
        "‖W₂ − X‖² = (0.8 − 1)² + (0.4 − 1)² + (0.7 − 0)² + (0.3 − 0)² = 0.98",
        "W₂ ← (0.8, 0.4, 0.7, 0.3) + 0.6 × (0.2, 0.6, −0.7, −0.3) = (0.92, 0.76, 0.28, 0.12)",
    ]
    assert explain_tick(scenario, 3).sentence == "Unit 2 moves 60% of the way to X. Unit 1 has never won."


@pytest.mark.parametrize("rule", ["plain", "conscience"])
@pytest.mark.parametrize(
    ("pattern", "weights", "match", "sentence"),
    [
        ([0.2], [[0.1], [0.3]], "euclidean", "Units 1 and 2 tie"),
        ([1000.2], [[1000.1], [1000.3]], "euclidean", "Units 1 and 2 tie"),
        ([1, 1, -1], [[0, 0, 0], [0.1, 0.2, 0.3]], "dot", "Units 1 and 2 tie"),
        ([0], [[1 + 1e-11], [1]], "euclidean", "Unit 2 wins"),
    ],
)
def test_sentence_reports_a_tie_only_within_round_off(pattern, weights, match, sentence, rule):
    assert explain_tick(
        create_learning_scenario([pattern], weights=weights, match=match, rule=rule), 2
    ).sentence.startswith(sentence)


@pytest.mark.parametrize(
    ("pattern", "weights", "tick", "text"),
    [([1, 1, -1], [[0.1, 0.2, 0.3]], 2, "0"), ([-0.9, 1], [[0.1, 1]], 3, "(0, 1)"), ([-6.3], [[0.7]], 3, "0")],
)
def test_canceling_terms_are_displayed_as_zero(pattern, weights, tick, text):
    texts, signs = split_equation(explain_tick(create_learning_scenario([pattern], weights=weights, match="dot"), tick))
    assert (signs[-1], texts[-1]) == ("=", text)


def test_sentence_reports_relocation_and_drag():
    sentences = [
        explain_step(*arguments).sentence for arguments in iterate_transitions(LEARNING_SCENARIOS["relocate-euclidean"])
    ]
    assert any("of lowest utility" in sentence for sentence in sentences)
    assert sentences[18].endswith("Then unit 1 moved by hand.")


def test_history_table_has_a_row_for_each_step():
    event = {"kind": "present", "step": 1, "point": (0, 1)}
    simulation = create_learning_scenario(
        [[0, 0], [1, 0]], weights=[[1, 1]], match="simplex", eta=0.5, epochs=1, events=[event]
    ).create_simulation()
    table = tables.build_history(Timeline(simulation), simulation, 0).table
    assert list(table.header) == ["Step", "Epoch", "Pattern", "Winner", "η", "W₁[1]", "W₁[2]"]
    assert [table.get_row(step).cells for step in range(table.row_count)] == [
        [0, "", "", "", "", 0.5, 0.5],
        [1, 1, 2, 1, 0.5, 0.75, 0.25],
        [2, 1, "chosen", 1, 0.5, 0.375, 0.625],
    ]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [(("a", "b", "", "a"), [[1, 1, 1, 2], [2, 1, 0, 2], [3, 0, 0, 0]]), ((), [[1, 2], [2, 2], [3, 0]])],
)
def test_contingency_table_counts_labels_by_unit(labels, expected):
    data = PatternSource.from_values([[0], [2], [9], [10]], labels=labels)
    simulation = LearningScenario.create_validated(data=data, params={"weights": [[1], [9], [50]]}).create_simulation()
    winners = simulation.assign_patterns(simulation.create_initial_state().weights).labels
    table = build_contingency_content(winners, 3, data.dataset.classes, data.dataset.class_names).table
    assert [table.get_row(unit).cells for unit in range(table.row_count)] == expected
