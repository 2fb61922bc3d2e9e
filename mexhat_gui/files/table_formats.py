"""Formats a table of numbers and labels as text. Labels are escaped; CSV, TSV and JSON have full precision."""

import html
import json
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import batched, chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.explanation import TableData
from mexhat_gui.core.number_format import MINUS_SIGN, format_plain_number, format_plain_numbers
from mexhat_gui.core.progress import ProgressCallback, ignore_progress, scale_progress
from mexhat_gui.files.tiles import (
    MAX_TILE_CELL_COUNT,
    Tile,
    iterate_header_tiles,
    iterate_tiles,
    slice_columns,
    split_range,
)

TABLE_FORMATS = ("table", "csv", "json", "markdown", "latex")

Cell = str | int | float
type _AlignedTile = tuple[Iterator[str], Tile]  # a tile with its padded lines

_LATEX_LINE_WIDTH_POINTS = 330  # the line width of LaTeX's article class, minus the paragraph indent
_LATEX_ROWS_PER_PAGE = 40
_LATEX_COMMAND = re.compile(r"\\[a-z]+")
_FORMULA_PREFIX = re.compile(r"(?![-+]\d+(\.\d+)?\Z)\s*[-=+@]|[\t\r]")
_NEEDS_QUOTING = re.compile(r'[",;\t\r\n]')
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon"
)
_LATEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {char: "{" + char + "}" for char in "[]*`"}  # they would join the \\ or the ! before them
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': r'\texttt{"}'}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {chr(code): f"$\\{name}$" for code, name in enumerate(f"{_GREEK_NAMES} phi chi psi omega".split(), ord("α"))}
    | {"ο": "o", "Δ": r"$\Delta$", "Σ": r"$\Sigma$", "Ω": r"$\Omega$", MINUS_SIGN: "$-$", "×": r"$\times$"}
    | {"·": r"$\cdot$", "‖": r"$\|$", "≈": r"$\approx$", "≤": r"$\le$", "≥": r"$\ge$", "←": r"$\leftarrow$"}
    | {chr(ord("₀") + digit): f"$_{digit}$" for digit in range(10)}
)


def format_table(table: TableData, format: str) -> str:
    """Return `table` in `format`, which is one of TABLE_FORMATS, or "tsv" for the clipboard."""
    return "".join(iterate_table_chunks(table, format))


def iterate_table_chunks(table: TableData, format: str, progress: ProgressCallback = ignore_progress) -> Iterator[str]:
    """Yield the text of `format_table` in chunks of bounded size."""
    if format not in _WRITERS:
        raise InputError(f"format must be one of {', '.join(_WRITERS)}, not {format!r}")
    return _WRITERS[format](table, progress)


def iterate_json_chunks(fields: Mapping[str, Any], progress: ProgressCallback = ignore_progress) -> Iterator[str]:
    """Yield a JSON object with a line for each field. The text is ASCII, and NaN is written as null."""
    for index, (key, value) in enumerate(fields.items()):
        yield f"{',' if index else '{'}\n  {_encode_json(key)}: "
        field_progress = scale_progress(progress, index / len(fields), (index + 1) / len(fields))
        yield from (
            iterate_array_chunks(value, field_progress)
            if isinstance(value, np.ndarray | list | tuple)
            else [_encode_json(value)]
        )
    yield "\n}\n"


