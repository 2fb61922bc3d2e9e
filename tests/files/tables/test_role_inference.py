"""Inference of the header, identifiers, the label and the signal column, on the command line and in the dialog."""

import json

import pytest
from click.testing import CliRunner

from mexhat_gui.cli.inspection import inspect
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ignore_progress
from mexhat_gui.datasets.scaling import suggest_pattern_scaling
from mexhat_gui.files.data_import import extract_patterns
from mexhat_gui.files.tables import parse_table
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.dialogs.import_plan import ImportChoices, ImportPlanner
from mexhat_gui.ui.dialogs.import_source import ImportSource


def build_rows(template, row_count):
    return "".join(template.format(number) + "\n" for number in range(1, row_count + 1))


def plan_import(text, scenario):
    return ImportPlanner(ImportSource("data.csv", text.encode), (scenario,), 0)(
        ImportChoices(scale="none"), ignore_progress
    )


R_ROW_NAMES = '"len" "width" "kind"\n"20240601" 1.2 0.4 "a"\n"20240602" 1.3 0.5 "a"\n"20240711" 4.4 2.0 "b"'
INDICATORS = ",red,green,round\napple,1,,1\nlime,,1,1\nbean,,1,\nchili,1,,"
YEAR_LEVEL = "Year,Level\n2001,0.2\n2002,0.6\n2003,1.0\n2004,0.5\n2005,0.1"

# Each case is the text, the feature columns, the label column and the row count.
CASES = {
    "R row names": (R_ROW_NAMES, "len width", "kind", 3),
    "R row names with commas": (R_ROW_NAMES.replace(" ", ","), "len width", "kind", 3),
    "R vector": ('"x"\n"4" 1.5\n"9" 2.5', "x", None, 2),
    "printed data frame": ("    len  mass\n17  1.2   0.4\n40  1.3   0.5", "len mass", None, 2),
    "row counter": ("student,x,y\n" + build_rows("{0},1.{0},2.5", 12), "x y", None, 12),
    "short row counter": ("student,x,y\n" + build_rows("{0},1.{0},2.5", 3), "x y", None, 3),
    "row counter with any name": ("Vogel,x,y\n" + build_rows("{0},1.{0},2.5", 10), "x y", None, 10),
    "id and target": ("customerid,x,y,cluster\n100,1.0,0.9,0\n103,3.8,4.6,1\n117,1.1,1.2,0", "x y", "cluster", 3),
    "id below a units row": ("customerid,x,y\n-,-,-\n100,1.0,0.9\n103,3.8,4.6", "x y", None, 2),
    "counter with a missing value": ("No.,x,y\n1,1.0,0.9\n,3.8,4.6\n3,1.1,1.2", "x y", None, 3),
    "pandas header with trailing separators": ("0,1,2,\n" + build_rows("{0}.0,2.5,0.5,", 3), "0 1 2", None, 3),
    "two labels": ("x,y,target,species\n1.5,2,0,tit\n2.5,3,1,jay", "x y", "species", 2),
    "sample number": ("Sample Number,len,mass\n1,1.2,0.4\n2,1.3,0.5\n1,4.1,2.2", "len mass", None, 3),
    "restarting counter": ("No.,len\n1,1.2\n2,1.3\n3,1.1\n1,4.1\n2,4.4", "len", None, 5),
    "pandas header": ("0,1,2\n5.1,3.5,1.4\n4.9,3.0,1.4\n6.3,3.3,6.0\n5.8,2.7,5.1", "0 1 2", None, 4),
    "pandas header of two columns": ("0,1\n" + build_rows("{0}.5,2.{0}", 10), "0 1", None, 10),
    "pandas header above text": ("0,1,2\n" + build_rows("{0}.5,2.{0},a", 10), "0 1", "2", 10),
    "pandas header above binary": ("0,1,2,3,4\n" + build_rows("1,0,0,1,1", 10), "0 1 2 3 4", None, 10),
    "name then class": ("P01 0.1 0.2 low\nP02 0.2 0.1 low\nP03 2.1 2.2 high\nP04 2.2 2.0 high", "2 3", "4", 4),
    "indicators": (INDICATORS, "red green round", "1", 4),
    "sequential feature": ("1,5\n2,7\n3,4", "1 2", None, 3),
    "short sequential feature": (
        "length,width,height\n" + build_rows("{0},1.{0},2.5", 9),
        "length width height",
        None,
        9,
    ),
    "sequential coordinate": ("x,y,z\n" + build_rows("{0},1.{0},2.5", 30), "x y z", None, 30),
    "words that end in id": ("acid,humid,lipid\n1,50,3\n2,70,4\n3,40,5", "acid humid lipid", None, 3),
    "measurement named number": ("atomic number,mass\n1,1.0\n6,12.0\n8,16.0", "atomic_number mass", None, 3),
    "first row 0,1,2 above integers": ("0,1,2\n" + build_rows("3,{0},5", 12), "1 2 3", None, 13),
    "first row 0,1,2 above decimals": ("0,1,2\n0.5,1.5,2.5\n0.2,0.4,0.1\n1.5,0.3,0.7", "1 2 3", None, 4),
    "first row 0,1": ("0,1\n0.5,0.5\n1.0,0.0\n0.2,0.8", "1 2", None, 4),
    "quoted title": ('"Survey"\n"1","5"\n"2","7"', "1 2", None, 2),
}


@pytest.mark.parametrize(("text", "columns", "label", "row_count"), CASES.values(), ids=CASES)
def test_command_line_and_dialog_infer_expected_roles(text, columns, label, row_count, tmp_path):
    (path := tmp_path / "data.csv").write_text(text)
    report = json.loads(CliRunner().invoke(inspect, [str(path), "--format", "json"]).stdout)
    assert report["columns"] == [name.replace("_", " ") for name in columns.split()]
    assert report["label"] == label
    assert len(report["values"]) == row_count

    data = plan_import(text, LearningScenario.create_validated()).scenario.data
    assert data.values.array.tolist() == report["values"]
    assert list(data.labels) == (report["labels"] or [])


def test_empty_cells_among_ones_are_zero():
    features = parse_table(INDICATORS).extract_features()
    assert features.values.tolist() == [[1, 0, 1], [0, 1, 1], [0, 1, 0], [1, 0, 0]]
    assert "Empty cells are read as 0" in features.notes[-1]


@pytest.mark.parametrize("cell", ["0", "2", "NA"])
def test_empty_cells_are_missing_if_any_other_cell_is_not_one(cell):
    assert 3 in parse_table(f"a,b\n1,1\n1,\n{cell},1").extract_features().dropped_rows


def test_signal_excludes_leading_axis():
    expected = [0.2, 0.6, 1, 0.5, 0.1]
    assert parse_table(YEAR_LEVEL).extract_signal().values.tolist() == expected
    assert plan_import(YEAR_LEVEL, HatScenario.create_validated()).scenario.data.values.array.tolist() == expected


@pytest.mark.parametrize("text", [YEAR_LEVEL.replace("2003", "1990"), build_rows("{0},5", 6)])
def test_signal_requires_column_without_unambiguous_axis(text):
    with pytest.raises(InputError, match="Choose a column"):
        parse_table(text).extract_signal()


def test_scaling_proposal_names_unnamed_columns_once():
    data = extract_patterns(parse_table("0 0\n1 50")).data
    assert suggest_pattern_scaling(data.values.array, data.columns).reason.startswith("Column 2 spans 50 and column 1 ")
