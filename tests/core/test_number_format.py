"""The display format of numbers."""

import pytest

from mexhat_gui.core.number_format import (
    find_sufficient_digits,
    format_number,
    format_unit_list,
    round_up_to_nice_number,
    snap_to_precision,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (-5e-324, "0"),
        (0.1 + 0.2, "0.3"),
        (-1 / 3, "−0.3333"),
        (0.00123456, "0.001235"),
        (0.12345, "0.1235"),
        (123.456, "123.46"),
        (664159.4, "664159"),
        (9999999.9, "10000000"),
        (12345678, "1.2346e7"),
        (2e15, "2e15"),
        (-1.5e-7, "−1.5e−7"),
        (3.14159e280, "3.1416e280"),
    ],
)
def test_number_text(value, text):
    assert format_number(value) == text


@pytest.mark.parametrize(("a", "b", "digits"), [(0.75, 0.25, 3), (1.0004321, 1.0001, 7), (664159.4, 1000.6, 6)])
def test_operand_digits_suffice_for_the_result(a, b, digits):
    digit_count = find_sufficient_digits([a, b], lambda rounded: [rounded[0] - rounded[1]], [a - b], 3)
    assert digit_count <= digits
    assert format_number(
        float(format_number(a, digit_count)) - float(format_number(b, digit_count)), 3
    ) == format_number(a - b, 3)


def test_operand_digits_suffice_for_every_integer_digit():
    assert (
        format_number(1234.56, find_sufficient_digits([1234.56], lambda rounded: [500 * rounded[0]], [617280], 3))
        == "1234.56"
    )


def test_nice_number_starts_with_one_two_or_five():
    assert [round_up_to_nice_number(value) for value in (0.1 + 0.1, 0.21, 1, 5.1, 1100)] == [0.2, 0.5, 1, 10, 2000]


def test_snapped_precision_follows_the_span():
    assert [snap_to_precision(123.4567, span) for span in (1, 10, 1000)] == [123.46, 123.5, 120]


def test_unit_list_counts_from_one():
    assert list(map(format_unit_list, ([2], [0, 1, 4], range(1700)))) == ["unit 3", "units 1, 2 and 5", "1,700 units"]
