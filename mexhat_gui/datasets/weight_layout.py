"""Reads a weight matrix that has a row or a column for each unit. Textbooks print both."""

from typing import NamedTuple

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.text_format import pluralize_count, truncate_text

WEIGHT_LAYOUT_TITLES = {"auto": "Auto", "rows": "A row for each unit", "columns": "A column for each unit"}
WEIGHT_LAYOUT_HELP = (
    "Whether the weights have a row or a column for each unit. Auto is columns if only that fits the patterns."
)


class OrientedWeights(NamedTuple):
    """A weight matrix with a row for each unit."""

    values: FloatArray
    notes: tuple[str, ...] = ()  # one note if the layout "auto" transposed the matrix


def validate_weight_layout(layout: object) -> None:
    """Raise InputError unless `layout` is a key of WEIGHT_LAYOUT_TITLES."""
    if not isinstance(layout, str) or layout not in WEIGHT_LAYOUT_TITLES:
        choices = ", ".join(WEIGHT_LAYOUT_TITLES)
        raise InputError(f"weights_layout must be one of {choices}; got {truncate_text(repr(layout))}")


def orient_weights(weights: FloatArray, input_count: int, layout: str) -> OrientedWeights:
    """Return `weights` with a row for each unit. A matrix that fits in neither layout is left for validation."""
    if weights.ndim != 2:
        return OrientedWeights(weights)
    row_count, column_count = weights.shape
    if layout == "columns":
        if row_count != input_count:
            raise InputError(
                f"weights with a column for each unit must have {pluralize_count(input_count, 'row')}, "
                f"one for each input; got {row_count}"
            )
        return OrientedWeights(weights.T)
    if layout == "auto" and row_count == input_count != column_count:
        note = (
            f"The {row_count} × {column_count} weights are read with a column for each unit, "
            f"because a pattern has {pluralize_count(input_count, 'input')}."
        )
        return OrientedWeights(weights.T, (note,))
    return OrientedWeights(weights)
