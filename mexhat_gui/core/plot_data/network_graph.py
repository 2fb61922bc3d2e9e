"""Diagrams of units and the weighted links between them. A view shows as many units as fit."""

from dataclasses import dataclass

from mexhat_gui.core.arrays import BoolArray, FloatArray
from mexhat_gui.core.plot_data.base import PlotData
from mexhat_gui.core.plot_data.colors import UnitPalette


@dataclass(frozen=True, eq=False, kw_only=True)
class NetworkGraphData(PlotData):
    """Base class of the network diagrams."""

    weights: FloatArray
    selected_unit: int  # always among the units that are shown


@dataclass(frozen=True, eq=False, kw_only=True)
class RowGraphData(NetworkGraphData):
    """A row of units. `weights` links the selected unit with each of them, and a click requests `SelectUnit`."""

    activations: FloatArray
    excitation_text: str = ""  # describes the arrows in the key
    inhibition_text: str = ""  # describes the dots

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_shape("weights", None)
        self.check_shape("activations", len(self.weights))


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelGraphData(NetworkGraphData):
    """The window of the selected unit of a sheet. `weights` is square, with that unit at its center."""

    def __post_init__(self) -> None:
        super().__post_init__()
        side = len(self.weights) // 2 * 2 + 1
        self.check_shape("weights", side, side)


@dataclass(frozen=True, eq=False, kw_only=True)
class LayerGraphData(NetworkGraphData):
    """An input layer that is fully connected to a layer of units. `weights` has a row for each unit."""

    palette: UnitPalette
    is_dead: BoolArray
    inputs: FloatArray | None = None
    scores: FloatArray | None = None
    score_name: str = "Score"
    winner: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_shape("weights", self.palette.unit_count, None)
        self.check_shape("is_dead", len(self.weights))
        self.check_shape("scores", len(self.weights))
        self.check_shape("inputs", self.weights.shape[1])
