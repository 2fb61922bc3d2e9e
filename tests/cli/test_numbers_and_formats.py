"""Fractions in flags, and the selection of a MAT-file's variable."""

from pathlib import Path

import pytest

from tests.files.tables.sample_files import ROWS, build_mat


def test_fractions_are_accepted_in_flags_patterns_and_weights(run_cli):
    command = 'learn --patterns "1/sqrt(4),-2/√4" --weights "1/2,1/2" --eta 1/2 --epochs 2/2 --format json'
    assert run_cli(command).json["weights"] == [[0.5, -0.25]]


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("learn --eta 1/0", "“1/0” divides by zero"),
        ("hat --c1 √-1", "“√-1” is the square root of a negative number"),
        ("learn --epochs 1/2", "epochs must be a whole number"),
        ("learn --weights 1/0,1", "--weights: In row 1, column 1, “1/0” divides by zero"),
        ("learn --weights 2020/1.csv", "Cannot read 2020/1.csv"),
    ],
)
def test_invalid_number_error_names_the_cause(run_cli, arguments, expected_message):
    result = run_cli(arguments)
    assert result.exit_code == 2
    assert expected_message in result.stderr


def test_sheet_flag_selects_a_variable(run_cli):
    Path("data.mat").write_bytes(build_mat({"X": ROWS, "W": [[7, 8]]}))
    assert run_cli("inspect data.mat --format json").json["values"] == ROWS
    assert run_cli("inspect data.mat --sheet W --format json").json["values"] == [[7, 8]]
