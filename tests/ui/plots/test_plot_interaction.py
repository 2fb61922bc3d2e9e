"""Zoom, pan, readouts, gestures and the panel, which all plots share."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mexhat_gui.core.plot_data.base import PlotData, compute_shared_ranges
from mexhat_gui.core.plot_edits import DrawInput, SeekStep, SelectUnit, SetParameter
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from mexhat_gui.ui.plots.plot_panel import render_plot_image
from mexhat_gui.ui.plots.plot_style import PlotStyle
from tests.ui.plots.hat_frames import build_plots
from tests.ui.plots.plot_driver import (
    LEFT_BUTTON,
    click_mouse,
    convert_to_array,
    drag_mouse,
    get_bars,
    get_pixel,
    get_points,
    get_texts,
    move_mouse,
    turn_wheel,
)
from tests.ui.plots.test_activation_view import LIGHT, SIGNAL, compute_run, create_hat

IMAGE = np.arange(12).reshape(3, 4) / 20


@pytest.fixture
def panel(show_plots):
    return show_plots(build_plots(create_hat(), step=1, unit=3))


@pytest.fixture
def view(panel):
    return panel.views[0]


@pytest.fixture
def sheet_panel(show_plots):
    return show_plots(build_plots(SheetScenario.create_validated(data={"shape": "given", "values": IMAGE}), unit=6))


def test_wheel_zooms_around_the_pointer_and_survives_a_step(panel, view):
    turn_wheel(view, get_pixel(view.area, 3, 1), 1)
    panel.set_plots(build_plots(create_hat(), step=2, unit=3))
    for area in (view.area, view.kernel.area, view.history.area):
        assert area.viewRange()[0] == pytest.approx([3 - 0.8 * 2.5, 3 + 0.8 * 4.5])
    assert panel.signals == []


def test_wheel_over_the_left_axis_zooms_only_vertically(view):
    x_range, (bottom, top) = view.area.viewRange()
    turn_wheel(view, QPointF(20, get_pixel(view.area, 1, 0).y()), 1)
    assert view.area.viewRange()[0] == x_range
    assert view.area.viewRange()[1] == pytest.approx([0.8 * bottom, 0.8 * top])


def test_background_drag_pans_and_the_button_resets(panel, view):
    assert not view.reset_button.isVisible()
    drag_mouse(view, get_pixel(view.area, 2, 1.8), get_pixel(view.area, 4, 1.8))
    assert view.area.viewRange()[0] == pytest.approx([-1.5, 5.5], abs=0.01)
    assert panel.edits == []
    QTest.mouseClick(view.reset_button, LEFT_BUTTON)
    assert view.area.viewRange()[0] == [0.5, 7.5]
    assert not view.reset_button.isVisible()


def test_hover_reads_out_a_bar_until_the_pointer_leaves(view):
    move_mouse(view, get_pixel(view.area, 2, 0.2))
    assert get_texts(view.overlay_item) == ["Unit 2", "x = 0.38", "net = 0.38", "s = 0.5"]
    QApplication.sendEvent(view, QEvent(QEvent.Type.Leave))
    assert get_texts(view.overlay_item) == []


def test_pinned_readout_follows_playback_until_a_second_click(panel, view):
    click_mouse(view, get_pixel(view.area, 3, 0.2))
    assert panel.edits == [SelectUnit(2, opens_detail=True)]
    panel.set_plots(build_plots(create_hat(), step=2, unit=2))
    assert get_texts(view.overlay_item)[:2] == ["Unit 3", f"x = {compute_run(2)[0][2]:.5g}"]
    click_mouse(view, get_pixel(view.area, 3, 0.2))
    assert get_texts(view.overlay_item) == []


def test_bar_drag_is_one_gesture_during_which_the_range_is_frozen(panel, view):
    y_range = view.area.viewRange()[1]
    drag_mouse(view, get_pixel(view.area, 2, 0.2), get_pixel(view.area, 2, 0.9), release=False)
    assert panel.edits[-1].unit_index == 1
    assert panel.edits[-1].value == pytest.approx(0.5 + 0.7, abs=0.01)
    panel.set_plots(build_plots(create_hat([9 * s for s in SIGNAL], x_max=20)))
    assert view.area.viewRange()[1] == y_range
    QTest.mouseRelease(view.viewport(), LEFT_BUTTON)
    assert panel.signals == ["start", "edit", "edit", "finish"]
    assert view.area.viewRange()[1][1] > 20


def test_draw_tool_connects_successive_pointer_positions(panel, view):
    panel.tool = "draw"
    panel.set_plots(panel.plots)
    drag_mouse(view, get_pixel(view.area, 1, 1), get_pixel(view.area, 5, 2))
    assert {type(edit) for edit in panel.edits} == {DrawInput}
    assert [(edit.start[0], edit.end[0]) for edit in panel.edits] == [(0, 0), (0, 2), (2, 4)]
    assert [edit.end[1] for edit in panel.edits] == pytest.approx([1, 1.5, 2], abs=0.01)


def test_kernel_drags_set_the_radius_and_the_weight(panel, view):
    area = view.kernel.area
    drag_mouse(view, get_pixel(area, 6.5, 0), get_pixel(area, 7.4, 0))
    assert panel.edits[-1] == SetParameter("r2", 3)
    drag_mouse(view, get_pixel(area, 6, -0.4), get_pixel(area, 6, -0.2))
    assert panel.edits[-1].name == "c2"
    assert panel.edits[-1].value == pytest.approx(-0.2, abs=0.011)


def test_history_press_pauses_and_seeks(panel, view):
    click_mouse(view, get_pixel(view.history.area, 4, 3.5))
    assert panel.edits == [SeekStep(3)]
    assert panel.signals == ["pause", "edit", "finish"]


def test_keyboard_selection_announces_each_handle_and_then_ends(panel, view):
    labels = []
    while panel.select_adjacent_handle(1):
        labels += get_texts(view.overlay_item)
    assert labels == ["Unit 4: s = 1", "R₁ = 1", "R₂ = 2", "C₁ = 0.6", "C₂ = −0.4", "w(0) = 0.6"]
    assert get_texts(view.overlay_item) == []


def test_nudging_maxnets_inhibitory_stalk_down_raises_epsilon(show_plots):
    panel = show_plots(build_plots(MaxNetScenario.create_validated(params={"epsilon": 0.2})))
    panel.select_adjacent_handle(-1)
    panel.nudge_handle(0, -1)
    assert panel.edits == [SetParameter("epsilon", 0.21)]


def test_easing_moves_the_bars_but_labels_show_exact_values(panel, view):
    panel.set_plots(build_plots(create_hat(), step=2, unit=3), panel.plots, 0.25)
    start, end = np.array(compute_run(1)[0]), np.array(compute_run(2)[0])
    assert get_bars(view.bars_layer.bars)[:, 3] == pytest.approx(start + (end - start) * 5 / 32)
    assert f"{end[3]:.5g}" in get_texts(view.label_item)


def test_compared_stages_share_the_vertical_range(show_plots):
    panels = [show_plots(build_plots(create_hat(x_max=x_max))) for x_max in (2, 5)]
    for panel in panels:
        panel.shared_ranges = compute_shared_ranges(panels[0].plots + panels[1].plots)
        panel.set_plots(panel.plots)
    first, second = (panel.views[0].area.viewRange() for panel in panels)
    assert first == second
    assert first[1][1] > 5


def test_items_are_created_once(panel, view):
    items = set(view.scene().items())
    panel.set_plots(build_plots(create_hat(np.ones(900)), step=2, layers=("bands", "padding")))
    assert set(view.scene().items()) == items


def test_unknown_plot_data_raises_type_error(panel):
    with pytest.raises(TypeError, match="PlotData"):
        panel.set_plots([PlotData()])


def test_nonfinite_or_misshapen_data_is_rejected(panel, view):
    with pytest.raises(ValueError, match="activations must be finite"):
        replace(panel.plots[0], activations=np.full(7, np.nan))
    with pytest.raises(ValueError, match="inputs must have shape"):
        replace(panel.plots[0], inputs=np.ones(3))
    with pytest.raises(ValueError, match="finite"):
        view.bars_layer.bars.set_bars(0, 1, 0, np.inf, "#000000")


def test_export_omits_readouts_and_the_reset_button(show_plots):
    (view,) = show_plots(build_plots(create_hat()), is_export=True).views
    turn_wheel(view, get_pixel(view.area, 3, 1), 1)
    move_mouse(view, get_pixel(view.area, 3, 0.2))
    assert get_texts(view.overlay_item) == []
    assert not view.reset_button.isVisible()


def test_lines_keep_their_width_at_twice_the_pixel_ratio(qtbot):
    def count_line_pixels(pixel_ratio):
        style = PlotStyle(LIGHT, 28, pixel_ratio, is_export=True)
        pixels = convert_to_array(render_plot_image(build_plots(create_hat(), layers=()), QSize(900, 300), style))
        return (np.abs(pixels - tuple(bytes.fromhex(LIGHT.signal[1:]))).max(axis=2) < 40).sum()

    assert count_line_pixels(2) == pytest.approx(4 * count_line_pixels(1), rel=0.15)


def test_heatmap_draws_row_one_at_the_top(sheet_panel):
    view = sheet_panel.views[0]
    rect, image = view.area.pixel_rect, view.grab().toImage()
    assert rect.width() / rect.height() == pytest.approx(4 / 3, abs=0.01)
    for (row, column), value in np.ndenumerate(IMAGE):
        position = rect.topLeft() + QPointF(column + 0.5, row + 0.5) * rect.width() / 4
        assert image.pixelColor(position.toPoint()).red() == pytest.approx(255 * value, abs=1)


def test_sheet_marks_and_sections_the_selected_row(sheet_panel):
    _, heatmap, section = sheet_panel.views
    assert get_points(heatmap.row_line)[:, 1].tolist() == [2, 2]
    assert get_bars(section.bars_layer.bars)[:, 3] == pytest.approx(IMAGE[1])
    click_mouse(section, get_pixel(section.area, 4, 0.1))
    assert sheet_panel.edits[-1].unit_index == 7


def test_heatmap_cell_is_read_out_and_selected_by_click_and_keyboard(sheet_panel):
    view = sheet_panel.views[0]
    click_mouse(view, get_pixel(view.area, 2, 3))
    assert get_texts(view.overlay_item) == ["Row 3, column 2", "s = 0.45"]
    sheet_panel.select_adjacent_handle(1)
    sheet_panel.nudge_handle(0, 1)
    assert sheet_panel.edits == [SelectUnit(9), SelectUnit(2)]


def test_panel_stacks_plots_unless_it_is_wide(sheet_panel):
    first, second, third = sheet_panel.views
    assert first.y() == second.y() < third.y()
    sheet_panel.resize(1200, 300)
    assert first.x() < second.x() < third.x()
    assert third.y() == 0


def test_partial_repaints_leave_no_stale_pixels(panel, view):
    def assert_screen_is_current():
        QApplication.processEvents()
        screen_image = panel.screen().grabWindow(panel.winId()).toImage()
        for item in view.scene().items():
            item.update()
        assert np.abs(convert_to_array(screen_image) - convert_to_array(panel.grab().toImage())).max() <= 40

    for options in ({"step": 2}, {"step": 2, "phase": 1, "unit": 5}, {"step": 0}):
        panel.set_plots(build_plots(create_hat(), **options))
        assert_screen_is_current()
    move_mouse(view, get_pixel(view.area, 2, 0.2))
    assert_screen_is_current()
    turn_wheel(view, get_pixel(view.area, 5, 1), 3)
    assert_screen_is_current()
    drag_mouse(view, get_pixel(view.area, 5, 1.9), get_pixel(view.area, 4.2, 1.9))
    assert_screen_is_current()


def test_exception_in_an_items_paint_is_raised_after_rendering(qtbot, monkeypatch):
    monkeypatch.setattr("mexhat_gui.ui.plots.annotations.paint_label", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        render_plot_image(build_plots(create_hat()), QSize(400, 300), PlotStyle(LIGHT, 14, is_export=True))
