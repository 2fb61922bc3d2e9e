"""The simulation of competitive learning: the presentation order, the user's events, and the state after each step."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from mexhat_gui.algorithms.assignment import Assignment, assign_patterns, estimate_assignment_cost
from mexhat_gui.algorithms.best_match import Match
from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionSimulation, LateralInhibitionState
from mexhat_gui.core.arrays import FloatArray, IntArray, copy_read_only
from mexhat_gui.core.number_format import zero_round_off
from mexhat_gui.core.piecewise import PiecewiseSimulation, advance_by_period
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.random import derive_stream_key
from mexhat_gui.core.simulation import Trace, Transition
from mexhat_gui.datasets.normalization import get_normalizable_mask, normalize_rows
from mexhat_gui.datasets.patterns import NormalizedPatterns
from mexhat_gui.models.common.patterns.events import DragEvent
from mexhat_gui.models.common.patterns.presentation_order import PresentationOrder
from mexhat_gui.models.learning import bubble, rules, training
from mexhat_gui.models.learning.events import PresentEvent
from mexhat_gui.models.learning.map_initialization import create_learning_weights
from mexhat_gui.models.learning.parameters import LearningParameters
from mexhat_gui.models.learning.rules import Rule

COMPETITION_PHASE = 1  # its index in `LearningSimulation.phase_names`


@dataclass(frozen=True, eq=False)
class PresentationRecord:
    """The values that the training loop computed in one step."""

    pattern: FloatArray
    pattern_index: int  # its row in the normalized patterns; −1 for the point of a PresentEvent
    epoch: int
    winner: int
    learning_rate: float
    relocated_unit: int | None  # the unit that was relocated just before this step
    buffers: training.TrainingBuffers
    weights_after: FloatArray  # the weights after the update and before any DragEvent, as [unit, input]

    @property
    def weights_before(self) -> FloatArray:
        """The weights before the update, as [unit, input]."""
        return self.buffers.weights_before.T

    def get_bubble_transition(
        self, iteration: int
    ) -> tuple[LateralInhibitionSimulation, Transition[LateralInhibitionState]]:
        """Return the bubble rule's Mexican hat, and its transition into `iteration`."""
        activations, kernel = self.buffers.bubble_activations, self.buffers.neighborhood
        before, after = (
            LateralInhibitionState(
                t,
                activations[t],
                self.buffers.bubble_net_inputs[t],
                activations[max(0, t - 1)],
                activations[max(0, t - 2)],
            )
            for t in (max(0, iteration - 1), iteration)
        )
        hat = LateralInhibitionSimulation(
            copy_read_only(activations[0]), kernel, bubble.build_bubble_config(kernel), bubble.BUBBLE_ITERATIONS
        )
        return hat, Transition(before, after, 1 if iteration else -1, is_complete=True)


@dataclass(frozen=True, eq=False)
class LearningState:
    """The network after `step` steps."""

    step: int
    presentation_count: int  # the steps so far, without those of PresentEvents
    weights: FloatArray  # as [unit, input]
    wins: IntArray
    rule_state: rules.RuleState
    last_presentation: PresentationRecord | None

    @property
    def nbytes(self) -> int:
        """An estimate of the memory used: two copies of the weights, and at most 30 other values per unit."""
        return 2 * self.weights.nbytes + 30 * self.wins.nbytes


def get_displayed_weights(transition: Transition[LearningState]) -> FloatArray:
    """Return the weights before the update until the step's last phase, and then the updated weights."""
    presentation = transition.after.last_presentation
    return transition.after.weights if transition.is_complete or presentation is None else presentation.weights_before


def estimate_step_cost(params: LearningParameters, dimensions: int) -> float:
    """Return the operation count of one presentation."""
    units = params.units
    rule_costs = {"plain": 0, "gas": units * units / 4, "bubble": 20 * units * bubble.BUBBLE_ITERATIONS + 1000}
    pass_count = 1 if params.rule == "plain" else 2
    return units * (dimensions + 2) * pass_count + 4 * dimensions + rule_costs.get(params.rule, 2 * units) + 20.0


