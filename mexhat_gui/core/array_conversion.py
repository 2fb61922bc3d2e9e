"""Converts data frames, sparse matrices and text to arrays. Duck typing avoids importing pandas, polars or SciPy."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any
lazy from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.number_expression import parse_expression
from mexhat_gui.core.text_format import format_list, truncate_text

_NUMERIC_KINDS = "biuf"


def convert_to_array(values: Any, name: str, max_size: int) -> NDArray[Any]:
    """Return `values` as a dense array of real numbers, without a copy if it is one. `name` is used in errors.

    Raise `OverflowError` for more than `max_size` numbers, before densifying. Raise `InputError` for an invalid
    column or fraction, and `TypeError` or `ValueError` for other input that is not real numbers.
    """
    if math.prod(getattr(values, "shape", ())) > max_size:
        raise OverflowError
    if _is_data_frame(values):
        return np.array([_convert_column(column, name) for column in _get_columns(values)]).T
    array = np.asarray(values.toarray() if _is_sparse_matrix(values) else values)
    if array.size > max_size:
        raise OverflowError
    if array.dtype.kind in _NUMERIC_KINDS:
        return array
    if array.dtype.kind not in "OSU":
        raise TypeError
    if _is_series(values):
        return _convert_column(values, name)
    try:
        return array.astype(np.float64)
    except ValueError:
        return np.array([_parse_item(item, name) for item in array.ravel().tolist()]).reshape(array.shape)


def is_single_vector_table(values: Any) -> bool:
    """Return whether `values` is a data frame or a sparse matrix with one row or one column."""
    return (_is_data_frame(values) or _is_sparse_matrix(values)) and 1 in values.shape


def get_column_names(values: Any) -> tuple[str, ...]:
    """Return the column names of a data frame if they are unique strings, and otherwise an empty tuple."""
    names = tuple(values.columns) if _is_data_frame(values) else ()
    return names if all(isinstance(name, str) for name in names) and len(set(names)) == len(names) else ()


def align_columns[T](values: T, column_names: Sequence[str], name: str) -> T:
    """Return a data frame's columns in the order of `column_names`, or `values` itself unless both have names.

    Names that are all different, such as w1 and w2 for x and y, are matched by position.
    """
    available_names = get_column_names(values)
    missing_names = [column_name for column_name in column_names if column_name not in available_names]
    if len(missing_names) == len(column_names):
        return values
    if missing_names:
        raise InputError(f"{name} must have the columns of the patterns; missing: {format_list(missing_names)}")
    frame: Any = values
    aligned_frame: T = frame[list(column_names)]
    return aligned_frame


def _is_data_frame(values: object) -> bool:
    return hasattr(type(values), "to_numpy") and hasattr(type(values), "columns")


def _is_series(values: object) -> bool:
    return hasattr(type(values), "to_numpy") and hasattr(values, "name")


def _is_sparse_matrix(values: object) -> bool:
    return hasattr(type(values), "toarray") and hasattr(type(values), "nnz")


def _get_columns(frame: Any) -> list[Any]:
    """Return each column as a series. Converting a whole polars frame would turn its dates into numbers."""
    if hasattr(type(frame), "iter_columns"):
        return list(frame.iter_columns())
    return [column for _, column in frame.items()]


def _convert_column(column: Any, name: str) -> NDArray[np.float64]:
    array = np.asarray(column)
    location = "it" if column.name in (None, "") else f"column {truncate_text(column.name)}"
    if array.dtype.kind not in _NUMERIC_KINDS:
        items = array.tolist() if array.dtype.kind == "O" else list(map(str, array[:1]))
        for item in items:
            if not _is_real_number(item) and not _is_missing_marker(item):
                raise InputError(
                    f"{name} must be real numbers, but {location} has “{truncate_text(item)}”; "
                    "pass only numeric columns"
                )
        array = np.array([math.nan if _is_missing_marker(item) else float(item) for item in items])
    if (missing_mask := np.isnan(array)).any():
        raise InputError(
            f"{name} must have no missing values, but {location} has one in row {missing_mask.argmax() + 1}; "
            "drop or fill them first"
        )
    return array.astype(np.float64, copy=False)


def _is_real_number(item: object) -> bool:
    return isinstance(item, Real | Decimal | np.bool_)


def _is_missing_marker(item: object) -> bool:
    return item is None or type(item).__name__ == "NAType"  # pandas.NA


def _parse_item(item: Any, name: str) -> float:
    try:
        value = parse_expression(item) if isinstance(item, str) else None
    except InputError as error:
        raise InputError(f"in {name}, {error}") from None
    return float(item) if value is None else value
