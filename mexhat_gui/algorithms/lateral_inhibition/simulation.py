"""The simulation of a row of units with lateral inhibition: the Mexican hat, and MaxNet as a special case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition import dynamics
from mexhat_gui.algorithms.lateral_inhibition.dynamics import DynamicsConfig, Method
from mexhat_gui.algorithms.lateral_inhibition.net_input import Boundary
from mexhat_gui.algorithms.lateral_inhibition.outcome import (
    classify_outcome,
    compute_activity_threshold,
    find_active_intervals,
)
from mexhat_gui.core.arrays import BoolArray, FloatArray, IntArray
from mexhat_gui.core.piecewise import PiecewiseSimulation, advance_by_period
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.simulation import Trace, Transition
from mexhat_gui.core.timeline import CHUNK_OPERATION_COUNT

MAXNET_MAX_STEPS = 10_000
MAXNET_PROBE_STEPS = 64
TRACE_COLUMNS = 600
PAD_MODES: dict[Boundary, Literal["constant", "wrap", "symmetric"]] = {
    Boundary.ZERO: "constant",
    Boundary.WRAP: "wrap",
    Boundary.REFLECT: "symmetric",
}


@dataclass(frozen=True, eq=False)
class LateralInhibitionState:
    """The activations x(t), the net input that produced them, and x(t − 1) and x(t − 2)."""

    step: int
    x: FloatArray
    net: FloatArray
    previous: FloatArray
    second_previous: FloatArray

    @property
    def nbytes(self) -> int:
        """The memory size of the four arrays."""
        return 4 * self.x.nbytes


def estimate_step_cost(unit_count: int, radius: int, method: Method) -> float:
    """Return the operation count of one iteration on a row."""
    return 12.0 * (unit_count + radius) + (0 if method == Method.SUMS else 3.0 * unit_count * radius) + 50


def _estimate_vectorized_cost(unit_count: int, radius: int, method: Method) -> float:
    """Return the time of one interpreted iteration, which runs as NumPy calls, as an operation count."""
    block_count = unit_count / dynamics.compute_block_size(unit_count, radius)
    cost_per_distance = 30 * block_count + 0.025 * unit_count
    if method == Method.SUMS:
        # This is a twentieth of the cost of recomputing every window term by term. A run that has to do so takes at
        # most 20 times the JIT threshold, which is about as long as compiling.
        cost_per_distance /= 5
    return 400 * block_count + 0.1 * unit_count + cost_per_distance * radius


class LateralInhibitionSimulation(PiecewiseSimulation):
    """Iterates x ← f(Σ w x). `weights` holds the kernel by distance. It implements `core.simulation.Simulation`."""

    has_fixed_phases = True
    phase_names: tuple[str, ...] = ("Sum neighbours", "Apply f")

    def __init__(
        self, signal: FloatArray, weights: FloatArray, config: DynamicsConfig, max_steps: int, is_smooth: bool = False
    ) -> None:
        self.shape = signal.shape
        self.signal = signal.flatten()
        if config.boundary == Boundary.ZERO and signal.ndim == 1:  # larger distances reach only padding
            weights, config = weights[: len(signal) + 1], config._replace(r1=min(config.r1, len(signal)))
        self.weights = weights
        self.kernel_radius = len(weights) - 1
        self.config = config
        self.is_smooth = is_smooth
        self.max_steps = max_steps
        self.step_cost = estimate_step_cost(signal.size, self.kernel_radius, config.method)
        self.metrics_cost = 8.0 * signal.size
        self.signal_peak = float(max(abs(signal.min()), abs(signal.max())))

    def create_initial_state(self) -> LateralInhibitionState:
        """Return the state in which the activations equal the signal."""
        x = self.signal.copy()
        return LateralInhibitionState(0, x, np.zeros_like(x), x, x)

    @advance_by_period
    def advance_state(self, state: LateralInhibitionState, step_count: int) -> LateralInhibitionState:
        """Return the state after `step_count` more iterations, or the final state."""
        activations, net_inputs = np.empty((2, 3, len(state.x)))
        activations[0], activations[1], activations[2], net_inputs[0] = (
            state.x,
            state.second_previous,
            state.previous,
            state.net,
        )
        t = self._iterate(state.step, min(step_count, self.max_steps - state.step), activations, net_inputs)
        return LateralInhibitionState(
            state.step + t,
            *np.array([activations[t % 3], net_inputs[t % 3], activations[(t - 1) % 3], activations[(t - 2) % 3]]),
        )

    def compute_history(
        self, step_count: int, progress: ProgressCallback = ignore_progress
    ) -> tuple[FloatArray, FloatArray]:
        """Return the activations for t = 0 … `step_count` and the net inputs from t = 1, or until the run ends."""
        rows = np.empty((2 * step_count + 1, len(self.signal)))
        activations, net_inputs = (
            rows[: step_count + 1],
            rows[step_count:],
        )  # the shared row is the unused net input of t = 0
        t = self._fill_history(activations, net_inputs, progress)
        return activations[: t + 1], net_inputs[1 : t + 1]

    def compute_activations(self, step_count: int) -> FloatArray:
        """Return the activations of `compute_history` alone, in half the memory."""
        activations = np.empty((step_count + 1, len(self.signal)))
        return activations[: self._fill_history(activations, np.empty((1, len(self.signal))), ignore_progress) + 1]

    def _fill_history(self, activations: FloatArray, net_inputs: FloatArray, progress: ProgressCallback) -> int:
        """Iterate into the rows of `activations`, and return the iteration count. One row of `net_inputs` is reused."""
        activations[0] = self.signal
        t, step_count, chunk_size = 0, len(activations) - 1, max(1, int(CHUNK_OPERATION_COUNT / self.step_cost))
        for period, stop in self.split_steps(0, step_count):
            while t < stop:
                net_rows = net_inputs[t % len(net_inputs) :]
                if not (iteration_count := period._iterate(t, min(chunk_size, stop - t), activations[t:], net_rows)):
                    return t
                t += iteration_count
                progress(t / step_count)
        return t

    def _iterate(self, first_step: int, max_iterations: int, activations: FloatArray, net_inputs: FloatArray) -> int:
        """Continue from `activations[0]`, the state at `first_step`. See `dynamics.iterate_dynamics`."""
        vectorized_cost = _estimate_vectorized_cost(len(self.signal), self.kernel_radius, self.config.method)
        return dynamics.run_dynamics(max_iterations * min(self.step_cost, vectorized_cost))(
            self.signal, self.weights, self.config, max_iterations, activations, net_inputs
        )

    def get_phase_names(self, before: LateralInhibitionState, after: LateralInhibitionState) -> tuple[str, ...]:
        """Return the names of the phases, which are the same in every step."""
        return self.phase_names

    def get_epoch_boundaries(self, step_count: int) -> Sequence[int]:
        """Return every step, since an iteration updates all units."""
        return range(step_count + 1)

    def compute_metrics(self, transition: Transition[LateralInhibitionState], progress: ProgressCallback) -> str:
        """Return the outcome at the displayed state."""
        return self.classify_outcome(transition.displayed_state)

    def get_trace(self, state: LateralInhibitionState) -> Trace:
        """Return the state's minimum and maximum, followed by its downsampled activations."""
        extremes = (min(state.x.min(), state.net.min()), state.x.max())
        return Trace(np.concatenate([extremes, downsample_extrema(state.x, TRACE_COLUMNS, np.maximum)]))

    def get_window(self, x: FloatArray, unit: int) -> tuple[FloatArray, FloatArray]:
        """Return the activations and the weights in the window of `unit`, including padding."""
        padded = np.pad(x.reshape(self.shape), self.kernel_radius, PAD_MODES[self.config.boundary])
        window = tuple(slice(i, i + 2 * self.kernel_radius + 1) for i in np.unravel_index(unit, self.shape))
        return padded[window], self.get_kernel()

    def get_kernel(self) -> FloatArray:
        """Return the weights for the offsets −R … R."""
        return mirror_kernel(self.weights)

    def get_distant_units(self, unit: int) -> IntArray:
        """Return the indices of the units that are connected to `unit` from outside the kernel."""
        return np.empty(0, dtype=np.int64)

    def get_outgoing_weights(self, unit: int) -> FloatArray:
        """Return the total weight from `unit` into each unit of a row."""
        return self.get_incoming_weights(unit)  # the kernel is symmetric

    def get_incoming_weights(self, unit: int, padding_count: int = 0) -> FloatArray:
        """Return the weight into `unit` from each unit of a row, and from `padding_count` positions beyond each end.

        Without padding, a unit that wrapping or reflection repeats has the sum of its weights.
        """
        if padding_count:
            offsets = np.arange(-padding_count, len(self.signal) + padding_count) - unit
            return np.pad(self.get_kernel(), 1).take(offsets + self.kernel_radius + 1, mode="clip")
        sources = self.resolve_boundary_indices(unit - self.kernel_radius, unit + self.kernel_radius + 1)
        return np.asarray(np.bincount(sources + 1, self.get_kernel(), len(self.signal) + 1)[1:], dtype=np.float64)

    def resolve_boundary_indices(self, start: int, end: int) -> IntArray:
        """Return the unit index at each position in `range(start, end)`, or −1 for zero padding."""
        padding_count = max(0, -start, end - len(self.signal))
        unit_numbers = np.pad(np.arange(1, len(self.signal) + 1), padding_count, PAD_MODES[self.config.boundary])
        return unit_numbers[start + padding_count : end + padding_count] - 1

    def get_active_mask(self, x: FloatArray) -> BoolArray:
        """Return which of the activations `x` are above the resting level."""
        return x > compute_activity_threshold(self.config, self.signal_peak)

    def find_bubbles(self, x: FloatArray) -> list[list[int]]:
        """Return the first and the last unit of each interval of active units."""
        return find_active_intervals(self.get_active_mask(x), ring=self.config.boundary == Boundary.WRAP)

    def find_period(self, state: LateralInhibitionState) -> int | None:
        """Return the period if `state` is oscillating, and otherwise None. Symmetric weights allow only 2."""
        return 2 if self.classify_outcome(state) == "oscillating" else None

    def classify_outcome(self, state: LateralInhibitionState) -> str:
        """Return the name of the `Outcome` of `state`, in lower case."""
        vectorized_cost = 200 + 0.05 * len(state.x)  # interpreted, it runs as NumPy calls
        outcome = classify_outcome(min(self.metrics_cost, vectorized_cost))(
            state.x, state.previous, state.second_previous, state.step, self.config, self.signal_peak
        )
        return outcome.name.lower()


