"""pyqtgraph items that take data coordinates, validate them, and skip an update that changes nothing.

Each item is created once for a `PlotArea`. Call its setter in every `update_items`, after the area's `set_rect`.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import cast

import numpy as np
import pyqtgraph as pg
import shiboken6
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.plot_data.base import Interval
from mexhat_gui.ui.plots.area import Extent, PlotArea
from mexhat_gui.ui.plots.plot_style import NO_PEN, PlotStyle, get_brush

MAX_IMAGE_SIDE = 1000  # cells; an image with twice as many is thinned
MAX_UNCACHED_MARKER_COUNT = 24


class ChangeDetector:
    """Remembers the last arguments of a setter."""

    def __init__(self) -> None:
        self._key: list[object] = []

    def has_changed(self, *arguments: object) -> bool:
        """Return whether `arguments` differ from those of the previous call. Arrays are compared by value."""
        key = [(value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value for value in arguments]
        has_changed, self._key = key != self._key, key
        return has_changed


def is_same_view(first: FloatArray | None, second: FloatArray | None) -> bool:
    """Return whether two arrays view the same memory. Plot data is immutable, so their values are then equal."""
    if first is None or second is None:
        return first is second
    return first.__array_interface__ == second.__array_interface__


def broadcast_coordinates(*coordinates: ArrayLike) -> FloatArray:
    """Return an array with one row for each of `coordinates`, which are broadcast together."""
    shape = np.broadcast(*coordinates).shape or (1,)
    if len(shape) != 1:
        raise ValueError(f"plot item coordinates must be one-dimensional; got shape {shape}")
    table = np.empty((len(coordinates), *shape))
    for index, values in enumerate(coordinates):
        table[index] = values
    return table


class AreaBounds:
    """Mixin that stores an item's bounds, by default its area, and its scale. pyqtgraph recomputes them too often."""

    _area: PlotArea
    _bounds: QRectF | None = None
    prepareGeometryChange: Callable[[], None]

    def boundingRect(self) -> QRectF:
        return self._area.item_rect if self._bounds is None else self._bounds

    def informViewBoundsChanged(self) -> None:
        """Do nothing, since an area's range does not depend on its items."""

    def changeParent(self) -> None:
        """Do not connect to the area's signals: the setters already follow its mapping."""

    def viewRect(self) -> QRectF:
        return self._area.item_rect

    def pixelVectors(self) -> tuple[pg.Point, pg.Point]:
        x_scale, y_scale = self._area.item_units_per_pixel
        return pg.Point(x_scale, 0), pg.Point(0, y_scale)

    def get_padded_rect(self, extent: Extent, margin: float) -> QRectF:
        """Return the visible part of `extent` with `margin` pixels added on every side."""
        (left, bottom, right, top), (x_scale, y_scale) = extent, self._area.item_units_per_pixel
        dx, dy = (margin + 1) * x_scale, (margin + 1) * y_scale
        return QRectF(left - dx, bottom - dy, right - left + 2 * dx, top - bottom + 2 * dy) & self._area.item_rect

    def set_bounds(self, extent: Extent, margin: float) -> None:
        """Bound the item by `extent` plus `margin` pixels, so that a change repaints less of the view."""
        self.prepareGeometryChange()
        self._bounds = self.get_padded_rect(extent, margin)


def wrap_rows[T](rows: FloatArray, row_type: type[T]) -> T:
    """Return the first of the C-contiguous `rows` as a Qt structure, for a painter method that also takes a count.

    The result shares the memory of `rows`, which must outlive it. An object for each row would cost more than drawing.
    """
    return cast(T, shiboken6.wrapInstance(rows.__array_interface__["data"][0], row_type))


def use_scene_coordinates(painter: QPainter, item: pg.GraphicsObject) -> None:
    """Switch `painter` from the coordinates of `item` to scene pixels."""
    matrix = pg.invertQTransform(item.sceneTransform()) * painter.transform()
    # Rounding removes the inversion's round-off, which would make Qt resample an image instead of copying it.
    scale_x, scale_y = round(matrix.m11(), 6), round(matrix.m22(), 6)
    painter.setTransform(QTransform(scale_x, 0, 0, scale_y, round(matrix.dx(), 3), round(matrix.dy(), 3)))


