"""The font size and margins of a slide, which the presentation view and exports share."""

from PySide6.QtCore import QMargins, QSize

FONT_SIZE_AT_1080P = 28  # pixels
MIN_FONT_SIZE = 6


def compute_slide_font_size(size: QSize, zoom: float) -> int:
    """Return the font size in pixels for a slide of `size` pixels."""
    return max(MIN_FONT_SIZE, round(FONT_SIZE_AT_1080P * zoom * min(size.height() / 1080, size.width() / 1440)))


def compute_slide_margins(font_size: int) -> QMargins:
    """Return the margins around a slide's content."""
    return QMargins(font_size, font_size // 5, font_size, font_size // 4)
