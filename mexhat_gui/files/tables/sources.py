"""Entry points for files, bytes and text. The format is detected from the content, never from the file name."""

import gzip
import io
import re
import warnings
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tokenize import TokenError

import numpy as np
lazy from charset_normalizer import from_bytes

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback, ignore_progress, scale_progress
from mexhat_gui.files.tables import limits
from mexhat_gui.files.tables.arff import is_arff, parse_arff
from mexhat_gui.files.tables.fast_path import parse_with_fast_path
from mexhat_gui.files.tables.layout import build_table
from mexhat_gui.files.tables.matlab_layout import is_mat_file
from mexhat_gui.files.tables.orange import try_parse_orange
from mexhat_gui.files.tables.som_pak import try_parse_som_pak
from mexhat_gui.files.tables.table import Table
from mexhat_gui.files.tables.text import normalize_newlines, split_text
from mexhat_gui.files.tables.tsplib import is_tsplib, parse_tsplib
from mexhat_gui.files.tables.unsupported import reject_unsupported_file
lazy from mexhat_gui.files.tables.matlab import read_mat_file, read_matrix_names
lazy from mexhat_gui.files.tables.workbook import read_workbook, read_workbook_sheet_names

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # ZIP, and the compound file of xls


def read_file_bytes(path: Path) -> bytes:
    """Read at most `MAX_BYTES` + 1 bytes of `path`, which is enough to detect an oversized file."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a directory, not a file.")
        with path.open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def parse_table_bytes(
    content: bytes, name: str, sheet: str | None = None, progress: ProgressCallback = ignore_progress
) -> Table:
    """Parse a file in any supported format, optionally gzip-compressed. `name` prefixes error messages.

    `sheet` selects a workbook's sheet or a MAT-file's variable, by name or 1-based number.
    """
    try:
        progress(0)
        content = _unpack_content(content)
        reject_unsupported_file(content)
        if content.startswith(_WORKBOOK_SIGNATURES):
            return read_workbook(content, sheet, progress)
        is_npy = content.startswith(b"\x93NUMPY")
        if not is_npy and is_mat_file(content):
            return read_mat_file(content, sheet)
        if sheet is not None:
            raise InputError("A sheet can be selected only in a workbook (xlsx, xls, ods) or a MAT-file.")
        return _read_npy(content) if is_npy else _parse_text(_decode_text(content), progress, is_file=True)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_sheet_names(content: bytes) -> tuple[str, ...]:
    """Return the values that `parse_table_bytes` accepts for `sheet`; none if `content` is unreadable."""
    with suppress(InputError):
        content = _unpack_content(content)
        if content.startswith(_WORKBOOK_SIGNATURES):
            return read_workbook_sheet_names(content)
        if is_mat_file(content):
            return read_matrix_names(content)
    return ()


def parse_table(text: str, progress: ProgressCallback = ignore_progress) -> Table:
    """Parse typed or pasted text: any text format, or a list literal."""
    limits.check_byte_count(len(text))
    return _parse_text(text, progress, is_file=False)


def _parse_text(text: str, progress: ProgressCallback, is_file: bool) -> Table:
    text = normalize_newlines(text)
    if is_arff(text):
        return parse_arff(text, progress)
    if is_tsplib(text):
        return parse_tsplib(text, progress)
    if table := try_parse_orange(text, progress) or try_parse_som_pak(text, is_file, progress):
        return table
    if table := parse_with_fast_path(text, progress):
        return table
    table = build_table(split_text(text, scale_progress(progress, 0, 0.4)), scale_progress(progress, 0.4, 1))
    return replace(table, has_ambiguous_rows=bool(re.fullmatch(r"\s*(-?\d+,\d+ *; *)+-?\d+,\d+[;\s]*", text[:10_000])))


def _unpack_content(content: bytes) -> bytes:
    """Return `content`, decompressed if it is a gzip file. Both forms must be within the size limit."""
    limits.check_byte_count(len(content))
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        decompressed = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.MAX_BYTES + 1)
    except OSError, EOFError, zlib.error:
        raise InputError("The gzip file is truncated or corrupt.") from None
    limits.check_byte_count(len(decompressed))
    return decompressed


def _decode_text(content: bytes) -> str:
    # No threshold: the library's mess ratio rejects digits next to accented letters.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=np.inf)
    # Almost any bytes are valid cp1252, so a short UTF-8 file can rank it first, which decodes − as âˆ’.
    match = min(matches, key=lambda candidate: candidate.encoding == "cp1252", default=None)
    if match is None:
        raise InputError("This is binary data, or text that is not UTF-8, UTF-16 or cp1252.")
    return str(match)


def _read_npy(content: bytes) -> Table:
    try:
        with warnings.catch_warnings(action="ignore"):  # NumPy warns about legacy headers.
            array = np.load(io.BytesIO(content), allow_pickle=False)
    except ValueError, EOFError, MemoryError, SyntaxError, TokenError:
        raise InputError("The npy file is corrupt, or contains Python objects instead of numbers.") from None
    if array.dtype.kind not in "biuf" or array.ndim not in (1, 2) or not array.size:
        raise InputError(
            f"The array must contain real numbers in 1 or 2 dimensions; got {array.dtype.name} {array.shape}."
        )
    return Table.from_array(array)
