"""The visible part of a row of values, reduced to what the screen can show."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.ui.plots.area import PlotArea

MAX_COLUMN_COUNT = 500


class Columns(NamedTuple):
    """The extremes of equal shares of the visible units, so that no peak is lost. A short row has a column a unit."""

    edges: FloatArray  # x coordinates; one more than there are columns
    maxima: FloatArray
    minima: FloatArray

    @property
    def centers(self) -> FloatArray:
        """The x coordinate of each column."""
        return (self.edges[:-1] + self.edges[1:]) / 2


def get_visible_indices(area: PlotArea, count: int, first_x: int = 1) -> range:
    """Return the indices in view, and one more at each end, of `count` values of which the first lies at `first_x`."""
    start = min(max(0, math.floor(area.x_interval.minimum - first_x)), count - 1)
    return range(start, min(max(start + 1, math.ceil(area.x_interval.maximum - first_x) + 1), count))


def find_unit_index(area: PlotArea, position: QPointF, unit_count: int) -> int:
    """Return the index of the unit nearest to the scene point `position`."""
    return min(max(0, round(area.to_data(position)[0]) - 1), unit_count - 1)


def reduce_to_columns(values: FloatArray, indices: range, first_x: int = 1) -> Columns:
    """Return the columns of `values[indices]`, where `values[0]` lies at `first_x`."""
    visible, left = values[indices.start : indices.stop], indices.start + first_x - 0.5
    if len(visible) <= MAX_COLUMN_COUNT:
        return Columns(left + np.arange(len(visible) + 1.0), visible, visible)
    starts = np.arange(MAX_COLUMN_COUNT + 1) * len(visible) // MAX_COLUMN_COUNT
    edges = left + starts.astype(np.float64)
    return Columns(edges, np.maximum.reduceat(visible, starts[:-1]), np.minimum.reduceat(visible, starts[:-1]))


def is_jagged(area: PlotArea, values: FloatArray) -> bool:
    """Return whether a curve through `values` would be too dense to read, and too slow to stroke."""
    if len(values) <= 60:
        return False
    rises = np.diff(area.to_pixel_y(values))
    turn_count = np.count_nonzero(np.diff(rises[np.abs(rises) > 0.5] > 0))
    return bool(turn_count > 100 or np.abs(rises).sum() > 6 * area.pixel_rect.height())
