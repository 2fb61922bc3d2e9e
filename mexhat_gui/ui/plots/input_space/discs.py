"""Discs that move or grow in every frame, for which `ScatterPlotItem.setData` is too slow."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.items import AreaBounds, use_scene_coordinates
from mexhat_gui.ui.plots.plot_style import NO_PEN, get_brush

MAX_SPRITE_COUNT = 4096
SUBPIXEL_COUNT = 3  # a sprite's positions within a device pixel, along each axis
MAX_SUBPIXEL_DISC_COUNT = 12  # more discs snap to whole pixels, to limit the number of sprites


class Disc(NamedTuple):
    """A circle in scene pixels."""

    center: QPointF
    radius: float
    fill: str
    pen: QPen = NO_PEN


class DiscsItem(AreaBounds, pg.GraphicsObject):  # type: ignore[misc]
    """Draws discs among the other items of an area."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        super().__init__()
        self.discs: list[Disc] = []
        self._is_antialiased = True
        self._sprite_ratio = 0.0
        self._sprites: dict[tuple[float, str, int, float, float], tuple[QPixmap, int, QPen]] = {}
        area.add_item(self)

    def set_discs(self, discs: Iterable[Disc], is_antialiased: bool = True, sprite_ratio: float = 0.0) -> None:
        """Replace the discs. Those far outside the area are dropped.

        If `sprite_ratio` is positive, each disc is copied from a cached pixmap with that device pixel ratio.
        """
        if sprite_ratio != self._sprite_ratio or len(self._sprites) > MAX_SPRITE_COUNT:
            self._sprite_ratio, self._sprites = sprite_ratio, {}
        rect = self._area.pixel_rect
        rect = rect.adjusted(-rect.width(), -rect.height(), rect.width(), rect.height())
        self.discs = [disc for disc in discs if rect.contains(disc.center)]
        self._is_antialiased = is_antialiased
        self.setVisible(bool(self.discs))
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        use_scene_coordinates(painter, self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._is_antialiased)
        if not (ratio := self._sprite_ratio):
            for disc in self.discs:
                _paint_disc(painter, disc)
            return
        count = SUBPIXEL_COUNT if len(self.discs) <= MAX_SUBPIXEL_DISC_COUNT else 1
        for disc in self.discs:
            column, x_phase = divmod(round(disc.center.x() * ratio * count), count)
            row, y_phase = divmod(round(disc.center.y() * ratio * count), count)
            pixmap, margin, _pen = self._get_sprite(disc, x_phase / count, y_phase / count)
            painter.drawPixmap(QPointF((column - margin) / ratio, (row - margin) / ratio), pixmap)

    def _get_sprite(self, disc: Disc, dx: float, dy: float) -> tuple[QPixmap, int, QPen]:
        """Return a pixmap whose disc lies at (margin + `dx`, margin + `dy`) in device pixels, and that margin.

        The entry also holds the pen, since QPen is unhashable and keyed by id.
        """
        key = disc.radius, disc.fill, id(disc.pen), dx, dy
        if key not in self._sprites:
            margin = math.ceil(disc.radius * self._sprite_ratio + disc.pen.widthF() / 2) + 1
            pixmap = QPixmap(2 * margin, 2 * margin)
            pixmap.setDevicePixelRatio(self._sprite_ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                _paint_disc(painter, disc._replace(center=QPointF(margin + dx, margin + dy) / self._sprite_ratio))
            self._sprites[key] = pixmap, margin, disc.pen
        return self._sprites[key]


def _paint_disc(painter: QPainter, disc: Disc) -> None:
    painter.setPen(disc.pen)
    painter.setBrush(get_brush(disc.fill))
    painter.drawEllipse(disc.center, disc.radius, disc.radius)
