"""The lines between points and unit markers: assignments, a path, trails, the map mesh and the competition."""

import numpy as np

from mexhat_gui.core.arrays import IntArray
from mexhat_gui.core.plot_data.input_space import MAX_LABELED_UNIT_COUNT, InputSpacePlotData
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.input_space.colors import get_unit_tints
from mexhat_gui.ui.plots.input_space.discs import Disc, DiscsItem
from mexhat_gui.ui.plots.input_space.lines import ArrowGroup
from mexhat_gui.ui.plots.items import ChangeDetector, CurveItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
lazy from mexhat_gui.ui.plots.segments import SegmentsItem

MAX_ASSIGNMENT_LINE_COUNT = 300  # more points get an even sample of lines
MAX_TRAIL_SEGMENT_COUNT = 1000
MAX_THICK_MESH_UNIT_COUNT = 50
ASSIGNMENT_LINE_STRENGTH = 0.45
EDGE_TINTS = (0.25, 0.4, 0.55, 0.7, 0.85, 1.0)  # from strength 0 to 1; each needs one drawing call
MAX_CIRCLED_PATH_LENGTH = 120
PATH_WIDTH_FACTOR = 2.6  # the path shows on both sides of an edge that lies on it
PATH_MARKER_MARGIN_EM = 0.25
START_RADIUS_EM = 0.3
MIN_SEGMENT_LENGTH = 0.2  # pixels


class AssignmentLayer:
    """A line from each visible point to its unit."""

    def __init__(self, area: PlotArea) -> None:
        self.segments_item = SegmentsItem(area)

    def update(self, data: InputSpacePlotData, visible_indices: IntArray, style: PlotStyle) -> None:
        """Draw the lines of the eased `data` for the points at `visible_indices`."""
        if not data.shows_assignment_lines:
            self.segments_item.hide()
            return
        indices = visible_indices
        if len(indices) > MAX_ASSIGNMENT_LINE_COUNT:
            # Generated patterns cycle through their clusters, so a fixed stride could skip whole clusters.
            fractions = np.arange(MAX_ASSIGNMENT_LINE_COUNT) * (5**0.5 - 1) / 2 % 1
            indices = np.unique(indices[(fractions * len(indices)).astype(np.intp)])
        indices = indices[data.point_units[indices] >= 0]
        units = data.point_units[indices]
        tints = get_unit_tints(data.palette, ASSIGNMENT_LINE_STRENGTH, style)
        starts, ends = data.points.positions[indices], data.unit_positions[units]
        self.segments_item.set_colored_segments(starts, ends, units, tints, style.thin_width, style)


