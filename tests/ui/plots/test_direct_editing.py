import random

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from tests.ui.driver import wait_until_idle
from tests.ui.plots.plot_driver import get_bars, get_pixel


def get_view(driver, stage_index=0, plot_index=-1):
    return driver.stage_widgets[stage_index].plot_panel.views[plot_index]


def get_viewport(driver, stage_index=0):
    return get_view(driver, stage_index).viewport()


def get_bar_pixel(driver, unit_index, value):
    return get_pixel(get_view(driver).area, unit_index + 1, value)


def get_kernel_pixel(driver, unit_index, weight):
    return get_pixel(get_view(driver).kernel.area, unit_index + 1, weight)


def get_input_space_pixel(driver, point):
    return get_pixel(get_view(driver, len(driver.session.stage_runs) - 1).area, *point)


def get_patterns(driver):
    return driver.session.current_beat.scenarios[-1].data.dataset.values


def test_unit_click_opens_the_worked_step_and_shows_padding(driver):
    driver.press_keys("Right")
    driver.click(get_viewport(driver), get_bar_pixel(driver, 1, 1))
    stage_widget = driver.stage_widgets[0]
    table = stage_widget.detail_pane.table_view.table_model.table
    rows = {(cells := table.get_row(k).cells)[0]: cells[1:] for k in range(table.row_count)}
    assert stage_widget.frame.explanation.subject == "Unit 2"
    assert rows["Excitation"] == pytest.approx([1.0, 0.4, 0.4])
    assert rows["Inhibition"] == pytest.approx([1.2, -0.3, -0.36])
    assert rows["Net input"][-1] == pytest.approx(0.04)
    assert "Padding" in rows
    assert get_view(driver).area.viewRange()[0][0] == -4.5
    assert not driver.session.can_undo


def test_bar_drag_changes_only_its_input(driver):
    driver.drag(get_viewport(driver), get_bar_pixel(driver, 2, 0.3), get_bar_pixel(driver, 4, 1.3))
    signal = get_bars(get_view(driver).bars_layer.bars)[:, 3]
    assert signal == pytest.approx([0.1, 0.2, 1.3, 0.4, 0.5, 0.4, 0.3, 0.2, 0.1], abs=0.011)


def test_fast_stroke_sets_every_crossed_unit(driver):
    driver.click(driver.stage_widgets[0].toolbar.tools["draw"])
    driver.drag(get_viewport(driver), get_bar_pixel(driver, 0, 0.2), get_bar_pixel(driver, 8, 1.8), moves=1)
    assert driver.stage_widgets[0].frame.run_frame.simulation.signal == pytest.approx(
        np.linspace(0.2, 1.8, 9), abs=0.011
    )
    driver.press_keys("Ctrl+Z")
    assert (driver.scenario.data.shape, driver.session.can_undo) == ("triangle", False)


def test_kernel_drags_set_weights_and_radii(driver):
    viewport = get_viewport(driver)
    driver.drag(viewport, get_kernel_pixel(driver, 3, 0.4), get_kernel_pixel(driver, 3, 0.2))
    driver.drag(viewport, get_kernel_pixel(driver, 7, -0.3), get_kernel_pixel(driver, 7, -0.15))
    driver.drag(viewport, get_kernel_pixel(driver, 5.5, 0), get_kernel_pixel(driver, 4.5, 0))
    driver.drag(viewport, get_kernel_pixel(driver, 8.45, 0), get_kernel_pixel(driver, 6.5, 0))
    params = driver.scenario.params
    assert (params.c1, params.c2) == pytest.approx((0.2, -0.15), abs=0.015)
    assert (params.r1, params.r2) == (1, 3)


def test_maxnet_stalk_drag_sets_epsilon(driver):
    driver.open_stages(MaxNetScenario.create_validated(params={"epsilon": 0.2}))
    driver.drag(get_viewport(driver), get_kernel_pixel(driver, 4, -0.2), get_kernel_pixel(driver, 4, -0.5))
    assert driver.scenario.params.epsilon == pytest.approx(0.5, abs=0.03)


