"""Typing and importing weights that have a column for each unit."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox

from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.dialogs.data_entry import DataEntryDialog
from mexhat_gui.ui.dialogs.import_dialog import ImportDialog
from tests.ui.driver import wait_until_idle


def select_item(combo_box, text):
    assert combo_box.isVisible()
    combo_box.showPopup()
    combo_box.view().setCurrentIndex(combo_box.model().index(combo_box.findText(text), 0))
    QTest.keyClick(combo_box.view(), Qt.Key.Key_Return)


def type_weights(driver, text, layout=None):
    driver.open_stages(LearningScenario.create_validated())
    driver.press_keys("Ctrl+T")
    dialog = driver.window.findChild(DataEntryDialog)
    dialog.activateWindow()
    driver.type_text(dialog.editors[1], text, enter=False)
    if layout:
        select_item(dialog.weight_layout, layout)
    driver.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    return driver.scenario.params.weights.array.tolist()


def test_typed_matrix_that_fits_only_by_columns_is_transposed_with_a_note(driver):
    assert type_weights(driver, "1 2 3; 4 5 6") == [[1, 4], [2, 5], [3, 6]]
    assert "read with a column for each unit" in driver.notification_text


def test_typed_square_matrix_follows_the_selected_layout(driver):
    assert type_weights(driver, "1 2; 3 4", "A column for each unit") == [[1, 3], [2, 4]]


def test_imported_square_matrix_follows_the_selected_layout(driver):
    driver.open_stages(LearningScenario.create_validated())
    QGuiApplication.clipboard().setText("0.1\t0.2\n0.3\t0.4")
    driver.press_keys("Ctrl+V")
    dialog = driver.window.findChild(ImportDialog)
    select_item(dialog.editors["usage"], "Starting weights")
    wait_until_idle()
    select_item(dialog.editors["layout"], "A column for each unit")
    driver.click(dialog.accept_button)
    wait_until_idle()
    assert driver.scenario.params.weights.array.tolist() == [[0.1, 0.3], [0.2, 0.4]]
