import time

import numpy as np
import pytest

from mexhat_gui import learn, mexican_hat
from mexhat_gui.document.lesson import Beat, Lesson
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from tests.ui.driver import wait_until, wait_until_idle
from tests.ui.plots.plot_driver import get_bars

TRIANGLE = [0.1, 0.2, 0.3, 0.4, 0.5, 0.4, 0.3, 0.2, 0.1]


def test_default_lesson_opens_paused_with_both_stages_running_together(driver):
    assert [scenario.model for scenario in driver.session.current_beat.scenarios] == ["hat", "learn"]
    assert driver.session.current_beat.together
    assert (driver.cursor_steps, driver.playback.is_playing) == ([0, 0], False)
    driver.press_keys("End")
    assert driver.session.get_frame(1).run_frame.metrics.counts.tolist() == [50, 50, 50]


def test_arrows_step_both_ways_and_show_the_models_numbers(driver):
    expected = mexican_hat(TRIANGLE).activations
    for key, step in [("Right", 1), ("Right", 2), ("PgDown", 3), ("Left", 2), ("PgUp", 1), ("Left", 0), ("Left", 0)]:
        driver.press_keys(key)
        assert driver.cursor_steps == [step, step]
        assert np.array_equal(driver.stage_widgets[0].frame.run_frame.transition.displayed_state.x, expected[step])


def test_end_and_home_reach_the_ends_with_the_same_seed(driver):
    scenario = driver.session.current_beat.scenarios[1]
    params = scenario.params.model_dump(exclude_defaults=True, exclude={"auto_match"})
    expected = learn(scenario.data.dataset.values, seed=scenario.seed, **params).weights
    for _ in range(2):
        driver.press_keys("End", "Right")
        assert driver.cursor_steps == [10, 750]
        assert np.array_equal(driver.stage_widgets[1].frame.run_frame.transition.displayed_state.weights, expected)
        driver.press_keys("Home")
        assert driver.cursor_steps == [0, 0]


def test_playback_buttons_move_the_cursors(driver):
    buttons = driver.window.editor_page.playback_bar.buttons.buttons_by_name
    for name, steps in [("forward", [1, 1]), ("last", [10, 750]), ("back", [9, 749]), ("first", [0, 0])]:
        driver.click(buttons[name])
        assert driver.cursor_steps == steps


def test_only_the_focused_stage_moves_when_not_running_together(driver):
    driver.click(driver.window.editor_page.playback_bar.together_check_box)
    driver.press_keys("Right", "N", "Right", "Right")
    assert driver.cursor_steps == [1, 2]


def test_forward_button_names_the_next_phase(driver):
    forward, button_texts = driver.window.editor_page.playback_bar.buttons.buttons_by_name["forward"], []
    driver.click(driver.window.editor_page.playback_bar.granularity_buttons["phase"])
    for keys in [(), ("Right",), ("Home", "N"), ("Right",), ("Right",), ("End",)]:
        driver.press_keys(*keys)
        button_texts.append(forward.text())
    assert button_texts == ["Sum neighbours", "Apply f", "Present", "Compete", "Move the winner", "The end"]


def test_bars_show_the_previous_activations_in_the_sum_phase(driver):
    driver.playback.interpolates = False
    driver.press_keys("P", "Right")
    (view,) = driver.stage_widgets[0].plot_panel.views
    assert get_bars(view.bars_layer.bars)[:, 3].tolist() == TRIANGLE
    assert view.data.net_inputs == pytest.approx([-0.15, 0.04, 0.33, 0.51, 0.58, 0.51, 0.33, 0.04, -0.15])


def test_epochs_are_stepped_both_ways_from_anywhere(driver):
    driver.press_keys("Right", "E", "Right", "Right")
    assert driver.cursor_steps == [3, 300]
    driver.press_keys("I", "Right", "E", "Left")
    assert driver.cursor_steps == [3, 300]


def test_dragging_the_scrubber_moves_both_stages(driver):
    scrubber = driver.stage_widgets[0].scrubber
    driver.drag(scrubber, (5, 8), (scrubber.width() / 2, 8))
    assert driver.cursor_steps[0] == 5
    assert driver.cursor_steps[1] == pytest.approx(375, abs=2)


@pytest.mark.parametrize(
    ("t_max", "granularity_key", "expected"), [(10, "P", (19, 20)), (10, "I", (9, 10)), (9000, "P", (4999, 5000))]
)
def test_scrubber_is_not_at_its_maximum_during_the_last_step(driver, t_max, granularity_key, expected):
    driver.open_stages(HatScenario.create_validated(params={"t_max": t_max}))
    scrubber = driver.stage_widgets[0].scrubber
    driver.press_keys("End", "P", "Left", granularity_key)
    assert (scrubber.value(), scrubber.maximum()) == expected
    driver.press_keys("Right")
    assert scrubber.value() == scrubber.maximum()


