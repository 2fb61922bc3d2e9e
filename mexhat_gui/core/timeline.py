"""Random access to a run: checkpoints within a memory budget, and replay between them."""

from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import estimate_seconds
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.simulation import Simulation, SimulationState, Trace, Transition

MEMORY_BUDGET_BYTES = 128 * 2**20
MAX_DENSE_STEP_COUNT = 240  # a run this short is sampled at every step
# Each sample costs a call from Python, which in a small run takes far longer than the steps themselves.
UNIFORM_SAMPLE_COUNT, GEOMETRIC_SAMPLE_COUNT = 60, 40
CHUNK_OPERATION_COUNT = 5e7  # between two calls of the progress callback
REPLAY_OPERATION_COUNT = 2e6  # between two checkpoints, if the memory budget allows
MAX_CHECKPOINTS = 2000
MAX_PHASE_COUNT = 2**20  # in one step
INDEXED_STEP_COUNT = 60  # the leading steps whose phase counts are stored, if they vary
MAX_INDEX_SECONDS = 0.005  # if counting those takes longer, the constructor does it, since it runs on a worker


class Cursor(NamedTuple):
    """A position in a run."""

    step: int  # completed steps
    phase: int  # completed phases of the next step


def advance_to_step[StateT: SimulationState](
    simulation: Simulation[StateT], state: StateT, step: int, progress: ProgressCallback = ignore_progress
) -> StateT:
    """Advance `state` to `step`, or to the end of the run if that comes first."""
    chunk_size = max(1, int(CHUNK_OPERATION_COUNT / simulation.step_cost))
    while state.step < step:
        progress(state.step / simulation.max_steps)
        target_step = min(step, state.step + chunk_size)
        state = simulation.advance_state(state, target_step - state.step)
        if state.step < target_step:
            break
    return state


