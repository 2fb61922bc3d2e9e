"""Each SIMD operation gives the same bits compiled and interpreted."""

import numba
import numpy as np
import pytest

from mexhat_gui.core.jit_lowering import register_extensions
from mexhat_gui.core.simd import (
    VECTOR_BYTES,
    count_true_lanes,
    create_aligned_array,
    fill_lanes,
    find_first_true_lane,
    find_min_lane,
    load_lanes,
    select_lanes,
    select_smaller_lanes,
    store_lanes,
)


def apply_operations(operands, results, integers):
    a, b, number = load_lanes(operands, (0, 1)), load_lanes(operands, (1, 1)), operands[2, 0]
    store_lanes(results, (0, 1), number * a + b * b - number)
    store_lanes(results, (1, 1), select_lanes(a < b, a, fill_lanes(number)))
    store_lanes(results, (2, 1), select_lanes(a <= b, fill_lanes(number), select_smaller_lanes(a, b)))
    store_lanes(integers, 1, load_lanes(operands, (2, 1)))
    c = load_lanes(operands, (2, 1))
    return find_min_lane(c), find_first_true_lane(c <= find_min_lane(c)), count_true_lanes(find_min_lane(c) < c)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_compiled_operations_equal_interpreted_operations(dtype):
    register_extensions()
    compiled = numba.njit(apply_operations)
    lane_count = VECTOR_BYTES // np.dtype(dtype).itemsize
    for min_index in range(1, lane_count + 1):
        operands = np.random.default_rng(min_index).uniform(1, 60_000, (3, lane_count + 2)).astype(dtype)
        operands[0, 2], operands[:2, 3], operands[2, min_index] = np.nan, 7, 0.5
        outputs = []
        for function in (apply_operations, compiled):
            results, integers = np.zeros_like(operands), np.zeros(lane_count + 2, np.uint16)
            assert function(operands, results, integers) == (0.5, min_index - 1, lane_count - 1)
            outputs.append((results.tobytes(), integers.tolist()))
        assert outputs[0] == outputs[1]


def test_interpreted_load_rejects_an_array_without_padding():
    with pytest.raises(AssertionError, match="not padded"):
        load_lanes(np.zeros(9), 2)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_aligned_array_starts_at_a_cache_line(dtype):
    arrays = [create_aligned_array((row_count, 3), dtype) for row_count in range(1, 20)]
    assert {array.ctypes.data % VECTOR_BYTES for array in arrays} == {0}
