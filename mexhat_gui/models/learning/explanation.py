"""The formula, the calculation and the sentence for each phase of a presentation."""

import math
import operator

import numpy as np

from mexhat_gui.algorithms.assignment import Assignment
from mexhat_gui.core.explanation import Explanation, format_sentence, get_equality_sign
from mexhat_gui.core.number_format import (
    MINUS_SIGN,
    find_sufficient_digits,
    format_number,
    format_subscript,
    format_unit_list,
    is_exact,
    zero_round_off,
)
from mexhat_gui.core.simulation import Transition
from mexhat_gui.models.common.lateral_inhibition.explanation import explain_step as explain_hat
from mexhat_gui.models.common.patterns.calculation import (
    DIGITS,
    Calculation,
    describe_initial_weights,
    format_operand,
    format_scalar_equation,
    format_score_calculation,
    format_vector_equation,
    get_score_name,
)
from mexhat_gui.models.learning import bubble, rules
from mexhat_gui.models.learning.parameters import NEIGHBORHOOD_RULES
from mexhat_gui.models.learning.simulation import LearningSimulation, LearningState, PresentationRecord
from mexhat_gui.models.learning.weight_updates import MIN_WEIGHT_LENGTH
lazy from mexhat_gui.models.common.patterns.update_equation import format_update_equation
lazy from mexhat_gui.models.learning.dead_units import describe_dead_units

MIN_REPORTED_UPDATE_FACTOR = 1e-3  # the sentence does not count a neighbor with a smaller factor as moving
MAX_PARAMETER_DIGITS = 9
ORDERED_INIT_SENTENCES = {
    "pca": "The weight vectors start in order, along the principal components.",
    "circle": "The weight vectors start on a small circle around the mean.",
}
LINEAR_SCHEDULE_FORMULA = r"\eta = \eta_0 + (\eta_{\mathrm{final}} - \eta_0)\,e \,/\, (E - 1)"


def explain_step(
    simulation: LearningSimulation, transition: Transition[LearningState], assignment: Assignment
) -> Explanation:
    """Explain the phase that `transition` has reached."""
    presentation = transition.after.last_presentation
    if presentation is None:
        return _explain_initial_state(simulation, transition.after)
    if transition.phase == 0:
        return _explain_pattern(simulation, presentation)
    if transition.phase == 1:
        if simulation.params.rule == "bubble":
            return _explain_response(presentation)
        return _explain_competition(simulation, presentation, transition.before)
    if not transition.is_complete:
        return _explain_bubble_iteration(presentation, transition.phase - 1)
    sentence = _describe_step(simulation, transition.after, presentation, assignment)
    unit, update_factors = presentation.winner, presentation.buffers.update_factors
    if simulation.params.rule == "bubble" and update_factors[unit] == 0:
        unit = int(np.argmax(update_factors))
    return explain_update(simulation, presentation, unit, sentence)


def find_tied_units(presentation: PresentationRecord) -> list[int]:
    """Return the units whose cost equals the winner's, including the winner."""
    costs = presentation.buffers.costs
    return np.flatnonzero(costs == costs[presentation.winner]).tolist()


def _explain_initial_state(simulation: LearningSimulation, state: LearningState) -> Explanation:
    init = simulation.params.effective_init
    sentence = ORDERED_INIT_SENTENCES.get(init) or describe_initial_weights(init)
    if dragged_units := simulation.get_dragged_units(0):
        sentence += f" Then {format_unit_list(sorted(set(dragged_units)))} moved by hand."
    formula = r"W_j \leftarrow W_j + \eta\,(X - W_j)"
    return Explanation("Unit 1", formula, format_vector_equation("W₁", state.weights[0], 0), sentence)


def _explain_pattern(simulation: LearningSimulation, presentation: PresentationRecord) -> Explanation:
    index = presentation.pattern_index
    subject = "A chosen point" if index < 0 else f"Pattern {simulation.patterns.row_indices[index] + 1:,}"
    formula, normalization = {
        "simplex": (r"X = P \,/ \sum_i P_i", ", divided by its sum"),
        "cosine": (r"X = P \,/\, \|P\|", ", scaled to length 1"),
    }.get(simulation.params.match, (r"X = (x_1, \ldots, x_d)", ""))
    sentence = f"{subject} is presented to every unit{normalization}."
    if simulation.params.schedule == "linear":
        formula += rf", \quad {LINEAR_SCHEDULE_FORMULA}"
        sentence = f"{subject} is presented{normalization}. {_describe_linear_schedule(simulation, presentation)}"
    if (unit := presentation.relocated_unit) is not None:
        sentence = f"A new epoch: unit {unit + 1}, of lowest utility, is relocated to where the error was largest."
    return Explanation(subject, formula, format_vector_equation("X", presentation.pattern), sentence)


