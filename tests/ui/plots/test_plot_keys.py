"""Plots inside the window: their keys, their view state, and the ranges that stages share."""

import pytest
from PySide6.QtTest import QTest

from mexhat_gui.document.lesson import Beat, Lesson, Scene, Stage
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.ui.plots.annotations import AnnotationItem
from mexhat_gui.ui.style.appearance import get_font_size
from tests.ui.plots.plot_driver import (
    LEFT_BUTTON,
    drag_mouse,
    find_label_errors,
    get_bars,
    get_pixel,
    get_texts,
    move_mouse,
)

DEFAULT_X_RANGE = [0.5, 9.5]


def get_view(driver, stage_index=0):
    return driver.stage_widgets[stage_index].plot_panel.views[-1]


def get_x_range(driver):
    return get_view(driver).area.viewRange()[0]


@pytest.mark.parametrize("is_presenting", [False, True])
def test_keys_zoom_pan_and_reset_outside_undo(driver, is_presenting):
    driver.press_keys(*["F5"] if is_presenting else [], "Z", "Right")
    assert get_x_range(driver) == pytest.approx([5 - 2.88, 5 + 2.88])
    driver.press_keys("Alt+Right")
    assert get_x_range(driver) == pytest.approx([5.576 - 2.88, 5.576 + 2.88])
    assert not driver.session.can_undo
    driver.press_keys("R")
    assert get_x_range(driver) == DEFAULT_X_RANGE


@pytest.mark.parametrize("is_presenting", [False, True])
def test_keys_edit_the_input_and_every_kernel_parameter(driver, is_presenting):
    driver.open_stages(Stage.create_validated(scenario=HatScenario.create_validated(), unit=3))
    driver.press_keys(*["F5"] if is_presenting else [], "H", "Alt+Left", "Alt+Up")
    assert get_texts(get_view(driver).overlay_item) == ["Unit 3: s = 0.35"]
    assert get_bars(get_view(driver).bars_layer.bars)[:4, 3].tolist() == [0.1, 0.2, 0.35, 0.4]
    driver.press_keys("H", "Alt+Left", "H", "Alt+Right", "H", "Alt+Up", "H", "Alt+Down")
    parameters = driver.scenario.params
    assert (parameters.r1, parameters.r2, parameters.c1, parameters.c2) == (1, 6, 0.41, -0.31)
    driver.press_keys("Ctrl+Z")
    assert get_texts(get_view(driver).overlay_item) == ["C₂ = −0.3"]


def test_activation_key_opens_the_worked_step_and_pins_the_unit(driver):
    driver.press_keys("H", "Alt+Return")
    assert driver.session.focused_stage.detail == "working"
    assert get_texts(get_view(driver).overlay_item) == ["Unit 4", "x = 0.4", "s = 0.4"]


def test_undo_during_a_drag_ends_it(driver):
    view, scenario = get_view(driver), driver.scenario
    drag_mouse(view, get_pixel(view.area, 3, 0.2), get_pixel(view.area, 3, 1), release=False)
    assert driver.scenario != scenario
    driver.press_keys("Ctrl+Z")
    move_mouse(view, get_pixel(view.area, 3, 1.5), LEFT_BUTTON)
    QTest.mouseRelease(view.viewport(), LEFT_BUTTON)
    assert driver.scenario == scenario


def test_next_beat_appears_without_zoom(driver):
    beats = [
        Beat.create_validated(stages=[Stage.create_validated(scenario=HatScenario.create_validated(), step=step)])
        for step in (0, 2)
    ]
    driver.open_lesson(Lesson.create_validated(scenes=[Scene.create_validated(beats=beats)]))
    driver.press_keys("Z", "PgDown")
    assert get_x_range(driver) == DEFAULT_X_RANGE


def test_stages_of_one_model_share_the_activation_axis(driver):
    hats = [HatScenario.create_validated(params={"x_max": x_max}) for x_max in (1, 4)]
    driver.open_stages(*hats, MaxNetScenario.create_validated())
    first, second, maxnet = (get_view(driver, index).area.viewRange()[1] for index in range(3))
    assert first == second
    assert first[1] > 4
    assert maxnet[1] < 1


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768)])
def test_three_stages_have_no_overlapping_or_cut_labels(launch_window, size):
    driver = launch_window(*size)
    scenarios = [HatScenario.create_validated(params={"boundary": boundary}) for boundary in ("zero", "wrap")]
    driver.open_stages(*scenarios, MaxNetScenario.create_validated())
    for keys in (["Right", "Right", "Right"], ["F5"]):
        driver.press_keys(*keys)
        assert [find_label_errors(get_view(driver, index)) for index in range(3)] == [[], [], []]


def test_presented_plots_have_no_text_under_one_em(driver):
    driver.press_keys("Right", "F5", "H")
    for index in range(2):
        view = get_view(driver, index)
        items = [item for item in view.scene().items() if isinstance(item, AnnotationItem)]
        font_sizes = [label.font_size for item in items for label in item.labels]
        tick_heights = [rect.height() for rect, _ in view.area.left_axis.tick_labels]
        assert min(font_sizes) == min(tick_heights) == get_font_size(view)