def clip_segments(area: PlotArea, starts: FloatArray, ends: FloatArray) -> FloatArray:
    """Return the alternating starts and ends, in item coordinates, of the parts of the segments near the view.

    This is Liang-Barsky clipping. Qt's time to dash a line grows with its length outside the view.
    """
    view_minimum, view_maximum = np.array(area.viewRange()).T
    minimum, maximum = 2 * view_minimum - view_maximum, 2 * view_maximum - view_minimum
    directions = ends - starts
    divisors = np.where(np.abs(directions) < 1e-100, 1e-100, directions)
    first, second = (minimum - starts) / divisors, (maximum - starts) / divisors
    entries = np.maximum(0, np.minimum(first, second).max(axis=1))
    exits = np.minimum(1, np.maximum(first, second).min(axis=1))
    fractions = np.column_stack([entries, exits])[entries <= exits, :, None]
    points: FloatArray = starts[entries <= exits, None] + fractions * directions[entries <= exits, None]
    return points.reshape(-1, 2)


class BarsItem(AreaBounds, pg.BarGraphItem):  # type: ignore[misc]
    """Axis-aligned rectangles of one color, or of one color each."""

    def __init__(self, area: PlotArea) -> None:
        self._area, self._changes = area, ChangeDetector()
        super().__init__(x0=[], x1=[], y0=[], y1=[], pen=NO_PEN)
        self._style_changes = ChangeDetector()
        self._corner_radius = 0.0
        self._colors: Sequence[str] = ()
        area.add_item(self)

    def set_bars(
        self,
        left: ArrayLike,
        right: ArrayLike,
        bottom: ArrayLike,
        top: ArrayLike,
        color: str | Sequence[str],
        pen: QPen = NO_PEN,
        corner_radius: float = 0.0,
    ) -> None:
        """Set the rectangles' edges, which are broadcast together. `corner_radius` is in pixels."""
        area, edges = self._area, broadcast_coordinates(left, right, bottom, top)
        bar_count = edges.shape[1]
        colors = () if isinstance(color, str) else tuple(color)
        if not isinstance(color, str) and len(colors) != bar_count:
            raise ValueError(f"color must have {bar_count} entries; got {len(colors)}")
        self.setVisible(bar_count > 0)
        mapping_key = area.get_mapping_key()
        if not bar_count or not self._changes.has_changed(edges, colors or color, pen, corner_radius, mapping_key):
            return
        corners, extent = area.to_item_points(edges.reshape(2, -1).T, overshoot=1)
        x0, x1, y0, y1 = corners.T.reshape(4, -1)
        self.set_bounds(extent, pen.widthF())
        self._corner_radius, self._colors = corner_radius, colors
        brush = get_brush(color if isinstance(color, str) else "")
        style_options = {"pen": pen, "brush": brush} if self._style_changes.has_changed(pen, brush) else {}
        self.setOpts(x0=x0, x1=x1, y0=y0, y1=y1, **style_options)

    def paint(self, painter: QPainter, *arguments: object) -> None:
        is_rounded = self._corner_radius > 0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_rounded or self.opts["pen"] != NO_PEN)
        if not is_rounded and not self._colors:
            super().paint(painter, *arguments)
            return
        use_scene_coordinates(painter, self)  # Qt fills curves five times as fast without a scale
        painter.setPen(self.opts["pen"])
        painter.setBrush(self.opts["brush"])
        to_scene, radius, current_color = self.sceneTransform(), self._corner_radius, ""
        edges = zip(*(self.opts[name].tolist() for name in ("x0", "y0", "x1", "y1")), strict=True)
        for index, (x0, y0, x1, y1) in enumerate(edges):
            if self._colors and self._colors[index] != current_color:
                current_color = self._colors[index]
                painter.setBrush(get_brush(current_color))
            painter.drawRoundedRect(to_scene.mapRect(QRectF(x0, y0, x1 - x0, y1 - y0)), radius, radius)


class CurveItem(AreaBounds, pg.PlotCurveItem):  # type: ignore[misc]
    """A polyline."""

    def __init__(self, area: PlotArea) -> None:
        self._area, self._changes = area, ChangeDetector()
        super().__init__(antialias=True, skipFiniteCheck=True)
        area.add_item(self)

    def set_curve(self, x: ArrayLike, y: ArrayLike, pen: QPen) -> None:
        """Draw a polyline through the points."""
        area, points, connect = self._area, broadcast_coordinates(x, y).T, "all"
        self.setVisible(len(points) > 1)
        if len(points) < 2 or not self._changes.has_changed(points, pen, area.get_mapping_key()):
            return
        points, extent = area.to_item_points(points)
        if not area.is_near_view(extent):
            points, connect = clip_segments(area, points[:-1], points[1:]), "pairs"
        self.set_bounds(extent, 2 * pen.widthF())
        # Qt strokes separate segments much faster than one wide path, but dashes must run on across vertices.
        self.setSegmentedLineMode("on" if pen.style() == Qt.PenStyle.SolidLine else "off")
        self.setData(x=points[:, 0].copy(), y=points[:, 1].copy(), pen=pen, connect=connect)


