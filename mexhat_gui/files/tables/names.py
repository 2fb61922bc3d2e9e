"""Column and sheet names: de-duplication and lookup."""

from collections.abc import Sequence

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.text_format import format_list, truncate_text


def build_column_names(header: Sequence[str] | None, column_count: int) -> tuple[str, ...]:
    """Return unique names. An unnamed column gets its 1-based number, and a duplicate gets it as a suffix."""
    if header is None:
        return tuple(map(str, range(1, column_count + 1)))
    header_cells = set(header)
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or ("unnamed" if str(number) in header_cells else str(number))
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)


def find_name_index(noun: str, query: str, names: Sequence[str]) -> int:
    """Return the index in `names` of `query`, a case-insensitive name or a 1-based number. `noun` is for errors."""
    if query in names:
        return names.index(query)
    key = " ".join(query.split()).casefold()
    matches = [index for index, name in enumerate(names) if name.strip().casefold() == key]
    if len(matches) > 1:
        raise InputError(
            f"“{truncate_text(query)}” matches several {noun}s: {format_list([names[index] for index in matches])}."
        )
    if matches:
        return matches[0]
    if key.isdecimal() and len(key) < 10 and 1 <= int(key) <= len(names):
        return int(key) - 1
    raise InputError(f"There is no {noun} “{truncate_text(query)}”. The {noun}s are {format_list(names)}.")
