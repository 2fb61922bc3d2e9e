"""The search of adaptive resonance theory, for ART1 and Fuzzy ART. With ∧ the minimum and |·| the sum:

    choose:  the unit with the largest  gain |X ∧ w| / (offset + |w|)  that is not yet reset
    test:    if |X ∧ w| / |X| < ρ, reset the unit and choose again
    learn:   w ← w + β (X ∧ w − w)

The search ends at the unit of largest choice value among those that pass the test, so one pass finds it.

Under complement coding X = (a, 1 − a), and w = (lower, 1 − upper) describes a box. It is stored as (lower, upper),
because 1 − (1 − a) is not always a.
"""

from typing import NamedTuple

import numpy as np

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_config, jit_helper

NO_UNIT = -1
TIE_FACTOR = 1 + 1e-14  # choice values within this factor differ only by round-off, so the lower index is chosen


@jit_config
class ResonanceConfig(NamedTuple):
    """The constants of the search. The first uncommitted unit, whose weights are all 1, competes too."""

    is_complement_coded: bool
    choice_gain: float
    choice_offset: float
    uncommitted_gain: float
    uncommitted_offset: float
    min_match: float
    learning_rate: float  # β; a unit's first pattern is copied


class SearchBuffers(NamedTuple):
    """Each unit's numbers for the last pattern, before learning."""

    overlaps: FloatArray  # |X ∧ w|
    choices: FloatArray
    matches: FloatArray


class TrainingOutcome(NamedTuple):
    """The result of `present_patterns`."""

    unit_count: int  # of committed units
    competitor_count: int  # of the last pattern, including an uncommitted unit
    has_changed: bool  # whether any weight changed or any unit was committed


@JitFunction
def present_patterns(
    patterns: FloatArray,
    pattern_indices: IntArray,
    config: ResonanceConfig,
    weights: FloatArray,
    unit_count: int,
    winners: IntArray,
    buffers: SearchBuffers,
) -> TrainingOutcome:
    """Present `patterns[pattern_indices]`, update `weights` in place, and store each pattern's unit in `winners`.

    `weights` is [weight, unit]. Its first `unit_count` columns are committed, and the others are available.
    """
    overlaps, choices, matches = buffers
    (weight_count, capacity), input_count = weights.shape, patterns.shape[1]
    denominators = np.empty(capacity)
    for unit in range(unit_count):
        denominators[unit] = config.choice_offset + _sum_weights(weights, unit, input_count)
    competitor_count, has_changed = 0, False
    for position in range(len(pattern_indices)):
        row = pattern_indices[position]
        input_sum = _compute_overlaps(patterns, row, config.is_complement_coded, weights, unit_count, overlaps)
        for unit in range(unit_count):
            choices[unit] = config.choice_gain * overlaps[unit] / denominators[unit]
            matches[unit] = overlaps[unit] / input_sum
        competitor_count = min(unit_count + 1, capacity)
        if unit_count < capacity:
            overlaps[unit_count], matches[unit_count] = input_sum, 1.0
            choices[unit_count] = config.uncommitted_gain * input_sum / (config.uncommitted_offset + weight_count)

        winner, choice_to_exceed = NO_UNIT, -1.0
        for unit in range(competitor_count):
            if matches[unit] >= config.min_match and choices[unit] > choice_to_exceed:
                winner, choice_to_exceed = unit, choices[unit] * TIE_FACTOR
        winners[position] = winner
        if winner == NO_UNIT:
            continue
        if _update_unit(patterns, row, weights, winner, winner == unit_count, config.learning_rate):
            denominators[winner] = config.choice_offset + _sum_weights(weights, winner, input_count)
            unit_count, has_changed = max(unit_count, winner + 1), True
    return TrainingOutcome(unit_count, competitor_count, has_changed)


@jit_helper
def _compute_overlaps(
    patterns: FloatArray,
    row: int,
    is_complement_coded: bool,
    weights: FloatArray,
    unit_count: int,
    overlaps: FloatArray,
) -> float:
    """Store |X ∧ w| of each committed unit in `overlaps`, and return |X|."""
    input_count, input_sum = patterns.shape[1], 0.0
    for unit in range(unit_count):
        overlaps[unit] = 0.0
    for i in range(input_count):
        x = patterns[row, i]
        if is_complement_coded:
            input_sum += 1.0
            for unit in range(unit_count):
                lower, upper = weights[i, unit], weights[input_count + i, unit]
                overlaps[unit] += (x if x < lower else lower) + (1.0 - (x if x > upper else upper))
        elif x > 0:
            input_sum += 1.0
            for unit in range(unit_count):
                overlaps[unit] += weights[i, unit]
    return input_sum


@jit_helper
def _sum_weights(weights: FloatArray, unit: int, input_count: int) -> float:
    """Return |w|, added in the order of `_compute_overlaps`."""
    total = 0.0
    for i in range(input_count):
        total += weights[i, unit] + (1.0 - weights[input_count + i, unit] if len(weights) > input_count else 0.0)
    return total


@jit_helper
def _update_unit(patterns: FloatArray, row: int, weights: FloatArray, unit: int, is_new: bool, rate: float) -> bool:
    """Apply w ← w + `rate` (X ∧ w − w), or w ← X if the unit `is_new`. Return whether the unit changed."""
    input_count, has_changed = patterns.shape[1], is_new
    for i in range(len(weights)):
        is_upper_corner = i >= input_count
        x, old = patterns[row, i - input_count if is_upper_corner else i], weights[i, unit]
        if is_new or (x > old if is_upper_corner else x < old):
            weights[i, unit] = x if is_new or rate == 1 else old + rate * (x - old)
            has_changed = has_changed or weights[i, unit] != old
    return has_changed


def rank_units(choices: FloatArray) -> IntArray:
    """Return the unit indices from the largest of `choices` to the smallest, with the lowest index first on a tie."""
    units = np.argsort(-choices, kind="stable")
    tie_groups = np.append(0, (choices[units[:-1]] > choices[units[1:]] * TIE_FACTOR).cumsum())
    return units[np.lexsort((units, tie_groups))]
