"""Defers an exception in an item's `paint` until the scene is painted: inside `paint` it would be a segfault."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Protocol

_guarded_types: set[type] = set()
_pending_errors: list[Exception] = []


class _Paintable(Protocol):
    paint: Callable[..., None]


def guard_paint_method(item_type: type[_Paintable]) -> None:
    """Wrap the `paint` method of `item_type`, once."""
    if item_type in _guarded_types:
        return
    _guarded_types.add(item_type)
    paint = item_type.paint

    @wraps(paint)
    def guarded_paint(*arguments: object) -> None:
        try:
            paint(*arguments)
        except Exception as error:
            _pending_errors.append(error)

    item_type.paint = guarded_paint


@contextmanager
def raise_paint_errors() -> Iterator[None]:
    """Raise, on exit, the first exception that a guarded `paint` method caught."""
    _pending_errors.clear()
    yield
    if _pending_errors:
        raise _pending_errors[0]
