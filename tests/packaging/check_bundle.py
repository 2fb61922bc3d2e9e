"""Tests of the Linux bundle in dist/. Build it, then name this file to pytest. They need Xvfb and xdotool."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mexhat_gui.cli import main

PROJECT_ROOT = Path(__file__).parents[2]
JIT_ARGUMENTS = "learn", "--n", "20000", "--epochs", "5", "--format", "json"
SYSTEM_LIBRARY_PATTERN = re.compile(r"lib(stdc\+\+|gcc_s|z|fontconfig|glib-2\.0|GL|EGL|X11|xcb)\.so")
LAZY_IMPORT_PROBE = """
import importlib, pkgutil, types
import mexhat_gui
for info in pkgutil.walk_packages(mexhat_gui.__path__, "mexhat_gui."):
    if not info.name.endswith("__main__"):
        module = importlib.import_module(info.name)
        for name in [name for name, value in vars(module).items() if type(value) is types.LazyImportType]:
            if name != "winreg":
                getattr(module, name)
                print(name)
"""
PYQTGRAPH_PROBE = """
import numpy as np, pyqtgraph as pg
app = pg.mkQApp()
widget = pg.PlotWidget(background="white")
widget.addItem(pg.ImageItem(np.eye(2), levels=(0, 1), colorMap=pg.colormap.get("viridis")))
widget.addItem(pg.BarGraphItem(x=[3], height=[2], width=1, brush="#ff0000"))
widget.addItem(pg.TargetItem((1, 1)))
widget.plot([0, 1], symbol="o")
image = widget.grab().toImage()
print(*{image.pixelColor(x, y).name() for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)})
"""


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    """The executable of a copy of the bundle, in a path with spaces and non-ASCII characters."""
    bundle_directory = tmp_path_factory.mktemp("bundle") / "Clé USB de Zoë"
    shutil.copytree(PROJECT_ROOT / "dist" / "mexhat", bundle_directory, symlinks=True)
    yield bundle_directory / "mexhat"
    shutil.rmtree(bundle_directory)


@pytest.fixture(scope="module")
def notices(executable):
    """The text of each notice by title."""
    return {path.stem: path.read_text() for path in (executable.parent / "lib/mexhat_gui/licences").iterdir()}


@pytest.fixture
def x_display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def get_modification_times(directory):
    return {path: path.lstat().st_mtime_ns for path in directory.rglob("*")}


def find_shared_libraries(executable):
    return list(executable.parent.rglob("*.so*"))


def run_in_bundle(source, executable, isolated_user):
    """Run `source` on the bundle's interpreter. An executable named probe calls run() in the module __init__probe."""
    (executable.parent / "lib" / "__init__probe.py").write_text(f"def run(name): exec({source!r}, {{}})")
    return isolated_user.run_command(shutil.copy(executable, executable.with_name("probe")))


def test_every_jit_function_is_shipped(executable, isolated_user):
    source = "from mexhat_gui.models.registry import compile_jit_functions; compile_jit_functions()"
    run_in_bundle(source, executable, isolated_user)
    assert not isolated_user.has_jit_cache()


def test_selftest_passes_without_writable_directory(executable, isolated_user):
    expected = get_modification_times(executable.parent)  # permissions would not stop root from writing
    print(isolated_user.run_command(executable, "selftest", HOME=f"{os.devnull}/home"))
    assert get_modification_times(executable.parent) == expected


def test_window_opens_on_x11_with_bundled_libraries(executable, isolated_user, x_display):
    lesson_path = next((PROJECT_ROOT / "resources" / "lessons").iterdir())
    with isolated_user.open_window(executable, lesson_path, QT_QPA_PLATFORM="xcb", DISPLAY=x_display) as process:
        search_arguments = "search", "--all", "--onlyvisible", "--pid", str(process.pid), "--name", "Mexhat"
        assert isolated_user.run_command("xdotool", *search_arguments, DISPLAY=x_display).strip().isdigit()
        mapped_paths = set(re.findall(r" (/.+)", Path(f"/proc/{process.pid}/maps").read_text()))
    for library_name in ("libxcb-cursor.so", "libxkbcommon.so", "libxkbcommon-x11.so"):
        (path,) = (path for path in mapped_paths if library_name in path)
        assert Path(path).is_relative_to(executable.parent)
    assert [
        path for path in mapped_paths if path.startswith((str(PROJECT_ROOT), f"{sys.base_prefix}/lib/python"))
    ] == []


def test_every_lazy_import_resolves(executable, isolated_user):
    assert "numba" in run_in_bundle(LAZY_IMPORT_PROBE, executable, isolated_user).split()


