"""The view of `KernelGraphData`."""

import math
from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from mexhat_gui.core.number_format import format_number
from mexhat_gui.core.plot_data.base import Axis, Interval
from mexhat_gui.core.plot_data.network_graph import KernelGraphData
from mexhat_gui.ui.plots.annotations import Box, create_disc
from mexhat_gui.ui.plots.interaction import Readout
from mexhat_gui.ui.plots.items import ChangeDetector, RasterItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.plots.plot_view import PlotView
from mexhat_gui.ui.plots.zoom_range import ZoomRange

MAX_NODE_COUNT = 1000  # more weights are drawn as an image
MIN_NODE_PITCH = 7  # pixels


class KernelGraphView(PlotView[KernelGraphData]):
    """A sheet has too many links to draw, so each unit in the window shows the sign and size of its weight."""

    MIN_LEGEND_HEIGHT_EM = 7

    def __init__(self, style: PlotStyle, parent: QWidget | None = None) -> None:
        super().__init__(style, parent)
        self.area = self.add_area(ZoomRange(3, max_factor=1), ZoomRange(3, max_factor=1), is_y_inverted=True)
        self.area.has_equal_scales = True
        self.image_item = RasterItem(self.area)
        self.nodes_item = self.add_annotation_item()
        self._changes = ChangeDetector()

    def update_items(self, rect: QRectF) -> None:
        area, style, weights = self.area, self.plot_style, self.data.weights
        extent = Interval(-len(weights) / 2, len(weights) / 2)
        area.x_range.set_default(extent)
        area.y_range.set_default(extent)
        x_axis, y_axis = Axis("Δ column", *extent, is_integer=True), Axis("Δ row", *extent, is_integer=True)
        inner = area.subtract_axes(rect, x_axis, y_axis, style)
        surplus = inner.width() - inner.height()
        square = rect.adjusted(surplus / 2, 0, -surplus / 2, 0) if surplus > 0 else rect.adjusted(0, 0, 0, surplus)
        area.set_rect_with_axes(square, x_axis, y_axis, style)
        if not self._changes.has_changed(weights, area.get_mapping_key(), style):
            return
        sizes = np.sign(weights) * np.sqrt(np.abs(weights) / max(np.abs(weights).max(), 1e-300))
        rows, columns = self._get_visible_offsets(area.y_interval), self._get_visible_offsets(area.x_interval)
        nodes = []
        if len(rows) * len(columns) <= MAX_NODE_COUNT and area.pixels_per_x >= MIN_NODE_PITCH:
            radius = len(weights) // 2
            nodes = [
                self._create_weight_node(area.to_pixel(column, row), float(sizes[row + radius, column + radius]))
                for row in rows
                for column in columns
            ]
            self.image_item.hide()
        else:
            colors = [style.get_color("inhibition"), style.get_color("background"), style.get_color("excitation")]
            self.image_item.set_values(sizes, Interval(-1, 1), colors, extent, extent)
        foreground = style.get_color("foreground")
        nodes.append(create_disc(area.to_pixel(0, 0), 0.48 * area.pixels_per_x, "", foreground, style.thick_width))
        self.nodes_item.set_annotations(nodes, area.pixel_rect)

    def find_readout_key(self, position: QPointF) -> Hashable | None:
        x, y = self.area.to_data(position)
        return (round(y), round(x)) if self.area.contains_pixel(position) else None

    def create_readout(self, key: Hashable) -> Readout | None:
        assert isinstance(key, tuple)
        (row, column), radius = key, len(self.data.weights) // 2
        if max(abs(row), abs(column)) > radius:
            return None
        weight = self.data.weights[row + radius, column + radius]
        lines = f"Offset {format_number(row)}, {format_number(column)}", f"Weight: {format_number(weight)}"
        return Readout(self.area, self.area.to_pixel(column, row), lines)

    def _get_visible_offsets(self, interval: Interval) -> range:
        radius = len(self.data.weights) // 2
        return range(max(-radius, math.floor(interval.minimum)), min(radius, math.ceil(interval.maximum)) + 1)

    def _create_weight_node(self, center: QPointF, signed_size: float) -> Box:
        style, pitch = self.plot_style, self.area.pixels_per_x
        radius = pitch * (0.12 + 0.28 * abs(signed_size))
        if signed_size > 0:
            return create_disc(center, radius, style.get_color("excitation"))
        color = style.get_color("inhibition" if signed_size else "grid")
        return create_disc(center, radius, "", color, min(style.thick_width, pitch / 6))
