"""The kernel's weights and the `DynamicsConfig` for a set of parameters."""

import math

import numpy as np

from mexhat_gui.algorithms.lateral_inhibition.dynamics import Activation, DynamicsConfig, Method
from mexhat_gui.algorithms.lateral_inhibition.net_input import Boundary
from mexhat_gui.algorithms.lateral_inhibition.parameters import HatParameters, SummationMethod
from mexhat_gui.core.arrays import FloatArray


def build_dynamics_config(params: HatParameters, method: SummationMethod = "sums") -> DynamicsConfig:
    """Convert `params` for the compiled functions. The smooth profile always uses the window method."""
    return DynamicsConfig(
        r1=params.r1,
        x_max=params.x_max,
        boundary=Boundary[params.boundary.upper()],
        method=Method.WINDOW if params.profile == "smooth" else Method[method.upper()],
        activation=Activation[params.activation.upper()],
        gain=params.gain,
        threshold=params.threshold,
        hold=params.hold,
    )


def compute_kernel_radius(params: HatParameters) -> int:
    """Return the largest distance that has a weight. R2 must be finite. The smooth profile ends at 3 σ."""
    return int(params.r2) if params.profile == "box" else math.ceil(3 * _compute_sigma(params.r2))


def compute_radial_profile(params: HatParameters, radius: float) -> FloatArray:
    """Return, for each distance, 1 within `radius` and 0 beyond it, or the Gaussian of the same height and area."""
    distances = np.arange(compute_kernel_radius(params) + 1)
    if params.profile == "box":
        return (distances <= radius).astype(np.float64)
    return np.exp(-0.5 * (distances / _compute_sigma(radius)) ** 2)


def compute_kernel_weights(params: HatParameters) -> FloatArray:
    """Return the weight at each distance, from 0."""
    return combine_profiles(
        compute_radial_profile(params, params.r1), compute_radial_profile(params, params.r2), params.c1, params.c2
    )


def combine_profiles(inner: FloatArray, outer: FloatArray, c1: float | FloatArray, c2: float) -> FloatArray:
    """Return the kernel for the radial profiles of R1 (`inner`) and R2 (`outer`)."""
    return c1 * inner + c2 * (outer - inner)


def _compute_sigma(radius: float) -> float:
    """Return σ of the Gaussian of height 1 whose area is that of a box of 2 `radius` + 1 units."""
    return (2 * radius + 1) / math.sqrt(2 * math.pi)
