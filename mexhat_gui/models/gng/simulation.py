"""The simulation of growing neural gas: the presentation order, moving data, dragged units, and each step's phases."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mexhat_gui.algorithms.assignment import Assignment, assign_patterns, estimate_assignment_cost
from mexhat_gui.algorithms.best_match import Match
from mexhat_gui.core.arrays import FloatArray, IntArray, copy_read_only
from mexhat_gui.core.piecewise import PiecewiseSimulation, advance_by_period
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.simulation import Trace, Transition
from mexhat_gui.core.timeline import advance_to_step
from mexhat_gui.datasets.patterns import NormalizedPatterns
from mexhat_gui.models.common.patterns.events import DragEvent
from mexhat_gui.models.common.patterns.initialization import create_initial_weights
from mexhat_gui.models.common.patterns.presentation_order import PresentationOrder
from mexhat_gui.models.gng import training
from mexhat_gui.models.gng.graph import Graph, create_buffers, create_snapshot
from mexhat_gui.models.gng.parameters import INITIAL_UNIT_COUNT, GngParameters
from mexhat_gui.models.gng.shifts import ShiftSchedule
from mexhat_gui.models.gng.training import DECAY_PHASE, NO_UNIT, GngConfig, StepOutcome

PHASE_NAMES = ("Match", "Move", "Connect", "Prune", "Remove", "Insert", "Decay")  # by the constants in `training`


@dataclass(frozen=True, eq=False)
class StepRecord:
    """The pattern of one step, and what the step did."""

    pattern_index: int
    pattern: FloatArray  # including the shifts so far
    outcome: StepOutcome

    @property
    def phases(self) -> tuple[int, ...]:
        """The phases of the step. Those that remove or insert are omitted if they changed nothing."""
        outcome = self.outcome
        is_omitted = {
            training.PRUNE_PHASE: outcome.pruned_edge_count == outcome.pruned_unit_count == 0,
            training.REMOVE_PHASE: outcome.removed_unit == NO_UNIT,
            training.INSERT_PHASE: outcome.split_unit == NO_UNIT,
        }
        return tuple(phase for phase in range(len(PHASE_NAMES)) if not is_omitted.get(phase))


@dataclass(frozen=True, eq=False)
class GngState:
    """The network after `step` patterns, and after any drags at that step."""

    step: int
    graph: Graph
    next_id: int
    last_step: StepRecord | None

    @property
    def nbytes(self) -> int:
        """An estimate of the memory used: the weights and one pattern, the edges, and four values per unit."""
        graph = self.graph
        return int(graph.weights.nbytes + graph.weights[0].nbytes + graph.edges.nbytes + 4 * graph.errors.nbytes)


@dataclass(frozen=True, eq=False)
class GngMetrics:
    """What one phase displays."""

    phase: int | None  # a constant of `training`, or None at the start of the run
    graph: Graph
    step: int  # the completed steps, which determine the offset of the patterns
    assignment: Assignment


def estimate_unit_count(params: GngParameters, step_count: int, initial_count: int = INITIAL_UNIT_COUNT) -> int:
    """Return an upper bound on the number of units during `step_count` steps."""
    return min(max(params.max_units, initial_count), initial_count + step_count // params.insertion_interval + 1)


def estimate_step_cost(params: GngParameters, step_count: int, input_count: int) -> float:
    """Return the operation count of one step in a run of `step_count` steps."""
    # Removing a unit rebuilds the graph, and on average there is at most one removal for each insertion.
    passes = input_count + 7 + (input_count + 50) / params.insertion_interval
    return estimate_unit_count(params, step_count) * passes + 10 * input_count + 50


class GngSimulation(PiecewiseSimulation):
    """Growing neural gas on `patterns`. One step is one presentation."""

    has_fixed_phases = False

    def __init__(
        self, patterns: NormalizedPatterns, params: GngParameters, seed: int, events: Sequence[DragEvent]
    ) -> None:
        self.patterns, self.params, self.seed = patterns, params, seed
        self.pattern_count, self.input_count = patterns.values.shape
        self.max_steps: int = self.pattern_count * params.epochs
        self.step_cost = estimate_step_cost(params, self.max_steps, self.input_count)
        self.metrics_cost = estimate_assignment_cost(
            self.pattern_count, self.input_count, estimate_unit_count(params, self.max_steps)
        )
        self.shifts = ShiftSchedule(params.shifts, self.input_count, self.max_steps)
        self._config = GngConfig(
            eta_winner=params.eta_winner,
            eta_neighbor=params.eta_neighbour,
            max_age=params.max_age,
            insertion_interval=params.insertion_interval,
            max_units=params.max_units,
            split_factor=params.split_factor,
            error_decay=params.error_decay,
            utility_ratio=params.utility_ratio or 0.0,
            checks_every_pattern=params.utility_check == "pattern",
        )
        self._order = PresentationOrder(self.pattern_count, params.epochs, params.effective_order == "listed", seed)
        self._events = events
        self._drags_by_step: dict[int, list[DragEvent]] = {}
        for event in events:
            if event.step <= self.max_steps and len(event.point) == self.input_count:
                self._drags_by_step.setdefault(event.step, []).append(event)
        self._unit_counts_by_drag_step: dict[int, int] = {}  # filled in the first period, as the run reaches them
        self._stop_steps = sorted({*self._drags_by_step, *self.shifts.steps, self.max_steps})
        self._cached_shifted_patterns = 0, patterns.values  # a shift count and its patterns

    def create_initial_state(self) -> GngState:
        """Return the state at step 0: two units without an edge."""
        count = INITIAL_UNIT_COUNT
        weights = create_initial_weights(self.patterns, count, "data", self.params.weights, self.seed)
        if self.params.weights is None:
            weights = weights + self.shifts.get_offset(0)
        graph = Graph(weights, np.zeros(count), np.zeros(count), np.arange(count), np.empty((0, 3), dtype=np.int64))
        return self._apply_drag_events(GngState(0, graph, next_id=count, last_step=None))

    @advance_by_period
    def advance_state(self, state: GngState, step_count: int) -> GngState:
        """Return the state `step_count` steps after `state`, or at the end of the run."""
        target_step = min(state.step + step_count, self.max_steps)
        while state.step < target_step:
            stop_step = min(target_step, self._stop_steps[bisect_right(self._stop_steps, state.step)])
            pattern_indices = self._order.get_indices(state.step)[: stop_step - state.step]
            state = self._apply_drag_events(self._present_patterns(state, pattern_indices, DECAY_PHASE))
        return state

    def compute_phase_graph(self, before: GngState, phase: int) -> Graph:
        """Return the graph at the end of `phase` of the step that follows `before`, without any later drags."""
        period = self.get_period(before.step)
        return period._present_patterns(before, period._order.get_indices(before.step)[:1], phase).graph

    def _present_patterns(self, state: GngState, pattern_indices: IntArray, last_phase: int) -> GngState:
        graph, count, offset = state.graph, len(pattern_indices), self.shifts.get_offset(state.step)
        buffers = create_buffers(graph, estimate_unit_count(self.params, count, graph.unit_count))
        unit_count, edges, next_id, outcome = training.train_graph(count * self.step_cost + 4 * graph.edges.size)(
            self.patterns.values,
            pattern_indices,
            offset,
            state.step,
            self._config,
            buffers,
            graph.unit_count,
            graph.edges,
            state.next_id,
            last_phase,
        )
        index = int(pattern_indices[-1])
        if isinstance(outcome.winner_score, np.generic):  # the interpreted loop returns NumPy scalars
            outcome = StepOutcome._make(np.asarray(value).item() for value in outcome)
        record = StepRecord(index, self.patterns.values[index] + offset, outcome)
        return GngState(state.step + count, create_snapshot(buffers, unit_count, edges), next_id, record)

    def _apply_drag_events(self, state: GngState) -> GngState:
        if state.step not in self._drags_by_step:
            return state
        self.get_period(0)._unit_counts_by_drag_step[state.step] = state.graph.unit_count
        weights = state.graph.weights.copy()
        for event in self.get_drag_events(state):
            weights[event.unit] = event.point
        return replace(state, graph=replace(state.graph, weights=weights))

    def get_drag_events(self, state: GngState) -> list[DragEvent]:
        """Return the drags that `state` includes."""
        return [event for event in self._drags_by_step.get(state.step, ()) if event.unit < state.graph.unit_count]

    def find_skipped_events(self) -> list[DragEvent]:
        """Return the drags whose step, unit or point is invalid. Only a run shows which units exist at a step."""
        unit_counts = self.get_period(0)._unit_counts_by_drag_step
        if len(unit_counts) < len(self._drags_by_step):
            advance_to_step(self, self.create_initial_state(), max(self._drags_by_step))
        return [
            event
            for event in self._events
            if len(event.point) != self.input_count or event.unit >= unit_counts.get(event.step, 0)
        ]

    def get_phase_names(self, before: GngState, after: GngState) -> tuple[str, ...]:
        """Return the names of the phases of the step that ends in `after`."""
        return tuple(PHASE_NAMES[phase] for phase in after.last_step.phases) if after.last_step else PHASE_NAMES

    def get_trace(self, state: GngState) -> Trace:
        """Return the weights projected onto the plot's plane, with the units' ids."""
        return Trace(self.patterns.projection.project(state.graph.weights), state.graph.unit_ids)

    def get_epoch_boundaries(self, step_count: int) -> Sequence[int]:
        """Return 0 and the last step of each epoch."""
        return range(0, self.max_steps + 1, self.pattern_count)

    def compute_metrics(self, transition: Transition[GngState], progress: ProgressCallback) -> GngMetrics:
        """Return the graph at the end of the transition's phase, and the assignment of the patterns to it."""
        record, state = transition.after.last_step, transition.displayed_state
        phase, graph = record.phases[transition.phase] if record else None, state.graph
        if phase is not None and not transition.is_complete:
            graph = self.compute_phase_graph(transition.before, phase)
        return GngMetrics(phase, graph, state.step, self.assign_patterns(graph, state.step, progress))

    def get_shifted_patterns(self, step: int) -> FloatArray:
        """Return the patterns as they lie after `step` steps."""
        shift_count, (cached_count, patterns) = self.shifts.count_shifts_until(step), self._cached_shifted_patterns
        if shift_count != cached_count:
            patterns = copy_read_only(self.patterns.values + self.shifts.offsets[shift_count])
            self._cached_shifted_patterns = shift_count, patterns
        return patterns

    def assign_patterns(self, graph: Graph, step: int, progress: ProgressCallback = ignore_progress) -> Assignment:
        """Return the nearest unit of `graph` for each pattern, as it lies after `step` steps."""
        return assign_patterns(self.get_shifted_patterns(step), graph.weights, Match.EUCLIDEAN, progress)