def test_history_click_seeks(driver):
    history = get_view(driver).history.area
    driver.click(get_viewport(driver), history.sceneBoundingRect().center())
    assert driver.cursor_steps[0] == 5


def test_sheet_click_selects_the_unit(driver):
    driver.open_stages(SheetScenario.create_validated(data={"n": 20}))
    view = get_view(driver, 0, 1)
    image = view.area.pixel_rect
    driver.click(view.viewport(), image.topLeft() + QPointF(7.5, 3.5) * image.width() / 20)
    assert driver.stage_widgets[0].frame.explanation.subject == "Unit 4,8"


def test_points_are_added_sprayed_and_erased(driver):
    viewport, tools = get_viewport(driver, 1), driver.stage_widgets[1].toolbar.tools
    driver.click(tools["add"])
    driver.click(viewport, get_input_space_pixel(driver, [0.5, 0.5]))
    assert get_patterns(driver)[150:] == pytest.approx(np.array([[0.5, 0.5]]), abs=0.005)
    driver.click(tools["spray"])
    driver.drag(viewport, get_input_space_pixel(driver, [0.45, 0.5]), get_input_space_pixel(driver, [0.55, 0.5]))
    assert len(get_patterns(driver)) == 166
    assert get_patterns(driver)[151:].mean(axis=0) == pytest.approx([0.5, 0.5], abs=0.04)
    driver.click(tools["erase"])
    driver.click(viewport, get_input_space_pixel(driver, [0.5, 0.5]))
    assert np.hypot(*(get_patterns(driver) - 0.5).T).min() > 0.015
    driver.press_keys(*["Ctrl+Z"] * 3)
    assert (driver.scenario.data.shape, driver.session.can_undo) == ("clusters", False)


def test_a_point_and_a_whole_cluster_are_dragged(driver):
    viewport, before = get_viewport(driver, 1), get_patterns(driver)
    center = driver.stage_widgets[1].frame.run_frame.simulation.patterns.class_centers[0]
    driver.drag(viewport, get_input_space_pixel(driver, center), get_input_space_pixel(driver, (center + 0.5) / 2))
    moved = get_patterns(driver) - before
    assert moved[::3] == pytest.approx(np.tile((0.5 - center) / 2, (50, 1)), abs=0.006)
    assert not moved[1::3].any()
    driver.press_keys("Ctrl+Z")
    row = int(before[:, 0].argmax())
    driver.drag(viewport, get_input_space_pixel(driver, before[row]), get_input_space_pixel(driver, [0.5, 0.5]))
    assert np.flatnonzero((get_patterns(driver) != before).any(axis=1)).tolist() == [row]


def test_weight_drag_creates_an_event_that_replays_and_can_be_skipped(driver):
    driver.trigger_menu_action("reduced_motion")
    driver.press_keys("N", *["Right"] * 4)
    stage_widget = driver.stage_widgets[1]
    earlier, weights = (
        stage_widget.frame.timeline.get_state(3).weights,
        stage_widget.frame.run_frame.transition.displayed_state.weights,
    )
    driver.drag(
        get_viewport(driver, 1), get_input_space_pixel(driver, weights[2]), get_input_space_pixel(driver, [0.5, 0.45])
    )
    driver.press_keys("End", "Home", *["Right"] * 4)
    assert stage_widget.frame.run_frame.transition.displayed_state.weights[2] == pytest.approx([0.5, 0.45], abs=0.005)
    assert np.array_equal(stage_widget.frame.timeline.get_state(3).weights, earlier)
    assert len(driver.scenario.events) == 1
    driver.set_parameter("units", "2")
    assert stage_widget.status_button.isVisible()
    driver.click(stage_widget.status_button)
    assert (driver.scenario.events, stage_widget.status_button.isVisible()) == ((), False)


