"""The notification bar, and the background tasks whose progress it shows."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.ui.state.worker import Worker
from mexhat_gui.ui.style.appearance import get_font_size
from mexhat_gui.ui.style.text_layout import measure_text_width
from mexhat_gui.ui.widgets.controls.buttons import Button
from mexhat_gui.ui.widgets.controls.labels import create_label

SYNC_WAIT_SECONDS = 0.08  # a task that finishes within this time shows no progress


class NotificationBar(QFrame):
    """A message at the bottom of `parent`. It never takes the keyboard focus."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Notification")
        self.message_label, self.action_button, self.close_button = (
            create_label("", wraps=True),
            Button("", "filled"),
            Button("×"),
        )
        self.close_button.setAccessibleName("Dismiss")
        self.close_button.clicked.connect(self.hide)
        self.action_button.clicked.connect(self._trigger_action)
        self._action_callback: Callable[[], object] = self.hide
        self._tasks: dict[Worker[str, Any], str] = {}
        self._hide_timer = QTimer(self, singleShot=True)
        self._hide_timer.timeout.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 8, 8, 8)
        for widget in (self.message_label, self.action_button, self.close_button):
            layout.addWidget(widget, 1 if widget is self.message_label else 0)
        parent.installEventFilter(self)
        self.hide()

    def show_message(
        self, text: str, action_text: str = "", action_callback: Callable[[], object] | None = None
    ) -> None:
        """Show `text`. Without `action_text`, hide it after a time that grows with its length."""
        self.message_label.setText(text[:600])
        self.setAccessibleDescription(text)
        self.action_button.setText(action_text)
        self.action_button.setVisible(bool(action_text))
        self._action_callback = action_callback or self.hide
        self._hide_timer.stop()
        if not action_text:
            self._hide_timer.start(4000 + 70 * len(self.message_label.text()))
        self._update_geometry()
        self.show()
        self.raise_()

    def run_background_task[T](
        self, description: str, function: Callable[[ProgressCallback], T], on_success: Callable[[T], object]
    ) -> None:
        """Run `function` on a worker and pass its result to `on_success`. Show an InputError from either."""

        def handle_progress() -> None:
            if worker.is_busy:
                self.show_message(
                    f"{description}… {worker.progress or 0:.0%}".removesuffix(" 0%"), "Cancel", cancel_task
                )
            elif worker in self._tasks:
                cancel_task()
                try:
                    if worker.error_message:
                        raise InputError(worker.error_message)
                    on_success(results[0])
                except InputError as error:
                    self.show_message(str(error))

        def cancel_task() -> None:
            self._tasks.pop(worker, None)
            worker.close()
            if self._action_callback is cancel_task:
                self.hide()

        results: list[T] = []
        worker: Worker[str, None] = Worker(lambda _, progress: results.append(function(progress)), handle_progress)
        self._tasks[worker] = description
        worker.submit_request(description)
        try:
            worker.wait_for_result(SYNC_WAIT_SECONDS)
        finally:
            handle_progress()

    def get_task_names(self) -> list[str]:
        """Return the descriptions of the running background tasks."""
        return list(self._tasks.values())

    def cancel_background_tasks(self) -> None:
        """Cancel all running background tasks."""
        while self._tasks:
            self._tasks.popitem()[0].close()

    def _trigger_action(self) -> None:
        self.hide()
        self._action_callback()

    def _update_geometry(self) -> None:
        parent, em = self.parentWidget(), get_font_size(self)
        assert parent is not None
        button_width = sum(
            button.sizeHint().width() + 8 for button in (self.action_button, self.close_button) if not button.isHidden()
        )
        width = round(
            min(measure_text_width(self.message_label.text(), em) + button_width + 38, 52 * em, 0.92 * parent.width())
        )
        height = max(self.heightForWidth(width), 2 * em + 16)
        bottom_margin_em = (
            0.2 if parent.isFullScreen() else 4.6
        )  # when presenting, cover the controls and not the formula
        self.setGeometry(
            (parent.width() - width) // 2, parent.height() - height - round(bottom_margin_em * em), width, height
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._update_geometry()
        return False
