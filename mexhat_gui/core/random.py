"""Random numbers as a pure function of (seed, purpose, position).

There is no generator state, so any step can be replayed by itself. SplitMix64 is implemented here because numpy's
streams may change between versions, and a saved lesson must always give the same run.
"""

import hashlib
import math
from typing import Any

import numpy as np

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import JitFunction, jit_helper
from mexhat_gui.core.jit_hints import disable_loop_transforms

# SplitMix64's constants. Interpreted, converting them in each call would take most of its time.
_INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_MULTIPLIERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_SHIFTS = np.uint64(30), np.uint64(27), np.uint64(31), np.uint64(11)


def derive_stream_key(seed: int, purpose: str) -> int:
    """Return the key of the stream for `seed` and `purpose`. Saved runs depend on the spelling of `purpose`."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()[:7])


@jit_helper
def sample_uniform_at(key: int, position: Any) -> Any:
    """Return the number in [0, 1) at `position` of the stream `key`. `position` may be an array."""
    z = np.uint64(key) + np.uint64(position) * _INCREMENT
    z = (z ^ (z >> _SHIFTS[0])) * _MULTIPLIERS[0]
    z = (z ^ (z >> _SHIFTS[1])) * _MULTIPLIERS[1]
    return np.int64((z ^ (z >> _SHIFTS[2])) >> _SHIFTS[3]) * 2.0**-53


def sample_uniform(seed: int, purpose: str, *shape: int) -> FloatArray:
    """Return uniform numbers in [0, 1). Adding rows does not change the earlier rows."""
    numbers: FloatArray = sample_uniform_at(
        derive_stream_key(seed, purpose), np.arange(math.prod(shape)).reshape(shape)
    )
    return numbers


def sample_normal(seed: int, purpose: str, *shape: int) -> FloatArray:
    """Return standard normal numbers (Box–Muller), rounded so that they do not depend on the platform's log or cos."""
    pairs = sample_uniform(seed, purpose, *shape, 2)
    numbers: FloatArray = np.sqrt(-2 * np.log1p(-pairs[..., 0])) * np.cos(2 * np.pi * pairs[..., 1])
    return np.round(numbers, 6)


def sample_permutations(seed: int, purpose: str, length: int, epochs: range) -> IntArray:
    """Return one row for each of `epochs`, with a random permutation of 0 … `length` − 1."""
    permutations = np.empty((len(epochs), length), dtype=np.int64)
    _fill_permutations(10 * permutations.size)(derive_stream_key(seed, purpose), epochs.start, permutations)
    return permutations


@JitFunction
def _fill_permutations(key: int, first_epoch: int, permutations: IntArray) -> None:
    disable_loop_transforms()
    row_count, length = permutations.shape
    for row in range(row_count):
        for i in range(length):  # the inside-out Fisher–Yates shuffle
            j = np.int64(sample_uniform_at(key, (first_epoch + row) * length + i) * (i + 1))
            permutations[row, i] = permutations[row, j]
            permutations[row, j] = i
