import threading

import numpy as np
import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QScrollArea

from mexhat_gui import mexican_hat
from mexhat_gui.core.parameters import get_parameter_specs
from mexhat_gui.datasets import generators
from mexhat_gui.document.lesson import Beat, Lesson, Scene, Stage
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from mexhat_gui.ui.widgets.parameter_field import compute_slider_values, parse_field_value
from tests.ui.driver import wait_until_idle


def get_visible_field_names(driver):
    return {name for name, field in driver.window.editor_page.panel.form.fields.items() if field.isVisible()}


def test_change_recomputes_the_whole_run_and_keeps_the_cursor(driver):
    driver.press_keys("Right", "Right", "Right")
    driver.set_parameter("c1", "0.5")
    expected = mexican_hat(driver.scenario.data.generate_values(0), c1=0.5).activations[3]
    assert driver.cursor_steps == [3, 3]
    assert np.array_equal(driver.stage_widgets[0].frame.run_frame.transition.displayed_state.x, expected)
    driver.press_keys("Right")
    assert driver.cursor_steps == [4, 4]


def test_cursor_is_restored_when_a_shortened_run_is_extended(driver):
    driver.press_keys(*["Right"] * 5)
    driver.set_parameter("t_max", "2")
    assert driver.cursor_steps[0] == 2
    driver.set_parameter("t_max", "10")
    assert driver.cursor_steps[0] == 5


def test_playback_continues_through_a_change(driver):
    driver.press_keys("Space")
    driver.set_parameter("c1", "0.45")
    assert driver.playback.is_playing


@pytest.mark.parametrize("language", ["en_GB", "de_DE"])
def test_both_decimal_marks_are_read_in_any_locale(driver, language):
    driver.window.setLocale(QLocale(language))
    for text, value in [("0,6", 0.6), ("0.005", 0.005), ("1/4", 0.25), ("1/sqrt(4)", 0.5)]:
        driver.set_parameter("c1", text)
        assert driver.scenario.params.c1 == value


@pytest.mark.parametrize(
    ("text", "value_type", "value"),
    [
        ("−0,3", float, -0.3),
        ("−2/√4", float, -1),
        ("0,5/2", float, 0.25),
        ("1 1/2", float, "1 1/2"),
        ("1,000", int, 1000),
        ("1.000", int, 1000),
        ("1,000", float, 1),
        ("1e3", int, 1000),
    ],
)
def test_parse_field_value_accepts_common_number_formats(text, value_type, value):
    assert parse_field_value(text, value_type) == value


@pytest.mark.parametrize(
    ("name", "text", "expected_message"),
    [
        ("c2", "0.3", "at most 0"),
        ("c1", "nan", "at least 0"),
        ("c1", "1/0", "divides by zero"),
        ("c1", "sqrt(-1)", "square root of a negative number"),
        ("c1", "<b>", "not '<b>'"),
        ("c1", "", "at least 0"),
        ("r2", "2", "r1 must be below r2"),
        ("n", "2.5", "a whole number"),
    ],
)
def test_invalid_value_shows_an_error_and_keeps_the_previous_run(driver, name, text, expected_message):
    frame, field = driver.stage_widgets[0].frame, driver.get_field(name)
    driver.set_parameter(name, text)
    assert field.error_label.isVisible()
    assert expected_message in field.error_label.text()
    assert field.error_label.textFormat() == Qt.TextFormat.PlainText
    assert driver.stage_widgets[0].frame is frame
    driver.press_keys("Esc")
    assert not field.error_label.isVisible()
    assert parse_field_value(field.editor.text(), float) == field.value


def test_dragging_r1_increases_r2_and_is_one_undo_step(driver):
    slider = driver.get_field("r1").slider
    driver.drag(slider, (slider.width() / 6, 8), (slider.width(), 8), moves=10)
    assert (driver.scenario.params.r1, driver.scenario.params.r2) == (12, 13)
    assert driver.get_field("r2").editor.text() == "13"
    driver.press_keys("Ctrl+Z")
    assert (driver.scenario.params.r1, driver.scenario.params.r2, driver.session.can_undo) == (2, 5, False)
    driver.press_keys("Ctrl+Shift+Z")
    assert driver.scenario.params.r1 == 12


def test_undo_keeps_a_cursor_that_moved_after_the_change(driver):
    driver.set_parameter("c1", "0.5")
    driver.press_keys("Right", "Right", "Ctrl+Z")
    assert (driver.scenario.params.c1, driver.cursor_steps) == (0.4, [2, 2])


def test_fields_that_do_not_apply_are_hidden(driver):
    assert {"x_max"} == get_visible_field_names(driver) & {"x_max", "gain", "threshold", "hold"}
    driver.set_parameter("activation", "Sigmoid")
    assert {"x_max", "gain", "threshold"} <= get_visible_field_names(driver)
    driver.set_parameter("activation", "Linear")
    driver.click(driver.window.editor_page.panel.form.advanced_toggle)
    assert {"hold"} == get_visible_field_names(driver) & {"x_max", "gain", "threshold", "hold"}


