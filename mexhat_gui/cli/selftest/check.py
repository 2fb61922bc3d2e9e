"""The type of a check, and its assertion."""

from collections.abc import Callable

type Check = tuple[str, Callable[[], object]]  # a title, and a function that raises if the check fails


def require(condition: object, message: str) -> None:
    """Raise AssertionError unless `condition` is true. Unlike `assert`, this also works in an optimized bundle."""
    if not condition:
        raise AssertionError(message)
