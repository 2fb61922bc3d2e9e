"""File format variants, invalid files and size limits."""

import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import limits, parse_table, parse_table_bytes, read_file_bytes

REFERENCE_CSV = "größe,y,class\n1.5,-2,é\n3,4.25,b\n"
DECIMAL_COMMA_CSV = REFERENCE_CSV.replace(",", ";").replace(".", ",")
ROWS = [["größe", "y", "class"], [1.5, -2, "é"], [3, 4.25, "b"]]


def build_xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def build_ods(rows):
    def format_cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(format_cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{body}</table:table>')
    return file.getvalue()


def build_npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


FILE_VARIANTS = {
    "reference": REFERENCE_CSV.encode(),
    "bom": REFERENCE_CSV.encode("utf-8-sig"),
    "utf-16 tabs": REFERENCE_CSV.replace(",", "\t").encode("utf-16"),
    "cp1252 semicolons": DECIMAL_COMMA_CSV.replace("\n", "\r\n").encode("cp1252"),
    "separator line": f"sep=;\n{DECIMAL_COMMA_CSV}".encode(),
    "spaces": REFERENCE_CSV.replace(",", "   ").encode(),
    "spaces under a title": ("My bird survey\n" + REFERENCE_CSV.replace(",", " ")).encode(),
    "quoted": 'größe,y,class\n"1,5" ,"-2","é"\n"3","4,25","b"'.encode(),
    "title and comments": f"Survey, spring 2024\n# by me\n\n{REFERENCE_CSV}# end".encode(),
    "padded title": f"Survey;;\nDate;today;\n;;\n{DECIMAL_COMMA_CSV};;\n".encode(),
    "total and footnote": f"{REFERENCE_CSV}Total,4.5,2.25\n\nSource: me\n".encode(),
    "trailing separators": REFERENCE_CSV.replace("\n", ",\n").encode(),
    "gzip": gzip.compress(REFERENCE_CSV.encode()),
    "xlsx": build_xlsx(Data=ROWS),
    "xlsx later sheet": build_xlsx(Empty=[], Cover=[["Survey"], ["Year", 2024]], Data=ROWS),
    "xlsx offset": build_xlsx(Data=[["Survey"], [], *([None, *row] for row in ROWS)]),
    "ods": build_ods(ROWS),
}


@pytest.mark.parametrize("variant", FILE_VARIANTS)
def test_file_variant_matches_reference(variant, tmp_path):
    (path := tmp_path / "data").write_bytes(FILE_VARIANTS[variant])
    features = parse_table_bytes(read_file_bytes(path), path.name).extract_features()
    assert features.values.tolist() == [[1.5, -2], [3, 4.25]]
    assert (features.columns, features.label, features.labels) == (("größe", "y"), "class", ("é", "b"))


def test_cp1252_is_detected_in_mostly_numeric_text():
    content = "".join(f"{index}.5,é{index % 3}\n" for index in range(2000)).encode("cp1252")
    assert parse_table_bytes(content, "-").extract_features().labels[:2] == ("é0", "é1")


@pytest.mark.parametrize("sheet", ["second", "2"])
def test_sheet_is_selected_by_name_or_number_and_preserves_row_numbers(sheet):
    content = build_xlsx(First=ROWS, Second=[[], [], ["x", "y"], [1.234, "0,5"], [None, 2]])
    table = parse_table_bytes(content, "book.xlsx", sheet)
    assert (table.sheet, table.sheets) == ("Second", ("First", "Second"))
    assert (table.extract_features().values.tolist(), table.extract_features().dropped_rows) == ([[1.234, 0.5]], (5,))


def test_unknown_sheet_error_lists_sheet_names():
    with pytest.raises(InputError, match="The sheets are Data"):
        parse_table_bytes(FILE_VARIANTS["xlsx"], "book.xlsx", "Other")


def test_npy_is_read_as_signal_or_patterns():
    assert parse_table_bytes(build_npy(np.arange(3)), "-").extract_signal().values.tolist() == [0, 1, 2]
    features = parse_table_bytes(build_npy(np.array([[1, 2], [np.nan, 4]], np.float32)), "-").extract_features()
    assert (features.values.tolist(), features.values.dtype, features.dropped_rows) == ([[1, 2]], np.float64, (2,))


INVALID_FILES = {
    "empty": b"",
    "binary": bytes(range(256)),
    "truncated": FILE_VARIANTS["gzip"][:-6],
    "not an xlsx, xls or ods": FILE_VARIANTS["xlsx"][:500],
    "Python objects": build_npy(np.array([{}])),
    "npy file is corrupt": build_npy(np.ones(50))[:-9],
    "1 or 2 dimensions": build_npy(np.ones((2, 2, 2))),
    "real numbers": build_npy(np.ones(2, complex)),
}


@pytest.mark.parametrize("cause", INVALID_FILES)
def test_invalid_file_error_names_file_and_cause(cause):
    with pytest.raises(InputError, match=f"^data.bin: .*{cause}"):
        parse_table_bytes(INVALID_FILES[cause], "data.bin")


def test_missing_file_and_directory_raise_input_error(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent"):
        read_file_bytes(tmp_path / "absent")
    with pytest.raises(InputError, match="is a directory"):
        read_file_bytes(tmp_path)


ONES_CSV = b"1,1,1\n" * 3000
OVERSIZED_FILES = {
    "text": ONES_CSV,
    "gzip": gzip.compress(ONES_CSV),
    "xlsx": build_xlsx(Data=[[1] * 3] * 500),
    "npy": build_npy(np.ones((999, 3))),
}


@pytest.mark.parametrize("variant", OVERSIZED_FILES)
@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 15_000), ("MAX_ROWS", 100), ("MAX_CELLS", 1000)])
def test_every_format_enforces_every_limit(variant, limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match="limit"):
        parse_table_bytes(OVERSIZED_FILES[variant], "-")


