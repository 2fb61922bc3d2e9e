"""The running exports of a window, with their progress in its notification bar."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject

from mexhat_gui.ui.state.frame import StageFrame
from mexhat_gui.ui.state.session import Session
from mexhat_gui.ui.widgets.notification_bar import NotificationBar
lazy from mexhat_gui.ui.export.task import ExportFunction, ExportTask

CANCEL_TIMEOUT_SECONDS = 1.0  # for an export to remove its temporary file


class ExportRunner(QObject):
    """Exports draw on the GUI thread, so they cannot use `run_background_task`, which blocks that thread at first."""

    def __init__(self, session: Session, notification_bar: NotificationBar) -> None:
        super().__init__(notification_bar)
        self._session, self._notification_bar = session, notification_bar
        self._task_names: dict[ExportTask[Any], str] = {}
        application = QCoreApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self.cancel_exports)

    def start_export[ResultT](
        self,
        name: str,
        export: ExportFunction[ResultT],
        known_frames: Iterable[StageFrame],
        on_success: Callable[[ResultT], None],
    ) -> None:
        """Start `export`, and show `name` with its progress and a Cancel button."""

        def handle_change() -> None:
            if not task.worker.is_busy:
                close_task()
                with self._session.report_input_errors():
                    on_success(task.get_result())
            elif task is next(reversed(self._task_names)):  # the bar has space for the latest export only
                message = f"{name}… {task.worker.progress or 0:.0%}".removesuffix(" 0%")
                self._notification_bar.show_message(message, "Cancel", close_task)

        def close_task() -> None:
            del self._task_names[task]
            task.close()

        task = ExportTask(export, handle_change, known_frames)
        self._task_names[task] = name
        handle_change()

    def get_task_names(self) -> list[str]:
        """Return the names of the running exports."""
        return list(self._task_names.values())

    def cancel_exports(self) -> None:
        """Stop every running export, and remove its temporary file."""
        while self._task_names:
            self._task_names.popitem()[0].close(CANCEL_TIMEOUT_SECONDS)
