"""The explanation below a stage's plots: the phase, the formula, the formula with this step's numbers, a sentence."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from mexhat_gui.core.explanation import TextSpan
from mexhat_gui.ui.style.appearance import get_font_size
from mexhat_gui.ui.style.formulas import FORMULA_FONT_SIZE
from mexhat_gui.ui.style.painter import ThemedPainter
from mexhat_gui.ui.style.text_layout import Align
from mexhat_gui.ui.widgets.drawn_widget import DrawnWidget, take_rect_strip
from mexhat_gui.ui.widgets.stage_content import ExplanationContent, StageContent

type RowName = Literal["phases", "formula", "numbers", "formula_and_numbers", "sentence"]
type RowHeights = dict[RowName, float]  # in em, from top to bottom

NUMBERS_FONT_SCALE = 1.3
MIN_INLINE_FORMULA_WIDTH_EM = 60  # in the presentation view, a wider box has the formula beside the numbers


def select_explanation_rows(
    content: StageContent, width_em: float, height_em: float, is_presentation: bool
) -> RowHeights:
    """Return the rows that a stage of the given size has space for. The plots have priority."""
    if not content.shows_explanation:
        return {}
    has_long_vectors = content.explanation is not None and content.explanation.has_long_vectors
    extra_height = 1.3 if has_long_vectors and width_em < 60 else 0.0
    if is_presentation:
        if width_em < 24 or height_em < 20:
            return {}
        has_vectors = content.explanation is not None and content.explanation.has_vectors
        has_formula = width_em > MIN_INLINE_FORMULA_WIDTH_EM and not has_vectors
        name: RowName = "formula_and_numbers" if has_formula else "numbers"
        rows = {name: (2.4 if width_em > 50 else 3.2) + extra_height}
        if content.is_single and not content.has_caption:
            rows["sentence"] = 1.5
        return rows
    sentence_height = 1.5 if width_em > 42 else 2.6
    numbers_height = (1.9 if width_em > 36 else 2.6) + extra_height
    if height_em > 38:
        return {"phases": 1.5, "formula": 2.55, "numbers": numbers_height, "sentence": sentence_height}
    return {"numbers": numbers_height, "sentence": sentence_height} if height_em > 25 else {}


class ExplanationBox(DrawnWidget):
    """Shows the `rows` of an `ExplanationContent`. The formula is supplied separately, already typeset."""

    def __init__(self, parent: QWidget, is_presentation: bool) -> None:
        super().__init__(parent, is_presentation)
        self.content: ExplanationContent | None = None
        self.rows: RowHeights = {}
        self.formula_svg = b""
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Explanation")

    def set_content(self, content: ExplanationContent | None, rows: RowHeights) -> None:
        """Show the `rows` of `content`, or an empty box."""
        if (content, rows) == (self.content, self.rows):
            return
        previous, previous_rows, self.content, self.rows = self.content, self.rows, content, rows
        if content and previous and rows == previous_rows:
            for name, rect in self._lay_out_rows(get_font_size(self)):
                if _get_row_spans(content, name) != _get_row_spans(previous, name):
                    self.update(rect.toAlignedRect())
        else:
            self.update()
        numbers = "".join(span.text for span in content.explanation.numbers) if content else ""
        self.setAccessibleDescription(f"{numbers}. {content.explanation.sentence}" if content else "")

    def set_formula_svg(self, formula_svg: bytes) -> None:
        """Show the result of `render_formula_svg`, or no formula if `formula_svg` is empty."""
        if formula_svg != self.formula_svg:
            self.formula_svg = formula_svg
            self.update()

    def get_visible_formula(self) -> str:
        """Return the LaTeX source of the formula, or "" if the layout has no space for it."""
        is_visible = "formula" in self.rows or "formula_and_numbers" in self.rows
        return self.content.explanation.formula if self.content and is_visible else ""

    def draw(self, painter: ThemedPainter) -> None:
        theme, em = painter.theme, painter.font_size
        if self.is_presentation:
            painter.fill_background(QRectF(self.rect()), theme.background)
        else:
            painter.draw_panel(QRectF(self.rect()), theme.input_background, "", 0, 0.45 * em, theme.background)
        if self.content is None:
            return
        alignment: Align = "center" if self.is_presentation else "left"
        font_scales = {"phases": painter.small_font_scale, "sentence": 1.0}
        for name, row in self._lay_out_rows(em):
            if not painter.is_exposed(row):
                continue
            if name == "formula":
                self._draw_formula(painter, row)
            else:
                spans, font_scale = _get_row_spans(self.content, name), font_scales.get(name, NUMBERS_FONT_SCALE)
                painter.draw_paragraph(row, spans, font_scale, False, alignment)

    def _lay_out_rows(self, em: float) -> Iterator[tuple[RowName, QRectF]]:
        """Yield each row with its rectangle. A shared row is yielded as "formula" and "numbers"."""
        rect = QRectF(self.rect())
        if not self.is_presentation:
            margin = (rect.height() - em * sum(self.rows.values())) / 2
            rect.adjust(0.8 * em, margin, -0.8 * em, -margin)
        for name, height_em in self.rows.items():
            row = take_rect_strip(rect, height_em * em)
            if name == "formula_and_numbers":
                yield "formula", row.adjusted(0, 0, -0.67 * row.width(), 0)
                yield "numbers", row.adjusted(0.34 * row.width(), 0, 0, 0)
            else:
                yield name, row

    def _draw_formula(self, painter: ThemedPainter, rect: QRectF) -> None:
        if not self.formula_svg:
            return
        renderer = _create_renderer(self.formula_svg)
        view_box, font_scale = renderer.viewBoxF(), NUMBERS_FONT_SCALE * painter.font_size / FORMULA_FONT_SIZE
        size = view_box.size() * min(font_scale, rect.width() / view_box.width(), rect.height() / view_box.height())
        left = rect.center().x() - size.width() / 2 if self.is_presentation else rect.left()
        target = QRectF(round(left), round(rect.center().y() - size.height() / 2), size.width(), size.height())
        if painter.is_vector:
            renderer.render(painter.painter, target)
        else:
            pixmap = _render_pixmap(self.formula_svg, size.width(), size.height(), painter.pixel_ratio)
            painter.painter.drawPixmap(target.topLeft(), pixmap)


def _get_row_spans(content: ExplanationContent, name: RowName) -> Sequence[TextSpan]:
    match name:
        case "phases":
            return content.phase_spans
        case "numbers":  # a no-break space keeps each vector on one line
            return [TextSpan(text.replace(", ", ",\u00a0"), role) for text, role in content.explanation.numbers]
        case "sentence":
            return [TextSpan(content.explanation.sentence, "muted")]
    return ()


@lru_cache(maxsize=32)
def _create_renderer(svg: bytes) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg))


@lru_cache(maxsize=32)
def _render_pixmap(svg: bytes, width: float, height: float, pixel_ratio: float) -> QPixmap:
    pixmap = QPixmap(int(width * pixel_ratio) + 2, int(height * pixel_ratio) + 2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _create_renderer(svg).render(painter, QRectF(0, 0, width * pixel_ratio, height * pixel_ratio))
    pixmap.setDevicePixelRatio(pixel_ratio)
    return pixmap
