"""The Mexican hat's update equations. All units update synchronously:

net_i = C1 · Σ x_{i+k} over |k| ≤ R1  +  C2 · Σ x_{i+k} over R1 < |k| ≤ R2  +  hold · s_i
x_i   = f(net_i)
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.net_input import (
    Boundary,
    compute_fixed_point_scale,
    convolve_with_loops,
    convolve_with_prefix_sums,
    convolve_with_window,
    copy_values,
    pad_activations,
)
from mexhat_gui.algorithms.lateral_inhibition.round_off import (
    compute_recompute_tolerance,
    correct_round_off,
    count_near_level,
    is_round_off,
)
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import JitFunction, jit_config, jit_helper, out_of_line_jit_helper
from mexhat_gui.core.vector_loops import compute_exp, iterate_indices, reduce_max_abs, select

DIVERGENCE_THRESHOLD = 1e280  # one more iteration from this magnitude is still finite, for any valid weights
MIN_BLOCK_SIZE = 2048  # units
BLOCK_SIZE_IN_RADII = 16  # neighboring blocks overlap by two radii
MAX_EXP_ARGUMENT = 700.0  # math.exp overflows just above this


class Activation(Enum):
    """The choices of the `activation` parameter."""

    RAMP = auto()
    LINEAR = auto()
    SIGMOID = auto()
    STEP = auto()


class Method(Enum):
    """The choices of the `method` parameter; see `net_input`."""

    SUMS = auto()
    WINDOW = auto()
    LOOPS = auto()


@jit_config
class DynamicsConfig(NamedTuple):
    """The parameters other than the kernel's weights, in types that numba accepts."""

    r1: int
    x_max: float
    boundary: Boundary = Boundary.ZERO
    method: Method = Method.SUMS
    activation: Activation = Activation.RAMP
    gain: float = 1.0
    threshold: float = 0.0
    hold: float = 0.0
    stops_when_decided: bool = False  # MaxNet's stopping condition; see `is_decided`


@jit_helper
def evaluate_activation(net: float, config: DynamicsConfig) -> float:
    """Return f(`net`)."""
    if config.activation == Activation.RAMP:
        rectified = select(net > 0, net, 0.0)
        return select(rectified < config.x_max, rectified, config.x_max)
    if config.activation == Activation.SIGMOID:
        exponent = -config.gain * (net - config.threshold)
        return config.x_max / (1 + compute_exp(select(exponent < MAX_EXP_ARGUMENT, exponent, MAX_EXP_ARGUMENT)))
    if config.activation == Activation.STEP:
        return select(net > config.threshold, config.x_max, 0.0)
    return net


@jit_helper
def apply_activation(net: FloatArray, config: DynamicsConfig, x: FloatArray) -> None:
    """Set x_i = f(net_i) for every unit."""
    for i in iterate_indices(len(net)):
        x[i] = evaluate_activation(net[i], config)


@jit_helper
def snap_net_input(total: float, magnitude: float, config: DynamicsConfig) -> float:
    """Return `total`, or the step's threshold or 0 if it is within round-off of it. See `is_round_off`."""
    if config.activation == Activation.STEP and is_round_off(total - config.threshold, magnitude):
        return config.threshold
    return 0.0 if is_round_off(total, magnitude) else total


@jit_helper
def compute_block_size(unit_count: int, radius: int) -> int:
    """Return the number of units that `iterate_dynamics` updates together."""
    return min(max(MIN_BLOCK_SIZE, BLOCK_SIZE_IN_RADII * radius), unit_count)


@out_of_line_jit_helper
def iterate_dynamics(
    signal: FloatArray,
    weights: FloatArray,
    config: DynamicsConfig,
    max_iterations: int,
    activations: FloatArray,
    net_inputs: FloatArray,
) -> int:
    """Iterate from `activations[0]`, and return the number of iterations made.

    `activations` and `net_inputs` are ring buffers: iteration t is stored in row t modulo their length. A long row is
    updated in blocks, each of which stays in the processor's cache through all passes. If `net_inputs` has one
    row, it is not written.
    """
    unit_count, radius = len(signal), len(weights) - 1
    block_size = compute_block_size(unit_count, radius)
    edge_buffer = np.empty(block_size + 2 * radius)
    prefix_sums = np.empty(block_size + 2 * radius + 1, dtype=np.int64)
    peak = compute_max_abs(activations[0])
    for t in range(max_iterations):
        x, next_x = activations[t % len(activations)], activations[(t + 1) % len(activations)]
        if peak > DIVERGENCE_THRESHOLD or (config.stops_when_decided and is_decided(x)):
            return t
        scale, next_peak = compute_fixed_point_scale(peak, 2 * radius + 1), 0.0
        zero_tolerance = compute_recompute_tolerance(weights, peak, 0.0)
        for start in range(0, unit_count, block_size):
            stop = min(start + block_size, unit_count)
            if radius <= start and stop + radius <= unit_count:
                padded = x[start - radius : stop + radius]
            else:
                padded = edge_buffer[: stop - start + 2 * radius]
                pad_activations(x, config.boundary, start - radius, padded)
            net, block_signal = next_x[start:stop], signal[start:stop]

            silent_count = 0  # net inputs that are known to be exactly 0, and need no correction
            if config.method == Method.SUMS:
                silent_count = convolve_with_prefix_sums(padded, weights, config.r1, scale, prefix_sums, net)
            elif config.method == Method.WINDOW:
                convolve_with_window(padded, weights, net)
            else:
                convolve_with_loops(padded, weights, net)
            if config.hold:
                silent_count = 0
                for i in iterate_indices(len(net)):
                    net[i] += config.hold * block_signal[i]

            if count_near_level(net, 0.0, zero_tolerance) > silent_count:
                correct_round_off(padded, weights, block_signal, config.hold, 0.0, zero_tolerance, net)
            if config.activation == Activation.STEP:
                tolerance = compute_recompute_tolerance(weights, peak, config.threshold)
                if count_near_level(net, config.threshold, tolerance):
                    correct_round_off(padded, weights, block_signal, config.hold, config.threshold, tolerance, net)

            if len(net_inputs) > 1:
                copy_values(net, net_inputs[(t + 1) % len(net_inputs), start:stop])
            next_peak = max(next_peak, _activate_in_place(net, config))
        peak = next_peak
    return max_iterations


@jit_helper
def _activate_in_place(values: FloatArray, config: DynamicsConfig) -> float:
    """Apply f to `values`, and return their largest magnitude. In place, `apply_activation` is not vectorized."""
    peak = 0.0
    for i in iterate_indices(len(values)):
        values[i] = value = evaluate_activation(values[i], config)
        peak = reduce_max_abs(peak, value)
    return peak


@jit_helper
def compute_max_abs(x: FloatArray) -> float:
    """Return max |x|."""
    peak = 0.0
    for i in iterate_indices(len(x)):
        peak = reduce_max_abs(peak, x[i])
    return peak


@jit_helper
def is_decided(x: FloatArray) -> bool:
    """Return whether all positive activations are equal, so that no further iteration can separate them."""
    positive_value = 0.0
    for value in x:
        if value > 0:
            if positive_value > 0 and value != positive_value:
                return False
            positive_value = value
    return True


run_dynamics = JitFunction(iterate_dynamics)
activate_units = JitFunction(apply_activation)
