"""The markers of cluster centers, units and the presented pattern."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.plot_data.input_space import MAX_LABELED_UNIT_COUNT, InputSpacePlotData
from mexhat_gui.ui.plots.annotations import AnnotationItem, Box, Label, create_disc
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.input_space.colors import get_numbered_marker_colors
from mexhat_gui.ui.plots.input_space.discs import Disc, DiscsItem
from mexhat_gui.ui.plots.input_space.lines import ArrowGroup
from mexhat_gui.ui.plots.items import ChangeDetector
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.painter import with_alpha
from mexhat_gui.ui.style.text_layout import measure_text_width
lazy from mexhat_gui.ui.plots.segments import SegmentsItem

MIN_NUMBERED_RADIUS_EM = 0.62
MARKER_CORE_FRACTION = 0.8  # of the radius; a number's bounding box may overlap the rest of another marker
MAX_ARROW_COUNT = 24
MAX_ANTIALIASED_HALO_COUNT = 40
MIN_HALO_STRENGTH = 0.02
HALO_WIDTH_EM = 0.75
HALO_OPACITY = 0.4
PATTERN_RADIUS_EM = 0.42
CROSS_ARM_EM = 0.48
# The smallest and the largest scale of markers that are sized by a value. Numbers need space, and edges must show.
NUMBERED_MARKER_SCALES = (1.0, 1.45)
UNNUMBERED_MARKER_SCALES = (0.45, 0.95)

type PixelRows = list[list[float]]  # (x, y) in scene pixels; for few units, lists are faster than arrays


def compute_marker_radius(unit_count: int, side: float, em: float) -> float:
    """Return the unit markers' radius in pixels, for an area whose shorter side is `side` pixels."""
    radius = min(max(0.63 * em, side / 36), 0.92 * em)
    if unit_count <= MAX_LABELED_UNIT_COUNT:
        return radius
    return min(radius, max(0.12 * em, side / (7.5 * math.sqrt(unit_count))))


@lru_cache(maxsize=1024)
def _fit_number(text: str, radius: float, max_font_size: int) -> tuple[int, float, float]:
    """Return the font size at which `text` fits a marker, and half the text's width and height."""
    size = min(
        max_font_size, int(max_font_size * 1.7 * radius / max(1.0, measure_text_width(text, max_font_size, True)))
    )
    return size, measure_text_width(text, size, True) / 2, 0.55 * size


def _is_covered(x: float, y: float, half_width: float, half_height: float, centers: PixelRows, radius: float) -> bool:
    """Return whether the number at (`x`, `y`) is covered by a marker, or its number, at any of `centers`."""
    core_radius = MARKER_CORE_FRACTION * radius
    reach = half_width + max(core_radius, half_width)
    for center_x, center_y in centers:
        if abs(center_x - x) < reach:
            dx, dy = max(abs(center_x - x) - half_width, 0), max(abs(center_y - y) - half_height, 0)
            if math.hypot(dx, dy) < core_radius or (dx < half_width and dy < half_height):
                return True
    return False


def has_numbers(radius: float, style: PlotStyle) -> bool:
    """Return whether unit markers of `radius` pixels are large enough to hold their numbers."""
    return radius >= MIN_NUMBERED_RADIUS_EM * style.em


def compute_unit_radii(data: InputSpacePlotData, radius: float, em: float) -> FloatArray:
    """Return each marker's radius: `radius`, scaled by `marker_values`. A numbered marker never shrinks."""
    values = data.marker_values
    if values is None:
        return np.full(len(data.unit_labels), radius)
    min_scale, max_scale = NUMBERED_MARKER_SCALES if radius >= MIN_NUMBERED_RADIUS_EM * em else UNNUMBERED_MARKER_SCALES
    shares = np.round(10 * np.sqrt(values / (values.max() or 1.0))) / 10  # few sizes need few sprites
    return np.asarray(radius * (min_scale + (max_scale - min_scale) * shares))


def sort_units_by_z_order(data: InputSpacePlotData) -> list[int]:
    """Return the unit indices from bottom to top: the dead units, then the others by halo strength."""
    priorities = [0.0] * len(data.unit_positions) if data.halo_strengths is None else data.halo_strengths.tolist()
    for unit in data.dead_units:
        priorities[unit] -= 2
    return sorted(range(len(priorities)), key=priorities.__getitem__)