def test_sparse_sheet_exceeding_cell_limit_is_rejected():
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = 1
    workbook.save(file := io.BytesIO())
    with pytest.raises(InputError, match="limit"):
        parse_table_bytes(file.getvalue(), "-")


def test_one_hot_encoding_enforces_cell_limit(monkeypatch):
    table = parse_table("\n".join(f"name,kind{index // 2}" for index in range(100)))
    monkeypatch.setattr(limits, "MAX_CELLS", 1000)
    with pytest.raises(InputError, match="limit"):
        table.extract_features()


def test_reader_imports_slow_libraries_lazily():
    code = "import sys, mexhat_gui.files.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=Path(__file__).parents[3]).split()
    assert {"charset_normalizer", "python_calamine", "PySide6"}.isdisjoint(loaded)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_short_unicode_file_is_not_decoded_as_cp1252(encoding):
    content = "value\n0.1\n0.25\n−0.3\n1500.5\n0.5\n".encode(encoding)
    assert parse_table_bytes(content, "-").extract_signal().values.tolist() == [0.1, 0.25, -0.3, 1500.5, 0.5]


def test_labels_are_normalized_to_nfc():
    assert parse_table("1,2,\u00e9\n3,4,e\u0301").extract_features().labels == ("\u00e9", "\u00e9")


def test_empty_signal_row_is_skipped_and_reported():
    signal = parse_table("0.1\n\n0.2\n0.3").extract_signal()
    assert signal.values.tolist() == [0.1, 0.2, 0.3]
    assert signal.notes[-1].endswith("renumbered: row 2.")


@pytest.mark.parametrize("content", [b"1," * 200, b"1 " * 200, build_npy(np.ones((1, 200)))], ids=range(3))
def test_column_limit_is_enforced(content, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    with pytest.raises(InputError, match="columns; the limit"):
        parse_table_bytes(content, "-")
