"""The About dialog: version information and licence notices."""

import platform
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QListWidget, QPlainTextEdit, QWidget

from mexhat_gui import __version__
from mexhat_gui.files.bundled import RESOURCES_DIRECTORY
from mexhat_gui.ui.style.appearance import get_font_size
from mexhat_gui.ui.widgets.controls.labels import ElidedHeading, create_label
from mexhat_gui.ui.widgets.layouts import create_hbox_layout, create_vbox_layout

NOTICES_DIRECTORY = RESOURCES_DIRECTORY.parent / "licences"  # exists only in a bundle
REPORTED_LIBRARIES = ("numpy", "numba", "scipy", "pyqtgraph", "pydantic")


def format_versions() -> str:
    """Return one line with the versions of Mexhat, Python, Qt and the main libraries."""
    libraries = ", ".join(f"{name} {version(name)}" for name in REPORTED_LIBRARIES)
    system = f"{platform.system()} {platform.machine()}"
    return f"Mexhat {__version__} on {system}, with Python {platform.python_version()}, Qt {qVersion()}, {libraries}"


def find_license_paths() -> dict[str, Path]:
    """Return the licence file of each component by title."""
    project_paths = {
        "Mexhat": RESOURCES_DIRECTORY.parent / "LICENSE",
        "Inter (font)": RESOURCES_DIRECTORY / "fonts" / "OFL.txt",
    }
    notice_paths = sorted(NOTICES_DIRECTORY.glob("*.txt"), key=lambda path: path.name.lower())
    return project_paths | {path.stem: path for path in notice_paths}


class AboutDialog(QDialog):
    """Shows the versions, and the licence of the component that is selected in a list."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Mexhat")
        self.finished.connect(self.deleteLater)
        em_size, paths = get_font_size(self), find_license_paths()
        icon_label = QLabel(pixmap=self.windowIcon().pixmap(5 * em_size))
        self.version_label = create_label(format_versions(), wraps=True)
        self.version_label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        summary_label = create_label(
            "Watch neurons compete. Free software, built on Qt, which it uses under the LGPL.", wraps=True
        )
        self.component_list, self.license_view = QListWidget(), QPlainTextEdit(readOnly=True)
        self.component_list.setAccessibleName("Components")
        self.component_list.setFixedWidth(17 * em_size)
        self.component_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.component_list.addItems(list(paths))
        self.license_view.setAccessibleName("Licence")
        self.component_list.currentTextChanged.connect(
            lambda name: self.license_view.setPlainText(paths[name].read_text("utf-8"))
        )
        self.component_list.setCurrentRow(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        header_layout = create_hbox_layout(None, icon_label, gap=em_size)
        header_layout.addLayout(
            create_vbox_layout(
                None, ElidedHeading("Mexhat", "page"), summary_label, self.version_label, gap=em_size // 4
            ),
            1,
        )
        main_layout = create_vbox_layout(self, gap=em_size, margins=(em_size, em_size, em_size, em_size))
        main_layout.addLayout(header_layout)
        main_layout.addLayout(create_hbox_layout(None, self.component_list, self.license_view, gap=em_size), 1)
        main_layout.addWidget(buttons)
        self.resize(min(66 * em_size, parent.width()), min(42 * em_size, parent.height()))
