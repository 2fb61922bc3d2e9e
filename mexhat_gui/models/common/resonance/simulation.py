"""The run of an ART model. One step presents one pattern, and the run ends after an epoch that changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.algorithms.resonance import NO_UNIT, ResonanceConfig, SearchBuffers, present_patterns
from mexhat_gui.core.arrays import FloatArray, IntArray, copy_read_only
from mexhat_gui.core.piecewise import PiecewiseSimulation, advance_by_period
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.simulation import Transition
from mexhat_gui.core.timeline import CHUNK_OPERATION_COUNT
from mexhat_gui.models.common.patterns.presentation_order import PresentationOrder
from mexhat_gui.models.common.resonance.limits import estimate_step_cost
from mexhat_gui.models.common.resonance.parameters import ResonanceParameters
from mexhat_gui.models.common.resonance.search import Search


@dataclass(frozen=True, eq=False)
class ResonanceState:
    """The committed units after `step` presentations."""

    step: int
    weights: FloatArray  # as [unit, weight]: a template, or the lower and then the upper corner of a box
    labels: NDArray[np.int16] | None  # each pattern's unit when it was last presented; None if they are not recorded
    has_epoch_changed: bool = False  # whether a weight has changed in the epoch of the last presentation
    is_converged: bool = False
    last_search: Search | None = None

    @property
    def nbytes(self) -> int:
        """The size of the weights, the labels and the search."""
        search_size = len(SearchBuffers._fields) * self.weights.itemsize * (len(self.weights) + 1)
        return self.weights.nbytes + search_size + (0 if self.labels is None else self.labels.nbytes)


class _Presentations(NamedTuple):
    weights: FloatArray
    winners: IntArray
    buffers: SearchBuffers  # of the last pattern
    has_changed: bool


@dataclass(eq=False)
class ResonanceSimulation(PiecewiseSimulation):
    """An ART network that learns `patterns`, which are the rows at `row_indices` of the scenario's data."""

    has_fixed_phases = False

    patterns: FloatArray  # read-only
    row_indices: IntArray
    config: ResonanceConfig
    params: ResonanceParameters
    seed: int
    records_labels: bool = True

    def __post_init__(self) -> None:
        params, input_count = self.params, self.patterns.shape[1]
        self.pattern_count = len(self.patterns)
        self.weight_count = 2 * input_count if self.config.is_complement_coded else input_count
        self.max_steps = self.pattern_count * params.epochs
        self.step_cost = estimate_step_cost(min(params.max_units, self.max_steps), self.weight_count)
        self.metrics_cost = float(self.pattern_count)
        self._order = PresentationOrder(self.pattern_count, params.epochs, params.order == "listed", self.seed)

    def copy_without_labels(self) -> ResonanceSimulation:
        """Return the same run, in which the cost of a single step does not depend on the number of patterns."""
        return self.link_periods((step, replace(period, records_labels=False)) for step, period in self.list_periods())

    def create_initial_state(self) -> ResonanceState:
        """Return the state in which no unit is committed."""
        labels = np.full(self.pattern_count, NO_UNIT, dtype=np.int16) if self.records_labels else None
        return ResonanceState(0, np.empty((0, self.weight_count)), labels)

    @advance_by_period
    def advance_state(self, state: ResonanceState, step_count: int) -> ResonanceState:
        """Return the state `step_count` presentations after `state`, or the final state if the run ends earlier."""
        target_step = min(state.step + step_count, self.max_steps)
        while state.step < target_step and not state.is_converged:
            epoch, offset = divmod(state.step, self.pattern_count)
            count = min(target_step - state.step, self.pattern_count - offset)
            indices = self._order.get_indices(state.step)[:count]
            capacity = min(self.params.max_units, len(state.weights) + count)
            result = _present_patterns(self.patterns, indices, self.config, state.weights, capacity)
            labels = None if state.labels is None else state.labels.copy()
            if labels is not None:
                labels[indices] = result.winners
            has_epoch_changed = result.has_changed or (offset > 0 and state.has_epoch_changed)
            search = Search(
                pattern_index=int(indices[-1]),
                epoch=epoch,
                min_match=self.config.min_match,
                winner=int(result.winners[-1]),
                **result.buffers._asdict(),
            )
            has_final_parameters = epoch * self.pattern_count >= self.last_change_step  # during the whole epoch
            is_converged = offset + count == self.pattern_count and has_final_parameters and not has_epoch_changed
            state = ResonanceState(state.step + count, result.weights, labels, has_epoch_changed, is_converged, search)
        return state

    def get_first_pattern_index(self) -> int:
        """Return the index of the pattern that the first step presents."""
        return int(self.get_period(0)._order.get_indices(0)[0])

    def get_phase_names(self, before: ResonanceState, after: ResonanceState) -> tuple[str, ...]:
        """Return a phase for the presentation, and for every choice, test and reset of the search."""
        assert after.last_search is not None
        return after.last_search.phase_names

    def get_trace(self, state: ResonanceState) -> None:
        """Return None, since no plot shows earlier steps."""

    def get_epoch_boundaries(self, step_count: int) -> Sequence[int]:
        """Return 0 and the last step of each epoch."""
        return range(0, step_count + 1, self.pattern_count)

    def compute_metrics(self, transition: Transition[ResonanceState], progress: ProgressCallback) -> None:
        """Do nothing, since a state holds its labels."""

    def get_labels(self, state: ResonanceState, row_count: int) -> IntArray:
        """Return the unit of each of the data's `row_count` rows when it was last presented, or −1."""
        labels = np.full(row_count, NO_UNIT)
        labels[self.row_indices] = state.labels
        return labels

    def predict_units(
        self, weights: FloatArray, rows: FloatArray, progress: ProgressCallback = ignore_progress
    ) -> IntArray:
        """Return the unit at which a search among `weights` ends for each of `rows`, without learning.

        It is −1 if every unit is reset, and for a row that holds NaN or has |X| = 0.
        """
        is_valid = ~np.isnan(rows).any(axis=1) & (self.config.is_complement_coded | rows.any(axis=1))
        winners, valid_indices = np.full(len(rows), NO_UNIT), np.flatnonzero(is_valid)
        rows, config = copy_read_only(rows), self.config._replace(learning_rate=0.0)
        chunk_size = max(1, int(CHUNK_OPERATION_COUNT / estimate_step_cost(*weights.shape)))
        for start in range(0, len(valid_indices), chunk_size):
            progress(start / len(valid_indices))
            indices = valid_indices[start : start + chunk_size]
            winners[indices] = _present_patterns(rows, indices, config, weights, len(weights)).winners
        return winners


def _present_patterns(
    patterns: FloatArray, indices: IntArray, config: ResonanceConfig, weights: FloatArray, capacity: int
) -> _Presentations:
    """Present `patterns[indices]` to a copy of `weights`, which may grow to `capacity` units."""
    unit_count, weight_count = weights.shape
    columns, winners = np.ones((weight_count, capacity)), np.empty(len(indices), dtype=np.int64)
    columns[:, :unit_count] = weights.T
    buffers = SearchBuffers(np.empty(capacity), np.empty(capacity), np.empty(capacity))
    outcome = present_patterns(len(indices) * estimate_step_cost(capacity, weight_count))(
        patterns, indices, config, columns, unit_count, winners, buffers
    )
    buffers = SearchBuffers(*(values[: outcome.competitor_count].copy() for values in buffers))
    return _Presentations(columns[:, : outcome.unit_count].T.copy(), winners, buffers, bool(outcome.has_changed))
