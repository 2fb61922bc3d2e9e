"""The view of `ParameterMapData`."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.number_format import format_number
from mexhat_gui.core.plot_data.base import Interval
from mexhat_gui.core.plot_data.parameter_map import ParameterMapData
from mexhat_gui.core.plot_edits import PlotPoint, SetParameters
from mexhat_gui.ui.plots.annotations import Annotation, Box, Label
from mexhat_gui.ui.plots.interaction import Handle, Readout
from mexhat_gui.ui.plots.items import ChangeDetector, MarkersItem, RasterItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.plots.plot_view import PlotView

MIN_LABELED_FRACTION = 0.003  # of the visible cells; a smaller region is named by the legend and the readout alone
LABEL_PADDING_EM = 0.25

type Cell = tuple[int, int]  # row and column


class ParameterMapView(PlotView[ParameterMapData]):
    """Colored regions, each with its name on it, and a marker at the current parameters."""

    def __init__(self, style: PlotStyle, parent: QWidget | None = None) -> None:
        super().__init__(style, parent)
        self.area = self.add_area()
        self.image_item = RasterItem(self.area)
        self.label_item = self.add_annotation_item()
        self.marker_area = self.add_area(self.area.x_range, self.area.y_range, zoom_axes="")  # above the labels
        self.marker_item = MarkersItem(self.marker_area)
        self._label_changes = ChangeDetector()

    def update_items(self, rect: QRectF) -> None:
        data, area, style = self.data, self.area, self.plot_style
        x, y = Interval(data.x_axis.minimum, data.x_axis.maximum), Interval(data.y_axis.minimum, data.y_axis.maximum)
        area.x_range.set_default(x)
        area.y_range.set_default(y)
        area.set_rect_with_axes(rect.adjusted(0, 0.3 * style.em, -0.8 * style.em, 0), data.x_axis, data.y_axis, style)
        self.marker_area.set_rect(area.pixel_rect)
        colors = [QColor(style.get_color(category.color)) for category in data.categories]
        lookup_table = np.array([(color.red(), color.green(), color.blue()) for color in colors], dtype=np.uint8)
        self.image_item.set_pixels(data.codes, x, y, lookup_table)
        pen = style.get_pen(style.get_color("black"), style.thick_width)
        self.marker_item.set_markers(*data.marker, style.em, style.get_color("white"), style, pen)
        if self._label_changes.has_changed(data.codes, x, y, area.pixel_rect, area.x_interval, area.y_interval, style):
            self.label_item.set_annotations(self._lay_out_labels())

    def find_handle(self, position: QPointF) -> Handle | None:
        cell = self._find_cell_at(position)
        return None if cell is None else replace(self.create_handle(0), click=lambda: self._create_edit(cell))

    def count_handles(self) -> int:
        return 1

    def create_handle(self, index: int) -> Handle:
        data, (x, y) = self.data, self.data.marker
        row, column = self._find_nearest_cell(data.marker)
        return Handle(
            label=f"{data.x_parameter.symbol} = {format_number(x)}, {data.y_parameter.symbol} = {format_number(y)}",
            area=self.area,
            position=self.area.to_pixel(x, y),
            index=0,
            nudge=lambda dx, dy: self._create_edit((row + dy, column + dx)),
        )

    def find_readout_key(self, position: QPointF) -> Hashable | None:
        return self._find_cell_at(position)

    def create_readout(self, key: Hashable) -> Readout | None:
        assert isinstance(key, tuple)
        data, (row, column) = self.data, map(int, key)
        if row >= data.codes.shape[0] or column >= data.codes.shape[1]:
            return None
        x, y = data.x_parameter.values[column], data.y_parameter.values[row]
        lines = (
            data.categories[data.codes[row, column]].name.capitalize(),
            f"{data.x_parameter.symbol} = {format_number(x)}",
            f"{data.y_parameter.symbol} = {format_number(y)}",
        )
        return Readout(self.area, self.area.to_pixel(x, y), lines)

    def _find_cell_at(self, position: QPointF) -> Cell | None:
        data, (x, y) = self.data, self.area.to_data(position)
        is_on_map = data.x_axis.minimum <= x <= data.x_axis.maximum and data.y_axis.minimum <= y <= data.y_axis.maximum
        return self._find_nearest_cell((x, y)) if is_on_map and self.area.contains_pixel(position) else None

    def _find_nearest_cell(self, point: PlotPoint) -> Cell:
        x_values, y_values = self.data.x_parameter.values, self.data.y_parameter.values
        return int(np.abs(y_values - point[1]).argmin()), int(np.abs(x_values - point[0]).argmin())

    def _create_edit(self, cell: Cell) -> SetParameters:
        pairs = (self.data.x_parameter, cell[1]), (self.data.y_parameter, cell[0])
        return SetParameters(
            tuple((parameter.name, float(parameter.values.take(index, mode="clip"))) for parameter, index in pairs)
        )

    def _lay_out_labels(self) -> list[Annotation]:
        """Put each name, smallest region first, near its region's median and clear of the earlier names."""
        data, style, bounds = self.data, self.plot_style, self.area.pixel_rect
        x, y = np.meshgrid(self.area.to_pixel_x(data.x_parameter.values), self.area.to_pixel_y(data.y_parameter.values))
        is_visible = (x >= bounds.left()) & (x <= bounds.right()) & (y >= bounds.top()) & (y <= bounds.bottom())
        codes, pixels = data.codes[is_visible], np.column_stack([x[is_visible], y[is_visible]])
        counts = np.bincount(codes, minlength=len(data.categories))
        corners = np.array([[bounds.left(), bounds.top()], [bounds.right(), bounds.bottom()]])
        annotations: list[Annotation] = []
        occupied: list[tuple[FloatArray, FloatArray]] = []
        for code in np.argsort(counts, kind="stable").tolist():
            name, color = data.categories[code]
            label = Label(0, 0, name, style.get_color("foreground"), style.small_font_size, is_bold=True)
            half_size = np.array([label.rect.width(), label.rect.height()]) / 2 + LABEL_PADDING_EM * style.em
            margin = half_size + style.thick_width
            if counts[code] <= MIN_LABELED_FRACTION * len(codes) or (2 * margin > corners[1] - corners[0]).any():
                continue
            region = pixels[codes == code]
            centers = np.clip(region, corners[0] + margin, corners[1] - margin)
            for other_center, other_margin in occupied:
                centers = centers[(np.abs(centers - other_center) > margin + other_margin).any(axis=1)]
            if len(centers):
                center = centers[np.hypot(*(centers - np.median(region, axis=0)).T).argmin()]
                occupied.append((center, margin))
                box_rect = QRectF(*(center - half_size), *(2 * half_size))
                box = Box(box_rect, style.get_color("background"), style.get_color(color), style.thick_width, 3)
                annotations += [box, label._replace(x=float(center[0]), y=float(center[1]))]
        return annotations
