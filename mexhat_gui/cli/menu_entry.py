"""Desktop integration: the menu entry, the icon and the file type. The installers use the same definitions."""

import io
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
lazy import ctypes
lazy import winreg

import click
import platformdirs
lazy from PIL import Image
lazy from PySide6.QtGui import QImage, QPainter
lazy from PySide6.QtSvg import QSvgRenderer

from mexhat_gui import __version__
from mexhat_gui.cli.streams import write_output
from mexhat_gui.core.errors import InputError
from mexhat_gui.files.bundled import RESOURCES_DIRECTORY
from mexhat_gui.files.lesson_file import LESSON_SUFFIX

ICON_PATH = RESOURCES_DIRECTORY / "icons" / "mexhat.svg"
SUMMARY = "Watch neurons compete, step by step"
FILE_TYPE_NAME = "Mexhat lesson"
MIME_TYPE = "application/x-mexhat"
WINDOWS_PROG_ID = "Mexhat.Lesson"
MACOS_BUNDLE_ID = "org.mexhat.Mexhat"
MACOS_TYPE_ID = "org.mexhat.lesson"
MACOS_INFO_PLIST = {
    "CFBundleName": "Mexhat",
    "CFBundleIdentifier": MACOS_BUNDLE_ID,
    "CFBundleExecutable": "mexhat",
    "CFBundleIconFile": "icon.icns",
    "CFBundlePackageType": "APPL",
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    "LSApplicationCategoryType": "public.app-category.education",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": FILE_TYPE_NAME,
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [MACOS_TYPE_ID],
        },
        {  # accepts tables and images that are dropped on the app icon
            "CFBundleTypeName": "Data",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "None",
            "LSItemContentTypes": ["public.data"],
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": MACOS_TYPE_ID,
            "UTTypeDescription": FILE_TYPE_NAME,
            "UTTypeConformsTo": ["public.json"],
            "UTTypeIconFile": "icon.icns",
            "UTTypeTagSpecification": {
                "public.filename-extension": [LESSON_SUFFIX[1:]],
                "public.mime-type": [MIME_TYPE],
            },
        }
    ],
}
_DESKTOP_ENTRY = f"""\
[Desktop Entry]
Type=Application
Name=Mexhat
Comment={SUMMARY}
Exec={{}} %f
Icon=mexhat
Terminal=false
Categories=Education;ComputerScience;
Keywords=neural network;Mexican hat;competitive learning;
MimeType={MIME_TYPE};
StartupWMClass=Mexhat
"""
_MIME_INFO = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>{FILE_TYPE_NAME}</comment>
    <sub-class-of type="application/json"/>
    <icon name="mexhat"/>
    <glob pattern="*{LESSON_SUFFIX}"/>
  </mime-type>
</mime-info>
"""
_SHORTCUT_SCRIPT = """\
var args = WScript.Arguments, link = new ActiveXObject("WScript.Shell").CreateShortcut(args.Item(0));
link.IconLocation = args.Item(1) + ",0";
link.TargetPath = args.Item(2);
link.Arguments = args.Item(3);
link.Save();
"""


def render_icon(image_format: str, size: int) -> bytes:
    """Return the icon as a PNG, ICO or ICNS file of `size` pixels. ICO and ICNS also contain the smaller sizes."""
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        margin = size // 12 if image_format == "ICNS" else 0  # the standard margin of Dock icons
        QSvgRenderer(str(ICON_PATH)).render(painter, image.rect().adjusted(margin, margin, -margin, -margin))
    buffer = io.BytesIO()
    Image.frombytes("RGBA", (size, size), bytes(image.constBits())).save(buffer, image_format)
    return buffer.getvalue()


def build_linux_files(command: list[str]) -> dict[str, bytes]:
    """Return the files for a `share` directory by relative path. The desktop entry runs `command`."""
    exec_value = " ".join(map(_escape_exec_argument, command))
    return {
        "applications/mexhat.desktop": os.fsencode(_DESKTOP_ENTRY.format(exec_value)),
        "mime/packages/mexhat.xml": _MIME_INFO.encode(),
        "icons/hicolor/scalable/apps/mexhat.svg": ICON_PATH.read_bytes(),
        **{f"icons/hicolor/{size}x{size}/apps/mexhat.png": render_icon("PNG", size) for size in (48, 256)},
    }


def _escape_exec_argument(argument: str) -> str:
    """Apply the quoting rules of a desktop entry's Exec key, then the escapes of any string value."""
    if not re.fullmatch(r"[\w/.-]+", argument):
        argument = '"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", argument))
    return argument.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")


