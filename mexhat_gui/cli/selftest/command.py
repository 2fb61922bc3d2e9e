"""Runs all checks in a temporary directory and prints their results."""

import tempfile
import traceback
from itertools import chain
from pathlib import Path

import click

from mexhat_gui.cli.streams import write_output
lazy from mexhat_gui.cli.selftest import command_checks, window_checks
lazy from mexhat_gui.ui.app import get_application
lazy from mexhat_gui.ui.export.qt_exceptions import reraise_qt_exceptions
lazy from mexhat_gui.ui.state.termination import defer_termination


@click.command()
def selftest() -> int:
    """Check that every part of this installation works."""
    get_application(offscreen=True)
    check_count = failure_count = 0
    with (
        tempfile.TemporaryDirectory(prefix="mexhat-", ignore_cleanup_errors=True) as directory,
        window_checks.suppress_qt_messages(),
    ):
        checks = command_checks.create_checks(Path(directory)), window_checks.create_checks(Path(directory))
        for title, run_check in chain(*checks):
            check_count += 1
            try:
                with defer_termination(), reraise_qt_exceptions():
                    run_check()
            except Exception as error:
                failure_count += 1
                write_output([f"FAILED  {title}: {_format_error(error)}\n"])
            else:
                write_output([f"ok      {title}\n"])
    if failure_count:
        write_output([f"{failure_count} of {check_count} checks failed.\n"])
        return 1
    write_output([f"All {check_count} checks passed.\n"])
    return 0


def _format_error(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]} ({Path(frame.filename).name}:{frame.lineno})"
