"""The variants of competitive learning. A rule does one of three things:

- it changes the winner, by changing the units' `costs` (conscience, frequency);
- it moves other units too, by setting their `update_factors` (leaky, som, gas, bubble);
- it acts between epochs (relocate).

`som` and `bubble` have modules of their own. In the formulas, j indexes the m units and i indexes the inputs.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from mexhat_gui.algorithms.best_match import Match, resolve_tie
from mexhat_gui.algorithms.weight_blocks import locate_unit
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import jit_config, jit_helper, keep_alive
from mexhat_gui.core.jit_hints import disable_loop_transforms

NO_UNIT = -1
BIASED_TIE_TOLERANCE = 1e-12  # relative; a biased cost has more round-off error than a score
MIN_SMOOTH_RADIUS = 1e-9  # below this, an exponential neighborhood contains only the winner
RADIUS_TOLERANCE = 1e-11  # the round-off error of a linearly interpolated radius is smaller
MAX_EXPONENT = 200  # a factor below exp(−200) is 0, because it leads to subnormal products, which are slow


class Rule(Enum):
    """The choices of the `rule` parameter."""

    PLAIN = auto()
    LEAKY = auto()
    CONSCIENCE = auto()
    FREQUENCY = auto()
    RELOCATE = auto()
    SOM = auto()
    GAS = auto()
    BUBBLE = auto()


class Schedule(Enum):
    """The choices of the `schedule` parameter."""

    DECAY = auto()
    LINEAR = auto()
    MEAN = auto()  # η = 1 / wins


@jit_config
class LearningConfig(NamedTuple):
    """`LearningParameters` with every default resolved, in types that numba accepts."""

    match: Match
    rule: Rule
    epoch_length: int
    epoch_count: int
    eta: float
    eta_decay: float
    eta_final: float
    schedule: Schedule
    leak: float
    bias: float  # DeSieno's C, in the units of the score
    memory_rate: float  # DeSieno's B
    column_count: int
    is_hexagonal: bool
    is_periodic: bool  # a ring or a torus
    is_flat_neighborhood: bool
    is_diamond: bool  # it differs from a box only on a grid or a torus
    radius: float
    radius_decay: float
    radius_final: float
    relocation_stream_key: int


class RuleState(NamedTuple):
    """What the rules accumulate from one pattern to the next. Each array has one value per unit."""

    win_frequencies: FloatArray  # conscience: DeSieno's p
    errors: FloatArray  # relocate: the sum of the squared distances to the patterns won in this epoch
    utilities: FloatArray  # relocate: how much that sum would increase without the unit
    sample_indices: IntArray  # relocate: a uniform random choice among those patterns
    sample_priorities: FloatArray  # relocate: the random number of that choice; a higher one replaces it

    def copy(self) -> RuleState:
        """Return a state with copies of the arrays."""
        return RuleState._make(array.copy() for array in self)


def create_rule_state(unit_count: int) -> RuleState:
    """Return the state before the first pattern."""
    return RuleState(
        win_frequencies=np.full(unit_count, 1 / unit_count),
        errors=np.zeros(unit_count),
        utilities=np.zeros(unit_count),
        sample_indices=np.zeros(unit_count, dtype=np.int64),
        sample_priorities=np.zeros(unit_count),
    )


@jit_helper
def updates_non_winners(config: LearningConfig) -> bool:
    """Return whether the rule moves units other than the winner."""
    return config.rule in (Rule.LEAKY, Rule.SOM, Rule.GAS, Rule.BUBBLE)


# Schedules


@jit_helper
def compute_learning_rate(config: LearningConfig, epoch: int) -> float:
    """Return η in `epoch`, which counts from 0."""
    if config.schedule == Schedule.LINEAR:
        return interpolate_by_epoch(config.eta, config.eta_final, epoch, config.epoch_count)
    return config.eta * math.pow(config.eta_decay, float(epoch))


@jit_helper
def compute_radius(config: LearningConfig, epoch: int) -> float:
    """Return the neighborhood radius in `epoch`, which counts from 0."""
    if config.schedule != Schedule.LINEAR:
        return config.radius * math.pow(config.radius_decay, float(epoch))
    radius = interpolate_by_epoch(config.radius, config.radius_final, epoch, config.epoch_count)
    # A neighborhood changes at a multiple of 1/2, and round-off must not decide on which side the radius falls.
    nearest_half = math.floor(2 * radius + 0.5) / 2
    return nearest_half if abs(radius - nearest_half) < RADIUS_TOLERANCE else radius


@jit_helper
def interpolate_by_epoch(initial: float, final: float, epoch: int, epoch_count: int) -> float:
    """Return initial + (final − initial) · epoch / (epoch_count − 1), exactly `initial` and `final` at the ends."""
    if epoch == 0:
        return initial
    if epoch == epoch_count - 1:
        return final
    return initial + (final - initial) * epoch / (epoch_count - 1)


# Rules that change the winner


@jit_helper
def apply_conscience_rule(bias: float, memory_rate: float, win_frequencies: FloatArray, costs: FloatArray) -> int:
    """DeSieno: subtract C (1/m − p) from each cost, and return the winner. Then p ← p + B (won − p)."""
    unit_count = len(costs)
    for j in range(unit_count):
        costs[j] -= bias * (1 / unit_count - win_frequencies[j])
    winner = find_min_cost_unit(costs)
    for j in range(unit_count):
        won = 1.0 if j == winner else 0.0
        win_frequencies[j] += memory_rate * (won - win_frequencies[j])
    return winner


@jit_helper
def apply_frequency_rule(wins: IntArray, squared_distances: FloatArray, costs: FloatArray) -> int:
    """Frequency-sensitive learning: set each cost to ‖W − X‖ (wins + 1), and return the winner."""
    for j in range(len(costs)):
        costs[j] = math.sqrt(squared_distances[j]) * (wins[j] + 1)
    return find_min_cost_unit(costs)


@jit_helper
def find_min_cost_unit(costs: FloatArray) -> int:
    """Return the lowest index whose cost is within BIASED_TIE_TOLERANCE of the minimum."""
    min_cost = np.inf
    for j in range(len(costs)):
        min_cost = min(min_cost, costs[j])
    return resolve_tie(costs, min_cost + BIASED_TIE_TOLERANCE * abs(min_cost))


# Rules that move other units too


@jit_helper
def apply_leaky_rule(leak: float, winner: int, update_factors: FloatArray) -> None:
    """Leaky learning: the losers move at the fraction `leak` of η."""
    for j in range(len(update_factors)):
        update_factors[j] = leak
    update_factors[winner] = 1.0


@jit_helper
def apply_neural_gas_rule(winner: int, costs: FloatArray, neighborhood: FloatArray, update_factors: FloatArray) -> None:
    """Neural gas: a unit's factor is exp(−rank / λ). Its rank counts the units that precede it in cost, then index."""
    winner_cost = costs[winner]
    costs[winner] = -np.inf  # the winner has rank 0, also after a tie within round-off
    for j in range(len(costs)):
        cost, rank = costs[j], 0
        for other in range(len(costs)):
            # `|` and `&` do not branch, so the loop is vectorized.
            rank += (costs[other] < cost) | ((costs[other] == cost) & (other < j))
        update_factors[j] = neighborhood[rank]
    costs[winner] = winner_cost


