"""What it means for a unit to match a pattern best, and how a tie is resolved. The search is in `weight_blocks`.

`weights[i, j]` is the weight from input i to unit j.
"""

from enum import Enum, auto

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import jit_helper
from mexhat_gui.core.jit_hints import disable_loop_transforms

TIE_TOLERANCE = 1e-15  # scores this close, relative to the magnitude of their terms, differ only by round-off


class Match(Enum):
    """The choices of the `match` parameter. The smallest ‖W − X‖² wins under EUCLIDEAN, otherwise the largest W·X."""

    EUCLIDEAN = auto()
    SIMPLEX = auto()
    COSINE = auto()
    DOT = auto()


@jit_helper
def estimate_round_off(weights: FloatArray, unit: int, pattern: FloatArray, match: Match) -> float:
    """Return a bound on the round-off error of the score of `unit`, so that a tie in exact arithmetic is detected."""
    disable_loop_transforms()
    magnitude = 0.0
    for i in range(len(pattern)):
        w, x = weights[i, unit], pattern[i]
        magnitude += abs(w - x) * (abs(w) + abs(x)) if match == Match.EUCLIDEAN else abs(w * x)
    return 2 * TIE_TOLERANCE * magnitude


@jit_helper
def resolve_tie(costs: FloatArray, max_tied_cost: float) -> int:
    """Return the lowest index whose cost is at most `max_tied_cost`, and give all such costs that unit's value."""
    disable_loop_transforms()
    winner = 0
    while winner < len(costs) - 1 and costs[winner] > max_tied_cost:
        winner += 1
    for j in range(winner, len(costs)):
        costs[j] = costs[winner] if costs[j] <= max_tied_cost else costs[j]
    return winner


@jit_helper
def compute_squared_distance(weights: FloatArray, unit: int, pattern: FloatArray) -> float:
    """Return ‖W − X‖² for `unit`."""
    disable_loop_transforms()
    total = 0.0
    for i in range(len(pattern)):
        total += (weights[i, unit] - pattern[i]) * (weights[i, unit] - pattern[i])
    return total
