"""Selection of feature and label columns, and the notes that report it."""

import pytest

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import parse_table

BIRDS = "ID,site,Wing,mass,Species\n7,north,1.5,20,tit\n9,south,NA,30,wren\n\n4,,2.5,40,tit"


def test_notes_report_excluded_columns_and_dropped_rows():
    features = parse_table(BIRDS).extract_features()
    assert features.values.tolist() == [[1.5, 20], [2.5, 40]]
    assert (features.columns, features.label, features.labels) == (("Wing", "mass"), "Species", ("tit", "tit"))
    assert features.dropped_rows == (3,)
    assert features.notes == (
        "Row 1 is the header.",
        "Using 2 columns (Wing, mass).",
        "The label is column Species.",
        "Excluded as row numbers or ids: column ID.",
        "Excluded as text: column site.",
        "Dropped for a missing value: row 3.",
    )


def test_columns_are_selected_by_case_insensitive_name_or_number():
    features = parse_table(BIRDS).extract_features(["MASS", "1"], label="Site")
    assert (features.columns, features.labels) == (("mass", "ID"), ("north", "south", ""))
    assert features.values.tolist() == [[20, 7], [30, 9], [40, 4]]


@pytest.mark.parametrize("name", ["beak", "0", "6"])
def test_unknown_column_error_lists_column_names(name):
    with pytest.raises(InputError, match="The columns are ID, site, Wing, mass, Species"):
        parse_table(BIRDS).extract_features([name])


def test_selecting_text_and_numeric_columns_raises_error():
    with pytest.raises(InputError, match="row 2, column site"):
        parse_table(BIRDS).extract_features(["mass", "site"])


def test_typo_in_unselected_column_is_ignored():
    assert parse_table("x,y\n1,2\n3,4x").extract_features(["x"]).values.tolist() == [[1], [3]]


@pytest.mark.parametrize(
    ("text", "columns", "label"),
    [
        ("name,x,type\nant,1,6\nbee,2,6", ("x",), "type"),
        ("id,x,group\nP1,1,a\nP2,2,b", ("x",), "group"),
        ("1.5,2,a\n3,4,b", ("1", "2"), "3"),
        (",0,1\n5,1.5,2\n3,3,4", ("0", "1"), None),
        ("#,x\n1,5\n2,6", ("x",), None),
        ("NO,humid\n4,5\n7,6", ("NO", "humid"), None),
        ("x,x\n1,2\n3,4", ("x", "x (2)"), None),
        ("name,2019,2020\na,1,2\nb,3,4", ("2019", "2020"), "name"),
        ('"a" "b"\n' + "".join(f'"{index}" 1.5 2\n' for index in range(1, 7)), ("a", "b"), None),
        ("wing span  mass  kind\n5.1  3.5  blue tit\n4.9  3  great tit", ("wing span", "mass"), "kind"),
    ],
)
def test_header_determines_column_roles(text, columns, label):
    features = parse_table(text).extract_features()
    assert (features.columns, features.label) == (columns, label)


def test_row_counter_is_excluded_from_features_but_not_matrix():
    table = parse_table("\n".join(f"{index},0.5,{index % 3}" for index in range(1, 31)))
    assert table.extract_features().columns == ("2", "3")
    assert "Excluded as row numbers or ids: column 1." in table.extract_features().notes
    assert table.extract_matrix().shape == (30, 3)


@pytest.mark.parametrize("header", ["", "who,colour,size\n"])
def test_categories_are_one_hot_encoded(header):
    features = parse_table(header + "Al,red,big\nBo,blue,big\nCy,Red,None\nDi,?,big").extract_features()
    assert features.values.tolist() == [[1, 0, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1]]
    assert features.labels == ("Al", "Bo", "Cy")
    assert [name.split("=")[1] for name in features.columns] == ["red", "blue", "big", "None"]


def test_spreadsheet_error_is_missing_value_not_comment():
    assert parse_table("x,y\n1,2\n#N/A,3\n#DIV/0!,4").extract_features().dropped_rows == (3, 4)


def test_results_do_not_share_memory_with_table():
    table = parse_table("1 2 3")
    for values in (table.extract_matrix(), table.extract_signal().values, table.extract_features().values):
        values[:] = 0
    assert table.extract_matrix().tolist() == [[1, 2, 3]]
