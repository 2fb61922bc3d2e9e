"""The reader for the node coordinates of a TSPLIB file. Distance matrices, demands and tours are not read."""

import re

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.files.tables.schema import ColumnSchema, NumberedRow, build_declared_table, iterate_content_lines
from mexhat_gui.files.tables.table import Table

_COORDINATE_SECTIONS = ("NODE_COORD_SECTION", "DISPLAY_DATA_SECTION")
_SECTION = re.compile(r"^[ \t]*((?:NODE_COORD|DISPLAY_DATA|EDGE_WEIGHT|EDGE_DATA|TOUR)_SECTION)\b", re.MULTILINE)
_DIMENSION = re.compile(r"^[ \t]*DIMENSION[ \t:]*([0-9]{1,18})\b", re.MULTILINE)
_KEYWORD = re.compile(r"EOF\b|[A-Z_]+_SECTION\b|[A-Z_]+ *:")


def is_tsplib(text: str) -> bool:
    """Return whether `text` has a TSPLIB data section."""
    return "_SECTION" in text and bool(_SECTION.search(text))


def parse_tsplib(text: str, progress: ProgressCallback) -> Table:
    """Parse the node coordinates, or else the display coordinates, as columns x, y and possibly z."""
    section_names = _SECTION.findall(text)
    section_name = next((name for name in _COORDINATE_SECTIONS if name in section_names), None)
    if section_name is None:
        raise InputError(
            f"The TSPLIB file has no coordinates, only {section_names[0]}. Use one with a NODE_COORD_SECTION."
        )
    rows: list[NumberedRow] = []
    lines = iterate_content_lines(text, "#")
    for _, line in lines:
        if line.startswith(section_name):
            break
    for line_number, line in lines:
        if _KEYWORD.match(line):
            break
        coordinates = line.split(maxsplit=4)[1:]
        if len(coordinates) not in (2, 3) or (rows and len(coordinates) != len(rows[0][1])):
            raise InputError(
                f"Row {line_number} must have a node number and as many coordinates as the others: 2 or 3."
            )
        rows.append((line_number, coordinates))
    if (dimension := _DIMENSION.search(text)) and int(dimension[1]) != len(rows):
        raise InputError(f"DIMENSION is {int(dimension[1]):,}, but {section_name} has {len(rows):,} nodes.")
    names = "xyz"[: len(rows[0][1]) if rows else 2]
    return build_declared_table("TSPLIB", list(map(ColumnSchema, names)), rows, progress)
