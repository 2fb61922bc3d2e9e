"""Builders of binary files, and one small table in each format that declares its columns."""

import io
import struct

from scipy.io import savemat

ROWS = [[1.5, -2.0], [3.0, 4.25], [5.0, 6.0]]
ARFF = """% three points
@relation points
@attribute x real
@attribute 'y value' numeric
@attribute kind {1,2}

@data
1.5,-2,1
3,4.25,2
5,6,2
"""
SPARSE_ARFF = ARFF[: ARFF.index("1.5")] + "{0 1.5, 1 -2}\n{0 3,1 4.25,2 2}\n{0 5, 1 6, 2 '2'}, {0.5}\n"
ORANGE = "x\ty value\tkind\nc\tcontinuous\td\n\t\tclass\n1.5\t-2\t1\n3\t4.25\t2\n5\t6\t2\n"
SOM_PAK = "2\n#n x y\n1.5 -2 1\n3 4.25 2\n5 6 2\n"
TSPLIB = "NAME : three\nTYPE : TSP\nDIMENSION : 3\nNODE_COORD_SECTION\n1 1.5 -2\n2 3 4.25\n3 5 6\nEOF\n"


def build_mat(variables, **options):
    savemat(file := io.BytesIO(), variables, **options)
    return file.getvalue()


def pack_record(record_type, data=b""):
    return struct.pack("<HH", record_type, len(data)) + data


def pack_cell(row_index, column_index, value):
    position = struct.pack("<HHH", row_index, column_index, 0)
    if isinstance(value, str):
        return pack_record(0x204, position + struct.pack("<HB", len(value), 1) + value.encode("utf-16-le"))
    return pack_record(0x203, position + struct.pack("<d", value))


def build_xls(**sheets):
    """Return a BIFF8 workbook. Each sheet is a list of rows, or its packed records."""

    def pack_substream(substream_type, records):
        return pack_record(0x809, struct.pack("<HH12x", 0x600, substream_type)) + records + pack_record(0xA)

    def pack_sheet(rows):
        if not isinstance(rows, bytes):
            rows = b"".join(pack_cell(i, j, value) for i, row in enumerate(rows) for j, value in enumerate(row))
        return pack_substream(0x10, rows)

    body, sheet_records = b"", b""
    globals_length = 24 + sum(12 + len(name) for name in sheets)
    for name, rows in sheets.items():
        sheet_records += pack_record(
            0x85, struct.pack("<IHBB", globals_length + len(body), 0, len(name), 0) + name.encode()
        )
        body += pack_sheet(rows)
    return build_compound_file("Workbook", pack_substream(5, sheet_records) + body)


def build_compound_file(stream_name, stream):
    """Return a compound file with a FAT sector, a directory sector and one stream of 8 sectors."""
    end_of_chain, free = -2, -1

    def pack_entry(name, entry_type, child_id, start_sector, length):
        encoded_name = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBB3i36xiQ", encoded_name, len(encoded_name), entry_type, 1, free, free, child_id, start_sector, length
        )

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end_of_chain, 0, end_of_chain, 0, 0
    )
    fat = struct.pack("<10i", -3, end_of_chain, *range(3, 10), end_of_chain)
    directory = pack_entry("Root Entry", 5, 1, end_of_chain, 0) + pack_entry(stream_name, 2, free, 2, 4096)
    return (
        header.ljust(512, b"\xff") + fat.ljust(512, b"\xff") + directory.ljust(512, b"\0") + stream.ljust(4096, b"\0")
    )
