"""Competitive learning as tables: one step with a row for each unit, and the run with a row for each step."""

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.details import TableContent
from mexhat_gui.core.explanation import TableData, TableRow
from mexhat_gui.core.number_format import format_subscript
from mexhat_gui.core.simulation import Transition
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.common.patterns.calculation import get_score_name
from mexhat_gui.models.common.patterns.weight_history import build_weight_history
from mexhat_gui.models.learning import rules
from mexhat_gui.models.learning.explanation import find_tied_units
from mexhat_gui.models.learning.simulation import (
    LearningSimulation,
    LearningState,
    PresentationRecord,
    get_displayed_weights,
)

MAX_INPUTS = 200  # shown as columns
COST_COLUMN_NAMES = {"conscience": "With bias", "frequency": "Distance × count"}
HISTORY_COLUMN_NAMES = ("Step", "Epoch", "Pattern", "Winner", "η")


def get_displayed_costs(presentation: PresentationRecord, match: str) -> FloatArray:
    """Return the costs with the sign of the scores, so that under a dot product the largest wins."""
    return presentation.buffers.costs if match == "euclidean" else -presentation.buffers.costs


def build_calculation_table(simulation: LearningSimulation, transition: Transition[LearningState]) -> TableData:
    """Return each unit's score, result, ΔW and weights. A cell stays empty until the step has reached its phase."""
    presentation, weights = transition.after.last_presentation, get_displayed_weights(transition)
    params, subscripts = simulation.params, list(map(format_subscript, range(1, weights[0, :MAX_INPUTS].size + 1)))
    rule_columns = []
    if params.rule in COST_COLUMN_NAMES:
        rule_columns = [COST_COLUMN_NAMES[params.rule]]
    elif rules.updates_non_winners(simulation.config):
        rule_columns = ["Share of η"]
    header = ["Unit", get_score_name(params.match), *rule_columns, "", "Sum of W"]
    header += [f"{symbol}{subscript}" for symbol in ("Δw", "w") for subscript in subscripts]
    tied_units = find_tied_units(presentation) if presentation else []

    def get_row(unit: int) -> TableRow:
        competition_cells: list[str | float] = [""] * (2 + len(rule_columns))
        change_cells: list[str | float] = [""] * len(subscripts)
        is_winner = False
        if presentation and transition.phase >= 1:
            is_winner, buffers = unit == presentation.winner, presentation.buffers
            competition_cells[0] = float(buffers.scores[unit])
            if is_winner:
                competition_cells[-1] = "wins the tie" if len(tied_units) > 1 else "wins"
            elif unit in tied_units:
                competition_cells[-1] = "ties"
            if params.rule in COST_COLUMN_NAMES:
                competition_cells[1] = float(get_displayed_costs(presentation, params.match)[unit])
            elif rule_columns and transition.is_complete:
                competition_cells[1] = float(buffers.update_factors[unit])
        if presentation and transition.is_complete:
            change_cells = (presentation.weights_after[unit] - presentation.weights_before[unit])[:MAX_INPUTS].tolist()
        cells = [unit + 1, *competition_cells, float(weights[unit].sum()), *change_cells]
        return TableRow([*cells, *weights[unit, :MAX_INPUTS].tolist()], "result" if is_winner else "plain")

    return TableData(header, params.units, get_row)


def build_history(timeline: Timeline[LearningState], simulation: LearningSimulation, current_step: int) -> TableContent:
    """Return each step's epoch, pattern, winner, η and weights."""

    def get_cells(state: LearningState) -> list[str | float]:
        if (presentation := state.last_presentation) is None:
            return [state.step, *[""] * (len(HISTORY_COLUMN_NAMES) - 1)]
        index = presentation.pattern_index
        pattern = "chosen" if index < 0 else int(simulation.patterns.row_indices[index]) + 1
        return [state.step, presentation.epoch + 1, pattern, presentation.winner + 1, presentation.learning_rate]

    return build_weight_history(timeline, current_step, HISTORY_COLUMN_NAMES, get_cells)
