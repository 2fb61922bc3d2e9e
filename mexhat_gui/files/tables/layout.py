"""Splits the rows of a file into titles, header, data and footer."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, ignore_progress, iterate_with_progress, scale_progress
from mexhat_gui.core.text_format import format_numbered_items
from mexhat_gui.files.tables.cells import is_number, parse_cells
from mexhat_gui.files.tables.dates import reclassify_dates
from mexhat_gui.files.tables.header import SAMPLE_SIZE, Row, count_numbers, count_words, has_row_names, is_header
from mexhat_gui.files.tables.table import Table

COMMENT_PLACEHOLDER = "#"
"""Replaces a comment line, so that row numbers are preserved."""
MAX_FOOTER_ROW_COUNT = 10
_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)
_CAPTION = re.compile(r"(table|figure|sheet|exercise|problem|question|task|homework|week|example) \d", re.IGNORECASE)


@dataclass(frozen=True)
class RawTable:
    """All rows of a file as text cells, including empty rows."""

    rows: list[Row]
    is_space_separated: bool = False
    """If true, a title is split into several cells."""
    separator_warning: str = ""
    generated_header_row_numbers: Collection[int] = ()
    """The rows with the format of a header that R or pandas writes above row names."""


def build_table(source: RawTable, progress: ProgressCallback = ignore_progress) -> Table:
    """Locate the header and the data rows in `source`, and parse the data cells."""
    row_numbers = [number for number, row in enumerate(source.rows, 1) if any(row) and row != [COMMENT_PLACEHOLDER]]
    rows = [source.rows[number - 1] for number in row_numbers]
    if not rows:
        raise InputError("There is no data: the table is empty.")
    width = _infer_column_count(rows)
    start, stop = 0, len(rows)
    while start < min(stop - 1, SAMPLE_SIZE) and _is_title(rows[start : start + 10], width, source.is_space_separated):
        start += 1
    stop -= _count_footer_rows(rows[start:], row_numbers[start:], width)
    width = _infer_column_count(rows[start:stop])

    header = None
    previous_row = rows[start - 1] if start and row_numbers[start - 1] + 1 == row_numbers[start] else []
    if is_header(rows[start][:width], rows[start + 1 : stop]):
        header, start = rows[start], start + 1
    elif len(previous_row) == width - 1 > 0 and has_row_names(
        previous_row, rows[start:stop], row_numbers[start - 1] in source.generated_header_row_numbers
    ):
        header = ["", *previous_row]
    elif not source.is_space_separated and len(previous_row) != width and sum(map(bool, previous_row)) > 1:
        start -= 1  # More likely a row of the wrong length than a title.
    top = start - 1 if header else start
    if start == stop:
        raise InputError(f"There is no data: row {row_numbers[top]} contains only text.")

    table_rows = [header, *rows[start:stop]] if header else rows[start:stop]
    _check_row_lengths(table_rows, row_numbers[top:stop], width, source.separator_warning)
    left = next(index for index in range(width) if any(row[index] for row in table_rows))
    right = next(index for index in range(width, 0, -1) if any(row[index - 1] for row in table_rows))
    data_rows = [row if len(row) == right - left else row[left:right] for row in rows[start:stop]]

    # Parsing by column is faster, except for very long rows such as a signal.
    is_column_major = right - left <= max(len(data_rows), 5 * SAMPLE_SIZE)
    column_indices = iterate_with_progress(range(right - left), right - left, scale_progress(progress, 0, 0.3))
    vectors = [[row[index] for row in data_rows] for index in column_indices] if is_column_major else data_rows
    values, cell_types, notes = parse_cells(vectors, scale_progress(progress, 0.3, 1))
    if is_column_major:
        values, cell_types = values.T, cell_types.T
    header = header[left:right] if header else None
    notes += reclassify_dates(data_rows, header, values, cell_types)
    if header:
        notes.append(f"Row {row_numbers[top]} is the header.")
    if skipped_rows := row_numbers[:top] + row_numbers[stop:]:
        notes.append(f"Skipped as a title, footnote or total: {format_numbered_items('row', skipped_rows)}.")
    data_range = range(row_numbers[start], row_numbers[stop - 1])
    if comment_rows := [number for number in data_range if source.rows[number - 1] == [COMMENT_PLACEHOLDER]]:
        notes.append(f"Skipped as a comment: {format_numbered_items('row', comment_rows)}.")
    return Table(
        values=values,
        cell_types=cell_types,
        row_numbers=np.array(row_numbers[start:stop]),
        cell_getter=lambda row_index, column_index: data_rows[row_index][column_index],
        header=header,
        empty_row_numbers=[number for number in data_range if not any(source.rows[number - 1])],
        notes=tuple(notes),
        separator_warning=source.separator_warning,
    )


def _infer_column_count(rows: list[Row]) -> int:
    """Return the most common length of a data row, ignoring trailing separators."""
    sample = [row for row in rows[:SAMPLE_SIZE] if any(map(is_number, row))] or rows[:SAMPLE_SIZE]
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    while width > 1 and not any(row[width - 1] for row in rows if len(row) >= width):
        width -= 1
    return width


def _check_row_lengths(rows: list[Row], row_numbers: list[int], width: int, hint: str) -> None:
    for row_index, row in enumerate(rows):
        if len(row) < width or any(row[width:]):
            other_index = row_index or next(
                (index for index, other in enumerate(rows) if len(other) != len(row)), len(rows) - 1
            )
            lengths = f"{len(rows[0])} and {len(rows[other_index])} cells"
            raise InputError(
                f"Rows {row_numbers[0]} and {row_numbers[other_index]} differ in length: {lengths}. {hint}".strip()
            )


def _is_title(rows: list[Row], width: int, is_space_separated: bool) -> bool:
    """Return whether the first of `rows` is a title above a table of `width` columns."""
    row, *next_rows = rows
    word_count, nonempty_count = count_words(row), sum(map(bool, row))
    if is_space_separated and _CAPTION.match(" ".join(row[:2])) and next_rows and is_number(next_rows[0][0]):
        return True
    if not word_count or word_count < count_numbers(row):
        return False
    if len(row) < width or any(row[width:]) or (nonempty_count == 1 and width > (1 if row[0] else 2)):
        return True
    # A full-width row is a title only if a more complete header follows, directly above numbers.
    min_word_count = word_count if is_space_separated or width == 1 else word_count + 1
    return any(
        len(header) >= width
        and not count_numbers(header)
        and count_words(header) >= min_word_count
        and count_numbers(data_row)
        for header, data_row in pairwise(next_rows)
    )


def _count_footer_rows(rows: list[Row], row_numbers: list[int], width: int) -> int:
    """Count the trailing footnotes (text after an empty row) and the total row."""
    stop = len(rows)
    for index in range(stop - 1, max(stop - MAX_FOOTER_ROW_COUNT, 0), -1):
        row = rows[index]
        is_data_row = len(row) >= width and sum(map(bool, row[:width])) > 1
        if width == 1 or is_data_row or count_words(row) < max(count_numbers(row), 1):
            break
        if row_numbers[index] - row_numbers[index - 1] > 1:
            stop = index
    last_name = rows[stop - 1][0]
    if stop > 2 and _TOTAL.fullmatch(last_name) and all(row[0] != last_name for row in rows[: stop - 1]):
        stop -= 1
    return len(rows) - stop
