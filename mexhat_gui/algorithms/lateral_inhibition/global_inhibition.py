"""The hat with R2 = ∞, on a row or a sheet:

    net_i = C1 · Σ x over the near window of unit i  +  C2 · Σ x over every unit outside it  +  hold · s_i

The near window follows the boundary, as it does for any R2. Each unit outside it counts once.
"""

import math
from typing import NamedTuple

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import (
    DIVERGENCE_THRESHOLD,
    DynamicsConfig,
    apply_activation,
    compute_max_abs,
    snap_net_input,
)
from mexhat_gui.algorithms.lateral_inhibition.net_input import (
    MIN_RESIDUAL,
    Boundary,
    compute_fixed_point_scale,
    has_nonzero_below,
)
from mexhat_gui.algorithms.lateral_inhibition.simulation import PAD_MODES, LateralInhibitionSimulation
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_helper, out_of_line_jit_helper


class AxisLayout(NamedTuple):
    """The near windows along one axis. Positions count from the start of the padding."""

    sources: IntArray  # the index of the unit at each position, or −1 for zero padding
    # For each unit, the range of positions that holds each unit of its near window exactly once.
    starts: IntArray
    ends: IntArray


def estimate_global_step_cost(shape: tuple[int, ...], r1: int) -> float:
    """Return the operation count of one iteration on a row or a sheet of `shape`."""
    return 60.0 * math.prod(side + 2 * r1 for side in shape) + 500


class GlobalInhibitionSimulation(LateralInhibitionSimulation):
    """Its kernel is the near window alone. A row is computed as a sheet of one row, with no vertical padding."""

    def __init__(self, signal: FloatArray, c1: float, c2: float, config: DynamicsConfig, max_steps: int) -> None:
        super().__init__(signal, np.full(config.r1 + 1, c1), config, max_steps)
        self.c1, self.c2 = c1, c2
        self.step_cost = estimate_global_step_cost(self.shape, self.kernel_radius)
        layouts = [_create_axis_layout(side, self.kernel_radius, config.boundary) for side in self.shape]
        self._rows = layouts[0] if signal.ndim == 2 else _create_axis_layout(1, 0, config.boundary)
        self._columns = layouts[-1]

    def get_kernel(self) -> FloatArray:
        """Return the weights of the near window."""
        return np.full([2 * self.kernel_radius + 1] * len(self.shape), self.c1)

    def get_distant_units(self, unit: int) -> IntArray:
        """Return the indices of the units outside the near window of `unit`."""
        is_distant = np.ones((len(self._rows.starts), len(self._columns.starts)), dtype=bool)
        row, column = divmod(unit, is_distant.shape[1])
        near_rows, near_columns = (
            layout.sources[layout.starts[index] : layout.ends[index]]
            for layout, index in ((self._rows, row), (self._columns, column))
        )
        is_distant[np.ix_(near_rows, near_columns)] = False
        return np.flatnonzero(is_distant)

    def get_window(self, x: FloatArray, unit: int) -> tuple[FloatArray, FloatArray]:
        """Return the activations and the weights of the near window, followed by those of the distant units."""
        (values, weights), distant_values = super().get_window(x, unit), x[self.get_distant_units(unit)]
        return np.append(values, distant_values), np.append(weights, np.full(len(distant_values), self.c2))

    def get_incoming_weights(self, unit: int, padding_count: int = 0) -> FloatArray:
        """Return the weights of the near window as the base class does, and C2 for each distant unit."""
        weights = super().get_incoming_weights(unit, padding_count)
        weights[padding_count + self.get_distant_units(unit)] = self.c2
        return weights

    def _iterate(self, first_step: int, max_iterations: int, activations: FloatArray, net_inputs: FloatArray) -> int:
        return _run_global_dynamics(max_iterations * self.step_cost)(
            self.signal,
            self.c1,
            self.c2,
            self._rows,
            self._columns,
            self.config,
            max_iterations,
            activations,
            net_inputs,
        )


