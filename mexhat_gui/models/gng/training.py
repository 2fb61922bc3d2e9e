"""The training loop of growing neural gas. For each pattern X:

match:    s₁ and s₂ are the two nearest units;  E(s₁) += d₁²;  U(s₁) += d₂² − d₁²;  the edges of s₁ age by 1
move:     W ← W + η (X − W), with one η for s₁ and a smaller one for its neighbors
connect:  the edge between s₁ and s₂ gets age 0
prune:    remove the edges older than `max_age`, and then the units without an edge
remove:   GNG-U only: remove the unit of lowest U, if the largest E exceeds `utility_ratio` times that U
insert:   split the edge between q, the unit of largest E, and f, its neighbor of largest E
decay:    multiply each E and U by `error_decay`
"""

import sys
from typing import NamedTuple

import numpy as np

from mexhat_gui.algorithms.best_match import Match, estimate_round_off
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_config, jit_helper, keep_alive, out_of_line_jit_helper
from mexhat_gui.models.gng.graph import GraphBuffers, add_edge, list_edges, load_edges, remove_edge, remove_unit

MATCH_PHASE, MOVE_PHASE, CONNECT_PHASE, PRUNE_PHASE, REMOVE_PHASE, INSERT_PHASE, DECAY_PHASE = range(7)
NO_UNIT = -1
TIE_RATIO = 1 + 1e-13  # two errors or utilities within this ratio differ only by round-off
MIN_NORMAL_FLOAT = sys.float_info.min


@jit_config
class GngConfig(NamedTuple):
    """The parameters, in the form that compiled code accepts."""

    eta_winner: float
    eta_neighbor: float
    max_age: int
    insertion_interval: int
    max_units: int
    split_factor: float
    error_decay: float
    utility_ratio: float  # 0 disables GNG-U
    checks_every_pattern: bool  # whether GNG-U also removes units between insertions


class StepOutcome(NamedTuple):
    """What one step computed. Each index refers to the graph at the start of the phase that computed it."""

    winner: int
    runner_up: int
    winner_score: float  # the squared distance
    runner_up_score: float
    pruned_edge_count: int
    pruned_unit_count: int
    removed_unit: int  # by GNG-U, or NO_UNIT
    split_unit: int  # q, or NO_UNIT if nothing was inserted
    split_neighbor: int  # f

    @property
    def removed_unit_count(self) -> int:
        """The number of units that were pruned, or removed by GNG-U."""
        return self.pruned_unit_count + (0 if self.removed_unit == NO_UNIT else 1)


