"""The table reader for signals, patterns and weights. Invalid input raises a one-line `InputError`."""

from mexhat_gui.files.tables.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS
from mexhat_gui.files.tables.sources import parse_table, parse_table_bytes, read_file_bytes, read_sheet_names
from mexhat_gui.files.tables.table import FeatureSet, Table

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_ROWS",
    "FeatureSet",
    "Table",
    "parse_table",
    "parse_table_bytes",
    "read_file_bytes",
    "read_sheet_names",
]