def test_pyqtgraph_draws_plot_items(executable, isolated_user):
    colours = run_in_bundle(PYQTGRAPH_PROBE, executable, isolated_user).split()
    assert "#ff0000" in colours
    assert "#440154" in colours  # the first colour of viridis, which is read from a data file


def test_shipped_kernels_are_used_until_sources_change(executable, isolated_user, capsys):
    assert main(JIT_ARGUMENTS) == 0
    expected = json.loads(capsys.readouterr().out)
    package_directory = executable.parent / "lib" / "mexhat_gui"
    shipped_directory, user_directory = package_directory / "kernels", isolated_user.home_directory / ".cache/mexhat"

    def get_cache_operations():
        log, _, result = isolated_user.run_command(executable, *JIT_ARGUMENTS, NUMBA_DEBUG_CACHE="1").rpartition("'\n")
        assert json.loads(result) == expected
        return {(verb, Path(path).parents[1]) for verb, path in re.findall(r"data (saved|loaded) \w+ '(.*\.nbc)", log)}

    assert get_cache_operations() == {("loaded", shipped_directory)}
    for source_path in package_directory.rglob("*.py"):
        source_path.write_text(source_path.read_text() + "\n")
    assert get_cache_operations() == {("saved", user_directory)}
    assert get_cache_operations() == {("loaded", user_directory)}


@pytest.mark.parametrize(
    ("interrupt", "expected_exit_code"),
    [(lambda process: process.send_signal(signal.SIGINT), 130), (lambda process: process.stdout.close(), 141)],
    ids=["SIGINT", "closed pipe"],
)
def test_interrupted_output_has_documented_exit_code(executable, isolated_user, interrupt, expected_exit_code):
    command = executable, "hat", "--n", "1000", "--t-max", "50", "--format", "csv"  # more than a pipe buffer holds
    options = isolated_user.get_process_options()
    # A shell's background job, such as this test in .ci/run, inherits an ignored SIGINT.
    with subprocess.Popen(["env", "--default-signal=INT", *command], stdout=subprocess.PIPE, **options) as process:
        process.stdout.read(1)
        interrupt(process)
        if not process.stdout.closed:
            process.stdout.read()
    assert process.returncode == expected_exit_code


def test_every_shared_library_resolves_its_dependencies(executable):
    assert "not found" not in subprocess.check_output(["ldd", *find_shared_libraries(executable)], env={}, text=True)


def test_bundle_contains_no_library_that_must_match_the_desktop(executable):
    assert [path for path in find_shared_libraries(executable) if SYSTEM_LIBRARY_PATTERN.match(path.name)] == []


def test_bundle_contains_manual_and_resources(executable):
    patterns = "docs/*.md", "resources/**/*.*", "LICENSE"
    expected = [path.relative_to(PROJECT_ROOT) for pattern in patterns for path in PROJECT_ROOT.glob(pattern)]
    assert [path for path in expected if not (executable.parent / "lib" / "mexhat_gui" / path).exists()] == []


def test_every_shared_library_has_a_notice(executable, notices):
    index = dict(line.split(": ") for line in notices["Index of binaries"].splitlines())
    for path in (executable, *find_shared_libraries(executable)):
        titles = index[path.relative_to(executable.parent).as_posix()].split("; ")
        text = "".join(notices[title] for title in titles).lower()
        assert "copyright" in text, path
        assert "warrant" in text, path
        # auditwheel adds a hash to the name of each third-party library that it copies into a wheel.
        if match := re.match(r"lib(?:scipy_)?([a-z]+).*-[0-9a-f]{8}\.so", path.name, re.IGNORECASE):
            aliases = {"bz": "bzip2", "zstd": "zst", "openjp": "openjpeg"}
            name = match[1].lower()
            assert ("webp" if name.startswith(("webp", "sharpyuv")) else aliases.get(name, name)) in text, path


@pytest.mark.parametrize(
    ("title_prefix", "expected"),
    [
        ("Python (embedded", "Anthony Green"),
        ("Python (embedded", "mimalloc"),
        ("Qt (embedded", "HarfBuzz"),
        ("Qt (embedded", "Independent JPEG Group"),
        ("Qt and PySide6", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("Qt and PySide6", "GNU GENERAL PUBLIC LICENSE"),
        ("STIX", "SIL OPEN FONT LICENSE"),
        ("llvmlite", "LLVM"),
        ("pyqtgraph", "Permission is hereby granted"),
    ],
)
def test_notice_contains_expected_text(notices, title_prefix, expected):
    (text,) = (text for title, text in notices.items() if title.startswith(title_prefix))
    assert expected in text
