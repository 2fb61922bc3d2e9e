"""Items that draw separate line segments. Their fixed cost is a quarter of that of a `PlotCurveItem`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPen

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.ui.plots.area import PlotArea, measure_extent
from mexhat_gui.ui.plots.items import AreaBounds, ChangeDetector, broadcast_coordinates, clip_segments, wrap_rows
from mexhat_gui.ui.plots.plot_style import PlotStyle


class _LinesItem(AreaBounds, pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, area: PlotArea) -> None:
        self._area, self._changes = area, ChangeDetector()
        super().__init__()
        self.groups: list[tuple[QPen, FloatArray]] = []  # C-contiguous rows (x₀, y₀, x₁, y₁)
        area.add_item(self)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for pen, lines in self.groups:
            painter.setPen(pen)
            painter.drawLines(wrap_rows(lines, QLineF), len(lines))


class SegmentsItem(_LinesItem):
    """Line segments, in one color or several."""

    def set_lines(self, lines: FloatArray, pen: QPen) -> None:
        """Draw a line for each (x₀, y₀, x₁, y₁) row of `lines`."""
        if self._needs_update(lines, pen):
            points, extent = self._area.to_item_points(lines.reshape(-1, 2))
            if not self._area.is_near_view(extent):
                points = clip_segments(self._area, points[::2], points[1::2])
            self.set_bounds(extent, 2 * pen.widthF())
            self.groups = [(pen, np.ascontiguousarray(points.reshape(-1, 4), np.float64))] if len(points) else []
            self.update()

    def set_segments(self, starts: FloatArray, ends: FloatArray, pen: QPen) -> None:
        """Draw a line from each (x, y) row of `starts` to that of `ends`."""
        self.set_lines(_join_points(starts, ends), pen)

    def set_colored_segments(
        self,
        starts: FloatArray,
        ends: FloatArray,
        color_indices: IntArray,
        colors: Sequence[str],
        width: float,
        style: PlotStyle,
    ) -> None:
        """Like `set_segments`, with solid lines in the entries of `colors` at `color_indices`."""
        lines = _join_points(starts, ends)
        if self._needs_update(lines, color_indices, tuple(colors), width, style):
            sorted_lines = lines.take(color_indices.argsort(kind="stable"), axis=0)
            points, extent = self._area.to_item_points(sorted_lines.reshape(-1, 2))
            lines, stops = points.reshape(-1, 4), np.bincount(color_indices).cumsum().tolist()
            self.set_bounds(extent, 2 * width)
            self.groups = [
                (style.get_pen(colors[index], width), lines[start:stop])
                for index, (start, stop) in enumerate(pairwise([0, *stops]))
                if start < stop
            ]
            self.update()

    def set_horizontal_lines(self, y: ArrayLike, pen: QPen) -> None:
        """Draw a line across the area at each of `y`."""
        left, right = self._area.x_interval
        self.set_lines(broadcast_coordinates(left, y, right, y).T, pen)

    def set_vertical_lines(self, x: ArrayLike, pen: QPen) -> None:
        """Draw a line up the area at each of `x`."""
        bottom, top = self._area.y_interval
        self.set_lines(broadcast_coordinates(x, bottom, x, top).T, pen)

    def _needs_update(self, lines: FloatArray, *options: object) -> bool:
        """Hide the item if `lines` is empty, and return whether there is anything new to draw."""
        self.setVisible(len(lines) > 0)
        return len(lines) > 0 and self._changes.has_changed(lines, *options, self._area.get_mapping_key())


class IncrementalCurveItem(_LinesItem):
    """A solid polyline that repaints only the segments that changed, such as a curve that ends at a cursor."""

    def __init__(self, area: PlotArea) -> None:
        super().__init__(area)
        self._points: FloatArray = np.empty((0, 2))

    def set_curve(self, x: ArrayLike, y: ArrayLike, pen: QPen) -> None:
        """Draw a polyline through the points."""
        points, previous = broadcast_coordinates(x, y).T, self._points
        self.setVisible(len(points) > 1)
        if len(points) < 2:
            return
        self._points = points = self._area.to_item_points(points)[0]
        self.groups = [(pen, _join_points(points[:-1], points[1:]))]
        if self._changes.has_changed(pen, self._area.get_mapping_key()):
            self.prepareGeometryChange()
            self.update()
        elif not np.array_equal(points, previous):
            count = min(len(points), len(previous))
            is_different = (points[:count] != previous[:count]).any(axis=1)
            start = max(0, (int(is_different.argmax()) if is_different.any() else count) - 1)
            extent = measure_extent(np.concatenate([points[start:], previous[start:]]))
            self.update(self.get_padded_rect(extent, 2 * pen.widthF()))


def _join_points(starts: FloatArray, ends: FloatArray) -> FloatArray:
    """Return C-contiguous rows (x₀, y₀, x₁, y₁)."""
    lines = np.empty((starts.size // 2, 4))
    lines[:, :2], lines[:, 2:] = starts.reshape(-1, 2), ends.reshape(-1, 2)
    return lines
