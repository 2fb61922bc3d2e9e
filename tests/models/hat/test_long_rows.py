"""A long row is updated in blocks, and the result's net inputs and bubbles are computed on first use."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

import mexhat_gui
from mexhat_gui.algorithms.lateral_inhibition.dynamics import MIN_BLOCK_SIZE
from mexhat_gui.algorithms.lateral_inhibition.net_input import convert_to_float
from mexhat_gui.algorithms.lateral_inhibition.simulation import PAD_MODES, Boundary
from tests.models.scenarios import ACTIVATIONS
from tests.models.test_jit import run_interpreted


@pytest.mark.parametrize("method", ["sums", "window", "loops"])
@pytest.mark.parametrize("boundary", ["zero", "wrap", "reflect"])
@pytest.mark.parametrize(("r2", "unit_count"), [(5, 3 * MIN_BLOCK_SIZE + 2), (5, 2 * MIN_BLOCK_SIZE), (70, 3400)])
def test_blocks_join_without_a_seam(method, boundary, r2, unit_count):
    signal = np.random.default_rng(r2).random(unit_count)
    signal[MIN_BLOCK_SIZE - 100 : MIN_BLOCK_SIZE + 100] *= 1e-12
    signal += signal[::-1]
    parameters = {"r1": 2, "r2": r2, "c1": 0.4, "c2": -0.5 / r2, "hold": 0.1, "t_max": 3}
    result = mexhat_gui.mexican_hat(signal, boundary=boundary, method=method, **parameters)
    kernel = np.pad(np.full(5, 0.4), r2 - 2, constant_values=-0.5 / r2)
    for x, net, next_x in zip(result.activations, result.net, result.activations[1:], strict=False):
        padded = np.pad(x, r2, PAD_MODES[Boundary[boundary.upper()]])
        magnitudes = np.convolve(padded, np.abs(kernel), "valid") + 0.1 * signal
        assert (np.abs(net - np.convolve(padded, kernel, "valid") - 0.1 * signal) <= 1e-9 * magnitudes).all()
        assert np.array_equal(next_x, np.clip(net, 0, 2))
        assert np.array_equal(next_x, next_x[::-1])


@pytest.mark.parametrize("parameters", [{}, {"hold": 0.5}, {"method": "loops"}, {"profile": "smooth"}])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_numpy_and_compiled_loops_give_the_same_bits(activation, parameters):
    generator, size = np.random.default_rng(0), MIN_BLOCK_SIZE // 2
    noise, tenths = generator.random(size), generator.integers(-2, 9, size) / 10  # sums of tenths often cancel
    signal = np.concatenate([noise, np.zeros(2 * size), tenths, 10 ** generator.uniform(-40, 0, size), 1e-12 * tenths])

    def serialize_result():
        result = mexhat_gui.mexican_hat(signal, activation=activation, boundary="wrap", t_max=4, **parameters)
        return result.activations.tobytes(), result.net.tobytes(), result.outcome

    assert run_interpreted(serialize_result) == serialize_result()


@pytest.mark.parametrize(
    ("values", "parameters", "expected"),
    [
        ([0.7, 0.7, 0.7], {"c1": 0.6, "c2": -0.3 - 1e-16}, 0),
        ([0.5, -1, 0.5], {"c1": 0.3, "c2": -0.3}, -0.6),
        ([0, 1e-30, 0], {"c1": 0.5, "c2": -0.3}, 5e-31),
    ],
)
def test_cancellation_is_corrected_among_silent_windows(values, parameters, expected):
    signal = np.concatenate([[1], np.zeros(50), values, np.zeros(50)])
    net = mexhat_gui.mexican_hat(signal, r1=0, r2=1, t_max=1, **parameters).net[0]
    assert net[52] == pytest.approx(expected, rel=1e-12, abs=0)
    assert not net[55:].any()


def test_row_of_100000_units_does_not_import_numba():
    program = "import sys, mexhat_gui; mexhat_gui.mexican_hat([0.1, 0.5] * 50_000); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_vectorizable_conversion_rounds_as_float_does():
    values = np.random.default_rng(0).integers(-(2**63), 2**63, 200) >> np.arange(200) % 64
    for value in (*values, *np.array([0, -1, 2**31, 2**32, 2**53 + 1, 2**53 + 3, 2**63 - 1, -(2**63)])):
        assert convert_to_float(value) == float(value)


@pytest.mark.parametrize("parameters", [{}, {"kernel": [-0.1, 0.5, 0.3]}, {"r2": np.inf, "c2": -0.01}])
def test_lazy_attributes_ignore_later_changes_to_the_arrays(parameters):
    signal = np.array([0, 0.5, 0.8, 1, 0.8, 0.5, 0])
    expected, result = (mexhat_gui.mexican_hat(signal, **parameters) for _ in range(2))
    expected_net, expected_bubbles = expected.net.tolist(), expected.bubbles
    assert expected_bubbles
    signal[:] = result.activations[:] = 0
    result = pickle.loads(pickle.dumps(result))
    assert (result.net.tolist(), result.bubbles) == (expected_net, expected_bubbles)
