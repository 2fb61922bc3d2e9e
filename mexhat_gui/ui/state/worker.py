"""Computation on background threads, where the latest request wins."""

import atexit
import time
from collections.abc import Callable
from functools import cache
from typing import Any
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.jit import JitFunction, set_jit_threshold
from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.core.threads import CancellableThread, ThreadCancelled, stop_threads

CANCEL_DELAY_SECONDS = 0.15  # an outdated job may run this long, so that a drag shows intermediate results
SYNCHRONOUS_TIMEOUT_SECONDS = 0.02
PROGRESS_INTERVAL_SECONDS = 0.1
JIT_THRESHOLD = 2e6  # the operation count above which compiling is faster than interpreting

atexit.register(stop_threads)  # after PySide's import, so that it runs before PySide destroys every QObject


class _MainThreadDispatcher(QObject):
    """Invokes each callback that is emitted through `posted` on the GUI thread."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._invoke_callback, Qt.ConnectionType.QueuedConnection)

    def _invoke_callback(self, callback: Callable[[], None]) -> None:
        callback()


_get_dispatcher = cache(_MainThreadDispatcher)
_workers: WeakSet[Worker[Any, Any]] = WeakSet()


def is_any_worker_busy() -> bool:
    """Whether any worker has an unanswered request."""
    return any(worker.is_busy for worker in _workers)


class _Job[KeyT, ResultT](CancellableThread):
    def __init__(
        self, function: Callable[[KeyT, ProgressCallback], ResultT], key: KeyT, notify: Callable[[], None]
    ) -> None:
        super().__init__()
        self.function, self.key, self.notify, self.dispatcher = function, key, notify, _get_dispatcher()
        self.start_time = self.last_notify_time = time.monotonic()
        self.deadline = float("inf")
        self.is_withdrawn = False
        self.fraction = 0.0
        self.outcome: list[ResultT | BaseException] = []

    def run(self) -> None:
        with set_jit_threshold(JitFunction.interpreted_operation_count + JIT_THRESHOLD):
            self.compute()
        self.dispatcher.posted.emit(self.notify)

    def compute(self) -> None:
        try:
            self.outcome.append(self.function(self.key, self._report_progress))
        except BaseException as error:
            self.outcome.append(error)

    def _report_progress(self, fraction: float) -> None:
        now, self.fraction = time.monotonic(), fraction
        if now > self.deadline or self.is_cancelled:
            raise ThreadCancelled
        if now > self.last_notify_time + PROGRESS_INTERVAL_SECONDS:
            self.last_notify_time = now
            self.dispatcher.posted.emit(self.notify)


class Worker[KeyT, ResultT]:
    """Keeps `result` equal to `function(key)` for the last requested key, and calls `on_changed` at each update.

    The previous result stays until then. An InputError sets `error_message`; others are raised on the GUI thread.
    """

    def __init__(self, function: Callable[[KeyT, ProgressCallback], ResultT], on_changed: Callable[[], None]) -> None:
        self.result: ResultT | None = None
        self.key: KeyT | None = None  # the key of `result` or `error_message`
        self.error_message = ""
        self._function = function
        self._on_changed = on_changed
        self._requested_key: KeyT | None = None
        self._job: _Job[KeyT, ResultT] | None = None
        _workers.add(self)

    @property
    def is_busy(self) -> bool:
        """Whether the last request has no result or error yet."""
        return self._requested_key is not None and self._requested_key != self.key

    @property
    def progress(self) -> float | None:
        """The completed fraction, or None before `PROGRESS_INTERVAL_SECONDS` have passed."""
        job = self._job
        return (
            job.fraction
            if job and self.is_busy and time.monotonic() > job.start_time + PROGRESS_INTERVAL_SECONDS
            else None
        )

    def submit_request(self, key: KeyT, interrupt: bool = True, is_synchronous: bool = False) -> None:
        """Request the result for `key`. If `interrupt`, a running job for another key is cancelled.

        If `is_synchronous` and no job is running, compute it on this thread. If the function raises ThreadCancelled
        there, as its progress callback does after a timeout, it is called again on a background thread.
        """
        self._requested_key = key
        if self._job is None and is_synchronous:
            if self.is_busy:
                self._job = _Job(self._function, key, lambda: None)
                self._job.deadline = self._job.start_time + SYNCHRONOUS_TIMEOUT_SECONDS
                self._job.compute()
                self._collect_result()
        elif self._job is None:
            self._start_job()
        elif interrupt and key != self._job.key:
            self._job.deadline = min(self._job.deadline, self._job.start_time + CANCEL_DELAY_SECONDS)

    def wait_for_result(self, timeout: float) -> None:
        """Block until the job ends or has run for `timeout` seconds. `on_changed` is not called."""
        if job := self._job:
            job.join(max(0.0, job.start_time + timeout - time.monotonic()))
            self._collect_result()

    def wait_until_finished(self) -> None:
        """Block until the running job ends."""
        if self._job:
            self._job.join()
            self._collect_result()

    def cancel(self) -> None:
        """Withdraw the request, and cancel the running job. If it still finishes, its result is discarded."""
        self._requested_key = None
        if self._job:
            self._job.deadline, self._job.is_withdrawn = 0.0, True

    def close(self) -> None:
        """Cancel, and never call `on_changed` again."""
        self._on_changed = lambda: None
        self.cancel()

    def _start_job(self) -> None:
        if self._requested_key is not None and self.is_busy:
            job = self._job = _Job(self._function, self._requested_key, lambda: self._handle_job_update(job))
            job.start()

    def _handle_job_update(self, job: _Job[KeyT, ResultT]) -> None:
        if job is self._job:
            try:
                self._collect_result()
            finally:
                self._on_changed()

    def _collect_result(self) -> None:
        job = self._job
        if job is None or not job.outcome:
            return
        self._job, outcome = None, job.outcome.pop()
        is_requested = not job.is_withdrawn and not isinstance(outcome, ThreadCancelled)
        if is_requested:
            self.key, self.error_message = job.key, ""
            if isinstance(outcome, BaseException):
                self.error_message = (
                    str(outcome) if isinstance(outcome, InputError) else "An unexpected error stopped the computation."
                )
            else:
                self.result = outcome
        self._start_job()
        if is_requested and isinstance(outcome, BaseException) and not isinstance(outcome, InputError):
            raise outcome
