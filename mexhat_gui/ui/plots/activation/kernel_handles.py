"""The handles of the kernel strip: its radii, the weights of one sign together, and single weights."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt

from mexhat_gui.core.number_format import format_exact, format_number, snap_to_precision
from mexhat_gui.core.plot_data.activation import RadiusParameter, WeightParameter
from mexhat_gui.core.plot_edits import SetKernelWeight, SetParameter
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.interaction import Handle


def create_radius_handle(area: PlotArea, radius: RadiusParameter, center_x: int, pixel_x: float) -> Handle:
    """Return the handle of `radius` around the unit at `center_x`, at the scene coordinate `pixel_x`."""
    center, pitch = area.to_pixel_x(center_x), area.pixels_per_x

    def set_radius(value: float) -> SetParameter:
        return SetParameter(radius.name, max(radius.minimum, value))

    def nudge(dx: int, dy: int) -> SetParameter:
        if radius.value == math.inf and dx + dy < 0:
            return set_radius(math.floor(area.x_range.default.span) - 1)
        return set_radius(radius.value + dx + dy)

    return Handle(
        label=f"{radius.symbol} = {format_exact(radius.value)}",
        area=area,
        position=QPointF(pixel_x, area.to_pixel_y(0)),
        cursor=Qt.CursorShape.SizeHorCursor,
        drag=lambda position: set_radius(round(abs(position.x() - center) / pitch - 0.5)),
        nudge=nudge,
    )


def create_group_handle(
    area: PlotArea, parameter: WeightParameter, weight: float, peak: float, start: QPointF
) -> Handle:
    """Return the handle that sets `parameter` through a stalk of height `weight`. `peak` is the tallest stalk's."""
    magnitude, sign = abs(parameter.value), 1 if parameter.is_excitatory else -1
    scale = magnitude or peak
    stalk_height = (max(abs(weight), 0.1 * peak) if magnitude else peak) * area.pixels_per_y
    min_magnitude = 0.0 if parameter.can_be_zero else 0.05 * magnitude

    def set_magnitude(value: float) -> SetParameter:
        return SetParameter(parameter.name, math.copysign(value, parameter.value or sign) + 0.0)

    def drag(position: QPointF) -> SetParameter:
        value = magnitude + sign * scale * (start.y() - position.y()) / stalk_height
        return set_magnitude(snap_to_precision(max(min_magnitude, value), 2 * scale))

    def nudge(dx: int, dy: int) -> SetParameter | None:
        step_scale = max(scale, 0.1 * peak) if parameter.can_be_zero else scale  # ever smaller steps would not reach 0
        return set_magnitude(max(0.0, _step_value(magnitude, sign * dy, step_scale))) if dy else None

    return Handle(
        label=f"{parameter.symbol} = {format_number(parameter.value)}",
        area=area,
        position=start,
        cursor=Qt.CursorShape.SizeVerCursor,
        drag=drag,
        nudge=nudge,
    )


def create_stalk_handle(
    area: PlotArea, offset: int, weight: float, peak: float, start: QPointF, select_offset: Callable[[int], None]
) -> Handle:
    """Return the handle of the `weight` at `offset` alone. A horizontal nudge selects the adjacent offset."""
    pixels_per_y = area.pixels_per_y

    def drag(position: QPointF) -> SetKernelWeight:
        return SetKernelWeight(offset, snap_to_precision(weight + (start.y() - position.y()) / pixels_per_y, 2 * peak))

    def nudge(dx: int, dy: int) -> SetKernelWeight | None:
        select_offset(offset + dx)
        return SetKernelWeight(offset, _step_value(weight, dy, peak)) if dy else None

    return Handle(
        label=f"w({format_number(offset)}) = {format_number(weight)}",
        area=area,
        position=start,
        cursor=Qt.CursorShape.SizeVerCursor,
        drag=drag,
        nudge=nudge,
    )


def _step_value(value: float, step_count: int, scale: float) -> float:
    """Return `value` after `step_count` steps in the second significant digit of `scale`."""
    decimal_count = 1 - math.floor(math.log10(scale))
    return round(value + step_count * 10.0**-decimal_count, decimal_count) + 0.0
