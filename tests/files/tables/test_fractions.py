"""Fractions and square roots in tables, and the dates that resemble them."""

import math

import pytest

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import parse_table

ROOT = math.sqrt(2)


def build_csv(name, cells):
    return f"{name},level\n" + "".join(f"{cell},{index}.5\n" for index, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/2,1/2", [[0.5, 0.5]]),
        ("0,1/2", [[0, 0.5]]),
        ("1/2,0\n0,1/2", [[0.5, 0], [0, 0.5]]),
        ("1/5 2/5 3/5", [[0.2, 0.4, 0.6]]),
        ("1/5\n2/5\n3/5", [[0.2], [0.4], [0.6]]),
        ("1/2,1/2;0,1", [[0.5, 0.5], [0, 1]]),
        ("1/2 1/2; 0 1", [[0.5, 0.5], [0, 1]]),
        ("1 / 2, ½", [[0.5, 0.5]]),
        ("a;b\n0,5;1/4\n1,5/2;1", [[0.5, 0.25], [0.75, 1]]),
        ("sqrt(2) √2\n1 0", [[ROOT, ROOT], [1, 0]]),
        ("[[1/sqrt(2), -1/√2], [0, 1]]", [[1 / ROOT, -1 / ROOT], [0, 1]]),
        ("((√2, 1/(2√2)), (sqrt(1/4), (√2)/2))", [[ROOT, 1 / (2 * ROOT)], [0.5, ROOT / 2]]),
        ("np.array([np.sqrt(2), 1/2])", [[ROOT, 0.5]]),
        ("(1/2, 1/4)", [[0.5, 0.25]]),
    ],
)
def test_expression_is_a_number_in_every_layout(text, expected):
    assert parse_table(text).extract_matrix().tolist() == expected


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("1 2\n3 1/0", "In row 2, column 2, “1/0” divides by zero"),
        ("√-1, 2", "In row 1, column 1, “√-1” is the square root of a negative number"),
        ("1/2√2, 2", "is ambiguous; put the denominator in parentheses"),
        (build_csv("visit", [f"{day}/5" for day in range(1, 13)]), "“1/5” may be a date or a fraction"),
        ("city,1/5,2/5,3/5\nOslo,3,4,5\nRome,7,8,9", "“1/5” may be a date or a fraction"),
    ],
)
def test_undefined_or_ambiguous_cell_is_an_error(text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        parse_table(text).extract_features()


@pytest.mark.parametrize("repeat_count", [1, 1000])  # 1000 reaches the fast path
@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("a", ["1/5/2020", "2/5/2020", "3/5/2020"]),
        ("a", ["1/5/2020", "2/5", "3/5"]),
        ("a", ["09/11", "10/11", "11/11"]),
        ("a", ["1/2020", "2/2020", "3/2020"]),
        ("a", ["2019/20", "2020/21", "2021/22"]),
        *((name, ["1/5", "2/5", "3/5"]) for name in ("Date", "day", "start_date", "visitDate", "Datum", "dd/mm")),
    ],
)
def test_date_column_is_not_a_feature(name, cells, repeat_count):
    features = parse_table(build_csv(name, cells * repeat_count)).extract_features()
    assert features.columns == ("level",)
    assert features.labels[:3] == tuple(cells)


@pytest.mark.parametrize("name", ["x1", "share", "update"])
def test_short_column_of_fractions_is_a_feature(name):
    features = parse_table(build_csv(name, ["1/5", "2/5", "3/5"])).extract_features()
    assert features.values[:, 0].tolist() == [0.2, 0.4, 0.6]
    assert any("If it holds dates" in note for note in features.notes) == (name != "x1")


def test_long_column_is_fractions_if_one_cell_cannot_be_a_date():
    assert (
        parse_table(build_csv("share", ["1/5"] * 11 + ["0.2"])).extract_features().values[:, 0].tolist() == [0.2] * 12
    )


def test_row_of_dates_is_a_header():
    assert parse_table("city,1/5/2020,2/5/2020\nOslo,3,4\nRome,7,8").extract_matrix().tolist() == [[3, 4], [7, 8]]
