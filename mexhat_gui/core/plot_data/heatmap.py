"""A matrix of values as an image."""

from dataclasses import dataclass
from typing import ClassVar

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.plot_data.base import Axis, PlotData
from mexhat_gui.core.plot_data.colors import PlotColor


@dataclass(frozen=True)
class CellOutline:
    """A square around the selected cell that extends `radius` cells to each side."""

    radius: int
    color: PlotColor


@dataclass(frozen=True, eq=False, kw_only=True)
class HeatmapData(PlotData):
    """Square cells with row 1 at the top. The cell at (row, column) is the unit `row * column_count + column`."""

    ANIMATED_FIELDS: ClassVar[tuple[str, ...]] = ("values",)

    values: FloatArray
    color_axis: Axis  # its title is the values' symbol, and its range is mapped to `colors`
    colors: tuple[PlotColor, ...] = (PlotColor("black"), PlotColor("white"))
    row_title: str = "Row"
    column_title: str = "Column"
    selected_cell: tuple[int, int] | None = None  # row and column; None disables selection
    marks_selected_row: bool = False
    outlines: tuple[CellOutline, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_shape("values", None, None)
