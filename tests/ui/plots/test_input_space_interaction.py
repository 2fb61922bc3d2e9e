"""Readouts, zoom, pan and edits of the input-space view, through mouse events and keyboard handles."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from mexhat_gui.core.plot_edits import (
    AddPoints,
    ErasePoints,
    MoveCluster,
    MovePoint,
    MoveUnit,
    PresentPoint,
    SprayPoints,
)
from tests.models.scenarios import create_learning_scenario
from tests.ui.plots.input_space_driver import build_plot, show_plot
from tests.ui.plots.learning_frames import create_worked_scenario
from tests.ui.plots.plot_driver import click_mouse, drag_mouse, get_pixel, get_texts, move_mouse, turn_wheel

WORKED = create_worked_scenario()
TOLERANCE = 0.03  # two pixels
PROJECTED = create_learning_scenario(np.random.default_rng(0).normal(size=(9, 6)), init="random", units=2)


def show_editable_plot(qtbot, tool="move", scenario=WORKED):
    """Return the view at step 4, and the list that receives its edits."""
    view, edits = show_plot(qtbot, build_plot(scenario, 4)), []
    view.panel.tool = tool
    view.panel.set_plots(view.panel.plots)
    view.panel.edit_requested.connect(edits.append)
    return view, edits


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ((0.375, 0.625), ["Unit 1", "W = (0.375, 0.625)", "3 patterns", "Wins: 3", "‖W − X‖² = 24.531"]),
        ((7, 0), ["Unit 3", "W = (7, 0)", "Dead: no patterns", "Wins: 0", "‖W − X‖² = 25"]),
        ((4, 3), ["Pattern 5", "X = (4, 3)", "Label: b", "Belongs to unit 2"]),
        ((4, 3.5), ["Centre of cluster b", "Mean = (4, 3.5)", "2 patterns"]),
        ((2, 4), ["Territory of unit 2", "2 patterns", "at (2, 4)"]),
    ],
)
def test_hovering_shows_the_numbers(qtbot, position, expected):
    view, _ = show_editable_plot(qtbot)
    move_mouse(view, get_pixel(view.area, *position))
    assert get_texts(view.overlay_item) == expected


def test_pinned_unit_readout_follows_the_run_until_clicked_again(qtbot):
    view, edits = show_editable_plot(qtbot)
    click_mouse(view, get_pixel(view.area, 3.5, 3.5))
    move_mouse(view, QPointF(1, 1))
    view.panel.set_plots([build_plot(WORKED, 5)])
    assert get_texts(view.overlay_item)[:2] == ["Unit 2", "W = (3.75, 3.25)"]
    click_mouse(view, get_pixel(view.area, 3.75, 3.25))
    assert get_texts(view.overlay_item) == []
    assert edits == []


def test_second_click_in_a_territory_unpins_it(qtbot):
    view, _ = show_editable_plot(qtbot)
    click_mouse(view, get_pixel(view.area, 2, 4))
    move_mouse(view, QPointF(1, 1))
    assert get_texts(view.overlay_item)[0] == "Territory of unit 2"
    click_mouse(view, get_pixel(view.area, 3, 2))
    assert get_texts(view.overlay_item) == []


def test_wheel_zooms_around_the_pointer_and_background_drag_pans(qtbot):
    view, edits = show_editable_plot(qtbot)
    area = view.area
    default_range, anchor = area.viewRange(), get_pixel(area, 2, 2)
    turn_wheel(view, anchor, 3)
    assert np.ptp(area.viewRange()[1]) == pytest.approx(0.8**3 * np.ptp(default_range[1]), rel=0.03)
    assert (get_pixel(area, 2, 2) - anchor).manhattanLength() < 15
    start = get_pixel(area, 2, 2)
    drag_mouse(view, start, start + QPointF(-40, 30))
    assert (get_pixel(area, 2, 2) - start).toTuple() == pytest.approx((-40, 30), abs=2)
    view.reset_button.click()
    assert area.viewRange() == default_range
    assert edits == []


@pytest.mark.parametrize("notch_count", [0, 2])
@pytest.mark.parametrize(
    ("start", "edit_type", "field", "index"),
    [
        ((3.5, 3.5), MoveUnit, "unit_index", 1),
        ((4, 3), MovePoint, "point_index", 4),
        ((4, 3.5), MoveCluster, "class_index", 1),
    ],
)
def test_dragging_moves_the_object_without_a_jump(qtbot, start, edit_type, field, index, notch_count):
    view, edits = show_editable_plot(qtbot)
    turn_wheel(view, get_pixel(view.area, 3, 3), notch_count)
    grab_offset = QPointF(3, 3)
    drag_mouse(view, get_pixel(view.area, *start) + grab_offset, get_pixel(view.area, 2, 1.5) + grab_offset)
    assert type(edits[-1]) is edit_type
    assert getattr(edits[-1], field) == index
    assert edits[-1].position == pytest.approx((2, 1.5), abs=TOLERANCE)


def test_axes_keep_still_during_a_drag(qtbot):
    view, _ = show_editable_plot(qtbot)
    corner = get_pixel(view.area, 0, 0)
    drag_mouse(view, get_pixel(view.area, 7, 0), get_pixel(view.area, 5, 1), release=False)
    view.panel.set_plots([build_plot(create_worked_scenario(weights=[[1, 1], [3, 3], [5, -1000]]), 4)])
    assert get_pixel(view.area, 0, 0) == corner
    view.cancel_gesture()
    assert get_pixel(view.area, 0, 0) != corner


def test_add_tool_adds_the_clicked_position(qtbot):
    view, edits = show_editable_plot(qtbot, "add")
    click_mouse(view, get_pixel(view.area, 2, 3))
    (edit,) = edits
    assert edit.positions[0] == pytest.approx((2, 3), abs=TOLERANCE)


@pytest.mark.parametrize(("tool", "edit_type"), [("spray", SprayPoints), ("erase", ErasePoints)])
def test_brush_tools_edit_along_the_drag(qtbot, tool, edit_type):
    view, edits = show_editable_plot(qtbot, tool)
    drag_mouse(view, get_pixel(view.area, 1, 1), get_pixel(view.area, 3, 2))
    assert {type(edit) for edit in edits} == {edit_type}
    np.testing.assert_allclose([edit.position for edit in edits], [(1, 1), (2, 1.5), (3, 2)], atol=TOLERANCE)


def test_present_tool_prefers_a_pattern_under_the_pointer(qtbot):
    view, edits = show_editable_plot(qtbot, "present")
    click_mouse(view, get_pixel(view.area, 4, 3) + QPointF(3, 0))
    click_mouse(view, get_pixel(view.area, 2, 2))
    assert [edit.point_index for edit in edits] == [4, None]


@pytest.mark.parametrize("tool", ["move", "add", "spray"])
def test_points_on_principal_components_cannot_be_moved_or_added(qtbot, tool):
    view, edits = show_editable_plot(qtbot, tool, PROJECTED)
    start = get_pixel(view.area, *view.data.points.positions[8])
    click_mouse(view, start)
    drag_mouse(view, start, start + QPointF(10, 10))
    assert edits == []
    assert get_texts(view.overlay_item)[0] == "Pattern 9"


@pytest.mark.parametrize(
    ("selection_count", "edit_type", "expected"),
    [(3, MoveUnit, (7.1, -0.1)), (5, MoveCluster, (4.1, 3.4)), (7, MovePoint, (1.1, -0.1))],
)
def test_keyboard_nudges_units_clusters_and_points(qtbot, selection_count, edit_type, expected):
    view, edits = show_editable_plot(qtbot)
    for _ in range(selection_count):
        view.panel.select_adjacent_handle(1)
    view.panel.nudge_handle(1, -1)
    (edit,) = edits
    assert type(edit) is edit_type
    assert edit.position == pytest.approx(expected)


@pytest.mark.parametrize(
    ("tool", "edit_type"),
    [("add", AddPoints), ("spray", SprayPoints), ("erase", ErasePoints), ("present", PresentPoint)],
)
def test_keyboard_crosshair_applies_the_tool(qtbot, tool, edit_type):
    view, edits = show_editable_plot(qtbot, tool)
    (left, right), (bottom, top) = view.area.viewRange()
    view.panel.select_adjacent_handle(1)
    view.panel.nudge_handle(10, 0)
    view.panel.activate_handle()
    (edit,) = edits
    assert type(edit) is edit_type
    position = edit.positions[0] if tool == "add" else edit.position
    assert position == pytest.approx((0.25 * left + 0.75 * right, (bottom + top) / 2))


def test_keyboard_erases_and_presents_one_pattern(qtbot):
    view, edits = show_editable_plot(qtbot, "erase")
    view.panel.select_adjacent_handle(-1)
    view.panel.activate_handle()
    view.tool = "present"
    view.panel.activate_handle()
    assert edits[0] == ErasePoints((4, 3), 0)
    assert edits[1].point_index == 4
