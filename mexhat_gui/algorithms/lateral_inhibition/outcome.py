"""The classification of a run's state, and its intervals of active units."""

import gc
from enum import Enum

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import (
    DIVERGENCE_THRESHOLD,
    Activation,
    DynamicsConfig,
    compute_max_abs,
    evaluate_activation,
)
from mexhat_gui.core.arrays import BoolArray, FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_helper
from mexhat_gui.core.vector_loops import count_true, iterate_indices

RELATIVE_TOLERANCE = 1e-9
CHANGE_TOLERANCE = 1e-12  # a smaller relative change of an activation is round-off
MIN_OSCILLATION_AMPLITUDE = 1e-6  # relative to the largest activation


class Outcome(Enum):
    """The result of `compute_outcome`. The value is the code that an outcome map stores."""

    DIVERGED = 0
    SATURATED = 1
    DIED_OUT = 2
    OSCILLATING = 3
    FADING = 4
    BUBBLE = 5
    STEADY = 6
    CHANGING = 7


OUTCOMES = tuple(Outcome(code).name.lower() for code in range(len(Outcome)))  # the public name of each code


@jit_helper
def get_ceiling(config: DynamicsConfig) -> float:
    """Return the highest possible activation. `linear` ignores `x_max`."""
    return np.inf if config.activation == Activation.LINEAR else config.x_max


@jit_helper
def compute_activity_threshold(config: DynamicsConfig, signal_peak: float) -> float:
    """Return the activation above which a unit is active: the resting level plus a margin for round-off."""
    resting_level = evaluate_activation(0.0, config) if config.activation == Activation.SIGMOID else 0.0
    return resting_level + RELATIVE_TOLERANCE * min(signal_peak, get_ceiling(config))


@jit_helper
def compute_outcome(
    x: FloatArray,
    previous: FloatArray,
    second_previous: FloatArray,
    step: int,
    config: DynamicsConfig,
    signal_peak: float,
) -> Outcome:
    """Classify x(t) from x(t − 1) and x(t − 2), where t is `step`.

    With symmetric weights and a non-decreasing f, every cycle has period 2 (Goles and Olivos), so three states suffice.
    `GivenKernelSimulation` detects the longer cycles of an asymmetric kernel.
    """
    activity_threshold = compute_activity_threshold(config, signal_peak)
    saturation_level = get_ceiling(config) * (1 - RELATIVE_TOLERANCE)
    peak = compute_max_abs(x)
    active_count = saturated_count = switched_count = fading_count = changed_count = moved_count = aperiodic_count = 0
    for i in iterate_indices(len(x)):
        is_active, decrease, tolerance = x[i] > activity_threshold, previous[i] - x[i], CHANGE_TOLERANCE * abs(x[i])
        active_count += count_true(is_active)
        saturated_count += count_true(x[i] >= saturation_level)
        switched_count += count_true(is_active != (previous[i] > activity_threshold))
        fading_count += count_true(is_active & (decrease > tolerance) & (previous[i] < saturation_level))
        changed_count += count_true(abs(decrease) > tolerance)
        moved_count += count_true(abs(decrease) > MIN_OSCILLATION_AMPLITUDE * peak)
        aperiodic_count += count_true(abs(x[i] - second_previous[i]) > RELATIVE_TOLERANCE * peak)
    if peak > DIVERGENCE_THRESHOLD:
        return Outcome.DIVERGED
    if saturated_count == len(x):
        return Outcome.SATURATED
    if active_count == 0:
        return Outcome.DIED_OUT
    if step == 0:
        return Outcome.CHANGING
    if step >= 2 and moved_count > 0 and aperiodic_count == 0:
        return Outcome.OSCILLATING
    if config.activation in (Activation.RAMP, Activation.LINEAR) and config.hold == 0 and fading_count == active_count:
        return Outcome.FADING
    if active_count < len(x) and switched_count == 0:
        return Outcome.BUBBLE
    return Outcome.STEADY if changed_count == 0 else Outcome.CHANGING


classify_outcome = JitFunction(compute_outcome)


def find_active_interval_bounds(active: BoolArray, ring: bool) -> IntArray:
    """Return the first and last index of each interval of active units. On a ring, one may wrap around."""
    padded = np.concatenate([[False], active, [False]])
    bounds = np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)
    bounds[:, 1] -= 1
    if ring and len(bounds) > 1 and active[0] and active[-1]:
        bounds[-1, 1] = bounds[0, 1]
        return bounds[1:]
    return bounds


def find_active_intervals(active: BoolArray, ring: bool) -> list[list[int]]:
    """Return the interval bounds as lists, with garbage collection paused: it would take longer than the run."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        intervals: list[list[int]] = find_active_interval_bounds(active, ring).tolist()
        return intervals
    finally:
        if was_enabled:
            gc.enable()
