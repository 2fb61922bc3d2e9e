"""Header detection. The first row is the header if its cells differ in type from the cells below them."""

import re
from itertools import pairwise

from mexhat_gui.files.tables.cells import is_number, is_number_like, is_word
from mexhat_gui.files.tables.columns import MIN_INFERENCE_ROW_COUNT
from mexhat_gui.files.tables.dates import is_date

SAMPLE_SIZE = 200
"""The number of leading rows and columns from which the layout is inferred."""

_HEADER_KEYWORDS = ("class", "label", "species", "type", "name", "id", "index", "rownames", "unit")
# A person types 3, not 3.0, and does not type six decimal places.
_GENERATED_FLOAT = re.compile(r"[.,](0+|\d{6,})$")

type Row = list[str]


def is_header_keyword(cell: str) -> bool:
    """Return whether `cell` is a column name that is unlikely to be a value."""
    return cell.lower() in _HEADER_KEYWORDS


def count_words(row: Row) -> int:
    """Count the words among the leading cells of `row`."""
    return sum(map(is_word, row[:SAMPLE_SIZE]))


def count_numbers(row: Row) -> int:
    """Count the numbers, including mistyped ones, among the leading cells of `row`."""
    return sum(map(is_number_like, row[:SAMPLE_SIZE]))


def is_header(row: Row, data_rows: list[Row]) -> bool:
    """Return whether `row` names the columns of `data_rows`."""
    if not data_rows:
        return not count_numbers(row)
    columns = [
        [data_row[index] for data_row in data_rows[:SAMPLE_SIZE] if index < len(data_row)]
        for index in range(min(len(row), SAMPLE_SIZE))
    ]
    if is_header_keyword(row[0]) and row[0] not in columns[0]:
        return True
    if _is_numbered_header(row, columns):
        return True
    if not is_number_like(row[0]) and _are_years(row[1:SAMPLE_SIZE]) and not _are_years(data_rows[0][1:SAMPLE_SIZE]):
        return True
    cells_above_numbers = [cell for cell, column in zip(row, columns, strict=False) if any(map(is_number, column))]
    if len(cells_above_numbers) > 1 and all(map(is_date, cells_above_numbers)):
        return True
    if cells_above_numbers:
        return count_words(cells_above_numbers) > count_numbers(row) or (
            not count_numbers(row) and any(map(is_header_keyword, row))
        )
    # Categories repeat within their columns, and column names do not.
    is_repeated = any(cell in column for cell, column in zip(row, columns, strict=False))
    return not is_repeated and not count_numbers(row) and any(len(set(column)) < len(column) for column in columns)


def has_row_names(names: Row, data_rows: list[Row], is_generated: bool) -> bool:
    """Return whether `names`, one cell shorter than `data_rows`, is a header above row names rather than a title.

    `is_generated` is true if its line has the format in which R and pandas write such a header.
    """
    if any(map(is_number_like, names)):
        return False
    if is_generated:
        return True
    if len(names) < 2:
        return False
    first_cells = [row[0] for row in data_rows[:SAMPLE_SIZE]]
    is_counter = any(_is_sequence(first_cells, start) for start in (0, 1))
    # A few rows may be numbered by coincidence. The words of a title are longer than x or V1.
    return all(map(is_word, first_cells)) or (is_counter and (len(first_cells) > 4 or max(map(len, names)) <= 2))


def _is_sequence(cells: Row, start: int) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, start))


def _is_numbered_header(row: Row, columns: list[Row]) -> bool:
    """Return whether `row` is the 0, 1, 2, … that pandas writes for unnamed columns."""
    if len(row) > 2 and not row[0] and _is_sequence(row[1:], 0):
        return True
    if len(row) < 2 or not _is_sequence(row, 0):
        return False
    mismatch_count = sum(_is_type_mismatch(number, column) for number, column in enumerate(columns))
    if 2 * mismatch_count <= len(columns):
        return False
    if len(columns[0]) >= MIN_INFERENCE_ROW_COUNT:
        return True
    cells = [cell for column in columns for cell in column]
    return len(row) > 2 and len(columns[0]) > 2 and any(_GENERATED_FLOAT.search(cell) for cell in cells)


def _is_type_mismatch(number: int, column: Row) -> bool:
    """Return whether `column` holds no integer, or is binary while `number` is not."""
    return not any(re.fullmatch(r"[-+−]?\d+", cell) for cell in column) or (number > 1 and set(column) <= {"0", "1"})


def _are_years(cells: Row) -> bool:
    if len(cells) < 2 or not all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells):
        return False
    return {int(later) - int(earlier) for earlier, later in pairwise(cells)} in ({1}, {-1}, {2}, {4}, {5}, {10})
