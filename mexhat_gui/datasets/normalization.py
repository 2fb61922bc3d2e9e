"""Normalizes patterns and weights as a match requires: simplex to sum 1, and cosine to length 1."""

import numpy as np

from mexhat_gui.core.arrays import BoolArray, FloatArray
from mexhat_gui.core.errors import InputError


def normalize_rows(rows: FloatArray, match: str) -> FloatArray:
    """Return `rows` normalized for `match`. Every row must be in `get_normalizable_mask`."""
    if match == "simplex":
        rows = rows / rows.sum(axis=1, keepdims=True)
    elif match == "cosine":
        rows = np.ldexp(rows, -np.frexp(np.abs(rows).max(axis=1, keepdims=True))[1])  # prevents underflow of squares
        rows = rows / np.sqrt((rows * rows).sum(axis=1, keepdims=True))
    return rows


def get_normalizable_mask(rows: FloatArray, match: str) -> BoolArray:
    """Return which rows `match` can normalize. A row of zeros has no sum or length to divide by."""
    return np.asarray(rows.any(axis=1)) if match in ("simplex", "cosine") else np.ones(len(rows), dtype=np.bool_)


def validate_match_input(rows: FloatArray, match: str, name: str) -> None:
    """Raise InputError if `match` is simplex and a value is negative. `name` is "patterns" or "weights"."""
    if match == "simplex" and rows.min() < 0:
        row = int(np.argmax(rows.min(axis=1) < 0))
        item = f"{'pattern' if name == 'patterns' else 'unit'} {row + 1}"  # a row number in a file would differ
        raise InputError(f"match simplex needs {name} of 0 or more, but {item} has {rows[row].min():g}")
