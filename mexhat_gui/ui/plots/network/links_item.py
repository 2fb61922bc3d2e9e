"""Links between units, each with its own width, color and end marker."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from mexhat_gui.core.plot_edits import PlotPoint
from mexhat_gui.ui.plots.plot_style import get_brush


class Link(NamedTuple):
    """A polyline in scene pixels."""

    points: tuple[PlotPoint, ...]
    color: str
    width: float
    is_dashed: bool = False
    end_marker: Literal["none", "arrow", "dot"] = "none"
    marker_size: float = 0.0  # the arrowhead's length or the dot's diameter


class LinksItem(pg.GraphicsObject):  # type: ignore[misc]
    """Draws links in order."""

    def __init__(self) -> None:
        super().__init__()
        self.links: tuple[Link, ...] = ()
        self._clip_rect = QRectF()

    def set_links(self, links: Iterable[Link], clip_rect: QRectF) -> None:
        """Replace the links, which are clipped to `clip_rect`."""
        links = tuple(links)
        if links == self.links and clip_rect == self._clip_rect:
            return
        if not all(len(link.points) > 1 and math.isfinite(link.width + sum(map(sum, link.points))) for link in links):
            raise ValueError("each link must have a finite width and at least two finite points")
        self.prepareGeometryChange()
        self.links, self._clip_rect = links, QRectF(clip_rect)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._clip_rect

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(self._clip_rect.toAlignedRect(), Qt.ClipOperation.IntersectClip)
        for link in self.links:
            _paint_link(painter, link)


def _paint_link(painter: QPainter, link: Link) -> None:
    points = [QPointF(*point) for point in link.points]
    tip, brush = points[-1], get_brush(link.color)
    if link.end_marker == "arrow":
        points = _shorten_path(points, link.marker_size)
    pen_style = Qt.PenStyle.DashLine if link.is_dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(brush, link.width, pen_style, Qt.PenCapStyle.FlatCap))
    if len(points) == 2:
        painter.drawLine(points[0], points[1])
    else:
        painter.drawPolyline(points)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    if link.end_marker == "dot":
        painter.drawEllipse(tip, link.marker_size / 2, link.marker_size / 2)
    elif link.end_marker == "arrow":
        direction = tip - points[-1]
        base, normal = tip - direction * 1.1, QPointF(direction.y(), -direction.x()) * 0.5
        painter.drawPolygon([tip, base + normal, base - normal])


def _shorten_path(points: list[QPointF], length: float) -> list[QPointF]:
    """Return the path through `points` without its last `length` pixels."""
    for index, (end, start) in enumerate(pairwise(reversed(points))):
        segment = QLineF(end, start)
        if segment.length() > length:
            return [*points[: -index - 1], segment.pointAt(length / segment.length())]
        length -= segment.length()
    return [points[0], points[0]]
