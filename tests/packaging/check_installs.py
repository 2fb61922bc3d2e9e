"""Real installs into empty environments. They need the network, so pytest runs this file only when it is named."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from mexhat_gui import __version__
from mexhat_gui.files.bundled import list_bundled_lessons

PROJECT_ROOT = Path(__file__).parents[2]
PIP_COMMAND = sys.executable, "-m", "pip", "--quiet"


def build_wheel(output_directory):
    subprocess.run([*PIP_COMMAND, "wheel", "--no-deps", "--wheel-dir", output_directory, PROJECT_ROOT], check=True)
    return next(output_directory.glob("*.whl"))


def get_git_url(output_directory):
    return f"git+{PROJECT_ROOT.as_uri()}"


@pytest.mark.parametrize("get_requirement", [build_wheel, get_git_url])
def test_installed_app_runs_outside_checkout(get_requirement, tmp_path, isolated_user):
    venv.create(venv_directory := tmp_path / "env", symlinks=True)
    scripts_directory = venv_directory / "bin"
    install_arguments = "--python", scripts_directory / "python", "install", "--no-compile"
    subprocess.run([*PIP_COMMAND, *install_arguments, get_requirement(tmp_path)], check=True)
    assert isolated_user.run_command(scripts_directory / "mexhat", "--version") == f"mexhat {__version__}\n"
    example_lines = isolated_user.run_command(scripts_directory / "mexhat", "examples").splitlines()
    assert [line.split()[0] for line in example_lines] == list(list_bundled_lessons())
    with isolated_user.open_window(scripts_directory / "mexhat-gui"):
        pass
    shutil.rmtree(venv_directory)