def test_space_plays_to_the_end_and_then_the_timer_stops(driver):
    driver.press_keys(*["]"] * 6)
    assert driver.playback.speed == 10
    driver.press_keys("Space")
    wait_until(lambda: not driver.playback.timer.isActive())
    assert (driver.cursor_steps, driver.playback.is_playing) == ([10, 750], False)
    driver.press_keys("Space")
    assert driver.playback.is_playing
    driver.press_keys("Space")
    assert not driver.playback.is_playing
    assert driver.cursor_steps[1] < 750


@pytest.mark.parametrize("seconds", [0.016, 0.25])
def test_stages_finish_together_at_any_frame_rate(driver, seconds):
    driver.playback.toggle_playback()
    driver.playback.timer.stop()
    driver.window.hide()
    step_history = []
    while driver.playback.is_playing:
        driver.playback.advance_time(seconds)
        step_history.append([stage.step for stage in driver.session.current_beat.stages])
    assert np.all(np.diff(step_history, axis=0) >= 0)
    assert step_history[-1] == [10, 750]
    assert step_history[-2][0] == 9
    assert len(step_history) * seconds == pytest.approx(21.8, abs=0.4)


def test_step_is_interpolated_unless_motion_is_reduced(driver, monkeypatch):
    bars, clock = driver.stage_widgets[0].plot_panel.views[0].bars_layer.bars, [time.monotonic() + 10]
    monkeypatch.setattr(
        "mexhat_gui.ui.widgets.stage_plot_panel.time", type("Clock", (), {"monotonic": lambda: clock[0]})
    )
    driver.press_keys("Right")
    heights = []
    for _ in range(3):
        driver.playback.ticked.emit()
        heights.append(get_bars(bars)[4, 3])
        clock[0] += 0.16
    assert heights[0] == 0.5 < heights[1] < heights[2] == pytest.approx(0.58)
    driver.trigger_menu_action("reduced_motion")
    driver.press_keys("Right")
    assert get_bars(bars)[4, 3] == pytest.approx(0.88)


def test_new_seed_changes_the_initial_weights_and_keeps_the_cursor(driver):
    driver.press_keys("Right")
    initial_weights = driver.session.get_frame(1).timeline.get_state(0).weights
    driver.press_keys("Ctrl+R")
    assert driver.cursor_steps == [1, 1]
    assert not np.array_equal(driver.session.get_frame(1).timeline.get_state(0).weights, initial_weights)
    driver.trigger_menu_action("reset")
    assert driver.cursor_steps == [0, 0]
    assert np.array_equal(driver.session.get_frame(1).timeline.get_state(0).weights, initial_weights)


def test_maxnet_run_ends_at_a_single_winner(driver):
    driver.open_stages(
        MaxNetScenario.create_validated(
            data={"shape": "given", "values": [0.2, 0.4, 0.6, 0.8]}, params={"epsilon": 0.2}
        )
    )
    driver.press_keys("End")
    assert driver.cursor_steps == [5]
    assert driver.stage_widgets[0].frame.explanation.sentence == "Unit 4 wins: it alone is above 0."


def test_long_run_keeps_the_window_responsive_and_can_be_canceled(driver):
    driver.open_stages(LearningScenario.create_validated(data={"n": 400}, params={"units": 500, "epochs": 1}))
    stage_widget, previous_frame = driver.stage_widgets[0], driver.stage_widgets[0].frame
    driver.session.edit_scenario(driver.scenario.with_parameter("params", "epochs", 1_000_000))
    wait_until(stage_widget.status_button.isVisible)
    assert stage_widget.frame is previous_frame
    assert driver.session.is_busy
    driver.click(stage_widget.status_button)
    assert driver.scenario.params.epochs == 1


def test_cancel_is_not_offered_if_the_previous_run_belongs_to_another_beat(driver):
    short_run = LearningScenario.create_validated(data={"n": 400}, params={"units": 500, "epochs": 1})
    scenarios = short_run, short_run.with_parameter("params", "epochs", 1_000_000)
    beats = [Beat.create_validated(stages=[{"scenario": scenario}]) for scenario in scenarios]
    driver.open_lesson(Lesson.create_validated(scenes=[{"beats": beats}]))
    stage_widget = driver.stage_widgets[0]
    driver.playback.navigate_beats(1)
    wait_until(lambda: stage_widget.content.status.startswith("Computing"))
    is_cancel_visible = stage_widget.status_button.isVisible()
    driver.playback.navigate_beats(-1)
    assert not is_cancel_visible


def test_newer_edit_cancels_the_running_computation(driver):
    driver.open_stages(HatScenario.create_validated(data={"n": 50_000}))
    driver.session.edit_scenario(driver.scenario.with_parameter("params", "t_max", 1_000_000))
    driver.session.edit_scenario(driver.scenario.with_parameter("params", "t_max", 3))
    wait_until_idle()
    assert driver.stage_widgets[0].frame.timeline.step_count == 3
