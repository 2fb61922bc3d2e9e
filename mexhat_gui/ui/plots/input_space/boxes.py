"""Units that are drawn as axis-aligned boxes in place of markers."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.plot_data.input_space import InputSpacePlotData
from mexhat_gui.ui.plots.annotations import Label, LabelPlacer
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.input_space.colors import get_numbered_marker_colors
from mexhat_gui.ui.plots.items import ChangeDetector, PolygonsItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.painter import with_alpha
lazy from mexhat_gui.ui.plots.segments import SegmentsItem

FILL_OPACITY = 0.13
MIN_SIDE_EM = 1.15  # a box around one point is wider than that point's marker
LINE_HEIGHT_EM = 2.4  # of a box in a plot of one input
MAX_LABELED_BOX_COUNT = 30  # with more, only the selected box has a label
MAX_THICK_BOX_COUNT = 30


def compute_vertices(corners: FloatArray, data: InputSpacePlotData, area: PlotArea, em: float) -> FloatArray:
    """Return the four drawn vertices of each box in `corners`, counterclockwise from the lower left."""
    height_em = LINE_HEIGHT_EM if data.geometry == "line" else MIN_SIDE_EM
    min_sides = np.array([MIN_SIDE_EM, height_em]) * em / area.pixels_per_x
    padding = np.maximum(min_sides - (corners[:, 1] - corners[:, 0]), 0) / 2
    padded = np.stack([corners[:, 0] - padding, corners[:, 1] + padding], axis=1)
    return np.stack([padded[:, [0, 1, 1, 0], 0], padded[:, [0, 0, 1, 1], 1]], axis=2)


def find_box(data: InputSpacePlotData, area: PlotArea, pointer: QPointF, em: float) -> int | None:
    """Return the unit of the smallest box that contains the scene point `pointer`."""
    if data.unit_boxes is None:
        return None
    vertices, point = compute_vertices(data.unit_boxes, data, area, em), area.to_data(pointer)
    units = np.flatnonzero(((vertices[:, 0] <= point) & (point <= vertices[:, 2])).all(axis=1))
    return int(units[(vertices[units, 2] - vertices[units, 0]).sum(axis=1).argmin()]) if len(units) else None


def add_box_labels(placer: LabelPlacer, data: InputSpacePlotData, area: PlotArea, style: PlotStyle) -> None:
    """Add each unit's number outside a corner of its box, beginning with the selected box."""
    if data.unit_boxes is None:
        return
    vertices, colors = compute_vertices(data.unit_boxes, data, area, style.em), style.get_unit_colors(data.palette)
    units = range(len(vertices) if len(vertices) <= MAX_LABELED_BOX_COUNT else 0)
    selected = () if data.box_marks.selected_unit is None else (data.box_marks.selected_unit,)
    for unit in dict.fromkeys([*selected, *units]):
        rect = QRectF(area.to_pixel(*vertices[unit, 3]), area.to_pixel(*vertices[unit, 1]))
        fill, color = get_numbered_marker_colors(colors[unit])
        label = Label(0, 0, data.unit_labels[unit], color, style.font_size, is_bold=True, background=fill)
        dx, dy = label.rect.width() / 2 + 2, label.rect.height() / 2
        centers = [(x, y) for y in (rect.top() - dy, rect.bottom() + dy) for x in (rect.left() + dx, rect.right() - dx)]
        centers += [
            (x, y) for x in (rect.left() - dx, rect.right() + dx) for y in (rect.top() + dy, rect.bottom() - dy)
        ]
        if placer.add_first_fitting(*(label._replace(x=x, y=y) for x, y in centers)):
            placer.occupied_rects[-1] = placer.occupied_rects[-1].adjusted(-5, 0, 5, 0)  # numbers must not run together
    outline = compute_vertices(np.reshape(data.box_marks.outline or (), (-1, 2, 2)), data, area, style.em)
    for box in (*vertices[: len(units)], *outline):  # later labels avoid the borders
        corners = [area.to_pixel(*vertex) for vertex in box.tolist()]
        sides = (QRectF(corners[index - 1], corners[index]).normalized() for index in range(len(corners)))
        placer.occupied_rects += [side.adjusted(-1, -1, 1, 1) for side in sides]


class BoxesLayer:
    """Translucent boxes in their units' colors, with the marks of the present step."""

    def __init__(self, area: PlotArea) -> None:
        self._area, self._changes = area, ChangeDetector()
        self.fills_item = PolygonsItem(area)
        self.borders_item = SegmentsItem(area)
        self.selection_item = SegmentsItem(area)
        self.crosses_item = SegmentsItem(area)
        self.outline_item = SegmentsItem(area)

    def update(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        """Draw the boxes of the eased `data`."""
        area, marks = self._area, data.box_marks
        if not self._changes.has_changed(data.unit_boxes, marks, data.palette, area.get_mapping_key(), style):
            return
        corners = np.empty((0, 2, 2)) if data.unit_boxes is None else data.unit_boxes
        vertices = compute_vertices(corners, data, area, style.em)
        next_vertices, colors = np.roll(vertices, -1, axis=1), style.get_unit_colors(data.palette)[: len(vertices)]
        self.fills_item.set_polygons(list(vertices), [with_alpha(color, FILL_OPACITY) for color in colors])
        width = style.thick_width * (0.8 if len(vertices) <= MAX_THICK_BOX_COUNT else 0.5)
        side_units = np.arange(len(vertices)).repeat(4)
        self.borders_item.set_colored_segments(vertices, next_vertices, side_units, colors, width, style)

        selected = [] if marks.selected_unit is None else [marks.selected_unit]
        pen = style.get_pen(colors[selected[0]] if selected else "", 1.9 * style.thick_width)
        self.selection_item.set_segments(vertices[selected], next_vertices[selected], pen)
        crossed, foreground = vertices[list(marks.crossed_units)], style.get_color("foreground")
        self.crosses_item.set_segments(crossed[:, :2], crossed[:, 2:], style.get_pen(foreground, style.thick_width))
        outline = compute_vertices(np.reshape(marks.outline or (), (-1, 2, 2)), data, area, style.em)
        pen = style.get_pen(foreground, 0.85 * style.thick_width, is_dashed=True)
        self.outline_item.set_segments(outline, np.roll(outline, -1, axis=1), pen)
