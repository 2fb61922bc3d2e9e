"""Groups of items that draw one row of values as a line or as a filled area."""

import numpy as np
from PySide6.QtGui import QPen

from mexhat_gui.ui.plots.activation.columns import Columns, is_jagged
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.items import BarsItem, CurveItem, PolygonsItem
from mexhat_gui.ui.plots.plot_style import PlotStyle


class LineSeries:
    """A curve through the columns' maxima or, where that would be jagged, a dash at the top of each column."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        self.curve, self.dashes = CurveItem(area), BarsItem(area)

    def set_columns(self, columns: Columns | None, pen: QPen, style: PlotStyle) -> None:
        """Draw `columns`; None hides the series."""
        area = self._area
        if columns is None:
            self.curve.hide()
            self.dashes.hide()
        elif is_jagged(area, columns.maxima):
            half_width = pen.widthF() / style.pixel_ratio / area.pixels_per_y / 2
            edges, values = columns.edges, columns.maxima
            self.dashes.set_bars(edges[:-1], edges[1:], values - half_width, values + half_width, pen.color().name())
            self.curve.hide()
        else:
            # Vertices on a straight stretch only cost time.
            is_needed = np.abs(np.diff(area.to_pixel_y(columns.maxima), 2, prepend=1e15, append=1e15)) > 0.01
            is_needed[:: 1 if len(is_needed) <= 60 else 8] = True
            self.curve.set_curve(columns.centers[is_needed], columns.maxima[is_needed], pen)
            self.dashes.hide()


class AreaSeries:
    """The area between zero and the columns' extremes."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        self.polygon, self.strips = PolygonsItem(area), BarsItem(area)

    def set_columns(self, columns: Columns | None, color: str, style: PlotStyle) -> bool:
        """Draw `columns`; None hides the series. Return whether it was drawn as a smooth shape."""
        if columns is None:
            self.polygon.hide()
            self.strips.hide()
            return False
        tops, bottoms = np.maximum(columns.maxima, 0), np.minimum(columns.minima, 0)
        if is_jagged(self._area, tops) or is_jagged(self._area, bottoms):
            self.strips.set_bars(columns.edges[:-1], columns.edges[1:], bottoms, tops, color)
            self.polygon.hide()
            return False
        x = columns.centers
        outline = np.vstack([np.column_stack([x, tops]), np.column_stack([x, bottoms])[::-1]])
        self.polygon.set_polygons([outline], [color], style.is_vector)
        self.strips.hide()
        return True
