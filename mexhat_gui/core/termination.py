"""The signals that terminate the process: Ctrl+C, `kill` and a closed terminal."""

import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

type SignalHandler = Callable[[int, FrameType | None], object]

TERMINATION_SIGNALS = [
    number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]


class Terminated(BaseException):
    """Unwinds the main thread after a termination signal, so that temporary files are removed.

    It is not a KeyboardInterrupt: once Qt has reported one of those from a slot, Python ends the process with SIGINT
    whatever exit code it is given.
    """

    def __init__(self, signal_number: int) -> None:
        super().__init__(signal_number)
        self.exit_code = 128 + signal_number


def raise_terminated(signal_number: int, frame: FrameType | None) -> None:
    """Raise Terminated, unless that would interrupt the cleanup after an earlier signal."""
    if not isinstance(sys.exception(), Terminated):
        raise Terminated(signal_number)


def set_termination_handler(handler: SignalHandler | signal.Handlers) -> dict[signal.Signals, Any]:
    """Install `handler` and return the previous handlers. An ignored signal, as under nohup, stays ignored."""
    return {
        number: signal.signal(number, handler)
        for number in TERMINATION_SIGNALS
        if signal.getsignal(number) != signal.SIG_IGN
    }
