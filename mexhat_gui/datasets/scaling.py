"""Scales data on request, and detects data that needs it."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from mexhat_gui.core.arrays import MAX_ABS_VALUE, FloatArray, FrozenArray
from mexhat_gui.core.data_source import DataKind, ScalingSuggestion
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.number_format import format_number
from mexhat_gui.core.parameters import FrozenModel
from mexhat_gui.core.text_format import truncate_text

SCALE_CHOICES: dict[DataKind, tuple[str, ...]] = {
    "signal": ("none", "range", "peak"),
    "image": ("none", "range", "peak"),
    "patterns": ("none", "range", "standard"),
}
SCALE_DESCRIPTIONS = {
    "range": "run from 0 to 1",
    "standard": "have mean 0 and standard deviation 1",
    "peak": "have a largest size of 1",
}
RECOVERED_DIGITS = 12  # significant digits that survive scaling and unscaling
UNEVEN_RANGE_RATIO = 10  # the ratio of two ranges at which the narrower column hardly counts in a distance


class ColumnScaling(FrozenModel):
    """The map x → ((x − minimum) / span − mean) / deviation, with one value of each for each column.

    Dividing by the span first keeps the variance from underflowing. Under "range", mean is 0 and deviation is 1.
    """

    method: Literal["range", "standard"]
    minimum: FrozenArray
    half_span: FrozenArray  # a whole span could exceed the limit of a FrozenArray
    mean: FrozenArray
    deviation: FrozenArray

    @model_validator(mode="after")
    def _validate_arrays(self) -> Self:
        shapes = {vector.array.shape for vector in (self.minimum, self.half_span, self.mean, self.deviation)}
        if shapes != {(self.minimum.array.size,)}:
            raise InputError("scaling must have lists of equal length in minimum, half_span, mean and deviation")
        if min(self.half_span.array.min(), self.deviation.array.min()) <= 0:
            raise InputError("scaling.half_span and scaling.deviation must be above 0")
        return self

    def scale_rows(self, rows: FloatArray) -> FloatArray:
        """Return `rows` after this scaling. Raise InputError if a result exceeds MAX_ABS_VALUE."""
        with np.errstate(over="ignore"):
            scaled = ((rows - self.minimum.array) / (2 * self.half_span.array) - self.mean.array) / self.deviation.array
        if (is_too_large := np.abs(scaled) > MAX_ABS_VALUE).any():
            raise InputError(f"row {is_too_large.any(axis=1).argmax() + 1} exceeds ±1e100 after scaling")
        return scaled

    def unscale_rows(self, rows: FloatArray) -> FloatArray:
        """Return scaled `rows` in the data's own units."""
        return (rows * self.deviation.array + self.mean.array) * (2 * self.half_span.array) + self.minimum.array

    def recover_rows(self, rows: FloatArray) -> FloatArray | None:
        """Return the table from which `fit_scaling` gives exactly this scaling and `rows`, or None if none is found.

        It is not found after an edit of `rows`, or if the original values had more than RECOVERED_DIGITS digits.
        """
        columns = []
        for column in self.unscale_rows(rows).T:
            decimals = RECOVERED_DIGITS - int(np.log10(np.abs(column).max() or 1))
            columns.append([round(value, decimals) + 0.0 for value in column.tolist()])
        original = np.column_stack(columns)
        if np.abs(original).max() > MAX_ABS_VALUE or fit_scaling(original, self.method) != self:
            return None
        return original if np.array_equal(self.scale_rows(original), rows) else None


def fit_scaling(rows: FloatArray, method: str) -> ColumnScaling:
    """Return the scaling of each column of `rows` by `method`, which is "range" or "standard"."""
    minimum, half_span = rows.min(axis=0), np.ptp(rows, axis=0) / 2
    half_span = np.where(half_span > 0, half_span, 0.5)
    mean, deviation = np.zeros_like(minimum), np.ones_like(minimum)
    if method == "standard":
        unit_range = (rows - minimum) / (2 * half_span)
        mean, deviation = unit_range.mean(axis=0), _replace_zeros(unit_range.std(axis=0))
    return ColumnScaling.create_validated(
        method=method, minimum=minimum, half_span=half_span, mean=mean, deviation=deviation
    )


def _replace_zeros(divisors: FloatArray) -> FloatArray:
    return np.where(divisors > 0, divisors, 1)


def scale_values(values: FloatArray, scale: str) -> FloatArray:
    """Scale a 1-D array, or each column, as in SCALE_DESCRIPTIONS. Under range and standard a constant becomes 0."""
    if scale == "none":
        return values
    if scale not in SCALE_DESCRIPTIONS:
        raise InputError(f"scale must be one of none, {', '.join(SCALE_DESCRIPTIONS)}, not {scale!r}")
    values = FrozenArray(values, "the data").array  # validates the magnitudes, so that no range overflows
    if scale == "peak":
        return values / _replace_zeros(np.abs(values).max(axis=0))
    columns = values.reshape(len(values), -1)
    return fit_scaling(columns, scale).scale_rows(columns).reshape(values.shape)


def suggest_pattern_scaling(values: FloatArray, columns: Sequence[str] = ()) -> ScalingSuggestion | None:
    """Suggest standardization if two columns' ranges differ by UNEVEN_RANGE_RATIO or more."""
    half_ranges = np.ptp(values / 2, axis=0)  # a whole range could overflow
    widest, narrowest = int(half_ranges.argmax()), int(np.where(half_ranges > 0, half_ranges, np.inf).argmin())
    if not 0 < half_ranges[narrowest] <= half_ranges[widest] / UNEVEN_RANGE_RATIO:
        return None
    # The columns of a table without a header are already named "column 1", "column 2", ….
    first, second = (
        truncate_text(columns[index].removeprefix("column ")) if columns else index + 1 for index in (widest, narrowest)
    )
    max_range, min_range = 2 * float(half_ranges[widest]), 2 * float(half_ranges[narrowest])
    spans = f"Column {first} spans {max_range:.4g} and column {second} only {min_range:.4g}"
    return ScalingSuggestion("standard", f"{spans}, so the second hardly counts in a distance.")


def suggest_signal_scaling(values: FloatArray, ceiling: float) -> ScalingSuggestion | None:
    """Suggest peak scaling if `values` exceed both 1 and the activation `ceiling`."""
    peak = float(np.abs(values).max())
    if peak <= max(1, ceiling):
        return None
    comparison = f"The input reaches {format_number(peak)} in size and the ceiling is {format_number(ceiling)}"
    return ScalingSuggestion("peak", f"{comparison}, so units may saturate at once.")
