"""Progress reporting for long computations, which is also their cancellation mechanism."""

from collections.abc import Callable, Iterable, Iterator

ProgressCallback = Callable[[float], None]
"""Called periodically with the completed fraction, from 0 to 1. It cancels the computation by raising."""


def ignore_progress(fraction: float) -> None:
    """A ProgressCallback that does nothing."""


def scale_progress(progress: ProgressCallback, start: float, end: float) -> ProgressCallback:
    """Return a callback for a subtask, which maps 0 to `start` and 1 to `end` of `progress`."""
    return lambda fraction: progress(start + (end - start) * fraction)


def iterate_with_progress[T](items: Iterable[T], count: int, progress: ProgressCallback) -> Iterator[T]:
    """Yield `items`, of which there are at most `count`, calling `progress` at most 100 times."""
    interval = count // 100 + 1
    for index, item in enumerate(items):
        if index % interval == 0:
            progress(index / count)
        yield item
