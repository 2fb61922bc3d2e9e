"""Labels and boxes in scene pixels. One item draws them all, since a TextItem costs a text layout per update."""

from collections.abc import Iterable
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPen

from mexhat_gui.ui.plots.plot_style import NO_PEN, get_brush
from mexhat_gui.ui.style.appearance import get_font
from mexhat_gui.ui.style.text_layout import measure_text_width, shape_text_line


class Label(NamedTuple):
    """One line of plain text, vertically centered on `y`."""

    x: float
    y: float
    text: str
    color: str
    font_size: int
    is_bold: bool = False
    anchor: float = 0.5  # the fraction of the width that lies left of `x`
    background: str = ""

    @property
    def rect(self) -> QRectF:
        """The rectangle that the text occupies."""
        width = measure_text_width(self.text, self.font_size, self.is_bold)
        return QRectF(self.x - self.anchor * width, self.y - 0.55 * self.font_size, width, 1.1 * self.font_size)

    def move_inside(self, bounds: QRectF) -> Label:
        """Return the label shifted by the least distance that puts it inside `bounds`."""
        rect = self.rect
        dx = max(bounds.left() - rect.left(), min(0.0, bounds.right() - rect.right()))
        dy = max(bounds.top() - rect.top(), min(0.0, bounds.bottom() - rect.bottom()))
        return self._replace(x=self.x + dx, y=self.y + dy) if dx or dy else self


class Box(NamedTuple):
    """A rectangle, optionally rounded. An empty color is not drawn."""

    rect: QRectF
    fill: str = ""
    border: str = ""
    border_width: float = 1.0
    corner_radius: float = 0.0


type Annotation = Label | Box


class LabelPlacer:
    """Collects labels that neither overlap each other nor leave `bounds`. Add the most important first."""

    def __init__(self, bounds: QRectF) -> None:
        self.labels: list[Label] = []
        self.occupied_rects: list[QRectF] = []
        self._bounds = bounds.adjusted(-0.5, -0.5, 0.5, 0.5)

    def add_first_fitting(self, *candidates: Label) -> bool:
        """Add the first of `candidates` that fits, and return whether there was one."""
        for label in candidates:
            rect = label.rect
            if self._bounds.contains(rect) and not any(map(rect.intersects, self.occupied_rects)):
                self.labels.append(label)
                self.occupied_rects.append(rect)
                return True
        return False


class AnnotationItem(pg.GraphicsObject):  # type: ignore[misc]
    """Draws annotations in order. Create it with `PlotView.add_annotation_item`."""

    def __init__(self) -> None:
        super().__init__()
        self.annotations: tuple[Annotation, ...] = ()
        self._bounds = QRectF()
        self._clip_rect: QRectF | None = None

    @property
    def labels(self) -> list[Label]:
        """The annotations that are text."""
        return [annotation for annotation in self.annotations if isinstance(annotation, Label)]

    def set_annotations(self, annotations: Iterable[Annotation], clip_rect: QRectF | None = None) -> None:
        """Replace the annotations, optionally clipped to `clip_rect`."""
        annotations = tuple(annotations)
        if annotations == self.annotations and clip_rect == self._clip_rect:
            return
        bounds = QRectF()
        for annotation in annotations:
            margin = annotation.border_width + 1 if isinstance(annotation, Box) else 0.3 * annotation.font_size + 2
            bounds |= annotation.rect.adjusted(-margin, -margin, margin, margin)
        if not bounds.isNull() and not abs(bounds.left()) + abs(bounds.top()) + bounds.width() + bounds.height() < 1e15:
            raise ValueError(f"annotations must have finite coordinates; got bounds {bounds}")
        self.prepareGeometryChange()
        self.annotations, self._clip_rect = annotations, clip_rect
        self._bounds = bounds & clip_rect if clip_rect else bounds
        self.setVisible(bool(annotations))
        self.update()

    def changeParent(self) -> None:
        """Do not connect to the view's signals, since the annotations are in scene pixels."""

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._clip_rect:
            painter.setClipRect(self._clip_rect.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        paint_annotations(painter, self.annotations)


def create_disc(center: QPointF, radius: float, fill: str, border: str = "", border_width: float = 1.0) -> Box:
    """Return a circle. An empty color is not drawn."""
    rect = QRectF(center.x() - radius, center.y() - radius, 2 * radius, 2 * radius)
    return Box(rect, fill, border, border_width, radius)


def shrink_label(label: Label, max_width: float) -> Label:
    """Return `label` in a font small enough for `max_width`, for text such as a number that must not be elided."""
    width = label.rect.width()
    if width <= max(0.0, max_width):
        return label
    return label._replace(font_size=max(1, int(label.font_size * max_width / width)))


def paint_annotations(painter: QPainter, annotations: Iterable[Annotation]) -> None:
    """Draw `annotations` in order with a painter in scene coordinates."""
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    font, color = None, None  # each call of the painter is slow, so a setting is not repeated
    for annotation in annotations:
        if isinstance(annotation, Box):
            paint_box(painter, annotation)
            color = None
            continue
        label = annotation
        if label.background:
            paint_box(painter, Box(label.rect.adjusted(-2, 0, 2, 0), label.background, corner_radius=3))
            color = None
        if font is not (font := get_font(label.font_size, label.is_bold)):
            painter.setFont(font)
        if color != (color := label.color):
            painter.setPen(get_brush(color).color())
        paint_label(painter, label, is_raster)


def paint_box(painter: QPainter, box: Box) -> None:
    """Draw `box` with a painter in scene coordinates."""
    painter.setPen(QPen(get_brush(box.border), box.border_width) if box.border else NO_PEN)
    painter.setBrush(get_brush(box.fill))
    painter.drawRoundedRect(box.rect, box.corner_radius, box.corner_radius)


def paint_label(painter: QPainter, label: Label, is_raster: bool) -> None:
    """Draw the text of `label` with the font and pen that `painter` has."""
    left = label.x - label.anchor * measure_text_width(label.text, label.font_size, label.is_bold)
    baseline = label.y + 0.36 * label.font_size
    if is_raster:
        static_text, ascent = shape_text_line(label.text, label.font_size, label.is_bold)
        painter.drawStaticText(QPointF(left, baseline - ascent), static_text)
    else:
        painter.drawText(QPointF(left, baseline), label.text)
