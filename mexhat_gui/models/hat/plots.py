"""The plot of the Mexican hat."""

from dataclasses import replace

from mexhat_gui.algorithms.lateral_inhibition.simulation import (
    LateralInhibitionSimulation,
    LateralInhibitionState,
)
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.plot_data.activation import RadiusParameter, WeightParameter
from mexhat_gui.core.plot_data.base import PlotData
from mexhat_gui.core.run_frame import RunFrame, cache_per_run
from mexhat_gui.models.common.lateral_inhibition.activation_plot import (
    build_kernel_data,
)
from mexhat_gui.models.common.lateral_inhibition.row_plot import build_row_plot
from mexhat_gui.models.hat.scenario import HatScenario

MAX_PADDING_COUNT = 200

type HatFrame = RunFrame[HatScenario, LateralInhibitionSimulation, LateralInhibitionState, str]


def build_hat_plots(frame: HatFrame) -> tuple[PlotData, ...]:
    """Return the Mexican hat's activation plot with the layers that the stage shows."""
    simulation, parameters = frame.simulation, frame.scenario.params
    unit_count, padding_count = len(simulation.signal), 0
    if "padding" in frame.layers or frame.detail == "working":
        padding_count = min(simulation.kernel_radius, unit_count, MAX_PADDING_COUNT)
    kernel = None
    if "kernel" in frame.layers:
        offset_weights = _compute_editable_kernel(frame)
        kernel = replace(
            build_kernel_data(simulation, frame.selected_unit, padding_count),
            offset_weights=offset_weights,
            editable_radius=int(min(parameters.r2, unit_count)) if offset_weights is None else len(offset_weights) // 2,
            is_ring=parameters.boundary == "wrap" and not padding_count,
        )
    if kernel and not parameters.has_given_kernel:
        kernel = replace(
            kernel,
            radius_parameters=(
                RadiusParameter("r1", "R₁", parameters.r1, 0, is_excitatory=True),
                RadiusParameter("r2", "R₂", parameters.r2, parameters.r1 + 1, is_excitatory=False),
            ),
            weight_parameters=(
                WeightParameter("c1", "C₁", parameters.c1, is_excitatory=True, can_be_zero=True),
                WeightParameter("c2", "C₂", parameters.c2, is_excitatory=False, can_be_zero=True),
            ),
        )
    return (build_row_plot(frame, kernel, padding_count),)


@cache_per_run
def _compute_editable_kernel(frame: HatFrame) -> FloatArray | None:
    return frame.scenario.params.compute_editable_kernel()
