"""Saving asks before it overwrites a file whose content has changed since it was opened or saved."""

import json
import os
import shutil

import pytest

from mexhat_gui import cli
from mexhat_gui.document.lesson import BeatIndex, Lesson
from mexhat_gui.files.lesson_file import load_lesson, save_lesson
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.ui.state.session import LessonOrigin
from tests.ui.driver import wait_until_idle


@pytest.fixture
def path(tmp_path):
    write_lesson(lesson_path := tmp_path / "a.mexhat", 0.4)
    return lesson_path


def write_lesson(path, c1):
    save_lesson(Lesson.from_stages(HatScenario.create_validated(params={"c1": c1})), path)


def read_c1(path):
    return load_lesson(path).get_beat(BeatIndex()).scenarios[0].params.c1


def open_and_edit(driver, path, c1):
    driver.window.open_path(path)
    driver.restore_focus()
    driver.set_parameter("c1", str(c1))


def save_with_answers(driver, *answers, key="Ctrl+S"):
    driver.restore_focus()
    questions = driver.answer_dialogs(*answers)
    driver.press_keys(key)
    return questions


def save_without_question(driver, monkeypatch):
    monkeypatch.setattr("mexhat_gui.ui.actions.document_controller.ask_question", lambda *_: None)
    driver.restore_focus()
    driver.press_keys("Ctrl+S")
    assert driver.notification_text.startswith("Saved")


@pytest.mark.parametrize(("answer", "expected_c1"), [("Cancel", 0.5), ("Overwrite", 0.6), ("Save as…", 0.5)])
def test_second_window_asks_before_overwriting(launch_window, path, answer, expected_c1):
    open_and_edit(first := launch_window(), path, 0.5)
    open_and_edit(second := launch_window(), path, 0.6)
    first.restore_focus()
    first.press_keys("Ctrl+S")
    copy_path = path.with_name("b.mexhat")
    questions = save_with_answers(second, *([answer, copy_path] if answer == "Save as…" else [answer]))
    assert questions[0].startswith("a.mexhat is not the version")
    assert read_c1(path) == expected_c1
    assert second.window.isWindowModified() == (answer == "Cancel")
    if answer == "Save as…":
        assert read_c1(copy_path) == 0.6


@pytest.mark.parametrize("replacement", [b"0.9", b"!!!"], ids=["lesson", "unreadable"])
def test_change_with_the_same_size_and_time_is_detected(driver, path, replacement):
    open_and_edit(driver, path, 0.5)
    status = path.stat()
    path.write_bytes(expected := path.read_bytes().replace(b'"c1": 0.4', b'"c1": ' + replacement))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    save_with_answers(driver, "Cancel")
    assert path.read_bytes() == expected


def test_canceling_a_conflict_keeps_the_window_open(driver, path):
    open_and_edit(driver, path, 0.5)
    write_lesson(path, 0.9)
    save_with_answers(driver, "Save", "Cancel", key="Ctrl+Q")
    assert (driver.window.isVisible(), read_c1(path)) == (True, 0.9)


@pytest.mark.parametrize("change_file", [lambda path: path.touch(), lambda path: path.unlink()])
def test_touched_or_deleted_file_is_no_conflict(driver, path, monkeypatch, change_file):
    open_and_edit(driver, path, 0.5)
    change_file(path)
    save_without_question(driver, monkeypatch)
    driver.set_parameter("c1", "0.6")
    save_without_question(driver, monkeypatch)
    assert read_c1(path) == 0.6


@pytest.mark.parametrize("is_changed", [False, True])
def test_file_saved_by_the_command_line_is_checked(driver, tmp_path, monkeypatch, is_changed):
    def show_lesson(lesson, lesson_path):
        driver.session.open_lesson(lesson, LessonOrigin(lesson_path, lesson))
        return 0

    path = tmp_path / "saved.mexhat"
    monkeypatch.setattr("mexhat_gui.cli.output.run_application", show_lesson)
    assert cli.main(["hat", "--signal", "0,0.1,1,0.3,0", "--save", str(path), "--show"]) == 0
    wait_until_idle()
    driver.set_parameter("c1", "0.5")
    if is_changed:
        write_lesson(path, 0.9)
        save_with_answers(driver, "Cancel")
    else:
        save_without_question(driver, monkeypatch)
    assert read_c1(path) == (0.9 if is_changed else 0.5)


@pytest.mark.parametrize("is_changed", [False, True])
def test_recovered_work_is_checked_against_the_file(launch_window, path, tmp_path, monkeypatch, is_changed):
    first = launch_window()
    open_and_edit(first, path, 0.5)
    first.press_keys("F2")
    first.window.recovery.flush()
    wait_until_idle()
    [directory] = (tmp_path / "home" / "recovery").iterdir()
    shutil.copytree(directory, directory.with_name("orphan"), ignore=shutil.ignore_patterns("lock"))
    second = launch_window()
    second.window.offer_recovery(restores_immediately=True)
    assert second.window.editor_page.editing_banner.isVisible()
    if is_changed:
        write_lesson(path, 0.9)
        save_with_answers(second, "Cancel")
    else:
        save_without_question(second, monkeypatch)
    assert read_c1(path) == (0.9 if is_changed else 0.5)


def test_recovery_file_without_a_base_asks_before_overwriting(driver, path, tmp_path):
    (directory := tmp_path / "home" / "recovery" / "orphan").mkdir(parents=True)
    for name in ("lesson.mexhat", "screen.mexhat"):
        write_lesson(directory / name, 0.5)
    (directory / "where.json").write_text(json.dumps({"path": str(path), "place": [0, 0]}))
    driver.window.offer_recovery(restores_immediately=True)
    assert driver.scenario.params.c1 == 0.5
    assert len(save_with_answers(driver, "Cancel")) == 1
    assert read_c1(path) == 0.4