class MaxNetSimulation(LateralInhibitionSimulation):
    """Each unit excites itself with weight 1 and inhibits all others with weight ε, and there is no ceiling."""

    def __init__(self, signal: FloatArray, epsilon: float, t_max: int | None = None) -> None:
        weights = np.full(max(2, len(signal)), -epsilon)
        weights[0] = 1
        config = DynamicsConfig(r1=0, x_max=np.inf, stops_when_decided=True)
        super().__init__(signal, weights, config, MAXNET_MAX_STEPS if t_max is None else t_max)
        self.epsilon, self.t_max = epsilon, t_max

    def advance_state(self, state: LateralInhibitionState, step_count: int) -> LateralInhibitionState:
        """Return the state after `step_count` more iterations, or the state in which the run is decided."""
        # Most runs end within a few iterations. Requesting all MAXNET_MAX_STEPS at once would trigger compilation.
        probe_count = min(step_count, MAXNET_PROBE_STEPS)
        after = super().advance_state(state, probe_count)
        return (
            super().advance_state(after, step_count - probe_count)
            if after.step == state.step + MAXNET_PROBE_STEPS
            else after
        )

    def find_winners(self, state: LateralInhibitionState) -> list[int]:
        """Return the winner or the tied units. The list is empty if no unit wins or the run is undecided."""
        return np.flatnonzero(state.x > 0).tolist() if self.classify_outcome(state) != "undecided" else []

    def classify_outcome(self, state: LateralInhibitionState) -> str:
        """Return "winner", "tie", "no_winner" or "undecided"."""
        positive = state.x[state.x > 0]
        if len(positive) <= 1:
            return "winner" if len(positive) else "no_winner"
        return "tie" if positive.min() == positive.max() else "undecided"

    def get_active_mask(self, x: FloatArray) -> BoolArray:
        """Return which of the activations `x` are above 0."""
        return x > 0


def mirror_kernel(by_distance: FloatArray) -> FloatArray:
    """Return the values for the distances 0 … R as values for the offsets −R … R."""
    return np.concatenate([by_distance[:0:-1], by_distance])


def downsample_extrema(values: FloatArray, max_count: int, reduction: np.ufunc) -> FloatArray:
    """Reduce `values` to at most `max_count` equal bins with np.maximum or np.minimum, which preserves peaks."""
    if len(values) <= max_count:
        return values
    result: FloatArray = reduction.reduceat(values, np.arange(max_count) * len(values) // max_count)
    return result
