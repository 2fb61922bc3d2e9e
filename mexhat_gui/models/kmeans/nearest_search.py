"""Finds each pattern's nearest unit many times for one table, with the labels that `select_winner` gives.

With X and W measured from a point amid the patterns, the score ‖W‖² − 2 W·X is ‖W − X‖² less a term that all units
share. It is computed in float32, and decides a pattern only if the runner-up is behind by more than any round-off. The
other patterns go to `select_winner`, so the precision has no effect on the labels.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.algorithms.assignment import estimate_assignment_cost
from mexhat_gui.algorithms.best_match import TIE_TOLERANCE, Match
from mexhat_gui.algorithms.weight_blocks import (
    allocate_search_buffers,
    compute_block_scores,
    pack_weights,
    select_winner,
    update_ranking,
)
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import JitFunction, jit_helper
from mexhat_gui.core.jit_hints import borrow_array, disable_loop_transforms
from mexhat_gui.core.simd import (
    FLOAT32_LANE_COUNT,
    Lanes,
    create_aligned_array,
    fill_lanes,
    find_min_lane,
    load_lanes,
    store_lanes,
)
from mexhat_gui.core.threads import raise_if_cancelled
from mexhat_gui.core.timeline import CHUNK_OPERATION_COUNT

type Float32Array = NDArray[np.float32]
type LabelArray = NDArray[np.uint16]  # a wider type would cost page faults in every step

TILE_SIZE = FLOAT32_LANE_COUNT  # patterns
UNITS_PER_PASS = 4  # their scores fill half of AVX2's registers
CENTER_SAMPLE_COUNT = 256
MAX_RADIUS = 1e15  # the square of a larger distance could overflow float32
FLOAT32_ROUND_OFF = 2.0**-24
FLOAT64_ROUND_OFF = 2.0**-53
UNDERFLOW_MARGIN = 1e-30  # exceeds the sum of all products that underflow in float32


class _TiledPatterns(NamedTuple):
    tiles: Float32Array  # as [tile, input, pattern]
    center: FloatArray  # has been subtracted
    radius: float  # the largest distance from `center`


class NearestUnitSearch:
    """The search for `unit_count` units among the rows of `patterns`."""

    def __init__(self, patterns: FloatArray, unit_count: int) -> None:
        self._patterns = patterns
        self.cost = estimate_assignment_cost(len(patterns), patterns.shape[1], unit_count)

    @cached_property
    def max_magnitude(self) -> float:
        """An upper bound on the absolute value of every input."""
        return float(np.abs(self._tiled_patterns.center).max() + self._tiled_patterns.radius)

    def find_labels(self, weights: FloatArray) -> LabelArray:
        """Return the index of the nearest row of `weights` for each pattern, the lowest on a tie."""
        tiles, center, radius = self._tiled_patterns
        labels, transposed_weights = np.empty(len(self._patterns), dtype=np.uint16), weights.T.copy()
        pass_count = math.ceil(len(weights) / UNITS_PER_PASS)
        factors = np.zeros((pass_count, weights.shape[1], UNITS_PER_PASS), np.float32)
        biases = np.empty((pass_count, UNITS_PER_PASS), np.float32)
        margin = _fill_factors(5 * weights.size)(transposed_weights, center, radius, factors, biases)
        buffers = (*allocate_search_buffers(transposed_weights), np.empty(2 * TILE_SIZE, np.float32))
        tiles_per_chunk = max(1, int(len(tiles) * CHUNK_OPERATION_COUNT / self.cost))
        label_patterns = _label_patterns(self.cost)
        for start in range(0, len(tiles), tiles_per_chunk):
            raise_if_cancelled()  # the largest table takes seconds, which must not delay the program's exit
            stop = start + tiles_per_chunk
            rows = slice(start * TILE_SIZE, stop * TILE_SIZE)
            label_patterns(
                self._patterns[rows],
                tiles[start:stop],
                factors,
                biases,
                margin,
                transposed_weights,
                labels[rows],
                *buffers,
            )
        return labels

    @cached_property
    def _tiled_patterns(self) -> _TiledPatterns:
        pattern_count, input_count = self._patterns.shape
        tiles = create_aligned_array((math.ceil(pattern_count / TILE_SIZE), input_count, TILE_SIZE), np.float32)
        tiles[-1] = 0
        center = self._patterns[:: max(1, pattern_count // CENTER_SAMPLE_COUNT)].mean(axis=0)
        return _TiledPatterns(tiles, center, _fill_tiles(3 * self._patterns.size)(self._patterns, center, tiles))


@JitFunction
def _fill_tiles(patterns: FloatArray, center: FloatArray, tiles: Float32Array) -> float:
    """Store the patterns minus `center` in `tiles`, and return the largest of their lengths."""
    disable_loop_transforms()
    max_squared_length = 0.0
    for k in range(len(patterns)):
        squared_length = 0.0
        for i in range(len(center)):
            offset = patterns[k, i] - center[i]
            tiles[k // TILE_SIZE, i, k % TILE_SIZE] = offset
            squared_length += offset * offset
        max_squared_length = max(max_squared_length, squared_length)
    return math.sqrt(max_squared_length)


@JitFunction
def _label_patterns(
    all_patterns: FloatArray,
    tiles: Float32Array,
    factors: Float32Array,
    biases: Float32Array,
    margin: float,
    weights: FloatArray,
    labels: LabelArray,
    blocks: FloatArray,
    scores: FloatArray,
    costs: FloatArray,
    tile_results: Float32Array,
) -> None:
    """Fill `labels`. `weights` is [input, unit], and the arguments after `labels` are buffers."""
    disable_loop_transforms()
    patterns = borrow_array(all_patterns)
    pack_weights(weights, blocks)
    for tile in range(len(tiles)):
        winners, leads = _rank_units(tiles, tile, factors, biases)
        start = tile * TILE_SIZE
        count = TILE_SIZE if start + TILE_SIZE < len(labels) else len(labels) - start
        if count == TILE_SIZE and find_min_lane(leads) > margin:
            store_lanes(labels, start, winners)
            continue
        store_lanes(tile_results, 0, winners)
        store_lanes(tile_results, TILE_SIZE, leads)
        for k in range(count):
            if np.float64(tile_results[TILE_SIZE + k]) > margin:
                labels[start + k] = np.int32(tile_results[k])
            else:
                pattern = patterns[start + k]
                compute_block_scores(blocks, pattern, Match.EUCLIDEAN, scores)
                labels[start + k] = select_winner(blocks, pattern, Match.EUCLIDEAN, np.inf, scores, costs)


@jit_helper
def _rank_units(tiles: Float32Array, tile: int, factors: Float32Array, biases: Float32Array) -> tuple[Lanes, Lanes]:
    """Return the unit of the smallest score for each pattern of `tile`, and its lead over the runner-up."""
    disable_loop_transforms()
    units, infinity = fill_lanes(np.float32(0)), fill_lanes(np.float32(np.inf))
    ranking = units, infinity, infinity
    for p in range(len(biases)):
        score0, score1 = fill_lanes(biases[p, 0]), fill_lanes(biases[p, 1])
        score2, score3 = fill_lanes(biases[p, 2]), fill_lanes(biases[p, 3])
        for i in range(factors.shape[1]):
            x = load_lanes(tiles, (tile, i, 0))
            score0, score1 = score0 + factors[p, i, 0] * x, score1 + factors[p, i, 1] * x
            score2, score3 = score2 + factors[p, i, 2] * x, score3 + factors[p, i, 3] * x
        ranking = update_ranking(ranking, units, score0)
        ranking = update_ranking(ranking, units + np.float32(1), score1)
        ranking = update_ranking(ranking, units + np.float32(2), score2)
        ranking = update_ranking(ranking, units + np.float32(3), score3)
        units = units + np.float32(UNITS_PER_PASS)
    winners, min_scores, runner_up_scores = ranking
    return winners, runner_up_scores - min_scores


@JitFunction
def _fill_factors(
    weights: FloatArray, center: FloatArray, radius: float, factors: Float32Array, biases: Float32Array
) -> float:
    """Store −2 W as [pass, input, unit], and ‖W‖² as [pass, unit].

    Returns the lead in score beyond which `select_winner` agrees.
    """
    disable_loop_transforms()
    input_count, unit_count = weights.shape
    max_squared_offset = max_squared_length = 0.0
    for j in range(unit_count):
        squared_offset = squared_length = 0.0
        for i in range(input_count):
            offset = weights[i, j] - center[i]
            factors[j // UNITS_PER_PASS, i, j % UNITS_PER_PASS] = -2 * offset
            squared_offset += offset * offset
            squared_length += weights[i, j] * weights[i, j]
        biases[j // UNITS_PER_PASS, j % UNITS_PER_PASS] = squared_offset
        max_squared_offset = max(max_squared_offset, squared_offset)
        max_squared_length = max(max_squared_length, squared_length)
    for j in range(unit_count, biases.size):
        biases[-1, j % UNITS_PER_PASS] = np.inf  # the units that fill the last pass never win
    return _compute_margin(input_count, math.sqrt(max_squared_offset), radius, max_squared_length)


@jit_helper
def _compute_margin(input_count: int, weight_radius: float, pattern_radius: float, max_squared_length: float) -> float:
    """Return a bound on the errors of two scores in either precision, plus the tolerance of `select_winner`.

    The error of a sum of n products is at most n times the round-off of its absolute terms.
    """
    if weight_radius > MAX_RADIUS or pattern_radius > MAX_RADIUS:
        return np.inf  # no lead exceeds it, whatever an overflow has made of the scores
    term_count = input_count + 16  # the surplus covers the rounding of the operands and of the comparison
    max_squared_distance = (weight_radius + pattern_radius) * (weight_radius + pattern_radius)
    float32_error = term_count * FLOAT32_ROUND_OFF * weight_radius * (weight_radius + 2 * pattern_radius)
    float64_error = term_count * FLOAT64_ROUND_OFF * max_squared_distance
    tie_tolerance = 4 * TIE_TOLERANCE * (2 * max_squared_distance + max_squared_length)
    return 2 * (float32_error + float64_error) + tie_tolerance + UNDERFLOW_MARGIN
