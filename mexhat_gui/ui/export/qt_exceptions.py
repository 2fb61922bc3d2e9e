"""Propagates the exceptions that Qt would only report."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def reraise_qt_exceptions() -> Iterator[list[BaseException]]:
    """Collect the exceptions of slots and event handlers in the yielded list, and raise the first on exit."""
    errors: list[BaseException] = []
    previous_hook, sys.excepthook = sys.excepthook, lambda error_type, error, traceback: errors.append(error)
    try:
        yield errors
    finally:
        sys.excepthook = previous_hook
    if errors:
        raise errors[0]
