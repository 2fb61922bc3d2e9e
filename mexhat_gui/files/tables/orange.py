"""The reader for Orange's tables: three header rows of names, types and flags, or one row of names such as cD#kind."""

import re

from mexhat_gui.core.progress import ProgressCallback, scale_progress
from mexhat_gui.files.tables.cells import is_number
from mexhat_gui.files.tables.limits import check_shape
from mexhat_gui.files.tables.schema import ColumnRole, ColumnSchema, ColumnType, build_declared_table
from mexhat_gui.files.tables.table import Table
from mexhat_gui.files.tables.text import split_at_separator

_TYPES: dict[str, ColumnType] = {
    **dict.fromkeys(("c", "continuous", "numeric"), "numeric"),
    **dict.fromkeys(("d", "discrete", "categorical"), "nominal"),
    **dict.fromkeys(("s", "string", "text", "t", "time", "basket"), "text"),
}
_ROLES: dict[str, ColumnRole] = {
    **dict.fromkeys(("c", "class"), "label"),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "metadata"),
}
_PREFIXED_NAME = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(.+)")
_HEADER_LINES = re.compile(r"(?:[ \t]*+(?:#.*+)?\n)*+(.*)\n(.*)\n?(.*)")


def try_parse_orange(text: str, progress: ProgressCallback) -> Table | None:
    """Parse `text` if it has an Orange header, and otherwise return None."""
    if not (match := _HEADER_LINES.match(text)):
        return None
    separator = next((candidate for candidate in "\t,;" if candidate in match[1]), None)
    if separator is None:
        return None
    check_shape(1, max(line.count(separator) for line in match.groups()))
    header_row_count = _count_header_rows(
        *([cell.strip(' "') for cell in line.split(separator)] for line in match.groups())
    )
    if not header_row_count:
        return None
    first_row_number = text.count("\n", 0, match.start(1)) + 1
    rows = split_at_separator(text[match.start(1) :], separator, scale_progress(progress, 0, 0.4))
    names = _resize_row(rows[0], 0)
    check_shape(len(rows), len(rows) * len(names))
    if header_row_count == 1:
        declarations = list(map(_split_prefixed_name, names))
    else:
        types, flags = (_resize_row(row, len(names)) for row in [*rows[1:header_row_count], [], []][:2])
        declarations = list(zip(names, types, flags, strict=False))
    data_rows = [
        (row_number, ["?" if cell == "~" else cell for cell in _resize_row(row, len(names))])
        for row_number, row in enumerate(rows[header_row_count:], first_row_number + header_row_count)
        if any(row)
    ]
    columns = [_create_schema(*declaration) for declaration in declarations]
    return build_declared_table("Orange", columns, data_rows, scale_progress(progress, 0.4, 1))


def _count_header_rows(names: list[str], types: list[str], flags: list[str]) -> int:
    """Return the number of header rows, or 0 if these first three rows are not an Orange header."""
    # A type can also be a list of categories, separated by spaces.
    if any(cell in _TYPES for cell in types) and all(cell in _TYPES or not cell or " " in cell for cell in types):
        if all(not cell or cell.split()[0] in (*_ROLES, "-dc") or "=" in cell for cell in flags):
            return 3
        if all(cell in _TYPES for cell in types) and any(map(is_number, flags)):
            return 2
    return 1 if 2 * sum(bool(_PREFIXED_NAME.fullmatch(name)) for name in names) >= len(names) else 0


def _resize_row(row: list[str], length: int) -> list[str]:
    """Remove trailing empty cells beyond `length`, or append them: editors strip the tabs at the end of a line."""
    stop = len(row)
    while stop > length and not row[stop - 1]:
        stop -= 1
    return row[:stop] + [""] * (length - stop)


def _split_prefixed_name(cell: str) -> tuple[str, str, str]:
    """Return the name, the type and the flag in a cell such as cD#kind."""
    if not (match := _PREFIXED_NAME.fullmatch(cell)):
        return cell, "", ""
    return match[2], match[1].strip("cmiw").lower(), match[1].strip("CDST")


def _create_schema(name: str, type_cell: str, flag_cell: str) -> ColumnSchema:
    value_type = _TYPES.get(type_cell, "nominal" if type_cell else "numeric")
    default_role: ColumnRole = "metadata" if value_type == "text" else "feature"
    role = next((_ROLES[flag] for flag in flag_cell.split() if flag in _ROLES), default_role)
    return ColumnSchema(name, value_type, role)