class MarkersItem(AreaBounds, pg.ScatterPlotItem):  # type: ignore[misc]
    """Up to about 1,000 markers of one pyqtgraph symbol, whose size is in pixels."""

    def __init__(self, area: PlotArea) -> None:
        self._area, self._changes = area, ChangeDetector()
        super().__init__(antialias=True)
        self.spots: list[tuple[QPointF, str]] = []  # each marker's position and color
        self._uses_sprites, self._diameter, self._pen, self._symbol = False, 0.0, NO_PEN, "o"
        area.add_item(self)

    def set_markers(
        self,
        x: ArrayLike,
        y: ArrayLike,
        diameter: float,
        color: str | Sequence[str],
        style: PlotStyle,
        pen: QPen = NO_PEN,
        symbol: str = "o",
    ) -> None:
        """Set the markers' positions and appearance."""
        points, mapping_key = broadcast_coordinates(x, y).T, self._area.get_mapping_key()
        self.setVisible(len(points) > 0)
        if not len(points) or not self._changes.has_changed(points, diameter, color, style, pen, symbol, mapping_key):
            return
        points, extent = self._area.to_item_points(points, overshoot=1)
        self.set_bounds(extent, diameter + pen.widthF())
        self._diameter, self._pen, self._symbol = diameter, pen, symbol
        colors = [color] * len(points) if isinstance(color, str) else color
        self.spots = [(QPointF(*point), name) for point, name in zip(points.tolist(), colors, strict=True)]
        # ScatterPlotItem has high fixed costs, and its `paint` resets the transform that places the plot on a page.
        self._uses_sprites = len(points) > MAX_UNCACHED_MARKER_COUNT and not style.is_export
        if self._uses_sprites:
            brush = get_brush(color) if isinstance(color, str) else [get_brush(name) for name in color]
            self.setData(x=points[:, 0], y=points[:, 1], size=diameter, brush=brush, pen=pen, symbol=symbol)
        self.update()

    def paint(self, painter: QPainter, *arguments: object) -> None:
        if self._uses_sprites:
            super().paint(painter, *arguments)
            return
        use_scene_coordinates(painter, self)
        to_scene, scene_to_device = self.sceneTransform(), painter.transform()
        symbol, diameter, pen = self._symbol, self._diameter, self._pen
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        for position, color in self.spots:
            center = to_scene.map(position)
            if symbol == "o":
                painter.setBrush(get_brush(color))
                painter.drawEllipse(center, diameter / 2, diameter / 2)
            else:
                painter.setTransform(QTransform.fromTranslate(center.x(), center.y()) * scene_to_device)
                pg.graphicsItems.ScatterPlotItem.drawSymbol(painter, symbol, diameter, pen, get_brush(color))


class PolygonsItem(AreaBounds, pg.GraphicsObject):  # type: ignore[misc]
    """Filled polygons without outlines."""

    def __init__(self, area: PlotArea) -> None:
        super().__init__()
        self._area, self._changes = area, ChangeDetector()
        self.polygons: list[tuple[QPolygonF, str]] = []
        self._is_antialiased = False
        area.add_item(self)

    def set_polygons(self, polygons: Sequence[FloatArray], colors: Sequence[str], is_antialiased: bool = False) -> None:
        """Set the polygons, each an array of (x, y) rows. Antialiasing is slow, so prefer to stroke the edges."""
        points = np.concatenate(polygons) if len(polygons) else np.empty((0, 2))
        self.set_packed_polygons(points, [len(polygon) for polygon in polygons], colors, is_antialiased)

    def set_packed_polygons(
        self, points: FloatArray, lengths: list[int], colors: Sequence[str], is_antialiased: bool
    ) -> None:
        """Like `set_polygons`, for polygons of `lengths` vertices that follow one another in `points`."""
        self.setVisible(len(points) > 0)
        mapping_key = self._area.get_mapping_key()
        if not len(points) or not self._changes.has_changed(
            points, lengths, tuple(colors), is_antialiased, mapping_key
        ):
            return
        points, extent = self._area.to_item_points(points)
        self.set_bounds(extent, 0)
        self.polygons, self._is_antialiased, start = [], is_antialiased, 0
        for length, color in zip(lengths, colors, strict=True):
            if length:
                polygon = pg.functions.create_qpolygonf(length)
                pg.functions.ndarray_from_qpolygonf(polygon)[:] = points[start : start + length]
                self.polygons.append((polygon, color))
                start += length
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self._is_antialiased)
        painter.setPen(NO_PEN)
        for polygon, color in self.polygons:
            painter.setBrush(get_brush(color))
            painter.drawPolygon(polygon)


