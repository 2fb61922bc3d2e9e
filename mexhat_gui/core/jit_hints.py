"""Hints for the compiler, which `jit_lowering` implements. They change no result, and do nothing when interpreted."""

from mexhat_gui.core.arrays import FloatArray


def disable_loop_transforms() -> None:
    """Make LLVM neither unroll nor vectorize the calling function's loops, which halves its compilation time.

    It suits loops that are rarely run, cannot be vectorized, or use `simd`. An inlined helper is optimized by itself
    and again in its caller, so both need the hint.
    """


def borrow_array(array: FloatArray) -> FloatArray:
    """Return `array` without reference counting, so that a view of it costs no atomic operation.

    `array` must be an argument of the `JitFunction`, whose caller keeps it alive, and must not be returned from it.
    """
    return array


def prefetch_row(array: FloatArray, row: int) -> None:
    """Start to load `array[row]` into the processor cache. `array` is a C-contiguous matrix."""
