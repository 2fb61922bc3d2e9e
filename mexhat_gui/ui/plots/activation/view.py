"""The view of `ActivationPlotData`: grays, kernel, bars and history, stacked on one horizontal axis."""

from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QWidget

from mexhat_gui.core.number_format import format_number, round_up_to_nice_number
from mexhat_gui.core.plot_data.activation import ActivationPlotData
from mexhat_gui.core.plot_data.base import Interval, LegendEntry
from mexhat_gui.ui.plots.activation import unit_axis
from mexhat_gui.ui.plots.activation.bars import MIN_BAR_PITCH, BarsLayer
from mexhat_gui.ui.plots.activation.columns import find_unit_index, get_visible_indices, reduce_to_columns
from mexhat_gui.ui.plots.activation.history import HistoryStrip, get_history_ticks
from mexhat_gui.ui.plots.activation.kernel import KernelStrip, KernelTint
from mexhat_gui.ui.plots.activation.labels import BarLabeler
from mexhat_gui.ui.plots.annotations import Box
from mexhat_gui.ui.plots.axis import choose_y_ticks, measure_left_axis
from mexhat_gui.ui.plots.interaction import Handle, Readout
from mexhat_gui.ui.plots.items import ChangeDetector, RasterItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.plots.plot_view import PlotView
from mexhat_gui.ui.plots.zoom_range import ZoomRange
lazy from mexhat_gui.core.plot_edits import DrawInput, PlotEdit, SelectUnit, SetInput

MIN_VISIBLE_UNIT_COUNT = 3
MIN_HISTORY_HEIGHT_EM = 17  # of the view without the grays
MIN_KERNEL_HEIGHT_EM = 13
MAX_GRID_INTERVAL_COUNT = 5
NUDGE_STEP_COUNT = 100  # at most, over the vertical axis


