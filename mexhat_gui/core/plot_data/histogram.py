"""Counts in adjacent bins."""

from dataclasses import dataclass

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.plot_data.base import Axis, PlotData
from mexhat_gui.core.plot_edits import PlotEdit


@dataclass(frozen=True, eq=False, kw_only=True)
class HistogramData(PlotData):
    """A bar for each bin. On an integer `x_axis`, each bin holds the one value at its center."""

    x_axis: Axis
    y_axis: Axis
    edges: FloatArray  # ascending, one more than `counts`
    counts: IntArray
    highlighted_bin: int | None = None
    bin_edits: tuple[PlotEdit | None, ...] = ()  # what a click on each bar requests

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_shape("counts", None)
        self.check_shape("edges", len(self.counts) + 1)
        if len(self.bin_edits) not in (0, len(self.counts)):
            raise ValueError(f"bin_edits must have 0 or {len(self.counts)} entries; got {len(self.bin_edits)}")
