"""The reader for SOM_PAK data and codebook files: a line with the dimension, then a vector and its labels per line."""

import re

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, iterate_with_progress, scale_progress
from mexhat_gui.core.text_format import pluralize_count
from mexhat_gui.files.tables.cells import is_number
from mexhat_gui.files.tables.header import SAMPLE_SIZE
from mexhat_gui.files.tables.limits import check_shape
from mexhat_gui.files.tables.schema import ColumnSchema, build_declared_table, iterate_content_lines
from mexhat_gui.files.tables.table import Table

_COMMENT_LINES = r"(?:[ \t]*+(?:#.*+)?\n)*+"
_HEADER = re.compile(
    rf"{_COMMENT_LINES}[ \t]*+(?P<dimension>[1-9][0-9]{{0,8}})(?P<topology>[ \t]++(?:hexa|rect|lvq)\b.*+)?[ \t]*+\n"
    rf"{_COMMENT_LINES}(?P<first_row>.*)"
)
_COMPONENT_NAMES = re.compile(r"^#(?:n|att)[ \t](.*)", re.MULTILINE)
_MISSING_MARKER = "x"
_QUALIFIERS = ("weight=", "fixed=")


def try_parse_som_pak(text: str, is_file: bool, progress: ProgressCallback) -> Table | None:
    """Parse `text` if it is in SOM_PAK format, and otherwise return None.

    Unless `is_file`, a topology or component names are required: a typed row with one number is more likely a typo.
    """
    if not (header := _HEADER.match(text)):
        return None
    dimension, names_match = int(header["dimension"]), _COMPONENT_NAMES.search(text, 0, header.end())
    is_explicit = header["topology"] or names_match
    if not is_explicit and not (is_file and dimension > 1 and _starts_with_vector(header["first_row"], dimension)):
        return None
    lines = list(iterate_content_lines(text, "#"))[1:]
    if not is_explicit and len(lines) == dimension and _starts_with_vector(lines[0][1], dimension + 1):
        return None  # The first line is more likely the row count.
    check_shape(len(lines) or 1, (len(lines) or 1) * dimension)

    rows, labels = [], []
    for line_number, line in iterate_with_progress(lines, len(lines), scale_progress(progress, 0, 0.4)):
        tokens = line.split(maxsplit=dimension)
        if len(tokens) < dimension:
            raise InputError(
                f"Row {line_number} has {pluralize_count(len(tokens), 'value')}, "
                f"but the SOM_PAK header declares {dimension:,}."
            )
        rows.append((line_number, ["?" if token == _MISSING_MARKER else token for token in tokens[:dimension]]))
        labels.append(
            " ".join(word for word in "".join(tokens[dimension:]).split() if not word.startswith(_QUALIFIERS))
        )
    names = names_match[1].split()[:dimension] if names_match else []
    columns = [ColumnSchema(name) for name in names] + [ColumnSchema("")] * (dimension - len(names))
    if any(labels):
        columns.append(ColumnSchema("label" if names else "", "text", "label"))
        for (_, row), label in zip(rows, labels, strict=True):
            row.append(label)
    return build_declared_table("SOM_PAK", columns, rows, scale_progress(progress, 0.4, 1))


def _starts_with_vector(line: str, dimension: int) -> bool:
    tokens = line.split(maxsplit=dimension)[:dimension]
    return len(tokens) == dimension and all(
        token == _MISSING_MARKER or is_number(token) for token in (*tokens[:SAMPLE_SIZE], tokens[-1])
    )
