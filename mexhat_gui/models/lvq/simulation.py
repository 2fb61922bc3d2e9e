"""The simulation of learning vector quantization: the initial weights, and the state after each presentation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mexhat_gui.algorithms.assignment import assign_patterns, estimate_assignment_cost
from mexhat_gui.algorithms.best_match import Match
from mexhat_gui.algorithms.weight_blocks import allocate_search_buffers
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.piecewise import PiecewiseSimulation, advance_by_period
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.simulation import Trace, Transition
from mexhat_gui.datasets.patterns import NormalizedPatterns
from mexhat_gui.models.common.patterns.initialization import InitMethod, create_initial_weights
from mexhat_gui.models.common.patterns.presentation_order import PresentationOrder
from mexhat_gui.models.lvq.classes import ClassIndex
from mexhat_gui.models.lvq.parameters import LvqParameters
from mexhat_gui.models.lvq.training import Decision, LvqConfig, Rule, train_weights

PHASE_NAMES = ("Present", "Match", "Compare classes", "Move")
PRESENT_PHASE, MATCH_PHASE, COMPARE_PHASE, MOVE_PHASE = range(len(PHASE_NAMES))


@dataclass(frozen=True, eq=False)
class Presentation:
    """The values that the training loop computed in one step."""

    pattern_index: int
    learning_rate: float
    distances: FloatArray  # each unit's squared distance from the pattern, before the move
    decision: Decision

    @property
    def factors(self) -> dict[int, float]:
        """The factor c of each unit that moves, the winner first."""
        winner, winner_factor, rival, rival_factor, _ = self.decision
        return {unit: factor for unit, factor in ((winner, winner_factor), (rival, rival_factor)) if factor != 0}


@dataclass(frozen=True, eq=False)
class LvqState:
    """The network after `step` presentations."""

    step: int
    weights: FloatArray  # as [unit, input]
    presentation: Presentation | None = None  # of the step that led to this state
    is_diverged: bool = False

    @property
    def nbytes(self) -> int:
        """An upper bound on the size of the weights and the distances."""
        return 2 * self.weights.nbytes


@dataclass(frozen=True, eq=False)
class Classification:
    """How a set of weights classifies the training patterns."""

    winners: IntArray  # each pattern's nearest unit
    predicted_classes: IntArray
    misclassified: IntArray  # the indices of the patterns whose predicted class is not their own

    @property
    def correct_count(self) -> int:
        """The number of patterns whose nearest unit has their class."""
        return len(self.winners) - len(self.misclassified)

    @property
    def accuracy(self) -> float:
        """The fraction of the patterns whose nearest unit has their class."""
        return self.correct_count / len(self.winners)


def estimate_step_cost(unit_count: int, input_count: int) -> float:
    """Return the operation count of one presentation."""
    return unit_count * (input_count + 4) + 4 * input_count + 20.0


class LvqSimulation(PiecewiseSimulation):
    """Learning vector quantization on `patterns`. One step is one presentation."""

    has_fixed_phases = True

    def __init__(self, patterns: NormalizedPatterns, classes: ClassIndex, params: LvqParameters, seed: int) -> None:
        self.patterns = patterns
        self.classes = classes
        self.params = params
        self.seed = seed
        self.pattern_count, input_count = patterns.values.shape
        self.max_steps: int = self.pattern_count * params.epochs
        self.step_cost = estimate_step_cost(len(classes.unit_classes), input_count)
        self.metrics_cost = estimate_assignment_cost(self.pattern_count, input_count, len(classes.unit_classes))
        self._order = PresentationOrder(self.pattern_count, params.epochs, params.effective_order == "listed", seed)
        self._config = LvqConfig(
            rule=Rule[params.rule.upper()],
            epoch_length=self.pattern_count,
            eta=params.effective_eta,
            eta_decay=params.eta_decay,
            min_distance_ratio=params.min_distance_ratio,
            steepness=params.steepness,
        )

    def create_initial_state(self) -> LvqState:
        """Return the given weights. Otherwise a class's only unit is at its mean, and several are on its patterns."""
        if self.params.weights is not None:
            return LvqState(0, self.params.weights.array)
        patterns, classes = self.patterns, self.classes
        weights = np.empty((len(classes.unit_classes), patterns.values.shape[1]))
        sorted_rows = np.argsort(classes.pattern_classes, kind="stable")
        for class_index, rows in enumerate(np.split(sorted_rows, np.bincount(classes.pattern_classes).cumsum()[:-1])):
            if len(units := np.flatnonzero(classes.unit_classes == class_index)):
                members = NormalizedPatterns(patterns.values[rows], rows, None, patterns.match)
                init_method: InitMethod = "centre" if len(units) == 1 else "data"
                weights[units] = create_initial_weights(members, len(units), init_method, None, self.seed)
        return LvqState(0, weights)

    @advance_by_period
    def advance_state(self, state: LvqState, step_count: int) -> LvqState:
        """Return the state `step_count` steps after `state`, or the final state if the run ends earlier."""
        target_step = min(state.step + step_count, self.max_steps)
        while state.step < target_step and not state.is_diverged:
            state = self._present_patterns(state, self._order.get_indices(state.step)[: target_step - state.step])
        return state

    def _present_patterns(self, state: LvqState, pattern_indices: IntArray) -> LvqState:
        weights, classes = state.weights.T.copy(), self.classes
        blocks, distances, costs = allocate_search_buffers(weights)
        step_count, is_diverged, learning_rate, decision = train_weights(len(pattern_indices) * self.step_cost)(
            self.patterns.values,
            classes.pattern_classes,
            pattern_indices,
            state.step,
            self._config,
            weights,
            classes.unit_classes,
            blocks,
            distances,
            costs,
        )
        distances = distances[: len(state.weights)]
        decision = decision._replace(  # the interpreted loop returns NumPy scalars
            winner_factor=float(decision.winner_factor),
            rival_factor=float(decision.rival_factor),
            criterion=float(decision.criterion),
        )
        presentation = Presentation(int(pattern_indices[step_count - 1]), learning_rate, distances, decision)
        return LvqState(state.step + step_count, weights.T, presentation, is_diverged)

    def get_phase_names(self, before: LvqState, after: LvqState) -> tuple[str, ...]:
        """Return the names of the phases, which are the same in every step."""
        return PHASE_NAMES

    def get_trace(self, state: LvqState) -> Trace:
        """Return the weights projected onto the plot's plane."""
        return Trace(self.patterns.projection.project(state.weights))

    def get_epoch_boundaries(self, step_count: int) -> Sequence[int]:
        """Return 0 and the last step of each epoch. A run that diverges may end within an epoch."""
        boundaries = range(0, step_count + 1, self.pattern_count)
        return boundaries if boundaries[-1] == step_count else [*boundaries, step_count]

    def compute_metrics(self, transition: Transition[LvqState], progress: ProgressCallback) -> Classification:
        """Return the classification under the displayed weights."""
        return self.classify_patterns(transition.displayed_state.weights, progress)

    def classify_patterns(self, weights: FloatArray, progress: ProgressCallback = ignore_progress) -> Classification:
        """Give each pattern the class of its nearest row of `weights`."""
        winners = assign_patterns(self.patterns.values, weights, Match.EUCLIDEAN, progress).labels
        predicted_classes = self.classes.unit_classes[winners]
        return Classification(
            winners, predicted_classes, np.flatnonzero(predicted_classes != self.classes.pattern_classes)
        )
