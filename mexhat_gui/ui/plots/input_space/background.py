"""What lies under the points: the territories, and the frame, triangle or unit circle."""

import numpy as np

from mexhat_gui.algorithms.voronoi import OUTLINE, compute_voronoi_cells
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.plot_data.input_space import InputSpacePlotData
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.input_space.colors import get_unit_tints
from mexhat_gui.ui.plots.items import ChangeDetector, CurveItem, PolygonsItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
lazy from mexhat_gui.ui.plots.segments import SegmentsItem

CELL_STRENGTH = 0.11
MAX_THICK_BORDER_CELL_COUNT = 30
UNIT_CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 241))


class BackgroundLayer:
    """Territories follow the eased unit positions and fill the visible range, at any zoom."""

    def __init__(self, area: PlotArea) -> None:
        self._area, self._view_changes, self._unit_changes = area, ChangeDetector(), ChangeDetector()
        self._outline = np.empty((0, 2))
        self.cells_item = PolygonsItem(area)
        self.borders_item = SegmentsItem(area)
        self.class_boundary_item = SegmentsItem(area)
        self.guides_item = SegmentsItem(area)
        self.outline_item = CurveItem(area)

    def update(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        """Draw the background of the eased `data`."""
        has_new_view = self._view_changes.has_changed(
            self._area.get_mapping_key(), data.geometry, data.cell_metric, style
        )
        if has_new_view:
            corners = data.triangle_corners
            self._outline = self._get_view_corners(-style.em) if corners is None else corners
            self._update_guides(data, style)
        if self._unit_changes.has_changed(data.unit_positions, data.dead_units, data.palette) or has_new_view:
            self._update_cells(data, style)

    def _get_view_corners(self, inset: float) -> FloatArray:
        """Return the corners of the visible range, counterclockwise and moved inward by `inset` pixels."""
        margin = inset / self._area.pixels_per_x
        (left, right), (bottom, top) = np.add([self._area.x_interval, self._area.y_interval], [margin, -margin])
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def _update_cells(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        if data.cell_metric is None:
            self.cells_item.hide()
            self.borders_item.hide()
            self.class_boundary_item.hide()
            return
        cells = compute_voronoi_cells(data.unit_positions, data.cell_metric, self._outline)
        colors = list(get_unit_tints(data.palette, CELL_STRENGTH, style))
        for unit in data.dead_units:
            colors[unit] = style.get_color("panel")
        self.cells_item.set_packed_polygons(cells.edges[:, :2], cells.vertex_counts.tolist(), colors, style.is_vector)

        # Neighbors traverse their border in opposite directions, so one direction gives each border once.
        x0, y0, x1, y1 = cells.edges.T
        is_border = (x1 - x0 > 1e-3 * (y0 - y1)) & (cells.neighbors != OUTLINE)
        width = style.thick_width if len(data.unit_labels) <= MAX_THICK_BORDER_CELL_COUNT else style.thin_width
        self.borders_item.set_lines(cells.edges[is_border], style.get_pen(style.get_color("background"), width))
        if data.class_marks is None:
            self.class_boundary_item.hide()
            return
        classes = np.array(data.palette.color_indices)
        is_boundary = is_border & (classes.repeat(cells.vertex_counts) != classes[cells.neighbors])
        pen = style.get_pen(style.get_color("muted"), 0.8 * style.thick_width)
        self.class_boundary_item.set_lines(cells.edges[is_boundary], pen)

    def _update_guides(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        (left, right), (bottom, top) = self._area.x_interval, self._area.y_interval
        segments = []
        if data.cell_metric is None and data.geometry != "triangle":
            corners = self._get_view_corners(1)
            segments += list(np.hstack([corners, np.roll(corners, -1, axis=0)]))
        if data.geometry in ("line", "circle"):
            segments.append(np.array([left, 0, right, 0]))
        if data.geometry == "circle":
            segments.append(np.array([0, bottom, 0, top]))
        self.guides_item.set_lines(np.reshape(segments, (-1, 4)), style.get_pen(style.get_color("grid")))

        outline = np.empty((2, 0))
        if data.triangle_corners is not None:
            outline = data.triangle_corners[[0, 1, 2, 0]].T
        elif data.geometry == "circle":
            outline = np.array([UNIT_CIRCLE.real, UNIT_CIRCLE.imag])
        self.outline_item.set_curve(outline[0], outline[1], style.get_pen(style.get_color("muted")))