@JitFunction
def train_graph(
    patterns: FloatArray,
    pattern_indices: IntArray,
    offset: FloatArray,
    first_step: int,
    config: GngConfig,
    graph: GraphBuffers,
    unit_count: int,
    edges: IntArray,
    next_id: int,
    last_phase: int,
) -> tuple[int, IntArray, int, StepOutcome]:
    """Train `graph` on `patterns[pattern_indices] + offset`. An earlier `last_phase` ends the first step there.

    Returns the new `unit_count`, `edges` and `next_id`, and the outcome of the last step.
    """
    load_edges(graph, edges)
    weights, errors, utilities = graph.weights, graph.errors, graph.utilities
    pattern, all_scores = np.empty(len(offset)), np.empty(len(errors))
    score_bits = all_scores.view(np.int64)
    steps_until_insertion = config.insertion_interval - first_step % config.insertion_interval
    may_have_isolated_units = True
    winner = runner_up = pruned_edge_count = pruned_unit_count = removed_unit = split_unit = split_neighbor = 0
    winner_score = runner_up_score = 0.0
    for index in pattern_indices:
        pruned_edge_count = pruned_unit_count = 0
        removed_unit = split_unit = split_neighbor = NO_UNIT
        for i in range(len(pattern)):
            pattern[i] = patterns[index, i] + offset[i]

        _compute_scores(weights, pattern, all_scores[:unit_count])
        winner, winner_score = _take_nearest_unit(weights, pattern, all_scores, score_bits, unit_count)
        runner_up, runner_up_score = _take_nearest_unit(weights, pattern, all_scores, score_bits, unit_count)
        errors[winner] += winner_score
        if config.utility_ratio > 0:
            utilities[winner] += max(0.0, runner_up_score - winner_score)
        oldest_age, is_connected = _age_edges(graph, winner, runner_up)
        if last_phase == MATCH_PHASE:
            break

        _move_unit(weights, winner, pattern, config.eta_winner)
        for k in range(graph.degrees[winner]):
            _move_unit(weights, graph.neighbors[winner, k], pattern, config.eta_neighbor)
        if last_phase == MOVE_PHASE:
            break

        graph.ages[min(winner, runner_up), max(winner, runner_up)] = 0
        if not is_connected:
            add_edge(graph, winner, runner_up, 0)
        if last_phase == CONNECT_PHASE:
            break

        if oldest_age > config.max_age or may_have_isolated_units:
            pruned_edge_count = _remove_old_edges(graph, winner, config.max_age)
            pruned_unit_count = _remove_isolated_units(graph, unit_count)
            unit_count -= pruned_unit_count
            may_have_isolated_units = False
        if last_phase == PRUNE_PHASE:
            break

        steps_until_insertion -= 1
        if config.utility_ratio > 0 and (steps_until_insertion == 0 or config.checks_every_pattern):
            removed_unit = _find_useless_unit(errors, utilities, unit_count, config.utility_ratio)
            if removed_unit != NO_UNIT:
                remove_unit(graph, unit_count, removed_unit)
                unit_count -= 1
                may_have_isolated_units = True
        if last_phase == REMOVE_PHASE:
            break

        if steps_until_insertion == 0:
            steps_until_insertion = config.insertion_interval
            if unit_count < config.max_units:
                split_unit, split_neighbor = _find_edge_to_split(graph, unit_count)
            if split_unit != NO_UNIT:
                _insert_unit(graph, unit_count, next_id, split_unit, split_neighbor, config.split_factor)
                unit_count += 1
                next_id += 1
        if last_phase == INSERT_PHASE:
            break

        _decay_values(errors, unit_count, config.error_decay)
        if config.utility_ratio > 0:
            _decay_values(utilities, unit_count, config.error_decay)

    outcome = StepOutcome(
        winner,
        runner_up,
        winner_score,
        runner_up_score,
        pruned_edge_count,
        pruned_unit_count,
        removed_unit,
        split_unit,
        split_neighbor,
    )
    return unit_count, list_edges(graph, unit_count), next_id, outcome


