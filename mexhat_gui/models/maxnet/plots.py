"""The plot of MaxNet."""

from dataclasses import replace

from mexhat_gui.algorithms.lateral_inhibition.simulation import (
    LateralInhibitionState,
    MaxNetSimulation,
)
from mexhat_gui.core.plot_data.activation import WeightParameter
from mexhat_gui.core.plot_data.base import PlotData
from mexhat_gui.core.run_frame import RunFrame
from mexhat_gui.models.common.lateral_inhibition.activation_plot import (
    build_kernel_data,
)
from mexhat_gui.models.common.lateral_inhibition.row_plot import build_row_plot
from mexhat_gui.models.maxnet.scenario import MaxNetScenario

type MaxNetFrame = RunFrame[MaxNetScenario, MaxNetSimulation, LateralInhibitionState, str]


def build_maxnet_plots(frame: MaxNetFrame) -> tuple[PlotData, ...]:
    """Return MaxNet's activation plot with the layers that the stage shows."""
    kernel = None
    if "kernel" in frame.layers:
        epsilon = WeightParameter("epsilon", "ε", frame.simulation.epsilon, is_excitatory=False)
        kernel = replace(build_kernel_data(frame.simulation, frame.selected_unit, 0), weight_parameters=(epsilon,))
    return (build_row_plot(frame, kernel, 0),)
