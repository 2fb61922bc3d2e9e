"""Benchmarks the three summation methods."""

import time
from dataclasses import dataclass

import numpy as np

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import set_jit_threshold
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.datasets.signals import SignalSource
from mexhat_gui.models.hat.scenario import HatScenario, RowParameters

METHODS = ("loops", "window", "sums")
UNIT_COUNTS = (100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
RADII = (2, 5, 10, 20, 50, 100, 200, 500, 1_000)
FIXED_UNIT_COUNT, FIXED_RADIUS = 10_000, 100


@dataclass(frozen=True, eq=False)
class MethodTimings:
    """The result of `time_methods`."""

    by_units: FloatArray  # seconds per iteration, for each [METHODS, UNIT_COUNTS] at FIXED_RADIUS
    by_radius: FloatArray  # for each [METHODS, RADII] at FIXED_UNIT_COUNT
    max_difference: float  # the largest difference between two methods' net inputs


def time_methods(progress: ProgressCallback = ignore_progress) -> MethodTimings:
    """Time each compiled method for a range of unit counts and of radii."""
    sizes = [(unit_count, FIXED_RADIUS) for unit_count in UNIT_COUNTS] + [(FIXED_UNIT_COUNT, r2) for r2 in RADII]
    seconds = np.empty((len(METHODS), len(sizes)))
    max_difference = 0.0
    with set_jit_threshold(0):
        for index, (unit_count, r2) in enumerate(sizes):
            progress(index / len(sizes))
            seconds[:, index], net_inputs = zip(
                *(_time_method(unit_count, r2, method) for method in METHODS), strict=True
            )
            max_difference = max(max_difference, float(np.ptp(net_inputs, axis=0).max()))
    return MethodTimings(seconds[:, : len(UNIT_COUNTS)], seconds[:, len(UNIT_COUNTS) :], max_difference)


def _time_method(unit_count: int, r2: int, method: str) -> tuple[float, FloatArray]:
    """Return the shortest time per iteration in five runs, and the first iteration's net input."""
    step_count, r1 = max(1, 20_000 // unit_count), r2 // 2
    params = RowParameters.create_validated(
        r1=r1, r2=r2, c1=2 / (2 * r1 + 1), c2=-0.5 / r2, t_max=step_count, method=method, boundary="wrap"
    )
    simulation = HatScenario.create_validated(
        data=SignalSource.create_validated(shape="random", n=unit_count), params=params
    ).create_simulation()
    min_seconds = np.inf
    for _ in range(5):
        start_time = time.perf_counter()
        _, net_inputs = simulation.compute_history(step_count)
        min_seconds = min(min_seconds, time.perf_counter() - start_time)
    return min_seconds / step_count, net_inputs[0]
