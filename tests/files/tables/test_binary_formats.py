"""MAT-files, xls workbooks, and the formats that are only recognized."""

import bz2
import gzip
import io
import pickle
import struct
import tracemalloc
import zipfile

import numpy as np
import pytest
from scipy.sparse import csc_array

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import limits, parse_table_bytes, read_sheet_names
from tests.files.tables.sample_files import ROWS, build_compound_file, build_mat, build_xls, pack_cell

MAT_OPTIONS = {"v4": {"format": "4"}, "v6": {}, "v7": {"do_compression": True}}
WORKSPACE = build_mat(
    {"y": [[1], [2], [3]], "X": ROWS, "title": "birds", "options": {"k": 2}, "cube": np.ones((2,) * 3)}
)


def read_values(content, sheet=None):
    return parse_table_bytes(content, "data", sheet).extract_matrix().tolist()


def build_zip(member_name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member_name, "1")
    return file.getvalue()


def replace_integers(content, old, new):
    old_bytes, new_bytes = (struct.pack(f"<{len(numbers)}i", *numbers) for numbers in (old, new))
    assert old_bytes in content
    return content.replace(old_bytes, new_bytes, 1)


@pytest.mark.parametrize("convert", [np.array, csc_array, np.float32])
@pytest.mark.parametrize("version", MAT_OPTIONS)
def test_mat_file_is_read(version, convert):
    assert read_values(build_mat({"X": convert(ROWS)}, **MAT_OPTIONS[version])) == ROWS


def test_logical_matrix_is_binary():
    assert read_values(build_mat({"X": np.eye(2, dtype=bool)})) == [[1, 0], [0, 1]]


def test_largest_matrix_is_the_default_variable():
    table = parse_table_bytes(WORKSPACE, "data")
    assert table.values.tolist() == ROWS
    assert table.notes == ("Reading variable X; the matrices are y, X.",)
    assert read_sheet_names(gzip.compress(WORKSPACE)) == ("y", "X")


@pytest.mark.parametrize("sheet", ["y", "Y", "1"])
def test_sheet_selects_the_variable(sheet):
    assert read_values(WORKSPACE, sheet) == [[1], [2], [3]]


@pytest.mark.parametrize(
    ("content", "sheet", "expected_message"),
    [
        (WORKSPACE, "Z", "There is no variable “Z”. The variables are y, X"),
        (WORKSPACE, "cube", "cube must be a 2-D numeric matrix; got 2×2×2 double"),
        (build_mat({"s": {"X": ROWS}}), None, r"no 2-D numeric matrix, only s \(1×1 struct\)\. In MATLAB"),
        (build_mat({"X": [[1j]]}), None, "X must be real"),
        (WORKSPACE[:-20], None, "truncated or corrupt"),
        (build_mat({"X": ROWS}, format="4")[:-1], None, "truncated or corrupt"),
        # Without validation, each of these two crashes the process.
        (replace_integers(build_mat({"X": ROWS}), [9, 48], [14, 48]), None, "truncated or corrupt"),
        (replace_integers(build_mat({"X": csc_array(ROWS)}), [1, 2, 0], [1, 2**30, 0]), None, "truncated or corrupt"),
    ],
    ids=range(8),
)
def test_invalid_mat_file_error_names_the_cause(content, sheet, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_values(content, sheet)


OVERSIZED_FILES = {
    "sparse mat": build_mat({"X": csc_array((100_000, 1000))}),
    "sparse v4 mat": build_mat({"X": csc_array(([1], ([0], [0])), shape=(100_000, 1000))}, format="4"),
    "mat with false dimensions": replace_integers(build_mat({"X": ROWS}), [3, 2], [30_000, 20_000]),
    "xls with distant cells": build_xls(A=pack_cell(0, 0, 1) + pack_cell(20_000, 2000, 1)),
    "xls with several sheets": build_xls(**dict.fromkeys("AB", pack_cell(0, 0, 1) + pack_cell(65_535, 255, 1))),
}


@pytest.mark.parametrize("name", OVERSIZED_FILES)
def test_oversized_table_is_rejected(name):
    with pytest.raises(InputError, match="cells; the limit is 25,000,000"):
        read_values(OVERSIZED_FILES[name])


def test_compressed_variable_is_decompressed_only_up_to_the_limit(monkeypatch):
    content = build_mat({"X": np.zeros((2000, 1000))}, do_compression=True)
    read_values(WORKSPACE)  # imports the reader
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="exceeds the size limit"):
            read_values(content)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_xls_sheets_are_read_like_xlsx_sheets():
    content = build_xls(Notes=[["Read me"]], Data=[["größe", "y"], *ROWS], Other=[[7, "1/2"]])
    table = parse_table_bytes(content, "data")
    assert table.column_names == ("größe", "y")
    assert table.values.tolist() == ROWS
    assert read_sheet_names(content) == ("Notes", "Data", "Other")
    assert read_values(content, "other") == [[7, 0.5]]


@pytest.mark.parametrize(
    "content",
    [build_xls(A=ROWS)[:1200], replace_integers(build_xls(A=ROWS), [7, 8, 9], [7, 8, 2])],
    ids=["truncated", "sector cycle"],
)
def test_corrupt_xls_is_rejected(content):
    with pytest.raises(InputError, match="xls workbook is truncated or corrupt"):
        read_values(content)


UNSUPPORTED_FILES = {
    r"v7\.3.*'-v7'": b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM",
    "HDF5.*h5py": b"\x89HDF\r\n\x1a\n",
    "Octave.*'-v7'": b"# Created by Octave\n# name: a\n# type: matrix\n1 2\n# name: b\n# type: matrix\n3 4\n",
    "Parquet.*read_parquet": b"PAR1\x15\x04",
    "Feather.*read_feather": b"ARROW1\0\0",
    "RData.*load": gzip.compress(b"RDX3\nX\n\0\0\0\3", mtime=0),
    "RDS.*readRDS": gzip.compress(b"X\n\0\0\0\3", mtime=0),
    "SPSS.*CSV": b"$FL2@(#) IBM SPSS",
    "Stata.*export delimited": b"<stata_dta><header>",
    "Stata": b"\x72\x02\x01\x00",
    "SAS.*read_sas": bytes(12) + b"\xc2\xea\x81\x60",
    "pickle.*to_csv": pickle.dumps(ROWS),
    r"npz.*numpy\.save": build_zip("arr_0.npy"),
    "Numbers.*Export": build_zip("Index/Document.iwa"),
    "Word.*paste": build_zip("word/document.xml"),
    "Word": build_compound_file("WordDocument", b""),
    "password": build_compound_file("EncryptedPackage", b""),
    "ZIP.*Extract": build_zip("data.csv"),
    "bzip2.*Extract": bz2.compress(b"1,2"),
    "PDF.*paste": b"%PDF-1.7\n1 0 obj",
    "HTML.*paste": b"<html><table><tr><td>1</td></tr></table></html>",
    "JSON.*read_json": b'[{"x": 1, "y": 2}]',
}


@pytest.mark.parametrize("expected_message", UNSUPPORTED_FILES)
def test_unsupported_format_is_named_with_a_conversion(expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_values(UNSUPPORTED_FILES[expected_message])


@pytest.mark.parametrize("name", ["PAR1", "X", "MATLAB", "BZh9", "CDF"])
def test_column_name_is_not_a_signature(name):
    assert read_values(f"{name}\n1\n2\n".encode()) == [[1], [2]]