@jit_helper
def _compute_scores(weights: FloatArray, pattern: FloatArray, scores: FloatArray) -> None:
    """Fill `scores` with ‖W − X‖² for each unit. Each pass adds four inputs, in input order."""
    for j in range(len(scores)):
        scores[j] = 0.0
    for block in range(len(pattern) // 4):
        i = 4 * block
        x0, x1, x2, x3 = pattern[i], pattern[i + 1], pattern[i + 2], pattern[i + 3]
        for j in range(len(scores)):
            d0, d1, d2, d3 = weights[i, j] - x0, weights[i + 1, j] - x1, weights[i + 2, j] - x2, weights[i + 3, j] - x3
            scores[j] = scores[j] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3
    for i in range(len(pattern) // 4 * 4, len(pattern)):
        x = pattern[i]
        for j in range(len(scores)):
            scores[j] += (weights[i, j] - x) * (weights[i, j] - x)


@jit_helper
def _take_nearest_unit(
    weights: FloatArray, pattern: FloatArray, scores: FloatArray, score_bits: IntArray, unit_count: int
) -> tuple[int, float]:
    """Return the unit of lowest score, the lowest index on a tie, and that score, which is replaced by infinity.

    `score_bits` is `scores` viewed as integers. They have the same order, and only their minimum is vectorized.
    """
    min_bits = score_bits[0]
    for j in range(unit_count):
        min_bits = min(min_bits, score_bits[j])
    unit = unit_count
    for j in range(unit_count):
        unit = min(unit, j if score_bits[j] == min_bits else unit_count)
    max_tied_score = scores[unit] + estimate_round_off(weights, unit, pattern, Match.EUCLIDEAN)
    for j in range(unit_count):
        unit = min(unit, j if scores[j] <= max_tied_score else unit_count)
    score, scores[unit] = scores[unit], np.inf
    keep_alive(weights, pattern, scores, score_bits)
    return unit, score


@jit_helper
def _age_edges(graph: GraphBuffers, winner: int, runner_up: int) -> tuple[int, bool]:
    """Add 1 to the age of each edge of `winner`. Returns the largest age, and whether one leads to `runner_up`."""
    oldest_age, is_connected = 0, False
    for k in range(graph.degrees[winner]):
        neighbor = graph.neighbors[winner, k]
        lower, higher = min(winner, neighbor), max(winner, neighbor)
        graph.ages[lower, higher] += 1
        oldest_age = max(oldest_age, graph.ages[lower, higher])
        is_connected |= neighbor == runner_up
    return oldest_age, is_connected


@jit_helper
def _move_unit(weights: FloatArray, unit: int, pattern: FloatArray, learning_rate: float) -> None:
    for i in range(len(pattern)):
        weights[i, unit] += learning_rate * (pattern[i] - weights[i, unit])


@out_of_line_jit_helper
def _remove_old_edges(graph: GraphBuffers, winner: int, max_age: int) -> int:
    """Remove the edges of `winner` that are older than `max_age`, and return their number."""
    degree = int(graph.degrees[winner])
    for k in range(degree - 1, -1, -1):
        neighbor = graph.neighbors[winner, k]
        if graph.ages[min(winner, neighbor), max(winner, neighbor)] > max_age:
            remove_edge(graph, winner, neighbor)
    return degree - int(graph.degrees[winner])


@out_of_line_jit_helper
def _remove_isolated_units(graph: GraphBuffers, unit_count: int) -> int:
    """Remove the units without an edge, and return their number."""
    removed_count = 0
    for unit in range(unit_count - 1, -1, -1):
        if graph.degrees[unit] == 0:
            remove_unit(graph, unit_count - removed_count, unit)
            removed_count += 1
    return removed_count


@out_of_line_jit_helper
def _find_useless_unit(errors: FloatArray, utilities: FloatArray, unit_count: int, utility_ratio: float) -> int:
    """Return the unit that GNG-U removes, or NO_UNIT."""
    unit, max_error = 0, 0.0
    for j in range(unit_count):
        max_error = max(max_error, errors[j])
        if utilities[j] * TIE_RATIO < utilities[unit]:
            unit = j
    return unit if unit_count > 2 and max_error > utility_ratio * utilities[unit] * TIE_RATIO else NO_UNIT


@out_of_line_jit_helper
def _find_edge_to_split(graph: GraphBuffers, unit_count: int) -> tuple[int, int]:
    """Return q and f. A unit that GNG-U has just left without an edge cannot be q, so both may be NO_UNIT."""
    errors, unit, neighbor = graph.errors, NO_UNIT, NO_UNIT
    for j in range(unit_count):
        if graph.degrees[j] > 0 and (unit == NO_UNIT or errors[j] > errors[unit] * TIE_RATIO):
            unit = j
    if unit == NO_UNIT:
        return NO_UNIT, NO_UNIT
    is_neighbor = np.zeros(unit_count, dtype=np.bool_)  # the order of `neighbors` must not decide a tie
    for k in range(graph.degrees[unit]):
        is_neighbor[graph.neighbors[unit, k]] = True
    for j in range(unit_count):
        if is_neighbor[j] and (neighbor == NO_UNIT or errors[j] > errors[neighbor] * TIE_RATIO):
            neighbor = j
    return unit, neighbor


@out_of_line_jit_helper
def _insert_unit(graph: GraphBuffers, new_unit: int, unit_id: int, q: int, f: int, split_factor: float) -> None:
    for i in range(len(graph.weights)):
        graph.weights[i, new_unit] = (graph.weights[i, q] + graph.weights[i, f]) / 2
    graph.errors[q] *= split_factor
    graph.errors[f] *= split_factor
    graph.errors[new_unit] = graph.errors[q]
    graph.utilities[new_unit] = (graph.utilities[q] + graph.utilities[f]) / 2
    graph.unit_ids[new_unit] = unit_id
    remove_edge(graph, q, f)
    add_edge(graph, q, new_unit, 0)
    add_edge(graph, f, new_unit, 0)


@jit_helper
def _decay_values(values: FloatArray, count: int, factor: float) -> None:
    """Subnormal results become 0: those of units that never win would make every later step several times slower."""
    for j in range(count):
        value = values[j] * factor
        values[j] = value if value >= MIN_NORMAL_FLOAT else 0.0
