"""The layout of a slide: its text, its caption and up to four stages. It needs no session."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtWidgets import QWidget

from mexhat_gui.ui.style.appearance import get_font_size
from mexhat_gui.ui.widgets.caption_bar import CaptionBar, compute_caption_layout
from mexhat_gui.ui.widgets.drawn_widget import DrawnWidget
from mexhat_gui.ui.widgets.slide_text import SlideTextView, compute_slide_text_layout
from mexhat_gui.ui.widgets.stage_content import CaptionContent, SlideText, StageContent
from mexhat_gui.ui.widgets.stage_header import select_header_style
from mexhat_gui.ui.widgets.stage_view import StageView

EDITOR_CAPTION_GAP = 8  # pixels
EDITOR_SLIDE_SIZE_EM = 52, 36  # in the editor, slide text scales with the view, so that it wraps as it is presented


def compute_stage_rects(stage_count: int, rect: QRect, font_size: int, is_presentation: bool) -> list[QRect]:
    """Divide `rect` into one row of stages, or into two columns if that makes the plots closer to square."""
    gap = (1.2 if is_presentation else 0.55) * font_size
    non_plot_height = (4 if is_presentation else 12) * font_size

    def compute_plot_side(column_count: int) -> float:
        height = rect.height() / math.ceil(stage_count / column_count)
        return min(rect.width() / column_count, 1.3 * (height - non_plot_height))

    column_count = stage_count if stage_count <= 2 else max((stage_count, 2), key=compute_plot_side)
    width = (rect.width() + gap) / column_count
    height = (rect.height() + gap) / math.ceil(stage_count / column_count)
    size = QSize(int(width - gap), int(height - gap))
    corners = [(index % column_count * width, index // column_count * height) for index in range(stage_count)]
    return [QRect(rect.topLeft(), size).translated(round(left), round(top)) for left, top in corners]


class SlideView(QWidget):
    """Positions a caption bar and the stage views that are its children. `fixed_font_size` overrides the font."""

    def __init__(self, is_presentation: bool) -> None:
        self._stages: dict[StageView, StageContent] = {}
        self._caption: CaptionContent | None = None
        super().__init__()
        self.is_presentation = is_presentation
        self.fixed_font_size = 0
        self.text_view = SlideTextView(self, is_presentation)
        self.caption_bar = CaptionBar(self, is_presentation)

    def set_content(self, caption: CaptionContent, stages: Mapping[StageView, StageContent]) -> None:
        """Show each of `stages` with its content, hide the other views, and lay everything out at once."""
        hidden_views = self._stages.keys() - stages.keys()
        self._caption, self._stages = caption, dict(stages)
        for view in hidden_views:
            view.hide()
        self._update_layout(caption)

    def get_text_widgets(self) -> list[DrawnWidget]:
        """Return the widgets that show text outside the stages, in drawing order."""
        return [widget for widget in (self.text_view, self.caption_bar) if not widget.isHidden()]

    def event(self, event: QEvent) -> bool:
        is_handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self._caption:
            self._update_layout(self._caption)
        return is_handled

    def _position_text(self, caption: CaptionContent, em: int) -> QRect:
        """Position the slide text and the caption, and return the area that remains for the stages."""
        text, has_stages = caption.slide_text, bool(self._stages)
        layout = compute_caption_layout(caption, self.width(), self.height(), em, self.is_presentation)
        caption_height = (
            layout.height + EDITOR_CAPTION_GAP if layout.height and not self.is_presentation else layout.height
        )
        is_caption_below = bool(text.title or text.body or text.image)
        rect, text_layout = self.rect().adjusted(0, 0, 0, -caption_height if is_caption_below else 0), None
        if not self.is_presentation:
            em = max(1, round(min(self.width() / EDITOR_SLIDE_SIZE_EM[0], self.height() / EDITOR_SLIDE_SIZE_EM[1])))
            if is_caption_below and not has_stages:
                rect.setHeight(min(rect.height(), EDITOR_SLIDE_SIZE_EM[1] * em))
        text_height = rect.height()
        if text != SlideText(is_cover=text.is_cover) or not has_stages:
            text_layout = compute_slide_text_layout(
                text, rect.width(), rect.height(), em, has_stages, self.is_presentation
            )
            free_rect = text_layout.free_rect.toRect()
            self.text_view.resize(
                rect.width(), rect.height() if is_caption_below or not has_stages else free_rect.top()
            )
            rect = free_rect
        self.text_view.set_text_layout(text_layout)
        caption_top = text_height + caption_height - layout.height if is_caption_below else rect.top()
        self.caption_bar.setGeometry(0, caption_top, self.width(), layout.height)
        self.caption_bar.set_content(caption, layout)
        return rect if is_caption_below else rect.adjusted(0, caption_height, 0, 0)

    def _update_layout(self, caption: CaptionContent) -> None:
        em = self.fixed_font_size or get_font_size(self)
        rect = self._position_text(caption, em)
        if not self._stages:
            return
        stage_rects = compute_stage_rects(len(self._stages), rect, em, self.is_presentation)
        for view, stage_rect in zip(self._stages, stage_rects, strict=True):
            view.setGeometry(stage_rect)
        width = min(view.get_content_width(em) for view in self._stages)
        header_style = select_header_style(list(self._stages.values()), width, em, self.is_presentation)
        status_height = max(view.set_content(content, header_style, em) for view, content in self._stages.items())
        for view in self._stages:
            view.lay_out(status_height, em)  # one height, so that compared plots stay aligned
            view.show()