class RasterItem(pg.ImageItem):  # type: ignore[misc]
    """An image stretched over a data rectangle. Row 0 lies at the minimum of `y`."""

    def __init__(self, area: PlotArea) -> None:
        super().__init__(axisOrder="row-major")
        self._area, self._changes, self._rect_changes = area, ChangeDetector(), ChangeDetector()
        self._value_changes = ChangeDetector()
        self._values: FloatArray | None = None
        area.add_item(self)

    def set_values(self, values: FloatArray, levels: Interval, colors: Sequence[str], x: Interval, y: Interval) -> None:
        """Show `values` in a gradient that runs through `colors` as they run through `levels`."""
        has_changed = self._value_changes.has_changed(self._area.get_mapping_key(), levels, tuple(colors), x, y)
        if is_same_view(values, self._values) and not has_changed and self.isVisible():
            return
        self._values = values
        rows, y = _crop_axis(values.shape[0], y, self._area.y_interval)
        columns, x = _crop_axis(values.shape[1], x, self._area.x_interval)
        values = values[rows, columns]
        if not np.isfinite(values).all():
            raise ValueError("image values must be finite")
        scaled = (np.clip(values, *levels) - levels.minimum) * (255 / max(levels.span, 1e-300))
        self.set_pixels((scaled + 0.5).astype(np.uint8), x, y, create_gradient(tuple(colors)))

    def set_pixels(self, pixels: NDArray[np.integer], x: Interval, y: Interval, palette: NDArray[np.uint8]) -> None:
        """Show `pixels`, which are indices into the RGB rows of `palette`."""
        if pixels.ndim != 2:
            raise ValueError(f"pixels must be two-dimensional; got shape {pixels.shape}")
        self.setVisible(pixels.size > 0)
        if pixels.size == 0:
            return
        if self._changes.has_changed(pixels, palette):
            rgba = np.full((len(palette), 4), 255, dtype=np.uint8)
            rgba[:, :3] = palette
            # ImageItem would convert its own lookup table row by row in Python, for each image.
            image = rgba.view(np.uint32).take(pixels)[..., None].view(np.uint8)
            self.setImage(image, autoLevels=False, levels=None)
        (left, right), (bottom, top) = self._area.to_item_x(np.array(x)), self._area.to_item_y(np.array(y))
        if self._rect_changes.has_changed(left, right, bottom, top, pixels.shape):
            self.setRect(QRectF(left, bottom, right - left, top - bottom))

    def render(self) -> None:
        super().render()
        if self.qimage is not None:
            self.qimage.convertTo(QImage.Format.Format_RGB32)  # Qt has a fast scaling path for this format only


def _crop_axis(cell_count: int, extent: Interval, visible: Interval) -> tuple[slice, Interval]:
    """Return the cells in view, thinned if there are more than a screen can show, and the interval that they cover."""
    if not cell_count or extent.span <= 0:
        return slice(0), extent
    cell_size = extent.span / cell_count
    start = min(max(0, math.floor((visible.minimum - extent.minimum) / cell_size)), cell_count)
    stop = min(max(start, math.ceil((visible.maximum - extent.minimum) / cell_size)), cell_count)
    cells = slice(start, stop, max(1, (stop - start) // MAX_IMAGE_SIDE))
    return cells, Interval(extent.minimum + start * cell_size, extent.minimum + stop * cell_size)


@lru_cache(maxsize=64)
def create_gradient(colors: tuple[str, ...]) -> NDArray[np.uint8]:
    """Return a lookup table of 256 RGB rows that runs through `colors` at equal distances."""
    color_map = pg.ColorMap(None, [QColor(color) for color in colors])
    return np.asarray(color_map.getLookupTable(nPts=256, alpha=False), dtype=np.uint8)
