"""Each net input is within 1e-9 of the magnitude of its own terms, whatever the magnitude of other units."""

import math

import numpy as np
import pytest

from mexhat_gui import maxnet, mexican_hat, sheet
from mexhat_gui.algorithms.lateral_inhibition.dynamics import MIN_BLOCK_SIZE
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.sheet.scenario import SheetScenario


@pytest.mark.parametrize("peak", [1e6, 1e8, 1e12, 1e16, -1e100])
@pytest.mark.parametrize("profile", ["box", "smooth"])
@pytest.mark.parametrize(("scenario_type", "shape", "r2"), [(HatScenario, (900,), 200), (SheetScenario, (24, 24), 3)])
def test_small_values_keep_their_precision(scenario_type, shape, r2, profile, peak):
    generator = np.random.default_rng(0)
    signal = generator.random(shape) * generator.choice([0, 1e-30, 1, 1, -1], shape)
    signal[-8:] *= 1e-20
    signal.flat[0] = peak
    params = {"r2": r2, "profile": profile, "activation": "linear", "t_max": 1}
    simulation = scenario_type.create_validated(
        data={"shape": "given", "values": signal}, params=params
    ).create_simulation()
    for unit, net in enumerate(simulation.advance_state(simulation.create_initial_state(), 1).net):
        terms = np.multiply(*simulation.get_window(simulation.signal, unit)).ravel()
        assert abs(net - math.fsum(terms)) <= 1e-9 * np.abs(terms).sum()


@pytest.mark.parametrize("peak", [1e8, 1e12, 1e16, 1e20])
def test_pixel_is_unaffected_by_a_distant_huge_value(peak):
    image = np.zeros((40, 40))
    image[0, 0], image[30, 30] = peak, 0.7
    assert sheet(image, t_max=1).net[0, 30, 30] == pytest.approx(0.07, rel=1e-9)


@pytest.mark.parametrize(("simulate", "shape"), [(mexican_hat, (60,)), (sheet, (30, 30))])
def test_wide_range_preserves_symmetry_exactly(simulate, shape):
    signal = 10 ** np.random.default_rng(1).uniform(-3, 0, shape)
    signal.flat[0] = 1e9
    activations = simulate(signal, activation="linear").activations[-1]
    for transform in (np.flip, np.flipud, np.transpose):
        assert np.array_equal(simulate(transform(signal), activation="linear").activations[-1], transform(activations))


def test_long_maxnet_run_keeps_the_first_and_last_iteration(monkeypatch):
    signal = [0.2, 0.4, 0.6, 0.8]
    complete = maxnet(signal, epsilon=0.2)
    monkeypatch.setattr("mexhat_gui.models.maxnet.results.MAX_HISTORY_VALUES", 19)
    with pytest.warns(UserWarning, match="Only t = 0 and t = 5"):
        abridged = maxnet(signal, epsilon=0.2)
    assert abridged.winners == [3]
    assert abridged.iterations == 5
    assert np.array_equal(abridged.activations, complete.activations[[0, -1]])
    assert np.array_equal(abridged.net, complete.net[-1:])


@pytest.mark.parametrize("index", [MIN_BLOCK_SIZE + offset for offset in (-3, -1, 0, 2, 499)])
def test_small_value_keeps_its_precision_across_block_boundaries(index):
    signal = np.zeros(MIN_BLOCK_SIZE + 500)
    signal[[0, index]] = 1e16, 0.7
    expected = np.convolve(signal, [-0.3] * 3 + [0.4] * 5 + [-0.3] * 3, mode="same")
    assert mexican_hat(signal, t_max=1).net[0] == pytest.approx(expected, rel=1e-9, abs=0)
