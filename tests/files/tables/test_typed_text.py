"""Parsing of typed or pasted text."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import parse_table


@pytest.mark.parametrize(
    "text",
    [
        "0.1, -0.2, 3",
        "0.1,-0.2,3",
        "0.1 −0.2 3",
        "0,1; -0,2; 3",
        "0,1 -0,2 3",
        "0,1\t-0,2\t3\r\n",
        "[0.1, -0.2,\n 3]",
        "[0.1 ,-0.2 ,3]",
        "x = np.array([.1, -2e-1, 3.])",
        "signal,0.1,-0.2,3",
        "a,b,c\n0.1,-0.2,3",
        "0.1\n-0.2\n3",
        "0.1\n\n-0.2\n\n3\n\n",
        "0,1\n-0,2\n3",
        "Höhe\n0,1\n-0,2\n3,0",
        "unit,value\n1,0.1\n2,-0.2\n3,3",
        "10%;-20%;300%",
    ],
)
def test_signal_notations_are_equivalent(text):
    assert parse_table(text).extract_signal().values.tolist() == [0.1, -0.2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "1,1,0,0\n0,0,0,1",
        "1 1 0 0\n0 0 0 1",
        "1 1 0 0; 0 0 0 1",
        "1,1,0,0; 0,0,0,1",
        "[1 1 0 0;\n 0 0 0 1];",
        "[[1, 1, 0, 0], [0, 0, 0, 1]]",
        "[[1 1 0 0]\n [0 0 0 1]]",
        "(1,1,0,0), (0,0,0,1)",
        "1,\t1,\t0,\t0\n0,\t0,\t0,\t1",
        "w1 1 1 0 0\nw2 0 0 0 1",
        "unit,a,b,c,d\n1,1,1,0,0\n2,0,0,0,1",
        "| a | b | c | d |\n|---|---|---|---|\n| 1 | 1 | 0 | 0 |\n| 0 | 0 | 0 | 1 |",
    ],
)
def test_matrix_notations_are_equivalent(text):
    assert parse_table(text).extract_matrix().tolist() == [[1, 1, 0, 0], [0, 0, 0, 1]]


@pytest.mark.parametrize("text", ["1,1\n2,1\n3,5", "x,y\n1,1\n2,1\n3,5", "Homework\n\n1,1\n2,1\n3,5"])
def test_small_table_retains_sequential_first_column(text):
    table = parse_table(text)
    assert table.extract_features().values.tolist() == table.extract_matrix().tolist() == [[1, 1], [2, 1], [3, 5]]


def test_title_above_weights_is_not_header():
    assert parse_table("Starting weights\n1 2 3\n2 4 5").extract_matrix().tolist() == [[1, 2, 3], [2, 4, 5]]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('x,y\n"1,234",0.5\n"2,345",1', [[1234, 0.5], [2345, 1]]),
        ("x;y\n1,234;0,5\n2,345;1", [[1.234, 0.5], [2.345, 1]]),
        ("x;y\n1.234;0,5\n2.345,5;1", [[1234, 0.5], [2345.5, 1]]),
        ("x;y\n1.234;5\n2.345;1", [[1.234, 5], [2.345, 1]]),
        ("x;y\n1\u00a0234,5;5\n2 345;1", [[1234.5, 5], [2345, 1]]),
        ("x,y\n1,234\n2,345", [[1, 234], [2, 345]]),
    ],
)
def test_other_cells_determine_decimal_mark(text, values):
    assert parse_table(text).extract_matrix().tolist() == values


@pytest.mark.parametrize(
    "text", ["1,234", "1,234\n2,345", "x;y\n1,234;5\n2,345;6", "0,1, 0,2", "10 100; 20 200", "0,5;0.5;1.234"]
)
def test_ambiguous_numbers_are_rejected(text):
    with pytest.raises(InputError, match="ambiguous"):
        parse_table(text).extract_matrix()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (",,\n# nothing", "empty"),
        ("x,y", "row 1 contains only text"),
        ("1,2,3\n4,5", "Rows 1 and 2 differ in length"),
        ("4,5\n1,2,3\n1,2,3", "Rows 1 and 2 differ in length"),
        ("a,1\nb,1,2\nc,3,4", "Rows 1 and 2 differ in length"),
        ("x,y\n1,5,2,5", "Rows 1 and 2 differ in length"),
        ("1, 2, 3\n4; 5; 6", "Rows 1 and 2 differ in length"),
        ("x,y\n1,2\n\n3,1.2x", "row 4, column y, “1.2x” is not a number"),
        ("x,y\n1,2x\n2,3x\n4,5", "row 2, column y, “2x” is not a number"),
        ("1.2x\n1\n2", "row 1, column 1, “1.2x” is not a number"),
        ("O,1\n1,0", "row 1, column 1, “O” is not a number"),
        ("0.1,1.2x,0.3", "row 1, column 2, “1.2x” is not a number"),
        ("1_0,1\n1,0", "“1_0” is not a number"),
        ("1,inf\n2,3", "row 1, column 2, “inf” is not a finite number"),
        ("1,1e999\n2,3", "not a finite number"),
        ('1,"a\n2,b', "Row 1 has a misplaced quote"),
        ("x,y\n1,NA\nNA,2", "Every row has a missing value"),
    ],
)
def test_invalid_table_error_names_cause_and_location(text, message):
    with pytest.raises(InputError, match=message):
        parse_table(text).extract_features()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0.1,,0.3", "row 1, column 2, the value is missing"),
        ("abc, 0.2, 0.3", "“abc” is not a number"),
        ("t,v\n1871,5\n1872,6", "Choose a column: t, v"),
    ],
)
def test_invalid_or_ambiguous_signal_is_rejected(text, message):
    with pytest.raises(InputError, match=message):
        parse_table(text).extract_signal()


def test_trailing_missing_value_does_not_renumber_units():
    signal = parse_table("a,b\n1,4\n2,5\n3,").extract_signal("B")
    assert (signal.values.tolist(), signal.dropped_rows) == ([4, 5], (4,))
    assert "renumbered" not in " ".join(signal.notes)


@pytest.mark.parametrize(
    ("text", "rows", "row_description"),
    [("v\n1\nNA\n?\n2", (3, 4), "2 rows (3, 4)"), ("id,v\n1,\n2,1\n3,2", (2,), "row 2")],
)
def test_missing_signal_values_are_dropped_and_reported(text, rows, row_description):
    signal = parse_table(text).extract_signal()
    assert (signal.values.tolist(), signal.dropped_rows) == ([1, 2], rows)
    assert signal.notes[-2:] == (f"Dropped for a missing value: {row_description}.", "Subsequent units are renumbered.")


def test_matrix_rejects_missing_values():
    with pytest.raises(InputError, match="row 2, column 2, the value is missing"):
        parse_table("1,2\n3,\n5,6").extract_matrix()


@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(allow_nan=False, allow_infinity=False)),
    st.sampled_from([(",", "."), (", ", "."), (" ", "."), ("\t", "."), (";", "."), (";", ","), ("\t", ",")]),
)
def test_formatted_numbers_round_trip_exactly(values, style):
    separator, decimal_mark = style
    header = separator.join(f"x{index}" for index in range(values.shape[1]))
    rows = [separator.join(f"{value:.17e}".replace(".", decimal_mark) for value in row) for row in values]
    np.testing.assert_array_equal(parse_table("\n".join([header, *rows])).extract_matrix(), values)


@given(st.lists(st.sampled_from([*'01,,.;;  \t\n\n"[]#|-−e%x', "234", "NA", "id", "class", "Total"]), max_size=25))
def test_arbitrary_text_yields_finite_values_or_one_line_error(tokens):
    for extract_values in (
        lambda table: table.extract_features().values,
        lambda table: table.extract_signal().values,
        lambda table: table.extract_matrix(),
    ):
        try:
            values = extract_values(parse_table("".join(tokens)))
        except InputError as error:
            message = str(error)
        else:
            assert values.size
            assert np.isfinite(values).all()
            continue
        assert "\n" not in message
        assert message[0].isupper()
        assert message.endswith(".")