class ConnectionsLayer:
    """The trails with their start markers, the edges between units, and the lines to the presented pattern."""

    def __init__(self, area: PlotArea) -> None:
        self._area, self._start_changes = area, ChangeDetector()
        self.path_item, self.path_markers_item = CurveItem(area), DiscsItem(area)
        self.trails_item = SegmentsItem(area)
        self.starts_item = DiscsItem(area)
        self.edges_item = SegmentsItem(area)
        self.fading_edges_item = SegmentsItem(area)
        self.pattern_arrow = ArrowGroup(area)
        self.competitor_lines_item = SegmentsItem(area)
        self.winner_line_item = SegmentsItem(area)

    def update(self, data: InputSpacePlotData, marker_radius: float, style: PlotStyle) -> None:
        """Draw the lines of the eased `data`."""
        self._update_path(data, marker_radius, style)
        self._update_trails(data, marker_radius, style)
        self._update_start_markers(data, style)
        self._update_edges(data, style)
        self._update_competition(data, style)

    def _update_path(self, data: InputSpacePlotData, marker_radius: float, style: PlotStyle) -> None:
        if data.point_path is None:
            self.path_item.hide()
            self.path_markers_item.hide()
            return
        positions, color = data.points.positions[data.point_path], style.get_color("excitation")
        is_short = len(positions) <= MAX_CIRCLED_PATH_LENGTH
        width = style.thick_width * (PATH_WIDTH_FACTOR if is_short else 1)
        self.path_item.set_curve(positions[:, 0], positions[:, 1], style.get_pen(color, width))
        radius = marker_radius + PATH_MARKER_MARGIN_EM * style.em  # visible around a unit that lies on the point
        self.path_markers_item.set_discs(
            Disc(self._area.to_pixel(x, y), radius, color) for x, y in (positions.tolist() if is_short else ())
        )

    def _update_trails(self, data: InputSpacePlotData, marker_radius: float, style: PlotStyle) -> None:
        if data.trails is None:
            self.trails_item.hide()
            return
        positions, scale = data.unit_positions, self._area.pixels_per_x
        paths = np.concatenate([data.trails, positions[None]])
        is_covered = np.hypot(*(paths - positions).T).T * scale < marker_radius  # as most of a late trail is
        is_long = np.abs(np.diff(paths, axis=0)).sum(axis=2) * scale > MIN_SEGMENT_LENGTH
        samples, units = np.nonzero(is_long & ~(is_covered[:-1] & is_covered[1:]))
        samples, units = samples[-MAX_TRAIL_SEGMENT_COUNT:], units[-MAX_TRAIL_SEGMENT_COUNT:]
        width = style.thick_width if len(positions) <= MAX_LABELED_UNIT_COUNT else style.thin_width
        starts, ends, colors = paths[samples, units], paths[samples + 1, units], style.get_unit_colors(data.palette)
        self.trails_item.set_colored_segments(starts, ends, units, colors, width, style)

    def _update_start_markers(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        starts = np.empty((0, 2))
        if data.trails is not None and len(data.trails) and len(data.unit_labels) <= MAX_LABELED_UNIT_COUNT:
            starts = data.trails[0]
        if self._start_changes.has_changed(starts, data.palette, self._area.get_mapping_key(), style):
            fill, width = style.get_color("background"), 0.8 * style.thick_width
            self.starts_item.set_discs(
                Disc(self._area.to_pixel(x, y), START_RADIUS_EM * style.em, fill, style.get_pen(color, width))
                for (x, y), color in zip(starts.tolist(), style.get_unit_colors(data.palette), strict=False)
            )

    def _update_edges(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        if data.edges is None:
            self.edges_item.hide()
            self.fading_edges_item.hide()
            return
        segments = data.unit_positions[data.edges]
        width = style.thick_width * (1 if len(data.unit_labels) <= MAX_THICK_MESH_UNIT_COUNT else 0.6)
        color = style.get_color("foreground")
        if data.edge_strengths is None:
            self.fading_edges_item.hide()
            self.edges_item.set_lines(segments.reshape(-1, 4), style.get_pen(color, width))
            return
        tints = [style.theme.get_tint(color, strength) for strength in EDGE_TINTS]
        levels = np.rint(data.edge_strengths * (len(tints) - 1)).astype(np.int64)
        self.edges_item.hide()
        self.fading_edges_item.set_colored_segments(
            segments[:, 0], segments[:, 1], levels, tints, style.thick_width, style
        )

    def _update_competition(self, data: InputSpacePlotData, style: PlotStyle) -> None:
        presented, positions, color = data.presented, data.unit_positions, style.get_color("foreground")
        if presented and data.geometry == "circle":
            self.pattern_arrow.set_arrows(presented.position[None], [color], 0, 0.7 * style.thick_width, style)
        else:
            self.pattern_arrow.clear()
        if presented and presented.shows_competitors and len(positions) <= MAX_LABELED_UNIT_COUNT:
            competitors = np.concatenate([positions[: presented.winner], positions[presented.winner + 1 :]])
            pen = style.get_pen(style.get_color("muted"), is_dashed=True)
            starts = presented.position[None].repeat(len(competitors), axis=0)
            self.competitor_lines_item.set_segments(starts, competitors, pen)
        else:
            self.competitor_lines_item.hide()
        if presented and presented.shows_winner:
            pen = style.get_pen(color, 0.85 * style.thick_width, is_dashed=True)
            self.winner_line_item.set_segments(presented.position, positions[presented.winner], pen)
        else:
            self.winner_line_item.hide()
