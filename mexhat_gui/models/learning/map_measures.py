"""What a trained map is judged by: the U-matrix, the quantization error and the topographic error."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.algorithms.assignment import estimate_assignment_cost
from mexhat_gui.algorithms.best_match import Match, compute_squared_distance
from mexhat_gui.algorithms.weight_blocks import (
    allocate_search_buffers,
    compute_block_scores,
    compute_max_squared_length,
    pack_weights,
    select_winner,
)
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import JitFunction
from mexhat_gui.core.jit_hints import borrow_array, disable_loop_transforms
from mexhat_gui.core.lattice import Lattice
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.timeline import CHUNK_OPERATION_COUNT
from mexhat_gui.datasets.patterns import NormalizedPatterns

MAX_DIFFERENCE_COUNT = 1_000_000  # the U-matrix of long weight vectors is computed in blocks of this many numbers


class MapErrors(NamedTuple):
    """How near the units are to the patterns, and how well the map preserves their order."""

    quantization_error: float  # the mean ‖W − X‖ to the winner
    topographic_error: float  # the fraction of the patterns whose two best units are not adjacent


def compute_u_matrix(weights: FloatArray, lattice: Lattice) -> FloatArray:
    """Return each unit's mean ‖W − W′‖ to its adjacent units, as [row, column]. A single unit gets 0."""
    pairs, totals = lattice.adjacent_pairs, np.zeros(lattice.unit_count)
    block_size = MAX_DIFFERENCE_COUNT // weights.shape[1]
    for start in range(0, len(pairs), block_size):
        block = pairs[start : start + block_size]
        distances = np.linalg.norm(weights[block[:, 0]] - weights[block[:, 1]], axis=1)
        totals += np.bincount(block.ravel(), distances.repeat(2), lattice.unit_count)
    neighbor_counts = np.bincount(pairs.ravel(), minlength=lattice.unit_count)
    return (totals / np.maximum(neighbor_counts, 1)).reshape(lattice.shape)


def compute_map_errors(
    patterns: NormalizedPatterns, weights: FloatArray, lattice: Lattice, progress: ProgressCallback = ignore_progress
) -> MapErrors:
    """Return the errors of `weights`. The units are ranked by the match of `patterns`, the lowest index on a tie."""
    pattern_count, input_count = patterns.values.shape
    pattern_cost = estimate_assignment_cost(1, input_count, len(weights))
    match, transposed_weights = Match[patterns.match.upper()], weights.T.copy()
    max_squared_length, buffers = compute_max_squared_length(weights), allocate_search_buffers(transposed_weights)
    distance_sum, violation_count, chunk_size = 0.0, 0, max(1, int(CHUNK_OPERATION_COUNT / pattern_cost))
    for start in range(0, pattern_count, chunk_size):
        progress(start / pattern_count)
        chunk = patterns.values[start : start + chunk_size]
        sums = _sum_map_errors(pattern_cost * len(chunk))(
            chunk, transposed_weights, match, max_squared_length, lattice.adjacency, *buffers
        )
        distance_sum, violation_count = distance_sum + sums[0], violation_count + sums[1]
    return MapErrors(distance_sum / pattern_count, violation_count / pattern_count)


@JitFunction
def _sum_map_errors(
    all_patterns: FloatArray,
    weights: FloatArray,
    match: Match,
    max_squared_length: float,
    adjacency: NDArray[np.bool_],
    blocks: FloatArray,
    scores: FloatArray,
    costs: FloatArray,
) -> tuple[float, int]:
    """Return the sum of the distances to the winners, and the number of runners-up that are not adjacent to them."""
    disable_loop_transforms()
    patterns = borrow_array(all_patterns)
    pack_weights(weights, blocks)
    distance_sum, violation_count = 0.0, 0
    for k in range(len(patterns)):
        pattern = patterns[k]
        compute_block_scores(blocks, pattern, match, scores)
        winner = runner_up = 0
        for _ in range(2):  # the second search finds the runner-up
            winner, runner_up = runner_up, select_winner(blocks, pattern, match, max_squared_length, scores, costs)
            scores[runner_up] = np.inf if match == Match.EUCLIDEAN else -np.inf
        distance_sum += math.sqrt(compute_squared_distance(weights, winner, pattern))
        if runner_up != winner and not adjacency[winner, runner_up]:
            violation_count += 1
    return distance_sum, violation_count
