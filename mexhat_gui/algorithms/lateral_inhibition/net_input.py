"""Three methods for the net input of a row of units:

    net_i = Σ_k w_|k| · x_{i+k}

`padded` is the row with `len(weights) − 1` more units at each end, and `weights[k]` is the weight at distance k:
C1 up to R1, then C2. The network amplifies any difference, so each method is mirror-symmetric, bit for bit.
"""

import math
from enum import Enum, auto

import numpy as np

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import jit_helper, out_of_line_jit_helper
from mexhat_gui.core.vector_loops import (
    accumulate_sum,
    count_true,
    filter_index,
    iterate_indices,
    iterate_signed_indices,
)

# The relative error that scaling to integers may add. Twice this is still within the promised 1e-9.
QUANTIZATION_TOLERANCE = 2.0**-32
MIN_RESIDUAL = 1e-300  # smaller values add up to less than UNDERFLOW_TOLERANCE at any valid weights


class Boundary(Enum):
    """The choices of the `boundary` parameter: which values lie beyond the ends of the row."""

    ZERO = auto()
    WRAP = auto()
    REFLECT = auto()


@jit_helper
def resolve_boundary_index(position: int, unit_count: int, boundary: Boundary) -> int:
    """Return the index of the unit at `position`, which may be beyond the ends. `boundary` is WRAP or REFLECT."""
    if boundary == Boundary.WRAP:
        return position % unit_count
    folded = position % (2 * unit_count)
    return min(folded, 2 * unit_count - 1 - folded)


@out_of_line_jit_helper
def copy_values(source: FloatArray, destination: FloatArray) -> None:
    """Fill `destination` from the start of `source`. numba takes seconds to compile a slice assignment."""
    for i in iterate_indices(len(destination)):
        destination[i] = source[i]


@out_of_line_jit_helper
def pad_activations(x: FloatArray, boundary: Boundary, first_position: int, padded: FloatArray) -> None:
    """Fill `padded` with the row `x` from `first_position` on. The positions must overlap the row."""
    start, stop = max(0, -first_position), min(len(padded), len(x) - first_position)
    copy_values(x[first_position + start :], padded[start:stop])
    for begin, end in ((0, start), (stop, len(padded))):
        for i in range(begin, end):
            if boundary == Boundary.ZERO:
                padded[i] = 0.0
            else:
                padded[i] = x[resolve_boundary_index(first_position + i, len(x), boundary)]


@out_of_line_jit_helper
def convolve_with_loops(padded: FloatArray, weights: FloatArray, net: FloatArray) -> None:
    """The definition: an outer loop over the units, and an inner loop over the neighbors."""
    for i in iterate_signed_indices(len(net)):
        net[i] = sum_window(padded, weights, i)


@jit_helper
def sum_window(padded: FloatArray, weights: FloatArray, unit: int) -> float:
    """Return the net input of `unit`, adding each mirrored pair of neighbors first."""
    radius = len(weights) - 1
    center = radius + unit
    total: float = weights[0] * padded[center]
    for k in range(1, radius + 1):
        total += weights[k] * (padded[center - k] + padded[center + k])
    return total


