"""One small table in each encoding, and in each file format that needs a library."""

import gzip
import io
import zipfile

import numpy as np
lazy from scipy.io import savemat
lazy from scipy.sparse import csc_array

SAMPLE_ROWS = [[1.5, -2.0], [3.0, 4.25], [5.0, 6.0]]


def create_sample_tables() -> dict[str, bytes]:
    """Return the content of a file that holds SAMPLE_ROWS, for each suffix."""
    text = "größe,y\n" + "".join(f"{a},{b}\n" for a, b in SAMPLE_ROWS)
    np.save(array := io.BytesIO(), SAMPLE_ROWS)
    cells = "".join(f"<row>{''.join(f'<c><v>{value}</v></c>' for value in row)}</row>" for row in SAMPLE_ROWS)
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in SAMPLE_ROWS)
    relationship = '<Relationships><Relationship Id="a" Type="{}" Target="{}"/></Relationships>'
    namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    workbook = {
        "_rels/.rels": relationship.format(f"{namespace}/officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": '<workbook><sheets><sheet name="Data" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relationship.format(f"{namespace}/worksheet", "worksheets/data.xml"),
        "xl/worksheets/data.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    spreadsheet = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="Data">{rows}</table:table>',
    }
    return {
        "csv": text.replace(",", ";").replace(".", ",").encode("cp1252"),
        "tsv": text.replace(",", "\t").encode("utf-16"),
        "txt": text.replace(",", "  ").encode(),
        "csv.gz": gzip.compress(text.encode()),
        "npy": array.getvalue(),
        "mat": _create_mat_file(SAMPLE_ROWS),
        "sparse.mat": _create_mat_file(csc_array(SAMPLE_ROWS)),
        "xlsx": _create_zip(workbook),
        "ods": _create_zip(spreadsheet),
    }


def _create_mat_file(matrix: object) -> bytes:
    savemat(file := io.BytesIO(), {"X": matrix}, do_compression=True)
    return file.getvalue()


def _create_zip(members: dict[str, str]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()
