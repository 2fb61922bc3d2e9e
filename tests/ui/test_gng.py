"""Growing neural gas in the window, through real keys and drags."""

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialogButtonBox

from mexhat_gui.ui.dialogs.data_entry import DataEntryDialog
from tests.models.gng.scenarios import GNG_SCENARIOS
from tests.models.gng.test_view import WORKED
from tests.ui.fuzz_driver import FuzzDriver
from tests.ui.plots.input_space_driver import get_colored_segments, get_disc_centers
from tests.ui.plots.plot_driver import get_pixel, get_points, get_texts


@pytest.fixture
def view(driver):
    driver.trigger_menu_action("reduced_motion")
    driver.open_stages(WORKED.with_parameter("params", "max_age", 2), grain="phase")
    return driver.stage_widgets[0].plot_panel.views[0]


def get_edges(view):
    return get_colored_segments(view.connections_layer.fading_edges_item)


def get_drawn_points(view):
    return get_points(view.points_layer.markers_item)


def test_edge_appears_fades_and_is_split(driver, view):
    driver.press_keys("Right", "Right")
    assert get_edges(view) == {}
    driver.press_keys("Right")
    ((new_color, segments),) = get_edges(view).items()
    assert segments == [[0, 0.5, 3, 0]]
    driver.press_keys("Right", "Right")
    (old_color,) = get_edges(view)
    background = QColor(view.plot_style.get_color("background")).lightness()
    assert abs(QColor(old_color).lightness() - background) < abs(QColor(new_color).lightness() - background)
    assert "age 1" in get_texts(view.labels_item)
    driver.press_keys("Right", "Right", "Right")
    np.testing.assert_allclose(get_edges(view)[new_color], [[0.4, 0.55, 1.95, 0.525], [3.5, 0.5, 1.95, 0.525]])
    driver.press_keys("Left")
    np.testing.assert_allclose(get_edges(view)[new_color], [[0.4, 0.55, 3.5, 0.5]])


def test_larger_error_has_a_larger_marker(driver, view):
    driver.press_keys("Right")
    item = view.markers_layer.units_item
    radii = {round(x): disc.radius for (x, _), disc in zip(get_disc_centers(view, item), item.discs, strict=True)}
    assert radii[0] > 1.3 * radii[3]


def test_dragging_a_unit_moves_its_edges(driver, view):
    driver.press_keys("End")
    driver.drag(view.viewport(), get_pixel(view.area, 1.95, 0.525), get_pixel(view.area, 2.5, 1))
    (segments,) = get_edges(view).values()
    np.testing.assert_allclose(segments, [[0.4, 0.55, 2.5, 1], [3.5, 0.5, 2.5, 1]], atol=0.03)


def test_dragging_shifts_the_points_from_the_displayed_step(driver, view):
    driver.press_keys("End", "7")
    driver.drag(view.viewport(), get_pixel(view.area, 1, 0.2), get_pixel(view.area, 2, 0.7))
    np.testing.assert_allclose(driver.scenario.params.shifts.array, [[2, 1, 0.5]], atol=0.03)
    np.testing.assert_allclose(get_drawn_points(view), [[1, 1.5], [5, 1.5]], atol=0.03)
    driver.press_keys("Left")
    assert get_drawn_points(view).tolist() == [[0, 1], [4, 1]]
    driver.press_keys("Ctrl+Z")
    assert driver.scenario.params.shifts is None


def test_keys_shift_the_points(driver, view):
    driver.press_keys("End", "7", "H", "Alt+Up", "Alt+Up")
    assert driver.scenario.params.shifts.array.tolist() == [[2, 0, 1]]
    assert get_drawn_points(view).tolist() == [[0, 2], [4, 2]]


def test_typed_patterns_weights_and_shifts_are_used(driver):
    driver.trigger_menu_action("add_gng")
    driver.window.action_map["type"].trigger()
    dialog = driver.window.findChild(DataEntryDialog)
    for editor, text in zip(dialog.editors, ["0 0\n1 0", "0 0\n1 0", "3 5 0"], strict=True):
        editor.setPlainText(text)
    driver.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    driver.restore_focus()
    driver.press_keys("End")
    assert driver.session.get_frame().plots[0].points.positions.tolist() == [[5, 0], [6, 0]]


def test_random_actions_cause_no_error(launch_window, tmp_path):
    driver = FuzzDriver(launch_window(1024, 768).window, seed=1, directory=tmp_path)
    for name, tool in (("gng-utility", "shift"), ("gng-drags", "move"), ("gng-7-D", "shift")):
        driver.open_stages(GNG_SCENARIOS[name], grain="phase")
        driver.session.select_tool(tool)
        driver.run(30)
