"""Closing the window while a background task is running."""

import pytest

from tests.ui.driver import wait_until
from tests.ui.export.export_driver import start_export


@pytest.fixture
def output_directory(driver, tmp_path, resume_export):
    """The directory of a running export."""
    (directory := tmp_path / "output").mkdir()
    start_export(driver, "image", directory / "a.png", size="64x64")
    wait_until(lambda: list(directory.iterdir()))
    return directory


def test_keep_waiting_completes_the_export(driver, output_directory, resume_export):
    questions = driver.answer_dialogs("Keep waiting")
    assert not driver.window.close()
    assert questions == ["Exporting a.png has not finished."]
    resume_export.set()
    wait_until(lambda: driver.notification_text == "Exported a.png.")
    assert driver.window.close()
    assert [path.name for path in output_directory.iterdir()] == ["a.png"]


def test_cancel_and_close_removes_the_temporary_file(driver, output_directory):
    driver.answer_dialogs("Cancel it and close")
    assert driver.window.close()
    wait_until(lambda: not list(output_directory.iterdir()))


def test_closing_asks_about_other_background_tasks(driver, resume_export):
    driver.window.notification_bar.run_background_task(
        "Making worksheets", lambda progress: resume_export.wait(), lambda result: None
    )
    questions = driver.answer_dialogs("Keep waiting")
    assert not driver.window.close()
    assert questions == ["Making worksheets has not finished."]
