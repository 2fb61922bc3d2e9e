"""The layout and frame of one stage. It needs no session, so the window, the presentation view and exports share it."""

from PySide6.QtCore import QRect, QRectF, Signal
from PySide6.QtWidgets import QWidget

from mexhat_gui.ui.plots.plot_panel import PlotPanel
from mexhat_gui.ui.style.painter import ThemedPainter
from mexhat_gui.ui.widgets.controls.buttons import Button
from mexhat_gui.ui.widgets.controls.slider import Slider
from mexhat_gui.ui.widgets.detail_pane import DetailPane
from mexhat_gui.ui.widgets.drawn_widget import DrawnWidget, take_rect_strip
from mexhat_gui.ui.widgets.explanation_box import ExplanationBox, select_explanation_rows
from mexhat_gui.ui.widgets.stage_content import StageContent
from mexhat_gui.ui.widgets.stage_header import HeaderStyle, compute_free_width, compute_status_row_height, draw_header

EDITOR_MARGIN_EM = 0.9  # at the left and right
CONTROLLED_PADDING_EM = 0.3  # inside the frame around the header of a controlled stage


class StageView(DrawnWidget):
    """Draws the header and the explanation, and positions the widgets that its owner assigns and fills.

    `SlideView` sets the geometry and calls `set_content` and `lay_out`.
    """

    layout_changed = Signal()

    plot_widget: PlotPanel
    detail_widget: DetailPane

    def __init__(self, parent: QWidget, is_presentation: bool) -> None:
        super().__init__(parent, is_presentation)
        self.content, self.header_style = StageContent(), HeaderStyle()
        self.toolbar: QWidget | None = None
        self.explanation = ExplanationBox(self, is_presentation)
        self.scrubber = Slider("Timeline", "excite", self)
        self.scrubber.setVisible(not is_presentation)
        self.status_button = Button("", "filled", parent=self)
        self.is_detail_visible = False
        self._header_rect, self._button_width = QRectF(), 0.0
        self._layout_key: tuple[object, ...] = ()

    def get_content_width(self, font_size: int) -> float:
        """Return the width inside the margins, in pixels."""
        return self.width() - (0 if self.is_presentation else 2 * EDITOR_MARGIN_EM * font_size)

    def set_content(self, content: StageContent, header_style: HeaderStyle, font_size: int) -> float:
        """Show `content`, and return the height that its status needs below the header. Call `lay_out` afterward."""
        previous, previous_style = self.content, self.header_style
        self.content, self.header_style, em = content, header_style, font_size
        self.plot_widget.set_digit_limit(content.digit_limit)
        self.detail_widget.set_digit_limit(content.digit_limit)
        if content.action_text != previous.action_text:
            self.status_button.setText(content.action_text)
            self.status_button.setAccessibleName(content.action_text)
        self._button_width = self.status_button.sizeHint().width() + 0.5 * em if content.action_text else 0.0
        self._repaint_header(previous, previous_style, em)
        return compute_status_row_height(content, header_style, self.get_content_width(em), self._button_width, em)

    def lay_out(self, status_height: float, font_size: int) -> None:
        """Lay the stage out for its current size, with `status_height` pixels for the status row."""
        content, em = self.content, font_size
        rows = select_explanation_rows(content, self.width() / em, self.height() / em, self.is_presentation)
        self.explanation.set_content(content.explanation, rows)
        header_height = 0.0
        if content.status or not (self.is_presentation and content.is_single):  # the caption bar replaces the header
            header_height = self.header_style.height + status_height
        layout_key = (
            (self.size(), em, header_height, self._button_width, rows),
            (content.detail_width_share, content.is_highlighted, content.is_controlled),
        )
        if layout_key != self._layout_key:
            self._layout_key = layout_key
            self._update_layout(header_height, em)

    def draw(self, painter: ThemedPainter) -> None:
        theme = painter.theme
        if not self.is_presentation:
            color, width = (theme.excitation, 2.0) if self.content.is_highlighted else (theme.border, 1.0)
            rect = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            painter.draw_panel(rect, theme.background, color, width, 0.5 * painter.font_size)
        if self.content.is_controlled:
            rect = self._header_rect.adjusted(1, 1, -1, -1)
            painter.draw_box(rect, theme.highlight, theme.excitation, 2.0, 0.3 * painter.font_size)
        if not self._header_rect.isEmpty() and painter.is_exposed(self._header_rect):
            padding = CONTROLLED_PADDING_EM * painter.font_size if self.content.is_controlled else 0.0
            rect = self._header_rect.adjusted(padding, 0, -padding, 0)
            draw_header(painter, self.content, self.header_style, rect, self._button_width)

    def _repaint_header(self, previous: StageContent, previous_style: HeaderStyle, em: int) -> None:
        """Schedule a paint of what differs from `previous`, which during playback is only the counter."""
        content, style = self.content, self.header_style
        rect = self._header_rect.adjusted(0, 0, 0, -2)  # excludes the toolbar, to save its repaint
        previous_texts = previous.title, previous.status, previous.widest_counter, previous_style
        if (content.title, content.status, content.widest_counter, style) != previous_texts:
            self.update(rect.toRect())
        elif content.counter != previous.counter:
            title_width = (
                0.0 if content.status else compute_free_width("", content.widest_counter, style, rect.width(), em)
            )
            self.update(rect.adjusted(title_width + 1, 0, 0, 0).toRect())

    def _update_layout(self, header_height: float, em: int) -> None:
        rect = QRectF(self.rect())
        if not self.is_presentation:
            rect.adjust(EDITOR_MARGIN_EM * em, 0.45 * em, -EDITOR_MARGIN_EM * em, -0.5 * em)
            self.scrubber.setGeometry(take_rect_strip(rect, 1.7 * em, is_at_bottom=True, gap=0.25 * em).toRect())
        self._header_rect = take_rect_strip(rect, header_height)
        self._position_button()
        if self.toolbar:
            self.toolbar.setGeometry(take_rect_strip(rect, 1.9 * em, gap=0.3 * em).toRect())
        padding_em, gap_em = (0.0, 0.2) if self.is_presentation else (0.7, 0.4)
        if rows := self.explanation.rows:
            height = (sum(rows.values()) + padding_em) * em
            self.explanation.setGeometry(take_rect_strip(rect, height, is_at_bottom=True, gap=gap_em * em).toRect())
        self.explanation.setVisible(bool(rows))
        self._position_detail(rect, em)
        self.plot_widget.setGeometry(rect.toRect())
        self.update()
        self.layout_changed.emit()

    def _position_button(self) -> None:
        """Center the button in the row that holds the status."""
        row = QRectF(self._header_rect)
        if row.height() > self.header_style.height:
            take_rect_strip(row, self.header_style.height)
        size = self.status_button.sizeHint()
        left, top = round(row.right() - size.width()), round(row.center().y() - size.height() / 2)
        self.status_button.setGeometry(QRect(left, top, size.width(), size.height()))
        self.status_button.setVisible(bool(self.content.action_text))

    def _position_detail(self, rect: QRectF, em: int) -> None:
        """Take the detail's space from `rect`: beside the plots in a wide stage, and below them in a tall one."""
        is_beside = rect.width() > 1.45 * rect.height() and rect.width() > 40 * em
        self.is_detail_visible = self.content.detail_width_share > 0 and (is_beside or rect.height() > 19 * em)
        self.detail_widget.setVisible(self.is_detail_visible)
        if self.is_detail_visible and is_beside:
            plot_width = (1 - self.content.detail_width_share) * rect.width()
            self.detail_widget.setGeometry(rect.adjusted(plot_width + em, 0, 0, 0).toRect())
            rect.setWidth(plot_width)
        elif self.is_detail_visible:
            strip = take_rect_strip(rect, 0.44 * rect.height(), is_at_bottom=True, gap=0.3 * em)
            self.detail_widget.setGeometry(strip.toRect())
