"""The commands. Results go to stdout and notes to stderr; invalid input is an InputError, which exits with 2."""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from mexhat_gui.cli.streams import configure_encoding, print_error, write_output
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.termination import Terminated, raise_terminated, set_termination_handler
from mexhat_gui.core.threads import stop_all_threads
lazy from mexhat_gui.cli.commands import dispatch_command
lazy from mexhat_gui.ui.app import run_application

SHUTDOWN_TIMEOUT_SECONDS = 10.0


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code.

    Without `arguments` this is the process's entry point: it reads sys.argv, handles signals and stops all threads.
    """
    if arguments is not None:
        return _run_command(arguments)
    try:
        set_termination_handler(raise_terminated)
        exit_code = _run_command(sys.argv[1:])
        set_termination_handler(signal.SIG_IGN)
    except Terminated as termination:
        set_termination_handler(signal.SIG_IGN)
        exit_code = termination.exit_code
    if not stop_all_threads(SHUTDOWN_TIMEOUT_SECONDS):
        os._exit(exit_code)  # finalizing the interpreter under a blocked thread could crash it
    gc.freeze()  # the collections at exit would take 0.4 s with numba loaded
    return exit_code


def _run_command(arguments: Sequence[str]) -> int:
    configure_encoding()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # finding them reads every installed distribution
    try:
        if not arguments:
            gc.disable()  # start-up creates little garbage, and collections would take 5% of it
            return run_application()

        exit_code = dispatch_command(list(arguments))
        write_output()
        return exit_code
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        cause = "There is not enough memory for this."
    except InputError as error:
        cause = str(error)
    except OSError as error:  # named files raise InputError, so this is a standard stream
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # otherwise Python retries the failed write at exit
        if isinstance(error, BrokenPipeError):
            return 141
        cause = f"Input or output failed: {error.strerror or error}."
    print_error(cause)
    return 2
