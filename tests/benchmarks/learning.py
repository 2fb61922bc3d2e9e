"""Learning compared with R's kohonen and MiniSom, and each rule by itself."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from minisom import MiniSom

from mexhat_gui import learn
from mexhat_gui.models.learning.rules import Rule
from tests.benchmarks.measure import compare_with_limit, compare_with_peer, format_duration, measure_min_cpu_time

PATTERN_COUNT, EPOCH_COUNT = 5000, 100
MINISOM_EPOCH_COUNT = 4  # its time is then scaled up, since every epoch costs the same
ROUND_COUNT = 4  # the sides alternate, because the machine's speed varies
MIN_KOHONEN_SPEEDUP = 4
MAX_BUBBLE_TIME_RATIO = 8

KOHONEN_SCRIPT = """
if (!requireNamespace("kohonen", quietly = TRUE)) quit()
arguments <- commandArgs(TRUE); n <- as.numeric(arguments[-(1:2)])
x <- as.matrix(read.table(arguments[1])); grid <- kohonen::somgrid(n[1], n[2], arguments[2])
train <- function() kohonen::som(x, grid, rlen = n[3], radius = c(n[4], 0), mode = "online")
cat(sum(system.time(train())[1:2]))
"""


def run_benchmarks():
    yield from _compare_plain_rule()
    yield from _compare_maps()
    patterns = _generate_patterns(2)
    measure_plain = partial(_measure_learning, patterns, units=15)
    for rule in (rule.name.lower() for rule in Rule if rule != Rule.PLAIN):
        seconds, plain_seconds = _alternate_measurements(partial(measure_plain, rule=rule), measure_plain)
        max_seconds = MAX_BUBBLE_TIME_RATIO * plain_seconds if rule == "bubble" else None
        row = compare_with_limit(f"{rule}, 500,000 presentations, 15 units in 2-D", seconds, max_seconds)
        yield row._replace(peer=f"plain {format_duration(plain_seconds)}", ratio=f"{seconds / plain_seconds:.1f}×")


def _compare_plain_rule():
    for unit_count, dimension_count in ((6, 2), (15, 2), (90, 2), (12, 13), (6, 48), (25, 30), (90, 48)):
        patterns = _generate_patterns(dimension_count)
        description = f"learn, 500,000 presentations, {unit_count} units in {dimension_count}-D"
        seconds, peer_seconds = _alternate_measurements(
            partial(_measure_learning, patterns, units=unit_count),
            partial(_measure_kohonen, patterns, unit_count, 1, 0),
        )
        yield compare_with_peer(description, seconds, "kohonen", peer_seconds, MIN_KOHONEN_SPEEDUP)
        if unit_count == 15:
            yield compare_with_peer(description, seconds, "MiniSom", _measure_minisom(patterns, 15, 1, sigma=0.5), 200)


def _compare_maps():
    """Both programs shrink the radius linearly to 0. kohonen moves only the units within it, and `learn` a Gaussian."""
    for topology, column_count, row_count, dimension_count in (
        ("grid", 10, 10, 2),
        ("hexagonal", 10, 10, 2),
        ("hexagonal", 3, 2, 48),
        ("hexagonal", 5, 5, 13),
        ("hexagonal", 10, 9, 48),
    ):
        patterns, radius = _generate_patterns(dimension_count), 0.3 * column_count
        description = f"som, 500,000 presentations, {column_count} × {row_count} {topology} in {dimension_count}-D"
        shape = {"topology": topology, "units": column_count * row_count, "grid_columns": column_count}
        peer_topology = "rectangular" if topology == "grid" else topology
        seconds, peer_seconds = _alternate_measurements(
            partial(_measure_learning, patterns, rule="som", schedule="linear", **shape),
            partial(_measure_kohonen, patterns, column_count, row_count, radius, peer_topology),
        )
        yield compare_with_peer(description, seconds, "kohonen", peer_seconds, MIN_KOHONEN_SPEEDUP)
        if topology == "grid":
            yield compare_with_peer(description, seconds, "MiniSom", _measure_minisom(patterns, 10, 10, radius), 30)


def _alternate_measurements(measure, measure_peer):
    """Return each side's least time in ROUND_COUNT rounds. The peer's is None if it is not installed."""
    times, peer_times = zip(*((measure(), measure_peer()) for _ in range(ROUND_COUNT)), strict=True)
    return min(times), None if None in peer_times else min(peer_times)


def _measure_learning(patterns, **params):
    return measure_min_cpu_time(partial(learn, patterns, epochs=EPOCH_COUNT, **params), repeat_count=2)


def _generate_patterns(dimension_count):
    random = np.random.default_rng(0)
    centers = random.random((15, dimension_count))
    return centers[np.arange(PATTERN_COUNT) % 15] + 0.03 * random.normal(size=(PATTERN_COUNT, dimension_count))


def _measure_kohonen(patterns, column_count, row_count, radius, topology="rectangular"):
    """Return the CPU time measured inside R, which excludes start-up and reading the data, or None without R."""
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as directory:
        script, data = Path(directory, "train.R"), Path(directory, "patterns.txt")
        script.write_text(KOHONEN_SCRIPT)
        np.savetxt(data, patterns)
        command = ["Rscript", script, data, topology, *map(str, (column_count, row_count, EPOCH_COUNT, radius))]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(output) if output else None


def _measure_minisom(patterns, column_count, row_count, sigma):
    def train():
        som = MiniSom(column_count, row_count, patterns.shape[1], sigma=sigma, learning_rate=0.1, random_seed=0)
        som.train(patterns, MINISOM_EPOCH_COUNT * PATTERN_COUNT, random_order=True)

    return measure_min_cpu_time(train, repeat_count=3) * EPOCH_COUNT / MINISOM_EPOCH_COUNT
