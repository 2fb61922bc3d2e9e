"""Offscreen Qt on Windows loads fonts only from QT_QPA_FONTDIR."""

import os
import sys
from pathlib import Path
from unittest import mock

import pytest

from mexhat_gui.ui import app


@pytest.mark.parametrize(
    ("platform", "configured", "expected"),
    [("win32", {}, str(Path("D:/Win/Fonts"))), ("win32", {"QT_QPA_FONTDIR": "own"}, "own"), ("linux", {}, None)],
)
def test_font_directory_is_set_before_qt_starts(platform, configured, expected):
    with (
        mock.patch.dict(os.environ, {"SYSTEMROOT": "D:/Win", **configured}, clear=True),
        mock.patch.object(sys, "platform", platform),
        mock.patch.object(app.QApplication, "instance", return_value=None),
        mock.patch.object(app, "Application", side_effect=lambda arguments: os.environ.get("QT_QPA_FONTDIR")),
    ):
        assert app.get_application(offscreen=True) == expected
