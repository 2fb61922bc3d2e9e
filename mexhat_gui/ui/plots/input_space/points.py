"""The patterns as points in the colors of their units or classes."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QPolygonF

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.plot_data.colors import UnitPalette
from mexhat_gui.core.plot_data.input_space import InputSpacePlotData, PatternPoints
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.input_space.colors import get_unit_tints
from mexhat_gui.ui.plots.items import AreaBounds, ChangeDetector, use_scene_coordinates, wrap_rows
from mexhat_gui.ui.plots.plot_style import NO_PEN, PlotStyle, get_brush
from mexhat_gui.ui.style.painter import pack_argb, with_alpha

MAX_LARGE_POINT_COUNT = 12
MAX_MARKER_COUNT = 600  # more visible points are rasterized, since sprites would exceed the frame budget
MAX_VECTOR_POINT_COUNT = 20_000
VECTOR_RASTER_RATIO = 1.5  # image pixels per logical pixel, for the points that vector output must rasterize
MARKER_OPACITY = 0.8
ATLAS_COLUMN_COUNT = 16


class PointCloudItem(AreaBounds, pg.GraphicsObject):  # type: ignore[misc]
    """Many points as one image, or as vector dots. It caches which point covers each pixel, since only colors vary."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        super().__init__()
        self.image = QImage()
        self.dots: list[tuple[QPen, QPolygonF]] = []
        self._scene_rect = QRectF()
        self._x = self._y = np.empty(0)  # the centers, in scene pixels
        self._diameter, self._is_vector = 0.0, False
        self._pixels = np.zeros((0, 0), dtype=np.uint32)
        self._covered_pixels = self._covering_points = np.empty(0, dtype=np.intp)
        area.add_item(self)

    def set_positions(self, positions: FloatArray, diameter: float, style: PlotStyle) -> None:
        """Set the points in data coordinates. Call `set_colors` afterward."""
        self._x, self._y = self._area.to_pixel_x(positions[:, 0]), self._area.to_pixel_y(positions[:, 1])
        self._diameter = diameter
        self._is_vector = len(positions) <= (MAX_VECTOR_POINT_COUNT if style.is_vector else MAX_MARKER_COUNT)
        self.image, self.dots = QImage(), []
        self.setVisible(len(positions) > 0)
        if not self._is_vector:
            self._rasterize(VECTOR_RASTER_RATIO if style.is_vector else style.pixel_ratio)

    def set_colors(self, color_indices: IntArray, colors: Sequence[str]) -> None:
        """Give each point the entry of `colors` at its entry of `color_indices`."""
        if self._is_vector:
            # A large cloud is opaque, as its image is on screen.
            self.dots, opacity = [], MARKER_OPACITY if len(color_indices) <= MAX_MARKER_COUNT else 1.0
            for index in np.unique(color_indices).tolist():
                pen = QPen(QColor(with_alpha(colors[index], opacity)), self._diameter)
                pen.setCapStyle(Qt.PenCapStyle.RoundCap)
                has_color = color_indices == index
                self.dots.append((pen, pg.functions.arrayToQPolygonF(self._x[has_color], self._y[has_color])))
        else:
            point_colors = np.array([pack_argb(color) for color in colors], dtype=np.uint32)[color_indices]
            self._pixels.ravel()[self._covered_pixels] = point_colors[self._covering_points]
            self.image = pg.functions.ndarray_to_qimage(self._pixels, QImage.Format.Format_ARGB32_Premultiplied)
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        use_scene_coordinates(painter, self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._is_vector)
        for pen, centers in self.dots:
            painter.setPen(pen)
            painter.drawPoints(centers)
        if not self.image.isNull():
            painter.drawImage(self._scene_rect, self.image, QRectF(QPointF(), self.image.size()))

    def _rasterize(self, pixel_ratio: float) -> None:
        area_rect, radius = self._area.pixel_rect, self._diameter * pixel_ratio / 2
        max_offset = int(radius)
        # The image is cropped to the points, plus a border so that no disc wraps around to the next row.
        border = math.ceil((max_offset + 2) / pixel_ratio)
        left, right = _crop_interval(self._x, area_rect.left(), area_rect.right(), border)
        top, bottom = _crop_interval(self._y, area_rect.top(), area_rect.bottom(), border)
        width, height = round((right - left) * pixel_ratio), round((bottom - top) * pixel_ratio)
        self._scene_rect = QRectF(left, top, width / pixel_ratio, height / pixel_ratio)
        columns = ((self._x - left) * pixel_ratio).astype(np.intp).clip(max_offset, width - max_offset - 1)
        rows = ((self._y - top) * pixel_ratio).astype(np.intp).clip(max_offset, height - max_offset - 1)
        covering_points = np.full(height * width, -1, dtype=np.int32)
        covering_points[rows * width + columns] = np.arange(len(rows), dtype=np.int32)
        center_pixels = np.flatnonzero(covering_points >= 0)
        points = covering_points[center_pixels]  # the last one of each pixel
        corner_pixels = center_pixels - max_offset * (width + 1)  # of the square around each disc
        dy, dx = np.indices((2 * max_offset + 1,) * 2)
        offsets = (dy * width + dx)[np.square(dy - max_offset) + np.square(dx - max_offset) <= radius * radius]
        for offset in offsets.tolist():  # all offsets at once would need a large array, and access memory at random
            np.maximum.at(covering_points[offset:], corner_pixels, points)
        self._covered_pixels = np.flatnonzero(covering_points >= 0)
        self._covering_points = covering_points[self._covered_pixels].astype(np.intp)
        self._pixels = np.zeros((height, width), dtype=np.uint32)


