import numpy as np
from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QWidget

from mexhat_gui import __version__
from mexhat_gui.ui.dialogs import about
from mexhat_gui.ui.style import appearance


def test_about_dialog_shows_versions_and_each_licence_as_plain_text(qtbot, tmp_path, monkeypatch):
    (tmp_path / "zlib 1.3.txt").write_text("<b>© Someone</b>", encoding="utf-8")
    monkeypatch.setattr(about, "NOTICES_DIRECTORY", tmp_path)
    qtbot.addWidget(parent := QWidget())
    appearance.set_font_size(parent, 13)
    dialog = about.AboutDialog(parent)
    for expected in (__version__, f"Qt {qVersion()}", f"numpy {np.__version__}"):
        assert expected in dialog.version_label.text()
    displayed_texts = {}
    for _ in range(dialog.component_list.count()):
        displayed_texts[dialog.component_list.currentItem().text()] = dialog.license_view.toPlainText()
        qtbot.keyClick(dialog.component_list, Qt.Key.Key_Down)
    assert displayed_texts["Mexhat"].startswith("MIT License")
    assert "SIL OPEN FONT LICENSE" in displayed_texts["Inter (font)"]
    assert displayed_texts["zlib 1.3"] == "<b>© Someone</b>"
