"""The Mexican hat on a sheet of units, where neighborhoods are squares. Only the summation differs from a row."""

from typing import NamedTuple

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import (
    DIVERGENCE_THRESHOLD,
    Activation,
    activate_units,
    compute_max_abs,
)
from mexhat_gui.algorithms.lateral_inhibition.kernel import (
    build_dynamics_config,
    combine_profiles,
    compute_kernel_radius,
    compute_kernel_weights,
    compute_radial_profile,
)
from mexhat_gui.algorithms.lateral_inhibition.net_input import (
    MIN_RESIDUAL,
    QUANTIZATION_TOLERANCE,
    compute_fixed_point_scale,
    convert_to_float,
    has_small_value,
)
from mexhat_gui.algorithms.lateral_inhibition.parameters import HatParameters
from mexhat_gui.algorithms.lateral_inhibition.round_off import CANCELLATION_TOLERANCE, UNDERFLOW_TOLERANCE
from mexhat_gui.algorithms.lateral_inhibition.simulation import PAD_MODES, LateralInhibitionSimulation, mirror_kernel
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction


class NeighborhoodSums(NamedTuple):
    """For each unit, the sum of the activations that have the weight C1, and of those that have the weight C2."""

    center: FloatArray
    surround: FloatArray
    max_error: float  # a bound on the absolute error of each sum


def estimate_sheet_step_cost(shape: tuple[int, ...], params: HatParameters) -> float:
    """Return the operation count of one iteration on a sheet of `shape`."""
    radius = compute_kernel_radius(params)
    return (shape[0] + 2.0 * radius) * (shape[1] + 2 * radius) * (20 if params.profile == "box" else 16 * radius)


class SheetSimulation(LateralInhibitionSimulation):
    """The Mexican hat in two dimensions. Its states hold the activations flattened row by row."""

    def __init__(self, image: FloatArray, params: HatParameters) -> None:
        super().__init__(
            image,
            compute_kernel_weights(params),
            build_dynamics_config(params),
            params.t_max,
            params.profile == "smooth",
        )
        self.params = params
        self.step_cost = estimate_sheet_step_cost(image.shape, params)
        self._profiles = compute_radial_profile(params, params.r1), compute_radial_profile(params, params.r2)

    def get_kernel(self) -> FloatArray:
        """Return the weights of one unit's square window."""
        inner, outer = (np.outer(mirror_kernel(profile), mirror_kernel(profile)) for profile in self._profiles)
        return combine_profiles(inner, outer, self.params.c1, self.params.c2)

    def _iterate(self, first_step: int, max_iterations: int, activations: FloatArray, net_inputs: FloatArray) -> int:
        params = self.params
        threshold = params.threshold if self.config.activation == Activation.STEP else 0.0
        for t in range(max_iterations):
            x, next_row = activations[t % len(activations)], (t + 1) % len(activations)
            minimum, maximum = x.min(), x.max()
            peak = float(max(maximum, -minimum))
            if peak > DIVERGENCE_THRESHOLD:
                return t
            sums = self._sum_neighborhoods(x, peak)
            magnitudes = sums if minimum >= 0 else self._sum_neighborhoods(np.abs(x), peak)
            _compute_net_input(8 * len(x))(
                sums, magnitudes, self.signal, params.c1, params.c2, params.hold, threshold, net_inputs[next_row]
            )
            activate_units(4 * len(x))(net_inputs[next_row], self.config, activations[next_row])
        return max_iterations

    def _sum_neighborhoods(self, x: FloatArray, peak: float) -> NeighborhoodSums:
        padded = np.pad(x.reshape(self.shape), self.kernel_radius, PAD_MODES[self.config.boundary])
        if self.is_smooth:
            inner, outer = (_convolve_separable(padded, profile) for profile in self._profiles)
            return NeighborhoodSums(inner.ravel(), (outer - inner).ravel(), max_error=0.0)
        return self._sum_boxes(padded, peak)

    def _sum_boxes(self, padded: FloatArray, peak: float) -> NeighborhoodSums:
        """Return the sums for the box profile.

        Scaling to integers truncates values far below `peak`. Their residuals are summed again at a finer scale,
        which keeps every term within QUANTIZATION_TOLERANCE at a cost that does not depend on the radii.
        """
        term_count = (2 * self.kernel_radius + 1) ** 2
        scale = compute_fixed_point_scale(peak, term_count)
        table = np.zeros([side + 1 for side in padded.shape], dtype=np.int64)
        center, surround = np.empty(self.shape), np.empty(self.shape)
        has_small_values = _sum_with_summed_area_table(self.step_cost)(
            padded, self.config.r1, self.kernel_radius, scale, table, center, surround
        )
        if has_small_values and _exceeds_tolerance(padded.size)(
            padded.ravel(), center.ravel(), surround.ravel(), self.params.c1, self.params.c2, 1 / scale
        ):
            residuals = np.empty_like(padded)
            residual_peak = _extract_residuals(padded.size)(padded.ravel(), scale, residuals.ravel())
            if residual_peak > MIN_RESIDUAL:
                residual_sums = self._sum_boxes(residuals, residual_peak)
                center += residual_sums.center.reshape(self.shape)
                surround += residual_sums.surround.reshape(self.shape)
        return NeighborhoodSums(center.ravel(), surround.ravel(), max_error=term_count / scale)


