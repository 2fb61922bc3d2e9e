"""The text formats that declare their columns: ARFF, Orange, SOM_PAK and TSPLIB."""

import gzip

import pytest

from mexhat_gui.core.errors import InputError
from mexhat_gui.files.tables import parse_table, parse_table_bytes
from tests.files.tables.sample_files import ARFF, ORANGE, ROWS, SOM_PAK, SPARSE_ARFF, TSPLIB

LABELED_FILES = {
    "arff": ARFF,
    "sparse arff": SPARSE_ARFF,
    "arff in capitals": ARFF.upper(),
    "arff with spaces": ARFF.replace(",", " "),
    "arff with comments and weights": ARFF.replace("5,6,2", "% skipped\n 5 , 6 , '2' , {3} % last"),
    "arff with trailing commas": ARFF.replace("2\n", "2,\n"),
    "orange": ORANGE,
    "orange csv": ORANGE.replace("\t", ","),
    "orange with categories": "# survey\n" + ORANGE.replace("\td\n", "\t1 2\n"),
    "orange with prefixes": "C#x\tC#y\tcD#kind\n" + ORANGE.split("\n", 3)[3],
    "som_pak": SOM_PAK,
    "som_pak codebook": SOM_PAK.replace("2\n#n x y", "# map\n2 hexa 3 1 bubble"),
    "som_pak without names": SOM_PAK.replace("#n x y\n", "") + " \n",
    "som_pak with qualifiers": SOM_PAK.replace("6 2", "6 2 weight=3 fixed=1,1"),
}
ENCODERS = {
    "lf": str.encode,
    "crlf and bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def read_features(text, **options):
    return parse_table_bytes(text.encode(), "data").extract_features(**options)


def build_arff(declarations, data):
    return "@relation r\n" + "".join(f"@attribute {line}\n" for line in declarations) + f"@data\n{data}"


@pytest.mark.parametrize("encoding", ENCODERS)
@pytest.mark.parametrize("name", LABELED_FILES)
def test_numeric_class_is_the_label_and_not_a_feature(name, encoding):
    features = parse_table_bytes(ENCODERS[encoding](LABELED_FILES[name]), "data").extract_features()
    assert features.values.tolist() == ROWS
    assert features.labels == ("1", "2", "2")


@pytest.mark.parametrize("text", [ARFF, ORANGE, SOM_PAK, TSPLIB])
def test_pasted_text_is_read_like_the_file(text):
    assert parse_table(text).extract_matrix().tolist() == ROWS


def test_columns_and_label_override_declared_roles():
    features = read_features(ARFF, columns=["y value", "kind"], label="x")
    assert features.values.tolist() == [[-2, 1], [4.25, 2], [6, 2]]
    assert features.labels == ("1.5", "3", "5")


def test_arff_strings_and_dates_are_not_features_and_missing_rows_are_dropped():
    declarations = ["code string", 'on date "yyyy"', "x real [0, 9]", "class{'a, b','it\\'s',c d}"]
    features = read_features(build_arff(declarations, "7,2020,1,'a, b'\n8,2021,?,c d\n9,2022,3,'it\\'s'\n6,?,4,c d"))
    assert features.values.tolist() == [[1], [3], [4]]
    assert features.labels == ("a, b", "it's", "c d")
    assert features.dropped_rows == (8,)


def test_nominal_codes_are_one_hot_encoded_with_the_other_categories():
    text = build_arff(["doors {2,5more}", "grade {1,2}", "ok {yes,no}"], "2,1,yes\n5more,2,no\n2,2,no")
    features = read_features(text)
    assert features.columns == ("doors=2", "doors=5more", "grade=1", "grade=2")
    assert features.values.tolist() == [[1, 0, 1, 0], [0, 1, 0, 1], [1, 0, 0, 1]]


def test_boolean_attributes_are_features_beside_numeric_ones():
    text = build_arff(["hair {false,true}", "legs integer", "type {a,b}"], "true,4,a\nfalse,2,b")
    assert read_features(text).values.tolist() == [[1, 4], [0, 2]]


def test_category_with_a_comma_does_not_change_the_decimal_mark():
    assert read_features(build_arff(["x real", "k {'1,5'}"], "1.234,'1,5'")).values.tolist() == [[1.234]]


def test_orange_flags_exclude_columns_and_short_rows_are_padded():
    features = read_features("k\tcode\tx\tw\ty\nc\tc\tc\tc\tc\nclass\tmeta\t\tweight\n0\t7\t1\t9\t2\n1\t8\t3\n")
    assert features.columns == ("x", "y")
    assert features.values.tolist() == [[1, 2]]
    assert features.dropped_rows == (5,)
    assert "Excluded as metadata: 2 columns (code, w)." in features.notes


def test_orange_basket_with_an_empty_flag_row_is_binary():
    assert read_features("tea\tjam\nd\td\n\n1\t\n\t1\n1\t1").values.tolist() == [[1, 0], [0, 1], [1, 1]]


def test_categories_named_like_orange_types_are_data():
    assert len(read_features("c\td\nc\ts\nx\ts\nx\td", label="").values) == 4


def test_som_pak_x_is_missing_and_labels_are_optional():
    features = read_features("2\n1 2 big dog\nx 4 cat\n5 6\n")
    assert features.values.tolist() == [[1, 2], [5, 6]]
    assert features.labels == ("big dog", "")
    assert features.dropped_rows == (3,)


@pytest.mark.parametrize("text", ["1\n2\n3", "2\n1\n3"])
def test_column_of_integers_is_not_som_pak(text):
    assert len(read_features(text).values) == 3


def test_row_count_and_typed_short_row_are_not_a_som_pak_dimension():
    with pytest.raises(InputError, match="differ in length"):
        read_features("2\n1 2 3\n4 5 6")
    with pytest.raises(InputError, match="differ in length"):
        parse_table("2\n1 0\n0 1")


@pytest.mark.parametrize(
    "text",
    [
        TSPLIB,
        TSPLIB.replace(" : ", ": ").replace("EOF\n", "").replace("2 3 4.25", "  002\t3.0e+00   4.25 "),
        TSPLIB.replace("EOF", "DEMAND_SECTION\n1 0\n2 5\n3 1\nDEPOT_SECTION\n1\n-1\nEOF"),
        TSPLIB.replace("NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION\n7 8\n9\nDISPLAY_DATA_SECTION"),
    ],
)
def test_tsplib_coordinates_are_read_without_node_numbers(text):
    features = read_features(text)
    assert features.columns == ("x", "y")
    assert features.values.tolist() == ROWS


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (ARFF.replace("3,4.25,2", "3,2"), "Row 9 has 2 values, but the ARFF header declares 3"),
        (ARFF.replace("4.25", "4.2x"), "In row 9, column y value, “4.2x” is not a number"),
        (ARFF.replace("real", "relational"), "In row 3, the type of attribute x must be"),
        (ARFF.replace("@data", ""), "no @data line"),
        (ARFF[: ARFF.index("1.5")], "only a header"),
        (SPARSE_ARFF.replace("{0 3", "{3 3"), "In row 9, an attribute index must be between 0 and 2"),
        (SPARSE_ARFF.replace("-2}", "-2"), "Row 8 must have the form"),
        (ORANGE + "1\t2\t3\t4", "Row 7 has 4 values"),
        (SOM_PAK + "7", "Row 6 has 1 value, but the SOM_PAK header declares 2"),
        (TSPLIB.replace("3 5 6\n", ""), "DIMENSION is 3, but NODE_COORD_SECTION has 2 nodes"),
        (TSPLIB.replace("2 3 4.25", "2 3"), "Row 6 must have a node number"),
        (TSPLIB.replace("NODE_COORD", "EDGE_WEIGHT"), "no coordinates, only EDGE_WEIGHT_SECTION"),
    ],
)
def test_invalid_file_error_names_the_cause(text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_features(text)


@pytest.mark.parametrize(
    "text",
    [
        build_arff(["x real"] * 6000, "{}\n" * 6000),
        "x\t" * 6000 + "\nc\n\n" + "1\n" * 6000,
        "999999999 hexa 2 2 bubble\n1 2\n",
    ],
    ids=["sparse arff", "orange", "som_pak"],
)
def test_small_file_that_declares_a_huge_table_is_rejected(text):
    with pytest.raises(InputError, match="the limit is"):
        read_features(text)


def test_overlong_arff_row_is_rejected_before_it_is_split():
    with pytest.raises(InputError, match="cells; the limit is"):
        parse_table(build_arff(["x real"], "1," * 26_000_000))