def iterate_array_chunks(
    values: NDArray[Any] | Sequence[Any], progress: ProgressCallback = ignore_progress
) -> Iterator[str]:
    """Yield an array or a sequence as JSON, at most one tile of elements at a time."""
    row_size = math.prod(values.shape[1:]) if isinstance(values, np.ndarray) else 1
    yield "["
    for rows in split_range(len(values), max(1, MAX_TILE_CELL_COUNT // max(1, row_size))):
        progress(rows.start / len(values))
        if rows.start:
            yield ","
        if row_size > MAX_TILE_CELL_COUNT:
            yield from iterate_array_chunks(values[rows.start])
        else:
            yield _encode_json(values[rows] if isinstance(values, np.ndarray) else list(values[rows]))[1:-1]
    yield "]"


def escape_text(text: str, format: str) -> str:
    """Return `text` as one line, with control characters replaced and the markup of `format` escaped."""
    text = _CONTROL_CHARACTERS.sub(" ", text)
    if format == "markdown":
        return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", html.escape(text, quote=False))
    if format == "latex":
        return re.sub("-(?=-)", "-{}", unicodedata.normalize("NFC", text).translate(_LATEX_ESCAPES))
    return text


def _encode_json(value: Any) -> str:
    text = to_json(value, inf_nan_mode="null", fallback=lambda array: array.tolist()).decode()
    return text if text.isascii() else re.sub(r"[^\x00-\x7f]+", lambda match: json.dumps(match[0])[1:-1], text)


def _iterate_json_table(table: TableData, progress: ProgressCallback) -> Iterator[str]:
    yield '{\n  "columns": '
    yield from iterate_array_chunks(table.header)
    yield ',\n  "rows": ['
    row_start = "["
    for tile in iterate_tiles(table, progress):
        yield (row_start if tile.is_row_start else ",") + _encode_json(tile.get_rows())[2:-2]
        if tile.is_row_end:
            yield "]"
        row_start = ",["
    yield "]\n}\n"


@lru_cache(maxsize=4096)
def _escape_field(text: str) -> str:
    text = "'" + text if _FORMULA_PREFIX.match(text) else text  # prevents evaluation as a spreadsheet formula
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTING.search(text) else text


def _join_lines(lines: Iterable[str], tile: Tile, separator: str, prefix: str = "", suffix: str = "\n") -> str:
    """Join the `lines` of `tile`, with `prefix` and `suffix` around whole rows and `separator` between segments."""
    start, end = prefix if tile.is_row_start else separator, suffix if tile.is_row_end else ""
    return start + (end + start).join(lines) + end


def _iterate_delimited_table(separator: str, table: TableData, progress: ProgressCallback) -> Iterator[str]:
    def format_row(cells: Sequence[Cell], is_numeric: bool) -> str:
        if is_numeric and len(table.header) > 3:  # for a long row, many times as fast as str
            return to_json(cells).decode()[1:-1].replace(",", separator)
        return separator.join([_escape_field(cell) if isinstance(cell, str) else str(cell) for cell in cells])

    for names, tile in iterate_header_tiles(table):
        yield _join_lines([format_row(names, False)], tile, separator)
    for tile in iterate_tiles(table, progress):
        yield _join_lines(map(format_row, tile.get_rows(), _find_numeric_rows(tile), strict=True), tile, separator)


def _find_numeric_rows(tile: Tile) -> list[bool]:
    """Return, for each row of `tile`, whether the whole row holds only built-in numbers."""
    is_numeric = np.ones(len(tile.row_arrays[0]), dtype=bool)
    for array in tile.row_arrays:
        if array.dtype == object:
            is_numeric &= [set(map(type, cells)) <= {int, float} for cells in array.tolist()]
    return list(is_numeric.tolist())


def _format_cell(format: str, cell: Cell, digits: int) -> str:
    if isinstance(cell, str):
        return escape_text(cell, format)
    text = format_plain_number(cell, digits) if isinstance(cell, float) else str(cell)
    return _typeset_number(text) if format == "latex" else text


def _typeset_number(text: str) -> str:
    if "e" in text:
        return "$" + text.replace("e", r"\times10^{") + "}$"
    return f"${text}$" if "-" in text else text


def _format_array(array: NDArray[Any], format: str, digits: int) -> list[str]:
    """Return the rounded or escaped text of each cell, in row-major order."""
    cells = array.ravel()
    if array.dtype == object:
        return [_format_cell(format, cell, digits) for cell in cells.tolist()]
    texts = format_plain_numbers(cells, digits) if array.dtype.kind == "f" else list(map(str, cells.tolist()))
    return list(map(_typeset_number, texts)) if format == "latex" else texts


def _format_rows(arrays: Sequence[NDArray[Any]], format: str, digits: int) -> list[list[str]]:
    blocks = [np.array(_format_array(array, format, digits), dtype=object).reshape(array.shape) for array in arrays]
    rows: list[list[str]] = np.hstack(blocks).tolist()
    return rows


def _measure_terminal_width(text: str) -> int:
    """Return the terminal column count of `text`: 2 for a wide character, and 0 for a combining one."""
    spacing_characters = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing_characters)


def _measure_latex_width(cell: str) -> int:
    return len((_LATEX_COMMAND.sub("x", cell) if "\\" in cell else cell).strip("$"))


def _measure_texts(texts: Sequence[str], format: str) -> NDArray[np.int32]:
    measure = (
        _measure_latex_width if format == "latex" else len if "".join(texts).isascii() else _measure_terminal_width
    )
    return np.fromiter(map(measure, texts), np.int32, len(texts))


class _ColumnLayout(NamedTuple):
    widths: NDArray[np.int32]  # in characters
    is_numeric: NDArray[np.bool_]  # a column with any number is right-aligned


def _measure_columns(table: TableData, format: str, progress: ProgressCallback) -> _ColumnLayout:
    """Format every cell to measure it. Storing the text for the output pass would take several times the memory."""
    layout = _ColumnLayout(np.zeros(len(table.header), np.int32), np.zeros(len(table.header), bool))
    for names, tile in iterate_header_tiles(table):
        layout.widths[tile.columns] = _measure_texts([escape_text(name, format) for name in names], format)
    for tile in iterate_tiles(table, progress):
        start = tile.columns.start
        for array in tile.get_arrays():
            columns = slice(start, start := start + array.shape[1])
            widths = _measure_texts(_format_array(array, format, table.digits), format).reshape(array.shape)
            layout.widths[columns] = np.maximum(layout.widths[columns], widths.max(axis=0))
            if array.dtype == object:
                layout.is_numeric[columns] |= [not all(isinstance(cell, str) for cell in cells) for cells in array.T]
            else:
                layout.is_numeric[columns] = True
    return layout


def _align_rows(rows: list[list[str]], tile: Tile, layout: _ColumnLayout, separator: str) -> Iterator[str]:
    widths = layout.widths[tile.columns].tolist()
    pads = [str.rjust if is_numeric else str.ljust for is_numeric in layout.is_numeric[tile.columns].tolist()]
    for cells in rows:
        line = separator.join(map(operator.call, pads, cells, widths, strict=True))
        if not line.isascii():
            lengths = [
                width + len(cell) - _measure_terminal_width(cell) for cell, width in zip(cells, widths, strict=True)
            ]
            line = separator.join(map(operator.call, pads, cells, lengths, strict=True))
        yield line


def _align_header(table: TableData, format: str, layout: _ColumnLayout, separator: str) -> Iterator[_AlignedTile]:
    for names, tile in iterate_header_tiles(table):
        yield _align_rows([[escape_text(name, format) for name in names]], tile, layout, separator), tile


def _align_body(
    table: TableData, format: str, layout: _ColumnLayout, separator: str, progress: ProgressCallback
) -> Iterator[_AlignedTile]:
    for tile in iterate_tiles(table, progress):
        yield _align_rows(_format_rows(tile.get_arrays(), format, table.digits), tile, layout, separator), tile


def _iterate_text_table(table: TableData, progress: ProgressCallback) -> Iterator[str]:
    layout, separator = _measure_columns(table, "table", scale_progress(progress, 0, 0.5)), "  "
    body = _align_body(table, "table", layout, separator, scale_progress(progress, 0.5, 1))
    pending_spaces = ""  # written only if a later segment of the row has text
    for lines, tile in chain(_align_header(table, "table", layout, separator), body):
        start = "" if tile.is_row_start else pending_spaces + separator
        if tile.is_row_end:
            yield "".join([(start + line).rstrip() + "\n" for line in lines])
        else:
            segment = start + "".join(lines)
            yield (text := segment.rstrip())
            pending_spaces = segment[len(text) :]


def _iterate_markdown_table(table: TableData, progress: ProgressCallback) -> Iterator[str]:
    layout, separator = _measure_columns(table, "markdown", scale_progress(progress, 0, 0.5)), " | "
    np.maximum(layout.widths, 3, out=layout.widths)
    for lines, tile in _align_header(table, "markdown", layout, separator):
        yield _join_lines(lines, tile, separator, "| ", " |\n")
    for _, tile in iterate_header_tiles(table):
        columns = zip(layout.widths[tile.columns].tolist(), layout.is_numeric[tile.columns].tolist(), strict=True)
        rules = ["-" * width + (":" if is_numeric else "-") for width, is_numeric in columns]
        yield _join_lines(["|-".join(rules)], tile, "|-", "|-", "|\n")
    for lines, tile in _align_body(table, "markdown", layout, separator, scale_progress(progress, 0.5, 1)):
        yield _join_lines(lines, tile, separator, "| ", " |\n")


def _group_latex_columns(widths: NDArray[np.int32]) -> Iterator[slice]:
    """Split the columns after the first into groups that each fit on a line together with the first column."""
    points = (12 + 5.3 * int(width) for width in widths)
    start, group_points = 1, [next(points)]
    for index, column_points in enumerate(points, 1):
        if index > start and sum(group_points) + column_points > _LATEX_LINE_WIDTH_POINTS:
            yield slice(start, index)
            start, group_points = index, group_points[:1]
        group_points.append(column_points)
    yield slice(start, len(widths))


def _iterate_latex_tables(table: TableData, progress: ProgressCallback) -> Iterator[str]:
    """A tabular cannot span pages, so a large table is split into several that repeat the first column."""
    layout, column_count = _measure_columns(table, "latex", scale_progress(progress, 0, 0.5)), len(table.header)

    def iterate_lines(columns: slice) -> Iterator[str]:
        group_size = columns.stop - columns.start
        for rows in split_range(table.row_count, MAX_TILE_CELL_COUNT // (group_size + 1)):
            progress(0.5 + 0.5 * (columns.start - 1 + group_size * rows.start / table.row_count) / column_count)
            arrays = table.get_arrays(rows)
            selected = [*slice_columns(arrays, slice(0, 1)), *slice_columns(arrays, columns)]
            yield from (" & ".join(cells) + " \\\\\n" for cells in _format_rows(selected, "latex", table.digits))

    gap = ""
    for columns in _group_latex_columns(layout.widths):
        indices = [0, *range(columns.start, columns.stop)]
        alignments = "".join("r" if layout.is_numeric[index] else "l" for index in indices)
        header = " & ".join(escape_text(table.header[index], "latex") for index in indices)
        for lines in batched(iterate_lines(columns), _LATEX_ROWS_PER_PAGE, strict=False) if table.row_count else [()]:
            yield f"{gap}\\begin{{tabular}}{{{alignments}}}\n\\hline\n{header} \\\\\n\\hline\n"
            yield "".join(lines) + "\\hline\n\\end{tabular}\n"
            gap = "\n\\medskip\n"


_WRITERS: dict[str, Callable[[TableData, ProgressCallback], Iterator[str]]] = {
    "table": _iterate_text_table,
    "csv": partial(_iterate_delimited_table, ","),
    "tsv": partial(_iterate_delimited_table, "\t"),
    "json": _iterate_json_table,
    "markdown": _iterate_markdown_table,
    "latex": _iterate_latex_tables,
}