@JitFunction
def _exceeds_tolerance(
    values: FloatArray, center: FloatArray, surround: FloatArray, c1: float, c2: float, resolution: float
) -> bool:
    """Return whether truncating the small values may put any net input outside QUANTIZATION_TOLERANCE."""
    small_limit, small_count, is_magnitude_unknown = resolution / QUANTIZATION_TOLERANCE, 0, False
    for i in range(len(values)):
        small_count += (values[i] != 0) & (values[i] < small_limit)
        # With negative or fully truncated values, a sum of 0 no longer implies a window of zeros.
        is_magnitude_unknown |= (values[i] != 0) & (values[i] < resolution)
    min_magnitude, has_small_magnitude = small_count * small_limit * max(c1, -c2), False
    for i in range(len(center)):
        magnitude = c1 * center[i] - c2 * surround[i]
        has_small_magnitude |= (magnitude > 0) & (magnitude < min_magnitude)
    return is_magnitude_unknown or has_small_magnitude


@JitFunction
def _extract_residuals(values: FloatArray, scale: float, residuals: FloatArray) -> float:
    """Store what truncation at `scale` removes from each small value, and return the largest magnitude stored."""
    resolution = 1 / scale
    for i in range(len(values)):
        is_small = abs(values[i]) < resolution / QUANTIZATION_TOLERANCE
        residuals[i] = values[i] - np.int64(values[i] * scale) * resolution if is_small else 0.0
    return compute_max_abs(residuals)


@JitFunction
def _sum_with_summed_area_table(
    padded: FloatArray, r1: int, r2: int, scale: float, table: IntArray, center: FloatArray, surround: FloatArray
) -> bool:
    """The `sums` method in two dimensions: four corners of a summed-area table give the exact sum over a square.

    Returns whether any value is too small for `scale` to keep it within QUANTIZATION_TOLERANCE.
    """
    is_imprecise, resolution = False, 1 / scale
    for i in range(padded.shape[0]):
        is_imprecise |= has_small_value(padded[i], resolution / QUANTIZATION_TOLERANCE)
        row_sum = np.int64(0)
        for j in range(padded.shape[1]):
            row_sum += np.int64(padded[i, j] * scale)
            table[i + 1, j + 1] = table[i, j + 1] + row_sum
    inner_start, inner_end, outer_end = r2 - r1, r2 + r1 + 1, 2 * r2 + 1
    for i in range(center.shape[0]):
        # One slice for each corner, so that the loop over j is vectorized.
        inner_nw, inner_ne = table[i + inner_start, inner_start:], table[i + inner_start, inner_end:]
        inner_sw, inner_se = table[i + inner_end, inner_start:], table[i + inner_end, inner_end:]
        outer_nw, outer_ne = table[i], table[i, outer_end:]
        outer_sw, outer_se = table[i + outer_end], table[i + outer_end, outer_end:]
        for j in range(center.shape[1]):
            inner_sum = inner_se[j] - inner_sw[j] - inner_ne[j] + inner_nw[j]
            outer_sum = outer_se[j] - outer_sw[j] - outer_ne[j] + outer_nw[j]
            center[i, j] = convert_to_float(inner_sum) * resolution
            surround[i, j] = convert_to_float(outer_sum - inner_sum) * resolution
    return is_imprecise


@JitFunction
def _compute_net_input(
    sums: NeighborhoodSums,
    magnitudes: NeighborhoodSums,
    signal: FloatArray,
    c1: float,
    c2: float,
    hold: float,
    threshold: float,
    net: FloatArray,
) -> None:
    """Fill `net` with C1 · center + C2 · surround + hold · s. `magnitudes` holds the same sums of |x|.

    A net input within round-off of 0 or of `threshold` is set to exactly that value.
    """
    for i in range(len(net)):
        total = c1 * sums.center[i] + c2 * sums.surround[i] + hold * signal[i]
        magnitude = c1 * magnitudes.center[i] - c2 * magnitudes.surround[i] + hold * abs(signal[i])
        quantization_error = min(max(c1, -c2) * sums.max_error, QUANTIZATION_TOLERANCE * magnitude)
        tolerance = CANCELLATION_TOLERANCE * magnitude + quantization_error + UNDERFLOW_TOLERANCE
        net[i] = 0.0 if abs(total) <= tolerance else threshold if abs(total - threshold) <= tolerance else total


def _convolve_separable(padded: FloatArray, profile: FloatArray) -> FloatArray:
    """Convolve both axes with `profile`. Averaging the two orders makes the round-off symmetric under transposition."""
    columns_first = _convolve_columns(_convolve_columns(padded, profile).T, profile).T
    rows_first = _convolve_columns(_convolve_columns(padded.T, profile).T, profile)
    return (columns_first + rows_first) / 2


def _convolve_columns(padded: FloatArray, profile: FloatArray) -> FloatArray:
    radius = len(profile) - 1
    end = len(padded) - radius
    total: FloatArray = profile[0] * padded[radius:end]
    for k in range(1, radius + 1):
        total += profile[k] * (padded[radius - k : end - k] + padded[radius + k : end + k])
    return total