def _create_axis_layout(unit_count: int, radius: int, boundary: Boundary) -> AxisLayout:
    sources = np.pad(np.arange(1, unit_count + 1), radius, PAD_MODES[boundary]) - 1
    starts = np.arange(unit_count)
    if boundary == Boundary.WRAP:
        return AxisLayout(sources, starts, starts + min(2 * radius + 1, unit_count))
    return AxisLayout(sources, np.maximum(starts, radius), np.minimum(starts + 2 * radius + 1, radius + unit_count))


@JitFunction
def _run_global_dynamics(
    signal: FloatArray,
    c1: float,
    c2: float,
    rows: AxisLayout,
    columns: AxisLayout,
    config: DynamicsConfig,
    max_iterations: int,
    activations: FloatArray,
    net_inputs: FloatArray,
) -> int:
    """Iterate as `iterate_dynamics` does."""
    for t in range(max_iterations):
        x, next_row = activations[t % len(activations)], (t + 1) % len(activations)
        net = net_inputs[(t + 1) % len(net_inputs)]
        if compute_max_abs(x) > DIVERGENCE_THRESHOLD:
            return t
        near, far = _compute_sums(x.copy(), rows, columns)
        near_magnitude, far_magnitude = (
            _compute_sums(np.abs(x), rows, columns) if has_nonzero_below(x, 0.0) else (near, far)
        )
        for i in range(len(x)):
            total = c1 * near[i] + c2 * far[i] + config.hold * signal[i]
            magnitude = c1 * near_magnitude[i] - c2 * far_magnitude[i] + config.hold * abs(signal[i])
            net[i] = snap_net_input(total, magnitude, config)
        apply_activation(net, config, activations[next_row])
    return max_iterations


@out_of_line_jit_helper
def _compute_sums(residuals: FloatArray, rows: AxisLayout, columns: AxisLayout) -> tuple[FloatArray, FloatArray]:
    """Return each unit's near sum and far sum of `residuals`, which is overwritten.

    Each pass moves the leading bits of the values into an integer summed-area table. Integers add exactly, so the sums
    do not depend on the order of the units, and subtracting a window from the total loses no small value.
    """
    near, far = np.zeros(len(residuals)), np.zeros(len(residuals))
    integers = np.empty(len(residuals), dtype=np.int64)
    table = np.zeros((len(rows.sources) + 1, len(columns.sources) + 1), dtype=np.int64)
    row_count, column_count = len(rows.starts), len(columns.starts)
    height, width = len(rows.sources) - row_count + 1, len(columns.sources) - column_count + 1
    while True:
        peak = compute_max_abs(residuals)
        if peak <= MIN_RESIDUAL:
            return near, far
        scale, total = compute_fixed_point_scale(peak, table.size), np.int64(0)
        resolution = 1 / scale
        for unit in range(len(residuals)):
            integers[unit] = np.int64(residuals[unit] * scale)
            residuals[unit] -= integers[unit] * resolution
            total += integers[unit]
        _fill_summed_area_table(integers, rows, columns, table)
        for i in range(row_count):
            for j in range(column_count):
                window_sum = _sum_rectangle(table, i, i + height, j, j + width)
                distinct_sum = _sum_rectangle(table, rows.starts[i], rows.ends[i], columns.starts[j], columns.ends[j])
                near[i * column_count + j] += window_sum * resolution
                far[i * column_count + j] += (total - distinct_sum) * resolution


@jit_helper
def _fill_summed_area_table(values: IntArray, rows: AxisLayout, columns: AxisLayout, table: IntArray) -> None:
    for i in range(len(rows.sources)):
        row_sum = np.int64(0)
        for j in range(len(columns.sources)):
            if rows.sources[i] >= 0 and columns.sources[j] >= 0:
                row_sum += values[rows.sources[i] * len(columns.starts) + columns.sources[j]]
            table[i + 1, j + 1] = table[i, j + 1] + row_sum


@jit_helper
def _sum_rectangle(table: IntArray, top: int, bottom: int, left: int, right: int) -> int:
    total: int = (table[bottom, right] - table[bottom, left]) - (table[top, right] - table[top, left])
    return total
