"""Round-off correction. The network amplifies any residual, so a net input whose terms cancel must be exactly 0."""

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.net_input import compute_prefix_counts
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import jit_helper, out_of_line_jit_helper
from mexhat_gui.core.vector_loops import count_true, filter_index, iterate_indices, select

CANCELLATION_TOLERANCE = 1e-14  # relative to the magnitude of a net input's terms
RECOMPUTE_TOLERANCE = 1e-9  # relative to the largest possible magnitude
UNDERFLOW_TOLERANCE = 1e-280  # absolute


@jit_helper
def compute_recompute_tolerance(weights: FloatArray, peak: float, level: float) -> float:
    """Return the distance from `level` within which a net input is recomputed, if no activation exceeds `peak`."""
    max_magnitude = abs(level)
    for k in range(len(weights)):
        max_magnitude += 2 * abs(weights[k]) * peak
    return RECOMPUTE_TOLERANCE * max_magnitude + UNDERFLOW_TOLERANCE


@jit_helper
def count_near_level(net: FloatArray, level: float, tolerance: float) -> int:
    """Return the number of net inputs within `tolerance` of `level`."""
    near_count = 0
    for i in iterate_indices(len(net)):
        near_count += count_true(abs(net[i] - level) <= tolerance)
    return near_count


@out_of_line_jit_helper
def correct_round_off(
    padded: FloatArray,
    weights: FloatArray,
    signal: FloatArray,
    hold: float,
    level: float,
    tolerance: float,
    net: FloatArray,
) -> None:
    """Recompute each net input near `level` with compensated summation. One within round-off becomes `level`."""
    prefix_counts = compute_prefix_counts(padded, np.inf)
    end_counts = prefix_counts[2 * len(weights) - 1 :]
    for i in iterate_indices(len(net)):
        is_near, nonzero_count = abs(net[i] - level) <= tolerance, end_counts[i] - prefix_counts[i]
        for unit in filter_index(i, is_near & (nonzero_count == 0)):
            total = hold * signal[unit]
            net[unit] = select(is_round_off(total - level, abs(total)), level, total)
        for unit in filter_index(i, is_near & (nonzero_count > 0)):
            total, magnitude = _compute_compensated_sum(padded, weights, unit, hold * signal[unit])
            net[unit] = select(is_round_off(total - level, magnitude), level, total)


@jit_helper
def is_round_off(difference: float, magnitude: float) -> bool:
    """Return whether `difference` is within the round-off of a sum whose terms have the total size `magnitude`."""
    return abs(difference) <= CANCELLATION_TOLERANCE * magnitude + UNDERFLOW_TOLERANCE


@jit_helper
def _compute_compensated_sum(
    padded: FloatArray, weights: FloatArray, unit: int, external_input: float
) -> tuple[float, float]:
    """Return one net input, corrected for the rounding error of each addition, and the magnitude of its terms."""
    radius = len(weights) - 1
    center = radius + unit
    total, error, magnitude = start_sum(external_input, weights[0] * padded[center])
    for k in range(1, radius + 1):
        left, right = weights[k] * padded[center - k], weights[k] * padded[center + k]
        total, error, magnitude = add_pair(total, error, magnitude, left, right)
    return total + error, magnitude


@jit_helper
def start_sum(a: float, b: float) -> tuple[float, float, float]:
    """Return a compensated sum of `a` and `b`: its total, its rounding error and the magnitude of its terms."""
    total, error = _add_with_error(a, b)
    return total, error, abs(a) + abs(b)


@jit_helper
def add_pair(total: float, error: float, magnitude: float, left: float, right: float) -> tuple[float, float, float]:
    """Add two terms to a compensated sum. Exchanging them gives the same bits, which preserves mirror symmetry."""
    pair, pair_error = _add_with_error(left, right)
    total, total_error = _add_with_error(total, pair)
    return total, error + (pair_error + total_error), magnitude + (abs(left) + abs(right))


@jit_helper
def _add_with_error(a: float, b: float) -> tuple[float, float]:
    """Return a + b and its exact rounding error (Knuth's TwoSum)."""
    total = a + b
    rounded_b = total - a
    return total, (a - (total - rounded_b)) + (b - rounded_b)
