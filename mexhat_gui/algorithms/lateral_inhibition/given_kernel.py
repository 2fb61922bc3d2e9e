"""A row of units with a weight for each offset, which need not be symmetric:

net_i = Σ_k w_k · x_{i+k}  +  hold · s_i
"""

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import (
    DIVERGENCE_THRESHOLD,
    DynamicsConfig,
    apply_activation,
    compute_max_abs,
    snap_net_input,
)
from mexhat_gui.algorithms.lateral_inhibition.net_input import pad_activations
from mexhat_gui.algorithms.lateral_inhibition.outcome import MIN_OSCILLATION_AMPLITUDE, RELATIVE_TOLERANCE
from mexhat_gui.algorithms.lateral_inhibition.round_off import add_pair, start_sum
from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionSimulation, LateralInhibitionState
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import JitFunction, jit_helper

PROJECTION_COUNT = 4  # states at distance d agree in all projections with a probability of about (tolerance / d)^4


def estimate_kernel_step_cost(unit_count: int, radius: int) -> float:
    """Return the operation count of one iteration with a given kernel."""
    return unit_count * (20.0 + 8 * radius) + 12 * radius + 50


class GivenKernelSimulation(LateralInhibitionSimulation):
    """`kernel` holds the weights for the offsets −R … R.

    An asymmetric kernel can have a cycle of any period. To detect one without storing the run, the simulation records
    a few random projections of each state that it computes. They depend only on the step, so a replay rewrites them.
    """

    def __init__(self, signal: FloatArray, kernel: FloatArray, config: DynamicsConfig, max_steps: int) -> None:
        center = len(kernel) // 2
        super().__init__(signal, kernel[center:].copy(), config, max_steps)
        self._kernel = kernel[center - self.kernel_radius : center + self.kernel_radius + 1].copy()
        self.step_cost = estimate_kernel_step_cost(len(signal), self.kernel_radius)
        self.metrics_cost += 4.0 * max_steps
        self._directions = np.random.default_rng(0).uniform(-1, 1, (PROJECTION_COUNT, len(signal)))
        self._projections = np.full((max_steps + 1, PROJECTION_COUNT), np.nan)

    def get_kernel(self) -> FloatArray:
        """Return the weights for the offsets −R … R."""
        return self._kernel

    def get_outgoing_weights(self, unit: int) -> FloatArray:
        """Return the total weight from `unit` into each unit."""
        radius, unit_count = self.kernel_radius, len(self.signal)
        positions = np.flatnonzero(self.resolve_boundary_indices(-radius, unit_count + radius) == unit)
        weights, reversed_kernel = np.zeros(unit_count + 4 * radius), self.get_kernel()[::-1]
        for position in positions:
            weights[position : position + len(reversed_kernel)] += reversed_kernel
        return weights[2 * radius : 2 * radius + unit_count]

    def find_period(self, state: LateralInhibitionState) -> int | None:
        """Return the number of iterations since the activations last occurred if `state` is oscillating, or None."""
        outcome, peak = super().classify_outcome(state), np.abs(state.x).max()
        if outcome in ("diverged", "saturated", "died_out"):  # these outcomes have precedence
            return None
        if outcome == "oscillating":
            return 2
        if state.step < 2 or np.abs(state.x - state.previous).max() <= MIN_OSCILLATION_AMPLITUDE * peak:
            return None
        differences = np.abs(self._projections[: state.step - 1] - self._projections[state.step])
        equal_steps = np.flatnonzero((differences <= RELATIVE_TOLERANCE * peak).all(axis=1))
        return state.step - int(equal_steps[-1]) if len(equal_steps) else None

    def classify_outcome(self, state: LateralInhibitionState) -> str:
        """Return the name of the `Outcome` of `state`, in lower case."""
        return "oscillating" if self.find_period(state) else super().classify_outcome(state)

    def _iterate(self, first_step: int, max_iterations: int, activations: FloatArray, net_inputs: FloatArray) -> int:
        return _run_kernel_dynamics(max_iterations * self.step_cost)(
            self.signal,
            self._kernel,
            self.config,
            max_iterations,
            activations,
            net_inputs,
            self._directions,
            self._projections[first_step:],
        )


@JitFunction
def _run_kernel_dynamics(
    signal: FloatArray,
    kernel: FloatArray,
    config: DynamicsConfig,
    max_iterations: int,
    activations: FloatArray,
    net_inputs: FloatArray,
    directions: FloatArray,
    projections: FloatArray,
) -> int:
    """Iterate as `iterate_dynamics` does. Row t of `projections` receives those of the activations of iteration t."""
    padded = np.zeros(len(signal) + len(kernel) - 1)
    _project_activations(activations[0], directions, projections[0])
    for t in range(max_iterations):
        x, next_row = activations[t % len(activations)], (t + 1) % len(activations)
        net = net_inputs[(t + 1) % len(net_inputs)]
        if compute_max_abs(x) > DIVERGENCE_THRESHOLD:
            return t
        pad_activations(x, config.boundary, -(len(kernel) // 2), padded)
        for i in range(len(signal)):
            total, magnitude = _sum_products(padded[i:], kernel, config.hold * signal[i])
            net[i] = snap_net_input(total, magnitude, config)
        apply_activation(net, config, activations[next_row])
        _project_activations(activations[next_row], directions, projections[t + 1])
    return max_iterations


@jit_helper
def _sum_products(window: FloatArray, kernel: FloatArray, external_input: float) -> tuple[float, float]:
    """Return one net input by compensated summation of mirrored pairs, and the magnitude of its terms."""
    center = len(kernel) // 2
    total, error, magnitude = start_sum(external_input, kernel[center] * window[center])
    for k in range(1, center + 1):
        left, right = kernel[center - k] * window[center - k], kernel[center + k] * window[center + k]
        total, error, magnitude = add_pair(total, error, magnitude, left, right)
    return total + error, magnitude


@jit_helper
def _project_activations(x: FloatArray, directions: FloatArray, projections: FloatArray) -> None:
    for index in range(len(directions)):
        projections[index] = _compute_dot_product(directions[index], x)


@jit_helper
def _compute_dot_product(u: FloatArray, v: FloatArray) -> float:
    """Return u · v, with four independent accumulators for instruction-level parallelism."""
    sum0 = sum1 = sum2 = sum3 = 0.0
    for block in range(len(u) // 4):
        k = 4 * block
        sum0 += u[k] * v[k]
        sum1 += u[k + 1] * v[k + 1]
        sum2 += u[k + 2] * v[k + 2]
        sum3 += u[k + 3] * v[k + 3]
    for k in range(len(u) // 4 * 4, len(u)):
        sum0 += u[k] * v[k]
    return (sum0 + sum1) + (sum2 + sum3)
