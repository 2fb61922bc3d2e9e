"""`mexhat selftest` passes on a working installation, and fails on an exception."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QTimer

from mexhat_gui.cli.selftest import command_checks, window_checks
from mexhat_gui.files.bundled import DEFAULT_LESSON_NAME, list_bundled_lessons

# The examples have tests of their own, and opening them all takes most of the time.
SHORT_SELFTEST_SCRIPT = """
import sys
from mexhat_gui.cli import main
from mexhat_gui.files.bundled import list_bundled_lessons as bundled
for name in set(bundled()) - {'opening'}:
    del bundled()[name]
code = main(["selftest"])
print(*sys.modules, file=sys.stderr)
sys.exit(code)
"""
LAZY_LIBRARIES = {"numba", "pyqtgraph", "ziamath", "PIL", "python_calamine", "charset_normalizer", "wakepy"}


def test_selftest_passes_offscreen_imports_every_library_and_leaves_no_files(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in ("QT_QPA_PLATFORM", "DISPLAY")}
    environment |= {"PYTHONPATH": str(Path(__file__).parents[2]), "TMPDIR": str(tmp_path)}
    process = subprocess.run(
        [sys.executable, "-c", SHORT_SELFTEST_SCRIPT], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    *checks, summary = process.stdout.splitlines()
    assert (process.returncode, summary) == (0, f"All {len(checks)} checks passed."), process.stdout
    assert {"ok      open opening", "ok      read xlsx", "ok      render gif", "ok      worksheet hat"} <= set(checks)
    assert set(process.stderr.split()) >= LAZY_LIBRARIES
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def select_checks(monkeypatch):
    """Return a function that limits the self-test to the given checks and the window's checks of the opening scene."""

    def patch_checks(*checks):
        create_checks = window_checks.create_checks
        monkeypatch.setattr(command_checks, "create_checks", lambda directory: checks)
        titles = (f"open {DEFAULT_LESSON_NAME}", "close the window")
        monkeypatch.setattr(
            window_checks,
            "create_checks",
            lambda directory: (check for check in create_checks(directory) if check[0] in titles),
        )

    return patch_checks


def test_every_bundled_lesson_has_a_check(tmp_path):
    assert {f"open {name}" for name in list_bundled_lessons()} <= {
        title for title, _ in window_checks.create_checks(tmp_path)
    }


def test_an_exception_in_a_slot_fails_its_check_and_later_checks_run(run_cli, select_checks):
    def check():
        QTimer.singleShot(0, lambda: 1 / 0)
        QCoreApplication.processEvents()

    select_checks(("slot", check))
    exit_code, stdout, _ = run_cli("selftest")
    assert (exit_code, stdout.splitlines()[1], stdout.splitlines()[-1]) == (
        1,
        "ok      open opening",
        "1 of 3 checks failed.",
    )
    assert stdout.startswith("FAILED  slot: ZeroDivisionError")


def test_an_exception_in_a_paint_event_fails_its_check(run_cli, select_checks, monkeypatch):
    select_checks()
    monkeypatch.setattr("mexhat_gui.ui.plots.annotations.paint_label", lambda *_: 1 / 0)
    exit_code, stdout, _ = run_cli("selftest")
    assert (exit_code, stdout.startswith("FAILED  open opening: ZeroDivisionError")) == (1, True)
