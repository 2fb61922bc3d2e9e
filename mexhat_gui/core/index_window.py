"""Selects the indices to show when there are too many."""


def get_index_window(center: int, count: int, max_length: int) -> range:
    """Return up to `max_length` (at least 1) consecutive indices below `count`, centered on `center` if possible."""
    length = min(count, max(1, max_length))
    start = min(max(0, center - length // 2), count - length)
    return range(start, start + length)
