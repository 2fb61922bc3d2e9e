"""A parsed table, and its conversion to patterns, a signal or a matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.text_format import format_list, format_numbered_items, truncate_text
from mexhat_gui.files.tables.cells import CellType, classify_values, describe_invalid_cell
from mexhat_gui.files.tables.columns import (
    MISSING_CATEGORY_MARKERS,
    ColumnClassifier,
    DeclaredRoles,
    normalize_categories,
)
from mexhat_gui.files.tables.limits import check_shape
from mexhat_gui.files.tables.names import build_column_names, find_name_index


@dataclass(frozen=True)
class FeatureSet:
    """The values extracted from a table, with notes on how they were selected."""

    values: FloatArray
    """Finite numbers: one row per pattern, or one dimension for a signal."""
    columns: tuple[str, ...]
    label: str | None
    labels: tuple[str, ...] | None
    dropped_rows: tuple[int, ...]
    """The 1-based file row numbers of the rows dropped for a missing value."""
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The data cells of a file. A non-numeric cell raises `InputError` only when its column is selected."""

    values: FloatArray
    cell_types: NDArray[np.uint8]
    row_numbers: NDArray[np.int64]
    cell_getter: Callable[[int, int], str] | None = None
    header: Sequence[str] | None = None
    empty_row_numbers: Sequence[int] = ()
    notes: tuple[str, ...] = ()
    separator_warning: str = ""
    """A warning about an ambiguous separator."""
    has_ambiguous_rows: bool = False
    """True for text such as "1,0;0,1", which is parsed as one row of decimals but may mean two rows."""
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    """The names of a workbook's sheets, or of a MAT-file's matrices."""
    declared_roles: DeclaredRoles = field(default_factory=DeclaredRoles)

    @classmethod
    def from_array(cls, array: NDArray[Any]) -> Self:
        """Return the table of a real 2-D `array`, or the single column of a 1-D one. NaN is a missing value."""
        check_shape(len(array), array.size)
        values = array.astype(np.float64, order="C").reshape(len(array), -1)
        return cls(values, classify_values(values), row_numbers=np.arange(1, len(values) + 1))

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """The unique column names."""
        return build_column_names(self.header, self.values.shape[1])

    @cached_property
    def _classifier(self) -> ColumnClassifier:
        return ColumnClassifier(
            self.values, self.cell_types, self.header or (), self.get_cell_text, self.declared_roles
        )

    def get_cell_text(self, row_index: int, column_index: int) -> str:
        """Return the text of a data cell."""
        if self.cell_getter:
            return self.cell_getter(row_index, column_index)
        return f"{self.values[row_index, column_index]:.15g}"

    def find_column_indices(self, columns: Sequence[str]) -> list[int]:
        """Return the indices of `columns`, each a name or a 1-based number."""
        indices = {name: index for index, name in enumerate(self.column_names)} if columns else {}
        return [
            indices[name] if name in indices else find_name_index("column", name, self.column_names) for name in columns
        ]

    def resolve_column_roles(
        self, columns: Sequence[str] | None = None, label: str | None = None
    ) -> tuple[list[int], int | None]:
        """Return the feature indices and the label index, inferring each if None. `label=""` selects no label."""
        indices = list(dict.fromkeys(self.find_column_indices(columns or ())))
        if label is None:
            label_index = self._classifier.find_label_index(indices)
        else:
            label_index = find_name_index("column", label, self.column_names) if label else None
        return (
            indices
            or self._classifier.find_numeric_features(label_index)
            or self._classifier.find_categorical_features(label_index)
        ), label_index

    def find_signal_columns(self) -> list[int]:
        """Return the indices of the candidate signal columns. Of two columns, a leading axis is not a candidate."""
        classifier = self._classifier
        indices = (
            classifier.find_numeric_features(classifier.find_label_index())
            or classifier.find_numeric_features(None)
            or self.find_matrix_columns()[:1]
        )
        # With an ambiguous separator, the apparent axis may be the integer parts of 1,5 and 2,5.
        if len(indices) == 2 and not self.separator_warning and classifier.is_axis(indices[0]):
            return indices[1:]
        return indices

    def find_matrix_columns(self) -> list[int]:
        """Return the indices of the columns that `extract_matrix` uses by default."""
        return self._classifier.find_matrix_columns()

    def extract_features(self, columns: Sequence[str] | None = None, label: str | None = None) -> FeatureSet:
        """Extract one pattern per row, dropping rows with a missing value. See `resolve_column_roles`."""
        indices, label_index = self.resolve_column_roles(columns, label)
        if not indices:
            raise InputError(f"There are no numeric features in {format_numbered_items('column', self.column_names)}.")
        if self._classifier.text_mask[indices].all():
            values, names = self._encode_one_hot(indices)
            notes = [f"Categories are one-hot encoded: {format_list(names)}."]
        else:
            values, names = self._extract_numbers(indices), self._get_names(indices)
            notes = self._fill_indicator_blanks(values, indices)
        row_mask = np.asarray(~np.isnan(values).any(axis=1))
        if not row_mask.any():
            name = names[np.isnan(values).sum(axis=0).argmax()]
            raise InputError(f"Every row has a missing value, most often in column {truncate_text(name)}.")
        result = self._build_feature_set(values[row_mask], indices, row_mask, label_index)
        return replace(result, columns=tuple(names), notes=(*result.notes, *notes))

    def extract_signal(self, column: str | None = None) -> FeatureSet:
        """Extract one activation per unit from `column`, else from the only row or the only candidate column."""
        if column is None and len(self.values) == 1:
            indices = self.find_matrix_columns()
            values = self._extract_numbers(indices, allow_missing=False)[0]
            return self._build_feature_set(values, indices, np.ones(1, bool))
        indices = self.find_signal_columns() if column is None else self.find_column_indices([column])
        names = self._get_names(indices)
        if len(indices) > 1:
            message = f"A signal is one row or one column. Choose a column: {format_list(names)}."
            raise InputError(f"{message} {self.separator_warning}".strip())
        values = self._extract_numbers(indices)[:, 0]
        row_mask = ~np.isnan(values)
        if not row_mask.any():
            raise InputError(f"Column {truncate_text(names[0])} is empty.")
        result = self._build_feature_set(values[row_mask], indices, row_mask)
        notes = list(result.notes)
        if (row_mask[1:] > row_mask[:-1]).any():
            notes.append("Subsequent units are renumbered.")
        # In a single-column table, an empty row may be a missing value.
        if len(self.column_names) == 1 and self.empty_row_numbers:
            rows = format_numbered_items("row", self.empty_row_numbers)
            notes.append(f"Skipped as empty, so subsequent units are renumbered: {rows}.")
        return replace(result, notes=tuple(notes))

    def extract_matrix(self, columns: Sequence[str] = ()) -> FloatArray:
        """Extract `columns`, or the default matrix columns, as a 2-D array. A missing value raises `InputError`."""
        if self.has_ambiguous_rows:
            raise InputError("The commas are ambiguous. Put rows in brackets, as [1,0; 0,1], or use decimal points.")
        return self._extract_numbers(
            self.find_column_indices(columns) or self.find_matrix_columns(), allow_missing=False
        )

    def _get_names(self, indices: Sequence[int]) -> list[str]:
        return [self.column_names[index] for index in indices]

    def _extract_numbers(self, indices: list[int], allow_missing: bool = True) -> FloatArray:
        """Return a copy of the columns at `indices`, with NaN for a missing value if `allow_missing`."""
        values = self.values.take(indices, axis=1)
        if allow_missing:
            invalid_mask = np.isinf(values) | (self.cell_types.take(indices, axis=1) >= CellType.TEXT)
        else:
            invalid_mask = ~np.isfinite(values)
        if not invalid_mask.any():
            return values
        row_index, offset = divmod(int(invalid_mask.argmax()), len(indices))
        column_index = indices[offset]
        cell_type = CellType(self.cell_types[row_index, column_index])
        reason = describe_invalid_cell(self.get_cell_text(row_index, column_index), cell_type)
        raise InputError(
            f"In row {self.row_numbers[row_index]}, column {truncate_text(self.column_names[column_index])}, {reason}."
        )

    def _fill_indicator_blanks(self, values: FloatArray, indices: list[int]) -> list[str]:
        """If `values` holds only ones and empty cells, set the empty cells to 0 in place. Return the notes."""
        missing_mask = np.isnan(values)
        if missing_mask.all() or not missing_mask.any() or not (missing_mask | (values == 1)).all():
            return []
        for row_index, row_mask in enumerate(missing_mask):
            if any(self.get_cell_text(row_index, indices[offset]) for offset in np.flatnonzero(row_mask).tolist()):
                return []  # A table that writes NA has missing values.
        values[missing_mask] = 0
        return ["Empty cells are read as 0, because every other feature value is 1."]

    def _encode_one_hot(self, indices: list[int]) -> tuple[FloatArray, list[str]]:
        """Return one binary column per category, in order of first occurrence, and the column names."""
        columns = [normalize_categories(self._classifier.get_column_cells(index)) for index in indices]
        category_lists = [
            [cell for cell in dict.fromkeys(column) if cell not in MISSING_CATEGORY_MARKERS] for column in columns
        ]
        check_shape(0, len(self.values) * sum(map(len, category_lists)))
        blocks, names = [], []
        for index, column, categories in zip(indices, columns, category_lists, strict=True):
            category_codes = {category: code for code, category in enumerate(categories)}
            codes = np.array([category_codes.get(cell, -1) for cell in column])[:, None]
            blocks.append(np.where(codes < 0, np.nan, codes == np.arange(len(categories))))
            names += [f"{self.column_names[index]}={category}" for category in categories]
        return np.hstack(blocks), names

    def _describe_excluded_columns(self, included_indices: set[int | None]) -> list[str]:
        """Return one note per reason for excluding a column."""
        classifier = self._classifier
        excluded_indices = [index for index in range(len(self.column_names)) if index not in included_indices]
        feature_indices = set(classifier.find_numeric_features(None)) if excluded_indices else set()
        names_by_reason: dict[str, list[str]] = {}
        for index in excluded_indices:
            if classifier.text_mask[index]:
                reason = "text"
            elif index in classifier.named_label_indices:
                reason = "labels"
            elif index in self.declared_roles.metadata_indices:
                reason = "metadata"
            elif index in feature_indices:
                reason = "not selected"
            else:
                reason = "row numbers or ids" if classifier.numeric_mask[index] else "empty"
            names_by_reason.setdefault(reason, []).append(self.column_names[index])
        return [
            f"Excluded as {reason}: {format_numbered_items('column', names)}."
            for reason, names in names_by_reason.items()
        ]

    def _build_feature_set(
        self, values: FloatArray, indices: list[int], row_mask: NDArray[np.bool_], label_index: int | None = None
    ) -> FeatureSet:
        names = self._get_names(indices)
        notes = [*self.notes, self.separator_warning, f"Using {format_numbered_items('column', names)}."]
        label, labels = None, None
        if label_index is not None:
            label = self.column_names[label_index]
            row_indices = np.flatnonzero(row_mask).tolist()
            labels = tuple(normalize("NFC", self.get_cell_text(row_index, label_index)) for row_index in row_indices)
            notes.append(f"The label is column {truncate_text(label)}.")
        notes += self._describe_excluded_columns({*indices, label_index})
        if dropped_rows := self.row_numbers[~row_mask].tolist():
            notes.append(f"Dropped for a missing value: {format_numbered_items('row', dropped_rows)}.")
        return FeatureSet(values, tuple(names), label, labels, tuple(dropped_rows), tuple(filter(None, notes)))
