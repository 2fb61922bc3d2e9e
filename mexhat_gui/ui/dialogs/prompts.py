"""Modal questions and file dialogs."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask_question(parent: QWidget, question: str, *answers: str) -> str | None:
    """Return the selected one of `answers`, or None for Cancel. The first is the default."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Mexhat")
    box.setText(question)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next(
        (answer for answer, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )


def confirm_canceling_tasks(parent: QWidget, task_names: Sequence[str]) -> bool:
    """Ask whether to close although the tasks in `task_names` are running. Enter and Escape keep the window open."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle("Mexhat")
    box.setText("\n".join(f"{name} has not finished." for name in task_names))
    box.setDefaultButton(box.addButton("Keep waiting", QMessageBox.ButtonRole.RejectRole))
    close_button = box.addButton("Cancel it and close", QMessageBox.ButtonRole.DestructiveRole)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is close_button


def ask_open_path(parent: QWidget, title: str, directory: Path, name_filter: str) -> Path | None:
    """Return the selected file, or None for Cancel."""
    name, _ = QFileDialog.getOpenFileName(parent, title, str(directory), f"{name_filter};;All files (*)")
    return Path(name) if name else None


def ask_save_path(parent: QWidget, title: str, default_path: Path, name_filter: str) -> Path | None:
    """Return the path to write, with the suffix of `default_path`, or None for Cancel. Overwriting is confirmed."""
    name, _ = QFileDialog.getSaveFileName(parent, title, str(default_path), name_filter)
    if not name or name.lower().endswith(default_path.suffix):
        return Path(name) if name else None
    path = Path(name + default_path.suffix)  # the dialog has not asked about this name
    return path if not path.exists() or ask_question(parent, f"{path.name} already exists.", "Replace it") else None
