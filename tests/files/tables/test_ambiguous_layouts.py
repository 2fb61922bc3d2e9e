"""Ambiguous layouts: data rows that resemble comments, and headers that resemble data."""

import pytest

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import parse_table


@pytest.mark.parametrize(
    ("text", "columns", "values"),
    [
        ("name,x,y\n#1,1,2\n%a,3,4\nb,5,6", ("x", "y"), [[1, 2], [3, 4], [5, 6]]),
        ("#ff0000;1;2\n#00ff00;3;4", ("2", "3"), [[1, 2], [3, 4]]),
        ("x,y\n1,2\n#3,4\n# a, 7\n5,6", ("x", "y"), [[1, 2], [5, 6]]),
        ("# of legs,mass,class\n4,2,1\n2,4,2", ("# of legs", "mass"), [[4, 2], [2, 4]]),
        ("#id,mass,class\n7,2,1\n9,4,2", ("mass",), [[2], [4]]),
        ("# made by numpy\n# id x class\n7 2 1\n9 4 2", ("x",), [[2], [4]]),
        ("# Measured by Al, in May\n1,2\n3,4", ("1", "2"), [[1, 2], [3, 4]]),
        ("# a,b\nx,y\n1,2\n3,4", ("x", "y"), [[1, 2], [3, 4]]),
        ('name,w,rooms\nA,3.250,"1,2"\nB,4.500,hall\nC,2.750,attic', ("w",), [[3.25], [4.5], [2.75]]),
        ("town;pop\nA;1.234\nB;1.345.678\nC;999", ("pop",), [[1234], [1345678], [999]]),
        ("country,2019,2020\nA,1.5,2.5\nB,2,3", ("2019", "2020"), [[1.5, 2.5], [2, 3]]),
        ("A,2019,2020\nB,1990,1991", ("2", "3"), [[2019, 2020], [1990, 1991]]),
        ("x,y,genres\n1,2,a|b\n3,4,c|d\n5,6,e", ("x", "y"), [[1, 2], [3, 4], [5, 6]]),
        ("1,2,a; b\n3,4,c; d", ("1", "2"), [[1, 2], [3, 4]]),
        ("x|y|note\n1,5|2|a; b\n3|4|c; d", ("x", "y"), [[1.5, 2], [3, 4]]),
        ("0,5;a\n1,5;b", ("1",), [[0.5], [1.5]]),
        ("Messreihe\nWert\n0,1\n0,2", ("Wert",), [[0.1], [0.2]]),
        ("Table 1\n1 2\n3 4", ("1", "2"), [[1, 2], [3, 4]]),
        ("     x    y\n0  1.5  2.0\n1  3.0  4.0", ("x", "y"), [[1.5, 2], [3, 4]]),
        ('"V1" "V2"\n"1" 1.5 2\n"2" 3 4', ("V1", "V2"), [[1.5, 2], [3, 4]]),
    ],
)
def test_ambiguous_layout_yields_expected_columns_and_values(text, columns, values):
    features = parse_table(text).extract_features()
    assert (features.columns, features.values.tolist()) == (columns, values)


def test_comment_between_data_rows_is_reported():
    assert "Skipped as a comment: row 3." in parse_table("x,y\n1,2\n#3,4\n5,6").extract_features().notes


@pytest.mark.parametrize("error", ["#NAME?", "#NULL!", "#SPILL!"])
def test_spreadsheet_error_is_missing_value(error):
    assert parse_table(f"0.1\n{error}\n0.3").extract_signal().dropped_rows == (2,)


def test_decimal_commas_are_preserved_in_brackets():
    assert parse_table("[0,5 0,8 1,0]").extract_signal().values.tolist() == [0.5, 0.8, 1]
    assert parse_table("[1 ,2 ,3]").extract_signal().values.tolist() == [1, 2, 3]


def test_semicolon_separated_pairs_are_valid_signal_but_ambiguous_matrix():
    table = parse_table("1,0;0,1")
    assert table.extract_signal().values.tolist() == [1, 0.1]
    with pytest.raises(InputError, match="ambiguous"):
        table.extract_matrix()
