"""The flags, JSON keys and numbers of release 0.1.0, recorded from that release's command line."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

RELEASED = json.loads((Path(__file__).parent / "fixtures" / "release-0.1.0.json").read_bytes())


def compute_checksums(values):
    """The size, and two sums that depend on each value and on its index."""
    array = np.asarray(values, dtype=float).ravel()
    return [array.size, float(np.abs(array).sum()), float(array @ np.cos(np.arange(array.size)))]


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_every_released_flag_is_in_the_help(run_cli, command):
    flags = set(re.findall(r"--[a-z][a-z0-9-]*", run_cli(f"{command} --help").stdout))
    assert set(RELEASED["flags"][command]) - flags == set()


@pytest.mark.parametrize("command", RELEASED["keys"])
def test_every_released_json_key_is_printed(run_cli, command):
    assert set(RELEASED["keys"][command]) - set(run_cli(f"{command} --format json").json) == set()


@pytest.mark.parametrize("command", RELEASED["checksums"])
def test_run_gives_the_released_numbers(run_cli, command):
    result = run_cli(f"{command} --format json").json
    for key, expected in RELEASED["checksums"][command].items():
        assert compute_checksums(result[key]) == pytest.approx(expected, rel=1e-9, abs=1e-9), key