def test_panel_edits_the_clicked_stage(driver):
    driver.click(driver.stage_widgets[1], (300, 20))
    driver.set_parameter("eta", "0.5")
    assert driver.session.current_beat.scenarios[1].params.eta == 0.5


def test_rules_incompatible_with_the_match_are_not_listed(driver):
    driver.press_keys("N")
    driver.set_parameter("match", "Cosine")
    rules = driver.get_field("rule").editor
    listed_rules = {rules.itemData(index) for index in range(rules.count())}
    assert listed_rules == {"plain", "leaky", "conscience", "som", "gas"}


def test_page_down_and_space_shortcuts_work_in_a_focused_field(driver):
    driver.click(driver.get_field("c1").editor)
    driver.press_keys("PgDown")
    assert (driver.cursor_steps, driver.scenario.params.c1) == ([1, 1], 0.4)
    driver.click(driver.get_field("c1").editor)
    driver.press_keys("Up")
    assert driver.scenario.params.c1 == 0.41
    driver.press_keys("Space")
    assert driver.playback.is_playing


def test_wheel_changes_no_parameter(driver):
    expected_scenario = driver.scenario
    for widget in (driver.get_field("c1").slider, driver.get_field("c1").editor, driver.get_field("boundary").editor):
        position, modifiers = QPointF(5, 5), Qt.KeyboardModifier.NoModifier
        wheel = QWheelEvent(
            position, position, QPoint(), QPoint(0, -120), Qt.NoButton, modifiers, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(widget, wheel)
    assert driver.scenario == expected_scenario


@pytest.mark.parametrize("scenario_type", [HatScenario, MaxNetScenario, SheetScenario, LearningScenario])
def test_every_slider_value_is_valid(scenario_type):
    scenario, value_count = scenario_type.create_validated(), 0
    for params in (scenario.data, scenario.params):
        for name, spec in get_parameter_specs(type(params)).items():
            if (slider_range := params.get_slider_range(name)) and name != "r2":
                for value in compute_slider_values(*slider_range, spec.value_type, spec.hints.is_logarithmic):
                    assert getattr(params.apply_edit(name, value), name) == value
                    value_count += 1
    assert value_count > 100


def test_data_entry_dialog_stays_open_after_an_error_and_accepts_the_correction(driver):
    driver.press_keys("N", "Ctrl+T")
    dialog = QApplication.activeModalWidget()
    accept_button = dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)
    dialog.editors[0].setPlainText("1 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 1")
    dialog.editors[1].setPlainText("0,2 0,6 0,5\n0,8 0,4 0,7")
    driver.click(accept_button)
    assert "must have 4 numbers in a row" in dialog.error_label.text()
    dialog.editors[1].setPlainText("0,2 0,6 0,5 0,9\n0,8 0,4 0,7 0,3")
    driver.click(accept_button)
    driver.restore_focus()
    driver.set_parameter("eta", "0.6")
    driver.press_keys("Right")
    assert driver.stage_widgets[1].frame.run_frame.transition.after.weights[1] == pytest.approx(
        [0.92, 0.76, 0.28, 0.12]
    )


def test_signal_is_pasted_as_a_row_or_a_column(driver):
    for text in ("0.2, 0.4, 0.6", "0.2\n0.4\n0.6\n"):
        driver.press_keys("Ctrl+T")
        dialog = QApplication.activeModalWidget()
        dialog.editors[0].setPlainText(text)
        driver.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
        driver.restore_focus()
        assert driver.stage_widgets[0].frame.run_frame.simulation.signal.tolist() == [0.2, 0.4, 0.6]
        driver.press_keys("Ctrl+Z")


def test_generating_large_data_does_not_block_the_window(driver, monkeypatch):
    resume_event, generate = threading.Event(), generators.generate_clusters
    monkeypatch.setattr(
        generators, "generate_clusters", lambda *arguments: resume_event.wait(60) and generate(*arguments)
    )
    driver.press_keys("N")
    driver.get_field("n").slider.moved.emit(1.0)
    assert (driver.get_field("n").error_label.text(), driver.scenario.data.n) == ("Generating the data…", 150)
    resume_event.set()
    wait_until_idle()
    assert (
        driver.stage_widgets[1].frame.run_frame.simulation.pattern_count,
        driver.get_field("n").error_label.isVisible(),
    ) == (
        5000,
        False,
    )


def test_pending_text_is_not_applied_to_the_next_beat(driver):
    beats = [
        Beat.create_validated(stages=[Stage.create_validated(scenario=scenario_type.create_validated())])
        for scenario_type in (HatScenario, SheetScenario)
    ]
    driver.open_lesson(Lesson.create_validated(scenes=[Scene.create_validated(beats=beats)]))
    driver.type_text(driver.get_field("r1").editor, "1", enter=False)
    driver.press_keys("PgDown")
    assert driver.scenario == SheetScenario.create_validated()


def test_fields_fit_the_viewport_in_a_small_window(launch_window):
    driver = launch_window(962, 700)
    panel = driver.window.editor_page.panel
    for _ in range(2):
        assert panel.form.width() <= panel.findChild(QScrollArea).viewport().width()
        driver.press_keys("N")
