"""Distinguishes dates without a day or a year, such as 1/5 and 5/2020, from fractions."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.text_format import truncate_text
from mexhat_gui.files.tables.cells import MISSING_MARKERS, CellType
from mexhat_gui.files.tables.columns import MIN_INFERENCE_ROW_COUNT, is_coordinate_name

_MIN_DATE_HEADER_LENGTH = 3
_DAY, _MONTH, _YEAR = r"(?:[12]?[1-9]|[123]0|31)", r"(?:[1-9]|1[0-2])", r"(?:19|20)\d\d"
_DAY_AND_MONTH = re.compile(rf"{_DAY}/{_MONTH}|{_MONTH}/{_DAY}")
_PERIOD_AND_YEAR = re.compile(rf"\d\d?/{_YEAR}|{_YEAR}/(?:\d\d?|{_YEAR})")
# A fraction has neither a third part nor a leading zero.
_UNAMBIGUOUS_DATE = re.compile(r"\d{1,4}([-/])\d\d?\1\d{1,4}|0\d/\d{1,4}|\d{1,4}/0\d")
_DATE_NAME = re.compile(
    r"(?<![a-z])(?:(?:birth|start|end)?(?:date|day)|week|month|quarter|year|season|period|(?:date)?time(?:stamp)?"
    r"|when|dob|datum|fecha|[dm]{1,2}/[dmy]{1,4})s?(?![a-z])"
)


def is_date(cell: str) -> bool:
    """Return whether `cell` is a date that cannot be a fraction."""
    return bool(_UNAMBIGUOUS_DATE.fullmatch(cell))


def reclassify_dates(
    rows: Sequence[Sequence[str]], header: Sequence[str] | None, values: FloatArray, cell_types: NDArray[np.uint8]
) -> list[str]:
    """Change dates that were parsed as fractions to `TEXT`, and undecidable cells to `AMBIGUOUS`. Return the notes.

    `values` and `cell_types` have a row for each of `rows`, and are modified in place.
    """
    if len(rows) == 1 and header is None:
        return []
    fraction_mask = np.zeros(values.shape, np.bool_)
    for row_index, row in enumerate(rows):
        if "/" in "".join(row):
            fraction_mask[row_index] = ["/" in cell for cell in row]
    fraction_mask &= cell_types == CellType.NUMBER

    def set_cell_type(mask: NDArray[np.bool_], cell_type: CellType) -> None:
        values[mask], cell_types[mask] = np.nan, cell_type

    if header is None and _may_be_date_header(rows[0], cell_types[0]) and not fraction_mask[1:].any():
        set_cell_type(fraction_mask, CellType.AMBIGUOUS)
        return []
    date_column_mask = np.zeros(values.shape[1], np.bool_)
    for index in np.flatnonzero(fraction_mask.any(axis=0)).tolist():
        date_column_mask[index] = _is_date_column(header[index] if header else "", _get_filled_cells(rows, index))
    set_cell_type(fraction_mask & date_column_mask, CellType.TEXT)
    fraction_mask &= ~date_column_mask

    # Fractions in several columns, or in the only column, are the table's number format.
    indices = np.flatnonzero(fraction_mask.any(axis=0)).tolist()
    if len(indices) != 1 or values.shape[1] == 1:
        return []
    name = header[indices[0]] if header else ""
    if is_coordinate_name(name) or not all(map(_DAY_AND_MONTH.fullmatch, _get_filled_cells(rows, indices[0]))):
        return []
    if len(rows) >= MIN_INFERENCE_ROW_COUNT:
        set_cell_type(fraction_mask, CellType.AMBIGUOUS)
    elif name:
        return [f"Column {truncate_text(name)} is read as fractions. If it holds dates, name it date."]
    return []


def _get_filled_cells(rows: Sequence[Sequence[str]], column_index: int) -> list[str]:
    return [row[column_index] for row in rows if row[column_index] not in MISSING_MARKERS]


def _is_date_column(name: str, cells: list[str]) -> bool:
    # A column of times or years that also has 0.5 or 2 holds numbers.
    is_named_date = _DATE_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) and all(
        "/" in cell for cell in cells
    )
    has_years = len(cells) > 1 and all(map(_PERIOD_AND_YEAR.fullmatch, cells)) and len(set(cells)) > 1
    return bool(is_named_date) or has_years or any(map(is_date, cells))


def _may_be_date_header(row: Sequence[str], cell_types: NDArray[np.uint8]) -> bool:
    """Return whether `row` is a name followed by distinct dates, as in "city, 1/5, 2/5, 3/5"."""
    cells = row[1:]
    return (
        cell_types[0] != CellType.NUMBER
        and len(set(cells)) == len(cells) >= _MIN_DATE_HEADER_LENGTH
        and all(_DAY_AND_MONTH.fullmatch(cell) or _PERIOD_AND_YEAR.fullmatch(cell) for cell in cells)
    )
