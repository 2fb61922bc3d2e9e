"""The application's theme, font and font size."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QDir
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from mexhat_gui.files.bundled import RESOURCES_DIRECTORY
from mexhat_gui.ui.style.style_sheet import STYLES_DIRECTORY, build_color_style_sheet, build_metrics_style_sheet
from mexhat_gui.ui.style.theme import THEMES, Theme


@dataclass
class _AppliedStyle:
    theme: Theme = THEMES["light"]
    font_size: int | None = None  # None until the first `apply_theme`


_applied_style = _AppliedStyle()


def get_theme() -> Theme:
    """Return the theme that was last applied."""
    return _applied_style.theme


def apply_theme(theme: Theme, font_size: int) -> None:
    """Set the application's palette, style sheet and font. `font_size` is in pixels."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if _applied_style == _AppliedStyle(theme, font_size):
        return
    if _applied_style.font_size is None:
        app.setStyle("Fusion")
        QDir.setSearchPaths("styles", [str(STYLES_DIRECTORY)])
    _applied_style.theme, _applied_style.font_size = theme, font_size
    app.setFont(get_font(font_size))
    app.setPalette(_create_palette(theme))
    app.setStyleSheet(build_color_style_sheet(theme) + build_metrics_style_sheet(font_size))


def set_font_size(widget: QWidget, font_size: int) -> None:
    """Set the font size of `widget` and its descendants. Under a style sheet, `setFont` does not propagate."""
    if widget.styleSheet() != (sheet := build_metrics_style_sheet(font_size)):
        widget.setStyleSheet(sheet)


@lru_cache(maxsize=256)
def get_font(font_size: int, bold: bool = False) -> QFont:
    """Return the bundled font. It is unhinted, so that text keeps its proportions at any scale."""
    font = QFont(_load_font_family())
    font.setPixelSize(max(1, font_size))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("calt"), 0)  # in a PDF, Inter's contextual = + ( cannot be searched for or copied
    return font


def get_font_size(widget: QWidget) -> int:
    """Return the font size of `widget` in pixels, which is the em of its other sizes."""
    widget.ensurePolished()
    return widget.font().pixelSize()


def _create_palette(theme: Theme) -> QPalette:
    role_type = QPalette.ColorRole
    text_roles = role_type.WindowText, role_type.Text, role_type.ButtonText
    palette = QPalette(QColor(theme.input_background), QColor(theme.background))
    for color, roles in (
        (theme.foreground, (*text_roles, role_type.HighlightedText)),
        (theme.background, (role_type.Base,)),
        (theme.input_background, (role_type.AlternateBase,)),
        (theme.muted_foreground, (role_type.PlaceholderText,)),
        (theme.get_readable_color(theme.excitation), (role_type.Link, role_type.Accent)),
        (theme.highlight, (role_type.Highlight,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(color))
    for role in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.disabled_foreground))
    return palette


@cache
def _load_font_family() -> str:
    paths = sorted((RESOURCES_DIRECTORY / "fonts").glob("*.otf"))
    font_ids = [QFontDatabase.addApplicationFont(str(path)) for path in paths]
    return QFontDatabase.applicationFontFamilies(font_ids[0])[0]
