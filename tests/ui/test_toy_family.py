"""The window on a family that it does not know, whose phase count and units change from step to step."""

from itertools import groupby

import numpy as np
import pytest
from PySide6.QtWidgets import QDialogButtonBox

from mexhat_gui.document.lesson import Stage
from mexhat_gui.ui.dialogs.data_entry import DataEntryDialog
from mexhat_gui.ui.dialogs.import_plan import ImportChoices, ImportPlanner
from mexhat_gui.ui.dialogs.import_source import ImportSource
from mexhat_gui.ui.export.animation import AnimationTiming, schedule_frames
from mexhat_gui.ui.state.frame import compute_frame
from mexhat_gui.ui.state.playback_schedule import SECONDS_PER_STOP
from tests.models.toy_family import ToyScenario, list_cursors, list_unit_ids, register_family
from tests.ui.driver import wait_until_idle
from tests.ui.plots.input_space_driver import get_disc_centers


@pytest.fixture(autouse=True)
def _register_toy_family(monkeypatch):
    register_family(monkeypatch)


def create_stage(step_count=6, **fields):
    return Stage.create_validated(scenario=ToyScenario.create_validated(params={"steps": step_count}), **fields)


def get_cursor(driver):
    frame = driver.session.get_frame()
    return frame.timeline.get_cursor(frame.tick)


def test_add_menu_and_entry_dialog_come_from_the_declaration(driver):
    driver.trigger_menu_action("add_toy")
    driver.window.action_map["type"].trigger()
    dialog = driver.window.findChild(DataEntryDialog)
    assert [editor.accessibleName() for editor in dialog.editors] == ["Patterns", "Offset"]
    dialog.editors[0].setPlainText("1 2\n3 4")
    dialog.editors[1].setPlainText("10 20")
    driver.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    [plot] = driver.session.get_frame().plots
    assert plot.points.positions.tolist() == [[1, 2], [3, 4]]
    assert plot.unit_positions.tolist() == [[10, 20], [11, 20]]


def test_patterns_are_imported_into_the_focused_stage():
    planner = ImportPlanner(ImportSource("a.csv", lambda: "x,y\n1,2\n3,5\n"), [ToyScenario.create_validated()], 0)
    plan = planner(ImportChoices(), lambda fraction: None)
    assert plan.scenario.model == "toy"
    assert plan.scenario.data.values.array.tolist() == [[1, 2], [3, 5]]


@pytest.mark.parametrize(("step_count", "first_step"), [(4, 0), (500_000_000, 499_999_996)])
def test_arrow_keys_visit_every_phase(driver, step_count, first_step):
    driver.open_stages(create_stage(step_count, step=first_step), grain="phase")
    cursors = list_cursors(first_step, step_count)
    for key, expected_cursors in (("Right", [*cursors[1:], cursors[-1]]), ("Left", cursors[-2::-1])):
        for expected in expected_cursors:
            driver.press_keys(key)
            assert get_cursor(driver) == expected


def test_step_button_and_explanation_name_the_phases(driver):
    driver.open_stages(create_stage(step=1), grain="phase")
    button = driver.window.editor_page.playback_bar.buttons.buttons_by_name["forward"]
    for next_phase, displayed_phases in [
        ("Phase 2.1", ["1 Phase 1.1", "2 Phase 1.2"]),
        ("Phase 3.1", ["1 Phase 2.1"]),
        ("Phase 3.2", ["1 Phase 3.1", "2 Phase 3.2", "3 Phase 3.3", "4 Phase 3.4"]),
    ]:
        spans = driver.stage_widgets[0].content.explanation.phase_spans
        assert [span.text for span in spans if "Phase" in span.text] == displayed_phases
        assert button.text() == next_phase
        driver.press_keys("Right")


def test_markers_follow_the_changing_units(driver):
    driver.open_stages(create_stage())
    driver.playback.interpolates = False
    for step in range(1, 7):
        driver.press_keys("Right")
        [view] = driver.stage_widgets[0].plot_panel.views
        expected = [[unit_id, step] for unit_id in list_unit_ids(step)]
        np.testing.assert_allclose(get_disc_centers(view, view.markers_layer.units_item), expected, atol=0.02)


@pytest.mark.parametrize(
    ("step_count", "granularity", "fraction", "expected"),
    [
        (6, "phase", 1 / 12, (0, 1)),
        (6, "phase", 2.75 / 6, (2, 3)),
        (6, "phase", 2.9 / 6, (3, 0)),
        (6, "step", 2.75 / 6, (3, 0)),
        (500_000_000, "phase", 0.5, (250_000_000, 0)),
        (0, "phase", 1, (0, 0)),
    ],
)
def test_scrubbing_selects_the_nearest_stop(driver, step_count, granularity, fraction, expected):
    driver.open_stages(create_stage(step_count), grain=granularity)
    driver.stage_widgets[0].scrubber.moved.emit(fraction)
    wait_until_idle()
    assert get_cursor(driver) == expected


def test_playback_gives_every_phase_the_same_time(driver):
    driver.open_stages(create_stage(), grain="phase")
    for expected in list_cursors(0, 6)[1:]:
        driver.playback.advance_time(SECONDS_PER_STOP + 1e-6)
        wait_until_idle()
        assert get_cursor(driver) == expected


def test_playback_of_a_long_run_advances_to_its_end(driver):
    driver.open_stages(create_stage(500_000_000), grain="phase")
    cursors = []
    for _ in range(17):
        driver.playback.advance_time(10)
        wait_until_idle()
        cursors.append(get_cursor(driver))
    assert cursors == sorted(set(cursors))
    assert cursors[-1] == (500_000_000, 0)


def test_animation_gives_every_phase_the_same_frame_count():
    frame = compute_frame(create_stage())
    ticks = [cursor.tick for (cursor,) in schedule_frames([frame], "phase", AnimationTiming(frame_rate=50))]
    frame_counts = {frame.timeline.get_cursor(tick): len(list(group)) for tick, group in groupby(ticks)}
    assert list(frame_counts) == list_cursors(0, 6)
    assert set(list(frame_counts.values())[1:-1]) <= {27, 28}  # 0.55 s at 50 frames per second
