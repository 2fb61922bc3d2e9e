"""A QPainter wrapper for text and simple shapes outside the plots. Font sizes are multiples of its `font_size`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen
from PySide6.QtWidgets import QWidget

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.explanation import TextSpan
from mexhat_gui.ui.style import appearance
from mexhat_gui.ui.style.text_layout import Align, fit_text_lines, measure_text_width, shape_text_line

type Point2D = tuple[float, float] | FloatArray

_ANCHOR_FRACTIONS = {"left": 0.0, "center": 0.5, "right": 1.0}


class ThemedPainter:
    """Draws with `painter` in the current theme. A `fill` or `stroke` of "" is omitted, and a `width` of 0 is thin."""

    def __init__(self, painter: QPainter, font_size: float, is_presentation: bool = False) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.painter = painter
        self.font_size = font_size
        self.is_presentation = is_presentation
        self.theme = appearance.get_theme()
        self.is_vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
        self.pixel_ratio = 2.0 if self.is_vector else abs(painter.deviceTransform().m11())
        self.small_font_scale = 1.0 if is_presentation else 0.86
        self.thick_line_width = font_size / 7
        self.thin_line_width = max(1.0, font_size / 15)
        self.exposed_rect: QRectF | None = None  # in a paint event, the part of the widget that it repaints

    @classmethod
    @contextmanager
    def from_widget(cls, widget: QWidget, is_presentation: bool = False) -> Iterator[Self]:
        """Paint on `widget`, with its font size."""
        with QPainter(widget) as painter:
            yield cls(painter, appearance.get_font_size(widget), is_presentation)

    def is_exposed(self, rect: QRectF) -> bool:
        """Return whether anything drawn in `rect` can reach the device."""
        return self.exposed_rect is None or self.exposed_rect.intersects(rect)

    def measure_text(self, text: str, font_scale: float = 1.0, bold: bool = False) -> float:
        """Return the width of one line of `text`."""
        return measure_text_width(text, round(font_scale * self.font_size), bold)

    def draw_text(
        self,
        position: Point2D,
        text: str,
        color: str = "",
        font_scale: float = 1.0,
        bold: bool = False,
        align: Align = "center",
    ) -> float:
        """Draw one line, vertically centered on `position`, and return its width."""
        font_size = round(font_scale * self.font_size)
        width = measure_text_width(text, font_size, bold)
        self.painter.setFont(appearance.get_font(font_size, bold))
        self.painter.setPen(_get_color(color or self.theme.foreground))
        left, baseline = position[0] - width * _ANCHOR_FRACTIONS[align], position[1] + 0.36 * font_size
        if self.is_vector:
            self.painter.drawText(QPointF(left, baseline), text)
        else:
            static_text, ascent = shape_text_line(text, font_size, bold)
            self.painter.drawStaticText(QPointF(left, baseline - ascent), static_text)
        return width

    def draw_paragraph(
        self,
        rect: QRectF,
        spans: Sequence[TextSpan],
        font_scale: float = 1.0,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """Draw wrapped text, vertically centered in `rect`. The font is reduced if the text would not fit."""
        font_size = round(font_scale * self.font_size)
        layout = fit_text_lines(tuple(spans), font_size, bold, align, rect.width(), rect.height(), self.theme)
        top = rect.top() + max(0.0, rect.height() - layout.boundingRect().height()) / 2
        self.painter.setPen(_get_color(self.theme.foreground))
        self.painter.save()
        self.painter.setClipRect(rect.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        layout.draw(self.painter, QPointF(rect.left(), top))
        self.painter.restore()

    def configure_painter(self, fill: str = "", stroke: str = "", width: float = 0.0) -> QPainter:
        """Set the brush and the pen, and return the QPainter."""
        self.painter.setBrush(_get_color(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.setPen(_get_round_pen(stroke, width or self.thin_line_width) if stroke else Qt.PenStyle.NoPen)
        return self.painter

    def fill_rect(self, rect: QRectF, color: str) -> None:
        """Fill `rect`, rounded to whole pixels."""
        self.painter.fillRect(rect.toRect(), _get_color(color))

    def fill_background(self, rect: QRectF, color: str) -> None:
        """Fill `rect`, and in a paint event also the device pixels that it covers in part at a fractional scale."""
        self.fill_rect(rect.adjusted(-1, -1, 1, 1) if self.exposed_rect else rect, color)

    def draw_box(self, rect: QRectF, fill: str = "", stroke: str = "", width: float = 0.0, radius: float = 0.0) -> None:
        """Draw a rectangle whose corners have `radius`."""
        self.configure_painter(fill, stroke, width).drawRoundedRect(rect, radius, radius)

    def draw_panel(self, rect: QRectF, fill: str, stroke: str, width: float, radius: float, outside: str = "") -> None:
        """Like `draw_box`, on a rectangle of the color `outside`. It is quick if only the interior is exposed."""
        exposed, inset = self.exposed_rect, width + radius
        if exposed and (
            rect.adjusted(inset, width, -inset, -width).contains(exposed)
            or rect.adjusted(width, inset, -width, -inset).contains(exposed)
        ):
            self.fill_background(exposed, fill)
            return
        if outside:
            self.fill_background(rect, outside)
        self.draw_box(rect, fill, stroke, width, radius)

    def draw_circle(self, center: Point2D, radius: float, fill: str = "", stroke: str = "", width: float = 0.0) -> None:
        """Draw a circle."""
        self.configure_painter(fill, stroke, width).drawEllipse(QPointF(center[0], center[1]), radius, radius)

    def draw_line(self, start: Point2D, end: Point2D, color: str, width: float = 0.0) -> None:
        """Draw a line with square caps."""
        self.painter.setPen(QPen(_get_color(color), width or self.thin_line_width))
        self.painter.drawLine(QLineF(start[0], start[1], end[0], end[1]))

    def draw_polyline(self, points: FloatArray, color: str, width: float = 0.0) -> None:
        """Draw a line through the (x, y) rows of `points`."""
        self.configure_painter("", color, width).drawPolyline([QPointF(x, y) for x, y in points.tolist()])

    def draw_image(self, rect: QRectF, pixels: NDArray[np.uint32]) -> None:
        """Draw rows of premultiplied ARGB `pixels`, scaled to `rect` without smoothing."""
        pixels = np.ascontiguousarray(pixels)
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied)
        self.painter.drawImage(rect, image)


def pack_argb(color: str) -> int:
    """Return `color` as the integer 0xAARRGGBB."""
    return _get_color(color).rgba()


def with_alpha(color: str, opacity: float) -> str:
    """Return "#rrggbb" as "#aarrggbb", for an `opacity` from 0 to 1."""
    return f"#{round(255 * opacity):02x}{color[1:]}"


@lru_cache(maxsize=4096)
def _get_color(name: str) -> QColor:
    return QColor(name)


@lru_cache(maxsize=256)
def _get_round_pen(color: str, width: float) -> QPen:
    return QPen(_get_color(color), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
