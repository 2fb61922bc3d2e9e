"""The outcome of one signal for each pair of weights in a grid."""

import math
from dataclasses import dataclass

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import DynamicsConfig, iterate_dynamics
from mexhat_gui.algorithms.lateral_inhibition.global_inhibition import GlobalInhibitionSimulation
from mexhat_gui.algorithms.lateral_inhibition.kernel import combine_profiles, compute_radial_profile
from mexhat_gui.algorithms.lateral_inhibition.outcome import OUTCOMES, compute_outcome
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.jit import JitFunction
from mexhat_gui.core.number_format import round_up_to_nice_number
from mexhat_gui.core.progress import ProgressCallback, ignore_progress, scale_progress
from mexhat_gui.core.timeline import CHUNK_OPERATION_COUNT, advance_to_step
from mexhat_gui.models.hat.scenario import HatScenario

GRID_SIZES = (100, 50, 20, 10)  # intervals on each axis; the largest that fits in MAX_MAP_OPERATION_COUNT is used
MAX_MAP_OPERATION_COUNT = 4e10


@dataclass(frozen=True, eq=False)
class OutcomeMap:
    """The outcome for each combination of the values in `c1` and `c2`."""

    c1: FloatArray
    c2: FloatArray
    codes: IntArray  # the value of an `Outcome` for each [c2, c1]


def get_map_corner_scenario(scenario: HatScenario) -> HatScenario:
    """Return `scenario` with the map's extreme weights. Scenarios with equal results share one map."""
    params = scenario.params
    c1, c2 = (abs((params.get_slider_range(name) or (0, 1))[1]) for name in ("c1", "c2"))
    return scenario.copy_with(
        params=params.copy_with(
            c1=round_up_to_nice_number(max(c1, params.c1)), c2=-round_up_to_nice_number(max(c2, -params.c2))
        )
    )


def compute_outcome_map(scenario: HatScenario, progress: ProgressCallback = ignore_progress) -> OutcomeMap:
    """Return the outcomes for a grid of weights from 0 to those of `scenario`."""
    simulation, params = scenario.create_simulation(), scenario.params
    cell_cost = simulation.step_cost * (simulation.max_steps + 1)
    grid_size = next(
        (grid_size for grid_size in GRID_SIZES if grid_size * grid_size * cell_cost <= MAX_MAP_OPERATION_COUNT), 0
    )
    if not grid_size:
        raise InputError("This run is too long to repeat a hundred times. Lower the units or the iterations.")
    c1, c2 = _create_axis_values(params.c1, grid_size), _create_axis_values(params.c2, grid_size)
    if isinstance(simulation, GlobalInhibitionSimulation):
        return OutcomeMap(c1, c2, _compute_global_outcomes(simulation, c1, c2, progress))
    inner_profile, outer_profile = (
        compute_radial_profile(params, radius)[: simulation.kernel_radius + 1] for radius in (params.r1, params.r2)
    )
    codes = np.empty((len(c2), len(c1)), dtype=np.int64)
    activations, net_inputs = np.empty((2, 3, len(simulation.signal)))
    batch_size = max(1, min(len(c1), int(CHUNK_OPERATION_COUNT / cell_cost), 1_000_000 // len(inner_profile)))
    for row in range(len(c2)):
        for start in range(0, len(c1), batch_size):
            progress((row + start / len(c1)) / len(c2))
            weights = combine_profiles(inner_profile, outer_profile, c1[start : start + batch_size, None], c2[row])
            _compute_outcomes(grid_size * grid_size * cell_cost)(
                simulation.signal,
                simulation.signal_peak,
                weights,
                simulation.config,
                simulation.max_steps,
                activations,
                net_inputs,
                codes[row, start:],
            )
    return OutcomeMap(c1, c2, codes)


def _compute_global_outcomes(
    simulation: GlobalInhibitionSimulation, c1: FloatArray, c2: FloatArray, progress: ProgressCallback
) -> IntArray:
    """Return the outcome codes. This overwrites the weights of `simulation`."""
    codes = np.empty((len(c2), len(c1)), dtype=np.int64)
    for index, (row, column) in enumerate(np.ndindex(codes.shape)):
        simulation.c1, simulation.c2 = float(c1[column]), float(c2[row])
        cell_progress = scale_progress(progress, index / codes.size, (index + 1) / codes.size)
        state = advance_to_step(simulation, simulation.create_initial_state(), simulation.max_steps, cell_progress)
        codes[row, column] = OUTCOMES.index(simulation.classify_outcome(state))
    return codes


def _create_axis_values(limit: float, grid_size: int) -> FloatArray:
    """Return evenly spaced values from 0 to `limit`, rounded to five significant digits of it."""
    values: FloatArray = limit * np.arange(grid_size + 1.0) / grid_size + 0.0  # adding 0 turns −0 into 0
    return np.round(values, 4 - math.floor(math.log10(abs(limit))))


@JitFunction
def _compute_outcomes(
    signal: FloatArray,
    peak: float,
    weights: FloatArray,
    config: DynamicsConfig,
    max_steps: int,
    activations: FloatArray,
    net_inputs: FloatArray,
    codes: IntArray,
) -> None:
    for cell in range(len(weights)):
        for i in range(len(signal)):
            activations[0, i] = activations[1, i] = activations[2, i] = signal[i]
        t = iterate_dynamics(signal, weights[cell], config, max_steps, activations, net_inputs)
        codes[cell] = compute_outcome(
            activations[t % 3], activations[(t + 2) % 3], activations[(t + 1) % 3], t, config, peak
        ).value
