"""The command line applies the models' defaults and limits, and states the values that it used."""

import numpy as np
import pytest

from mexhat_gui.datasets.patterns import PatternSource
from tests.models.learning.test_defaults import EXPECTED_WEIGHTS, PATTERNS, WEIGHTS


def test_textbook_exercise_needs_no_options(run_cli):
    command = f'learn --patterns "{PATTERNS}" --weights "{WEIGHTS}" --eta 0.6 --epochs 1'
    np.testing.assert_allclose(run_cli(f"{command} --format json").json["weights"], EXPECTED_WEIGHTS)
    assert "match euclidean and order listed" in run_cli(command).stdout
    assert "match euclidean and order listed" in run_cli(f"{command} --seeds 2").stdout


def test_scaled_patterns_are_not_binary(run_cli):
    assert run_cli('learn --patterns "[[2,9],[9,2]]" --scale range --format json').json["match"] == "euclidean"


@pytest.mark.parametrize("flags", ["--epochs 1000", "--epochs 1 --seeds 1000"])
def test_excessive_run_is_refused_before_generating_patterns(run_cli, monkeypatch, flags):
    monkeypatch.setattr(PatternSource, "_generate_patterns", lambda patterns: pytest.fail("patterns were generated"))
    assert "the limit is" in run_cli(f"learn --n 20000 --dimensions 1000 --units 1024 {flags}").stderr


def test_abridged_maxnet_result_numbers_its_iterations(run_cli, monkeypatch):
    monkeypatch.setattr("mexhat_gui.models.maxnet.results.MAX_HISTORY_VALUES", 19)
    command = "maxnet --signal 0.2,0.4,0.6,0.8 --epsilon 0.2"
    output = run_cli(command)
    assert "Only t = 0 and t = 5" in output.stderr
    assert "Outcome at t = 5: winner" in output.stdout
    for table, expected_steps in (("activations", ["0", "5"]), ("net", ["5"])):
        rows = run_cli(f"{command} --format csv --only {table}").stdout.splitlines()[1:]
        assert [row.split(",")[0] for row in rows] == expected_steps
