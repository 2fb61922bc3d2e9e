"""Background threads, and their shutdown. A thread that is inside a Qt call when the interpreter exits crashes it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress


class ThreadCancelled(BaseException):
    """Unwinds a background thread whose work was cancelled."""


class CancellableThread(threading.Thread):
    """A thread that `stop_threads` ends at its next call of `raise_if_cancelled`."""

    def __init__(self, target: Callable[[], object] | None = None) -> None:
        # Python joins non-daemon threads before it runs the atexit function that would cancel them.
        super().__init__(target=target, daemon=True)
        self.is_cancelled = False

    def run(self) -> None:
        """Run the target, and return normally if it is cancelled."""
        with suppress(ThreadCancelled):
            super().run()


def raise_if_cancelled() -> None:
    """Raise ThreadCancelled if `stop_threads` is waiting for the current thread."""
    thread = threading.current_thread()
    if isinstance(thread, CancellableThread) and thread.is_cancelled:
        raise ThreadCancelled


def stop_threads() -> None:
    """Cancel and join every running CancellableThread."""
    for thread in _cancel_threads():
        thread.join()


def stop_all_threads(timeout_seconds: float) -> bool:
    """Like `stop_threads`, but also join threads of other classes. Return False if one outlives `timeout_seconds`."""
    _cancel_threads()
    deadline = time.monotonic() + timeout_seconds
    threads = [thread for thread in threading.enumerate() if thread is not threading.current_thread()]
    for thread in threads:
        thread.join(max(0.0, deadline - time.monotonic()))
    return not any(thread.is_alive() for thread in threads)


def _cancel_threads() -> list[CancellableThread]:
    threads = [thread for thread in threading.enumerate() if isinstance(thread, CancellableThread)]
    for thread in threads:
        thread.is_cancelled = True
    return threads
