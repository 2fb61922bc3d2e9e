"""Runs an export on a worker thread."""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

from PySide6.QtCore import QAbstractEventDispatcher, QCoreApplication, QEvent, QEventLoop

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.core.threads import stop_threads
from mexhat_gui.files.atomic_write import replace_atomically
from mexhat_gui.ui.export.context import ExportContext
from mexhat_gui.ui.export.qt_exceptions import reraise_qt_exceptions
from mexhat_gui.ui.state.frame import StageFrame
from mexhat_gui.ui.state.termination import defer_termination
from mexhat_gui.ui.state.worker import Worker

type ExportFunction[ResultT] = Callable[[ExportContext, ProgressCallback], ResultT]
type ExportWriter[ResultT] = Callable[[BinaryIO, ExportContext, ProgressCallback], ResultT]


def create_file_export[ResultT](path: Path, write: ExportWriter[ResultT], may_replace: bool) -> ExportFunction[ResultT]:
    """Return an export that calls `write` on a temporary file and then renames that file to `path`."""

    def export(context: ExportContext, progress: ProgressCallback) -> ResultT:
        with replace_atomically(path) as temporary_path:
            with temporary_path.open("wb") as file:
                result = write(file, context, progress)
            progress(1)
            if os.path.lexists(path) and not may_replace:
                raise InputError(f"{path} was created by another program during the export, and was not replaced.")
        return result

    return export


class ExportTask[ResultT]:
    """Starts `export` on a worker thread, and calls `on_change` on the GUI thread as it progresses and when it ends.

    The export draws on the GUI thread, so that thread must not block while waiting for it.
    """

    def __init__(
        self, export: ExportFunction[ResultT], on_change: Callable[[], None], known_frames: Iterable[StageFrame] = ()
    ) -> None:
        def run_export(key: str, progress: ProgressCallback) -> None:
            try:
                self._results.append(export(self._context, progress))
            finally:
                self._finished.set()

        self._context, self._finished = ExportContext(known_frames), threading.Event()
        self._results: list[ResultT] = []
        self.worker: Worker[str, None] = Worker(run_export, on_change)
        self.worker.submit_request("export")

    def get_result(self) -> ResultT:
        """Return the result of the finished export, or raise InputError if it failed."""
        if self.worker.error_message:
            raise InputError(self.worker.error_message)
        return self._results.pop()

    def close(self, timeout_seconds: float = 0.0) -> None:
        """Cancel an unfinished export, and wait up to `timeout_seconds` for it to remove its temporary file."""
        self.worker.close()
        self._context.close()
        self._finished.wait(timeout_seconds)


def run_export_blocking[ResultT](export: ExportFunction[ResultT]) -> ResultT:
    """Run `export` to its end and return its result, in a process that has no running event loop."""
    interrupt = QAbstractEventDispatcher.instance().interrupt
    with defer_termination(interrupt) as received_signals, reraise_qt_exceptions() as errors:
        # On Windows, Qt keeps waiting after it has delivered the last event, unless it is interrupted.
        task = ExportTask(export, interrupt)
        try:
            while task.worker.is_busy and not errors and not received_signals:
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        finally:
            task.close()
            if received_signals:
                stop_threads()  # unlike closing the task, this also interrupts the compiler
            task.worker.wait_until_finished()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return task.get_result()
