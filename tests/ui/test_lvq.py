"""Learning vector quantization in the window, through real keys and clicks."""

import numpy as np
import pytest
from PySide6.QtWidgets import QDialogButtonBox

from mexhat_gui.ui.dialogs.data_entry import DataEntryDialog
from tests.models.lvq.scenarios import create_scenario
from tests.ui.fuzz_driver import FuzzDriver
from tests.ui.plots.input_space_driver import get_colored_segments, get_disc_centers
from tests.ui.plots.plot_driver import get_pixel, get_point_colors

SCENARIO = create_scenario(
    [[4, 3], [7, 1], [1, 1]], "ABA", weights=[[1, 2], [5, 2]], unit_classes=("A", "B"), eta=0.5, epochs=1
)


@pytest.fixture
def view(driver):
    driver.trigger_menu_action("reduced_motion")
    driver.open_stages(SCENARIO, grain="phase")
    return driver.stage_widgets[0].plot_panel.views[0]


def get_segments(item):
    return np.reshape([row for rows in get_colored_segments(item).values() for row in rows], (-1, 4))


def get_rings(view):
    return np.round(get_disc_centers(view, view.rings_layer.rings_item), 3).tolist()


def get_arrow_direction(view):
    [(x0, y0, x1, y1)] = get_segments(view.move_arrows_layer.arrows.shafts_item)
    return np.sign([x1 - x0, y1 - y0]).tolist()


def test_errors_are_ringed_and_the_arrow_follows_the_classes(driver, view):
    assert get_rings(view) == [[4, 3]]
    assert get_segments(view.background_layer.class_boundary_item)[:, ::2].tolist() == [pytest.approx([3, 3])]
    first, second, third = get_point_colors(view.points_layer.markers_item).tolist()
    assert first == third != second  # by class, although the first two points have the same nearest unit
    driver.press_keys("Right", "Right")
    assert len(get_segments(view.move_arrows_layer.arrows.shafts_item)) == 0
    driver.press_keys("Right")
    assert get_arrow_direction(view) == [1, -1]  # from (5, 2), away from (4, 3)
    driver.press_keys(*["Right"] * 4)
    assert get_arrow_direction(view) == [1, -1]  # from (5.5, 1.5), toward (7, 1)
    assert get_disc_centers(view, view.markers_layer.units_item)[-1] == pytest.approx((5.5, 1.5))


def test_class_tool_changes_a_point_by_click_and_by_keyboard(driver, view):
    driver.trigger_menu_action("tool_class")
    driver.click(view.viewport(), get_pixel(view.area, 4, 3))
    assert driver.scenario.data.labels == ("B", "B", "A")
    assert get_rings(view) == []
    driver.press_keys(*["H"] * 4, "Alt+Return")  # two units precede the points
    assert get_rings(view) == [[7, 1]]


def test_units_tool_adds_and_removes_and_only_class_borders_are_drawn(driver, view):
    driver.trigger_menu_action("tool_units")
    driver.click(view.viewport(), get_pixel(view.area, 3.6, 2.8))
    assert driver.scenario.params.unit_classes == ("A", "B", "A")
    assert get_rings(view) == []
    [boundary] = get_segments(view.background_layer.class_boundary_item)  # not the border of units 1 and 3
    midpoint = boundary.reshape(2, 2).mean(axis=0)
    assert np.linalg.norm(midpoint - [5, 2]) == pytest.approx(np.linalg.norm(midpoint - [3.6, 2.8]), abs=0.05)
    driver.trigger_menu_action("tool_class")
    driver.click(view.viewport(), get_pixel(view.area, 3.6, 2.8))
    assert get_rings(view) == [[4, 3]]
    driver.trigger_menu_action("tool_units")
    driver.click(view.viewport(), get_pixel(view.area, 5, 2))
    np.testing.assert_allclose(get_disc_centers(view, view.markers_layer.units_item), [[1, 2], [3.6, 2.8]], atol=0.03)


def test_class_tool_works_on_the_rows_of_the_weight_matrix(driver):
    driver.open_stages(create_scenario(np.eye(3), "ABA", units_per_class=2))
    driver.trigger_menu_action("tool_class")
    view = driver.stage_widgets[0].plot_panel.views[0]
    driver.click(view.viewport(), view.builder.layout.pattern_grid.get_rect(2, 1).center())
    driver.click(view.viewport(), view.builder.layout.weight_grid.get_rect(1, 1).center())
    assert view.data.pattern_labels == ("(A)", "(B)", "(B)")
    assert view.data.unit_labels == ("(B)", "(A)", "(B)", "(B)")


def test_many_errors_are_drawn_as_one_image(driver):
    driver.open_stages(create_scenario(np.random.default_rng(0).random((3000, 2)), "AB" * 1500, epochs=0))
    layer = driver.stage_widgets[0].plot_panel.views[0].rings_layer
    assert layer.cloud_item.isVisible()
    assert not layer.cloud_item.image.isNull()
    assert not layer.rings_item.isVisible()


def test_typed_patterns_need_a_class_each(driver):
    driver.trigger_menu_action("add_lvq")
    driver.window.action_map["type"].trigger()
    dialog = driver.window.findChild(DataEntryDialog)
    patterns, classes, weights, unit_classes = dialog.editors
    ok_button = dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)
    patterns.setPlainText("0 0\n4 0")
    driver.click(ok_button)
    assert "one class for each pattern (2); got 150" in dialog.error_label.text()
    classes.setPlainText("tit, jay")
    weights.setPlainText("1 0\n3 0")
    unit_classes.setPlainText("jay tit")
    driver.click(ok_button)
    assert driver.session.get_frame().plots[0].title.startswith("Accuracy 0.0% (0 of 2)")


def test_random_clicks_and_keys_with_each_tool(driver, view, tmp_path):
    fuzzer = FuzzDriver(driver.window, 0, tmp_path)
    for tool in ["move", "spray", "erase", "class", "units"] * 5:
        driver.window.action_map[f"tool_{tool}"].trigger()
        fuzzer.click_or_drag_stage()
        fuzzer.edit_by_keyboard()
        driver.press_keys("Right")
    frame = driver.session.get_frame()
    assert driver.scenario != SCENARIO
    assert len(get_rings(view)) <= len(frame.plots[0].class_marks.misclassified)
    assert "" not in driver.scenario.data.labels
