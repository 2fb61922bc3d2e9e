"""Reading a table in tiles of bounded size, so that memory use does not depend on its length or width."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.core.explanation import TableData
from mexhat_gui.core.progress import ProgressCallback

MAX_TILE_CELL_COUNT = 8192


class Tile(NamedTuple):
    """A rectangle of cells: several whole rows, or a segment of one row."""

    row_arrays: Sequence[NDArray[Any]]  # the whole rows, as TableData.get_arrays returns them
    columns: slice
    is_row_end: bool

    @property
    def is_row_start(self) -> bool:
        """Whether the tile includes the first column."""
        return bool(self.columns.start == 0)

    def get_arrays(self) -> list[NDArray[Any]]:
        """Return the tile's cells as 2D arrays, from left to right."""
        return slice_columns(self.row_arrays, self.columns)

    def get_rows(self) -> list[list[Any]]:
        """Return the tile's cells as Python objects, row by row."""
        rows: list[list[Any]] = np.hstack(self.get_arrays(), dtype=object).tolist()
        return rows


def slice_columns(arrays: Sequence[NDArray[Any]], columns: slice) -> list[NDArray[Any]]:
    """Return views of `columns`, which index the horizontal concatenation of `arrays`."""
    views, offset = [], 0
    for array in arrays:
        view = array[:, max(0, columns.start - offset) : max(0, columns.stop - offset)]
        if view.size:
            views.append(view)
        offset += array.shape[1]
    return views


def split_range(count: int, chunk_size: int) -> Iterator[slice]:
    """Yield consecutive slices of at most `chunk_size` indices that cover 0 to `count`."""
    return (slice(start, min(start + chunk_size, count)) for start in range(0, count, chunk_size))


def iterate_header_tiles(table: TableData) -> Iterator[tuple[Sequence[str], Tile]]:
    """Yield the column names in segments, each with an empty tile that gives its position."""
    for columns in split_range(len(table.header), MAX_TILE_CELL_COUNT):
        yield table.header[columns], Tile((), columns, columns.stop == len(table.header))


def iterate_tiles(table: TableData, progress: ProgressCallback) -> Iterator[Tile]:
    """Yield tiles that cover the rows of `table` in reading order."""
    column_count = len(table.header)
    for rows in split_range(table.row_count, max(1, MAX_TILE_CELL_COUNT // column_count)):
        arrays = table.get_arrays(rows)
        for columns in split_range(column_count, MAX_TILE_CELL_COUNT):
            progress((rows.start + columns.start / column_count) / table.row_count)
            yield Tile(arrays, columns, columns.stop == column_count)
