"""Whole-number parameters that may also be infinite."""

import math
from collections.abc import Callable

from pydantic import GetCoreSchemaHandler
from pydantic_core import PydanticKnownError, core_schema

INFINITY_TEXT = "inf"  # JSON has no infinity, so files hold this string
INFINITY_SPELLINGS = (INFINITY_TEXT, "infinity", "∞")


class IntegerOrInfinity:
    """Annotates a `float` field that holds an int or `math.inf`. Put it after the bounds, which limit only the int."""

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        serialization = core_schema.plain_serializer_function_ser_schema(encode_infinity)
        return core_schema.no_info_wrap_validator_function(
            _validate_value, handler(source), serialization=serialization
        )


def encode_infinity(value: object) -> object:
    """Return `value`, or INFINITY_TEXT if it is infinite."""
    return INFINITY_TEXT if isinstance(value, float) and value == math.inf else value


def _validate_value(value: object, validate_finite: Callable[[object], float]) -> float:
    if isinstance(text := encode_infinity(value), str) and text.strip().lower() in INFINITY_SPELLINGS:
        return math.inf
    if not (number := validate_finite(value)).is_integer():
        raise PydanticKnownError("int_from_float")
    return int(number)