class ActivationView(PlotView[ActivationPlotData]):
    """The wheel zooms the unit axis; over the vertical axis it zooms that."""

    def __init__(self, style: PlotStyle, parent: QWidget | None = None) -> None:
        super().__init__(style, parent)
        x_range = ZoomRange(MIN_VISIBLE_UNIT_COUNT, max_factor=1)
        self.unit_axis_item = self.add_annotation_item()
        self._unit_axis_changes = ChangeDetector()
        self.tint = KernelTint(self.add_area(x_range, ZoomRange.create_fixed(), ""))
        self.area = self.add_area(x_range, ZoomRange(max_factor=1e6), "x")
        self.bars_layer = BarsLayer(self.area)
        self.label_item = self.add_annotation_item()
        self.kernel = KernelStrip(self.add_area(x_range, ZoomRange.create_fixed(), "x"), self.add_annotation_item())
        history_area = self.add_area(x_range, ZoomRange.create_fixed(), "x", is_y_inverted=True)
        self.history = HistoryStrip(history_area, self.add_annotation_item())
        self.gray_area = self.add_area(x_range, ZoomRange.create_fixed(), "x")
        self.gray_image, self.gray_border_item = RasterItem(self.gray_area), self.add_annotation_item()
        self.cache_items(*self.bars_layer.static_items, self.kernel.annotation_item)

    def get_legend_entries(self) -> tuple[LegendEntry, ...]:
        is_hidden = {"stalk": not self._has_kernel_strip(), "gradient": not self._has_history_strip()}
        return tuple(entry for entry in self.data.legend if not is_hidden.get(entry.symbol))

    def update_items(self, rect: QRectF) -> None:
        data, style, area, em = self.data, self.plot_style, self.area, self.plot_style.em
        area.x_range.set_default(self.get_default_range(data.x_axis))
        area.y_range.set_default(self.get_default_range(data.y_axis))
        top, bottom = rect.top() + 1, rect.bottom()
        gray_height = self._get_gray_fraction() * rect.height()
        history_height = min(6 * em, 0.14 * (rect.height() - gray_height)) if self._has_history_strip() else 0
        kernel_top = round(top + gray_height + (0.4 * em if gray_height else 0))
        area_bottom = bottom - history_height - (unit_axis.HEIGHT_EM + (0.4 if data.palette else 0)) * em
        kernel_height = 0
        if self._has_kernel_strip():
            fraction = 0.55 if data.is_static else 0.22
            kernel_height = round(max(3.2 * em, fraction * (area_bottom - kernel_top)))
        area_height = area_bottom - kernel_top - kernel_height

        ticks = choose_y_ticks(data.y_axis, area.y_range.visible, area_height, style, MAX_GRID_INTERVAL_COUNT)
        default_ticks = choose_y_ticks(data.y_axis, area.y_range.default, area_height, style, MAX_GRID_INTERVAL_COUNT)
        left = max(
            measure_left_axis([*ticks, *default_ticks], data.y_axis.title, style),
            measure_left_axis(get_history_ticks(data.history), "", style) if data.history and history_height else 0,
            round(style.measure_text(data.x_axis.title) + 0.3 * em),
        )

        def create_strip(strip_top: float, height: float) -> QRectF | None:
            return QRectF(left, strip_top, rect.width() - left - 0.3 * em, height) if height else None

        area.set_rect(create_strip(kernel_top + kernel_height, max(1.0, area_height)))
        fits = style.measure_text(data.y_axis.title) <= area.pixel_rect.height()
        area.set_left_axis(ticks, data.y_axis.title if fits else data.activation_symbol, left, style)
        self.tint.update(data.kernel, area.pixel_rect.adjusted(0, -kernel_height, 0, 0), style)
        self.bars_layer.update(self.eased_data, [tick.value for tick in ticks], style)
        self.label_item.set_annotations(BarLabeler(area, data, self.eased_data, style).place_labels())
        axis_fields = data.x_axis, data.selected_unit, data.active_intervals, data.padding_sources, data.palette
        if self._unit_axis_changes.has_changed(area.pixel_rect, area.x_interval, style, *axis_fields):
            unit_axis.update_unit_axis(area, self.unit_axis_item, data, style)
        is_stalk_selected = self.kernel.has_stalk_handle and self.selected_handle_index == self.kernel.count_handles()
        self.kernel.update(data, create_strip(kernel_top, kernel_height), style)
        if is_stalk_selected and self.kernel.has_stalk_handle:  # its first edit removes the handles before it
            self.selected_handle_index = self.kernel.count_handles()
        history_rect = create_strip(bottom - history_height, max(0.0, history_height - 0.2 * em))
        self.history.update(data, history_rect, area.y_range.default.maximum, style)
        self._update_grays(create_strip(top, gray_height))

    def _get_gray_fraction(self) -> float:
        if self.data.gray_band_units is None:
            return 0.0
        return 0.48 if self.data.is_static else 0.3

    def _get_height_em(self) -> float:
        return float(self.height()) * (1 - self._get_gray_fraction()) / self.plot_style.em

    def _has_kernel_strip(self) -> bool:
        return self.data.kernel is not None and self._get_height_em() > MIN_KERNEL_HEIGHT_EM

    def _has_history_strip(self) -> bool:
        return self.data.history is not None and self._get_height_em() > MIN_HISTORY_HEIGHT_EM

    def _update_grays(self, rect: QRectF | None) -> None:
        area, inputs, units, style = self.gray_area, self.data.inputs, self.data.gray_band_units, self.plot_style
        if rect is None or inputs is None or units is None:
            area.set_rect(None)
            self.gray_border_item.set_annotations([])
            return
        area.set_rect(rect)
        area.set_left_axis([], "Input" if style.measure_text("Input") < rect.height() else "", rect.left(), style)
        visible = get_visible_indices(area, len(inputs))
        columns = reduce_to_columns(inputs, range(max(visible.start, units.start), min(visible.stop, units.stop)))
        levels = Interval(min(0.0, float(inputs.min())), max(1.0, float(inputs.max())))
        x, colors = Interval(columns.edges[0], columns.edges[-1]), (style.get_color("black"), style.get_color("white"))
        self.gray_image.set_values(columns.maxima[None], levels, colors, x, area.y_interval)
        border = QRectF(area.to_pixel(0.5, 1), area.to_pixel(len(inputs) + 0.5, 0)) & area.pixel_rect
        self.gray_border_item.set_annotations([Box(border, "", style.get_color("grid"), style.thin_width)])

    def find_readout_key(self, position: QPointF) -> Hashable | None:
        if (weight_index := self.kernel.find_weight_index(position)) is not None:
            return "weight", weight_index
        if cell := self.history.find_cell(position, self.data.unit_count):
            return "history", *cell
        is_inside = self.area.contains_pixel(position) or self.gray_area.contains_pixel(position)
        if is_inside and 0.5 <= self.area.to_data(position)[0] <= self.data.unit_count + 0.5:
            return "unit", find_unit_index(self.area, position, self.data.unit_count)
        return None

    def create_readout(self, key: Hashable) -> Readout | None:
        match key:
            case ("weight", int(index)):
                return self.kernel.create_readout(index, self.data.unit_count)
            case ("history", int(row), int(column)):
                return self.history.create_readout(row, column, self.data)
            case ("unit", int(index)) if index < self.data.unit_count:
                data, (minimum, maximum) = self.data, self.area.y_interval
                rows = {
                    data.activation_symbol: data.activations,
                    data.net_input_symbol: data.net_inputs,
                    data.input_symbol: data.inputs,
                }
                lines = [f"{symbol} = {format_number(row[index])}" for symbol, row in rows.items() if row is not None]
                y = min(max(float(self.eased_data.activations[index]), minimum), maximum)
                return Readout(
                    self.area, self.area.to_pixel(index + 1, y), (f"{data.x_axis.title} {index + 1:,}", *lines)
                )
        return None

    def find_handle(self, position: QPointF) -> Handle | None:
        data, area = self.data, self.area
        if handle := self.history.find_handle(position) or self.kernel.find_handle(position):
            return handle
        rect, first_index = area.pixel_rect, data.first_unit_index
        is_in_column = rect.left() <= position.x() <= rect.right()
        if first_index is None or not is_in_column or position.y() > area.bottom_axis.geometry().bottom():
            return None
        if self.tool == "draw" and data.is_input_editable and rect.contains(position):
            return self._create_draw_handle(position)
        index = find_unit_index(area, position, data.unit_count)
        can_drag = data.is_input_editable and self._is_on_bar(index, position)

        def drag_input(pointer: QPointF) -> SetInput:
            # The input moves by the pointer's offset, since the bar's height is the activation at the current step.
            y = area.to_pixel_y(initial_input) + pointer.y() - position.y()
            return SetInput(index, area.to_data(QPointF(pointer.x(), y))[1], area.y_interval.span, data.input_symbol)

        initial_input = 0.0 if data.inputs is None else float(data.inputs[index])
        return Handle(
            label=f"{data.x_axis.title} {index + 1:,}",
            area=area,
            position=position,
            cursor=Qt.CursorShape.SizeVerCursor if can_drag else Qt.CursorShape.PointingHandCursor,
            click=lambda: SelectUnit(first_index + index, opens_detail=True),
            drag=drag_input if can_drag else None,
        )

    def _is_on_bar(self, index: int, position: QPointF) -> bool:
        """Return whether `position` is on the unit's bar or input marker, rather than on the background."""
        area, data, tolerance = self.area, self.data, 0.6 * self.plot_style.em
        if data.inputs is None or area.pixels_per_x < MIN_BAR_PITCH or not area.contains_pixel(position):
            return False
        heights = [area.to_pixel_y(float(value)) for value in (0, data.activations[index], data.inputs[index])]
        is_in_column = abs(area.to_data(position)[0] - index - 1) <= 0.5
        return is_in_column and min(heights) - tolerance <= position.y() <= max(heights) + tolerance

    def _create_draw_handle(self, position: QPointF) -> Handle:
        area, unit_count = self.area, self.data.unit_count
        previous_position = position

        def draw_to(pointer: QPointF) -> DrawInput:
            nonlocal previous_position
            start, end = (
                (find_unit_index(area, point, unit_count), area.to_data(point)[1])
                for point in (previous_position, pointer)
            )
            previous_position = pointer
            return DrawInput(start, end, area.y_interval.span, self.data.input_symbol)

        cursor = Qt.CursorShape.CrossCursor
        return Handle(label="Draw", area=area, position=position, cursor=cursor, drag=draw_to, drags_on_press=True)

    def count_handles(self) -> int:
        return 0 if self.data.first_unit_index is None else 1 + self.kernel.count_handles()

    def create_handle(self, index: int) -> Handle:
        """Handle 0 is the selected unit: horizontal nudges select its neighbors, and vertical ones edit its input."""
        if index > 0:
            return self.kernel.create_handle(index - 1)
        data, area = self.data, self.area
        unit, first_index = data.selected_unit or 0, data.first_unit_index or 0
        inputs = data.inputs if data.is_input_editable else None
        value = float((data.activations if inputs is None else inputs)[unit])
        symbol = data.activation_symbol if inputs is None else data.input_symbol

        def nudge(dx: int, dy: int) -> PlotEdit | None:
            if dx:
                return SelectUnit(first_index + min(max(0, unit + dx), data.unit_count - 1))
            step = round_up_to_nice_number(area.y_interval.span / NUDGE_STEP_COUNT)
            return None if inputs is None else SetInput(unit, value + dy * step, area.y_interval.span, symbol)

        return Handle(
            label=f"{data.x_axis.title} {unit + 1:,}: {symbol} = {format_number(value)}",
            area=area,
            position=area.to_pixel(unit + 1, min(max(value, area.y_interval.minimum), area.y_interval.maximum)),
            click=lambda: SelectUnit(first_index + unit, opens_detail=True),
            nudge=nudge,
        )
