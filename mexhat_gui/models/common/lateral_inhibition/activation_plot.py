"""Plot data for a row of units with lateral inhibition, shared by the hat and by learning's bubble rule."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import Activation
from mexhat_gui.algorithms.lateral_inhibition.outcome import RELATIVE_TOLERANCE, find_active_interval_bounds
from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionSimulation
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.plot_data.activation import ActivationPlotData, KernelData, ReferenceLine
from mexhat_gui.core.plot_data.base import Axis, Interval, LegendEntry
from mexhat_gui.core.plot_data.colors import PlotColor, UnitPalette

MAX_LINEAR_GROWTH = 12  # in input peaks; a run that diverges must not flatten its own first steps
MAX_CEILING_RATIO = 8  # a ceiling this far above the highest activation is left out of the range
OUTPUT_LAYER_RANGE = Interval(-0.3, 1.16)


def compute_activation_range(simulation: LateralInhibitionSimulation, minimum: float, maximum: float) -> Interval:
    """Return the axis range of a run, from its lowest activation or net input and its highest activation."""
    config, bottom = simulation.config, min(0.0, float(simulation.signal.min()))
    if config.activation == Activation.LINEAR:
        limit = MAX_LINEAR_GROWTH * simulation.signal_peak
        bottom, maximum = max(min(bottom, minimum), -limit), min(maximum, limit)
    elif config.x_max <= MAX_CEILING_RATIO * maximum:
        maximum = max(maximum, config.x_max)
    top = max(maximum, -0.2 * bottom) if max(maximum, -bottom) > 1e-200 else 1.0
    net_input_bottom = 0.0 if config.activation == Activation.LINEAR else max(-0.42 * top, 1.1 * minimum)
    return Interval(min(1.15 * bottom, net_input_bottom) - 0.02 * top, 1.14 * top - 0.04 * bottom)


@lru_cache(maxsize=4)
def build_kernel_data(simulation: LateralInhibitionSimulation, unit_index: int, padding_count: int) -> KernelData:
    """Return the weights into one unit, from the row and from `padding_count` positions beyond each end."""
    weights = simulation.get_incoming_weights(unit_index, padding_count)
    return KernelData(
        weights=weights,
        minimum=float(weights.min()),
        maximum=float(weights.max()),
        excited_intervals=find_active_interval_bounds(weights > 0, False) - padding_count,
        inhibited_intervals=find_active_interval_bounds(weights < 0, False) - padding_count,
        is_smooth=simulation.is_smooth,
    )


def find_bubbles(simulation: LateralInhibitionSimulation, activations: FloatArray) -> IntArray:
    """Return the first and last unit of each run of active units. A row that is active throughout has no bubble."""
    is_active = simulation.get_active_mask(activations)
    intervals = find_active_interval_bounds(is_active, False)
    return intervals[:0] if is_active.all() else intervals


def build_activation_plot(
    simulation: LateralInhibitionSimulation,
    activations: FloatArray,
    net_inputs: FloatArray | None,
    inputs: FloatArray,
    y_range: Interval,
) -> ActivationPlotData:
    """Return the bars, inputs and ceiling. The caller adds the rest with `dataclasses.replace` and `add_legend`."""
    config = simulation.config
    has_ceiling = config.activation != Activation.LINEAR and np.isfinite(config.x_max)
    return ActivationPlotData(
        x_axis=Axis("Unit", 0.5, len(activations) + 0.5, is_integer=True),
        y_axis=Axis("Activation", *y_range),
        activations=activations,
        label_threshold=RELATIVE_TOLERANCE * simulation.signal_peak,
        reference_lines=(ReferenceLine(config.x_max, "xₘₐₓ"),) if has_ceiling else (),
        inputs=inputs,
        net_inputs=net_inputs,
        shows_negative_net_inputs=config.activation != Activation.LINEAR,
        negative_net_label="net < 0" if config.activation == Activation.RAMP else "",
    )


def add_legend(plot: ActivationPlotData) -> ActivationPlotData:
    """Return `plot` with a legend entry for each mark that can appear during its run."""
    entries = []
    if plot.kernel and plot.selected_unit is not None:
        entries.append(LegendEntry(f"weights into unit {plot.selected_unit + 1:,}", "stalk", PlotColor("excitation")))
    entries.append(LegendEntry("input s", "dashed_markers", PlotColor("input")))
    if plot.history:
        entries.append(LegendEntry("history of x", "gradient", PlotColor("selected")))
    if plot.shows_negative_net_inputs:
        entries.append(LegendEntry("net < 0", "outlined_bar", PlotColor("inhibition")))
    if plot.active_intervals is not None:
        entries.append(LegendEntry("bubble", "pill", PlotColor("selected")))
    if any(line.value < plot.y_axis.maximum for line in plot.reference_lines):
        entries.append(LegendEntry("ceiling", "dashed_line", PlotColor("selected")))
    return replace(plot, legend=tuple(entries))


def build_output_layer_plot(
    simulation: LateralInhibitionSimulation,
    activations: FloatArray,
    net_inputs: FloatArray,
    winner: int | None,
    iteration: int,
    palette: UnitPalette,
) -> ActivationPlotData:
    """Return a learning network's output layer at `iteration`. `winner` is None until the units have responded."""
    inputs = simulation.signal
    if winner is None:
        activations = net_inputs = inputs = np.zeros(len(inputs))
    bubbles = find_bubbles(simulation, activations)
    kernel = build_kernel_data(simulation, winner or 0, 0)
    if winner is None:  # an empty kernel keeps the strip, so that the bars do not move between phases
        no_intervals = kernel.excited_intervals[:0]
        kernel = replace(kernel, weights=inputs, excited_intervals=no_intervals, inhibited_intervals=no_intervals)
    plot = replace(
        build_activation_plot(simulation, activations, net_inputs, inputs, OUTPUT_LAYER_RANGE),
        palette=palette,
        selected_unit=winner,
        first_unit_index=None,
        active_intervals=bubbles if iteration > 0 else bubbles[:0],
        kernel=kernel,
    )
    winner_entry = LegendEntry("weights into the winner", "stalk", PlotColor("excitation"))
    return replace(plot, legend=(winner_entry, *add_legend(replace(plot, kernel=None)).legend))