class Timeline[StateT: SimulationState]:
    """A whole run, computed by the constructor. `samples[k]` is the trace at step `sample_steps[k]`.

    A tick encodes a cursor as one integer, in the same order. If the number of phases varies, ticks are not
    consecutive: numbering them consecutively would need the phase count of every step of the run.
    """

    def __init__(
        self,
        simulation: Simulation[StateT],
        progress: ProgressCallback = ignore_progress,
        budget: int = MEMORY_BUDGET_BYTES,
    ) -> None:
        self.simulation = simulation
        self._budget = budget
        self._compute_run(simulation.max_steps, progress)
        if self.samples and len(self.samples) <= self.step_count < simulation.max_steps:
            self._compute_run(self.step_count, progress)  # the run ended early, so resample over its actual length
        self._latest_state = initial_state = self._checkpoints[0]
        self._fixed_phase_names: tuple[str, ...] = ()
        if simulation.has_fixed_phases:
            self._fixed_phase_names = simulation.get_phase_names(initial_state, initial_state)
        self.ticks_per_step = len(self._fixed_phase_names) or MAX_PHASE_COUNT
        self._phase_counts: dict[int, int] = {}  # by step, if the number of phases varies
        if (
            not self._fixed_phase_names
            and estimate_seconds(INDEXED_STEP_COUNT * simulation.step_cost) > MAX_INDEX_SECONDS
        ):
            for step in range(self.indexed_step_count):
                progress(1.0)
                self.count_phases(step)

    @property
    def step_count(self) -> int:
        """The number of steps that the run took."""
        return self.final_state.step

    @property
    def last_tick(self) -> int:
        """The tick of the end of the run."""
        return self.step_count * self.ticks_per_step

    @property
    def indexed_step_count(self) -> int:
        """The number of leading steps for which `count_phases` is quick."""
        return self.step_count if self._fixed_phase_names else min(self.step_count, INDEXED_STEP_COUNT)

    @property
    def nbytes(self) -> int:
        """The memory size of the checkpoints."""
        return sum(state.nbytes for state in self._checkpoints)

    @cached_property
    def traces(self) -> FloatArray:
        """The values of `samples` as one array. If the number of units varies, use `align_traces`."""
        return np.array([sample.values for sample in self.samples])

    def align_traces(self, current: Trace, sample_range: slice = slice(None)) -> FloatArray:
        """Return an array in which [k, j] is the value, at `sample_steps[k]`, of the unit in row j of `current`.

        Where a sample lacks the unit, the unit's next sampled value is used, or else its value in `current`.
        Only the samples in `sample_range` are used, and k counts among those.
        """
        if current.unit_ids is None:
            return self.traces[sample_range]
        samples = self.samples[sample_range]
        aligned = np.empty((len(samples), *current.values.shape))
        values = current.values.copy()
        for index, sample in reversed(list(enumerate(samples))):
            assert sample.unit_ids is not None
            _, rows, sample_rows = np.intersect1d(current.unit_ids, sample.unit_ids, True, return_indices=True)
            values[rows] = sample.values[sample_rows]
            aligned[index] = values
        return aligned

    def count_samples_until(self, step: int) -> int:
        """Return the number of samples at or before `step`."""
        return bisect_right(self.sample_steps, step)

    def get_state(self, step: int, progress: ProgressCallback = ignore_progress) -> StateT:
        """Return the state after `step` steps, or the final state if the run is shorter."""
        start = self._find_nearest_state(step)
        self._latest_state = state = advance_to_step(self.simulation, start, min(step, self.step_count), progress)
        return state

    def get_phase_names(self, step: int, progress: ProgressCallback = ignore_progress) -> tuple[str, ...]:
        """Return the phases that follow `step` completed steps. If they vary, there are none at the end of the run."""
        if self._fixed_phase_names or step >= self.step_count:
            return self._fixed_phase_names
        before = self.get_state(step, progress)
        return self.simulation.get_phase_names(before, self.simulation.advance_state(before, 1))

    def count_phases(self, step: int) -> int:
        """Return the length of `get_phase_names(step)`."""
        if step >= INDEXED_STEP_COUNT:
            return len(self.get_phase_names(step))
        if step not in self._phase_counts:
            self._phase_counts[step] = len(self.get_phase_names(step))
        return self._phase_counts[step]

    def get_tick(self, step: int, phase: int = 0) -> int:
        """Return the tick of a cursor, at most `last_tick`. This never seeks: see `clamp_tick`."""
        return min(self.last_tick, step * self.ticks_per_step + min(phase, self.ticks_per_step - 1))

    def get_cursor(self, tick: int) -> Cursor:
        """Return the cursor of `tick`, limited to the run."""
        return Cursor(*divmod(min(max(0, tick), self.last_tick), self.ticks_per_step))

    def clamp_tick(self, tick: int) -> int:
        """Return `tick` with its phase limited to those that its step has."""
        step, phase = self.get_cursor(tick)
        return self.get_tick(step, min(phase, self.count_phases(step) - 1) if phase else 0)

    def get_transition(self, tick: int, progress: ProgressCallback = ignore_progress) -> Transition[StateT]:
        """Return the transition whose phase ends at `tick`, which must be a result of `clamp_tick`."""
        step, phase = self.get_cursor(tick)
        before = self.get_state(step if phase else max(0, step - 1), progress)
        if tick == 0:
            return Transition(before, before, -1, is_complete=True)
        after = self.simulation.advance_state(before, 1)
        completed_count = phase or len(self.simulation.get_phase_names(before, after))
        return Transition(before, after, completed_count - 1, is_complete=phase == 0)

    def estimate_seek_cost(self, step: int) -> float:
        """Return the operation count of `get_state(step)`."""
        return (step - self._find_nearest_state(step).step) * self.simulation.step_cost

    def _find_nearest_state(self, step: int) -> StateT:
        latest = self._latest_state
        checkpoint = self._checkpoints[bisect_right(self._checkpoints, step, key=lambda state: state.step) - 1]
        return latest if checkpoint.step < latest.step <= step else checkpoint

    def _compute_run(self, step_count: int, progress: ProgressCallback) -> None:
        simulation = self.simulation
        state = simulation.create_initial_state()
        self.sample_steps: list[int] = []
        self.samples: list[Trace] = []
        self._checkpoints = [state]
        sample_steps = set(_choose_sample_steps(step_count)) if self._add_sample(state) else set()
        stride = max(1, int(REPLAY_OPERATION_COUNT / simulation.step_cost), step_count // MAX_CHECKPOINTS)
        stops = sorted(sample_steps.union(range(stride, step_count, stride), [step_count]))
        capacity = max(1, self._budget // state.nbytes - 1)
        spacing = 1 if len(stops) <= capacity else step_count / capacity
        byte_count = state.nbytes
        for stop in stops:
            state = advance_to_step(simulation, state, stop, progress)
            has_ended = state.step < stop
            if sample_steps and (stop in sample_steps or has_ended) and state.step > self.sample_steps[-1]:
                self._add_sample(state)
            if state.step - self._checkpoints[-1].step >= spacing:
                self._checkpoints.append(state)
                byte_count += state.nbytes
            while byte_count > self._budget and len(self._checkpoints) > 2:  # the states have grown since step 0
                del self._checkpoints[1::2]
                spacing, byte_count = max(spacing, state.step / len(self._checkpoints)), self.nbytes
            if has_ended:
                break
        self.final_state = state

    def _add_sample(self, state: StateT) -> bool:
        """Store the trace of `state`, and return whether the model has one."""
        if (trace := self.simulation.get_trace(state)) is not None:
            self.sample_steps.append(state.step)
            self.samples.append(trace)
        return trace is not None


@lru_cache(maxsize=16)
def _choose_sample_steps(step_count: int) -> list[int]:
    """Return evenly spaced steps, plus geometrically spaced ones, since a run changes most near its start."""
    if step_count <= MAX_DENSE_STEP_COUNT:
        return list(range(1, step_count + 1))
    steps = np.linspace(1, step_count, UNIFORM_SAMPLE_COUNT), np.geomspace(1, step_count, GEOMETRIC_SAMPLE_COUNT)
    return sorted({round(step) for step in np.concatenate(steps).tolist()})
