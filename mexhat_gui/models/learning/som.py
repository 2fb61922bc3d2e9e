"""Kohonen's neighborhood function h on a chain, a ring, a grid, a torus or a hexagonal map.

h depends only on a unit's displacement from the winner, so it is tabulated once per epoch for every displacement.
"""

import math

import numpy as np

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.jit import jit_helper
from mexhat_gui.core.jit_hints import disable_loop_transforms
from mexhat_gui.core.simd import LANE_COUNT, load_lanes, store_lanes
from mexhat_gui.models.learning.rules import LearningConfig, evaluate_neighborhood


def create_displacement_table(config: LearningConfig, unit_count: int) -> FloatArray:
    """Return a table of zeros, as [vertical displacement, horizontal displacement], padded for SIMD loads.

    The displacement 0 is at [row_count − 1, column_count]. On a hexagonal map, an odd vertical displacement goes with a
    horizontal one that ends in a half, which is rounded down.
    """
    return np.zeros((2 * (unit_count // config.column_count) - 1, 2 * config.column_count + LANE_COUNT))


@jit_helper
def tabulate_displacements(config: LearningConfig, radius: float, neighborhood: FloatArray, table: FloatArray) -> None:
    """Fill `table` with h. `neighborhood[k]` is h at the whole distance k, and has an entry for each unit."""
    disable_loop_transforms()
    row_count, column_count = (len(table) + 1) // 2, config.column_count
    for dy in range(row_count):
        half_cell_count = dy % 2 if config.is_hexagonal else 0
        for dx in range(column_count):
            rows, columns = dy, dx
            if config.is_periodic:
                rows, columns = min(dy, row_count - dy), min(dx, column_count - dx)
            if config.is_hexagonal:  # the squared distance between two cells is a whole number, so it is exact
                half_cells = 2 * dx + half_cell_count
                h = evaluate_neighborhood(config, math.sqrt((half_cells * half_cells + 3 * dy * dy) / 4), radius)
            elif config.is_diamond:
                h = neighborhood[rows + columns]
            else:  # the Gaussian and the box are separable
                h = neighborhood[rows] * neighborhood[columns]
            above, below = row_count - 1 - dy, row_count - 1 + dy
            left, right = column_count - dx - half_cell_count, column_count + dx
            table[above, left] = table[above, right] = table[below, left] = table[below, right] = h


@jit_helper
def apply_som_rule(config: LearningConfig, winner: int, table: FloatArray, update_factors: FloatArray) -> None:
    """Kohonen: a unit's factor is h at its displacement from the winner. This overwrites the padding of the factors."""
    disable_loop_transforms()
    row_count, column_count = (len(table) + 1) // 2, config.column_count
    winner_row = winner // column_count
    first_column = column_count - (winner - winner_row * column_count)
    for row in range(row_count):
        shift = 1 if config.is_hexagonal and winner_row % 2 > row % 2 else 0  # odd rows lie half a cell to the right
        column = 0
        while column < column_count:
            factors = load_lanes(table, (row_count - 1 + row - winner_row, first_column - shift + column))
            store_lanes(update_factors, row * column_count + column, factors)
            column += LANE_COUNT
