"""Public data sets, which are not part of the project. MEXHAT_REAL_DATA names their directory."""

import os
from pathlib import Path

import pytest

from mexhat_gui.files.tables import parse_table_bytes

DATA_DIRECTORY = Path(os.environ.get("MEXHAT_REAL_DATA", ""))
pytestmark = pytest.mark.skipif(not os.environ.get("MEXHAT_REAL_DATA"), reason="MEXHAT_REAL_DATA is not set")


def read_data_file(name, sheet=None):
    return parse_table_bytes((DATA_DIRECTORY / name).read_bytes(), name, sheet)


@pytest.mark.parametrize(
    ("name", "shape", "label", "first_values"),
    [
        ("iris_uci.csv", (150, 4), "5", [5.1, 3.5, 1.4, 0.2]),
        ("faithful.csv", (272, 2), None, [3.6, 79]),
        ("penguins.csv", (342, 5), "species", [39.1, 18.7, 181, 3750, 2007]),
        ("s1.txt", (5000, 2), None, [664159, 550946]),
        ("s1-cb.txt", (15, 2), None, [604328, 574379]),
        ("unbalance.data.gz", (6500, 2), None, [151700, 351102]),
        ("unbalance.labels0.gz", (6500, 1), None, [1]),
        ("zoo.data", (101, 16), "type", [1, 0, 0, 1]),
        ("jetsSharks.csv", (27, 14), "1", [1, 0, 1, 0, 0]),
        ("Letters10x8Binary.csv", (26, 80), None, [0, 0, 1, 1]),
        ("test1.csv", (32, 5), "CLONE", [1, 1, 8.95, 21, 12.5]),
        ("datasets.xlsx", (32, 11), None, [21, 6, 160]),
        ("clusterable_data.npy", (2309, 2), None, [-0.121535, -0.228763]),
    ],
)
def test_real_file_has_expected_shape_label_and_values(name, shape, label, first_values):
    features = read_data_file(name).extract_features()
    assert (features.values.shape, features.label) == (shape, label)
    assert features.values[0, : len(first_values)] == pytest.approx(first_values, abs=1e-6)


@pytest.mark.parametrize(("sheet", "shape"), [("chickwts", (71, 1)), ("quakes", (1000, 5))])
def test_other_sheets_can_be_selected(sheet, shape):
    assert read_data_file("datasets.xlsx", sheet).extract_features().values.shape == shape


def test_nile_signal_excludes_time_axis():
    table = read_data_file("Nile.csv")
    assert table.extract_signal().columns == ("value",)
    assert table.extract_signal("value").values[:3].tolist() == [1120, 1160, 963]
