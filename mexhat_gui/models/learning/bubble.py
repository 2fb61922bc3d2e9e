"""The bubble rule: a Mexican hat turns the units' responses to a pattern into their update factors.

`apply_bubble_rule` is the definition, and records every iteration. `try_fast_bubble_rule` gives the same factors, bit
for bit, and records nothing.
"""

import math

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import Activation, DynamicsConfig, Method, iterate_dynamics
from mexhat_gui.algorithms.lateral_inhibition.net_input import Boundary
from mexhat_gui.algorithms.lateral_inhibition.round_off import CANCELLATION_TOLERANCE, RECOMPUTE_TOLERANCE
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import jit_helper, keep_alive, out_of_line_jit_helper
from mexhat_gui.core.jit_hints import disable_loop_transforms
from mexhat_gui.core.simd import LANE_COUNT

BUBBLE_ITERATIONS = 8  # iterations of the Mexican hat for each pattern
BUBBLE_SHARPNESS = 8  # the exponent of a unit's response
ROUNDING_MARGIN = 1.03  # the error of glibc's `pow` is below 0.5 × this, in units in the last place
FULL_PRECISION_SCALE = 2.0**600  # turns every response into a whole number


@jit_helper
def get_bubble_radius(radius: float) -> int:
    """Return the hat's R1 for the neighborhood `radius`."""
    return max(1, int(radius + 0.5))


@jit_helper
def tabulate_bubble_kernel(r1: int, kernel: FloatArray) -> None:
    """Fill `kernel[k]` with the hat's weight at distance k."""
    c1 = 1.5 / (r1 + 1)
    for k in range(len(kernel)):
        kernel[k] = c1 if k <= r1 else -c1 / 2


@jit_helper
def build_bubble_config(kernel: FloatArray) -> DynamicsConfig:
    """Return the dynamics of the bubble rule's hat. R1 is the largest distance with an excitatory weight."""
    r1 = 0
    while r1 + 1 < len(kernel) and kernel[r1 + 1] > 0:
        r1 += 1
    return DynamicsConfig(
        r1=r1,
        x_max=1.0,
        boundary=Boundary.ZERO,
        method=Method.SUMS,
        activation=Activation.RAMP,
        gain=1.0,
        threshold=0.0,
        hold=0.0,
        stops_when_decided=False,
    )


@jit_helper
def compute_proximities(squared_distances: FloatArray, proximities: FloatArray) -> None:
    """Fill `proximities` with (d_max − d) / (d_max − d_min), or with 1 if all distances are equal."""
    min_square, max_square = np.inf, 0.0
    for j in range(len(squared_distances)):
        square = squared_distances[j]
        min_square = square if square < min_square else min_square
        max_square = square if square > max_square else max_square
    max_distance = math.sqrt(max_square)
    distance_range = max_distance - math.sqrt(min_square)
    for j in range(len(proximities)):
        square = squared_distances[j] if squared_distances[j] < max_square else max_square  # replaces the padding's NaN
        proximities[j] = (max_distance - math.sqrt(square)) / distance_range if distance_range else 1.0


@out_of_line_jit_helper
def apply_bubble_rule(
    squared_distances: FloatArray,
    kernel: FloatArray,
    activations: FloatArray,
    net_inputs: FloatArray,
    update_factors: FloatArray,
) -> None:
    """Run the Mexican hat on the responses ((d_max − d) / (d_max − d_min))^8. A unit's factor is its activation.

    Row t of `activations` and `net_inputs` receives iteration t.
    """
    proximities, responses = np.empty(len(squared_distances)), activations[0]
    compute_proximities(squared_distances, proximities)
    _compute_responses(proximities, FULL_PRECISION_SCALE, responses)
    iterate_dynamics(responses, kernel, build_bubble_config(kernel), BUBBLE_ITERATIONS, activations, net_inputs)
    for j in range(len(update_factors)):
        update_factors[j] = activations[BUBBLE_ITERATIONS, j]


