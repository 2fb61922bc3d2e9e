"""Writes to standard output and standard error, either of which is None in a windowed program."""

import io
import sys
from collections.abc import Iterable

_queued_notes: list[str] = []


def configure_encoding() -> None:
    """Make redirected stdout and stderr UTF-8 in any locale. A terminal keeps the encoding that it displays."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def queue_note(*notes: str) -> None:
    """Queue `notes` for `write_output`. They are discarded if the command fails first."""
    _queued_notes.extend(notes)


def write_output(chunks: Iterable[str] = ()) -> None:
    """Print the queued notes to stderr, and then `chunks` to stdout."""
    while _queued_notes:
        _print_to_stderr(_queued_notes.pop(0))
    if sys.stdout is not None:
        sys.stdout.writelines(chunks)
        sys.stdout.flush()


def print_error(cause: str) -> None:
    """Discard the queued notes, and print `cause` to stderr."""
    _queued_notes.clear()
    _print_to_stderr(f"mexhat: {cause}")


def _print_to_stderr(text: str) -> None:
    if sys.stderr is not None:
        print("".join(character if character.isprintable() else " " for character in text), file=sys.stderr)
