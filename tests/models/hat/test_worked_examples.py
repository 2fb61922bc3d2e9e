"""Cases from course material, and cases in which round-off would determine the winner."""

import numpy as np
import pytest

from mexhat_gui import maxnet, mexican_hat
from tests.models.scenarios import METHODS

OPENING_SIGNAL = [0.1, 0.2, 0.3, 0.4, 0.5, 0.4, 0.3, 0.2, 0.1]
FAUSETT_SIGNAL = [0, 0.5, 0.8, 1, 0.8, 0.5, 0]


@pytest.fixture(params=METHODS)
def run_hat(request):
    return lambda signal, **params: mexican_hat(signal, method=request.param, **params)


def assert_close(actual, expected, tolerance=1e-9):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


def test_opening_example(run_hat):
    expected = [
        [0, 0.04, 0.33, 0.51, 0.58, 0.51, 0.33, 0.04, 0],
        [0, 0, 0.32, 0.677, 0.88, 0.677, 0.32, 0, 0],
        [0, 0, 0.4517, 0.9256, 1.1496, 0.9256, 0.4517, 0, 0],
        [0, 0, 0.59757, 1.24549, 1.56168, 1.24549, 0.59757, 0, 0],
        [0, 0, 0.808978, 1.680821, 2, 1.680821, 0.808978, 0, 0],
        [0, 0, 1.0489799, 2, 2, 2, 1.0489799, 0, 0],
        [0, 0, 1.10489799, 2, 2, 2, 1.10489799, 0, 0],
        [0, 0, 1.110489799, 2, 2, 2, 1.110489799, 0, 0],
        [0, 0, 1.11104898, 2, 2, 2, 1.11104898, 0, 0],
        [0, 0, 1.111104898, 2, 2, 2, 1.111104898, 0, 0],
    ]
    result = run_hat(OPENING_SIGNAL)
    assert_close(result.activations, [OPENING_SIGNAL, *expected])
    assert_close(result.net[0], [-0.15, 0.04, 0.33, 0.51, 0.58, 0.51, 0.33, 0.04, -0.15], 1e-15)
    assert (result.outcome, result.bubbles) == ("bubble", [[2, 6]])
    assert np.array_equal(run_hat(OPENING_SIGNAL, activation="linear", t_max=1).activations[1], result.net[0])


def test_bubble_can_widen(run_hat):
    expected = [
        [0, 0.38, 1.06, 1.16, 1.06, 0.38, 0],
        [0, 0.4, 1.136, 1.664, 1.136, 0.4, 0],
        [0, 0.256, 1.4656, 2, 1.4656, 0.256, 0],
        [0, 0.23296, 1.64672, 2, 1.64672, 0.23296, 0],
        [0, 0.327808, 1.66912, 2, 1.66912, 0.327808, 0],
        [0, 0.3981568, 1.7305088, 2, 1.7305088, 0.3981568, 0],
        [0, 0.47719936, 1.78499584, 2, 1.78499584, 0.47719936, 0],
        [0, 0.55731712, 1.843318784, 2, 1.843318784, 0.55731712, 0],
        [0, 0.6403815424, 1.903054029, 2, 1.903054029, 0.6403815424, 0],
        [0, 0.7260613427, 1.964839731, 2, 1.964839731, 0.7260613427, 0],
    ]
    result = run_hat(FAUSETT_SIGNAL, r1=1, r2=2, c1=0.6, c2=-0.4, t_max=200)
    assert_close(result.activations[1:11], expected)
    assert_close(result.activations[200], [0, 1, 2, 2, 2, 1, 0])


