"""The parser for fractions and square roots."""

from contextlib import suppress
from math import isfinite, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mexhat_gui
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.number_expression import parse_expression


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1/5", 0.2),
        (" −1 / 4 ", -0.25),
        ("1/-4", -0.25),
        ("-2/√5", -2 / sqrt(5)),
        ("1/sqrt(2)", 1 / sqrt(2)),
        ("SQRT(1/2)", sqrt(0.5)),
        ("√3/2", sqrt(3) / 2),
        ("2√5/5", 2 * sqrt(5) / 5),
        ("2*math.sqrt(5)", 2 * sqrt(5)),
        ("1/(2√2)", 1 / (2 * sqrt(2))),
        ("1.5e-1/.5", 0.3),
        ("-⅓", -1 / 3),
    ],
)
def test_expression_has_its_exact_value(text, expected):
    assert parse_expression(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "0.5",
            "(5)",
            "10-19",
            "1/5/2020",
            "1/0/2020",
            "01/05",
            "1 1/2",
            "1½",
            "n/a",
            "1/",
            "√",
            "sqrt(2",
            "1/2x",
        ),
        *("2**3/4", "__import__('os')/1", "√" * 10_000 + "2", "(" * 10_000 + "1/2" + ")" * 10_000),
    ],
    ids=lambda text: text[:20],
)
def test_other_text_is_not_an_expression(text):
    assert parse_expression(text) is None


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("1/0", "“1/0” divides by zero"),
        ("1/√0", "divides by zero"),
        ("√-1", "“√-1” is the square root of a negative number"),
        ("1/sqrt(-2)", "square root of a negative number"),
        ("1/2√2", "is ambiguous"),
        ("1e300/1e-300", "is not a finite number"),
    ],
)
def test_undefined_expression_is_an_error(text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        parse_expression(text)


@given(st.text("01./√()-*e½ ", max_size=12))
def test_any_text_gives_none_a_finite_number_or_an_input_error(text):
    with suppress(InputError):
        value = parse_expression(text)
        assert value is None or isfinite(value)


def test_python_functions_accept_expressions_as_text():
    result = mexhat_gui.learn([["1/2", "√4"]], weights=[[0, "0"]], match="euclidean", eta="1/4", epochs="2/2")
    assert result.weights.tolist() == [[0.125, 0.5]]
    with pytest.raises(InputError, match="in the signal, “1/0” divides by zero"):
        mexhat_gui.maxnet([1, "1/0"])
