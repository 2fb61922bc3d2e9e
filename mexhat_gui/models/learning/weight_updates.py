"""The updates of competitive learning, on the `blocks` of `weight_blocks`."""

import math

from mexhat_gui.algorithms.weight_blocks import locate_unit
from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import jit_helper, keep_alive
from mexhat_gui.core.jit_hints import disable_loop_transforms
from mexhat_gui.core.simd import LANE_COUNT, fill_lanes, load_lanes, store_lanes

MIN_WEIGHT_LENGTH = 1e-14  # a shorter weight vector is the origin, within round-off


@jit_helper
def move_weights_toward(
    blocks: FloatArray,
    update_factors: FloatArray,
    pattern: FloatArray,
    learning_rate: float,
    next_pattern: FloatArray,
    stores_scores: bool,
    scores: FloatArray,
) -> None:
    """Apply W_j ← W_j + η h_j (X − W_j) to every unit, in place. h is `update_factors`, which is padded.

    If `stores_scores`, the same pass fills `scores` with the squared distances to `next_pattern`, which saves a pass.
    """
    disable_loop_transforms()
    for b in range(len(blocks)):
        rates, score = learning_rate * load_lanes(update_factors, LANE_COUNT * b), fill_lanes(0.0)
        for i in range(len(pattern)):
            w = load_lanes(blocks, (b, i, 0))
            w = w + rates * (pattern[i] - w)
            store_lanes(blocks, (b, i, 0), w)
            difference = w - next_pattern[i]
            score = score + difference * difference
        if stores_scores:
            store_lanes(scores, LANE_COUNT * b, score)
    keep_alive(scores)


@jit_helper
def normalize_weight(blocks: FloatArray, unit: int, pattern: FloatArray) -> None:
    """Apply W ← W / ‖W‖ to `unit`, in place. A weight at the origin has no direction, and becomes `pattern`."""
    disable_loop_transforms()
    weights, j = locate_unit(blocks, unit)
    squared_length = 0.0
    for i in range(len(pattern)):
        squared_length += weights[i, j] * weights[i, j]
    length = math.sqrt(squared_length)
    for i in range(len(pattern)):
        weights[i, j] = weights[i, j] / length if length > MIN_WEIGHT_LENGTH else pattern[i]
