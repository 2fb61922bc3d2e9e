"""The convex region of the plane that each unit wins."""

from typing import NamedTuple

import numpy as np

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_helper
from mexhat_gui.core.plot_data.input_space import CellMetric

OUTLINE = -1  # in place of a neighbor's index, for an edge that lies on the outline


class VoronoiCells(NamedTuple):
    """The counterclockwise cells of all units, one after another."""

    vertex_counts: IntArray  # for each unit; 0 if it has no cell
    edges: FloatArray  # rows (x₀, y₀, x₁, y₁), from each vertex to the next
    neighbors: IntArray  # the unit across each edge, or OUTLINE


def compute_voronoi_cells(positions: FloatArray, metric: CellMetric, outline: FloatArray) -> VoronoiCells:
    """Return each unit's part of the convex, counterclockwise polygon `outline`.

    A point belongs to the unit at the least distance or with the largest dot product. Of coincident units, the first
    has the cell.
    """
    center, scale = outline.sum(axis=0) / len(outline), float(np.abs(outline - outline[0]).max())
    sites = np.empty((len(positions), 4))
    if metric == "distance":
        sites[:, :2] = sites[:, 2:] = (positions - center) / scale
    else:
        sites[:, :2], sites[:, 2:] = positions / (np.abs(positions).max(initial=0) or 1.0), -center / scale
    first_units: dict[tuple[float, float], int] = {}
    for unit, (x, y, _, _) in enumerate(sites.tolist()):
        first_units.setdefault((x, y), unit)
    units = np.array(list(first_units.values()), dtype=np.int64)
    max_vertex_count = len(outline) + len(units)  # of one cell
    corners = np.full((len(outline), 3), float(OUTLINE))
    corners[:, :2] = (outline - center) / scale
    rows, counts = np.empty((len(units) * max_vertex_count, 5)), np.zeros(len(positions), dtype=np.int64)
    row_count = _clip_cells(10 * len(units) * max_vertex_count)(
        sites, units, corners, np.empty((2, max_vertex_count, 3)), rows, counts
    )
    edges = center + scale * rows[:row_count, :4].reshape(-1, 2)
    return VoronoiCells(counts, edges.reshape(-1, 4), rows[:row_count, 4].astype(np.int64))


def call_jit_functions() -> None:
    """Compute the cells of a small example, so that its loop is compiled."""
    compute_voronoi_cells(np.eye(2), "distance", np.array([[0.0, 0], [1, 0], [0, 1]]))


@JitFunction
def _clip_cells(
    sites: FloatArray, units: IntArray, corners: FloatArray, polygons: FloatArray, rows: FloatArray, counts: IntArray
) -> int:
    """Write the edges of the cells of `units` to `rows`, as (x₀, y₀, x₁, y₁, neighbor), and return their number.

    A row of `sites` is a direction and an anchor. The border of two units is normal to the difference of their
    directions, and passes through the midpoint of their anchors. `polygons` is two buffers of the form of `corners`.
    """
    row_count = 0
    for rank in range(len(units)):
        unit, source, count = units[rank], 0, len(corners)
        for index in range(count):
            for column in range(3):
                polygons[0, index, column] = corners[index, column]
        left, bottom, right, top = _measure_polygon(polygons, source, count)
        for distance in range(1, len(units)):
            # Near indices come first: in a map they are near units, after which the box test rejects most others.
            other = units[(rank + (distance + 1) // 2 * (1 if distance % 2 else -1)) % len(units)]
            a, b = sites[unit, 0] - sites[other, 0], sites[unit, 1] - sites[other, 1]
            c = -0.5 * (a * (sites[unit, 2] + sites[other, 2]) + b * (sites[unit, 3] + sites[other, 3]))
            if a * (left if a > 0 else right) + b * (bottom if b > 0 else top) + c >= 0:
                continue
            count, source = _clip_polygon(polygons, source, count, a, b, c, other)
            if count == 0:
                break
            left, bottom, right, top = _measure_polygon(polygons, source, count)
        counts[unit] = count
        for index in range(count):
            for axis in range(2):
                rows[row_count, axis] = polygons[source, index, axis]
                rows[row_count, 2 + axis] = polygons[source, (index + 1) % count, axis]
            rows[row_count, 4] = polygons[source, index, 2]
            row_count += 1
    return row_count


@jit_helper
def _measure_polygon(polygons: FloatArray, source: int, count: int) -> tuple[float, float, float, float]:
    """Return the bounding box of the first `count` vertices of `polygons[source]`."""
    left = right = polygons[source, 0, 0]
    bottom = top = polygons[source, 0, 1]
    for index in range(1, count):
        x, y = polygons[source, index, 0], polygons[source, index, 1]
        left, bottom, right, top = min(left, x), min(bottom, y), max(right, x), max(top, y)
    return left, bottom, right, top


@jit_helper
def _clip_polygon(
    polygons: FloatArray, source: int, count: int, a: float, b: float, c: float, neighbor: int
) -> tuple[int, int]:
    """Keep the part of `polygons[source]` where a x + b y + c ≥ 0, and return its vertex count and buffer index.

    Only one run of vertices is kept, so that the count grows by at most 1 even if round-off has broken convexity.
    """
    deepest, max_margin, min_margin = 0, -np.inf, np.inf
    for index in range(count):
        margin = a * polygons[source, index, 0] + b * polygons[source, index, 1] + c
        min_margin = min(min_margin, margin)
        if margin > max_margin:
            deepest, max_margin = index, margin
    if not min_margin < 0:
        return count, source
    if max_margin <= 0:
        return 0, source
    index, target, kept_count = deepest, 1 - source, 0
    margin = max_margin
    while not margin < 0:
        index = (index - 1) % count
        margin = a * polygons[source, index, 0] + b * polygons[source, index, 1] + c
    while kept_count == 0 or not margin < 0:  # from the last vertex outside, through the run, to the first one outside
        following = (index + 1) % count
        next_margin = a * polygons[source, following, 0] + b * polygons[source, following, 1] + c
        if kept_count:
            for column in range(3):
                polygons[target, kept_count, column] = polygons[source, index, column]
            kept_count += 1
        if kept_count == 0 or next_margin < 0:
            fraction = margin / (margin - next_margin)
            for axis in range(2):
                start = polygons[source, index, axis]
                polygons[target, kept_count, axis] = start + fraction * (polygons[source, following, axis] - start)
            polygons[target, kept_count, 2] = float(neighbor) if kept_count else polygons[source, index, 2]
            kept_count += 1
        index, margin = following, next_margin
    return kept_count, target
