"""The parser for fractions and square roots as textbooks write them: 1/5, -2/√5, 1/sqrt(2), 2√5/5, ½.

    expression = [sign] product ["/" [sign] factor]
    product    = factor [["*"] root]
    factor     = number | root | "(" expression ")"
    root       = "√" factor

There is no subtraction and no second "/", so a range such as 10-19 and a date such as 1/5/2020 are not expressions.
"""

import math
import re
import unicodedata

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.text_format import truncate_text

MAX_EXPRESSION_LENGTH = 100  # also bounds the recursion depth

_VULGAR_FRACTION = "[¼-¾⅐-⅞]"
# A leading zero, as in 01/05, marks a date.
_NUMBER = rf"(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|{_VULGAR_FRACTION}"
_NUMBER_PATTERN = re.compile(_NUMBER)
_TOKEN_PATTERN = re.compile(rf"{_NUMBER}|\S")
_OPERATOR_PATTERN = re.compile(rf"[/⁄∕÷√]|sqrt|{_VULGAR_FRACTION}", re.IGNORECASE)
_SQRT_PATTERN = re.compile(r"(?:(?:np|numpy|math)\.)?sqrt")
_ASCII_TRANSLATION = str.maketrans("−–⁄∕÷×·", "--///**")


def parse_expression(text: str) -> float | None:
    """Return the value of a fraction or a square root, or None for any other `text`, including a plain number.

    Raise `InputError` if `text` is such an expression but has no finite real value, or is ambiguous.
    """
    if len(text) > MAX_EXPRESSION_LENGTH or not _OPERATOR_PATTERN.search(text):
        return None
    normalized_text = _SQRT_PATTERN.sub("√", text.lower().translate(_ASCII_TRANSLATION))
    parser = _ExpressionParser(_TOKEN_PATTERN.findall(normalized_text))
    try:
        value = parser.parse_expression()
        parser.expect_token("")
    except _ExpressionSyntaxError:
        return None
    if parser.error_reason or not math.isfinite(value):
        raise InputError(f"“{truncate_text(text)}” {parser.error_reason or 'is not a finite number'}")
    return value


class _ExpressionSyntaxError(Exception):
    """The tokens do not match the grammar."""


class _ExpressionParser:
    """A recursive descent parser. It defers `error_reason`, because a later syntax error takes precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self._token_stack = ["", *reversed(tokens)]  # "" marks the end
        self.error_reason = ""

    def expect_token(self, token: str) -> None:
        if not self._accept_token(token):
            raise _ExpressionSyntaxError

    def parse_expression(self) -> float:
        numerator = self._parse_sign() * self._parse_factor()
        if self._accept_token("*") or self._token_stack[-1] == "√":
            numerator *= self._parse_root()
        if not self._accept_token("/"):
            return numerator
        denominator = self._parse_sign() * self._parse_factor()
        if self._token_stack[-1] == "√":
            self._parse_root()
            return self._record_error("is ambiguous; put the denominator in parentheses, as in 1/(2√2)")
        return numerator / denominator if denominator else self._record_error("divides by zero")

    def _parse_sign(self) -> int:
        if self._accept_token("-"):
            return -1
        self._accept_token("+")
        return 1

    def _parse_factor(self) -> float:
        if self._token_stack[-1] == "√":
            return self._parse_root()
        if self._accept_token("("):
            value = self.parse_expression()
            self.expect_token(")")
            return value
        token = self._token_stack.pop()
        if not _NUMBER_PATTERN.fullmatch(token):
            raise _ExpressionSyntaxError
        return float(token) if token.isascii() else unicodedata.numeric(token)

    def _parse_root(self) -> float:
        self.expect_token("√")
        radicand = self._parse_sign() * self._parse_factor()
        return self._record_error("is the square root of a negative number") if radicand < 0 else math.sqrt(radicand)

    def _accept_token(self, token: str) -> bool:
        if self._token_stack[-1] != token:
            return False
        self._token_stack.pop()
        return True

    def _record_error(self, reason: str) -> float:
        self.error_reason = self.error_reason or reason
        return math.nan
