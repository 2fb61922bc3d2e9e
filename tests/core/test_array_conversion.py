"""Data frames and sparse matrices as arguments of the public functions."""

import datetime
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

import mexhat_gui
from mexhat_gui.core.errors import InputError
from mexhat_gui.datasets.patterns import PatternSource

COLUMNS = {"x": [1.0, 2.0, 9.0], "y": [5, 6, 0]}
ROWS = [[1, 5], [2, 6], [9, 0]]


@pytest.fixture(params=["pandas", "polars"])
def create_frame(request):
    return pytest.importorskip(request.param).DataFrame


def test_frame_trains_like_its_rows_and_keeps_its_names(create_frame):
    frame = create_frame(COLUMNS)
    assert np.array_equal(mexhat_gui.learn(frame, units=2).weights, mexhat_gui.learn(ROWS, units=2).weights)
    assert PatternSource.from_values(frame).columns == ("x", "y")


@pytest.mark.parametrize("function", [mexhat_gui.learn, mexhat_gui.train_kmeans])
def test_weight_columns_are_matched_by_name(create_frame, function):
    def train(weights):
        return function(create_frame(COLUMNS), weights=weights).weights.tolist()

    expected = train([[0, 7], [8, 1]])
    assert train([[7, 0], [1, 8]]) != expected
    assert train(create_frame({"y": [7, 1], "unit": ["a", "b"], "x": [0, 8]})) == expected
    assert train(create_frame({"w1": [0, 8], "w2": [7, 1]})) == expected
    with pytest.raises(InputError, match="missing: x"):
        train(create_frame({"y": [7, 1], "z": [0, 8]}))


def test_series_and_single_column_are_signals(create_frame):
    frame, expected = create_frame({"x": [0.1, 0.5, 0.2]}), mexhat_gui.maxnet([0.1, 0.5, 0.2]).activations
    assert np.array_equal(mexhat_gui.maxnet(frame).activations, expected)
    assert np.array_equal(mexhat_gui.maxnet(frame["x"]).activations, expected)


@pytest.mark.parametrize(
    ("cells", "expected_message"),
    [
        ([1.0, None, 2.0], "no missing values, but column z has one in row 2"),
        ([True, False, None], "no missing values, but column z has one in row 3"),
        (["tit", "jay", "tit"], "column z has “tit”; pass only numeric columns"),
        ([datetime.datetime(2020, 5, 1)] * 3, "column z has “2020-05-01"),
    ],
)
def test_invalid_column_is_named(create_frame, cells, expected_message):
    with pytest.raises(InputError, match=expected_message):
        mexhat_gui.learn(create_frame(COLUMNS | {"z": cells}))


def test_nullable_pandas_columns_are_numbers():
    frame = pytest.importorskip("pandas").DataFrame({"x": [1, 2, None], "y": [True, None, False]}).convert_dtypes()
    assert PatternSource.from_values(frame[:1]).values.array.tolist() == [[1, 1]]
    with pytest.raises(InputError, match="column y has one in row 2"):
        mexhat_gui.learn(frame[:2])


@pytest.mark.parametrize("matrix_type", [sparse.csr_array, sparse.coo_matrix, sparse.dok_array, sparse.lil_matrix])
def test_sparse_matrix_equals_the_dense_one(matrix_type):
    result = mexhat_gui.learn(matrix_type(np.array(ROWS)), weights=matrix_type(np.eye(2)))
    assert np.array_equal(result.weights, mexhat_gui.learn(ROWS, weights=np.eye(2)).weights)
    signal = matrix_type(np.array([[0, 1, 0.5]]))
    assert np.array_equal(mexhat_gui.maxnet(signal).activations, mexhat_gui.maxnet([0, 1, 0.5]).activations)


def test_huge_sparse_matrix_is_rejected_before_densifying():
    with pytest.raises(InputError, match="at most 20,000,000 numbers"):
        mexhat_gui.learn(sparse.coo_array((10**9, 10**9)))


def test_small_run_and_text_table_import_no_optional_library():
    script = (
        "import sys, mexhat_gui; from mexhat_gui.files.tables import parse_table_bytes; "
        "mexhat_gui.learn(parse_table_bytes(b'1,0\\n0,1', 'data').values, units=2); "
        "assert not {'pandas', 'polars', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
