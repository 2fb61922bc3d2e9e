import io
import json
import os
import plistlib
import shutil
import subprocess
import sys
from configparser import RawConfigParser

import pytest
from PIL import Image

from mexhat_gui.cli import main, menu_entry

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are specific to Linux")
posix_only = pytest.mark.skipif(os.name != "posix", reason="the launcher is a shell script")


@pytest.fixture
def data_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    return tmp_path / "share"


def parse_desktop_entry(text):
    (parser := RawConfigParser()).read_string(text)
    return parser["Desktop Entry"]


@linux_only
def test_desktop_entry_uses_current_interpreter_and_is_removable(data_directory, capsys):
    entry_path = data_directory / "applications" / "mexhat.desktop"
    assert (main(["menu-entry"]), capsys.readouterr().out) == (0, f"Added {entry_path}\n")
    entry = parse_desktop_entry(entry_path.read_text())
    assert entry["Exec"].replace('"', "") == f"{sys.executable} -P -m mexhat_gui %f"
    assert (
        f'type="{entry["MimeType"].rstrip(";")}"' in (data_directory / "mime" / "packages" / "mexhat.xml").read_text()
    )
    assert (data_directory / "icons" / "hicolor" / "scalable" / "apps" / f"{entry['Icon']}.svg").exists()
    assert [main(["menu-entry", "--remove"]) for _ in range(2)] == [0, 0]
    assert list(data_directory.rglob("*mexhat*")) == []


@linux_only
def test_unwritable_data_directory_prints_one_error_line(data_directory, capsys):
    data_directory.touch()
    assert main(["menu-entry"]) == 2
    assert capsys.readouterr().err == f"mexhat: Cannot change {data_directory / 'applications'}: Not a directory.\n"


@pytest.mark.parametrize(
    ("executable", "expected"),
    [
        ("/opt/mexhat/mexhat", "/opt/mexhat/mexhat"),
        ("/Clé USB/mexhat", '"/Clé USB/mexhat"'),
        ('/a"$`/100%', r'"/a\\"\\$\\`/100%%"'),
        ("/a\\b\nIcon=c", r'"/a\\\\b\nIcon=c"'),
    ],
)
def test_exec_key_escapes_executable_path(executable, expected):
    text = menu_entry.build_linux_files([executable])["applications/mexhat.desktop"].decode()
    assert parse_desktop_entry(text)["Exec"] == f"{expected} %f"


def test_frozen_window_command_has_no_arguments(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert len(menu_entry.get_window_command()) == 1


@posix_only
def test_macos_launcher_forwards_arguments_and_never_replaces_bundle(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    echo_command = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]
    contents_directory = menu_entry.update_macos_entry(echo_command, remove=False) / "Contents"
    info = plistlib.loads((contents_directory / "Info.plist").read_bytes())
    assert (contents_directory / "Resources" / info["CFBundleIconFile"]).exists()
    assert json.loads(subprocess.check_output([contents_directory / "MacOS" / info["CFBundleExecutable"], "a 'b"])) == [
        "a 'b"
    ]
    (contents_directory / "Frameworks").mkdir()
    with pytest.raises(ValueError, match="its own menu entry"):
        menu_entry.update_macos_entry(echo_command, remove=True)
    shutil.rmtree(contents_directory / "Frameworks")
    assert not menu_entry.update_macos_entry(echo_command, remove=True).exists()


def test_windows_icon_centre_is_blue_at_every_size():
    image = Image.open(io.BytesIO(menu_entry.render_icon("ICO", 256)))
    assert {(16, 16), (32, 32), (256, 256)} <= image.ico.sizes()
    for size in image.ico.sizes():
        red, _, blue, alpha = image.ico.getimage(size).getpixel((size[0] // 2, size[1] // 2))
        assert (blue > red + 100, alpha) == (True, 255)
