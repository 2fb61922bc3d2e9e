"""The command as a real process: pipes, signals, encodings and what it imports."""

import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mexhat_gui.cli import main

ROOT = Path(__file__).parents[2]
MEXHAT_COMMAND = [sys.executable, "-m", "mexhat_gui"]
POPEN_OPTIONS = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@posix_only
@pytest.mark.parametrize("arguments", [["hat", "--n", "2000"], ["--help"]])
def test_closed_pipe_exits_with_141_and_no_message(arguments):
    with subprocess.Popen([*MEXHAT_COMMAND, *arguments], **POPEN_OPTIONS) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_sigint_exits_with_130_and_no_message():
    def restore_sigint():  # a shell's background job ignores the signal
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [*MEXHAT_COMMAND, "hat", "--n", "9000"], preexec_fn=restore_sigint, **POPEN_OPTIONS
    ) as process:
        process.stdout.read(1)  # the process now blocks on the full pipe
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_full_disk_gives_a_one_line_error():
    with Path("/dev/full").open("w") as full_device:
        process = subprocess.run([*MEXHAT_COMMAND, "hat"], **POPEN_OPTIONS | {"stdout": full_device})
    assert (process.returncode, process.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize("line", ["learn --help", "learn --data -", "inspect - --format json"])
def test_redirected_output_is_utf8_in_a_cp1252_locale(line):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    table = "η,😀\n1,2\n3,4".encode()
    process = subprocess.run(
        [*MEXHAT_COMMAND, *line.split()], input=table, capture_output=True, env=environment, cwd=ROOT
    )
    assert process.returncode == 0
    if "json" in line:
        assert json.loads(process.stdout)["columns"] == ["η", "😀"]
    else:
        assert "η" in process.stdout.decode("utf-8")
    if line == "learn --data -":
        assert "η" in process.stderr.decode("utf-8")


def test_a_cp1252_terminal_keeps_its_encoding(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stdout", terminal)
    assert main(["learn", "--help"]) == 0
    assert b"\\u03b7" in terminal.buffer.getvalue()


@pytest.mark.parametrize(
    ("arguments", "forbidden_modules"),
    [
        ([], {"click", "mexhat_gui.files.tables"}),
        (["hat"], {"PySide6", "numba", "PIL", "mexhat_gui.files.tables", "mexhat_gui.core.plot_data"}),
    ],
)
def test_startup_imports_only_required_modules(arguments, forbidden_modules):
    script = (
        "import sys, types; from mexhat_gui.cli import main;"
        "sys.modules['mexhat_gui.ui.app'] = types.SimpleNamespace(run_application=int);"
        f"assert main({arguments}) == 0; print(*sys.modules)"
    )
    assert forbidden_modules.isdisjoint(
        subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    )


def test_commands_run_without_standard_streams(monkeypatch, opened_lessons):
    with monkeypatch.context() as patch:
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        lines = ("hat --gain 2", "--help", "hat --r1 9", "inspect -", "absent.mexhat")
        exit_codes = [main(line.split()) for line in lines]
    assert (exit_codes, opened_lessons) == ([0, 0, 2, 2, 0], [(None, Path("absent.mexhat"))])
