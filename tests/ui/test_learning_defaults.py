"""The window applies the same learning defaults as the command line and Python."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mexhat_gui.models.learning.results import compute_learning_result
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.dialogs.data_entry import DataEntryDialog
from tests.models.learning.test_defaults import BINARY_SCENARIO, EXPECTED_WEIGHTS
from tests.ui.driver import wait_until_idle


def test_typed_textbook_exercise_gives_the_expected_weights(driver):
    driver.open_stages(LearningScenario.create_validated(data={"shape": "lines"}, params={"eta": 0.6, "epochs": 1}))
    driver.press_keys("Ctrl+T")
    dialog = driver.window.findChild(DataEntryDialog)
    dialog.activateWindow()
    driver.type_text(dialog.editors[0], "1 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 1", enter=False)
    assert [choice.currentText() for choice in dialog.choices.values()] == ["Auto (simplex)", "Auto (random)"]
    driver.type_text(dialog.editors[1], ".2 .6 .5 .9; .8 .4 .7 .3", enter=False)
    assert [choice.currentText() for choice in dialog.choices.values()] == ["Auto (euclidean)", "Auto (listed)"]
    QTest.keyClick(dialog.editors[1], Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    wait_until_idle()
    np.testing.assert_allclose(compute_learning_result(driver.scenario).weights, EXPECTED_WEIGHTS)
    driver.restore_focus()
    driver.click(driver.window.editor_page.panel.form.advanced_toggle)
    assert driver.get_field("order").editor.currentText() == "Listed"
    driver.trigger_menu_action("clear_weights")
    assert driver.get_field("match").editor.currentText() == "Simplex"
    assert driver.get_field("order").editor.currentText() == "Random"


def test_panel_shows_the_defaults_of_the_selected_rule(driver):
    driver.open_stages(BINARY_SCENARIO)
    driver.set_parameter("rule", "Map (SOM)")
    assert driver.get_field("match").editor.currentText() == "Euclidean"
    assert driver.get_field("radius_decay").editor.placeholderText() == "0.85"
    driver.set_parameter("neighbourhood", "Box")
    driver.set_parameter("radius", "1")
    assert driver.get_field("radius_decay").editor.placeholderText() == "1"
