"""Data on the command line: from a file, from standard input, or inline."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from mexhat_gui.cli.flags import FlagValues, OptionDecorator, warn_unused_flags
from mexhat_gui.cli.streams import queue_note
from mexhat_gui.core.data_source import ScalingSuggestion
from mexhat_gui.core.errors import InputError
from mexhat_gui.datasets.scaling import SCALE_DESCRIPTIONS
from mexhat_gui.files.code_generation import format_flag
lazy from mexhat_gui.files.tables import MAX_BYTES, Table, parse_table, parse_table_bytes
lazy from mexhat_gui.files.tables.sources import read_file_bytes

# The slash in 1/2 and the point in np.sqrt(2) are no evidence of a path.
_EXPRESSION_OPERATOR = re.compile(r"(?<=[\d)]) ?/(?= ?(?:[-+−(√.\d]|(?:\w+\.)?sqrt))|\w+\.(?=sqrt\()")

data_option = click.option("--data", metavar="FILE", help="Read the data from a file, or - for standard input.")
sheet_option = click.option("--sheet", metavar="NAME", help="A sheet, or a .mat variable, by name or number.")
label_option = click.option("--label", metavar="NAME", help="The column that holds each pattern's label.")
columns_option = click.option(
    "--columns",
    metavar="A,B",
    multiple=True,
    callback=lambda context, option, arguments: arguments or None,
    help="The columns to use, by name or number; 2-5 is a range.",
)


def create_scale_option(scales: Sequence[str]) -> OptionDecorator:
    """Return the option --scale with the choices `scales`."""
    meanings = "; ".join(f"{scale}: {SCALE_DESCRIPTIONS[scale]}" for scale in scales if scale != "none")
    choice_type = click.Choice(scales, case_sensitive=False)
    return click.option("--scale", type=choice_type, help=f"Scale your data ({meanings}). [default none]")


def read_input_bytes(name: str) -> tuple[bytes, str]:
    """Return the content of file `name`, or of standard input if it is "-", and its name for messages."""
    if name != "-":
        return read_file_bytes(Path(name)), Path(name).name
    if sys.stdin is None:
        raise InputError("There is no standard input to read.")
    return sys.stdin.buffer.read(MAX_BYTES + 1), "standard input"


def read_input_table(name: str, sheet: str | None = None) -> Table:
    """Return the table in file `name`, or on standard input if it is "-"."""
    return parse_table_bytes(*read_input_bytes(name), sheet)


def parse_column_selection(table: Table, arguments: Sequence[str] | None) -> list[str] | None:
    """Return the columns that --columns names. An exact header name takes precedence over a list or a range."""
    if arguments is None:
        return None
    header_names = {name.casefold() for name in table.column_names}
    columns: list[str] = []
    for text in arguments:
        for word in [text] if text.casefold() in header_names else filter(None, map(str.strip, text.split(","))):
            bounds = None if word in header_names else re.fullmatch(r"(\d{1,9})-(\d{1,9})", word)
            if bounds and 1 <= int(bounds[1]) <= int(bounds[2]) <= len(table.column_names):
                columns += table.column_names[int(bounds[1]) - 1 : int(bounds[2])]
            else:
                columns.append(word)
    if not columns:
        raise InputError("--columns needs the name or number of at least one column.")
    return columns


def is_file_argument(text: str) -> bool:
    """Return whether `text` names a file, as opposed to listing numbers."""
    if text == "-" or os.path.lexists(text):
        return True
    return bool(re.search(r"[/\\]|\.[a-zA-Z]{2}|^[a-zA-Z_-]+\d*$", _EXPRESSION_OPERATOR.sub(" ", text)))


def parse_inline_numbers[T](name: str, text: str, extract: Callable[[Table], T]) -> T:
    """Parse `text`, the value of flag `name`, as a table, and return `extract(table)`."""
    with prefix_errors_with_flag(name):
        table = parse_table(text)
        values = extract(table)
    queue_note(*table.notes, *filter(None, [table.separator_warning]))
    return values


@contextmanager
def prefix_errors_with_flag(name: str) -> Iterator[None]:
    """Prefix the message of any InputError with the flag `name`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{format_flag(name)}: {error}") from None


def validate_data_source(flags: FlagValues, inline_flag: str) -> None:
    """Raise InputError if both --data and `inline_flag` are given, and warn of flags that then have no effect."""
    if flags["data"] is not None and flags[inline_flag] is not None:
        raise InputError(f"Give --data or {format_flag(inline_flag)}, not both.")
    if flags["data"] is None:
        warn_unused_flags(flags, ["columns", "label", "sheet"], "without --data")
        if flags[inline_flag] is None:
            warn_unused_flags(flags, ["scale"], "on generated data")


def print_scaling_suggestion(flags: FlagValues, suggestion: ScalingSuggestion | None) -> None:
    """Queue a note that recommends `suggestion`, unless --scale was given."""
    if suggestion and flags["scale"] is None:
        queue_note(f"{suggestion.reason} Try --scale {suggestion.scale}.")
