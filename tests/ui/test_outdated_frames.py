"""A stage never shows one run under another run's heading."""

import threading

import pytest

from mexhat_gui import InputError
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.document.lesson import Stage
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from tests.ui.driver import wait_until, wait_until_idle


def is_blank(widget):
    image = widget.grab().toImage()
    image = image.copy(image.rect().adjusted(12, 12, -12, -12))
    blank_image = image.copy()
    blank_image.fill(image.pixelColor(0, 0))
    return image == blank_image


def assert_stage_is_empty(stage_widget):
    assert is_blank(stage_widget.plot_panel)
    assert is_blank(stage_widget.explanation)
    assert not stage_widget.detail_pane.isVisible()
    assert "t = " not in stage_widget.plot_panel.accessibleName()


@pytest.fixture
def stage_widget(driver):
    driver.open_stages(Stage.create_validated(scenario=HatScenario.create_validated(), detail="numbers"))
    assert not is_blank(driver.stage_widgets[0].plot_panel)
    assert driver.stage_widgets[0].detail_pane.isVisible()
    return driver.stage_widgets[0]


@pytest.fixture
def block_runs(monkeypatch):
    """Returns a function that blocks new runs until the event that it returns is set."""
    resume_event = threading.Event()

    def create_timeline_when_resumed(*arguments):
        if threading.current_thread() is not threading.main_thread():
            resume_event.wait()
        return Timeline(*arguments)

    def block():
        monkeypatch.setattr("mexhat_gui.ui.state.frame.Timeline", create_timeline_when_resumed)
        return resume_event

    yield block
    resume_event.set()


@pytest.mark.parametrize(
    "scenario", [LearningScenario.create_validated(), HatScenario.create_validated(params={"c1": 0.9})]
)
def test_failed_run_clears_the_previous_run(driver, stage_widget, monkeypatch, scenario):
    def raise_error(*arguments):
        raise InputError("Too large.")

    monkeypatch.setattr("mexhat_gui.ui.state.frame.Timeline", raise_error)
    driver.session.edit_scenario(scenario)
    wait_until_idle()
    assert_stage_is_empty(stage_widget)
    monkeypatch.undo()
    driver.press_keys("Ctrl+Z")
    assert not is_blank(stage_widget.plot_panel)


def test_previous_model_is_cleared_while_another_computes(driver, stage_widget, block_runs):
    resume_event = block_runs()
    driver.session.edit_scenario(LearningScenario.create_validated())
    assert stage_widget.title == "Competitive learning"
    assert_stage_is_empty(stage_widget)
    resume_event.set()
    wait_until(lambda: not is_blank(stage_widget.plot_panel))


def test_plot_stays_while_a_parameter_change_computes(driver, stage_widget, block_runs):
    resume_event = block_runs()
    driver.session.edit_scenario(HatScenario.create_validated(params={"c1": 0.9}))
    assert not is_blank(stage_widget.plot_panel)
    resume_event.set()


def test_forward_button_keeps_its_text_while_the_focused_stage_is_recomputed(driver, block_runs):
    driver.open_stages(LearningScenario.create_validated(), HatScenario.create_validated())
    button = driver.window.editor_page.playback_bar.buttons.buttons_by_name["forward"]
    expected_text = button.text()
    assert expected_text != driver.session.get_frame(1).describe_next_step(driver.session.current_beat.grain)
    resume_event = block_runs()
    driver.session.edit_scenario(driver.scenario.with_parameter("params", "eta", 0.37))
    assert button.text() == expected_text
    resume_event.set()
    wait_until_idle()
