"""The view of `RowGraphData`."""

import math
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.index_window import get_index_window
from mexhat_gui.core.number_format import format_number
from mexhat_gui.core.plot_data.base import Interval
from mexhat_gui.core.plot_data.network_graph import RowGraphData
from mexhat_gui.core.plot_edits import SelectUnit
from mexhat_gui.ui.plots.annotations import Annotation, Label, LabelPlacer, create_disc, shrink_label
from mexhat_gui.ui.plots.interaction import Handle, Readout
from mexhat_gui.ui.plots.network.links_item import Link, LinksItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.plots.plot_view import PlotView
from mexhat_gui.ui.plots.zoom_range import ZoomRange

UNIT_PITCH = 2.5  # in node radii
ROW_POSITION = 0.45  # the fraction of the height above the row
LEGEND_ROW_HEIGHT_EM = 1.4
LEGEND_SYMBOL_WIDTH_EM = 2.3
ARC_ANGLES = np.linspace(0, np.pi, 40)
LOOP_ANGLES = np.linspace(-0.3, np.pi + 0.75, 40)


class RowGraphView(PlotView[RowGraphData]):
    """Excitatory links arch over the row and end in arrows. Inhibitory links hang below it and end in dots."""

    def __init__(self, style: PlotStyle, parent: QWidget | None = None) -> None:
        super().__init__(style, parent)
        self.area = self.add_area(ZoomRange(min_span=3, max_factor=4), zoom_axes="x")
        self.links_item, self.nodes_item = self.add_scene_item(LinksItem()), self.add_annotation_item()
        self.legend_links_item, self.legend_labels_item = self.add_scene_item(LinksItem()), self.add_annotation_item()
        self.visible_units = range(0)
        self._radius = 0.0

    def update_items(self, rect: QRectF) -> None:
        data, area, style, unit_count = self.data, self.area, self.plot_style, len(self.data.weights)
        radius = max(0.9 * style.em, style.measure_text(str(unit_count), style.font_size, True) / 2 + 0.25 * style.em)
        window = get_index_window(data.selected_unit, unit_count, int(rect.width() / (UNIT_PITCH * radius)))
        area.x_range.set_default(Interval(window.start - 0.5, window.stop - 0.5))
        left, right = area.x_range.visible
        self.visible_units = range(max(0, math.ceil(left)), min(unit_count, math.floor(right) + 1))
        area.set_rect(rect.adjusted(0, 0, 0, -self._update_legend(rect)))
        self._radius = min(radius, area.pixels_per_x / UNIT_PITCH)
        self.links_item.set_links([*self._create_arcs(1), *self._create_arcs(-1)], area.pixel_rect)
        nodes = [annotation for unit in self.visible_units for annotation in self._create_unit(unit)]
        self.nodes_item.set_annotations(nodes, area.pixel_rect)

    def get_unit_center(self, unit: int) -> QPointF:
        """Return the center of a unit's node in scene pixels."""
        return self.area.to_pixel(unit, 1 - ROW_POSITION)

    def find_handle(self, position: QPointF) -> Handle | None:
        unit = self._find_unit(position)
        return None if unit is None else replace(self.create_handle(0), click=lambda: SelectUnit(unit))

    def count_handles(self) -> int:
        return 1

    def create_handle(self, index: int) -> Handle:
        unit, last_unit = self.data.selected_unit, len(self.data.weights) - 1
        return Handle(
            label=f"Unit {unit + 1:,}",
            area=self.area,
            position=self.get_unit_center(unit),
            index=0,
            nudge=lambda dx, dy: SelectUnit(min(max(0, unit + dx), last_unit)),
        )

    def find_readout_key(self, position: QPointF) -> Hashable | None:
        return self._find_unit(position)

    def create_readout(self, key: Hashable) -> Readout | None:
        assert isinstance(key, int)
        data = self.data
        if key not in self.visible_units:
            return None
        lines = (
            f"Unit {key + 1:,}",
            f"Activation: {format_number(data.activations[key])}",
            f"Weight with unit {data.selected_unit + 1:,}: {format_number(data.weights[key])}",
        )
        return Readout(self.area, self.get_unit_center(key) - QPointF(0, self._radius), lines)

    def _find_unit(self, position: QPointF) -> int | None:
        unit = round(self.area.to_data(position)[0])
        offset = position - self.get_unit_center(unit)
        return unit if unit in self.visible_units and max(abs(offset.x()), abs(offset.y())) <= self._radius else None

    def _create_unit(self, unit: int) -> list[Annotation]:
        style, center, is_selected = self.plot_style, self.get_unit_center(unit), unit == self.data.selected_unit
        foreground = style.get_color("foreground")
        text_color = style.get_color("background") if is_selected else foreground
        fill = foreground if is_selected else style.get_color("panel")
        node = create_disc(center, self._radius, fill, foreground, 0.7 * style.thick_width)
        label = Label(center.x(), center.y(), str(unit + 1), text_color, style.font_size, True)
        label = shrink_label(label, 1.9 * self._radius)
        is_readable = label.font_size >= 0.6 * style.em and self.area.pixel_rect.contains(label.rect)
        return [node, label] if is_readable else [node]

    def _create_arcs(self, sign: int) -> list[Link]:
        """Return the links whose weights have `sign`. The longer a link, the higher its arc."""
        data, em, radius, rect = self.data, self.plot_style.em, self._radius, self.area.pixel_rect
        targets = [unit for unit in self.visible_units if sign * data.weights[unit] > 0]
        max_distance = max([1, *(abs(unit - data.selected_unit) for unit in targets)])
        max_weight = float(np.abs(data.weights).max())
        start = self.get_unit_center(data.selected_unit)
        max_rise = max(1.0, (start.y() - rect.top() if sign > 0 else rect.bottom() - start.y()) - radius - 0.6 * em)
        base_y = start.y() - radius if sign > 0 else start.y() + radius + 0.25 * em
        links = []
        for unit in targets:
            if unit == data.selected_unit:
                x = start.x() + 0.8 * radius * np.cos(LOOP_ANGLES)
                y = start.y() - sign * radius * (1.35 + 0.9 * np.sin(LOOP_ANGLES))
            else:
                rise = max_rise * (0.25 + 0.75 * abs(unit - data.selected_unit) / max_distance)
                x = start.x() + (self.area.to_pixel_x(unit) - start.x()) * (1 - np.cos(ARC_ANGLES)) / 2
                y = base_y - sign * rise * np.sin(ARC_ANGLES)
            links.append(self._create_link(np.column_stack([x, y]), float(data.weights[unit]) / max_weight))
        return links

    def _create_link(self, path: FloatArray, relative_weight: float) -> Link:
        style, points = self.plot_style, tuple((x, y) for x, y in path.tolist())
        width = style.thin_width + 1.2 * style.thick_width * abs(relative_weight)
        if relative_weight > 0:
            return Link(points, style.get_color("excitation"), width, False, "arrow", 0.25 * style.em + 2 * width)
        return Link(points, style.get_color("inhibition"), width, False, "dot", 0.4 * style.em + width)

    def _update_legend(self, rect: QRectF) -> float:
        """Lay the legend out along the bottom of `rect`, and return its height."""
        data, style, units = self.data, self.plot_style, self.visible_units
        em, size = style.em, style.small_font_size
        entries = [(text, sign) for text, sign in ((data.excitation_text, 1), (data.inhibition_text, -1)) if text]
        widths = [style.measure_text(text) + (LEGEND_SYMBOL_WIDTH_EM + 1) * em for text, _ in entries]
        row_count = len(entries) if sum(widths) - em > rect.width() else 1
        row_height, placer, links = LEGEND_ROW_HEIGHT_EM * em, LabelPlacer(rect), []
        x, y = rect.left(), rect.bottom() - (row_count - 0.5) * row_height
        for (text, sign), width in zip(entries, widths, strict=True):
            link = self._create_link(np.array([[x, y], [x + (LEGEND_SYMBOL_WIDTH_EM - 0.6) * em, y]]), sign / 2)
            color = style.theme.get_readable_color(link.color)
            if placer.add_first_fitting(Label(x + LEGEND_SYMBOL_WIDTH_EM * em, y, text, color, size, anchor=0)):
                links.append(link)
            x, y = (x + width, y) if row_count == 1 else (x, y + row_height)
        if 0 < len(units) < len(data.weights):
            text = f"  units {units.start + 1:,} to {units.stop:,} of {len(data.weights):,}"
            y = rect.bottom() - row_height / 2
            placer.add_first_fitting(Label(rect.right(), y, text, style.get_color("muted"), size, anchor=1))
        self.legend_links_item.set_links(links, rect)
        self.legend_labels_item.set_annotations(placer.labels)
        return row_count * row_height
