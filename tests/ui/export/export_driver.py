"""Drives the export dialogs."""

from PySide6.QtWidgets import QApplication, QLineEdit

from mexhat_gui.ui.dialogs.export_dialog import ExportDialog


def open_export_dialog(driver, kind, **values):
    driver.trigger_menu_action(f"export_{kind}")
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, ExportDialog)
    for name, value in values.items():
        editor = dialog.editors[name]
        if isinstance(editor, QLineEdit):
            editor.setText(value)
        else:
            editor.setCurrentIndex(editor.findData(value))
    return dialog


def start_export(driver, kind, path, **values):
    dialog = open_export_dialog(driver, kind, **values)
    driver.answer_dialogs(path)
    dialog.accept_button.click()


def run_export(driver, kind, path, **values):
    start_export(driver, kind, path, **values)
    driver.restore_focus()
