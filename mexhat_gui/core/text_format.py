"""Formats parts of messages as one line of bounded length."""

from collections.abc import Sequence


def truncate_text(item: object) -> str:
    """Return `item` as one line of at most 40 characters, ending in an ellipsis if it is truncated."""
    text = " ".join(str(item).split())
    return text if len(text) <= 40 else text[:39] + "…"


def format_list(items: Sequence[object], max_count: int = 20) -> str:
    """Return the first `max_count` of `items`, separated by commas, and the count of any others."""
    suffix = f" and {len(items) - max_count:,} more" if len(items) > max_count else ""
    return ", ".join(map(truncate_text, items[:max_count])) + suffix


def format_numbered_items(noun: str, items: Sequence[object]) -> str:
    """Return text such as "row 4" or "2 rows (4, 9)"."""
    return f"{noun} {truncate_text(items[0])}" if len(items) == 1 else f"{len(items):,} {noun}s ({format_list(items)})"


def pluralize_count(count: int, noun: str) -> str:
    """Return text such as "1 row" or "2 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
