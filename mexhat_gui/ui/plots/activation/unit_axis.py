"""The activation plot's horizontal axis: unit numbers, bubble outlines and the units' colors."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from mexhat_gui.core.plot_data.activation import ActivationPlotData
from mexhat_gui.core.plot_data.base import Interval, Tick
from mexhat_gui.ui.plots.activation.bars import get_padding_x
from mexhat_gui.ui.plots.activation.columns import get_visible_indices
from mexhat_gui.ui.plots.annotations import Annotation, AnnotationItem, Box, Label
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.axis import compute_ticks
from mexhat_gui.ui.plots.plot_style import PlotStyle

HEIGHT_EM = 1.7
MAX_BUBBLE_COUNT = 200
MAX_SWATCH_COUNT = 500


def update_unit_axis(area: PlotArea, item: AnnotationItem, data: ActivationPlotData, style: PlotStyle) -> None:
    """Label the bottom axis of `area`. `item` lies below the axis, and gets the title and the decorations."""
    size, rect = style.font_size, area.pixel_rect
    y = rect.bottom() + 0.15 * style.em + 0.65 * size
    title = Label(0, y, data.x_axis.title, style.get_color("muted"), style.small_font_size, anchor=0)
    labels, gap = [title], 0.25 * style.em
    if data.selected_unit is not None and rect.left() <= (x := area.to_pixel_x(data.selected_unit + 1)) <= rect.right():
        label = Label(x, y, f"{data.selected_unit + 1:,}", style.get_color("foreground"), size, True)
        left = title.rect.right() + gap
        labels.append(label.move_inside(QRectF(left, y - size, area.scene().sceneRect().right() - left, 2 * size)))

    def is_clear(tick: Tick) -> bool:
        x, half_width = area.to_pixel_x(tick.value), style.measure_text(tick.label, size) / 2 + gap
        return all(abs(x - label.rect.center().x()) >= half_width + label.rect.width() / 2 for label in labels)

    ticks = [tick for tick in _choose_ticks(area, data, style) if is_clear(tick)]
    area.set_bottom_axis(ticks, "", replace(style, is_presenting=True))  # unit numbers are set in the full font size
    item.set_annotations([*_create_bubbles(area, data, y, style), *_create_swatches(area, data, style), *labels])


def _choose_ticks(area: PlotArea, data: ActivationPlotData, style: PlotStyle) -> list[Tick]:
    """Return round unit numbers, and under each padding position the number of the unit that it repeats."""
    minimum, maximum = area.x_interval
    units = Interval(max(1, minimum), min(data.unit_count, maximum))
    pitch = style.measure_text(f"{data.unit_count:,}", style.font_size) + 0.45 * style.em
    ticks: list[Tick] = []
    if units.span >= 0:
        max_count = units.span * area.pixels_per_x / (pitch * (1 if units.span <= 30 else 1.6))
        ticks += compute_ticks(units, max_count, is_integer=True)
    if data.padding_sources is not None and pitch < area.pixels_per_x:
        for x, source in zip(get_padding_x(data).tolist(), data.padding_sources.tolist(), strict=True):
            if source >= 0 and minimum <= x <= maximum:
                ticks.append(Tick(x, f"{source + 1:,}"))
    return sorted(ticks)


def _create_bubbles(area: PlotArea, data: ActivationPlotData, y: float, style: PlotStyle) -> list[Annotation]:
    if data.active_intervals is None:
        return []
    intervals, (minimum, maximum) = data.active_intervals + 1, area.x_interval
    intervals = intervals[(intervals[:, 1] + 0.42 > minimum) & (intervals[:, 0] - 0.42 < maximum)]
    if len(intervals) > MAX_BUBBLE_COUNT:
        return []
    boxes: list[Annotation] = []
    fill, border, radius = style.get_color("panel"), style.get_color("selected"), 0.66 * style.em
    if style.measure_text(f"{data.unit_count:,}", style.font_size) > 0.84 * area.pixels_per_x:
        # A full-height outline would cut through numbers that are wider than their units.
        radius = 0.15 * style.em
        y = area.pixel_rect.bottom() + radius - 1
    for first, last in intervals.tolist():
        left, right = area.to_pixel_x(max(minimum, first - 0.42)), area.to_pixel_x(min(maximum, last + 0.42))
        rect = QRectF(left, y - radius + 1, max(1.0, right - left), 2 * radius)
        boxes.append(Box(rect, fill, border, style.thin_width, min(radius, rect.width() / 2)))
    return boxes


def _create_swatches(area: PlotArea, data: ActivationPlotData, style: PlotStyle) -> list[Annotation]:
    """Return a strip of each unit's color under its number, since an inactive unit has no bar to show it."""
    indices = get_visible_indices(area, data.unit_count)
    if data.palette is None or len(indices) > MAX_SWATCH_COUNT:
        return []
    colors, rect = style.get_unit_colors(data.palette), area.pixel_rect
    strip = QRectF(rect.left(), rect.bottom() + (HEIGHT_EM - 0.1) * style.em, rect.width(), 0.4 * style.em)
    width = max(1.0, 0.9 * area.pixels_per_x)
    rects = {index: QRectF(area.to_pixel_x(index + 0.55), strip.top(), width, strip.height()) for index in indices}
    return [Box(rect & strip, colors[index]) for index, rect in rects.items() if rect.intersects(strip)]
