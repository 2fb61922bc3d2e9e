"""Size limits of the table reader."""

from mexhat_gui.core.errors import InputError

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000  # also the maximum column count
MAX_CELLS = 25_000_000


def check_byte_count(byte_count: int) -> None:
    """Raise `InputError` if `byte_count` exceeds `MAX_BYTES`."""
    if byte_count > MAX_BYTES:
        raise InputError(f"The data exceeds the size limit of {MAX_BYTES / 1e6:g} MB, compressed or decompressed.")


def check_shape(row_count: int, cell_count: int) -> None:
    """Raise `InputError` if the row, column or cell count exceeds its limit. Pass 0 for an unknown count."""
    if row_count > MAX_ROWS:
        raise InputError(f"The table has {row_count:,} rows; the limit is {MAX_ROWS:,}.")
    if row_count and cell_count // row_count > MAX_ROWS:
        raise InputError(f"The table has {cell_count // row_count:,} columns; the limit is {MAX_ROWS:,}.")
    if cell_count > MAX_CELLS:
        raise InputError(f"The table has {cell_count:,} cells; the limit is {MAX_CELLS:,}.")
