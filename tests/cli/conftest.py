import io
import json
import shlex
import sys
from typing import NamedTuple

import pytest

from mexhat_gui.cli import main


class CommandResult(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.exit_code == 0, self.stderr
        return json.loads(self.stdout, parse_constant=pytest.fail)


@pytest.fixture
def run_cli(capsys, monkeypatch, tmp_path):
    """Return a function that runs a command line in an empty directory."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return CommandResult(main(shlex.split(line)), *capsys.readouterr())

    return run


@pytest.fixture
def opened_lessons(monkeypatch):
    """The lesson and path of each call to `run_application`."""
    calls = []

    def run(lesson=None, path=None):
        calls.append((lesson, path))
        return 0

    for target in ("cli.run_application", "cli.output.run_application", "cli.lessons.run_application"):
        monkeypatch.setattr(f"mexhat_gui.{target}", run)
    return calls
