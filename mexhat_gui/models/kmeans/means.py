"""The mean of each unit's patterns, and the patterns' mean squared distance from their units.

A step adds and subtracts only the patterns that change their unit. Each sum is kept with its round-off error, which
gives it about 32 digits, so a mean is correct to its last digit. In particular the mean of equal patterns is exact, and
round-off cannot pass them back and forth between two units.
"""

from typing import NamedTuple

import numpy as np

from mexhat_gui.core.arrays import BoolArray, FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_helper
from mexhat_gui.core.jit_hints import disable_loop_transforms
from mexhat_gui.core.number_format import zero_round_off
from mexhat_gui.models.kmeans.nearest_search import LabelArray

NO_LABEL = np.iinfo(np.uint16).max
MAX_DRIFT = 1e-3  # times a sum; the sum's error is then at most this fraction of its last digit
MAX_CANCELED_MEAN = 1e-14  # times the largest input; `zero_round_off` keeps any larger mean
SPLIT_FACTOR = 2.0**27 + 1  # splits a float into two halves whose products with a count are exact (Veltkamp)


class UnitSums(NamedTuple):
    """The sum of the patterns that `labels` assigns to each unit. The float arrays are [unit, input]."""

    labels: LabelArray
    counts: IntArray
    totals: FloatArray
    corrections: FloatArray  # what `totals` lost to rounding
    drifts: FloatArray  # the sum of |correction| after each addition, which bounds the round-off of `corrections`

    @classmethod
    def create_empty(cls, pattern_count: int, unit_count: int, input_count: int) -> UnitSums:
        """Return the sums before any pattern has a unit."""
        labels = np.full(pattern_count, NO_LABEL, dtype=np.uint16)
        return cls(labels, np.zeros(unit_count, dtype=np.int64), *np.zeros((3, unit_count, input_count)))

    def copy_with_labels(self, labels: LabelArray) -> UnitSums:
        """Return a copy whose arrays have yet to be updated for `labels`."""
        return UnitSums(labels, self.counts.copy(), self.totals.copy(), self.corrections.copy(), self.drifts.copy())


def move_to_means(
    patterns: FloatArray, max_magnitude: float, labels: LabelArray, weights: FloatArray, previous_sums: UnitSums
) -> tuple[FloatArray, UnitSums]:
    """Return the mean of each unit's patterns under `labels`, and their sums. No input exceeds ±`max_magnitude`.

    A unit without patterns keeps its row of `weights`.
    """
    sums, means, cost = previous_sums.copy_with_labels(labels), weights.copy(), 5 * patterns.size
    _move_patterns(cost)(patterns, previous_sums.labels, labels, *sums[1:])
    is_inexact, is_small = np.zeros((2, len(weights)), dtype=bool)
    _divide_sums(cost)(*sums[1:], MAX_CANCELED_MEAN * max_magnitude, means, is_inexact, is_small)
    if is_inexact.any():  # much larger values have passed through these sums, so they are added up again
        for array in sums[1:]:
            array[is_inexact] = 0
        _move_patterns(cost)(patterns, np.where(is_inexact[labels], NO_LABEL, labels), labels, *sums[1:])
        _divide_sums(cost)(*sums[1:], MAX_CANCELED_MEAN * max_magnitude, means, is_inexact, is_small)
    for unit in is_small.nonzero()[0]:
        means[unit] = zero_round_off(means[unit], np.abs(patterns[labels == unit]).mean(axis=0))
    return means, sums


def compute_error(patterns: FloatArray, labels: LabelArray, weights: FloatArray) -> float:
    """Return the mean squared distance from each of `patterns` to the row of `weights` at its label."""
    totals = np.zeros(patterns.shape[1])  # a sum for each input lets the loop be vectorized
    _add_squared_differences(2 * patterns.size)(patterns, labels, weights, totals)
    return float(totals.cumsum()[-1]) / len(patterns)  # unlike `sum`, it adds in a fixed order


@JitFunction
def _move_patterns(
    patterns: FloatArray,
    old_labels: LabelArray,
    new_labels: LabelArray,
    counts: IntArray,
    totals: FloatArray,
    corrections: FloatArray,
    drifts: FloatArray,
) -> None:
    """Subtract each pattern whose label changes from the sum of its old unit, and add it to that of its new one."""
    for index in range(len(patterns)):
        old_label, new_label = old_labels[index], new_labels[index]
        if old_label != new_label:
            counts[new_label] += 1
            _add_pattern(patterns, index, 1.0, new_label, totals, corrections, drifts)
            if old_label != NO_LABEL:
                counts[old_label] -= 1
                _add_pattern(patterns, index, -1.0, old_label, totals, corrections, drifts)


@jit_helper
def _add_pattern(
    patterns: FloatArray,
    index: int,
    sign: float,
    unit: int,
    totals: FloatArray,
    corrections: FloatArray,
    drifts: FloatArray,
) -> None:
    """Add `sign` times a pattern to the sum of `unit`, with Knuth's two-sum for the exact error of each addition."""
    for i in range(patterns.shape[1]):
        term, old_total = sign * patterns[index, i], totals[unit, i]
        total = old_total + term
        added = total - old_total
        correction = corrections[unit, i] + ((old_total - (total - added)) + (term - added))
        totals[unit, i], corrections[unit, i] = total, correction
        drifts[unit, i] += abs(correction)


@JitFunction
def _divide_sums(
    counts: IntArray,
    totals: FloatArray,
    corrections: FloatArray,
    drifts: FloatArray,
    max_small_mean: float,
    means: FloatArray,
    is_inexact: BoolArray,
    is_small: BoolArray,
) -> None:
    """Store the mean of each unit that has patterns, whether it exceeds MAX_DRIFT, and whether it may be round-off."""
    disable_loop_transforms()
    for unit in range(len(counts)):
        if counts[unit] == 0:
            continue
        count, inexact_count, small_count = float(counts[unit]), 0, 0
        for i in range(totals.shape[1]):
            total, correction = totals[unit, i], corrections[unit, i]
            quotient = (total + correction) / count
            upper_half = SPLIT_FACTOR * quotient - (SPLIT_FACTOR * quotient - quotient)
            remainder = ((total - upper_half * count) - (quotient - upper_half) * count) + correction
            means[unit, i] = mean = quotient + remainder / count
            inexact_count += drifts[unit, i] > MAX_DRIFT * abs(total + correction)
            small_count += (mean != 0) & (abs(mean) <= max_small_mean)
        is_inexact[unit], is_small[unit] = inexact_count > 0, small_count > 0


@JitFunction
def _add_squared_differences(patterns: FloatArray, labels: LabelArray, weights: FloatArray, totals: FloatArray) -> None:
    for index in range(len(patterns)):
        label = labels[index]
        for i in range(len(totals)):
            difference = weights[label, i] - patterns[index, i]
            totals[i] += difference * difference
