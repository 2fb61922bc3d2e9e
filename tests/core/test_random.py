"""The counter-based random streams."""

import numpy as np
from scipy import stats

from mexhat_gui.core.random import sample_normal, sample_permutations, sample_uniform, sample_uniform_at


def test_generator_is_splitmix64():
    """The constants are its first two outputs from the state 0."""
    assert sample_uniform_at(0, np.arange(1, 3)).tolist() == [
        (z >> 11) / 2**53 for z in (0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4)
    ]


def test_streams_are_stable_across_versions():
    """Saved lessons depend on these values."""
    assert sample_uniform(0, "weights", 2).tolist() == [0.25552543303407715, 0.7697475577907623]
    assert sample_normal(0, "points", 2).tolist() == [-1.140233, -1.147442]
    assert sample_permutations(0, "order", 6, range(1)).tolist() == [[2, 4, 1, 5, 0, 3]]


def test_seeds_and_purposes_have_separate_streams():
    streams = [sample_uniform(seed, purpose, 1000) for seed in (0, 1) for purpose in "ab"]
    assert len(np.unique(streams)) == 4000


def test_additional_rows_do_not_change_earlier_rows():
    assert np.array_equal(sample_normal(1, "a", 9, 3)[:4], sample_normal(1, "a", 4, 3))
    assert np.array_equal(sample_permutations(1, "a", 9, range(6))[4:], sample_permutations(1, "a", 9, range(4, 6)))


def test_samples_follow_their_distributions():
    assert stats.kstest(sample_uniform(0, "a", 20_000), "uniform").pvalue > 0.01
    assert stats.kstest(sample_normal(0, "a", 20_000), "norm").pvalue > 0.01
    _, counts = np.unique(sample_permutations(0, "a", 4, range(2400)), axis=0, return_counts=True)
    assert len(counts) == 24
    assert stats.chisquare(counts).pvalue > 0.01