def create_bubble_workspace(unit_count: int) -> tuple[FloatArray, IntArray]:
    """Return the `proximities` and `prefix_sums` of `try_fast_bubble_rule`."""
    return np.zeros(-(-unit_count // LANE_COUNT) * LANE_COUNT), np.zeros(3 * unit_count, dtype=np.int64)


@jit_helper
def try_fast_bubble_rule(
    squared_distances: FloatArray,
    kernel: FloatArray,
    r1: int,
    unit_scale: float,
    proximities: FloatArray,
    prefix_sums: IntArray,
    x: FloatArray,
) -> bool:
    """Fill `x` with the update factors. Return False if a net input needs the hat's round-off correction.

    The arithmetic is that of `convolve_with_prefix_sums`, whose fixed-point scale is `unit_scale` at a peak of 1. The
    inhibition spans the row, so only the units within `r1` of an active unit can have a positive net input.
    `squared_distances` and `x` are padded to whole SIMD vectors, so that no loop has a scalar remainder.
    """
    unit_count = len(kernel)
    r1 = min(r1, unit_count - 1)
    compute_proximities(squared_distances, proximities)
    _compute_responses(proximities, unit_scale, x)
    c1, c2 = kernel[0] / unit_scale, kernel[unit_count - 1] / unit_scale
    min_exact_ratio = RECOMPUTE_TOLERANCE * 4 * unit_count * kernel[0]
    start, stop, peak, is_exact = 0, unit_count, 1.0, True  # x is 0 outside start:stop
    scale, binade = unit_scale, 1.0
    for _ in range(BUBBLE_ITERATIONS):
        while not binade <= peak < 2 * binade:
            factor, inverse = (0.5, 2.0) if peak < binade else (2.0, 0.5)
            binade, scale, c1, c2 = factor * binade, inverse * scale, factor * c1, factor * c2
        first, last = max(0, start - r1), min(unit_count, stop + r1)
        total = np.int64(0)  # `prefix_sums[r1 + j]` is the sum of the units before j, also for a j beyond either end
        for j in range(first, last):
            total += np.int64(x[np.uint64(j)] * scale)
            prefix_sums[np.uint64(r1 + j + 1)] = total
        _pad_prefix_sums(prefix_sums, first, r1 + last, r1, total)
        # Unless truncation is far below round-off, the correction could make a net input of 0 or less positive.
        is_exact &= stop - start <= CANCELLATION_TOLERANCE / 4 * float(total)
        min_exact_net, peak, min_net = min_exact_ratio * peak, 0.0, 1.0
        for j in range(first, last):
            center_sum = prefix_sums[np.uint64(j + 2 * r1 + 1)] - prefix_sums[np.uint64(j)]
            net = c1 * center_sum + c2 * (total - center_sum)
            clipped_net = net if net < 1 else 1.0
            x[np.uint64(j)] = clipped_net if clipped_net > 0 else 0.0
            peak = net if net > peak else peak
            positive_net = net if net > 0 else 1.0
            min_net = positive_net if positive_net < min_net else min_net
        is_exact &= min_net > min_exact_net
        peak = peak if peak < 1 else 1.0
        if peak == 0:
            break
        start, stop = first, last
        while x[np.uint64(start)] == 0:
            start += 1
        while x[np.uint64(stop - 1)] == 0:
            stop -= 1
    keep_alive(prefix_sums, x)
    return is_exact


@jit_helper
def _pad_prefix_sums(prefix_sums: IntArray, left: int, right: int, r1: int, total: np.int64) -> None:
    """Store `r1` + 1 zeros from the index `left`, and as many copies of `total` from `right`."""
    disable_loop_transforms()
    # The ends are stored first, so that the usual `r1` of 1 needs no loop.
    prefix_sums[np.uint64(left)], prefix_sums[np.uint64(right)] = 0, total
    prefix_sums[np.uint64(left + r1)], prefix_sums[np.uint64(right + r1)] = 0, total
    for k in range(1, r1):
        prefix_sums[np.uint64(left + k)], prefix_sums[np.uint64(right + k)] = 0, total


@jit_helper
def _compute_responses(proximities: FloatArray, scale: float, responses: FloatArray) -> None:
    """Fill `responses` with numbers that equal `math.pow(proximity, 8)` after truncation to multiples of 1 / `scale`.

    Three squarings in double-double arithmetic give the nearest float. `pow` decides where that is nearly a tie.
    """
    doubtful_count = 0
    for j in range(len(proximities)):
        high, low = _square_double_double(proximities[j], 0.0)
        high, low = _square_double_double(high, low)
        high, low = _square_double_double(high, low)
        power = high + low
        alternative = power + (high - power + low) * ROUNDING_MARGIN
        is_doubtful = np.floor(alternative * scale) != np.floor(power * scale)
        responses[j] = -1.0 if is_doubtful else power
        doubtful_count += 1 if is_doubtful else 0
    if doubtful_count:
        for j in range(len(proximities)):
            if responses[j] < 0:
                responses[j] = math.pow(proximities[j], float(BUBBLE_SHARPNESS))
    keep_alive(proximities, responses)


@jit_helper
def _square_double_double(high: float, low: float) -> tuple[float, float]:
    """Return (high + low)² as a rounded square and a small correction."""
    square = high * high
    return square, math.fma(high, high, -square) + 2 * high * low
