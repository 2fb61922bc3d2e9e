"""No command overwrites a file that it reads, even with --force."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from mexhat_gui.cli import main
from mexhat_gui.files.bundled import BundledLesson, list_bundled_lessons

TABLE = b"0.1,0.2\n0.3,0.4\n"
requires_symlinks = pytest.mark.skipif(os.name != "posix", reason="symbolic links need a privilege on Windows")


@pytest.fixture(
    params=[
        "same",
        "absolute",
        "parent",
        "missing_parent",
        "hardlink",
        pytest.param("symlink", marks=requires_symlinks),
    ]
)
def create_alias(request):
    """A function that returns another path to the given file."""

    def create(path):
        Path("directory").mkdir()
        if request.param in ("hardlink", "symlink"):
            alias = path.with_stem("alias")
            getattr(alias, f"{request.param}_to")(path)
            return alias.as_posix()
        prefixes = {"same": ".", "absolute": Path.cwd(), "parent": "directory/..", "missing_parent": "missing/.."}
        return Path(prefixes[request.param], path).as_posix()

    return create


@pytest.mark.parametrize(
    "command",
    ["learn --data", "learn --weights", "hat --columns 1 --data", "maxnet --columns 1 --data", "sheet --data"],
)
def test_save_rejects_a_data_file(run_cli, create_alias, command):
    (path := Path("in.csv")).write_bytes(TABLE)
    result = run_cli(f"{command} in.csv --save '{create_alias(path)}' --force")
    assert result.exit_code == 2
    assert "it is an input file" in result.stderr
    assert path.read_bytes() == TABLE


@pytest.mark.parametrize("command", ["run lesson.svg --save", "render lesson.svg -o"])
def test_output_rejects_the_lesson_file(run_cli, create_alias, command):
    path = Path(shutil.copy(list_bundled_lessons()["opening"].path, "lesson.svg"))
    result = run_cli(f"{command} '{create_alias(path)}' --force")
    assert "it is an input file" in result.stderr
    assert path.read_bytes() == list_bundled_lessons()["opening"].path.read_bytes()


def test_save_rejects_the_file_of_a_bundled_example(run_cli, monkeypatch):
    path = Path(shutil.copy(list_bundled_lessons()["opening"].path, "example.mexhat"))
    monkeypatch.setitem(list_bundled_lessons(), "example", BundledLesson("example", "", "", "", path))
    assert "it is an input file" in run_cli("run example --save example.mexhat --force").stderr


@pytest.mark.parametrize("flag", ["--data", "--weights"])
def test_save_rejects_the_file_behind_stdin(tmp_path, monkeypatch, capsys, flag):
    (path := tmp_path / "in.csv").write_bytes(TABLE)
    with path.open(encoding="ascii") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert main(["learn", flag, "-", "--save", str(path), "--force"]) == 2
    assert "it is an input file" in capsys.readouterr().err
    assert path.read_bytes() == TABLE


def test_force_replaces_a_copy_of_the_input(run_cli):
    Path("in.csv").write_bytes(TABLE)
    (copy := Path("copy.csv")).write_bytes(TABLE)
    assert run_cli("learn --data in.csv --save copy.csv --force").exit_code == 0
    assert b'"mexhat"' in copy.read_bytes()
