"""The table of a run with a row for each step and a column for each weight."""

from collections.abc import Callable, Sequence
from typing import Protocol

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.details import TableContent
from mexhat_gui.core.explanation import NumberedHeader, TableData, TableRow
from mexhat_gui.core.number_format import format_subscript
from mexhat_gui.core.simulation import SimulationState
from mexhat_gui.core.timeline import Timeline

MAX_DISPLAYED_WEIGHT_COUNT = 200


class WeightState(SimulationState, Protocol):
    """A state whose number of units is the same in every step."""

    @property
    def weights(self) -> FloatArray:
        """The weights, as [unit, input]."""


def build_weight_history[StateT: WeightState](
    timeline: Timeline[StateT],
    current_step: int,
    leading_names: Sequence[str],
    get_leading_cells: Callable[[StateT], Sequence[str | float]],
) -> TableContent:
    """Return the table in which each row holds `get_leading_cells` of a state, followed by its weights."""
    unit_count, input_count = timeline.final_state.weights.shape
    weight_count = unit_count * input_count

    def format_weight_index(index: int) -> str:
        unit, input_index = divmod(index, input_count)
        return f"{format_subscript(unit + 1)}[{input_index + 1}]"

    def build_table(column_count: int) -> TableData:
        def get_row(step: int) -> TableRow:
            state = timeline.get_state(step)
            return TableRow([*get_leading_cells(state), *state.weights.flat[:column_count].tolist()])

        header = NumberedHeader(leading_names, "W", range(column_count), format_weight_index)
        return TableData(header, timeline.step_count + 1, get_row)

    displayed_count = min(weight_count, MAX_DISPLAYED_WEIGHT_COUNT)
    return TableContent(
        table=build_table(displayed_count),
        note=f"{displayed_count:,} of {weight_count:,} weights" if displayed_count < weight_count else "",
        cache_key=timeline,
        full_table=build_table(weight_count),
        current_step=current_step,
    )