def test_clicked_point_is_presented_next_as_an_extra_step(driver):
    driver.press_keys("N", "Right", "Right", "6")
    pattern = get_patterns(driver)[int(get_patterns(driver)[:, 1].argmin())]
    driver.click(get_viewport(driver, 1), get_input_space_pixel(driver, pattern))
    frame = driver.stage_widgets[1].frame
    assert (frame.step, frame.timeline.step_count) == (3, 751)
    assert np.array_equal(frame.run_frame.transition.after.last_presentation.pattern, pattern)
    driver.press_keys("Ctrl+Z")
    assert driver.cursor_steps[1] == 2


def test_a_weight_dragged_off_the_triangle_stays_on_the_simplex(driver):
    driver.open_stages(
        LearningScenario.create_validated(
            data={"dimensions": 3, "spread": 0.02}, params={"match": "simplex", "units": 1}
        )
    )
    stage_widget = driver.stage_widgets[0]
    start = stage_widget.frame.run_frame.simulation.patterns.projection.project(
        stage_widget.frame.run_frame.transition.displayed_state.weights[0]
    )
    driver.drag(get_viewport(driver), get_input_space_pixel(driver, start), get_view(driver).area.pixel_rect.topLeft())
    weight = stage_widget.frame.run_frame.transition.displayed_state.weights[0]
    assert (len(driver.scenario.events), weight.min(), weight.sum()) == (1, 0, pytest.approx(1))


def test_drag_ends_when_its_stage_is_closed(driver):
    driver.press_keys("N")
    viewport = get_viewport(driver, 1)
    position = get_input_space_pixel(
        driver, driver.stage_widgets[1].frame.run_frame.transition.displayed_state.weights[0]
    )
    QTest.mousePress(viewport, Qt.MouseButton.LeftButton, pos=position.toPoint())
    driver.press_keys("Ctrl+W")
    driver.move_mouse(viewport, position + QPointF(30, 30))
    QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton)
    assert [each.model for each in driver.session.current_beat.scenarios] == ["hat"]


def test_200_random_edits_and_200_undos_restore_the_start_exactly(launch_window):
    driver, rng = launch_window(1024, 768), random.Random(3)
    start = driver.session.current_beat
    final_states = [stage_widget.frame.timeline.final_state for stage_widget in driver.stage_widgets]
    scenario_history = [start.scenarios]
    while len(scenario_history) <= 200:
        stage_widget = rng.choice(driver.stage_widgets)
        driver.session.focus_stage(stage_widget.index)
        if rng.random() < 0.3:
            slider = driver.get_field(
                rng.choice([("c1", "c2", "r1", "t_max"), ("eta", "eta_decay")][stage_widget.index])
            ).slider
            driver.drag(slider, *[(rng.uniform(0, slider.width()), 8) for _ in range(2)], moves=1)
        else:
            driver.press_keys(rng.choice(["12", "13456"][stage_widget.index]))
            stage_widget.plot_panel.reset_view()
            rect = get_view(driver, stage_widget.index).area.pixel_rect
            path = [
                rect.topLeft() + QPointF(rng.random() * rect.width(), rng.random() * rect.height()) for _ in range(2)
            ]
            driver.drag(get_viewport(driver, stage_widget.index), *path, moves=1)
        if driver.session.current_beat.scenarios != scenario_history[-1]:
            scenario_history.append(driver.session.current_beat.scenarios)
    driver.window.editor_page.stage_grid.setUpdatesEnabled(False)
    for expected in scenario_history[-2::-1]:
        driver.press_keys("Ctrl+Z")
        assert driver.session.current_beat.scenarios == expected
    wait_until_idle()
    assert not driver.session.can_undo
    assert np.array_equal(driver.stage_widgets[0].frame.timeline.final_state.x, final_states[0].x)
    assert np.array_equal(driver.stage_widgets[1].frame.timeline.final_state.weights, final_states[1].weights)
