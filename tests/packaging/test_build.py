"""Tests of the build scripts and the repository's configuration that need no bundle."""

import importlib
import os
import plistlib
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT_ROOT = Path(__file__).parents[2]
FAKE_HDIUTIL = """#!/bin/sh
echo "$@" >> calls
[ "$(wc -l < calls)" -gt "$FAILURE_COUNT" ]
"""

pytestmark = pytest.mark.usefixtures("packaging_path")


@pytest.fixture
def installers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return importlib.import_module("installers")


@pytest.fixture
def fake_macos_tools(installers, tmp_path, monkeypatch):
    """Put a ditto that does nothing on PATH, and an hdiutil whose first FAILURE_COUNT calls fail."""
    if os.name != "posix":
        pytest.skip("the fake tools are shell scripts")
    for name, source in {"ditto": "#!/bin/sh\n", "hdiutil": FAKE_HDIUTIL}.items():
        (tmp_path / name).write_text(source)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(installers, "HDIUTIL_RETRY_DELAY_SECONDS", 0)


def test_every_dependency_is_pinned_to_an_allowed_version():
    lines = (PROJECT_ROOT / "packaging" / "pins.txt").read_text().splitlines()
    pins = {pin.name: str(pin.specifier) for pin in (Requirement(line) for line in lines if not line.startswith("#"))}
    assert all(pin.startswith("==") for pin in pins.values())
    project = tomllib.loads((PROJECT_ROOT / "pyproject.toml").read_text())
    for requirement in map(Requirement, project["project"]["dependencies"] + project["build-system"]["requires"]):
        assert pins[canonicalize_name(requirement.name)].removeprefix("==") in requirement.specifier


def test_autocrlf_checkout_keeps_line_endings(tmp_path):
    def run_git(*arguments):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, env=environment, check=True)

    shutil.copy(PROJECT_ROOT / ".gitattributes", tmp_path)
    (tmp_path / "lesson.mexhat").write_bytes(b"{\n}\n")
    run_git("init", "--quiet")
    run_git("add", ".")
    run_git("checkout-index", "--all", "--prefix=checkout/")
    assert (tmp_path / "checkout" / "lesson.mexhat").read_bytes() == b"{\n}\n"


def test_oversized_download_fails_the_build(tmp_path, monkeypatch):
    build = importlib.import_module("build")
    monkeypatch.setattr(build, "MAX_DOWNLOAD_BYTES", 4)
    (tmp_path / "mexhat.deb").write_bytes(b"1234")
    build.check_output_sizes(tmp_path)
    (tmp_path / "mexhat.deb").write_bytes(b"12345")
    with pytest.raises(SystemExit, match=r"mexhat\.deb must be at most 4 bytes; got 5"):
        build.check_output_sizes(tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="dpkg-query is not installed")
@pytest.mark.parametrize("file_name", ["libunlisted.so.1", "libcrypto-27e744a7.so.3"])
def test_library_without_notice_fails_the_build(tmp_path, file_name):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / file_name).write_bytes(b"\x7fELF")
    with pytest.raises(SystemExit, match=f"{file_name} has no licence notice"):
        importlib.import_module("notices").write_notices(tmp_path, tmp_path / "licences")


def test_macos_app_requires_version_14_4(installers):
    plist_path = Path(installers.prepare_macos_options()["bdist_mac"]["custom_info_plist"])
    assert plistlib.loads(plist_path.read_bytes())["LSMinimumSystemVersion"] == "14.4"


@pytest.mark.usefixtures("fake_macos_tools")
def test_hdiutil_is_retried_until_it_succeeds(installers, monkeypatch):
    monkeypatch.setenv("FAILURE_COUNT", "2")
    installers.build_dmg(Path("Mexhat.app"), Path("mexhat.dmg"))
    assert [line.split()[0] for line in Path("calls").read_text().splitlines()] == ["create"] * 3


@pytest.mark.usefixtures("fake_macos_tools")
def test_persistent_hdiutil_failure_fails_the_build(installers, monkeypatch):
    monkeypatch.setenv("FAILURE_COUNT", "99")
    with pytest.raises(subprocess.CalledProcessError):
        installers.build_dmg(Path("Mexhat.app"), Path("mexhat.dmg"))
    assert len(Path("calls").read_text().splitlines()) == installers.HDIUTIL_ATTEMPT_COUNT
