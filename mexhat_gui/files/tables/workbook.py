"""The reader for xlsx, xls and ods workbooks."""

import io
import zipfile
import zlib
from dataclasses import replace

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, iterate_with_progress, scale_progress
from mexhat_gui.core.text_format import format_list, truncate_text
from mexhat_gui.files.tables.cells import is_number
from mexhat_gui.files.tables.header import SAMPLE_SIZE
from mexhat_gui.files.tables.layout import RawTable, build_table
from mexhat_gui.files.tables.limits import MAX_CELLS, check_byte_count, check_shape
from mexhat_gui.files.tables.names import find_name_index
from mexhat_gui.files.tables.table import Table
from mexhat_gui.files.tables.unsupported import reject_unsupported_zip
from mexhat_gui.files.tables.xls_layout import check_xls_size

_CORRUPT_FILE_ERRORS = (zipfile.BadZipFile, zlib.error, NotImplementedError, UnicodeDecodeError, CalamineError)


def read_workbook(content: bytes, sheet: str | None, progress: ProgressCallback) -> Table:
    """Parse `sheet`, a name or a 1-based number, or the default sheet if it is None."""
    try:
        workbook = _open_workbook(content)
        names = workbook.sheet_names
        sheet_progress = scale_progress(progress, 0.3, 0.7)
        if sheet is None:
            name, rows = _read_default_sheet(workbook, sheet_progress)
        else:
            name, rows = _read_sheet(workbook, names[find_name_index("sheet", sheet, names)], sheet_progress)
    except _CORRUPT_FILE_ERRORS as error:
        if "limit" in str(error):
            raise InputError(f"A sheet exceeds the limit of {MAX_CELLS:,} cells.") from None
        raise InputError(
            f"This is not an xlsx, xls or ods workbook, or it is corrupt ({truncate_text(error)})."
        ) from None
    table = build_table(RawTable(rows), scale_progress(progress, 0.7, 1))
    notes = (f"Reading sheet {truncate_text(name)}; the sheets are {format_list(names)}.",) if len(names) > 1 else ()
    return replace(table, sheet=name, sheets=tuple(names), notes=notes + table.notes)


def read_workbook_sheet_names(content: bytes) -> tuple[str, ...]:
    """Return the sheet names, or an empty tuple if `content` is not a readable workbook."""
    try:
        return tuple(_open_workbook(content).sheet_names)
    except (*_CORRUPT_FILE_ERRORS, ValueError):
        return ()


def _open_workbook(content: bytes) -> CalamineWorkbook:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            reject_unsupported_zip(archive.namelist())
            check_byte_count(sum(member.file_size for member in archive.infolist()))
    else:
        check_xls_size(content)
    return CalamineWorkbook.from_filelike(io.BytesIO(content))


def _read_default_sheet(workbook: CalamineWorkbook, progress: ProgressCallback) -> tuple[str, list[list[str]]]:
    """Return the name and rows of the first visible sheet with numeric data, else of the longest one."""
    longest_sheet: tuple[str, list[list[str]]] = ("", [])
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            name, rows = _read_sheet(workbook, sheet.name, progress)
            nonempty_cells = [cell for row in rows[:SAMPLE_SIZE] for cell in row[:SAMPLE_SIZE] if cell]
            if sum(map(is_number, nonempty_cells)) > max(2, len(nonempty_cells) / 5):
                return name, rows
            longest_sheet = max(longest_sheet, (name, rows), key=lambda pair: sum(map(any, pair[1])))
    return longest_sheet


def _read_sheet(workbook: CalamineWorkbook, name: str, progress: ProgressCallback) -> tuple[str, list[list[str]]]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    check_shape(sheet.height, sheet.height * sheet.width)
    leading_rows: list[list[str]] = [[]] * (sheet.start[0] if sheet.start else 0)
    return name, leading_rows + [
        list(map(_format_cell, row)) for row in iterate_with_progress(sheet.to_python(), sheet.height, progress)
    ]


def _format_cell(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell).strip()
    text = repr(cell).removesuffix(".0")
    # A fourth decimal place prevents parsing 1.234 as 1234 when text cells have decimal commas.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
