"""The hat against exact fractions, scipy and its own symmetries."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy import ndimage

from mexhat_gui import mexican_hat, sheet
from mexhat_gui.models.hat import timing
from tests.models.scenarios import ACTIVATIONS, BOUNDARIES, METHODS, create_hat_scenario

SCIPY_MODES = {"zero": "constant", "wrap": "wrap", "reflect": "reflect"}


def iterate_exactly(signal, r1, r2, c1, c2, x_max, threshold, hold, t_max, activation, boundary):
    n = len(signal)

    def get_activation(x, i):
        if boundary == "zero":
            return x[i] if 0 <= i < n else 0
        return x[i % n] if boundary == "wrap" else (x + x[::-1])[i % (2 * n)]

    f = {
        "ramp": lambda net: min(max(net, 0), x_max),
        "linear": lambda net: net,
        "sigmoid": lambda net: x_max / (1 + Fraction(math.exp(-4 * (net - threshold)))),
        "step": lambda net: x_max if net > threshold else 0,
    }[activation]
    x = signal
    for _ in range(t_max):
        net = [
            sum((c1 if abs(k) <= r1 else c2) * get_activation(x, i + k) for k in range(-r2, r2 + 1)) + hold * signal[i]
            for i in range(n)
        ]
        x = [f(value) for value in net]
        yield net, x


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_method_equals_exact_fractions(activation, boundary):
    sample_integer = random.Random(activation + boundary).randint
    for _ in range(25 if activation == "sigmoid" else 80):
        signal = [Fraction(sample_integer(-2, 9), 10) for _ in range(sample_integer(1, 9))]
        ranges = {"c1": (1, 9), "c2": (-9, -1), "x_max": (5, 30), "threshold": (-2, 6)}
        fractions = {name: Fraction(sample_integer(*bounds), 10) for name, bounds in ranges.items()}
        fractions["hold"] = Fraction(sample_integer(0, 1), 2)
        r1 = sample_integer(0, 3)
        options = {
            "r1": r1,
            "r2": r1 + sample_integer(1, 8),
            "t_max": 4,
            "activation": activation,
            "boundary": boundary,
        }
        net_inputs, activations = np.array(list(iterate_exactly(signal, **fractions, **options)), dtype=float).swapaxes(
            0, 1
        )
        for method in METHODS:
            result = mexican_hat(
                signal, method=method, **{name: float(value) for name, value in fractions.items()}, **options
            )
            np.testing.assert_allclose(result.net, net_inputs, rtol=1e-10, atol=1e-10)
            np.testing.assert_allclose(result.activations[1:], activations, rtol=1e-10, atol=1e-10)
            if activation in ("ramp", "step"):
                assert np.array_equal(result.activations[1:] == 0, activations == 0)


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("options", [*({"method": method} for method in METHODS), {"profile": "smooth", "c1": 0.8}])
def test_mirrored_signal_gives_the_mirrored_run_bit_for_bit(options, boundary):
    signal = np.random.default_rng(0).random(301)
    forward, backward = (
        mexican_hat(values, boundary=boundary, t_max=100, **options) for values in (signal, signal[::-1])
    )
    assert forward.bubbles
    assert np.array_equal(forward.activations, backward.activations[:, ::-1])


@pytest.mark.parametrize("method", METHODS)
def test_rotated_ring_gives_the_rotated_run_bit_for_bit(method):
    signal = np.random.default_rng(0).random(301)
    original, rotated = (
        mexican_hat(np.roll(signal, shift), boundary="wrap", t_max=100, method=method) for shift in (0, 77)
    )
    assert np.array_equal(np.roll(original.activations, 77, axis=1), rotated.activations)


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("profile", ["box", "smooth"])
def test_displayed_kernel_and_incoming_weights_give_the_net_input(profile, boundary):
    signal = np.random.default_rng(0).random(30)
    scenario = create_hat_scenario(signal, profile=profile, boundary=boundary)
    simulation = scenario.create_simulation()
    net = simulation.advance_state(simulation.create_initial_state(), 1).net
    np.testing.assert_allclose(net, ndimage.correlate1d(signal, simulation.get_kernel(), mode=SCIPY_MODES[boundary]))
    np.testing.assert_allclose(net, [simulation.get_incoming_weights(unit) @ signal for unit in range(30)])


def test_smooth_profile_has_the_peak_and_area_of_the_box():
    box, smooth = (
        create_hat_scenario(np.ones(99), profile=profile).create_simulation().get_kernel()
        for profile in ("box", "smooth")
    )
    assert smooth.max() == box.max()
    assert smooth.sum() == pytest.approx(box.sum(), abs=0.01)


def test_held_step_signal_produces_mach_bands():
    x = mexican_hat([0.2] * 20 + [0.5] * 20, r1=0, r2=3, c1=0.1, c2=-0.1, hold=1, boundary="reflect", t_max=60)
    dark, light = np.split(x.activations[-1], 2)
    assert dark[-1] < 0.8 * dark[0]
    assert light[0] > 1.1 * light[-1]


def build_square_kernel(r1, r2, c1, c2, profile):
    if profile == "box":
        return np.pad(np.full((2 * r1 + 1, 2 * r1 + 1), c1), r2 - r1, constant_values=c2)
    inner_sigma, outer_sigma = ((2 * radius + 1) / math.sqrt(2 * math.pi) for radius in (r1, r2))
    k = np.arange(-math.ceil(3 * outer_sigma), math.ceil(3 * outer_sigma) + 1)
    squared = k[:, None] ** 2 + k**2
    return (c1 - c2) * np.exp(-squared / (2 * inner_sigma**2)) + c2 * np.exp(-squared / (2 * outer_sigma**2))


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("profile", ["box", "smooth"])
@pytest.mark.parametrize("shape", [(17, 23), (4, 5)])
def test_sheet_equals_scipy(shape, profile, boundary):
    image = np.random.default_rng(0).normal(0.3, 0.3, shape)
    params = {"r1": 1, "r2": 4, "c1": 0.4, "c2": -0.04, "profile": profile}
    result, x = sheet(image, boundary=boundary, hold=0.25, t_max=5, **params), image
    for t in range(5):
        net = ndimage.correlate(x, build_square_kernel(**params), mode=SCIPY_MODES[boundary]) + 0.25 * image
        x = net.clip(0, 2)
        np.testing.assert_allclose([result.net[t], result.activations[t + 1]], [net, x], atol=1e-11)


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("profile", ["box", "smooth"])
def test_sheet_preserves_square_symmetries_bit_for_bit(profile, boundary):
    def compute_final_activations(image):
        return sheet(image, r1=1, r2=3, c1=0.4, c2=-0.09, profile=profile, boundary=boundary, t_max=40).activations[-1]

    image = np.random.default_rng(0).random((19, 24))
    assert np.ptp(compute_final_activations(image)) > 1
    for transform in (np.transpose, np.flipud, np.fliplr, np.rot90):
        assert np.array_equal(compute_final_activations(transform(image)), transform(compute_final_activations(image)))


def test_sheet_preserves_uniform_and_zero_regions():
    assert not np.ptp(sheet(np.full((12, 12), 0.3), c1=0.2, boundary="wrap", t_max=100).activations, (1, 2)).any()
    spot = sheet(np.pad(np.full((4, 4), 0.3), (0, 36)), c1=0.1, c2=-0.1, t_max=100).activations
    assert spot[-1].any()
    assert not spot[:, 20:, 20:].any()


def test_sheet_net_input_cancels_exactly():
    assert not sheet(np.full((5, 5), 0.7), r1=0, r2=1, c1=0.8, c2=-0.1, boundary="wrap", t_max=1).net.any()


def test_timed_methods_give_the_same_net_input(monkeypatch):
    for name, value in {"UNIT_COUNTS": (300, 900), "RADII": (2, 5, 40), "FIXED_UNIT_COUNT": 500}.items():
        monkeypatch.setattr(timing, name, value)
    fractions = []
    timings = timing.time_methods(fractions.append)
    assert (timings.by_units.shape, timings.by_radius.shape) == ((3, 2), (3, 3))
    assert timings.max_difference < 1e-13
    assert fractions == [0, 0.2, 0.4, 0.6, 0.8]
