"""Parses an explanation's text and recomputes its calculations."""

import re
from decimal import Decimal

import numpy as np

NUMBER_PATTERN = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
_PYTHON_OPERATORS = str.maketrans({"−": "-", "×": "*", "²": "**2", "⁸": "**8"})


def split_equation(explanation):
    """Return the expressions of "a = b ≈ c", and the signs between them."""
    parts = re.split(r" ([=≈←]) ", "".join(span.text for span in explanation.numbers))
    return parts[::2], parts[1::2]


def evaluate_expression(text, f=None):
    source = re.sub(r"\(([^()]*,[^()]*)\)", r"array([\1])", text.translate(_PYTHON_OPERATORS))
    return eval(source, {"array": np.array, "f": f})


def assert_rounds_to(value, text, sign):
    """Assert `value sign text`: exactly for =, and to the last displayed digit for ≈."""
    displayed_numbers = re.findall(NUMBER_PATTERN, text.translate(_PYTHON_OPERATORS))
    for component, displayed in zip(np.atleast_1d(value), displayed_numbers, strict=True):
        tolerance = 1e-15 if float(displayed) == 0 else 1e-11 * abs(float(displayed))
        if sign == "≈":  # trailing zeros are omitted, but the precision is at least three digits
            last_digit = min(10.0 ** Decimal(displayed).as_tuple().exponent, abs(float(displayed)) / 100 or 1e-3)
            tolerance += 0.50001 * last_digit
        assert abs(component - float(displayed)) <= tolerance, f"{value} {sign} {text}"
