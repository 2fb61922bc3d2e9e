"""Packs equal tiles into a rectangle."""

import math
from functools import lru_cache

import numpy as np

from mexhat_gui.core.arrays import FloatArray

MIN_CELL_SIZE = 5  # pixels, so that a cell can be clicked
MAX_CLICKABLE_SIDE = 12  # cells; a larger tile gets LARGE_TILE_SIZE pixels in all
LARGE_TILE_SIZE = 60
MAX_TILES_PER_PAGE = 60

type Size = tuple[float, float]  # width and height in pixels


def count_tiles_per_page(size: Size, tile_shape: tuple[int, int], gap: float, em: float) -> int:
    """Return how many tiles of a readable size fit in `size`; at least 1."""
    longest_side = max(tile_shape)
    cell_size = max(MIN_CELL_SIZE, em / 3) if longest_side <= MAX_CLICKABLE_SIDE else LARGE_TILE_SIZE / longest_side
    column_count = max(1, int(size[0] / (tile_shape[1] * cell_size + gap)))
    row_count = max(1, int(size[1] / (tile_shape[0] * cell_size + gap)))
    return min(column_count * row_count, MAX_TILES_PER_PAGE)


@lru_cache(maxsize=16)
def pack_tiles(
    size: Size, tile_count: int, tile_shape: tuple[int, int], gap: float, caption_size: Size, max_cell_size: float
) -> tuple[FloatArray, float]:
    """Return each tile's top left corner and the largest cell size at which all tiles and captions fit in `size`."""
    (width, height), (caption_width, caption_height) = size, caption_size

    def compute_cell_size(column_count: int) -> float:
        row_count = math.ceil(tile_count / column_count)
        return min(
            (width / column_count - gap) / tile_shape[1], (height / row_count - gap - caption_height) / tile_shape[0]
        )

    max_column_count = min(tile_count, max(1, int(width / caption_width))) if caption_width else tile_count
    column_count = max(range(1, max_column_count + 1), key=compute_cell_size)
    cell_size = min(compute_cell_size(column_count), max_cell_size)
    tile_height, tile_width = cell_size * tile_shape[0], cell_size * tile_shape[1]
    pitch = min(width / column_count, max(caption_width, 1.5 * tile_width + gap))
    rows, columns = np.divmod(np.arange(tile_count), column_count)
    left = (width - pitch * (column_count - 1) - tile_width) / 2
    return np.column_stack([left + columns * pitch, gap / 2 + rows * (tile_height + gap + caption_height)]), cell_size