class LearningSimulation(PiecewiseSimulation):
    """Competitive learning on `patterns`. One step is one presentation."""

    has_fixed_phases = True

    def __init__(
        self,
        patterns: NormalizedPatterns,
        params: LearningParameters,
        seed: int,
        events: Sequence[DragEvent | PresentEvent],
    ) -> None:
        self.patterns = patterns
        self.params = params
        self.seed = seed
        self.pattern_count, self.input_count = patterns.values.shape
        self.max_steps: int = self.pattern_count * params.epochs
        self.step_cost = estimate_step_cost(params, self.input_count)
        self.metrics_cost = estimate_assignment_cost(self.pattern_count, self.input_count, params.units)
        self.config = _build_learning_config(params, patterns, seed)
        self.phase_names: tuple[str, ...] = (
            "Present",
            "Compete",
            "Move all" if rules.updates_non_winners(self.config) else "Move the winner",
        )
        if params.rule == "bubble":
            self.phase_names = ("Present", "Respond", *["Settle"] * bubble.BUBBLE_ITERATIONS, "Move the bubble")
        self._order = PresentationOrder(self.pattern_count, params.epochs, params.effective_order == "listed", seed)
        self._drags_by_step: dict[int, list[tuple[int, FloatArray]]] = {}
        self._extra_patterns_by_step: dict[int, FloatArray] = {}
        self.skipped_events = [
            event for event in sorted(events, key=lambda event: event.step) if not self._schedule_event(event)
        ]
        self._stop_steps = sorted({*self._drags_by_step, *self._extra_patterns_by_step, self.max_steps})

    @classmethod
    def link_periods(cls, periods: Iterable[tuple[int, Self]]) -> Self:
        """Join the simulations. The phases vary if the rule changes to one that has other phases."""
        last_period = super().link_periods(periods)
        for _, period in last_period.list_periods():
            period.has_fixed_phases = all(other.phase_names == period.phase_names for _, other in period.list_periods())
        return last_period

    def _schedule_event(self, event: DragEvent | PresentEvent) -> bool:
        """Add `event` to the run. Returns False if its step, unit or point is invalid for these parameters."""
        point, match = np.array([event.point]), self.params.match
        if event.step > self.max_steps or len(event.point) != self.input_count:
            return False
        if not get_normalizable_mask(point, match)[0] or (match == "simplex" and point.min() < 0):
            return False
        point = normalize_rows(point, match)
        if isinstance(event, DragEvent):
            if event.unit >= self.params.units:
                return False
            self._drags_by_step.setdefault(event.step, []).append((event.unit, point[0]))
        else:
            if event.step in self._extra_patterns_by_step:
                return False
            self._extra_patterns_by_step[event.step] = copy_read_only(point)
            self.max_steps += 1
        return True

    def create_initial_state(self) -> LearningState:
        """Return the state at step 0."""
        units = self.params.units
        weights = create_learning_weights(self.patterns, self.get_period(0).params, self.seed)
        wins = np.zeros(units, dtype=np.int64)
        return self._apply_drag_events(LearningState(0, 0, weights, wins, rules.create_rule_state(units), None))

    @advance_by_period
    def advance_state(self, state: LearningState, count: int) -> LearningState:
        """Return the state `count` steps after `state`, or at the end of the run."""
        target_step = min(state.step + count, self.max_steps)
        while state.step < target_step:
            if (extra_pattern := self._extra_patterns_by_step.get(state.step)) is not None:
                state = self._present_patterns(state, extra_pattern, np.zeros(1, dtype=np.int64), is_extra=True)
            else:
                stop_step = min(target_step, self._stop_steps[bisect_right(self._stop_steps, state.step)])
                pattern_indices = self._order.get_indices(state.presentation_count)[: stop_step - state.step]
                state = self._present_patterns(state, self.patterns.values, pattern_indices)
            state = self._apply_drag_events(state)
        return state

    def _present_patterns(
        self, state: LearningState, patterns: FloatArray, pattern_indices: IntArray, is_extra: bool = False
    ) -> LearningState:
        """Train on `patterns[pattern_indices]`. `is_extra` marks the point of a PresentEvent."""
        config, start = self.config, state.presentation_count
        presentation_count = start if is_extra else start + len(pattern_indices)
        epoch = max(0, presentation_count - 1) // self.pattern_count
        if is_extra:  # it uses the previous pattern's η and radius, and does not count toward relocation
            start = epoch * self.pattern_count
            if config.rule == Rule.RELOCATE:
                config = config._replace(rule=Rule.PLAIN)
        weights, wins, rule_state = state.weights.T.copy(), state.wins.copy(), state.rule_state
        if config.rule in (Rule.CONSCIENCE, Rule.RELOCATE):  # the other rules do not change it
            rule_state = rule_state.copy()
        max_squared_length = math.inf if is_extra else self._max_squared_length
        cost = len(pattern_indices) * self.step_cost
        winner, learning_rate, relocated_unit, buffers = training.present_patterns(
            patterns, pattern_indices, start, config, max_squared_length, weights, wins, rule_state, cost
        )
        pattern_index = int(pattern_indices[-1])
        if config.match in (Match.COSINE, Match.DOT):  # products of both signs may cancel
            magnitudes = np.abs(patterns[pattern_index]) @ np.abs(buffers.weights_before)
            buffers = buffers._replace(
                scores=zero_round_off(buffers.scores, magnitudes), costs=zero_round_off(buffers.costs, magnitudes)
            )
        presentation = PresentationRecord(
            pattern=patterns[pattern_index],
            pattern_index=-1 if is_extra else pattern_index,
            epoch=epoch,
            winner=winner,
            learning_rate=learning_rate,
            relocated_unit=None if relocated_unit == rules.NO_UNIT else relocated_unit,
            buffers=buffers,
            weights_after=weights.T,
        )
        step = state.step + len(pattern_indices)
        return LearningState(step, presentation_count, weights.T, wins, rule_state, presentation)

    @cached_property
    def _max_squared_length(self) -> float:
        """An upper bound on ‖X‖² of the patterns."""
        return float(np.square(self.patterns.bounds).max(axis=0).sum())

    def _apply_drag_events(self, state: LearningState) -> LearningState:
        if state.step not in self._drags_by_step:
            return state
        weights = state.weights.copy()
        for unit, point in self._drags_by_step[state.step]:
            weights[unit] = point
        return replace(state, weights=weights)

    def get_dragged_units(self, step: int) -> list[int]:
        """Return the unit of each DragEvent at `step`."""
        return [unit for unit, _ in self._drags_by_step.get(step, ())]

    def get_trace(self, state: LearningState) -> Trace:
        """Return the weights projected onto the plot's plane."""
        return Trace(self.patterns.projection.project(state.weights))

    def get_phase_names(self, before: LearningState, after: LearningState) -> tuple[str, ...]:
        """Return the names of the phases, which depend only on the rule."""
        return self.get_period(before.step).phase_names

    def get_epoch_boundaries(self, steps: int) -> Sequence[int]:
        """Return 0 and the last step of each epoch."""
        if self._extra_patterns_by_step:
            return self._epoch_boundaries_with_extra_patterns
        return range(0, self.max_steps + 1, self.pattern_count)

    @cached_property
    def _epoch_boundaries_with_extra_patterns(self) -> list[int]:
        ends = self.pattern_count * np.arange(1, max(1, self.params.epochs) + 1)
        presentation_counts = [step - index for index, step in enumerate(sorted(self._extra_patterns_by_step))]
        extra_counts = np.searchsorted(presentation_counts, ends, side="right")
        return [0, *np.minimum(self.max_steps, ends + extra_counts).tolist()]

    def compute_metrics(self, transition: Transition[LearningState], progress: ProgressCallback) -> Assignment:
        """Return the assignment under the displayed weights."""
        return self.assign_patterns(get_displayed_weights(transition), progress)

    def assign_patterns(self, weights: FloatArray, progress: ProgressCallback = ignore_progress) -> Assignment:
        """Return each pattern's winner under `weights`, by the match alone: no rule's bias applies."""
        return assign_patterns(self.patterns.values, weights, self.config.match, progress)


def _build_learning_config(params: LearningParameters, patterns: NormalizedPatterns, seed: int) -> rules.LearningConfig:
    return rules.LearningConfig(
        match=Match[params.match.upper()],
        rule=Rule[params.rule.upper()],
        epoch_length=len(patterns.values),
        epoch_count=params.epochs,
        eta=params.eta,
        eta_decay=params.eta_decay,
        eta_final=params.eta_final,
        schedule=rules.Schedule[params.schedule.upper()],
        leak=params.leak,
        bias=params.bias * params.units * patterns.variance if params.rule == "conscience" else 0.0,
        memory_rate=params.memory,
        column_count=params.column_count,
        is_hexagonal=params.lattice.is_hexagonal,
        is_periodic=params.lattice.is_periodic,
        is_flat_neighborhood=params.has_flat_neighborhood,
        is_diamond=params.neighbourhood == "diamond",
        radius=params.initial_radius,
        radius_decay=params.effective_radius_decay,
        radius_final=params.effective_radius_final,
        relocation_stream_key=derive_stream_key(seed, "relocate"),
    )