def _describe_linear_schedule(simulation: LearningSimulation, presentation: PresentationRecord) -> str:
    params, epoch, rate = simulation.params, presentation.epoch, presentation.learning_rate
    equation = f"η = {format_number(rate, DIGITS)}"
    if params.epochs > 1:
        initial, final = (format_number(value, MAX_PARAMETER_DIGITS) for value in (params.eta, params.eta_final))
        expression = f"{initial} + ({final} {MINUS_SIGN} {initial}) × {epoch}/{params.epochs - 1}"
        equation = f"η = {expression}{get_equality_sign(is_exact([rate], DIGITS)).text}{format_number(rate, DIGITS)}"
    if params.rule in NEIGHBORHOOD_RULES:
        equation += f", radius {format_number(rules.compute_radius(simulation.config, epoch), DIGITS)}"
    return f"Epoch {epoch + 1:,}: {equation}."


def _explain_competition(
    simulation: LearningSimulation, presentation: PresentationRecord, before: LearningState
) -> Explanation:
    match, rule, winner = simulation.params.match, simulation.params.rule, presentation.winner
    score, cost = float(presentation.buffers.scores[winner]), float(presentation.buffers.costs[winner])
    subscript, is_distance = format_subscript(winner + 1), match == "euclidean"
    extremum, criterion = (r"\min", r"\|W_j - X\|^2") if is_distance else (r"\max", r"W_j \cdot X")
    if rule == "frequency":
        criterion = r"\|W_j - X\| \, (\mathrm{wins}_j + 1)"
        reason = "its distance times its win count is the smallest"
        name, result = f"distance{subscript} × count{subscript}", cost
        calculation = _format_frequency_calculation(math.sqrt(score), int(before.wins[winner]) + 1, cost)
    elif rule == "conscience":
        criterion = rf"\,({criterion} {'-' if is_distance else '+'} C\,(1/m - p_j))"
        reason = "with the bias, its score is the best"
        name = f"{get_score_name(match, subscript)} {MINUS_SIGN if is_distance else '+'} bias"
        result = cost if is_distance else -cost
        calculation = _format_conscience_calculation(score, result, is_distance)
    else:
        reason = "it is the nearest" if is_distance else "its dot product is the largest"
        name, result = get_score_name(match, subscript), score
        weight = presentation.weights_before[winner]
        calculation = format_score_calculation(weight, presentation.pattern, is_distance, score)
    sentence = f"unit {winner + 1} wins: {reason}."
    if len(tied_units := find_tied_units(presentation)) > 1:
        sentence = f"{format_unit_list(tied_units)} tie, and the lowest number wins."
    formula = rf"\mathrm{{winner}} = \arg{extremum}_j {criterion}"
    numbers = format_scalar_equation(name, winner, calculation, result)
    return Explanation(f"Unit {winner + 1}", formula, numbers, format_sentence(sentence))


def _format_frequency_calculation(distance: float, count: int, cost: float) -> Calculation:
    digits = find_sufficient_digits([distance], lambda values: [values[0] * count], [cost], DIGITS)
    return Calculation(f"{format_number(distance, digits)} × {count}", [distance], digits)


def _format_conscience_calculation(score: float, biased_score: float, is_distance: bool) -> Calculation:
    sign, apply_bias = (MINUS_SIGN, operator.sub) if is_distance else ("+", operator.add)
    bias = score - biased_score if is_distance else biased_score - score
    digits = find_sufficient_digits([score, bias], lambda values: [apply_bias(*values)], [biased_score], DIGITS)
    return Calculation(f"{format_number(score, digits)} {sign} {format_operand(bias, digits)}", [score, bias], digits)


def _explain_response(presentation: PresentationRecord) -> Explanation:
    """Show the runner-up's response under the bubble rule, because the nearest unit's is always 1."""

    def compute_response(values: list[float]) -> list[float]:
        max_distance, distance, min_distance = values
        return [((max_distance - distance) / (max_distance - min_distance or 1)) ** bubble.BUBBLE_SHARPNESS]

    distances = np.sqrt(presentation.buffers.scores)
    unit = int(np.argsort(distances, kind="stable")[:2][-1])
    response = float(presentation.buffers.bubble_activations[0, unit])
    operands = [distances.max(), distances[unit], distances.min()]
    calculation = Calculation(operands=operands)
    if not math.isclose(distances.max(), distances.min()):
        digits = find_sufficient_digits(operands, compute_response, [response], DIGITS)
        max_text, distance_text, min_text = (format_number(operand, digits) for operand in operands)
        text = f"(({max_text} {MINUS_SIGN} {distance_text}) / ({max_text} {MINUS_SIGN} {min_text}))⁸"
        calculation = Calculation(text, operands, digits)
    numbers = format_scalar_equation(f"s{format_subscript(unit + 1)}", unit, calculation, response)
    formula = r"s_j = ((d_{\max} - d_j) \,/\, (d_{\max} - d_{\min}))^8"
    sentence = (
        f"Nearer units respond more, unit {presentation.winner + 1} the most. The responses are the hat's signal."
    )
    return Explanation(f"Unit {unit + 1}", formula, numbers, sentence)


