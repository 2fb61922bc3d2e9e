"""Which thread computes a run: only a short one may block the window."""

import threading

import pytest

from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.learning.scenario import LearningScenario


@pytest.fixture
def run_threads(driver, monkeypatch):
    """Whether each run that starts is on the GUI thread."""
    driver.open_stages(LearningScenario())
    threads = []

    def create_timeline(*arguments):
        threads.append(threading.current_thread() is threading.main_thread())
        return Timeline(*arguments)

    monkeypatch.setattr("mexhat_gui.ui.state.frame.Timeline", create_timeline)
    monkeypatch.setattr("mexhat_gui.ui.state.worker.SYNCHRONOUS_TIMEOUT_SECONDS", 60)
    return threads


@pytest.mark.parametrize(
    ("name", "text", "expected_threads"), [("eta", "0.3", [True]), ("epochs", "10000", [False]), ("n", "90", [False])]
)
def test_only_a_short_run_on_the_same_data_uses_the_gui_thread(driver, run_threads, name, text, expected_threads):
    driver.set_parameter(name, text)
    assert run_threads == expected_threads
    assert driver.session.get_frame() is not None


@pytest.mark.parametrize(("dimensions", "expected_threads"), [(16, [True]), (300, [False])])
def test_projection_of_long_patterns_uses_a_worker(driver, run_threads, dimensions, expected_threads):
    data = {"n": 20, "dimensions": dimensions}
    driver.open_stages(LearningScenario.create_validated(data=data, params={"epochs": 1}))
    run_threads.clear()
    driver.set_parameter("eta", "0.3")
    assert run_threads == expected_threads


def test_run_that_outlasts_its_estimate_moves_to_a_worker(driver, run_threads, monkeypatch):
    monkeypatch.setattr("mexhat_gui.ui.state.worker.SYNCHRONOUS_TIMEOUT_SECONDS", -1)
    driver.set_parameter("eta", "0.3")
    assert run_threads == [True, False]
    assert driver.session.get_frame().stage.scenario.params.eta == 0.3
