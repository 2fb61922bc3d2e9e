"""Weights in the layout of the SIMD loops, and the search for the unit that best matches a pattern.

`blocks[b, i, lane]` is the weight from input i to unit `LANE_COUNT * b + lane`, so `blocks[b]` is [input, unit]. Units
of NaN pad the last block. No comparison with NaN holds, so they never win.
"""

import numpy as np

from mexhat_gui.algorithms.best_match import TIE_TOLERANCE, Match, estimate_round_off, resolve_tie
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import jit_helper, keep_alive
from mexhat_gui.core.jit_hints import disable_loop_transforms
from mexhat_gui.core.simd import (
    LANE_COUNT,
    Lanes,
    count_true_lanes,
    create_aligned_array,
    fill_lanes,
    find_first_true_lane,
    find_min_lane,
    load_lanes,
    select_lanes,
    select_smaller_lanes,
    store_lanes,
)

type Ranking = tuple[Lanes, Lanes, Lanes]  # in each lane: the unit of the lowest cost, that cost, and the next lowest


def allocate_search_buffers(weights: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Return uninitialized `blocks`, `scores` and `costs` for `weights`, which is [input, unit]."""
    input_count, unit_count = weights.shape
    block_count = -(-unit_count // LANE_COUNT)
    blocks = create_aligned_array((block_count, input_count, LANE_COUNT))
    return blocks, np.empty(block_count * LANE_COUNT), np.empty(block_count * LANE_COUNT)


def compute_max_squared_length(vectors: FloatArray) -> float:
    """Return the largest squared length of a row of `vectors`."""
    return float(np.vecdot(vectors, vectors).max())


@jit_helper
def pack_weights(weights: FloatArray, blocks: FloatArray) -> None:
    """Copy `weights`, which is [input, unit], to `blocks`, and pad them."""
    disable_loop_transforms()
    for i in range(len(weights)):
        store_lanes(blocks, (len(blocks) - 1, i, 0), fill_lanes(np.nan))
        for j in range(weights.shape[1]):
            blocks[j // LANE_COUNT, i, j % LANE_COUNT] = weights[i, j]


@jit_helper
def unpack_weights(blocks: FloatArray, weights: FloatArray) -> None:
    """Copy `blocks` to `weights`, which is [input, unit]."""
    disable_loop_transforms()
    for i in range(len(weights)):
        for j in range(weights.shape[1]):
            weights[i, j] = blocks[j // LANE_COUNT, i, j % LANE_COUNT]


@jit_helper
def locate_unit(blocks: FloatArray, unit: int) -> tuple[FloatArray, int]:
    """Return the block that holds `unit`, and its column there."""
    return blocks[unit // LANE_COUNT], unit % LANE_COUNT


@jit_helper
def move_weight_toward(blocks: FloatArray, unit: int, pattern: FloatArray, learning_rate: float) -> None:
    """Apply W ← W + η (X − W) to `unit`, in place."""
    disable_loop_transforms()
    weights, j = locate_unit(blocks, unit)
    for i in range(len(pattern)):
        weights[i, j] += learning_rate * (pattern[i] - weights[i, j])


@jit_helper
def compute_block_scores(blocks: FloatArray, pattern: FloatArray, match: Match, scores: FloatArray) -> None:
    """Fill `scores`, which is padded as `blocks` is, with ‖W − X‖² or W·X for each unit."""
    disable_loop_transforms()
    for b in range(len(blocks)):
        score = fill_lanes(0.0)
        if match == Match.EUCLIDEAN:
            for i in range(len(pattern)):
                difference = load_lanes(blocks, (b, i, 0)) - pattern[i]
                score = score + difference * difference
        else:
            for i in range(len(pattern)):
                score = score + load_lanes(blocks, (b, i, 0)) * pattern[i]
        store_lanes(scores, LANE_COUNT * b, score)


@jit_helper
def select_winner(
    blocks: FloatArray,
    pattern: FloatArray,
    match: Match,
    max_squared_length: float,
    scores: FloatArray,
    costs: FloatArray,
) -> int:
    """Return the winner under `scores`, the lowest index on a tie, and equalize tied scores.

    Fills `costs` with the scores, signed so that the lowest wins.
    `max_squared_length` is that of `compute_tie_limit`.
    """
    disable_loop_transforms()
    sign = 1.0 if match == Match.EUCLIDEAN else -1.0
    min_costs = fill_lanes(np.inf)
    for b in range(len(blocks)):
        cost = sign * load_lanes(scores, LANE_COUNT * b)
        store_lanes(costs, LANE_COUNT * b, cost)
        min_costs = select_smaller_lanes(cost, min_costs)
    min_cost = find_min_lane(min_costs)
    limit = compute_tie_limit(min_cost, max_squared_length) if match == Match.EUCLIDEAN else np.inf
    winner, count = _search_costs(costs, min_cost, limit)
    if count > 1:
        block, lane = locate_unit(blocks, winner)
        max_tied_cost = min_cost + estimate_round_off(block, lane, pattern, match)
        if _search_costs(costs, min_cost, max_tied_cost)[1] > 1:
            winner = resolve_tie(costs, max_tied_cost)
            for j in range(len(costs)):
                scores[j] = sign * costs[j]
    keep_alive(blocks, pattern, scores, costs)
    return winner


@jit_helper
def _search_costs(costs: FloatArray, min_cost: float, limit: float) -> tuple[int, int]:
    """Return the lowest index whose cost is `min_cost`, and the number of costs that are at most `limit`."""
    disable_loop_transforms()
    index, count, start = 0, 0, len(costs)
    while start:
        start -= LANE_COUNT
        cost = load_lanes(costs, start)
        is_min = cost <= min_cost
        first_index = start + find_first_true_lane(is_min)
        index = first_index if count_true_lanes(is_min) else index
        count += count_true_lanes(cost <= limit)
    return index, count


@jit_helper
def update_ranking(ranking: Ranking, units: Lanes, costs: Lanes) -> Ranking:
    """Return `ranking` with the `costs` of `units` entered. On a tie, the earlier entry stays the winner."""
    winners, min_costs, runner_up_costs = ranking
    is_lower = costs < min_costs
    return (
        select_lanes(is_lower, units, winners),
        select_smaller_lanes(costs, min_costs),
        select_smaller_lanes(select_lanes(is_lower, min_costs, costs), runner_up_costs),
    )


@jit_helper
def compute_tie_limit(min_score: float, max_squared_length: float) -> float:
    """Return a squared distance above which none ties with `min_score`. `max_squared_length` bounds ‖X‖² or ‖W‖²."""
    # `estimate_round_off` is at most 2 TIE_TOLERANCE (2 ‖W − X‖² + `max_squared_length`), and this is twice that.
    return min_score + 4 * TIE_TOLERANCE * (2 * min_score + max_squared_length)