def _explain_bubble_iteration(presentation: PresentationRecord, iteration: int) -> Explanation:
    hat, transition = presentation.get_bubble_transition(iteration)
    explanation = explain_hat(hat, transition, hat.classify_outcome(transition.after), presentation.winner)
    sentence = f"Iteration {iteration} of the hat. {explanation.sentence}"
    return Explanation(explanation.subject, explanation.formula, explanation.numbers, sentence)


def _get_update_formula(rule: str, match: str) -> str:
    factors = {"leaky": r"\,\ell_j", "som": r"\,h_j", "gas": r"\,e^{-\mathrm{rank}_j/\lambda}", "bubble": r"\,x_j"}
    formula = rf"W_j \leftarrow W_j + \eta{factors.get(rule, '')}\,(X - W_j)"
    return formula + r", \quad W_j \leftarrow W_j \,/\, \|W_j\|" if match == "cosine" else formula


def explain_update(
    simulation: LearningSimulation, presentation: PresentationRecord, unit: int, sentence: str = ""
) -> Explanation:
    """Explain the move of `unit`, which is the winner unless the rule moves other units too."""
    params, update_factors = simulation.params, presentation.buffers.update_factors
    rate = presentation.learning_rate
    if rules.updates_non_winners(simulation.config):
        rate *= float(update_factors[unit])
    old_weight, new_weight = presentation.weights_before[unit], presentation.weights_after[unit]
    subject, formula, length = f"Unit {unit + 1}", _get_update_formula(params.rule, params.match), None
    if params.match == "cosine":
        difference = zero_round_off(presentation.pattern - old_weight, np.abs(old_weight))
        if (length := float(np.linalg.norm(old_weight + rate * difference))) <= MIN_WEIGHT_LENGTH:
            sentence = "The move ends on the origin, which has no direction, so the weight takes the pattern's."
            numbers = format_vector_equation(f"W{format_subscript(unit + 1)}", new_weight, unit)
            return Explanation(subject, formula, numbers, sentence)
    numbers = format_update_equation(unit, old_weight, new_weight, presentation.pattern, rate, length=length)
    return Explanation(subject, formula, numbers, sentence)


def _describe_movement(simulation: LearningSimulation, presentation: PresentationRecord) -> str:
    rule, name = simulation.params.rule, f"Unit {presentation.winner + 1}"
    if not rules.updates_non_winners(simulation.config):
        return f"{name} moves {format_number(100 * presentation.learning_rate, 2)}% of the way to X."
    update_factors = presentation.buffers.update_factors
    if not update_factors.any():
        return "The hat died out, so no unit moves."
    if np.count_nonzero(update_factors > (0 if rule == "leaky" else MIN_REPORTED_UPDATE_FACTOR)) <= 1:
        return f"Unit {np.argmax(update_factors) + 1} alone moves toward X."
    return {
        "leaky": f"{name} moves toward X, and the losers move at a lower rate.",
        "som": f"{name} moves toward X, and its neighbours on the map follow.",
        "gas": f"{name} moves toward X, and the others follow by rank.",
        "bubble": f"The bubble's {np.count_nonzero(update_factors)} units move toward X together.",
    }[rule]


def _describe_step(
    simulation: LearningSimulation, state: LearningState, presentation: PresentationRecord, assignment: Assignment
) -> str:
    """Describe the movement, and the first that applies of: a drag, a relocation, dead units, η, the weights' sum.

    At the end of a run in which a cure has left dead units, give the diagnosis instead.
    """
    if state.step == simulation.max_steps and (
        diagnosis := describe_dead_units(simulation, state.weights, state.wins, assignment.dead_units)
    ):
        return diagnosis
    movement = _describe_movement(simulation, presentation)
    if dragged_units := sorted(set(simulation.get_dragged_units(state.step))):
        return f"{movement} Then {format_unit_list(dragged_units)} moved by hand."
    if presentation.relocated_unit is not None:
        return f"Unit {presentation.relocated_unit + 1}, of lowest utility, was relocated. {movement}"
    if dead_units := assignment.dead_units:
        subject = format_sentence(format_unit_list(dead_units))
        if state.wins[dead_units].any():
            return f"{movement} {subject} would win no pattern now."
        return f"{movement} {subject} {'has' if len(dead_units) == 1 else 'have'} never won."
    if simulation.params.schedule == "linear":
        return f"{movement} {_describe_linear_schedule(simulation, presentation)}"
    if simulation.params.match == "simplex":
        weight_sum = presentation.weights_after[presentation.winner].sum()
        return f"{movement} Its weights still sum to {format_number(weight_sum, 9)}."
    return movement