def write_files(directory: Path, files: dict[str, bytes], remove: bool = False) -> None:
    """Write `files` by relative path into `directory`, or delete them if `remove` is true."""
    for name, content in files.items():
        if remove:
            (directory / name).unlink(missing_ok=True)
        else:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            (directory / name).write_bytes(content)


def update_linux_entry(command: list[str], remove: bool) -> Path:
    """Add or remove the desktop entry that runs `command`, and return its path."""
    data_directory = platformdirs.user_data_path()
    write_files(data_directory, build_linux_files(command), remove)
    for tool, directory in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        with suppress(FileNotFoundError):  # a desktop without the tool has no such database
            subprocess.run([tool, data_directory / directory], capture_output=True, check=False)
    return data_directory / "applications" / "mexhat.desktop"


def update_macos_entry(command: list[str], remove: bool) -> Path:
    """Add or remove a launcher app that runs `command`, and return its path."""
    app_path = Path.home() / "Applications" / "Mexhat.app"
    if getattr(sys, "frozen", False) or (app_path / "Contents" / "Frameworks").exists():
        raise InputError("The Mexhat app is its own menu entry: keep it in Applications, or drag it to the Bin.")
    if app_path.exists():
        shutil.rmtree(app_path)
    if not remove:
        files = {
            "Info.plist": plistlib.dumps(MACOS_INFO_PLIST),
            "MacOS/mexhat": os.fsencode(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n'),
            "Resources/icon.icns": render_icon("ICNS", 1024),
        }
        write_files(app_path / "Contents", files)
        (app_path / "Contents" / "MacOS" / "mexhat").chmod(0o755)
    return app_path


def update_windows_entry(command: list[str], remove: bool) -> Path:
    """Add or remove the Start menu shortcut and file type that run `command`, and return the shortcut's path."""
    shortcut_path = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "Mexhat.lnk")
    icon_path = platformdirs.user_data_path("mexhat", appauthor=False) / "mexhat.ico"
    write_files(icon_path.parent, {icon_path.name: render_icon("ICO", 256)}, remove)
    executable, arguments = command[0], " ".join(command[1:])
    if remove:
        shortcut_path.unlink(missing_ok=True)
    else:
        with tempfile.TemporaryDirectory() as directory:  # the standard library cannot write a .lnk file
            (script := Path(directory, "shortcut.js")).write_text(_SHORTCUT_SCRIPT)
            script_command = [
                "cscript",
                "//E:JScript",
                str(script),
                str(shortcut_path),
                str(icon_path),
                executable,
                arguments,
            ]
            if (
                subprocess.run(script_command, capture_output=True, check=False).returncode
                or not shortcut_path.exists()
            ):
                raise InputError(f"Windows Script Host failed to create the shortcut {shortcut_path}.")
    registry_values = {
        LESSON_SUFFIX: WINDOWS_PROG_ID,
        WINDOWS_PROG_ID: FILE_TYPE_NAME,
        rf"{WINDOWS_PROG_ID}\DefaultIcon": str(icon_path),
        rf"{WINDOWS_PROG_ID}\shell": "open",
        rf"{WINDOWS_PROG_ID}\shell\open": "",
        rf"{WINDOWS_PROG_ID}\shell\open\command": f'"{executable}" {arguments} "%1"',
    }
    if sys.platform == "win32":
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, r"Software\Classes") as classes:
            for key, value in reversed(registry_values.items()):  # subkeys must be deleted first
                winreg.SetValue(classes, key, winreg.REG_SZ, value)
                if remove:
                    winreg.DeleteKey(classes, key)
        ctypes.windll.shell32.SHChangeNotify(0x08000000, 0, None, None)  # SHCNE_ASSOCCHANGED
    return shortcut_path


def get_window_command() -> list[str]:
    """Return the command that opens this installation's window without a console."""
    executable, is_frozen = Path(sys.executable), getattr(sys, "frozen", False)
    if sys.platform == "win32":
        executable = executable.with_name("Mexhat.exe" if is_frozen else "pythonw.exe")
    # Without -P, a random.py in the working directory would shadow the standard module.
    return [str(executable)] if is_frozen else [str(executable), "-P", "-m", "mexhat_gui"]


@click.command("menu-entry")
@click.option("--remove", is_flag=True, help="Remove the menu entry and the file type.")
def menu_entry(remove: bool) -> None:
    """Add Mexhat to your menu, and have it open .mexhat files."""
    update_entry = {"win32": update_windows_entry, "darwin": update_macos_entry}.get(sys.platform, update_linux_entry)
    try:
        entry_path = update_entry(get_window_command(), remove)
    except OSError as error:
        raise InputError(f"Cannot change {error.filename or 'the menu'}: {error.strerror or error}.") from None
    write_output([f"{'Removed' if remove else 'Added'} {entry_path}\n"])
