"""Validates the layout of a MAT-file before SciPy parses it.

SciPy trusts the sizes and type codes in a file: a wrong size allocates gigabytes, and a wrong code crashes the process.
"""

import struct
import zlib
from collections.abc import Iterator
from itertools import islice

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import limits

MAX_VARIABLE_COUNT = 10_000

_V4_HEADER_LENGTH = 20
_V4_ITEM_SIZES = (8, 4, 4, 2, 2, 1)  # by the tens digit of the type code
_V4_BYTE_ORDERS = {"<": 0, ">": 1000}  # the thousands of the type code
_V5_HEADER_LENGTH = 128
_V5_BYTE_ORDERS = {b"\x00\x01IM": "<", b"\x01\x00MI": ">"}
_MATRIX_TYPE, _COMPRESSED_TYPE = 14, 15
_NUMERIC_TYPES = frozenset({1, 2, 3, 4, 5, 6, 7, 9, 12, 13})
_SPARSE_CLASS, _NUMERIC_CLASSES, _OPAQUE_CLASS = 5, range(6, 16), 17
_COMPLEX_FLAG, _LOGICAL_FLAG = 0x800, 0x200
_HEADER_ELEMENT_COUNT = 3  # flags, dimensions and name


def is_mat_file(content: bytes) -> bool:
    """Return whether `content` starts like a MAT-file of version 4 to 7."""
    return content[124:_V5_HEADER_LENGTH] in _V5_BYTE_ORDERS or _find_v4_variable_end(content, 0) is not None


def validate_mat_layout(content: bytes) -> bytes:
    """Return `content`, decompressed and without class objects. Raise `ValueError` if its layout is inconsistent."""
    byte_order = _V5_BYTE_ORDERS.get(content[124:_V5_HEADER_LENGTH])
    if byte_order is None:
        _validate_v4_layout(content)
        return content
    chunks: list[bytes | memoryview] = [content[:_V5_HEADER_LENGTH]]
    byte_count = 0
    elements = _iterate_elements(memoryview(content)[_V5_HEADER_LENGTH:], byte_order, is_padded=False)
    for variable_count, (element_type, data) in enumerate(elements, 1):
        _check_variable_count(variable_count)
        if element_type == _COMPRESSED_TYPE:
            decompressed = zlib.decompressobj().decompress(data, limits.MAX_BYTES + 1 - byte_count)
            byte_count += len(decompressed)
            limits.check_byte_count(byte_count)
            element_type, data = next(_iterate_elements(memoryview(decompressed), byte_order), (0, data))
            if len(decompressed) >= len(data) + 16:  # more than the tag and the padding
                raise ValueError("a compressed variable has excess data")
        if element_type != _MATRIX_TYPE:
            raise ValueError("a variable is not a matrix")
        if _validate_matrix(data, byte_order) != _OPAQUE_CLASS:
            chunks += [struct.pack(f"{byte_order}II", _MATRIX_TYPE, len(data)), data]
    return b"".join(chunks)


def _check_variable_count(variable_count: int) -> None:
    if variable_count > MAX_VARIABLE_COUNT:
        raise InputError(f"The MAT-file exceeds the limit of {MAX_VARIABLE_COUNT:,} variables.")


def _validate_v4_layout(content: bytes) -> None:
    offset = variable_count = 0
    while offset < len(content):
        end = _find_v4_variable_end(content, offset)
        if end is None or end > len(content):
            raise ValueError("a variable exceeds the file")
        offset, variable_count = end, variable_count + 1
        _check_variable_count(variable_count)


def _find_v4_variable_end(content: bytes, offset: int) -> int | None:
    """Return the offset after the version 4 variable at `offset`, or None if there is no valid header."""
    if len(content) < offset + _V4_HEADER_LENGTH:
        return None
    for byte_order, base_code in _V4_BYTE_ORDERS.items():
        type_code, row_count, column_count, is_complex, name_length = struct.unpack_from(
            f"{byte_order}5I", content, offset
        )
        precision, matrix_type = divmod(type_code - base_code, 10)
        if 0 <= precision < len(_V4_ITEM_SIZES) and matrix_type <= 2 and is_complex <= 1 and 0 < name_length < 256:
            part_count = 2 if is_complex and matrix_type != 2 else 1  # a sparse matrix has a column for each part
            data_length: int = row_count * column_count * _V4_ITEM_SIZES[precision] * part_count
            return offset + _V4_HEADER_LENGTH + int(name_length) + data_length
    return None


def _iterate_elements(data: memoryview, byte_order: str, is_padded: bool = True) -> Iterator[tuple[int, memoryview]]:
    """Yield the type code and the data of each version 5 element in `data`."""
    offset = 0
    while offset + 8 <= len(data):
        element_type, length = struct.unpack_from(f"{byte_order}II", data, offset)
        if small_length := element_type >> 16:  # a small element has its data inside the tag
            yield element_type & 0xFFFF, data[offset + 4 : offset + 4 + min(small_length, 4)]
            offset += 8
        elif offset + 8 + length > len(data):
            raise ValueError("a variable exceeds the file")
        else:
            yield element_type, data[offset + 8 : offset + 8 + length]
            offset += 8 + length + (-length % 8 if is_padded else 0)


def _validate_matrix(data: memoryview, byte_order: str) -> int:
    """Return the class code of a matrix element. Only the classes that the reader loads are validated in full."""
    elements = list(islice(_iterate_elements(data, byte_order), _HEADER_ELEMENT_COUNT + 4))
    if len(elements) < _HEADER_ELEMENT_COUNT or len(elements[0][1]) != 8:
        raise ValueError("a variable has no header")
    flags: int = struct.unpack_from(f"{byte_order}I", elements[0][1])[0]
    class_code = flags & 0xFF
    if class_code == _SPARSE_CLASS or class_code in _NUMERIC_CLASSES:
        part_count = (3 if class_code == _SPARSE_CLASS else 1) + (1 if flags & _COMPLEX_FLAG else 0)
        part_types = [element_type for element_type, _ in elements[_HEADER_ELEMENT_COUNT:][:part_count]]
        if len(part_types) < part_count or not _NUMERIC_TYPES.issuperset(part_types):
            raise ValueError("a numeric variable has no numbers")
    elif flags & _LOGICAL_FLAG:  # SciPy would list it as logical, whatever its class
        raise ValueError("a logical variable is not numeric")
    return class_code
