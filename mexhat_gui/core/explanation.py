"""Explanations and tables as data, independent of how they are displayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.core.progress import ProgressCallback

MAX_INLINE_DIMENSIONS = 4  # an explanation writes out vectors up to this length

ColorRole = Literal["plain", "excite", "inhibit", "result", "muted"] | int  # an int selects that unit's color


class TextSpan(NamedTuple):
    """A run of text in one color."""

    text: str
    color_role: ColorRole = "plain"


@dataclass(frozen=True)
class Explanation:
    """The text that explains one phase of a step."""

    subject: str  # "Unit 4"
    formula: str  # LaTeX, in which \excite{…} and \inhibit{…} color a term
    numbers: tuple[TextSpan, ...]  # the formula with this step's numbers
    sentence: str


def get_equality_sign(is_exact: bool) -> TextSpan:
    """Return = for exact numbers, and ≈ for rounded ones."""
    return TextSpan(" = " if is_exact else " ≈ ")


class TableRow(NamedTuple):
    """The cells of one row, and its color."""

    cells: Sequence[str | int | float]
    color_role: ColorRole = "plain"


type ArraySource = Callable[[slice], Sequence[NDArray[Any]]]


@dataclass(frozen=True)
class NumberedHeader(Sequence[str]):
    """`leading_names`, then `prefix` and a suffix for each of `numbers`, built lazily as there may be millions."""

    leading_names: Sequence[str]
    prefix: str
    numbers: range
    format_suffix: Callable[[int], str] = str

    def __len__(self) -> int:
        return len(self.leading_names) + len(self.numbers)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        selected = range(len(self))[index]
        return self._get_name(selected) if isinstance(selected, int) else list(map(self._get_name, selected))

    def _get_name(self, index: int) -> str:
        offset = index - len(self.leading_names)
        return self.leading_names[index] if offset < 0 else f"{self.prefix}{self.format_suffix(self.numbers[offset])}"


@dataclass(frozen=True)
class TableData:
    """A table whose rows are computed on demand."""

    header: Sequence[str]
    row_count: int
    get_row: Callable[[int], TableRow]
    digits: int = 4  # in the human-readable formats
    array_source: ArraySource | None = None

    @classmethod
    def from_rows(cls, header: Sequence[str], rows: Sequence[TableRow]) -> TableData:
        """Create a table from a list of rows."""
        return cls(header, len(rows), rows.__getitem__)

    @classmethod
    def from_arrays(cls, header: Sequence[str], length: int, array_source: ArraySource, digits: int = 4) -> TableData:
        """Create a table that is formatted in blocks. `array_source` has the contract of `get_arrays`."""

        def get_row(index: int) -> TableRow:
            return TableRow([cell for array in array_source(slice(index, index + 1)) for cell in array[0].tolist()])

        return cls(header, length, get_row, digits, array_source)

    def get_arrays(self, rows: slice) -> Sequence[NDArray[Any]]:
        """Return `rows` as 2D arrays of float, integer or object dtype, from left to right."""
        if self.array_source:
            return self.array_source(rows)
        return [np.array([self.get_row(index).cells for index in range(rows.start, rows.stop)], dtype=object)]

    def with_progress(self, progress: ProgressCallback) -> TableData:
        """Return the same table, reporting to `progress` as its rows are read."""

        def get_row(index: int) -> TableRow:
            progress(index / self.row_count)
            return self.get_row(index)

        return replace(self, get_row=get_row, array_source=None)


def format_sentence(text: str) -> str:
    """Return `text` with its first letter in upper case."""
    return text[0].upper() + text[1:]
