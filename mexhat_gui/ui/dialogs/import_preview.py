"""Previews of the table or image being imported. Only the visible cells are formatted."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.text_format import truncate_text
from mexhat_gui.files.tables import Table
from mexhat_gui.files.tables.cells import CellType
from mexhat_gui.ui.style import appearance
from mexhat_gui.ui.style.painter import ThemedPainter
from mexhat_gui.ui.style.text_layout import measure_text_width
from mexhat_gui.ui.widgets.controls.buttons import Button
from mexhat_gui.ui.widgets.controls.labels import create_label
from mexhat_gui.ui.widgets.layouts import create_hbox_layout, create_vbox_layout

MAX_FITTED_COLUMNS = 40  # the columns of a wider table keep their default width
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ALIGN_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _CellModel(QAbstractTableModel):
    def __init__(self, preview: TablePreview) -> None:
        super().__init__(preview)
        self.preview = preview

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.preview.table.values) if self.preview.table else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return self.preview.table.values.shape[1] if self.preview.table else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        table, is_column = self.preview.table, orientation == Qt.Orientation.Horizontal
        if table is None or role != Role.DisplayRole:
            return None
        if is_column:
            name = truncate_text(table.column_names[section])
            return f"✓ {name}" if section in self.preview.selected_columns else name
        return f"{table.row_numbers[section]:,} "

    def data(self, index: Index, role: int = 0) -> Any:
        preview, table, theme = self.preview, self.preview.table, appearance.get_theme()
        row, column = index.row(), index.column()
        if role == Role.TextAlignmentRole:
            return _ALIGN_RIGHT
        if table is None or role not in (Role.DisplayRole, Role.ForegroundRole, Role.BackgroundRole):
            return None
        if role == Role.DisplayRole:
            is_parsed = column in preview.selected_columns and table.cell_types[row, column] == CellType.NUMBER
            return f"{table.values[row, column]:.10g}" if is_parsed else truncate_text(table.get_cell_text(row, column))
        is_included = int(table.row_numbers[row]) not in preview.dropped_rows
        if role == Role.BackgroundRole:
            return (
                QColor(theme.get_tint(theme.excitation, 0.1))
                if is_included and column in preview.selected_columns
                else None
            )
        return QColor(
            theme.foreground
            if is_included and (column in preview.selected_columns or table.column_names[column] == preview.label)
            else theme.muted_foreground
        )


class _ColumnListModel(QAbstractTableModel):
    def __init__(self, preview: TablePreview) -> None:
        super().__init__(preview)
        self.preview = preview

    def rowCount(self, parent: Index | None = None) -> int:
        return self.preview.cells.columnCount()

    def columnCount(self, parent: Index | None = None) -> int:
        return 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if index.row() in self.preview.selected_columns else Qt.CheckState.Unchecked
        if role == Role.DisplayRole and self.preview.table:
            name = self.preview.table.column_names[index.row()]
            return f"{truncate_text(name)} (the label)" if name == self.preview.label else truncate_text(name)
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self.preview.toggle_column(index.row())
        return True


class TablePreview(QWidget):
    """Shows a table with its selected columns tinted and parsed. A click on a column's header toggles it."""

    selection_changed = Signal(object)  # the indices of the selected columns, in order

    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.selected_columns: dict[int, None] = {}
        self.label: str | None = None
        self.dropped_rows: frozenset[int] = frozenset()
        self.is_single_selection = False
        self.cells = _CellModel(self)
        self.columns = _ColumnListModel(self)
        self.view, self.checkboxes = (
            self._create_view(self.cells, "Preview"),
            self._create_view(self.columns, "Columns"),
        )
        self.view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.view.horizontalHeader().sectionClicked.connect(self.toggle_column)
        self.view.horizontalHeader().setDefaultAlignment(_ALIGN_RIGHT)
        self.view.verticalHeader().setDefaultAlignment(_ALIGN_RIGHT)
        self.checkboxes.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.checkboxes.horizontalHeader().setStretchLastSection(True)
        self.checkboxes.horizontalHeader().hide()
        self.checkboxes.verticalHeader().hide()
        self.select_all_button, self.select_none_button = Button("All"), Button("None")
        self.select_all_button.clicked.connect(self._select_all)
        self.select_none_button.clicked.connect(lambda: self._set_selection({}))
        list_layout = create_vbox_layout(list_widget := QWidget(), gap=0)
        list_layout.addLayout(
            create_hbox_layout(None, create_label("Columns"), self.select_all_button, self.select_none_button, gap=0)
        )
        list_layout.addWidget(self.checkboxes)
        list_widget.setFixedWidth(13 * appearance.get_font_size(self))
        create_hbox_layout(self, list_widget, self.view, gap=12)

    def _create_view(self, model: QAbstractTableModel, name: str) -> QTableView:
        view = QTableView(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        view.setAccessibleName(name)
        view.setTabKeyNavigation(False)
        view.verticalHeader().setMinimumSectionSize(1)
        view.verticalHeader().setDefaultSectionSize(round(1.6 * appearance.get_font_size(self)))
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.horizontalHeader().setDefaultSectionSize(round(5.5 * appearance.get_font_size(self)))
        view.setModel(model)
        return view

    def show_table(self, table: Table | None, selected_columns: tuple[int, ...], dropped_rows: frozenset[int]) -> None:
        """Show `table`, in which `dropped_rows` are row numbers in the file."""
        self.selected_columns, self.dropped_rows = dict.fromkeys(selected_columns), dropped_rows
        if table is not self.table:
            self.cells.beginResetModel()
            self.columns.beginResetModel()
            self.table = table
            self.cells.endResetModel()
            self.columns.endResetModel()
            self._fit_columns()
        self.select_all_button.setEnabled(not self.is_single_selection)
        self._repaint()

    def toggle_column(self, column: int) -> None:
        """Toggle `column`, or select it alone if `is_single_selection`."""
        self._set_selection(
            {column: None}
            if self.is_single_selection
            else dict.fromkeys(sorted(self.selected_columns.keys() ^ {column}))
        )

    def _select_all(self) -> None:
        """Select every column that holds a number, since a text column would only cause an error."""
        if table := self.table:
            numeric = np.flatnonzero((table.cell_types[:1000] == CellType.NUMBER).any(axis=0)).tolist()
            self._set_selection(
                dict.fromkeys(
                    column
                    for column in numeric or range(len(table.column_names))
                    if table.column_names[column] != self.label
                )
            )

    def _set_selection(self, selected_columns: dict[int, None]) -> None:
        self.selected_columns = selected_columns
        self._repaint()
        self.selection_changed.emit(tuple(selected_columns))

    def _repaint(self) -> None:
        for view in (self.view, self.view.horizontalHeader(), self.checkboxes):
            view.viewport().update()

    def _fit_columns(self) -> None:
        table, size = self.table, appearance.get_font_size(self)
        if table and len(table.column_names) <= MAX_FITTED_COLUMNS:
            for column, name in enumerate(table.column_names):
                texts = [f"✓ {name}", *(table.get_cell_text(row, column) for row in range(min(len(table.values), 20)))]
                width = max(measure_text_width(truncate_text(text), size) for text in texts)
                self.view.setColumnWidth(column, round(min(max(width, 3 * size), 14 * size) + 1.4 * size))


class ImagePreview(QWidget):
    """Shows a grayscale image, scaled to fit."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the image")
        self._pixels = np.zeros((1, 1), np.uint32)

    def show_image(self, gray_levels: FloatArray) -> None:
        """Show `gray_levels`, which run from 0 (black) to 1 (white)."""
        self._pixels = (255 * gray_levels).astype(np.uint32) * np.uint32(0x010101) | np.uint32(0xFF000000)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        row_count, column_count = self._pixels.shape
        scale = min((self.width() - 2) / column_count, (self.height() - 2) / row_count)
        rect = QRectF(0, 0, scale * column_count, scale * row_count)
        rect.moveCenter(QRectF(self.rect()).center())
        with ThemedPainter.from_widget(self) as painter:
            painter.painter.setRenderHint(painter.painter.RenderHint.SmoothPixmapTransform, scale < 1)
            painter.draw_image(rect, self._pixels)
            painter.draw_box(rect, stroke=painter.theme.border)
