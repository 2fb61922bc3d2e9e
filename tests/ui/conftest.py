import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from mexhat_gui.files.bundled import DEFAULT_LESSON_NAME, list_bundled_lessons
from mexhat_gui.models.registry import compile_jit_functions
from mexhat_gui.ui.export.context import ExportContext
from mexhat_gui.ui.main_window import MainWindow
from mexhat_gui.ui.presentation import controller
from tests.ui.driver import WindowDriver, wait_until_idle


@pytest.fixture(scope="session", autouse=True)
def _compile_before_tests():
    compile_jit_functions()


@pytest.fixture(autouse=True)
def screen_saver_inhibitions(monkeypatch):
    """The stop event of each screen saver inhibition. The real desktop is not affected."""
    stop_events = []
    monkeypatch.setattr(controller, "inhibit_screen_saver", stop_events.append)
    return stop_events


@pytest.fixture
def launch_window(qtbot, tmp_path):
    """A function that opens a window on the default lesson. A test's windows share one data directory."""
    windows = []

    def open_window(width=1600, height=900):
        windows.append(window := MainWindow(list_bundled_lessons()[DEFAULT_LESSON_NAME].load(), tmp_path / "home"))
        window.resize(width, height)
        window.show()
        driver = WindowDriver(window)
        driver.restore_focus()
        return driver

    yield open_window
    for window in windows:
        window.shut_down()
        window.hide()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    wait_until_idle()


@pytest.fixture
def driver(launch_window):
    return launch_window()


@pytest.fixture
def resume_export(monkeypatch):
    """An event that blocks exports before their first frame until it is set."""
    event, compute_frames = threading.Event(), ExportContext.compute_frames

    def compute_frames_when_resumed(context, selection, progress):
        while not event.wait(0.005):
            progress(0.5)
        return compute_frames(context, selection, progress)

    monkeypatch.setattr(ExportContext, "compute_frames", compute_frames_when_resumed)
    yield event
    event.set()