def _crop_interval(values: FloatArray, start: float, stop: float, border: int) -> tuple[int, int]:
    """Return the range of `values`, at most `border` beyond `start` and `stop`, widened by `border` and rounded."""
    minimum, maximum = np.clip([values.min(), values.max()], start - border, stop + border).tolist()
    return math.floor(minimum) - border, math.ceil(maximum) + border


class PointMarkersItem(AreaBounds, pg.GraphicsObject):  # type: ignore[misc]
    """Points as sprites, in one call of the painter. `ScatterPlotItem` would transform and cull them in every frame."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        super().__init__()
        self.fragments = np.empty((0, 10))  # a QPainter.PixmapFragment for each point
        self.atlas = QPixmap()
        self._diameter, self._cell_side = 0.0, 0  # in device pixels
        area.add_item(self)

    def set_positions(self, positions: FloatArray, diameter: float, style: PlotStyle) -> None:
        """Set the points in data coordinates. Call `set_colors` afterward."""
        self._diameter = diameter * style.pixel_ratio
        self._cell_side = side = math.ceil(self._diameter) + 2
        self.fragments = np.empty((len(positions), 10))
        self.fragments[:, :2] = self._area.to_pixels(positions)
        self.fragments[:, 4:] = side, side, 1 / style.pixel_ratio, 1 / style.pixel_ratio, 0, 1
        self.setVisible(len(positions) > 0)

    def set_colors(self, color_indices: IntArray, colors: Sequence[str]) -> None:
        """Give each point the entry of `colors` at its entry of `color_indices`."""
        color_indices = color_indices % len(colors)
        if len(colors) > MAX_MARKER_COUNT:  # the atlas needs only the colors in use
            used_indices, color_indices = np.unique(color_indices, return_inverse=True)
            colors = [colors[index] for index in used_indices.tolist()]
        self.atlas = _create_atlas(tuple(colors), self._diameter, self._cell_side)
        rows, columns = np.divmod(color_indices, ATLAS_COLUMN_COUNT)
        self.fragments[:, 2], self.fragments[:, 3] = columns * self._cell_side, rows * self._cell_side
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        use_scene_coordinates(painter, self)
        painter.drawPixmapFragments(wrap_rows(self.fragments, QPainter.PixmapFragment), len(self.fragments), self.atlas)


@lru_cache(maxsize=16)
def _create_atlas(colors: tuple[str, ...], diameter: float, cell_side: int) -> QPixmap:
    """Return a grid of discs in `colors`, row by row. The sizes are in device pixels."""
    atlas = QPixmap(ATLAS_COLUMN_COUNT * cell_side, (len(colors) // ATLAS_COLUMN_COUNT + 1) * cell_side)
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(NO_PEN)
        for index, color in enumerate(colors):
            row, column = divmod(index, ATLAS_COLUMN_COUNT)
            painter.setBrush(get_brush(with_alpha(color, MARKER_OPACITY)))
            painter.drawEllipse(QPointF(column + 0.5, row + 0.5) * cell_side, diameter / 2, diameter / 2)
    return atlas


class PointsLayer:
    """Draws the points in the visible range. They grow as zooming in leaves fewer of them."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        self._view_changes, self._color_changes = ChangeDetector(), ChangeDetector()
        self._positions: FloatArray = np.empty((0, 2))
        self.visible_indices = np.empty(0, dtype=np.intp)
        self.diameter = 0.0  # of a point, in pixels
        self.markers_item = PointMarkersItem(area)
        self.cloud_item = PointCloudItem(area)
        self._active_item: PointMarkersItem | PointCloudItem = self.markers_item

    def update(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        """Draw the points of `data`."""
        # Each run has its own `points`, but an edit of the learning parameters leaves the positions equal.
        previous_positions, self._positions = self._positions, data.points.positions
        has_moved = self._view_changes.has_changed(self._area.get_mapping_key(), style) or not (
            self._positions is previous_positions or np.array_equal(self._positions, previous_positions)
        )
        if has_moved:
            self._update_positions(data.points, style)
        color_indices, palette = data.point_units, data.palette
        if data.class_marks:
            color_indices, palette = data.class_marks.point_classes, UnitPalette(len(data.class_marks.names))
        if self._color_changes.has_changed(color_indices, palette, data.point_strength) or has_moved:
            # The last color is that of unassigned points, whose unit is −1.
            colors = [*get_unit_tints(palette, data.point_strength, style), style.get_color("bar")]
            self._active_item.set_colors(color_indices[self.visible_indices], colors)

    def _update_positions(self, points: PatternPoints, style: PlotStyle) -> None:
        area, (x, y) = self._area, points.positions.T
        margin = 0.2 * style.em / area.pixels_per_x
        (left, right), (bottom, top) = np.add([area.x_interval, area.y_interval], [-margin, margin])
        self.visible_indices = np.flatnonzero((x >= left) & (x <= right) & (y >= bottom) & (y <= top))
        positions = points.positions.take(self.visible_indices, axis=0)
        if len(positions) > MAX_MARKER_COUNT:
            diameter = style.em * max(0.12, 0.5 * (MAX_MARKER_COUNT / len(positions)) ** 0.27)
        else:
            diameter = style.em * (0.85 if len(x) <= MAX_LARGE_POINT_COUNT else 0.52)
        self.diameter = diameter
        uses_cloud = style.is_export or len(positions) > MAX_MARKER_COUNT  # sprites do not scale
        (self.markers_item if uses_cloud else self.cloud_item).hide()
        self._active_item = self.cloud_item if uses_cloud else self.markers_item
        self._active_item.set_positions(positions, diameter, style)
