"""Column role inference: identifier, label or feature.

A role follows from the column's name, confirmed by its values where the name is ambiguous. Values alone assign a role
only from `MIN_INFERENCE_ROW_COUNT` rows on, because a small exercise often contains 1, 2, 3 as data.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.files.tables.cells import CellType, is_word

MIN_INFERENCE_ROW_COUNT = 10
# Narrower than the markers for numbers: "None" and "-" are valid category names.
MISSING_CATEGORY_MARKERS = ("", "?", "NA", "N/A", "#N/A", "NaN", "nan")

_MIN_AXIS_ROW_COUNT = 5
_LABEL_SAMPLE_SIZE = 1000
_MAX_CLASS_FRACTION = 0.8  # of the rows; a text column with more unique values names rows, not classes
_LABEL_NAMES = ("class", "label", "species", "type", "target", "cluster", "category", "group", "kind")

_ENTITY = "student|subject|participant|patient|customer|person|respondent|specimen|record"
_OBSERVATION = "row|obs|observation|case|sample|pattern|point|item|trial|unit|neuron"
_NUMBER_SUFFIX = r"(no|nr|num|number|#)\.?"
_IDENTIFIER_NAME = re.compile(
    rf"(?i:(.*[ _.-])?id|id[ _.-].*|row[ _.]?names?|unnamed: 0|({_ENTITY}|{_OBSERVATION})[ _.-]?{_NUMBER_SUFFIX})"
    r"|.*[a-z]I[dD]"
)
# "customerid" is an identifier; "acid" and "humid" are measurements.
_KEY_NAME = re.compile(rf"{_ENTITY}|(?!.*(ac|lip|hum|flu|liqu|sol|gr|val|br|turb|rap|pa|[rl]o)id$|[abm]id$).+id", re.I)
# These can also name a measurement, such as NO or an atomic number.
_COUNTER_NAME = re.compile(rf"idx|index|(.*[ _.])?{_NUMBER_SUFFIX}|{_ENTITY}|{_OBSERVATION}", re.IGNORECASE)
_COORDINATE_NAME = re.compile(r"[xyz]_?\d*", re.IGNORECASE)
_SIGNAL_NAME = re.compile(r"(signal|input|activation|value|[sx])s? ?[:=]?", re.IGNORECASE)


def normalize_categories(cells: list[str]) -> list[str]:
    """Replace categories that differ only in letter case or Unicode form with their first spelling."""
    spellings: dict[str, str] = {}
    return [
        cell if cell in MISSING_CATEGORY_MARKERS else spellings.setdefault(normalize("NFKC", cell).casefold(), cell)
        for cell in cells
    ]


def is_coordinate_name(name: str) -> bool:
    """Return whether `name` is x, y or z, with or without a number."""
    return bool(_COORDINATE_NAME.fullmatch(name))


@dataclass(frozen=True)
class DeclaredRoles:
    """The column roles that a file declares. They take precedence over inference."""

    label_indices: tuple[int, ...] = ()
    metadata_indices: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False, repr=False)
class ColumnClassifier:
    """Infers the types and roles of a table's columns. Indices are 0-based, and `header` is empty if there is none."""

    values: FloatArray
    cell_types: NDArray[np.uint8]
    header: Sequence[str]
    get_cell: Callable[[int, int], str]
    declared_roles: DeclaredRoles

    @cached_property
    def numeric_mask(self) -> NDArray[np.bool_]:
        """True for columns that are at least half numbers, or have numbers and no word. Text in them is a typo."""
        number_counts = ((self.cell_types == CellType.NUMBER) | (self.cell_types == CellType.AMBIGUOUS)).sum(axis=0)
        text_counts = (self.cell_types == CellType.TEXT).sum(axis=0)
        mask: NDArray[np.bool_] = (number_counts > 0) & (number_counts >= text_counts)
        undecided_mask = (number_counts < text_counts) & ((number_counts > 0) | (len(self.values) == 1))
        for index in np.flatnonzero(undecided_mask).tolist():
            mask[index] = not any(map(is_word, self.get_column_cells(index)))
        return mask

    @cached_property
    def text_mask(self) -> NDArray[np.bool_]:
        """True for columns that are neither numeric nor empty."""
        return np.asarray(~self.numeric_mask & (self.cell_types == CellType.TEXT).any(axis=0))

    @cached_property
    def named_label_indices(self) -> list[int]:
        """The columns that are declared as labels, else those with a label name, in order of precedence."""
        if self.declared_roles.label_indices:
            return list(self.declared_roles.label_indices)
        names = [name.lower() for name in self.header]
        return [names.index(name) for name in _LABEL_NAMES if name in names]

    @cached_property
    def _identifier_indices(self) -> set[int]:
        """The columns that the header marks as identifiers or metadata."""
        return {*self.declared_roles.metadata_indices} | {
            index
            for index, name in enumerate(self.header)
            if _IDENTIFIER_NAME.fullmatch(name)
            or (_COUNTER_NAME.fullmatch(name) and _is_grouped_counter(self.values[:, index]))
            or ((_KEY_NAME.fullmatch(name) or (index == 0 and not name)) and _is_unique_key(self.values[:, index]))
        }

    def get_column_cells(self, column_index: int, step: int = 1) -> list[str]:
        """Return the text of a column in every `step`-th row."""
        return [self.get_cell(row_index, column_index) for row_index in range(0, len(self.values), step)]

    def find_label_index(self, excluded_indices: Sequence[int] = ()) -> int | None:
        """Return the column with a label name, else the first text column of classes, else the first text column."""
        for index in self.named_label_indices:
            if index not in excluded_indices:
                return index
        candidates = [index for index in np.flatnonzero(self.text_mask).tolist() if index not in excluded_indices]
        candidates.sort(key=lambda index: index in self._identifier_indices)
        # Without numeric features, the columns of classes are themselves the features.
        if len(candidates) > 1 and self.find_numeric_features(None):
            return next(filter(self._contains_classes, candidates), candidates[0])
        return next(iter(candidates), None)

    def find_numeric_features(self, label_index: int | None) -> list[int]:
        """Return the numeric columns other than identifiers and, unless `label_index` is None, labels."""
        excluded = set(self._identifier_indices)
        if label_index is not None:
            excluded |= {label_index, *self.named_label_indices}
        indices = [index for index in np.flatnonzero(self.numeric_mask).tolist() if index not in excluded]
        starts_with_counter = (
            len(indices) > 2
            and indices[0] == 0
            and len(self.values) >= MIN_INFERENCE_ROW_COUNT
            and not (self.header and is_coordinate_name(self.header[0]))
            and _is_counter(self.values[:, 0])
        )
        return indices[1:] if starts_with_counter else indices

    def find_categorical_features(self, label_index: int | None) -> list[int]:
        """Return the text columns with a repeated value, other than identifiers and the label."""
        return [
            index
            for index in np.flatnonzero(self.text_mask).tolist()
            if index != label_index
            and index not in self._identifier_indices
            and index not in self.declared_roles.label_indices
            and len(set(normalize_categories(self.get_column_cells(index)))) < len(self.values)
        ]

    def find_matrix_columns(self) -> list[int]:
        """Return all columns except identifiers and labels marked by the header, and a first column of row names."""
        excluded = self._identifier_indices | set(self.named_label_indices)
        # In a single row such as "abc, 0.2", the word is more likely a typo than a row name.
        is_typo = len(self.values) == 1 and not self.header and not _SIGNAL_NAME.fullmatch(self.get_cell(0, 0))
        if self.text_mask[0] and not is_typo and all(map(is_word, self.get_column_cells(0))):
            excluded.add(0)
        indices = range(self.values.shape[1])
        return [index for index in indices if index not in excluded] or list(indices)

    def is_axis(self, column_index: int) -> bool:
        """Return whether a column increases in equal steps, as years or positions do."""
        if len(self.values) < _MIN_AXIS_ROW_COUNT:
            return False
        with np.errstate(all="ignore"):
            steps = np.diff(self.values[:, column_index])
            return bool(steps[0] > 0) and np.allclose(steps, steps[0], rtol=0.01, atol=0)

    def _contains_classes(self, column_index: int) -> bool:
        cells = self.get_column_cells(column_index, step=max(1, len(self.values) // _LABEL_SAMPLE_SIZE))
        unique_count = len(set(normalize_categories(cells)))
        return column_index not in self._identifier_indices and 1 < unique_count <= _MAX_CLASS_FRACTION * len(cells)


def _is_counter(column: FloatArray) -> bool:
    """Return whether `column` is 0, 1, 2, … or 1, 2, 3, …, with or without the rows that have a missing value."""
    row_indices = np.flatnonzero(~np.isnan(column))
    return 2 * len(row_indices) > len(column) and any(
        np.array_equal(column[row_indices], start + offsets)
        for start in (0, 1)
        for offsets in (row_indices, np.arange(len(row_indices)))
    )


def _is_grouped_counter(column: FloatArray) -> bool:
    """Return whether `column` is a counter that may restart for each group, as in 1, 2, 3, 1, 2."""
    values = column[~np.isnan(column)]
    return _is_counter(column) or (
        len(values) > 3
        and _is_counter(values[:3])
        and bool(((values[1:] == values[:-1] + 1) | (values[1:] == values[0])).all())
    )


def _is_unique_key(column: FloatArray) -> bool:
    """Return whether `column` holds unique integers, ignoring a minority of missing values."""
    values = column[~np.isnan(column)]
    is_integer = bool((values == values.round()).all())
    return is_integer and 2 * len(values) > len(column) and len(np.unique(values)) == len(values)
