"""Classifying new rows in the window."""

from PySide6.QtGui import QGuiApplication

from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.dialogs.prediction import PredictionDialog
from tests.cli.test_prediction import TRAINING_ROWS, WEIGHTS
from tests.ui.driver import wait_until_idle


def open_dialog(driver):
    data = PatternSource.from_values(TRAINING_ROWS, columns=("len", "mass")).with_scaled_columns("standard")
    driver.open_stages(LearningScenario.create_validated(data=data, params={"weights": WEIGHTS}))
    driver.trigger_menu_action("predict")
    dialog = driver.window.findChild(PredictionDialog)
    dialog.activateWindow()
    return dialog


def get_displayed_winners(dialog):
    wait_until_idle()
    model = dialog.table_view.model()
    return [model.index(row, 1).data() for row in range(model.rowCount())]


def test_typed_rows_are_classified_and_copied(driver):
    dialog = open_dialog(driver)
    driver.type_text(dialog.editor, "5 5000; 1.3 1200", enter=False)
    driver.click(dialog.classify_button)
    assert get_displayed_winners(dialog) == ["2", "1"]
    driver.click(dialog.copy_button)
    assert QGuiApplication.clipboard().text() == "New pattern\tWinner\n1\t2\n2\t1\n"

    driver.type_text(dialog.editor, "1.5 2.5 3.5", enter=False)
    driver.click(dialog.classify_button)
    assert get_displayed_winners(dialog) == []
    assert dialog.status_label.text() == "The new rows have 3 inputs, but the training data has 2."
    assert not dialog.copy_button.isEnabled()


def test_rows_of_a_file_are_matched_by_column_name(driver, tmp_path, monkeypatch):
    (path := tmp_path / "new.csv").write_text("mass,len\n1000,1\n5000,5\n")
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getOpenFileName", lambda *arguments: (str(path), ""))
    dialog = open_dialog(driver)
    driver.click(dialog.open_button)
    assert get_displayed_winners(dialog) == ["1", "2"]
    assert dialog.status_label.text().startswith("Classified 2 rows of new.csv.")


def test_action_is_disabled_for_a_model_without_weights(driver):
    driver.open_stages(HatScenario.create_validated())
    assert not driver.window.action_map["predict"].isEnabled()
