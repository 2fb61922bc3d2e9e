"""Numbers stay numbers and labels stay text in every format."""

import csv
import io
import json
import shutil
import subprocess

import numpy as np
import pytest

from mexhat_gui.core.explanation import TableData, TableRow
from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.files.report import build_report, iterate_report_chunks
from mexhat_gui.files.table_formats import format_table, iterate_json_chunks
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from tests.files.reports import build_scenario_report

LABELS = ["=1+1", "<b>", "50%_a", "@x", "+a", "-2+3", " =1", 'a,"b"', "a\tb\nc", "a|b", "[1]", "*", "\\x{$#&~^", "é η₁"]
NUMBERS = [-0.15, 1 / 3, -1.5e-7, 1e22, 7]
TABLE = TableData.from_rows(["=name", *"abcde"], [TableRow([label, *NUMBERS]) for label in LABELS])


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_delimited_output_has_full_precision_and_escapes_formulas(format, separator):
    header, *rows = csv.reader(io.StringIO(format_table(TABLE, format)), delimiter=separator)
    assert header[0] == "'=name"
    assert [row[0] for row in rows] == [f"'{label}" if label.strip()[0] in "=+-@" else label for label in LABELS]
    assert all([float(cell) for cell in row[1:]] == NUMBERS for row in rows)


def test_numeric_row_has_full_precision():
    table = TableData.from_rows("abcde", [TableRow(NUMBERS), TableRow([np.float64(-0.1), np.int64(2), "-1", "", 0.5])])
    _, plain, mixed = format_table(table, "tsv").splitlines()
    assert ([float(cell) for cell in plain.split("\t")], mixed) == (NUMBERS, "-0.1\t2\t-1\t\t0.5")


def test_json_is_ascii_and_exact_and_has_no_nan():
    text = format_table(TABLE, "json")
    assert text.isascii()
    assert json.loads(text) == {"columns": list(TABLE.header), "rows": [[label, *NUMBERS] for label in LABELS]}
    assert json.loads(format_table(TableData.from_rows("ab", [TableRow([np.nan, np.int64(1)])]), "json"))["rows"] == [
        [None, 1]
    ]


def test_large_array_is_complete_in_json():
    values = np.arange(300_003).reshape(-1, 3) / 7
    assert json.loads("".join(iterate_json_chunks({"x": values, "none": values[:0]}))) == {
        "x": values.tolist(),
        "none": [],
    }


def test_markdown_escapes_markup_and_keeps_a_line_for_each_row():
    lines = format_table(TABLE, "markdown").splitlines()
    assert len(lines) == len(LABELS) + 2
    assert [lines[k].split()[1] for k in (3, 4, 11)] == ["&lt;b&gt;", "50%\\_a", "a\\|b"]
    assert lines[2].split()[3] == "-0.15"


def test_latex_escapes_markup_and_typesets_numbers_in_math_mode():
    text = format_table(TableData.from_rows(TABLE.header, [TABLE.get_row(1), TABLE.get_row(2)]), "latex")
    assert r"50\%\_a & $-0.15$ & 0.3333 & $-1.5\times10^{-7}$ & $1\times10^{22}$ & 7 \\" in text
    assert r"\textless{}b\textgreater{}" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_without_overfull_boxes(tmp_path):
    labeled = LearningScenario(data=PatternSource.from_values(np.eye(3), labels=LABELS[:3], columns=LABELS[-3:]))
    large = HatScenario(data={"shape": "two_peaks", "n": 130})
    scenarios = (HatScenario(), large, MaxNetScenario(), SheetScenario(data={"n": 4}), labeled)
    body = "\n".join(
        [format_table(TABLE, "latex"), *(build_scenario_report(scenario, "latex") for scenario in scenarios)]
    )
    text = f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}"
    (tmp_path / "all.tex").write_text(text, encoding="utf-8")
    process = subprocess.run(["pdflatex", "-interaction=nonstopmode", "all.tex"], cwd=tmp_path, capture_output=True)
    assert process.returncode == 0, process.stdout[-1000:]
    assert b"Overfull" not in process.stdout


def test_split_latex_table_contains_each_cell_once():
    rows = [TableRow([t, *(100 * t + k + 0.5 for k in range(30))]) for t in range(50)]
    cells = format_table(TableData.from_rows(["t", *map(str, range(30))], rows), "latex").split()
    assert sorted(float(cell) for cell in cells if ".5" in cell) == [x for row in rows for x in row.cells[1:]]


def test_text_table_is_aligned_and_has_no_control_characters():
    table = TableData.from_rows(["name", "x"], [TableRow(["日本", -1.23456]), TableRow(["a\x1b\nb", 2])])
    assert format_table(table, "table") == "name        x\n日本  -1.2346\na b         2\n"


def test_long_row_is_transposed_in_a_text_table_but_not_in_csv():
    report = build_report(HatScenario(data={"n": 40}, params={"t_max": 1}))
    assert "".join(iterate_report_chunks(report, "table", "activations")).split()[:4] == ["Unit", "t=0", "t=1", "1"]
    assert "".join(iterate_report_chunks(report, "csv")).count("\n") == 3


def test_excluded_pattern_has_no_winner():
    report = build_report(
        LearningScenario(data=PatternSource.from_values([[0, 0], [0, 1]], labels=("a", "")), params={"units": 1})
    )
    assert "".join(iterate_report_chunks(report, "csv", "winners")) == "Pattern,Winner,Label\n1,,a\n2,1,\n"
