"""Recognizes the data formats that have no reader, so that the error can name the format and a conversion."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mexhat_gui.core.errors import InputError

_SIGNATURE_LENGTH = 1024


class _Format(NamedTuple):
    pattern: bytes  # matches the start of the file, or the name of a ZIP member
    description: str
    conversion: str


def _describe_pandas_conversion(function_name: str) -> str:
    return f"Convert it in Python: pandas.{function_name}(FILE).to_csv('data.csv', index=False)"


_EXTRACT = "Extract the table from it first"
_COPY = "Copy the table from it and paste it, or save the table as CSV"
_FILE_FORMATS = (
    _Format(
        rb"MATLAB(?s:.{118})(?:\0\x02IM|\x02\0MI)",
        "a MATLAB v7.3 (HDF5) file",
        "Convert it in MATLAB: load(FILE); save('data.mat', '-v7')",
    ),
    _Format(
        rb"Octave-1-[LB]|# Created by Octave(?s:.*)(?:# name: (?s:.*)# name: |# type: (?!matrix|scalar))",
        "a workspace in Octave's own format",
        "Convert it in Octave: load(FILE); save('-v7', 'data.mat')",
    ),
    _Format(rb"\x89HDF\r\n", "an HDF5 file", "Convert it in Python: numpy.save('data.npy', h5py.File(FILE)[NAME][:])"),
    _Format(
        rb"CDF[\x01\x02\x05]",
        "a NetCDF file",
        "Convert it in Python: xarray.open_dataset(FILE).to_dataframe().to_csv('data.csv')",
    ),
    _Format(rb"PAR1\x15", "a Parquet file", _describe_pandas_conversion("read_parquet")),
    _Format(rb"ARROW1\0|FEA1\0", "an Arrow or Feather file", _describe_pandas_conversion("read_feather")),
    _Format(
        rb"RD[ABX][23]\n", "an RData file", "Convert it in R: write.csv(get(load(FILE)), 'data.csv', row.names=FALSE)"
    ),
    _Format(
        rb"X\n\0\0\0[\x02\x03]", "an RDS file", "Convert it in R: write.csv(readRDS(FILE), 'data.csv', row.names=FALSE)"
    ),
    _Format(rb"\$FL[23]", "an SPSS file", "In SPSS, choose File > Save As and the type CSV"),
    _Format(
        rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01", "a Stata file", "Convert it in Stata: export delimited data.csv"
    ),
    _Format(rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB", "a SAS file", _describe_pandas_conversion("read_sas")),
    _Format(
        rb"\x80[\x02-\x05]",
        "a Python pickle, which can run code when it is opened",
        "In the program that wrote it, save the data with numpy.save or DataFrame.to_csv",
    ),
    _Format(
        rb"SQLite format 3\0",
        "an SQLite database",
        "Convert it: sqlite3 -header -csv FILE 'SELECT * FROM name' > data.csv",
    ),
    _Format(
        rb"%%MatrixMarket matrix",
        "a Matrix Market file",
        "Convert it in Python: scipy.io.savemat('data.mat', {'X': scipy.io.mmread(FILE)})",
    ),
    _Format(rb'\s*\[?\s*\{\s*"[^"]*"\s*:', "a JSON file with objects", _describe_pandas_conversion("read_json")),
    _Format(rb"%PDF-", "a PDF document", _COPY),
    _Format(rb"\{\\rtf", "an RTF document", _COPY),
    _Format(rb"(?i:(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html|table|\?xml))", "an HTML or XML document", _COPY),
    _Format(rb"BZh[1-9]1AY", "a bzip2 archive", _EXTRACT),
    _Format(rb"\xfd7zXZ\0", "an xz archive", _EXTRACT),
    _Format(rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _EXTRACT),
    _Format(rb"7z\xbc\xaf", "a 7z archive", _EXTRACT),
    _Format(rb"Rar!\x1a", "a RAR archive", _EXTRACT),
    _Format(rb"(?s:.{257})ustar[\0 ]", "a tar archive", _EXTRACT),
)
_WORKBOOK_MEMBER = re.compile(r"xl[/\\].*|content\.xml", re.IGNORECASE)
_ZIP_FORMATS = (
    _Format(rb"[^/]*\.npy$", "an npz archive", "Convert it in Python: numpy.save('data.npy', numpy.load(FILE)[NAME])"),
    _Format(rb"Index/.*\.iwa$", "an Apple Numbers document", "In Numbers, choose File > Export To > CSV"),
    _Format(rb"word/document", "a Word document", _COPY),
    _Format(rb"ppt/presentation", "a PowerPoint presentation", _COPY),
)


def reject_unsupported_file(content: bytes) -> None:
    """Raise `InputError` if `content` has the signature of a format that has no reader."""
    _reject_matching_format(_FILE_FORMATS, [content[:_SIGNATURE_LENGTH]])


def reject_unsupported_zip(member_names: Sequence[str]) -> None:
    """Raise `InputError` unless `member_names` are those of a workbook."""
    if not any(map(_WORKBOOK_MEMBER.fullmatch, member_names)):
        _reject_matching_format(_ZIP_FORMATS, [name.encode() for name in member_names])
        raise InputError(f"This is a ZIP archive, not an xlsx or ods workbook. {_EXTRACT}.")


def _reject_matching_format(formats: Sequence[_Format], candidates: Sequence[bytes]) -> None:
    for pattern, description, conversion in formats:
        if any(re.match(pattern, candidate) for candidate in candidates):
            raise InputError(f"Mexhat cannot read {description}. {conversion}.")
