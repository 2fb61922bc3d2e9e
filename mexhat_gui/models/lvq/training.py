"""Learning vector quantization. Patterns are presented one at a time, and one or two units move:

    W ← W + c η (X − W)

The factor c is positive for a unit of the pattern's class, and negative for a unit of another class.
`weights[i, j]` is the weight from input i to unit j, so that the loops over the units read consecutive memory.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from mexhat_gui.algorithms.best_match import Match, estimate_round_off, resolve_tie
from mexhat_gui.algorithms.weight_blocks import (
    compute_block_scores,
    locate_unit,
    move_weight_toward,
    pack_weights,
    select_winner,
    unpack_weights,
)
from mexhat_gui.core.arrays import MAX_ABS_VALUE, FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_config, jit_helper, keep_alive
from mexhat_gui.core.jit_hints import borrow_array, disable_loop_transforms

NO_UNIT = -1
WINDOW_TOLERANCE = 1e-12  # a pattern on the window's edge in exact arithmetic is outside it


class Rule(Enum):
    """The choices of the `rule` parameter."""

    LVQ1 = auto()
    LVQ21 = auto()
    GLVQ = auto()


@jit_config
class LvqConfig(NamedTuple):
    """The parameters that the training loop reads."""

    rule: Rule
    epoch_length: int
    eta: float
    eta_decay: float
    min_distance_ratio: float
    steepness: float


class Decision(NamedTuple):
    """Which units move in one presentation, and with what factor c. A factor of 0 leaves the unit where it is."""

    winner: int  # the nearest unit
    winner_factor: float
    rival: int  # LVQ2.1: the second nearest. GLVQ: the nearest that is correct if the winner is not, and vice versa
    rival_factor: float
    criterion: float  # d₁ / d₂ under LVQ2.1, and μ under GLVQ


@JitFunction
def train_weights(
    patterns: FloatArray,
    pattern_classes: IntArray,
    pattern_indices: IntArray,
    presentation_count: int,
    config: LvqConfig,
    weights: FloatArray,
    unit_classes: IntArray,
    blocks: FloatArray,
    distances: FloatArray,
    costs: FloatArray,
) -> tuple[int, bool, float, Decision]:
    """Present `patterns[pattern_indices]` in order, after `presentation_count` earlier presentations.

    Updates `weights` in place, and stops after a step in which one diverges. Returns the number of steps, whether a
    weight diverged, and the η and the decision of the last step, whose squared distances are left in `distances`.
    The last three arguments are from `allocate_search_buffers`.
    """
    disable_loop_transforms()
    patterns, blocks = borrow_array(patterns), borrow_array(blocks)
    distances, costs, unit_count = borrow_array(distances), borrow_array(costs), len(unit_classes)
    pack_weights(weights, blocks)
    epoch, position = divmod(presentation_count, config.epoch_length)
    learning_rate, decision = config.eta, Decision(NO_UNIT, 0.0, NO_UNIT, 0.0, 0.0)
    for step in range(len(pattern_indices)):
        if step == 0 or position == 0:
            learning_rate = config.eta * math.pow(config.eta_decay, float(epoch))

        # Present
        pattern_index = pattern_indices[step]
        pattern_class = pattern_classes[pattern_index]
        pattern, squared_length = patterns[pattern_index], 0.0
        for i in range(len(pattern)):
            squared_length += pattern[i] * pattern[i]

        # Match
        compute_block_scores(blocks, pattern, Match.EUCLIDEAN, distances)
        winner = select_winner(blocks, pattern, Match.EUCLIDEAN, squared_length, distances, costs)
        is_correct = unit_classes[winner] == pattern_class

        # Compare classes
        if config.rule == Rule.LVQ1:
            decision = Decision(winner, 1.0 if is_correct else -1.0, NO_UNIT, 0.0, 0.0)
        elif config.rule == Rule.LVQ21:
            for j in range(unit_count):
                costs[j] = np.inf if j == winner else distances[j]
            rival = find_nearest_candidate(blocks, pattern, costs)
            has_one_correct = is_correct != (unit_classes[rival] == pattern_class)
            ratio = math.sqrt(distances[winner] / distances[rival]) if distances[rival] > 0 else 1.0
            decision = apply_lvq21_rule(winner, rival, is_correct, has_one_correct, ratio, config.min_distance_ratio)
        else:
            for j in range(unit_count):
                costs[j] = np.inf if (unit_classes[j] == pattern_class) == is_correct else distances[j]
            rival = find_nearest_candidate(blocks, pattern, costs)
            decision = apply_glvq_rule(winner, rival, is_correct, distances[winner], distances[rival], config.steepness)

        # Move
        magnitude = move_weight(blocks, winner, pattern, decision.winner_factor * learning_rate)
        if decision.rival_factor != 0:
            magnitude = max(
                magnitude, move_weight(blocks, decision.rival, pattern, decision.rival_factor * learning_rate)
            )
        if magnitude > MAX_ABS_VALUE:
            unpack_weights(blocks, weights)
            return step + 1, True, learning_rate, decision

        position += 1
        if position == config.epoch_length:
            epoch, position = epoch + 1, 0
    unpack_weights(blocks, weights)
    return len(pattern_indices), False, learning_rate, decision


@jit_helper
def apply_lvq21_rule(
    winner: int, rival: int, is_correct: bool, has_one_correct: bool, distance_ratio: float, min_distance_ratio: float
) -> Decision:
    """Move the nearest two units, if exactly one is correct and the pattern lies in the window between them."""
    if has_one_correct and distance_ratio > min_distance_ratio * (1 + WINDOW_TOLERANCE):
        factor = 1.0 if is_correct else -1.0
        return Decision(winner, factor, rival, -factor, distance_ratio)
    return Decision(winner, 0.0, rival, 0.0, distance_ratio)


@jit_helper
def apply_glvq_rule(
    winner: int, rival: int, is_correct: bool, winner_distance: float, rival_distance: float, steepness: float
) -> Decision:
    """Give the nearest correct unit c = g (1 − μ), and the nearest incorrect unit c = −g (1 + μ)."""
    if rival == NO_UNIT:  # no unit has the pattern's class
        return Decision(winner, 0.0, rival, 0.0, 0.0)
    correct_distance = winner_distance if is_correct else rival_distance
    incorrect_distance = rival_distance if is_correct else winner_distance
    total = correct_distance + incorrect_distance
    mu = (correct_distance - incorrect_distance) / total if total > 0 else 0.0
    gain = compute_gain(mu, steepness)
    attraction, repulsion = gain * (1 - mu), -gain * (1 + mu)
    if is_correct:
        return Decision(winner, attraction, rival, repulsion, mu)
    return Decision(winner, repulsion, rival, attraction, mu)


@jit_helper
def compute_gain(mu: float, steepness: float) -> float:
    """Return g = sech²(β μ / 2), which is 1 on the class boundary."""
    exponential = math.exp(steepness * mu)
    return 4 * exponential / ((1 + exponential) * (1 + exponential))


@jit_helper
def find_nearest_candidate(blocks: FloatArray, pattern: FloatArray, costs: FloatArray) -> int:
    """Return the unit with the lowest finite cost, the lowest index on a tie, or NO_UNIT if no cost is finite."""
    disable_loop_transforms()
    unit, min_cost = NO_UNIT, np.inf
    for j in range(len(costs)):
        unit = j if costs[j] < min_cost else unit
        min_cost = costs[j] if costs[j] < min_cost else min_cost
    if unit != NO_UNIT:
        block, lane = locate_unit(blocks, unit)
        unit = resolve_tie(costs, min_cost + estimate_round_off(block, lane, pattern, Match.EUCLIDEAN))
    keep_alive(blocks, pattern, costs)
    return unit


@jit_helper
def move_weight(blocks: FloatArray, unit: int, pattern: FloatArray, rate: float) -> float:
    """Apply W ← W + `rate` (X − W) to `unit`, in place. Returns the largest magnitude among its new weights."""
    disable_loop_transforms()
    move_weight_toward(blocks, unit, pattern, rate)
    (weights, j), magnitude = locate_unit(blocks, unit), 0.0
    for i in range(len(pattern)):
        magnitude = max(magnitude, abs(weights[i, j]))
    return magnitude
