"""The strip that shows the weights into the selected unit, with the handles that edit them."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.number_format import format_number
from mexhat_gui.core.plot_data.activation import ActivationPlotData, KernelData, RadiusParameter
from mexhat_gui.core.plot_data.base import Interval
from mexhat_gui.core.plot_data.colors import PlotColorRole
from mexhat_gui.ui.plots.activation.columns import get_visible_indices, reduce_to_columns
from mexhat_gui.ui.plots.annotations import AnnotationItem, Box, Label, LabelPlacer
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.interaction import Handle, Readout
from mexhat_gui.ui.plots.items import BarsItem, ChangeDetector, CurveItem, MarkersItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
lazy from mexhat_gui.ui.plots.activation.kernel_handles import (
    create_group_handle,
    create_radius_handle,
    create_stalk_handle,
)
lazy from mexhat_gui.ui.plots.segments import SegmentsItem

MIN_STALK_PITCH_EM = 0.75  # closer weights are drawn as columns
TINT_STRENGTH = 0.075
SIGN_COLORS: dict[int, PlotColorRole] = {-1: "inhibition", 1: "excitation"}


class KernelTint:
    """Tints the units that excite the selected unit, and those that inhibit it.

    It has an area of its own, behind the strip and the bars, so that a change of their vertical scales leaves it as is.
    """

    def __init__(self, area: PlotArea) -> None:
        self._area, self._changes = area, ChangeDetector()
        self.items = {sign: BarsItem(area) for sign in SIGN_COLORS}

    def update(self, kernel: KernelData | None, rect: QRectF, style: PlotStyle) -> None:
        """Tint the full height of `rect`; None removes the tint."""
        self._area.set_rect(rect if kernel else None)
        if kernel is None:
            return
        signs = {-1: kernel.inhibited_intervals, 1: kernel.excited_intervals}
        if not self._changes.has_changed(self._area.get_mapping_key(), style, *signs.values()):
            return
        for sign, item in self.items.items():
            first, last = signs[sign].T
            right = np.maximum(last + 1.5, first + 0.5 + 1 / self._area.pixels_per_x)
            item.set_bars(first + 0.5, right, *self._area.y_interval, style.get_color(SIGN_COLORS[sign], TINT_STRENGTH))


class KernelStrip:
    """Creates and updates the strip's items. Call `update` before any other method."""

    def __init__(self, area: PlotArea, annotation_item: AnnotationItem) -> None:
        self.area, self.annotation_item = area, annotation_item
        self.zero_line, self.profile = SegmentsItem(area), CurveItem(area)
        self.columns = {sign: BarsItem(area) for sign in SIGN_COLORS}
        self.stalks = {sign: SegmentsItem(area) for sign in SIGN_COLORS}
        self.tips = {sign: MarkersItem(area) for sign in SIGN_COLORS}
        self.zero_tips = MarkersItem(area)
        self._changes = ChangeDetector()
        self._kernel: KernelData | None = None
        self._selected_offset = 0  # the weight that the keyboard edits

    def update(self, data: ActivationPlotData, rect: QRectF | None, style: PlotStyle) -> None:
        """Draw `data.kernel` in `rect`; None hides the strip."""
        area, kernel = self.area, data.kernel
        if kernel is None or rect is None:
            area.set_rect(None)
            self.annotation_item.set_annotations([])
            self._kernel = None
            return
        peak = max(kernel.maximum, -kernel.minimum) or 1.0
        top = peak / max(0.4, 1 - 1.8 * style.em / rect.height())
        is_shallow = kernel.is_smooth and kernel.minimum > -0.5 * peak
        area.y_range.set_default(Interval(-0.6 * top if is_shallow else -top, top))
        area.set_rect(rect)
        area.set_left_axis([], "Weight" if style.measure_text("Weight") < rect.height() else "w", rect.left(), style)
        has_new_weights = self._kernel is None or kernel.weights is not self._kernel.weights
        self._kernel, self._style, self._peak = kernel, style, peak
        self._first_x, self._center_x = 1 - data.padding_count, (data.selected_unit or 0) + 1
        key = area.get_mapping_key(), style, kernel.radius_parameters, self._center_x
        if self._changes.has_changed(*key) or has_new_weights:
            self._draw(kernel)

    def _draw(self, kernel: KernelData) -> None:
        area, style = self.area, self._style
        self.zero_line.set_horizontal_lines(0, style.get_pen(style.get_color("grid")))
        indices = get_visible_indices(area, len(kernel.weights), self._first_x)
        columns = reduce_to_columns(kernel.weights, indices, self._first_x)
        has_stalks, x = area.pixels_per_x >= MIN_STALK_PITCH_EM * style.em, columns.centers
        if has_stalks and kernel.is_smooth:
            self.profile.set_curve(x, columns.maxima, style.get_pen(style.get_color("muted")))
        else:
            self.profile.hide()
        for sign, role in SIGN_COLORS.items():
            color, weights = style.get_color(role), columns.maxima if sign > 0 else columns.minima
            has_sign = sign * weights > 0
            if has_stalks:
                tips = np.array([x[has_sign], weights[has_sign]]).T
                self.stalks[sign].set_segments(tips * [1, 0], tips, style.get_pen(color, style.thick_width))
                self.tips[sign].set_markers(tips[:, 0], tips[:, 1], 0.54 * style.em, color, style)
                self.columns[sign].hide()
            else:
                left = columns.edges[:-1][has_sign]
                right = np.maximum(columns.edges[1:][has_sign], left + 1 / area.pixels_per_x)
                self.columns[sign].set_bars(left, right, 0, weights[has_sign], color)
                self.stalks[sign].hide()
                self.tips[sign].hide()
        is_zero_tip = (columns.maxima == 0) & (np.abs(self._get_offsets(kernel, x)) <= kernel.editable_radius)
        is_zero_tip &= has_stalks and not style.is_export  # these markers are only drag handles
        self.zero_tips.set_markers(x[is_zero_tip], 0, 0.4 * style.em, style.get_color("muted"), style)
        radius_positions = [] if style.is_export else self._get_radius_positions(kernel)
        boxes = [self._create_radius_box(radius, x) for radius, x in radius_positions]
        labels = self._place_labels(kernel, indices) if has_stalks else []
        self.annotation_item.set_annotations([*labels, *boxes])

    def _create_radius_box(self, radius: RadiusParameter, x: float) -> Box:
        style, em = self._style, self._style.em
        rect = QRectF(x - 0.14 * em, self.area.to_pixel_y(0) - 0.45 * em, 0.28 * em, 0.9 * em)
        border = style.get_color("excitation" if radius.is_excitatory else "inhibition")
        return Box(rect, style.get_color("background"), border, style.thin_width, 0.14 * em)

    def _place_labels(self, kernel: KernelData, indices: range) -> list[Label]:
        area, style = self.area, self._style
        placer = LabelPlacer(area.pixel_rect.adjusted(-style.em / 2, -2, 0.3 * style.em, 2))
        nonzero_indices = (indices.start + kernel.weights[indices.start : indices.stop].nonzero()[0]).tolist()
        for index in sorted(nonzero_indices, key=lambda index: index + self._first_x != self._center_x):
            weight, x = float(kernel.weights[index]), index + self._first_x
            text, sign = ("+" if weight > 0 else "") + format_number(weight, 2), 1 if weight > 0 else -1
            if x == self._center_x or style.measure_text(text) < 0.95 * area.pixels_per_x:
                y, color = area.to_pixel_y(0) + sign * 0.8 * style.em, style.get_text_color(SIGN_COLORS[sign])
                placer.add_first_fitting(Label(area.to_pixel_x(x), y, text, color, style.small_font_size))
        return placer.labels

    def _get_radius_positions(self, kernel: KernelData) -> list[tuple[RadiusParameter, float]]:
        minimum, maximum = self.area.x_interval
        return [
            (radius, self.area.to_pixel_x(x))
            for radius in kernel.radius_parameters
            for x in (self._center_x + radius.value + 0.5, self._center_x - radius.value - 0.5)
            if minimum <= x <= maximum
        ]

    def find_weight_index(self, position: QPointF) -> int | None:
        """Return the index of the nonzero weight in whose column the scene point `position` lies."""
        if self._kernel is None or not self.area.contains_pixel(position):
            return None
        index = round(self.area.to_data(position)[0]) - self._first_x
        return index if 0 <= index < len(self._kernel.weights) and self._kernel.weights[index] else None

    def create_readout(self, index: int, unit_count: int) -> Readout | None:
        """Return the readout of the weight at `index`."""
        if self._kernel is None or index >= len(self._kernel.weights):
            return None
        x, weight = index + self._first_x, float(self._kernel.weights[index])
        source = f"Unit {x:,}" if 1 <= x <= unit_count else "Padding"
        lines = f"{source} to unit {self._center_x:,}", f"weight = {format_number(weight)}"
        return Readout(self.area, self.area.to_pixel(x, weight), lines)

    def find_handle(self, position: QPointF) -> Handle | None:
        """Return the radius or weight handle at the scene point `position`."""
        kernel = self._kernel
        if kernel is None or not self.area.pixel_rect.adjusted(-4, 0, 4, 0).contains(position):
            return None
        tolerance = max(3.0, min(0.5 * self._style.em, 0.3 * self.area.pixels_per_x))
        for radius, x in sorted(self._get_radius_positions(kernel), key=lambda pair: abs(pair[1] - position.x())):
            if abs(x - position.x()) <= tolerance:
                return create_radius_handle(self.area, radius, self._center_x, x)
        x = round(self.area.to_data(position)[0])
        if not (self.area.contains_pixel(position) and 0 <= x - self._first_x < len(kernel.weights)):
            return None
        offset, weight = int(self._get_offsets(kernel, np.array(x))), float(kernel.weights[x - self._first_x])
        is_editable = abs(offset) <= kernel.editable_radius
        is_shift_pressed = Qt.KeyboardModifier.ShiftModifier in QGuiApplication.keyboardModifiers()
        if kernel.offset_weights is not None and (is_shift_pressed or not kernel.weight_parameters):
            return self._create_stalk_handle(kernel.offset_weights, offset, position) if is_editable else None
        is_near = any(radius.is_excitatory and abs(offset) <= radius.value for radius in kernel.radius_parameters)
        for parameter in kernel.weight_parameters:
            if (weight or is_editable) and parameter.is_excitatory == (weight > 0 if weight else is_near):
                return create_group_handle(self.area, parameter, weight, self._peak, position)
        return None

    def count_handles(self) -> int:
        """Return the number of keyboard handles: one for each parameter, and then one for all single weights."""
        kernel = self._kernel
        if kernel is None:
            return 0
        return len(kernel.radius_parameters) + len(kernel.weight_parameters) + int(self.has_stalk_handle)

    @property
    def has_stalk_handle(self) -> bool:
        """Whether single weights can be edited."""
        return self._kernel is not None and self._kernel.offset_weights is not None

    def create_handle(self, index: int) -> Handle:
        """Return the keyboard handle at `index`."""
        kernel, area = self._kernel, self.area
        assert kernel is not None
        if index < len(kernel.radius_parameters):
            radius = kernel.radius_parameters[index]
            x = min(self._center_x + radius.value + 0.5, area.x_range.default.maximum)
            return create_radius_handle(area, radius, self._center_x, area.to_pixel_x(x))
        if kernel.offset_weights is not None and index == self.count_handles() - 1:
            offset = int(np.clip(self._selected_offset, -kernel.editable_radius, kernel.editable_radius))
            weight_index = self._center_x + offset - self._first_x
            if kernel.is_ring:
                weight_index %= len(kernel.weights)
            weight_index = min(max(0, weight_index), len(kernel.weights) - 1)
            position = area.to_pixel(weight_index + self._first_x, float(kernel.weights[weight_index]))
            return self._create_stalk_handle(kernel.offset_weights, offset, position)
        parameter = kernel.weight_parameters[index - len(kernel.radius_parameters)]
        intervals = kernel.excited_intervals if parameter.is_excitatory else kernel.inhibited_intervals
        candidates = np.clip(self._center_x, intervals[:, 0] + 1, intervals[:, 1] + 1).tolist() or [self._center_x]
        x = min(candidates, key=lambda x: abs(x - self._center_x - 0.1))
        weight = float(kernel.weights[x - self._first_x]) if len(intervals) else 0.0
        return create_group_handle(area, parameter, weight, self._peak, area.to_pixel(x, weight))

    def _create_stalk_handle(self, offset_weights: FloatArray, offset: int, position: QPointF) -> Handle:
        weight = float(offset_weights[len(offset_weights) // 2 + offset])
        return create_stalk_handle(self.area, offset, weight, self._peak, position, self._select_offset)

    def _select_offset(self, offset: int) -> None:
        self._selected_offset = offset

    def _get_offsets(self, kernel: KernelData, x: FloatArray) -> FloatArray:
        """Return the offset of each position `x` from the selected unit. On a ring it is the shorter of the two."""
        offsets, count = x - self._center_x, len(kernel.weights)
        return (offsets + count // 2) % count - count // 2 if kernel.is_ring else offsets
