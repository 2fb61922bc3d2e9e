"""Build Mexhat for the current platform into dist/. The result runs without a Python installation."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import start

PACKAGING_DIRECTORY = Path(__file__).resolve().parent
BUILD_DIRECTORY = start.PROJECT_ROOT / "build"
OUTPUT_DIRECTORY = start.PROJECT_ROOT / "dist"
BUILD_PYTHON = BUILD_DIRECTORY / "env" / start.SCRIPTS_DIRECTORY.name / "python"
MAX_DOWNLOAD_BYTES = 120_000_000

# The bundle contains some of these libraries, and the others determine the .deb's dependencies.
REQUIRED_LIBRARIES = start.QT_LIBRARIES | start.X11_LIBRARIES
REQUIRED_LIBRARIES |= {f"libwayland-{name}.so.0": f"libwayland-{name}0" for name in ("client", "cursor")}
REQUIRED_TOOLS = {"strip": "binutils", "dpkg-shlibdeps": "dpkg-dev", "xz": "xz-utils"}
BUNDLE_TEST_TOOLS = {"Xvfb": "xvfb", "xdotool": "xdotool"}


def run_build_step(*command: str | Path) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["CX_FREEZE_BIND"] = "ldd"  # the default under conda, patchelf, finds no system libraries
    if subprocess.call(command, cwd=BUILD_DIRECTORY, env=environment, stdin=subprocess.DEVNULL):
        sys.exit(f"This build step failed; its output is above.\n  {' '.join(map(str, command))}")


def install_linux_tools(tools: dict[str, str]) -> None:
    if not start.is_debian():
        sys.exit("Build on Debian or Ubuntu: the licences and dependencies of system libraries come from dpkg.")
    missing = start.find_missing_libraries(REQUIRED_LIBRARIES)
    missing |= {tool: package for tool, package in tools.items() if not shutil.which(tool)}
    if missing:
        start.install_system_packages(missing)


def create_build_environment() -> None:
    run_build_step(sys.executable, "-m", "venv", "env")
    pip_install = BUILD_PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"
    run_build_step(*pip_install, "--only-binary=:all:", "--requirement", PACKAGING_DIRECTORY / "pins.txt")
    run_build_step(*pip_install, "--no-build-isolation", start.PROJECT_ROOT)
    run_build_step(BUILD_PYTHON, "-m", "pip", "check")  # fails if the pins do not satisfy pyproject.toml


def check_output_sizes(output_directory: Path) -> None:
    """Print the size of each output, and exit if a download exceeds MAX_DOWNLOAD_BYTES."""
    for output in sorted(output_directory.iterdir()):
        byte_count = sum(path.lstat().st_size for path in (output, *output.rglob("*")) if not path.is_dir())
        print(f"{byte_count / 1e6:4.0f} MB  {output}")
        if output.is_file() and byte_count > MAX_DOWNLOAD_BYTES:
            sys.exit(f"{output.name} must be at most {MAX_DOWNLOAD_BYTES:,} bytes; got {byte_count:,}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-installers", action="store_true", help="build only the bundle directory")
    parser.add_argument("--tools-only", action="store_true", help="install the system packages to build and test")
    arguments = parser.parse_args()
    if sys.platform == "linux":
        install_linux_tools(REQUIRED_TOOLS | BUNDLE_TEST_TOOLS if arguments.tools_only else REQUIRED_TOOLS)
    if arguments.tools_only:
        return
    for directory in (BUILD_DIRECTORY, OUTPUT_DIRECTORY):
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir()
    create_build_environment()
    freeze_options = ["--no-installers"] if arguments.no_installers else []
    run_build_step(BUILD_PYTHON, PACKAGING_DIRECTORY / "freeze.py", OUTPUT_DIRECTORY, *freeze_options)
    check_output_sizes(OUTPUT_DIRECTORY)


if __name__ == "__main__":
    main()
