"""Each presentation and each epoch's error, from the command line and from Python."""

import csv
import io
import tracemalloc
from itertools import islice

import numpy as np
import pytest

from mexhat_gui import generate_patterns, learn
from mexhat_gui.files.report import build_report, iterate_report_chunks
from mexhat_gui.files.table_formats import TABLE_FORMATS
from tests.models.scenarios import create_learning_scenario

PATTERNS = [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]]
WEIGHTS = [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]]
COMMAND = f"learn --patterns '{PATTERNS}' --weights '{WEIGHTS}' --eta 0.6 --eta-decay 0.5 --epochs 2"
EXPECTED_STEPS = [  # step, epoch, pattern, η, scores, winner, weights
    [1, 1, 1, 0.6, 1.86, 0.98, 2, 0.2, 0.6, 0.5, 0.9, 0.92, 0.76, 0.28, 0.12],
    [2, 1, 2, 0.6, 0.66, 2.2768, 1, 0.08, 0.24, 0.2, 0.96, 0.92, 0.76, 0.28, 0.12],
    [3, 1, 3, 0.6, 1.8656, 0.6768, 2, 0.08, 0.24, 0.2, 0.96, 0.968, 0.304, 0.112, 0.048],
    [4, 1, 4, 0.6, 0.7056, 2.724288, 1, 0.032, 0.096, 0.68, 0.984, 0.968, 0.304, 0.112, 0.048],
    [5, 2, 1, 0.3, 3.184896, 0.500288, 2, 0.032, 0.096, 0.68, 0.984, 0.9776, 0.5128, 0.0784, 0.0336],
]


def test_command_prints_the_textbook_steps(run_cli):
    header, *rows = csv.reader(io.StringIO(run_cli(f"{COMMAND} --only steps --format csv").stdout))
    assert header[:9] == ["Step", "Epoch", "Pattern", "η", "Score 1", "Score 2", "Winner", "w1_1", "w1_2"]
    assert len(rows) == 8
    np.testing.assert_allclose(np.array(rows[:5], dtype=float), EXPECTED_STEPS)


@pytest.mark.parametrize("table_format", TABLE_FORMATS)
def test_every_format_has_the_steps_and_the_errors(run_cli, table_format):
    assert "0.6332" in run_cli(f"{COMMAND} --only steps --format {table_format}").stdout.replace("33199", "332")
    command = f"learn --patterns [[4]] --weights [[0]] --eta 0.5 --epochs 3 --format {table_format} --only errors"
    assert "0.25" in run_cli(command).stdout


def test_python_steps_can_be_read_in_any_order():
    steps = learn(PATTERNS, weights=WEIGHTS, eta=0.6, eta_decay=0.5, epochs=2).steps
    for index in (4, 0, 1, 1, -5):
        step = steps[index]
        actual = [step.epoch + 1, step.pattern + 1, step.eta, *step.scores, step.winner + 1, *step.weights.ravel()]
        np.testing.assert_allclose(actual, EXPECTED_STEPS[index % 8][1:])
        step.weights[:] = 0
    assert [step.winner for step in steps] == [1, 0] * 4


@pytest.mark.parametrize("rule", ["conscience", "frequency", "relocate", "gas"])
def test_steps_and_errors_agree_with_shorter_runs(rule):
    patterns, params = generate_patterns(n=20), {"rule": rule, "units": 5, "init": "random"}
    result = learn(patterns, epochs=3, **params)
    assert result.errors.tolist() == [learn(patterns, epochs=count, **params).error for count in (1, 2, 3)]
    assert np.array_equal(result.steps[-1].weights, result.weights)
    assert [step.biased_scores.argmin() for step in result.steps] == [step.winner for step in result.steps]


def test_steps_index_the_given_rows_and_mark_an_extra_point():
    with pytest.warns(UserWarning, match="left out"):
        result = learn([[0, 0], [0, 1]], epochs=1, events=[{"kind": "present", "step": 1, "point": [1, 0]}])
    assert [step.pattern for step in result.steps] == [1, -1]
    assert result.errors.tolist() == [result.error]


@pytest.mark.parametrize("table", ["steps", "errors"])
def test_run_of_zero_epochs_has_no_rows(run_cli, table):
    assert run_cli(f"learn --epochs 0 --only {table} --format json").json["rows"] == []


def test_steps_are_written_without_holding_the_run():
    report = build_report(create_learning_scenario(generate_patterns(n=100), units=50, epochs=2000))
    tracemalloc.start()
    try:
        chunks = list(islice(iterate_report_chunks(report, "csv", "steps"), 3))
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert chunks[1].startswith("1,1,")
    assert peak_bytes < 10e6  # all the rows take 240 MB
