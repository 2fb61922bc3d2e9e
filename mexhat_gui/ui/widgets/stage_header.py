"""The header of a stage: its title, step counter and status."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF

from mexhat_gui.core.explanation import TextSpan
from mexhat_gui.ui.style.painter import ThemedPainter
from mexhat_gui.ui.style.text_layout import measure_text_height, measure_text_width
from mexhat_gui.ui.widgets.stage_content import CounterText, StageContent

PRESENTATION_COUNTER_SCALE = 1.72
MIN_HEIGHT_EM = 2.1
MAX_HEIGHT_EM = 4.0  # three lines; a longer text is set in a smaller font
GAP_EM = 0.8


class HeaderStyle(NamedTuple):
    """The font sizes of a header as multiples of the stage's font size, and the length of its counter."""

    title_scale: float = 1.0
    counter_scale: float = 1.0
    counter_length: Literal["full", "short"] = "short"
    height: float = 0.0  # pixels

    def select_counter(self, counter: CounterText) -> str:
        """Return the text of `counter` that this style shows."""
        return counter[CounterText._fields.index(self.counter_length)]


# In order of preference.
EDITOR_STYLES = (
    HeaderStyle(1.28, 1.28, "full"),
    HeaderStyle(1.1, 1.1, "full"),
    HeaderStyle(1.1, 1.1, "short"),
    HeaderStyle(1.0, 1.0, "short"),
)
PRESENTATION_STYLES = (
    HeaderStyle(1.28, PRESENTATION_COUNTER_SCALE, "short"),
    HeaderStyle(1.0, PRESENTATION_COUNTER_SCALE, "short"),
    HeaderStyle(1.0, 1.28, "short"),
)


def select_header_style(
    contents: Sequence[StageContent], width: float, font_size: int, is_presentation: bool
) -> HeaderStyle:
    """Return one style for all stages, so that their plots align. Titles wrap if no style fits on one line."""
    headers = tuple((content.title, content.widest_counter) for content in contents)
    return _select_style(headers, width, font_size, is_presentation)


@lru_cache(maxsize=32)
def _select_style(
    headers: tuple[tuple[str, CounterText], ...], width: float, em: int, is_presentation: bool
) -> HeaderStyle:
    styles = PRESENTATION_STYLES if is_presentation else EDITOR_STYLES
    for style in styles:
        if all(compute_free_width(title, counter, style, width, em) >= 0 for title, counter in headers):
            return style._replace(height=MIN_HEIGHT_EM * em)
    style = styles[-1]
    heights = [
        _measure_row_height(title, True, compute_free_width("", counter, style, width, em), em)
        for title, counter in headers
    ]
    return style._replace(height=max(heights))


def compute_status_row_height(
    content: StageContent, style: HeaderStyle, width: float, button_width: float, font_size: int
) -> float:
    """Return the height of the row below the header that holds the status, or 0 if the status needs no row."""
    if not content.status or content.is_status_transient:
        return 0.0
    if _is_status_beside_counter(content, style, width - button_width, font_size):
        return 0.0
    return _measure_row_height(content.status, False, width - button_width, font_size)


def draw_header(
    painter: ThemedPainter, content: StageContent, style: HeaderStyle, rect: QRectF, button_width: float
) -> None:
    """Draw the header in `rect`. Any height of `rect` beyond `style.height` is the status row."""
    em, center_y = round(painter.font_size), rect.top() + style.height / 2
    title_rect, has_counter = QRectF(rect.left(), rect.top(), rect.width(), style.height), True
    if rect.height() > style.height:
        status_rect = rect.adjusted(0, style.height, -button_width, 0)
        painter.draw_paragraph(status_rect, [TextSpan(content.status, "muted")])
    elif content.status:
        right = rect.right() - button_width
        right -= painter.draw_text((right, center_y), content.status, painter.theme.muted_foreground, 1, False, "right")
        title_rect.setRight(right - GAP_EM * em)
        has_counter = _is_status_beside_counter(content, style, rect.width() - button_width, em)
    if has_counter and (counter := style.select_counter(content.counter)):
        painter.draw_text((title_rect.right(), center_y), counter, "", style.counter_scale, True, "right")
        title_rect.setWidth(compute_free_width("", content.widest_counter, style, title_rect.width(), em))
    if title_rect.width() > em and painter.is_exposed(title_rect):
        painter.draw_paragraph(title_rect, [TextSpan(content.title)], style.title_scale, True)


def _is_status_beside_counter(content: StageContent, style: HeaderStyle, width: float, em: int) -> bool:
    free_width = compute_free_width(content.title, content.widest_counter, style, width, em)
    return free_width >= measure_text_width(content.status, em) + GAP_EM * em


def compute_free_width(title: str, counter: CounterText, style: HeaderStyle, width: float, em: int) -> float:
    """Return what remains of `width` beside `title` and `counter`, in pixels."""
    title_width = measure_text_width(title, round(style.title_scale * em), True)
    counter_width = measure_text_width(style.select_counter(counter), round(style.counter_scale * em), True)
    return width - math.ceil(title_width) - counter_width - GAP_EM * em


def _measure_row_height(text: str, is_bold: bool, width: float, em: int) -> float:
    height = measure_text_height(text, em, is_bold, max(em, width)) + 0.3 * em
    return min(max(MIN_HEIGHT_EM * em, height), MAX_HEIGHT_EM * em)