@jit_helper
def tabulate_neighborhood(config: LearningConfig, radius: float, neighborhood: FloatArray) -> None:
    """Fill `neighborhood[k]` with the factor at map distance k (som) or rank k (gas)."""
    disable_loop_transforms()
    for k in range(len(neighborhood)):
        neighborhood[k] = evaluate_neighborhood(config, float(k), radius)


@jit_helper
def evaluate_neighborhood(config: LearningConfig, distance: float, radius: float) -> float:
    """Return the factor at a map distance (som) or a rank (gas)."""
    if config.is_flat_neighborhood or radius < MIN_SMOOTH_RADIUS:
        return 1.0 if distance <= radius else 0.0
    ratio = distance / radius
    exponent = ratio if config.rule == Rule.GAS else 0.5 * ratio * ratio
    return math.exp(-exponent) if exponent < MAX_EXPONENT else 0.0


# The rule that acts between epochs


@jit_helper
def accumulate_error_and_utility(
    winner: int, squared_distances: FloatArray, errors: FloatArray, utilities: FloatArray
) -> None:
    """Add d₁² to the winner's error and d₂² − d₁² to its utility, where d₂ is the runner-up's distance."""
    runner_up_score = np.inf
    for j in range(len(squared_distances)):
        runner_up_score = min(runner_up_score, np.inf if j == winner else squared_distances[j])
    errors[winner] += squared_distances[winner]
    utilities[winner] += runner_up_score - squared_distances[winner]


@jit_helper
def sample_won_pattern(
    winner: int, pattern_index: int, priority: float, sample_indices: IntArray, sample_priorities: FloatArray
) -> None:
    """Reservoir sampling: each unit keeps the pattern with the highest random `priority` among those that it wins."""
    if priority >= sample_priorities[winner]:
        sample_indices[winner], sample_priorities[winner] = pattern_index, priority
    keep_alive(sample_indices, sample_priorities)


@jit_helper
def relocate_unit(
    patterns: FloatArray,
    blocks: FloatArray,
    errors: FloatArray,
    utilities: FloatArray,
    sample_indices: IntArray,
    sample_priorities: FloatArray,
) -> int:
    """After Fritzke: move the unit of lowest utility onto a pattern of the unit of highest error, and reset the sums.

    The unit moves only if its utility is under half that error. Returns its index, or NO_UNIT.
    """
    disable_loop_transforms()
    min_utility_unit = max_error_unit = 0
    for j in range(len(errors)):
        if utilities[j] < utilities[min_utility_unit]:
            min_utility_unit = j
        if errors[j] > errors[max_error_unit]:
            max_error_unit = j
    relocated_unit = NO_UNIT
    if min_utility_unit != max_error_unit and utilities[min_utility_unit] < errors[max_error_unit] / 2:
        relocated_unit = min_utility_unit
        weights, j = locate_unit(blocks, relocated_unit)
        for i in range(len(weights)):
            weights[i, j] = patterns[sample_indices[max_error_unit], i]
    for j in range(len(errors)):
        errors[j] = utilities[j] = sample_priorities[j] = 0.0
    return relocated_unit
