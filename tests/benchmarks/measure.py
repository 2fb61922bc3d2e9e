"""Timing functions, and the rows of the printed table."""

import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

FRAME_SECONDS = 1 / 60


class BenchmarkRow(NamedTuple):
    description: str
    measured: str
    peer: str = ""
    ratio: str = ""
    goal: str = ""
    meets_goal: bool = True

    def __str__(self):
        line = f"{self.description:<58}{self.measured:>11}  {self.peer:<26}{self.ratio:>7}  {self.goal}"
        return line.rstrip() + ("" if self.meets_goal else "  MISSED")


def measure_min_cpu_time(function, repeat_count=7):
    """Return the minimum CPU time of `repeat_count` calls, which other processes affect least."""
    times = []
    for _ in range(repeat_count):
        start_time = time.process_time()
        function()
        times.append(time.process_time() - start_time)
    return min(times)


def create_process_environment(directory):
    """Return an environment that keeps user data and bytecode in `directory`. An installed package has bytecode."""
    bytecode_directory = str(Path(directory, "bytecode"))
    return os.environ | {
        "XDG_DATA_HOME": directory,
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": bytecode_directory,
    }


def measure_process_time(command, environment):
    """Return the wall-clock time of `command`, whose output is discarded."""
    start_time = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start_time


def format_duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def compare_with_peer(description, seconds, peer_name, peer_seconds, min_speedup=None):
    """Return a row with the speedup over a peer. `peer_seconds` is None if the peer is not installed."""
    if peer_seconds is None:
        return BenchmarkRow(description, format_duration(seconds), f"{peer_name} is not installed")
    speedup, peer = peer_seconds / seconds, f"{peer_name} {format_duration(peer_seconds)}"
    row = BenchmarkRow(description, format_duration(seconds), peer, f"{speedup:.1f}×")
    return row if min_speedup is None else row._replace(goal=f"{min_speedup}×", meets_goal=speedup >= min_speedup)


def compare_with_limit(description, seconds, max_seconds=None):
    """Return a row whose goal is `max_seconds`, if that is given."""
    row = BenchmarkRow(description, format_duration(seconds))
    if max_seconds is None:
        return row
    return row._replace(goal=format_duration(max_seconds), meets_goal=seconds <= max_seconds)
