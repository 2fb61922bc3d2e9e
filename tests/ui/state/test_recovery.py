"""Writing recovery files, and restoring from damaged ones."""

import pytest

from mexhat_gui.document.lesson import BeatIndex, Lesson
from mexhat_gui.files.lesson_file import load_lesson, save_lesson
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.ui.state import recovery
from mexhat_gui.ui.state.session import Session
from tests.ui.driver import wait_until_idle


def create_lesson(c1):
    return Lesson.from_stages(HatScenario.create_validated(params={"c1": c1}))


@pytest.fixture
def manager(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "AUTOSAVE_DELAY_MILLISECONDS", 10**9)
    session = Session(create_lesson(0.4))
    yield (recovery_manager := recovery.RecoveryManager(session, tmp_path))
    recovery_manager.close()
    session.close()


def test_flush_writes_without_waiting_for_the_timer(manager, tmp_path):
    manager.session.edit_scenario(HatScenario.create_validated(params={"c1": 0.7}))
    manager.flush()
    wait_until_idle()
    [path] = tmp_path.rglob(recovery.CURRENT_BEAT_FILE_NAME)
    assert load_lesson(path).get_beat(BeatIndex()).scenarios[0].params.c1 == 0.7


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xff\xff", b"[]", b"{}", b'{"path": 3, "place": 3}', b'{"path": "", "place": [5, 5]}']
)
def test_lesson_is_restored_despite_a_damaged_position_file(manager, tmp_path, content):
    (directory := tmp_path / "recovery" / "orphan").mkdir(parents=True)
    save_lesson(expected := create_lesson(0.7), directory / recovery.LESSON_FILE_NAME)
    (directory / recovery.POSITION_FILE_NAME).write_bytes(content)
    manager.restore(manager.find_orphaned_directory())
    assert manager.session.lesson == expected
    assert manager.session.beat_index == BeatIndex()
    assert manager.session.state.origin.path is None
