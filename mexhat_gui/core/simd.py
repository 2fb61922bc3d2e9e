"""Explicit SIMD vectors for JIT functions.

A `Lanes` value holds 8 float64 or 16 float32 numbers. It supports `+`, `-`, `*`, `<` and `<=`, with another such value
or with a number of the same type. Interpreted, it is a NumPy array. Compiled, it stays in registers (`jit_lowering`),
which an automatically vectorized loop cannot do across an outer loop. It also compiles faster than such a loop.

Compiled code checks no bounds, so the last axis of an array must be padded to whole vectors.
"""

import ctypes
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Lanes = NDArray[Any]

VECTOR_BYTES = 64
LANE_COUNT, FLOAT32_LANE_COUNT = VECTOR_BYTES // 8, VECTOR_BYTES // 4


def create_aligned_array(shape: tuple[int, ...], dtype: type[np.floating[Any]] = np.float64) -> NDArray[Any]:
    """Return an uninitialized array that starts at a cache line. A vector that spans two lines is slower to access."""
    memory = np.empty(math.prod(shape) + FLOAT32_LANE_COUNT, dtype)
    address = ctypes.addressof(ctypes.c_char.from_buffer(memory.data))  # `memory.ctypes` takes three times as long
    return np.ndarray(shape, dtype, memory, -address % VECTOR_BYTES)


def load_lanes(array: NDArray[Any], index: int | tuple[int, ...]) -> Lanes:
    """Return the vector that starts at `array[index]`. `array` is C-contiguous, and `index` is not negative.

    Interpreted, the result is a view, so do not use it after a store to the same elements.
    """
    row, start = (array[index[:-1]], index[-1]) if isinstance(index, tuple) else (array, index)
    lanes: Lanes = row[start : start + VECTOR_BYTES // array.itemsize]
    assert lanes.nbytes == VECTOR_BYTES, "the last axis of array is not padded to whole vectors"
    return lanes


def store_lanes(array: NDArray[Any], index: int | tuple[int, ...], lanes: Lanes) -> None:
    """Store `lanes` from `array[index]` on. `array` has their type, or an integer type that holds their values."""
    row, start = (array[index[:-1]], index[-1]) if isinstance(index, tuple) else (array, index)
    row[start : start + len(lanes)] = lanes


def fill_lanes(value: float | np.float32) -> Lanes:
    """Return a vector with `value` in every lane."""
    lanes = np.empty(LANE_COUNT) if isinstance(value, float) else np.empty(FLOAT32_LANE_COUNT, np.float32)
    lanes.fill(value)
    return lanes


def select_lanes(condition: Lanes, if_true: Lanes, if_false: Lanes) -> Lanes:
    """Return `if_true` in the lanes where the comparison `condition` holds, and `if_false` in the others."""
    return np.where(condition, if_true, if_false)


def select_smaller_lanes(first: Lanes, second: Lanes) -> Lanes:
    """Return the smaller number in each lane, ignoring a NaN in `first`. The sign of a zero is unspecified."""
    smaller: Lanes = np.fmin(first, second)
    return smaller


def find_min_lane(lanes: Lanes) -> float:
    """Return the smallest number of a vector that has no NaN. The sign of a zero is unspecified."""
    # `argmin` releases the GIL for an instant, which restarts the GUI thread's wait for it, and so starves that thread.
    return float(min(lanes.tolist()))


def count_true_lanes(condition: Lanes) -> int:
    """Return the number of lanes where the comparison `condition` holds."""
    return condition.tobytes().count(1)


def find_first_true_lane(condition: Lanes) -> int:
    """Return the index of the first lane where the comparison `condition` holds. If none does, it is unspecified."""
    return condition.tobytes().find(1)
