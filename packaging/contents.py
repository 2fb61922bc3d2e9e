"""The options of cx_Freeze's build_exe command that select the bundle's modules and files."""

import sys
import zoneinfo
from pathlib import Path

# Packages that are included with all submodules, because some are imported by a computed name.
INCLUDED_PACKAGES = ["mexhat_gui", "pyqtgraph"]
# pyqtgraph imports these at start-up. cx_Freeze excludes pydoc by default and cannot resolve the other two names.
INCLUDED_MODULES = ["pydoc", "PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"]
EXCLUDED_MODULES = [
    *("tkinter", "readline", "curses", "_curses", "sqlite3", "ssl", "_ssl", "_hashlib", "_uuid", "_remote_debugging"),
    *("setuptools", "pkg_resources", "PIL.ImageQt"),
    *("numba.pycc", "numba.tests", "numba.testing", "numba.cuda.tests"),
    *("pyqtgraph.examples", "pyqtgraph.jupyter", "pyqtgraph.opengl"),
    # Only the MAT-file reader is used. The other subpackages would add tens of megabytes and a second OpenBLAS.
    *(f"scipy.{name}" for name in ("cluster", "constants", "datasets", "differentiate", "fft", "fftpack", "integrate")),
    *(f"scipy.{name}" for name in ("interpolate", "linalg", "ndimage", "odr", "optimize", "signal", "spatial")),
    *(f"scipy.{name}" for name in ("special", "stats", "sparse.csgraph", "sparse.linalg")),
    *(f"PySide6.Qt{name}" for name in ("Network", "DBus", "Test", "UiTools")),
]
# Extension modules are also copied as package data, which only a file pattern prevents.
EXCLUDED_EXTENSION_MODULES = ["_avif", "_imagingft", "_imagingcms", "_imagingtk", "omppool", "tbbpool"]
# On Windows cx_Freeze copies every DLL of a wheel. Elsewhere it copies only the dependencies of modules and plugins.
WINDOWS_QT_LIBRARIES = ["Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets"]
QT_PLUGINS = [
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen", "qsvgicon", "qjpeg", "qxdgdesktopportal"),
    *("xdg-shell", "adwaita", "bradient", "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
]
# Linux libraries that a desktop may lack. All others must come from the user's system: an old libstdc++ breaks a new
# graphics driver, and an old fontconfig cannot parse a new configuration.
BUNDLED_SYSTEM_LIBRARIES = [
    *("libxkbcommon", "libxkbcommon-x11"),
    *(f"libxcb-{name}" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
]


def get_content_options() -> dict[str, list[str]]:
    """Return the build_exe options. A pattern in bin_includes takes precedence over both kinds of exclusion."""
    excluded_directories = list(zoneinfo.TZPATH)  # pydantic imports zoneinfo, but Mexhat uses no time zone
    if sys.platform == "linux":
        # conda-forge's Python has its own libstdc++ and libz there. The base executable links Python statically.
        excluded_directories.append(str(Path(sys.base_prefix, "lib")))
    return {
        "packages": INCLUDED_PACKAGES,
        "includes": INCLUDED_MODULES,
        "excludes": EXCLUDED_MODULES,
        "bin_includes": [
            *(f"plugins/*/{prefix}{name}.*" for name in QT_PLUGINS for prefix in ("", "lib")),
            *(f"Qt6{name}.dll" for name in WINDOWS_QT_LIBRARIES),
            *(f"{name}.so*" for name in BUNDLED_SYSTEM_LIBRARIES),
        ],
        "bin_excludes": [
            *("plugins/*/*", "plugins/*/*/*", "translations/*.qm"),
            *("Qt6*.dll", "*plugin.dll", "pyside6qml.*", "opengl32sw.dll"),
            *(f"{name}.*" for name in EXCLUDED_EXTENSION_MODULES),
        ],
        "bin_path_excludes": excluded_directories,
    }
