"""The search for the best match as plain loops, against which the SIMD searches are tested."""

from mexhat_gui.algorithms.best_match import TIE_TOLERANCE, Match


def find_best_match(weights, pattern, match, scores, costs):
    """Return the winner among the columns of `weights`, and fill `scores` and `costs`. Tied units get one score."""
    is_euclidean = match == Match.EUCLIDEAN
    sign = 1.0 if is_euclidean else -1.0
    for unit, weight in enumerate(weights.T):
        total = 0.0
        for w, x in zip(weight, pattern, strict=True):
            total += (w - x) * (w - x) if is_euclidean else w * x
        costs[unit] = sign * total
    best, magnitude = costs.argmin(), 0.0
    for w, x in zip(weights[:, best], pattern, strict=True):
        magnitude += abs(w - x) * (abs(w) + abs(x)) if is_euclidean else abs(w * x)
    is_tied = costs <= costs[best] + 2 * TIE_TOLERANCE * magnitude
    winner = int(is_tied.argmax())
    costs[is_tied] = costs[winner]
    scores[:] = sign * costs
    return winner