class MarkersLayer:
    """A dead unit's marker is hollow. A marker has a number if it is large enough and no other marker covers it."""

    def __init__(self, area: PlotArea, annotation_item: AnnotationItem) -> None:
        self._area, self._center_changes = area, ChangeDetector()
        self.centers_item = SegmentsItem(area)
        self.halos_item = DiscsItem(area)
        self.arrows = ArrowGroup(area)
        self.units_item = DiscsItem(area)
        self.annotation_item = annotation_item  # the numbers and the presented pattern

    def update(self, data: InputSpacePlotData, radius: float, style: PlotStyle) -> None:
        """Draw the markers of the eased `data`. `radius` is that of a unit marker, in pixels."""
        colors = style.get_unit_colors(data.palette)
        if self._center_changes.has_changed(data.points, self._area.get_mapping_key(), style):
            self._update_centers(data, style)
        pixels = self._area.to_pixels(data.unit_positions).tolist()
        self._update_halos(data, pixels, radius, style)
        if data.geometry == "circle" and len(colors) <= MAX_ARROW_COUNT:
            self.arrows.set_arrows(data.unit_positions, colors, radius, 1.3 * style.thick_width, style)
        else:
            self.arrows.clear()

        is_numbered = has_numbers(radius, style)
        order = sort_units_by_z_order(data)
        self._update_units(data, pixels, order, radius, style)
        numbers = self._create_numbers(data, pixels, order, radius, style) if is_numbered and len(order) else []
        pattern = self._create_pattern_marker(data, pixels if is_numbered else pixels[:0], radius, style)
        self.annotation_item.set_annotations([*numbers, *pattern], self._area.pixel_rect)

    def _update_centers(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        centers = data.points.center_positions[:, None]
        arms = np.eye(2) * CROSS_ARM_EM * style.em / self._area.pixels_per_x
        pen = style.get_pen(style.get_color("foreground"), 0.75 * style.thick_width)
        self.centers_item.set_segments(centers - arms, centers + arms, pen)

    def _update_halos(self, data: InputSpacePlotData, pixels: PixelRows, radius: float, style: PlotStyle) -> None:
        strengths = [] if data.halo_strengths is None else data.halo_strengths.tolist()
        radii, colors = compute_unit_radii(data, radius, style.em).tolist(), style.get_unit_colors(data.palette)
        discs = [
            Disc(
                QPointF(*pixels[unit]),
                radii[unit] + HALO_WIDTH_EM * style.em * strength,
                with_alpha(colors[unit], HALO_OPACITY),
            )
            for unit, strength in enumerate(strengths)
            if strength > MIN_HALO_STRENGTH
        ]
        self.halos_item.set_discs(discs, is_antialiased=style.is_export or len(discs) <= MAX_ANTIALIASED_HALO_COUNT)

    def _update_units(
        self, data: InputSpacePlotData, pixels: PixelRows, order: list[int], radius: float, style: PlotStyle
    ) -> None:
        fills, border, width = (
            list(style.get_unit_colors(data.palette)),
            style.get_color("foreground"),
            style.thin_width,
        )
        if is_numbered := has_numbers(radius, style):
            fills, width = [get_numbered_marker_colors(color)[0] for color in fills], 0.7 * style.thick_width
        pens = [style.get_pen(border, width)] * len(fills)
        dead_fill, dead_pen = style.get_color("background"), style.get_pen(border, width, is_dashed=is_numbered)
        for unit in data.dead_units:
            fills[unit], pens[unit] = dead_fill, dead_pen
        radii = compute_unit_radii(data, radius, style.em).tolist()
        self.units_item.set_discs(
            (Disc(QPointF(*pixels[unit]), radii[unit], fills[unit], pens[unit]) for unit in order),
            sprite_ratio=0 if style.is_export else style.pixel_ratio,
        )

    def _create_numbers(
        self, data: InputSpacePlotData, pixels: PixelRows, order: list[int], radius: float, style: PlotStyle
    ) -> list[Label]:
        colors = [get_numbered_marker_colors(color)[1] for color in style.get_unit_colors(data.palette)]
        for unit in data.dead_units:
            colors[unit] = style.get_color("foreground")
        centers, labels = [pixels[unit] for unit in order], []
        for rank, (unit, (x, y)) in enumerate(zip(order, centers, strict=True)):
            text = data.unit_labels[unit]
            size, half_width, half_height = _fit_number(text, radius, style.font_size)
            rect = QRectF(x - half_width, y - half_height, 2 * half_width, 2 * half_height)
            is_covered = _is_covered(x, y, half_width, half_height, centers[rank + 1 :], radius)
            if self._area.pixel_rect.contains(rect) and not is_covered:
                labels.append(Label(x, y, text, colors[unit], size, True))
        return labels

    def _create_pattern_marker(
        self, data: InputSpacePlotData, number_pixels: PixelRows, unit_radius: float, style: PlotStyle
    ) -> list[Box]:
        if data.presented is None:
            return []
        center, radius = self._area.to_pixel(*data.presented.position.tolist()), PATTERN_RADIUS_EM * style.em
        if any(math.dist(pixel, center.toTuple()) < unit_radius for pixel in number_pixels):
            return []  # the marker would cover a number
        fill, border = style.get_color("background"), style.get_color("foreground")
        return [create_disc(center, radius, fill, border, 1.2 * style.thick_width)]
