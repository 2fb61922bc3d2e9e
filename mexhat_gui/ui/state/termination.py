"""Termination signals while Qt is running."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier

from mexhat_gui.core.termination import set_termination_handler


@contextmanager
def defer_termination(on_signal: Callable[[], object] = lambda: None) -> Iterator[list[int]]:
    """Record termination signals in the yielded list, and deliver the first one when the block ends.

    Qt swallows an exception that a signal handler raises in a slot, and crashes on one in a graphics item's `paint`.
    A signal wakes the event loop, which then calls `on_signal`.
    """
    received_signals: list[int] = []
    reader, writer = socket.socketpair()

    def handle_wakeup() -> None:
        reader.recv(4096)
        if received_signals:
            on_signal()

    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(handle_wakeup)
        previous_handlers = set_termination_handler(lambda number, frame: received_signals.append(number))
        previous_descriptor = signal.set_wakeup_fd(writer.fileno())
        try:
            yield received_signals
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(previous_descriptor)
            for number, handler in previous_handlers.items():
                signal.signal(number, handler)
            if received_signals:
                signal.raise_signal(received_signals[0])