@out_of_line_jit_helper
def convolve_with_window(padded: FloatArray, weights: FloatArray, net: FloatArray) -> None:
    """For each unit, fold its window about the center and take one dot product with the weights.

    The dot product has four independent accumulators, for instruction-level parallelism.
    """
    radius = len(weights) - 1
    for i in iterate_signed_indices(len(net)):
        center = radius + i
        sum0, sum1, sum2, sum3 = padded[center] * weights[0], 0.0, 0.0, 0.0
        for block in range(len(weights) // 4):
            k = 4 * block
            if k:
                sum0 += _fold_pair(padded, center, k) * weights[k]
            sum1 += _fold_pair(padded, center, k + 1) * weights[k + 1]
            sum2 += _fold_pair(padded, center, k + 2) * weights[k + 2]
            sum3 += _fold_pair(padded, center, k + 3) * weights[k + 3]
        for k in range(max(1, len(weights) // 4 * 4), len(weights)):
            sum0 += _fold_pair(padded, center, k) * weights[k]
        net[i] = (sum0 + sum1) + (sum2 + sum3)


@jit_helper
def _fold_pair(padded: FloatArray, center: int, k: int) -> float:
    total: float = padded[np.uint64(center - k)] + padded[np.uint64(center + k)]  # unsigned needs no wrap-around
    return total


@out_of_line_jit_helper
def convolve_with_prefix_sums(
    padded: FloatArray, weights: FloatArray, r1: int, scale: float, prefix_sums: IntArray, net: FloatArray
) -> int:
    """A window's sum is the difference of two prefix sums, so the cost does not depend on the radii.

    The sums are fixed-point integers, which add exactly. Floats would leave residuals that grow into bubbles.
    `prefix_sums` is scratch space, longer than `padded`. Returns a lower bound on the number of windows of zeros.
    """
    r2 = len(weights) - 1
    prefix_sums[0] = total = np.int64(0)
    inclusive_sums = prefix_sums[1:]
    for i in iterate_indices(len(padded)):
        total = accumulate_sum(total, np.int64(padded[i] * scale))  # an overflow cancels in the differences
        inclusive_sums[i] = total
    inner_start, inner_end, outer_end = prefix_sums[r2 - r1 :], prefix_sums[r2 + r1 + 1 :], prefix_sums[2 * r2 + 1 :]
    c1, c2, zero_count = weights[0] / scale, weights[r2] / scale, 0
    for i in iterate_indices(len(net)):
        center_sum, window_sum = inner_end[i] - inner_start[i], outer_end[i] - prefix_sums[i]
        net[i] = c1 * convert_to_float(center_sum) + c2 * convert_to_float(window_sum - center_sum)
        zero_count += count_true(window_sum == 0)
    small_limit = 1 / scale / QUANTIZATION_TOLERANCE
    if not has_nonzero_below(padded, small_limit):
        return zero_count  # no value is negative or truncated to 0, so only zeros add up to 0
    _recompute_imprecise_sums(padded, weights, r1, prefix_sums, small_limit, net)
    return 0


@jit_helper
def convert_to_float(value: np.int64) -> np.float64:
    """Return float(`value`), in operations that AVX2 vectorizes. Each 32-bit half becomes a float's mantissa."""
    low = np.int64(value & 0xFFFF_FFFF | 0x4330_0000_0000_0000).view(np.float64)  # 2^52 + the low half
    high = np.int64(value >> 32 & 0xFFFF_FFFF ^ 0x4530_0000_8000_0000).view(np.float64)  # 2^84 + 2^63 + the high half
    return (high - (2.0**84 + 2.0**63 + 2.0**52)) + low


@jit_helper
def has_nonzero_below(values: FloatArray, limit: float) -> bool:
    """Return whether any of `values` is nonzero and below `limit`."""
    count = 0
    for i in iterate_indices(len(values)):
        count += count_true((values[i] != 0) & (values[i] < limit))
    return count > 0


@jit_helper
def has_small_value(values: FloatArray, limit: float) -> bool:
    """Return whether any of `values` is nonzero and below `limit` in magnitude."""
    small_count = 0
    for i in iterate_indices(len(values)):
        small_count += count_true((values[i] != 0) & (abs(values[i]) < limit))
    return small_count > 0


@out_of_line_jit_helper
def compute_prefix_counts(values: FloatArray, limit: float) -> IntArray:
    """Return, for i = 0 … `len(values)`, how many of `values[:i]` are nonzero and below `limit` in magnitude."""
    prefix_counts = np.empty(len(values) + 1, dtype=np.int64)
    prefix_counts[0] = total = np.int64(0)
    inclusive_counts = prefix_counts[1:]
    for i in iterate_indices(len(values)):
        total = accumulate_sum(total, np.int64((values[i] != 0) & (abs(values[i]) < limit)))
        inclusive_counts[i] = total
    return prefix_counts


@out_of_line_jit_helper
def _recompute_imprecise_sums(
    padded: FloatArray, weights: FloatArray, r1: int, prefix_sums: IntArray, small_limit: float, net: FloatArray
) -> None:
    """Sum term by term each window in which truncating the values below `small_limit` may exceed the tolerance."""
    if not has_small_value(padded, small_limit):
        return
    r2 = len(weights) - 1
    c1, c2, prefix_counts = weights[0], weights[r2], compute_prefix_counts(padded, small_limit)
    end_counts = prefix_counts[2 * r2 + 1 :]
    for i in iterate_indices(len(net)):
        for candidate in filter_index(i, end_counts[i] > prefix_counts[i]):
            max_error = _compute_window_magnitude(prefix_counts, c1, c2, r1, r2, candidate)
            magnitude = _compute_window_magnitude(prefix_sums, c1, c2, r1, r2, candidate)
            for unit in filter_index(candidate, max_error > QUANTIZATION_TOLERANCE * magnitude):
                net[unit] = sum_window(padded, weights, unit)


@jit_helper
def _compute_window_magnitude(prefix_sums: IntArray, c1: float, c2: float, r1: int, r2: int, unit: int) -> float:
    """Return |C1 · center sum| + |C2 · surround sum| for the window of `unit`."""
    center_sum = prefix_sums[unit + r2 + r1 + 1] - prefix_sums[unit + r2 - r1]
    surround_sum = prefix_sums[unit + 2 * r2 + 1] - prefix_sums[unit] - center_sum
    magnitude: float = abs(c1 * center_sum) + abs(c2 * surround_sum)
    return magnitude


@jit_helper
def compute_fixed_point_scale(peak: float, term_count: int) -> float:
    """Return the power of two that scales a sum of `term_count` values, each at most `peak`, to just fit in int64."""
    return math.ldexp(1.0, min(1000, 63 - math.frexp(peak)[1] - math.frexp(float(term_count))[1]))