def test_bubble_can_be_centered_off_the_largest_input(run_hat):
    expected = [
        [0, 0.14, 0.142, 0.292, 0.602, 0.482, 0.258, 0, 0, 0, 0],
        [0, 0, 0, 0.2696, 0.6096, 0.6316, 0.0864, 0, 0, 0, 0],
        [0, 0, 0, 0.24032, 0.87192, 0.68872, 0.07912, 0, 0, 0, 0],
        [0, 0, 0, 0.360208, 1.048928, 0.887728, 0.015808, 0, 0, 0, 0],
        [0, 0, 0, 0.4840672, 1.3717952, 1.0273952, 0, 0, 0, 0, 0],
        [0, 0, 0, 0.70255936, 1.72995456, 1.24588736, 0, 0, 0, 0, 0],
        [0, 0, 0, 0.961153408, 2, 1.504481408, 0, 0, 0, 0, 0],
        [0, 0, 0, 1.174899482, 2, 1.718227482, 0, 0, 0, 0, 0],
        [0, 0, 0, 1.217648696, 2, 1.760976696, 0, 0, 0, 0, 0],
        [0, 0, 0, 1.226198539, 2, 1.769526539, 0, 0, 0, 0, 0],
    ]
    signal = [0.27, 0.35, 0.44, 0.58, 0.66, 0.77, 0.4, 0.32, 0.2, 0.15, 0.08]
    assert_close(run_hat(signal, r1=1, r2=3, c1=0.6, c2=-0.4).activations[1:], expected)


def test_maxnet_stops_when_one_unit_is_active():
    expected = [
        [0, 0.08, 0.32, 0.56],
        [0, 0, 0.192, 0.48],
        [0, 0, 0.096, 0.4416],
        [0, 0, 0.00768, 0.4224],
        [0, 0, 0, 0.420864],
    ]
    result = maxnet([0.2, 0.4, 0.6, 0.8], epsilon=0.2)
    assert_close(result.activations[1:], expected)
    assert (result.outcome, result.winners) == ("winner", [3])


def test_equal_peaks_remain_symmetric(run_hat):
    result = run_hat([0, 0.1, 0.7, 0.3, 0, 0, 0.3, 0.7, 0.1, 0], r1=1, r2=7, c1=0.6, c2=-0.4, t_max=200)
    assert np.array_equal(result.activations, result.activations[:, ::-1])
    assert result.outcome == "died_out"


def test_zero_region_remains_zero(run_hat):
    assert not run_hat(OPENING_SIGNAL + [0] * 31, t_max=200).activations[:, 12:].any()


def test_uniform_ring_remains_uniform(run_hat):
    assert not np.ptp(run_hat([0.3] * 30, c1=0.5, c2=-0.25, boundary="wrap", t_max=200).activations, axis=1).any()


def test_net_input_cancels_exactly(run_hat):
    result = run_hat([0.4, 0.2, 0.2, 0.8, 0.6, 0.7, 0.7, 0.4, 0.5], r1=1, r2=4, c1=0.8, c2=-0.7, t_max=200)
    assert_close(result.activations[-1], [0, 0, 0, 0, 16 / 9, 2, 16 / 9, 0, 0])


def test_net_input_equal_to_the_threshold_is_inactive(run_hat):
    result = run_hat([0.1, 0.2], r1=1, r2=2, c1=1, activation="step", threshold=0.3, t_max=1)
    assert not result.activations[1].any()


def test_small_bubble_is_unaffected_by_a_distant_large_one(run_hat):
    small_signal = [1e-30 * value for value in OPENING_SIGNAL]
    combined = run_hat(OPENING_SIGNAL + [0] * 300 + small_signal).activations[:, -9:]
    np.testing.assert_allclose(combined, run_hat([0] * 9 + small_signal).activations[:, -9:], rtol=1e-12)


@pytest.mark.parametrize(
    ("signal", "params", "outcome", "winners"),
    [
        ([0.7, 0.7, 0.1], {}, "tie", [0, 1]),
        ([0.5, 0.6, 0.55], {"epsilon": 0.6}, "no_winner", []),
        ([0, -1], {}, "no_winner", []),
        ([0.4], {}, "winner", [0]),
        ([0.5, 0.5 + 1e-12, 0.1], {}, "winner", [1]),
        ([0.5, 0.6], {"epsilon": 1e-6}, "undecided", []),
    ],
)
def test_maxnet_outcome_and_winners(signal, params, outcome, winners):
    result = maxnet(signal, **params)
    assert (result.outcome, result.winners) == (outcome, winners)
    assert result.epsilon == params.get("epsilon", 1 / len(signal))
    assert (len(result.net) == 10_000) == (outcome == "undecided")


def test_maxnet_winners_are_the_largest_inputs():
    random = np.random.default_rng(0)
    for _ in range(200):
        signal = random.integers(1, 12, random.integers(2, 30)) / 10
        assert maxnet(signal).winners == np.flatnonzero(signal == signal.max()).tolist()
