"""Checks the size of an xls workbook before calamine opens it.

On opening, calamine allocates the bounding box of every sheet, so a few distant cells can take gigabytes.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import islice

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables.limits import check_byte_count, check_shape

_MAX_SECTOR_INDEX = 0xFFFFFFFA  # higher values mark free sectors and the end of a chain
_DIRECTORY_ENTRY = struct.Struct("<64sH50xII4x")  # name, name length, first sector, stream length
_MINI_SECTOR_LENGTH, _MINI_STREAM_CUTOFF = 64, 4096
_STREAM_ERRORS = {
    "WordDocument": "Mexhat cannot read a Word document. Copy the table from it and paste it, or save it as CSV.",
    "EncryptedPackage": "Mexhat cannot read a workbook with a password. Save it without one.",
}
_END_RECORD, _SHEET_RECORD, _MULTIPLE_CELL_RECORD, _PASSWORD_RECORD = 0x0A, 0x85, 0xBD, 0x2F
_CELL_RECORDS = frozenset({0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E, _MULTIPLE_CELL_RECORD})


def check_xls_size(content: bytes) -> None:
    """Raise `InputError` if the sheets together exceed the cell limit, or `content` is not an xls workbook."""
    try:
        stream = _read_workbook_stream(content)
        cell_count = byte_count = 0
        for record_type, data, _ in _iterate_records(stream, 0):
            if record_type == _PASSWORD_RECORD:
                raise InputError(_STREAM_ERRORS["EncryptedPackage"])
            if record_type == _SHEET_RECORD:
                sheet_cell_count, sheet_byte_count = _measure_sheet(stream, int.from_bytes(data[:4], "little"))
                cell_count, byte_count = cell_count + sheet_cell_count, byte_count + sheet_byte_count
                check_shape(0, cell_count)
                check_byte_count(byte_count)  # several sheets can share one offset
    except struct.error, IndexError:
        raise InputError("The xls workbook is truncated or corrupt.") from None


def _iterate_records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes, int]]:
    """Yield the type, data and end offset of each record in the substream that starts at `offset`."""
    while offset + 4 <= len(stream):
        record_type, length = struct.unpack_from("<HH", stream, offset)
        if record_type == _END_RECORD:
            return
        offset += 4 + length
        yield record_type, stream[offset - length : offset], offset


def _measure_sheet(stream: bytes, start: int) -> tuple[int, int]:
    """Return the number of cells from A1 to the sheet's last row and column, and the sheet's length in bytes."""
    row_count = column_count = byte_count = 0
    for record_type, data, end in _iterate_records(stream, start):
        byte_count = end - start
        if record_type in _CELL_RECORDS:
            row_index, column_index = struct.unpack_from("<HH", data)
            if record_type == _MULTIPLE_CELL_RECORD:
                column_index += len(data) // 6 - 2
            row_count, column_count = max(row_count, row_index + 1), max(column_count, column_index + 1)
    return row_count * column_count, byte_count


def _read_workbook_stream(content: bytes) -> bytes:
    """Return the workbook stream of a compound file, whose sectors are linked by a file allocation table (FAT)."""
    sector_shift, directory_start, mini_fat_start, difat_start = struct.unpack_from("<30xH16xI8xI4xI", content)
    if sector_shift not in (9, 12):
        raise IndexError
    sectors = _split_sectors(content, 1 << sector_shift)[1:]
    difat_links = [int.from_bytes(sector[-4:], "little") for sector in sectors]
    difat = content[76:512] + b"".join(sectors[index][:-4] for index in _follow_chain(difat_links, difat_start))
    fat_indices = (index for index in _unpack_indices(difat) if index <= _MAX_SECTOR_INDEX)
    fat = _unpack_indices(b"".join(sectors[index] for index in islice(fat_indices, len(sectors) // 128 + 1)))

    directory = _read_chain(sectors, fat, directory_start)
    entries = [
        (name[: max(name_length - 2, 0)].decode("utf-16-le", "replace"), start, length)
        for name, name_length, start, length in _DIRECTORY_ENTRY.iter_unpack(directory)
    ]
    for name, start, length in sorted(entries, key=lambda entry: entry[0] != "Workbook"):
        if name.lower() in ("workbook", "book"):
            if length >= _MINI_STREAM_CUTOFF:
                return _read_chain(sectors, fat, start)
            mini_sectors = _split_sectors(_read_chain(sectors, fat, entries[0][1]), _MINI_SECTOR_LENGTH)
            return _read_chain(mini_sectors, _unpack_indices(_read_chain(sectors, fat, mini_fat_start)), start)
        if name in _STREAM_ERRORS:
            raise InputError(_STREAM_ERRORS[name])
    raise InputError("This Microsoft Office file is not an xls workbook. Save the table as CSV.")


def _split_sectors(data: bytes, length: int) -> list[bytes]:
    return [data[offset : offset + length] for offset in range(0, len(data), length)]


def _unpack_indices(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 4}I", data)


def _follow_chain(links: Sequence[int], index: int) -> Iterator[int]:
    """Yield the sector indices of a chain. Raise `IndexError` if it leaves `links` or has a cycle."""
    for _ in range(len(links) + 1):
        if index > _MAX_SECTOR_INDEX:
            return
        yield index
        index = links[index]
    raise IndexError


def _read_chain(sectors: Sequence[bytes], fat: Sequence[int], start: int) -> bytes:
    return b"".join(sectors[index] for index in _follow_chain(fat[: len(sectors)], start))
