"""The input-space plot inside the window: every edit by key, and compared stages."""

import numpy as np
import pytest

from mexhat_gui.document.lesson import Stage
from tests.ui.plots.input_space_driver import get_disc_centers
from tests.ui.plots.learning_frames import WORKED_PATTERNS, create_worked_scenario
from tests.ui.plots.plot_driver import find_label_errors, get_points, get_texts


def open_worked_scenario(driver, is_presenting=False):
    driver.open_stages(Stage.create_validated(scenario=create_worked_scenario(), step=4))
    driver.press_keys(*["F5"] if is_presenting else [])
    return driver.stage_widgets[0].plot_panel.views[0]


def get_drawn_points(view):
    return get_points(view.points_layer.markers_item)


@pytest.mark.parametrize("is_presenting", [False, True])
def test_keys_move_a_weight_a_cluster_and_a_point(driver, is_presenting):
    view = open_worked_scenario(driver, is_presenting)
    driver.press_keys("H", "H", "Alt+Right", "Alt+Right", "Alt+Down")
    (event,) = driver.scenario.events
    step = 3.5 - event.point[1]
    assert (event.step, event.unit) == (4, 1)
    assert step in (pytest.approx(0.1), pytest.approx(0.2))
    assert event.point[0] == pytest.approx(3.5 + 2 * step)
    assert pytest.approx(event.point, abs=0.02) in get_disc_centers(view, view.markers_layer.units_item)

    driver.press_keys("H", "H", "H", "Alt+Up", "H", "Alt+Left")
    np.testing.assert_allclose(get_drawn_points(view), [[-step, 0], [1, 0], [0, 1], [4, 4 + step], [4, 3 + step]])


def test_keys_add_spray_and_erase_points(driver):
    view = open_worked_scenario(driver)
    center = np.mean(view.area.viewRange(), axis=1)
    driver.press_keys("3", "H", "Alt+Return")
    np.testing.assert_allclose(get_drawn_points(view), [*WORKED_PATTERNS, center], atol=0.01)
    driver.press_keys("4", "Alt+Return")
    assert len(get_drawn_points(view)) == 9
    driver.press_keys("Ctrl+Z", "5", "Alt+Return")
    assert get_drawn_points(view).tolist() == WORKED_PATTERNS
    driver.press_keys("H", "H", "Alt+Return")
    assert get_drawn_points(view).tolist() == [[0, 0], [0, 1], [4, 4], [4, 3]]


def test_keys_present_a_pattern(driver):
    view = open_worked_scenario(driver)
    driver.press_keys("6", "H", "H", "H", "Alt+Return")
    assert driver.cursor_steps == [5]
    assert view.data.presented.position.tolist() == [1, 0]


def test_keys_pin_a_readout_and_zoom_survives_a_step(driver):
    view = open_worked_scenario(driver)
    default_range = view.area.viewRange()
    driver.press_keys("H", "H", "Alt+Return", "Z")
    zoomed_range = view.area.viewRange()
    driver.press_keys("Right")
    assert get_texts(view.overlay_item)[:2] == ["Unit 2", "W = (3.75, 3.25)"]
    assert view.area.viewRange() == zoomed_range != default_range
    driver.press_keys("R")
    assert view.area.viewRange() == default_range
    assert not driver.session.can_undo


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768)])
def test_compared_stages_share_one_range_and_have_no_label_errors(launch_window, size):
    driver = launch_window(*size)
    scenarios = [create_worked_scenario(weights=[[1, 1], [3, 3], [x, 0]]) for x in (3, 5, 7, 9)]
    for count in (3, 4):
        driver.open_stages(*(Stage.create_validated(scenario=each, step=3, phase=2) for each in scenarios[:count]))
        views = [widget.plot_panel.views[0] for widget in driver.stage_widgets[:count]]
        for view in views:
            assert find_label_errors(view) == []
            np.testing.assert_allclose(view.area.viewRange(), views[0].area.viewRange(), atol=0.1)
