"""Splits text into rows of cells, detecting the separator and distinguishing it from decimal commas."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, ignore_progress, iterate_with_progress
from mexhat_gui.core.text_format import truncate_text
from mexhat_gui.files.tables.cells import is_number, is_number_like, is_word
from mexhat_gui.files.tables.comments import COMMENT_LINE, contains_number, mask_comments, sample_lines
from mexhat_gui.files.tables.header import SAMPLE_SIZE
from mexhat_gui.files.tables.layout import RawTable
from mexhat_gui.files.tables.limits import check_shape

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LIST_START = re.compile(
    r"\s*(?:\w+ ?= ?)?(?:(?:np\.|numpy\.)?array|c)?(?=[\[({][\[({\s]*(?:[-+−.\d√¼-¾⅐-⅞]|(?:\w+\.)?sqrt))"
)
# The parentheses in sqrt(2), 1/(2√2) and (√3)/2 belong to a number. Any other bracket delimits a list.
_OPERAND = r"\((?:[^(),;\s]|\([^(),;\s]{1,50}\)){1,50}\)"
_BRACKET = re.compile(rf"(?:sqrt|√|/){_OPERAND}|{_OPERAND}/(?:{_OPERAND})?|(?P<open>[({{])|(?P<close>[)}}])")
_DECIMAL_COMMA = re.compile(r"(?<!\S)[-+−]?\d+(?:\.\d{3})*,\d+(?:[eE][-+]?\d+)?%?(?!\S)")
_SPACED_CELL = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_BALANCED_CELL = re.compile(r' *"[^"\r]*" *|[^"\r]*')
_QUOTED_CELLS = re.compile(r'(?:"[^"]*"[ \t,;|]*)+')
_COMMA_HINT = "Put a space after each comma between numbers, and write decimals with a point."


def normalize_newlines(text: str) -> str:
    """Return `text` with LF line endings, and without a byte order mark or a DOS end-of-file character."""
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").removesuffix("\x1a")


def split_text(text: str, progress: ProgressCallback = ignore_progress) -> RawTable:
    """Split `text` into rows of cells, after masking comments and expanding a list literal."""
    text = normalize_newlines(text).rstrip("\x1a\n")
    if _CONTROL_CHARACTER.search(text):
        raise InputError("This is binary data, not a table. Use CSV, TSV, text, xlsx, xls, ods, npy or mat.")
    check_shape(text.count("\n") + 1, 0)
    text = _expand_list_literal(mask_comments(text))
    return replace(_split_rows(text, progress), generated_header_row_numbers=_find_generated_headers(text))


def _find_generated_headers(text: str) -> list[int]:
    """Return the numbers of the leading lines that are quoted or right-aligned like a header above row names."""
    row_numbers = []
    for row_number, (line, next_line) in enumerate(pairwise(text.split("\n", SAMPLE_SIZE)[:SAMPLE_SIZE]), 1):
        is_quoted = _QUOTED_CELLS.fullmatch(line) and next_line[:1] == '"' and not _QUOTED_CELLS.fullmatch(next_line)
        is_aligned = line[:1] == " " and next_line[:1] != " " and len(line.rstrip()) == len(next_line.rstrip())
        if is_quoted or is_aligned:
            row_numbers.append(row_number)
    return row_numbers


def _split_rows(text: str, progress: ProgressCallback) -> RawTable:
    lines = sample_lines(text)
    data_lines = list(filter(contains_number, lines)) or lines
    for separator in "\t;|":
        if _is_majority([separator in line for line in data_lines]) and not (
            _are_tabs_padding(data_lines) if separator == "\t" else _is_inside_text_cells(separator, lines, data_lines)
        ):
            return RawTable(split_at_separator(text, separator, progress))
    if any("," in line for line in data_lines):
        return _split_with_commas(text, lines, [line.strip() for line in data_lines], progress)
    return RawTable(_split_at_spaces(text, progress), is_space_separated=True)


def is_simple_cell(cell: str) -> bool:
    """Return whether `split_text` would only strip the quotes from `cell`, at any position in the text."""
    return bool(_BALANCED_CELL.fullmatch(cell)) and not (COMMENT_LINE.match(cell) or _CONTROL_CHARACTER.search(cell))


def _is_majority(conditions: Sequence[bool]) -> bool:
    return any(conditions) and 2 * sum(conditions) >= len(conditions)


def _are_tabs_padding(data_lines: list[str]) -> bool:
    """Return whether tabs are whitespace rather than separators, as in "1,⇥2", "⇥1 2 3" or "1 2⇥3"."""
    return _is_majority([_is_list(cell.strip()) for line in data_lines for cell in line.split("\t") if cell.strip()])


def _is_inside_text_cells(separator: str, lines: list[str], data_lines: list[str]) -> bool:
    """Return whether `separator` is cell text, as in "1,2,a; b": another delimiter yields more numbers."""

    def count_numbers(delimiter: str) -> int:
        return sum(is_number(cell.strip()) for line in data_lines for cell in line.split(delimiter))

    first_data_index = lines.index(data_lines[0])
    if first_data_index and lines[first_data_index - 1].count(separator) == data_lines[0].count(separator) > 0:
        return False
    alternatives = [delimiter for delimiter in "|," if len({line.count(delimiter) for line in data_lines}) == 1]
    return any(count_numbers(delimiter) > count_numbers(separator) for delimiter in alternatives)


def _split_list_items(row: str) -> list[str]:
    """Split `row` at commas and spaces, or only at spaces if it has decimal commas as in "0,5 0,8"."""
    tokens = row.split()
    is_spaced = len(tokens) > 1 and all(is_number(token) and token == token.strip(",") for token in tokens)
    return tokens if is_spaced else re.split(r"\s*,\s*|\s+", row.strip())


def _expand_list_literal(text: str) -> str:
    """Convert a Python, NumPy or MATLAB literal, or semicolon-separated rows, to one line per row."""
    if (start := _LIST_START.match(text)) and text.rstrip("; \n").endswith(("]", ")", "}")):
        body = text[start.end() :]
        body = _BRACKET.sub(lambda match: "[" if match["open"] else "]" if match["close"] else match[0], body)
        body = body.strip("[]; \n")
        rows = re.split(r"\][\s,;]*\[" if "[" in body else r";\s*|(?<![,\s])[ \t]*\n", body)
        return "\n".join("\t".join(_split_list_items(row)) for row in rows)
    if ";" in text and "\n" not in text.replace(";\n", ";"):
        rows = [row.strip() for row in text.rstrip("; ").split(";")]
        if all(re.fullmatch(r"[1-9]\d{0,2}( [1-9]\d\d)+", row) for row in rows):
            raise InputError(
                f"Row 1 is ambiguous: is “{truncate_text(rows[0])}” one number or several? Use a line for each row."
            )
        # Beside a row such as "1/2,1/2", the comma in "0,1" is a separator too.
        has_expression_rows = any(_is_list(row) and re.search(r"[/√]|sqrt", row) for row in rows)
        if all(map(_is_list, rows)) or (has_expression_rows and len({row.count(",") for row in rows}) == 1):
            return "\n".join(rows)
    return text


def _is_list(cell: str) -> bool:
    parts = re.split(r"[\s,;]+", cell, maxsplit=1)
    return len(parts) > 1 and is_number(parts[0]) and (cell.endswith(",") or not is_number(cell))


def _split_with_commas(text: str, lines: list[str], data_lines: list[str], progress: ProgressCallback) -> RawTable:
    if all(re.fullmatch(r"-?\d+(,\d+)?(, +-?\d+(,\d+)?)+", line) and re.search(r"\d,\d", line) for line in data_lines):
        raise InputError(f"The commas in “{truncate_text(data_lines[0])}” are ambiguous. {_COMMA_HINT}")
    # The line above the data is probably the header, whose commas cannot be decimal marks.
    first_data_index = next(index for index, line in enumerate(lines) if line.strip() == data_lines[0])
    previous_line = lines[first_data_index - 1].strip() if first_data_index else ""
    comma_lines = [line for line in data_lines if "," in line]
    is_space_separated = _is_majority([len(line.split()) > 1 and not is_number(line) for line in data_lines])
    has_separator_commas = _is_majority(["," in _DECIMAL_COMMA.sub("", line) for line in comma_lines])
    if previous_line.rstrip(",").count(",") == data_lines[-1].rstrip(",").count(",") > 0:
        return RawTable(split_at_separator(text, ",", progress))
    if is_space_separated and not (has_separator_commas and 2 * len(comma_lines) >= len(data_lines)):
        return RawTable(_split_at_spaces(text, progress), is_space_separated=True)
    if has_separator_commas or not all(map(is_number, comma_lines)):
        return RawTable(split_at_separator(text, ",", progress))

    # The remaining case is lines such as "1,5": one column of decimals, or two columns of integers.
    is_ragged = len(comma_lines) < len(data_lines)
    if (
        any(re.search(r",0\d|\..*,", line) for line in data_lines)
        or (is_word(previous_line) and "," not in previous_line and f"{previous_line}\n{data_lines[0]}" in text)
        or (is_ragged and all(re.match(r"[-−]?0,\d*[1-9]$", line) for line in comma_lines))
    ):
        return RawTable(split_at_separator(text, "\t", progress))
    if all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", line) for line in comma_lines):
        row = [line.strip() for line in text.split("\n", 10 * SAMPLE_SIZE)].index(comma_lines[0]) + 1
        raise InputError(f"Row {row} is ambiguous: is “{comma_lines[0]}” one number or two? {_COMMA_HINT}")
    return RawTable(
        split_at_separator(text, ",", progress),
        separator_warning=f"“{truncate_text(comma_lines[0])}” is read as two numbers, not as a decimal.",
    )


def split_at_separator(text: str, separator: str, progress: ProgressCallback) -> list[list[str]]:
    """Split `text` into rows of stripped cells, which may be quoted as in CSV."""
    line_count = text.count("\n") + 1
    check_shape(line_count, text.count(separator) + line_count)
    if '" ' in text:
        text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
    rows: list[list[str]] = []
    lines = iterate_with_progress(io.StringIO(text), line_count, progress)
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(list(map(str.strip, row)))
    except csv.Error as error:
        raise InputError(
            f"Row {len(rows) + 1} has a misplaced quote or an overlong cell ({truncate_text(error)})."
        ) from None
    return rows


def _split_at_spaces(text: str, progress: ProgressCallback) -> list[list[str]]:
    lines = text.split("\n")
    check_shape(len(lines), sum(len(line.split()) for line in lines))
    rows = [
        [quoted or unquoted for quoted, unquoted in _SPACED_CELL.findall(line)] if '"' in line else line.split()
        for line in iterate_with_progress(lines, len(lines), progress)
    ]

    def split_aligned(index: int) -> list[str]:
        """Split a line at runs of spaces. A single space can occur inside a name, but not between two numbers."""
        cells = re.split(r"\s{2,}", lines[index].strip())
        has_merged_cells = len(cells) == 1 or any(
            " " in cell and all(map(is_number_like, cell.split())) for cell in cells
        )
        return rows[index] if has_merged_cells or '"' in lines[index] else cells

    # Select the most common column count. A tie selects the first row's aligned split, unless it has fewer numbers.
    widths: Counter[int] = Counter()
    for index, row in enumerate(rows[:SAMPLE_SIZE]):
        candidates = sorted((split_aligned(index), row), key=lambda cells: -sum(map(is_number, cells[:SAMPLE_SIZE])))
        widths.update(list(dict.fromkeys(len(cells) for cells in candidates if cells)))
    width = max(widths, key=widths.__getitem__, default=0)
    return [split_aligned(index) if len(row) > width else row for index, row in enumerate(rows)]
