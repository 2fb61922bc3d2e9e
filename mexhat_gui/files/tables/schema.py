"""Builds a table from a format that declares the types and roles of its columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, iterate_with_progress, scale_progress
from mexhat_gui.core.text_format import format_numbered_items, pluralize_count
from mexhat_gui.files.tables.cells import CellType, classify_values, parse_cells
from mexhat_gui.files.tables.columns import MISSING_CATEGORY_MARKERS, DeclaredRoles
from mexhat_gui.files.tables.limits import check_shape
from mexhat_gui.files.tables.table import Table

type ColumnType = Literal["numeric", "nominal", "text"]
type ColumnRole = Literal["feature", "label", "metadata"]
type NumberedRow = tuple[int, list[str]]

_BOOLEAN_VALUES = {"false": 0.0, "true": 1.0, "no": 0.0, "yes": 1.0}


@dataclass(frozen=True)
class ColumnSchema:
    """A column as its file declares it. `name` is empty if the file has no names."""

    name: str
    value_type: ColumnType = "numeric"
    role: ColumnRole = "feature"


def iterate_content_lines(text: str, comment_prefix: str) -> Iterator[tuple[int, str]]:
    """Yield the 1-based number and the stripped text of each line that is neither empty nor a comment."""
    check_shape(text.count("\n"), 0)
    for line_number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith(comment_prefix):
            yield line_number, line


def build_declared_table(
    format_name: str, columns: Sequence[ColumnSchema], numbered_rows: Iterable[NumberedRow], progress: ProgressCallback
) -> Table:
    """Parse `numbered_rows`, each a line number and a cell for each of `columns`."""
    row_numbers, rows = [], []
    for row_number, row in numbered_rows:
        if len(row) != len(columns):
            raise InputError(
                f"Row {row_number} has {pluralize_count(len(row), 'value')}, "
                f"but the {format_name} header declares {len(columns):,}."
            )
        row_numbers.append(row_number)
        rows.append(row)
    if not rows:
        raise InputError(f"There is no data: the {format_name} file has only a header.")
    check_shape(len(rows), len(rows) * len(columns))
    column_indices = iterate_with_progress(range(len(columns)), len(columns), scale_progress(progress, 0, 0.2))
    vectors = [[row[index] for row in rows] for index in column_indices]
    values = np.full((len(columns), len(rows)), np.nan)
    cell_types = np.empty(values.shape, np.uint8)
    notes: list[str] = []
    # Separate calls, so that a category such as 1,5 cannot change the decimal mark of the numbers.
    for value_type, start in (("nominal", 0.2), ("numeric", 0.6)):
        if indices := [index for index, column in enumerate(columns) if column.value_type == value_type]:
            values[indices], cell_types[indices], notes = parse_cells(
                [vectors[index] for index in indices], scale_progress(progress, start, start + 0.4)
            )

    for index, column in enumerate(columns):
        if (column.value_type, column.role) == ("nominal", "feature") and _is_boolean_column(vectors[index]):
            values[index] = [_BOOLEAN_VALUES.get(cell.lower(), np.nan) for cell in vectors[index]]
            cell_types[index] = classify_values(values[index])
    text_indices = _find_text_columns(columns, vectors, values)
    for index in text_indices:
        values[index] = np.nan
        cell_types[index] = np.where(_find_missing_cells(vectors[index]), CellType.MISSING, CellType.TEXT)
    if coded_names := [
        column.name
        for index, column in enumerate(columns)
        if (column.value_type, column.role) == ("nominal", "feature") and index not in text_indices
    ]:
        notes.append(
            f"Numeric and true/false categories are read as numbers: {format_numbered_items('column', coded_names)}."
        )
    header = [column.name for column in columns]
    return Table(
        values=values.T,
        cell_types=cell_types.T,
        row_numbers=np.array(row_numbers),
        cell_getter=lambda row_index, column_index: rows[row_index][column_index],
        header=header if any(header) else None,
        notes=(f"The format is {format_name}.", *notes),
        declared_roles=DeclaredRoles(
            label_indices=tuple(index for index, column in enumerate(columns) if column.role == "label"),
            metadata_indices=frozenset(index for index, column in enumerate(columns) if column.role == "metadata"),
        ),
    )


def _is_boolean_column(cells: Sequence[str]) -> bool:
    return all(cell.lower() in _BOOLEAN_VALUES or cell in MISSING_CATEGORY_MARKERS for cell in set(cells))


def _find_missing_cells(cells: Sequence[str]) -> list[bool]:
    return [cell in MISSING_CATEGORY_MARKERS for cell in cells]


def _find_text_columns(
    columns: Sequence[ColumnSchema], vectors: Sequence[Sequence[str]], values: FloatArray
) -> set[int]:
    """Return the indices of the text columns, and of the nominal columns that cannot be used as numbers."""
    indices = {
        index
        for index, column in enumerate(columns)
        if column.value_type == "text"
        or (
            column.value_type == "nominal"
            and (
                not (np.isfinite(values[index]) | _find_missing_cells(vectors[index])).all()
                or any("/" in cell for cell in set(vectors[index]).difference(MISSING_CATEGORY_MARKERS))
            )
        )
    }
    features = {index: column.value_type for index, column in enumerate(columns) if column.role == "feature"}
    nominal_indices = {index for index, value_type in features.items() if value_type == "nominal"}
    # One-hot encoding requires that every feature is text, so one column of codes would exclude all the others.
    if "numeric" not in features.values() and nominal_indices & indices:
        return indices | nominal_indices
    return indices
