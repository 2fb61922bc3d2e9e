"""Arrows."""

from collections.abc import Sequence

import numpy as np

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.ui.plots.area import PlotArea
from mexhat_gui.ui.plots.items import PolygonsItem
from mexhat_gui.ui.plots.plot_style import PlotStyle
lazy from mexhat_gui.ui.plots.segments import SegmentsItem


class ArrowGroup:
    """Arrows that stand for vectors."""

    def __init__(self, area: PlotArea) -> None:
        self._area = area
        self.shafts_item = SegmentsItem(area)
        self.heads_item = PolygonsItem(area)

    def set_arrows(
        self,
        vectors: FloatArray,
        colors: Sequence[str],
        gap: float,
        width: float,
        style: PlotStyle,
        origins: FloatArray | None = None,
    ) -> None:
        """Draw `vectors` from `origins`, or from (0, 0), shortened by `gap` pixels. A shorter arrow is omitted."""
        scale = self._area.pixels_per_x
        lengths = np.hypot(*vectors.T)
        indices = np.flatnonzero(lengths * scale > gap + 1)
        directions, lengths = vectors[indices] / lengths[indices, None], lengths[indices, None] - gap / scale
        starts = np.zeros_like(directions) if origins is None else origins[indices]
        tips = starts + directions * lengths
        heads = directions * np.minimum(lengths, (2.2 * width + 0.35 * style.em) / scale)
        bases, half_widths = tips - heads, 0.45 * heads[:, ::-1] * [1, -1]
        self.shafts_item.set_colored_segments(starts, bases, indices, colors, width, style)
        triangles = np.stack([tips, bases + half_widths, bases - half_widths], axis=1)
        self.heads_item.set_polygons(
            list(triangles), [colors[index] for index in indices.tolist()], is_antialiased=True
        )

    def clear(self) -> None:
        """Draw nothing."""
        self.shafts_item.hide()
        self.heads_item.hide()
