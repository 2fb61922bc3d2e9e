"""Weights with a column for each unit, from the command line and from Python."""

import numpy as np
import pytest

from mexhat_gui import InputError, learn, train_kmeans

PATTERNS = [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]]
COLUMNS = [[0.2, 0.8], [0.6, 0.4], [0.5, 0.7], [0.9, 0.3]]
ROWS = np.transpose(COLUMNS).tolist()
SQUARE = [[1, 2], [3, 4]]


@pytest.mark.parametrize("command", ["learn", "kmeans"])
@pytest.mark.parametrize("argument", [f"'{COLUMNS}'", "-"])
def test_matrix_that_fits_only_by_columns_is_transposed_with_a_note(run_cli, command, argument):
    line = f"{command} --patterns '{PATTERNS}' --format json --weights"
    result = run_cli(f"{line} {argument}", b".2 .8\n.6 .4\n.5 .7\n.9 .3\n")
    assert result.json == run_cli(f"{line} '{ROWS}'").json
    assert "4 × 2 weights are read with a column for each unit" in result.stderr


@pytest.mark.parametrize(("layout", "expected"), [("auto", SQUARE), ("rows", SQUARE), ("columns", [[1, 3], [2, 4]])])
def test_square_matrix_is_read_by_rows_unless_columns_are_selected(run_cli, layout, expected):
    result = run_cli(f"learn --weights '{SQUARE}' --weights-layout {layout} --epochs 0 --format json")
    assert result.json["weights"] == expected
    assert result.stderr == ""
    assert learn([[0, 5]], weights=SQUARE, weights_layout=layout, epochs=0).weights.tolist() == expected


@pytest.mark.parametrize("train", [learn, train_kmeans])
def test_python_warns_of_a_transposition(train):
    with pytest.warns(UserWarning, match="a column for each unit") as warnings:
        result = train(PATTERNS, weights=COLUMNS)
    assert warnings[0].filename == __file__
    assert np.array_equal(result.weights, train(PATTERNS, weights=ROWS).weights)


@pytest.mark.parametrize(
    ("weights", "layout", "expected"), [(COLUMNS, "rows", "4 numbers in a row"), (ROWS, "columns", "must have 4 rows")]
)
def test_selected_layout_that_does_not_fit_is_rejected(weights, layout, expected):
    with pytest.raises(InputError, match=expected):
        learn(PATTERNS, weights=weights, weights_layout=layout)
