"""The reader for Weka's ARFF format, dense and sparse.

`scipy.io.arff` reads neither sparse rows nor string attributes, and liac-arff reads no date attributes.
"""

import re
from dataclasses import dataclass, replace

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, iterate_with_progress, scale_progress
from mexhat_gui.core.text_format import truncate_text
from mexhat_gui.files.tables.limits import MAX_CELLS, check_shape
from mexhat_gui.files.tables.schema import ColumnSchema, build_declared_table, iterate_content_lines
from mexhat_gui.files.tables.table import Table

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_LABEL_NAMES = ("class", "label", "target", "species")
_SIGNATURE = re.compile(r"^[ \t]*@attribute[ \t]", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)", re.IGNORECASE)
# As in Weka, both commas and whitespace separate values.
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}]+")
_COMMA_TOKEN = re.compile(rf"{_QUOTED}|[^\s,][^,]*")
_SPECIAL_CHARACTER = re.compile(r"""['"%{]""")


@dataclass(frozen=True)
class _Attribute:
    schema: ColumnSchema
    sparse_default: str  # the value that a sparse row omits


def is_arff(text: str) -> bool:
    """Return whether `text` declares an ARFF attribute."""
    return "@" in text and bool(_SIGNATURE.search(text))


def parse_arff(text: str, progress: ProgressCallback) -> Table:
    """Parse ARFF. The label is the attribute with a name such as class, else a nominal last attribute."""
    lines = iterate_content_lines(text, "%")
    attributes = []
    for line_number, line in lines:
        if line[:5].lower() == "@data":
            break
        if line[:10].lower() == "@attribute":
            attributes.append(_parse_attribute(line_number, line))
    else:
        raise InputError("The ARFF file has no @data line.")
    if not attributes:
        raise InputError("The ARFF file has no @attribute line before @data.")
    data_lines = list(lines)
    check_shape(len(data_lines), len(data_lines) * len(attributes))
    default_row = [attribute.sparse_default for attribute in attributes]
    # A generator, so that the first overlong row stops the parsing.
    rows = (
        (line_number, _parse_row(line_number, line, default_row))
        for line_number, line in iterate_with_progress(data_lines, len(data_lines), scale_progress(progress, 0, 0.4))
    )
    columns = [attribute.schema for attribute in attributes]
    if (label_index := _find_label_index(columns)) is not None:
        columns[label_index] = replace(columns[label_index], role="label")
    return build_declared_table("ARFF", columns, rows, scale_progress(progress, 0.4, 1))


def _find_label_index(columns: list[ColumnSchema]) -> int | None:
    if len(columns) == 1:
        return None
    names = [column.name.lower() for column in columns]
    default_index = len(columns) - 1 if columns[-1].value_type == "nominal" else None
    return next((names.index(name) for name in _LABEL_NAMES if name in names), default_index)


def _parse_attribute(line_number: int, line: str) -> _Attribute:
    if not (match := _ATTRIBUTE.match(line)):
        raise InputError(f"Row {line_number} must have the form @attribute NAME TYPE; got “{truncate_text(line)}”.")
    name, declaration = _unquote(match[1]), match[2].lower()
    if declaration.startswith("{"):
        first_category = _TOKEN.search(match[2], 1)
        return _Attribute(ColumnSchema(name, "nominal"), _unquote(first_category[0]) if first_category else "?")
    if declaration.startswith(("numeric", "real", "integer")):
        return _Attribute(ColumnSchema(name), "0")
    if declaration.startswith(("string", "date")):
        return _Attribute(ColumnSchema(name, "text", "metadata"), "?")
    raise InputError(
        f"In row {line_number}, the type of attribute {truncate_text(name)} must be numeric, nominal, string or date; "
        f"got “{truncate_text(match[2])}”."
    )


def _parse_row(line_number: int, line: str, default_row: list[str]) -> list[str]:
    """Return the values of a dense or sparse row, without its instance weight."""
    if len(line) > MAX_CELLS:
        check_shape(0, max(map(line.count, ", \t{}")))
    if _SPECIAL_CHARACTER.search(line):
        tokens = [token for token in _TOKEN.findall(line) if token[0] != "%"]
    else:
        tokens = line.replace(",", " ").split()
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        del tokens[-3:]
    if tokens[:1] == ["{"]:
        return _expand_sparse_row(line_number, tokens, default_row)
    if len(tokens) != len(default_row):
        # Files that Weka did not write have unquoted spaces in values, and empty cells for missing values.
        candidates = _COMMA_TOKEN.findall(line), line.split(",")
        tokens = next(([cell.strip() for cell in row] for row in candidates if len(row) == len(default_row)), tokens)
    return list(map(_unquote, tokens)) if "'" in line or '"' in line else tokens


def _expand_sparse_row(line_number: int, tokens: list[str], default_row: list[str]) -> list[str]:
    if tokens[-1] != "}" or len(tokens) % 2:
        raise InputError(f"Row {line_number} must have the form {{INDEX VALUE, INDEX VALUE, …}}.")
    row = default_row.copy()
    for index, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
        if not (index.isdecimal() and len(index) < 10 and int(index) < len(row)):
            raise InputError(
                f"In row {line_number}, an attribute index must be between 0 and {len(row) - 1}; "
                f"got “{truncate_text(index)}”."
            )
        row[int(index)] = _unquote(value)
    return row


def _unquote(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"""\\(['"\\%])""", r"\1", token[1:-1]).strip()
    return token
