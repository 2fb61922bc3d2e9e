"""The initial weights of a model whose units are weight vectors among the patterns."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from mexhat_gui.core.arrays import FloatArray, FrozenArray
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.parameters import ParameterHints
from mexhat_gui.core.random import sample_normal, sample_uniform
from mexhat_gui.datasets.normalization import get_normalizable_mask, normalize_rows
from mexhat_gui.datasets.patterns import NormalizedPatterns

MAX_UNITS = 1024

InitMethod = Literal["auto", "data", "random", "centre"]
UnitCount = Annotated[
    int,
    Field(ge=1, le=MAX_UNITS, title="Units", description="How many weight vectors compete."),
    ParameterHints(
        "Network", "m", slider_range=(1, 100), is_logarithmic=True, applies_when=lambda params: params.weights is None
    ),
]
INIT_HINTS = ParameterHints(
    "Network", applies_when=lambda params: params.weights is None, choice_labels={"data": "On patterns"}
)


def infer_unit_count(fields: object) -> object:
    """Return the unvalidated `fields` of a parameters class, with `units` defaulting to the row count of `weights`."""
    if not isinstance(fields, dict) or (weights := fields.get("weights")) is None:
        return fields
    weights = weights if isinstance(weights, FrozenArray) else FrozenArray(weights, "weights")
    if weights.array.ndim != 2:
        raise InputError("weights must be a table with one row for each unit")
    return {"units": len(weights.array)} | fields | {"weights": weights}


def validate_unit_count(weights: FrozenArray | None, unit_count: int) -> None:
    """Raise InputError if `weights` are given and do not have `unit_count` rows."""
    if weights is not None and len(weights.array) != unit_count:
        raise InputError(f"units is {unit_count}, but weights has {len(weights.array)} rows")


def validate_input_count(weights: FrozenArray | None, input_count: int) -> None:
    """Raise InputError if `weights` are given and do not have `input_count` columns."""
    if weights is not None and (column_count := weights.array.shape[1]) != input_count:
        raise InputError(f"weights must have {input_count} numbers in a row, as the patterns do, not {column_count}")


def resolve_init_method(init: InitMethod, weights: FrozenArray | None, match: str) -> str:
    """Return `init` with `auto` resolved, or "given" if there are `weights`."""
    if weights is not None:
        return "given"
    return init if init != "auto" else "random" if match == "simplex" else "data"


def create_initial_weights(
    patterns: NormalizedPatterns, units: int, init_method: InitMethod, weights: FrozenArray | None, seed: int
) -> FloatArray:
    """Return one row for each unit, normalized as the match of `patterns` requires."""
    match, dimensions = patterns.match, patterns.values.shape[1]
    init = resolve_init_method(init_method, weights, match)
    if weights is not None:
        rows = weights.array
    elif init == "data":
        return _sample_distinct_rows(patterns.values, units, seed)
    elif init == "centre":
        rows = np.tile(patterns.mean, (units, 1))
    elif match == "simplex":
        rows = 1 - sample_uniform(seed, "weights", units, dimensions)
    elif match == "cosine":
        rows = sample_normal(seed, "weights", units, dimensions)
    else:
        minimum, maximum = patterns.bounds
        rows = minimum + (maximum - minimum) * sample_uniform(seed, "weights", units, dimensions)
    # The mean of opposite patterns is zero and cannot be normalized, so the first pattern replaces it.
    return normalize_rows(np.where(get_normalizable_mask(rows, match)[:, None], rows, patterns.values[0]), match)


def _sample_distinct_rows(patterns: FloatArray, row_count: int, seed: int) -> FloatArray:
    """Return `row_count` random rows of `patterns`. They repeat only if there are too few distinct rows."""
    sort_keys = sample_uniform(seed, "weights", len(patterns))
    candidate_count = 2 * row_count  # sorting only the first candidates is faster than sorting every pattern
    while True:
        last_rank = min(candidate_count, len(patterns)) - 1
        indices = np.flatnonzero(sort_keys <= np.partition(sort_keys, last_rank)[last_rank])
        candidates = patterns[indices[np.argsort(sort_keys[indices], kind="stable")]] + 0.0  # turns −0.0 into 0.0
        distinct_rows = list({row.tobytes(): row for row in candidates}.values())
        if len(distinct_rows) >= row_count or candidate_count >= len(patterns):
            return np.array([distinct_rows[index % len(distinct_rows)] for index in range(row_count)])
        candidate_count *= 8
