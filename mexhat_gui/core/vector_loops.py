"""Loops that are written once, and run element by element when compiled and as NumPy operations when interpreted.

    for i in iterate_indices(len(x)):
        y[i] = select(x[i] > 0, x[i], 0.0)

Interpreted, the body runs once, with a slice for `i`. So it may use only arithmetic and the functions of this module,
and no iteration may read an element that another one writes. Both modes give identical bits.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any, cast

import numpy as np

from mexhat_gui.core.arrays import BoolArray, IntArray

# For each function of this module, what `jit_lowering` compiles in its place.
SCALAR_FUNCTIONS: dict[Callable[..., Any], Callable[..., Any]] = {}


def _interpret_as[F: Callable[..., Any]](array_function: Callable[..., Any]) -> Callable[[F], F]:
    def decorate(scalar_function: F) -> F:
        SCALAR_FUNCTIONS[array_function] = scalar_function
        return cast(F, array_function)

    return decorate


@_interpret_as(lambda count: (slice(count),))
def iterate_indices(count: int) -> Iterable[int]:
    """Return `range(count)`. The indices are unsigned, since the test for a negative one can prevent vectorization."""
    return range(np.uint64(count))


@_interpret_as(lambda count: (np.arange(count),))
def iterate_signed_indices(count: int) -> Iterable[int]:
    """Return `range(count)`, for a loop that computes with its index. Interpreted, the index is an array."""
    return range(count)


def _filter_indices(indices: slice | IntArray, condition: BoolArray) -> Iterable[IntArray]:
    selected = np.flatnonzero(condition) if isinstance(indices, slice) else indices[condition]
    return (selected,) if len(selected) else ()


@_interpret_as(_filter_indices)
def filter_index(index: int, condition: bool) -> Iterable[int]:
    """Yield `index` if `condition` holds. A loop over the result replaces an `if`, and allows index arithmetic."""
    start = np.int64(index)
    return range(start, start + 1 if condition else start)


def _select_elements(condition: BoolArray | bool, a: Any, b: Any) -> Any:
    if isinstance(condition, np.ndarray):
        return np.where(condition, a, b)
    return a if condition else b


@_interpret_as(_select_elements)
def select[T](condition: bool, a: T, b: T) -> T:
    """Return `a` if `condition` holds, and otherwise `b`."""
    return a if condition else b


@_interpret_as(lambda conditions: np.count_nonzero(conditions))  # the lambda leaves numba's `np.count_nonzero` as it is
def count_true(condition: bool) -> int:
    """Return the amount to add to a counter of the iterations in which `condition` holds."""
    return 1 if condition else 0


@_interpret_as(lambda peak, values: float(np.abs(values).max(initial=peak)))
def reduce_max_abs(peak: float, value: float) -> float:
    """Return max(`peak`, |`value`|). Non-negative floats order as their bits do, and an integer maximum vectorizes."""
    peak_bits, bits = np.float64(peak).view(np.int64), np.float64(abs(value)).view(np.int64)
    return float(np.int64(bits if bits > peak_bits else peak_bits).view(np.float64))


@_interpret_as(lambda total, values: total + values.cumsum())
def accumulate_sum(total: np.int64, value: np.int64) -> np.int64:
    """Return the running `total`, which is valid only inside the loop."""
    return total + value


@_interpret_as(lambda x: np.array(list(map(math.exp, x.tolist()))) if np.ndim(x) else math.exp(x))
def compute_exp(x: float) -> float:
    """Return `math.exp(x)`, from which `np.exp` can differ in the last bit."""
    return math.exp(x)
