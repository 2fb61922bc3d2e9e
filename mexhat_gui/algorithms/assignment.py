"""Assigns every pattern of a table to its best-matching unit."""

from dataclasses import dataclass

import numpy as np

from mexhat_gui.algorithms.best_match import Match, compute_squared_distance
from mexhat_gui.algorithms.weight_blocks import (
    allocate_search_buffers,
    compute_block_scores,
    compute_max_squared_length,
    compute_tie_limit,
    pack_weights,
    select_winner,
    update_ranking,
)
from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction
from mexhat_gui.core.jit_hints import borrow_array, disable_loop_transforms
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.simd import LANE_COUNT, create_aligned_array, fill_lanes, load_lanes, store_lanes
from mexhat_gui.core.timeline import CHUNK_OPERATION_COUNT

UNDECIDED = -1  # in place of a label


@dataclass(frozen=True, eq=False)
class Assignment:
    """The partition of the patterns by a set of weights."""

    labels: IntArray  # each pattern's winner
    counts: IntArray  # the number of patterns that each unit wins
    error: float  # the mean squared distance from a pattern to its winner

    @property
    def dead_units(self) -> list[int]:
        """The units that win no pattern."""
        return np.flatnonzero(self.counts == 0).tolist()


def estimate_assignment_cost(pattern_count: int, input_count: int, unit_count: int) -> float:
    """Return the operation count of `assign_patterns`."""
    return float(pattern_count * (unit_count + 4) * (input_count + 2))


def assign_patterns(
    patterns: FloatArray, weights: FloatArray, match: Match, progress: ProgressCallback = ignore_progress
) -> Assignment:
    """Return the winner of each row of `patterns` among the rows of `weights`, as `select_winner` defines it."""
    pattern_count, input_count = patterns.shape
    cost = estimate_assignment_cost(pattern_count, input_count, len(weights))
    labels, weights = np.full(pattern_count, UNDECIDED), np.array(weights, order="C")
    total, chunk_size = 0.0, max(1, int(pattern_count * CHUNK_OPERATION_COUNT / cost))
    for start in range(0, pattern_count, chunk_size):
        progress(start / pattern_count)
        chunk = slice(start, start + chunk_size)
        total += _assign_chunk(patterns[chunk], weights, match, labels[chunk])
    return Assignment(labels, np.bincount(labels, minlength=len(weights)), float(total / pattern_count))


def _assign_chunk(patterns: FloatArray, weights: FloatArray, match: Match, labels: IntArray) -> float:
    """Fill `labels`, and return the sum of the squared distances to the winners."""
    cost = estimate_assignment_cost(len(patterns), patterns.shape[1], len(weights))
    max_squared_length = compute_max_squared_length(weights)
    if match == Match.EUCLIDEAN:
        columns = create_aligned_array((patterns.shape[1], LANE_COUNT))
        columns.fill(0.0)
        total, undecided_count = _assign_clear_winners(cost)(
            patterns, weights, max_squared_length, labels, columns, *np.empty((3, LANE_COUNT))
        )
        if undecided_count == 0:
            return total
    transposed_weights = weights.T.copy()
    buffers = allocate_search_buffers(transposed_weights)
    return _assign_undecided(cost)(patterns, transposed_weights, match, max_squared_length, labels, *buffers)


@JitFunction
def _assign_clear_winners(
    patterns: FloatArray,
    weights: FloatArray,
    max_squared_length: float,
    labels: IntArray,
    columns: FloatArray,
    winners: FloatArray,
    min_scores: FloatArray,
    runner_up_scores: FloatArray,
) -> tuple[float, int]:
    """Label each pattern that has no near tie. Return the sum of their squared distances, and the number of the others.

    `weights` is [unit, input], and each SIMD lane holds one pattern. The arguments after `labels` are buffers.
    """
    disable_loop_transforms()
    total, undecided_count = 0.0, 0
    for start in range(0, len(patterns), LANE_COUNT):
        count = LANE_COUNT if start + LANE_COUNT < len(patterns) else len(patterns) - start
        for k in range(count):
            for i in range(len(columns)):
                columns[i, k] = patterns[np.uint64(start + k), i]  # numba tests a signed index for its sign
        units = fill_lanes(0.0)
        ranking = units, fill_lanes(np.inf), fill_lanes(np.inf)
        for j in range(len(weights)):
            score = fill_lanes(0.0)
            for i in range(len(columns)):
                difference = weights[j, i] - load_lanes(columns, (i, 0))
                score = score + difference * difference
            ranking = update_ranking(ranking, units, score)
            units = units + 1.0
        store_lanes(winners, 0, ranking[0])
        store_lanes(min_scores, 0, ranking[1])
        store_lanes(runner_up_scores, 0, ranking[2])
        for k in range(count):
            if runner_up_scores[k] > compute_tie_limit(min_scores[k], max_squared_length):
                labels[np.uint64(start + k)] = np.int64(winners[k])
                total += min_scores[k]
            else:
                undecided_count += 1
    return total, undecided_count


@JitFunction
def _assign_undecided(
    all_patterns: FloatArray,
    weights: FloatArray,
    match: Match,
    max_squared_length: float,
    labels: IntArray,
    blocks: FloatArray,
    scores: FloatArray,
    costs: FloatArray,
) -> float:
    """Label the UNDECIDED patterns, and return the sum of all squared distances. `weights` is [input, unit]."""
    disable_loop_transforms()
    patterns, total = borrow_array(all_patterns), 0.0
    pack_weights(weights, blocks)
    for k in range(len(patterns)):
        pattern = patterns[k]
        if labels[k] == UNDECIDED:
            compute_block_scores(blocks, pattern, match, scores)
            labels[k] = select_winner(blocks, pattern, match, max_squared_length, scores, costs)
        total += compute_squared_distance(weights, labels[k], pattern)
    return total
