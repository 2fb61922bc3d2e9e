"""A category for each pair of values of two parameters."""

from dataclasses import dataclass
from typing import NamedTuple

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.plot_data.base import Axis, FiniteData, PlotData
from mexhat_gui.core.plot_data.colors import PlotColor
from mexhat_gui.core.plot_edits import PlotPoint


class MapCategory(NamedTuple):
    """The name and color of one category."""

    name: str
    color: PlotColor


@dataclass(frozen=True, eq=False, kw_only=True)
class MapParameter(FiniteData):
    """The parameter along one side of a map."""

    name: str  # the field of the scenario's `params`
    symbol: str
    values: FloatArray  # at the cell centers, ascending at equal distances


@dataclass(frozen=True, eq=False, kw_only=True)
class ParameterMapData(PlotData):
    """Colored cells that fill the two axes. A click on a cell requests `SetParameters` with its two values."""

    x_axis: Axis
    y_axis: Axis
    x_parameter: MapParameter
    y_parameter: MapParameter
    codes: IntArray  # an index into `categories` for each [y, x]
    categories: tuple[MapCategory, ...]
    marker: PlotPoint  # the scenario's current values

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_shape("codes", len(self.y_parameter.values), len(self.x_parameter.values))
        if not 0 <= self.codes.min() <= self.codes.max() < len(self.categories):
            raise ValueError(f"ParameterMapData.codes must be between 0 and {len(self.categories) - 1}")
