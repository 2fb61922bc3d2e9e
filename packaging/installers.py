"""The downloads that are made from a bundle. Relative paths are in build/, the working directory."""

import os
import platform
import plistlib
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

from notices import find_binaries

from mexhat_gui.cli import menu_entry

VERSION = metadata.version("mexhat-gui")
WINDOWS_ICON_PATH = Path("mexhat.ico")
MACOS_ICON_PATH = Path("mexhat.icns")
MACOS_MIN_VERSION = "14.4"  # the deployment target of the pinned Qt
# Windows Installer removes earlier versions that have the same code, so it must never change.
MSI_UPGRADE_CODE = "{6B1F0C52-9D37-4E8A-B4C1-7A52E3D90F68}"
HDIUTIL_ATTEMPT_COUNT = 5
HDIUTIL_RETRY_DELAY_SECONDS = 10
DEB_INSTALL_DIRECTORY = "opt/mexhat"
DEB_CONTROL_TEMPLATE = f"""\
Package: mexhat
Version: {VERSION}
Architecture: {{architecture}}
Maintainer: Mexhat <mexhat@mexhat.invalid>
Installed-Size: {{size_kib}}
Depends: {{dependencies}}, xkb-data
Recommends: hicolor-icon-theme, shared-mime-info
Section: education
Priority: optional
Description: {menu_entry.SUMMARY}
 Mexican hat networks and competitive learning, for lectures and homework.
"""


def get_download_path(output_directory: Path, suffix: str) -> Path:
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return output_directory / f"mexhat-{VERSION}-{system}-{platform.machine().lower()}{suffix}"


def run_command(*command: str | Path, cwd: Path | None = None) -> str:
    """Run `command` and return its standard output."""
    return subprocess.check_output(command, cwd=cwd, text=True).strip()


def get_windows_options(output_directory: Path) -> dict[str, dict[str, object]]:
    """Return the options of cx_Freeze's bdist_msi command for a per-user installer."""
    # The last column is the working directory. Executable's shortcut options would set it to the install directory.
    shortcut = ("StartMenu", "ProgramMenuFolder", "Mexhat", "TARGETDIR", "[TARGETDIR]Mexhat.exe")
    file_type = {"extension": "mexhat", "verb": "open", "context": "Open", "executable": "Mexhat.exe"}
    return {
        "bdist_msi": {
            "all_users": False,
            "upgrade_code": MSI_UPGRADE_CODE,
            "dist_dir": str(output_directory),
            "output_name": get_download_path(output_directory, ".msi").name,
            "install_icon": str(WINDOWS_ICON_PATH),
            "extensions": [file_type | {"argument": '"%1"'}],
            "directories": [("ProgramMenuFolder", "TARGETDIR", ".")],
            "data": {"Shortcut": [(*shortcut, *[None] * 6, "PersonalFolder")]},
        }
    }


def prepare_macos_options() -> dict[str, dict[str, object]]:
    """Write Info.plist and return the options of cx_Freeze's bdist_mac command."""
    plist_path = Path("Info.plist")
    plist_path.write_bytes(plistlib.dumps(menu_entry.MACOS_INFO_PLIST | {"LSMinimumSystemVersion": MACOS_MIN_VERSION}))
    return {
        "bdist_mac": {
            "bundle_name": "Mexhat",
            "iconfile": str(MACOS_ICON_PATH),
            "custom_info_plist": str(plist_path),
            "codesign_identity": "-",  # an ad hoc signature, without which Apple silicon runs no code
        }
    }


def build_downloads(bundle_directory: Path) -> None:
    """Write this platform's downloads, other than the .msi, next to `bundle_directory`."""
    output_directory = bundle_directory.parent
    if sys.platform == "win32":
        archive_stem = str(get_download_path(output_directory, "-portable"))
        shutil.make_archive(archive_stem, "zip", output_directory, bundle_directory.name)
    elif sys.platform == "darwin":
        build_dmg(bundle_directory, get_download_path(output_directory, ".dmg"))
    else:
        os.umask(0o022)
        run_command("chmod", "-R", "u=rwX,go=rX", bundle_directory)
        build_deb(bundle_directory, get_download_path(output_directory, ".deb"))
        tar_options = "--owner=0", "--group=0", "--use-compress-program=xz -T0"
        archive_path = get_download_path(output_directory, ".tar.xz")
        run_command("tar", *tar_options, "-cf", archive_path, bundle_directory.name, cwd=output_directory)


def build_dmg(app_directory: Path, output_path: Path) -> None:
    """Write a disk image. cx_Freeze's bdist_dmg calls hdiutil once, and a repeated call freezes the app again."""
    with tempfile.TemporaryDirectory() as staging_directory:
        run_command("ditto", app_directory, Path(staging_directory, app_directory.name))  # preserves the signature
        Path(staging_directory, "Applications").symlink_to("/Applications")
        options = "-ov", "-volname", "Mexhat", "-srcfolder", staging_directory, "-format", "ULMO"
        # hdiutil fails intermittently with "Resource busy" while macOS scans the new files.
        for attempt_number in range(1, HDIUTIL_ATTEMPT_COUNT + 1):
            try:
                run_command("hdiutil", "create", *options, output_path)
            except subprocess.CalledProcessError:
                if attempt_number == HDIUTIL_ATTEMPT_COUNT:
                    raise
                time.sleep(HDIUTIL_RETRY_DELAY_SECONDS)
            else:
                return


def build_deb(bundle_directory: Path, output_path: Path) -> None:
    """Write a Debian package.

    cx_Freeze's bdist_deb converts an RPM with alien, and has no options for the desktop entry or the dependencies.
    """
    with tempfile.TemporaryDirectory() as staging_directory:
        root = Path(staging_directory, "debian", "mexhat")
        executable = f"/{DEB_INSTALL_DIRECTORY}/mexhat"
        shutil.copytree(bundle_directory, root / DEB_INSTALL_DIRECTORY, symlinks=True)
        shared_files = menu_entry.build_linux_files([executable]) | {"doc/mexhat/copyright": build_deb_copyright()}
        menu_entry.write_files(root / "usr" / "share", shared_files)
        (root / "usr" / "bin").mkdir()
        (root / "usr" / "bin" / "mexhat").symlink_to(executable)
        (root / "DEBIAN").mkdir()
        files = [path for path in root.rglob("*") if path.is_file(follow_symlinks=False)]
        control = DEB_CONTROL_TEMPLATE.format(
            architecture=run_command("dpkg", "--print-architecture"),
            size_kib=sum(-(-path.stat().st_size // 1024) for path in files),
            dependencies=find_deb_dependencies(root),
        )
        (root / "DEBIAN" / "control").write_text(control)
        run_command("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, output_path)


def build_deb_copyright() -> bytes:
    reference = f"\nThe licences of the bundled libraries are in /{DEB_INSTALL_DIRECTORY}/lib/mexhat_gui/licences.\n"
    return (Path(__file__).parents[1] / "LICENSE").read_bytes() + reference.encode()


def find_deb_dependencies(root: Path) -> str:
    """Return the Depends field for the system libraries that the binaries in `root`, which is debian/mexhat, link."""
    root.with_name("control").write_text("Source: mexhat\n\nPackage: mexhat\nArchitecture: any\n")
    binaries = find_binaries(root)
    search_options = {f"-l{path.parent}" for path in binaries}
    # Standard error is captured because it has a warning for each use of a library that cx_Freeze has renamed.
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", *search_options, *map(str, binaries)]
    result = subprocess.run(command, cwd=root.parents[1], capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return result.stdout.strip().partition("=")[2]
