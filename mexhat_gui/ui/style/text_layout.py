"""Text measurement and layout. Results are cached, because most of a frame's text equals that of the previous frame."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QStaticText, QTextCharFormat, QTextLayout, QTextOption

from mexhat_gui.core.explanation import ColorRole, TextSpan
from mexhat_gui.ui.style import appearance
from mexhat_gui.ui.style.theme import Theme

Align = Literal["left", "center", "right"]

MIN_LENGTH_FRACTION = 0.98  # allows for the rounding of glyph advances at another font size


@lru_cache(maxsize=4096)
def measure_text_width(text: str, font_size: int, is_bold: bool = False) -> float:
    """Return the width of one line of `text` in pixels."""
    return QFontMetricsF(appearance.get_font(font_size, is_bold)).horizontalAdvance(text)


@lru_cache(maxsize=256)
def measure_text_height(text: str, font_size: int, is_bold: bool, width: float) -> float:
    """Return the height of `text` in pixels when it is wrapped to `width`."""
    return _wrap_text(text, [], font_size, is_bold, "left", width).boundingRect().height()


@lru_cache(maxsize=1024)
def shape_text_line(text: str, font_size: int, is_bold: bool) -> tuple[QStaticText, float]:
    """Return the shaped glyphs of one line, and the font's ascent."""
    static_text = QStaticText(text)
    static_text.setTextFormat(Qt.TextFormat.PlainText)
    return static_text, QFontMetricsF(appearance.get_font(font_size, is_bold)).ascent()


@lru_cache(maxsize=128)
def fit_text_lines(
    spans: tuple[TextSpan, ...], font_size: int, is_bold: bool, align: Align, width: float, height: float, theme: Theme
) -> QTextLayout:
    """Return `spans` wrapped to `width`, with `font_size` reduced until the whole text fits in `height`."""
    text, formats = "".join(span.text for span in spans), _create_formats(spans, theme)
    while True:
        layout = _wrap_text(text, formats, font_size, is_bold, align, width)
        if layout.boundingRect().height() <= height + 1 or font_size <= 1:
            return layout
        # The text's length gives a lower bound on the line count, which rules out most sizes without a layout.
        length_em = sum(layout.lineAt(index).naturalTextWidth() for index in range(layout.lineCount())) / font_size
        while (font_size := font_size - max(1, font_size // 12)) > 1:
            min_line_count = math.ceil(MIN_LENGTH_FRACTION * length_em * font_size / max(1.0, width))
            if min_line_count * measure_text_height("0", font_size, is_bold, 10.0 * font_size) <= height + 1:
                break


def _create_formats(spans: Sequence[TextSpan], theme: Theme) -> list[QTextLayout.FormatRange]:
    formats, start = [], 0
    for span in spans:
        span_format = QTextLayout.FormatRange()
        span_format.start, span_format.length = start, (length := len(span.text.encode("utf-16-le")) // 2)
        span_format.format = _get_role_format(span.color_role, theme)
        formats.append(span_format)
        start += length
    return formats


@lru_cache(maxsize=256)
def _get_role_format(role: ColorRole, theme: Theme) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setForeground(QColor(theme.get_readable_color(theme.get_role_color(role))))
    if role == "result":
        char_format.setFontWeight(QFont.Weight.DemiBold)
    return char_format


def _wrap_text(
    text: str, formats: list[QTextLayout.FormatRange], font_size: int, is_bold: bool, align: Align, width: float
) -> QTextLayout:
    layout = QTextLayout(text.replace("\n", "\u2028"), appearance.get_font(font_size, is_bold))
    layout.setCacheEnabled(True)
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if align == "center" else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
