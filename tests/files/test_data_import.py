"""Conversion of tables and images to a scenario's data."""

import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from mexhat_gui.core import arrays
from mexhat_gui.core.arrays import MAX_UNITS
from mexhat_gui.datasets import scaling
from mexhat_gui.datasets.patterns import MAX_PATTERNS
from mexhat_gui.files import data_import, images, tables
from mexhat_gui.files.tables import parse_table
from mexhat_gui.models.common.patterns.initialization import MAX_UNITS as MAX_LEARNING_UNITS
from mexhat_gui.models.hat.scenario import RowParameters
from mexhat_gui.models.sheet.scenario import SheetScenario

TABLE = parse_table("a,b,c,class\n1,100,0.1,x\n2,300,0.1,y\n3,200,0.1,x")


def encode_image(image, image_format="PNG", **options):
    image.save(file := io.BytesIO(), image_format, **options)
    return file.getvalue()


def load_gray_levels(content):
    return data_import.load_image_data(content, "image").data.values.array.tolist()


def test_patterns_keep_their_values_names_and_labels():
    data = data_import.extract_patterns(TABLE).data
    assert (data.values.array[1].tolist(), data.columns, data.labels) == ([2, 300, 0.1], tuple("abc"), tuple("xyx"))


@pytest.mark.parametrize(("scale", "column"), [("range", [0, 1, 0.5]), ("standard", [-(1.5**0.5), 1.5**0.5, 0])])
def test_columns_are_scaled_independently_and_a_constant_becomes_0(scale, column):
    loaded = data_import.extract_patterns(TABLE, scale=scale)
    assert loaded.data.values.array[:, 1] == pytest.approx(column)
    assert loaded.data.values.array[:, 2].tolist() == [0, 0, 0]
    assert "was scaled" in loaded.notes[-1]


@pytest.mark.parametrize(
    ("text", "scale", "values"),
    [("-4 2 0", "peak", [-1, 0.5, 0]), ("0 0", "peak", [0, 0]), ("2 4 3", "range", [0, 1, 0.5])],
)
def test_a_signal_is_scaled_as_a_whole(text, scale, values):
    assert data_import.extract_signal(parse_table(text), scale=scale).data.values.array.tolist() == values


@pytest.mark.parametrize(
    ("rows", "is_suggested"),
    [([[0, 0], [1, 50]], True), ([[0, 0], [1, 5]], False), ([[7, 0], [7, 50]], False), ([[1, 2]], False)],
)
def test_scaling_is_suggested_only_for_very_different_ranges(rows, is_suggested):
    assert bool(scaling.suggest_pattern_scaling(np.array(rows, float))) == is_suggested


def test_scaling_is_suggested_only_for_a_signal_above_x_max():
    signal = np.array([0, 900.0])
    assert scaling.suggest_signal_scaling(signal, RowParameters().ceiling).scale == "peak"
    assert scaling.suggest_signal_scaling(signal, RowParameters(x_max=1000).ceiling) is None
    assert scaling.suggest_signal_scaling(signal, RowParameters(activation="linear").ceiling) is None


def test_named_weights_follow_the_order_of_the_patterns_columns():
    table = parse_table("b,a\n1,2\n3,4")
    assert table.extract_matrix(data_import.select_weight_columns(table, ["a", "b"])).tolist() == [[2, 1], [4, 3]]
    assert table.extract_matrix(data_import.select_weight_columns(table, ["x", "y"])).tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("image_format", ["PNG", "GIF", "BMP", "TIFF", "PPM"])
def test_image_is_converted_to_gray_levels_from_0_to_1(image_format):
    assert load_gray_levels(
        encode_image(Image.fromarray(np.array([[0, 51, 255]], np.uint8)).convert("RGB"), image_format)
    ) == [[0, 0.2, 1]]


def test_sixteen_bits_are_not_clipped():
    assert load_gray_levels(encode_image(Image.fromarray(np.array([[0, 13107, 65535]], np.uint16)))) == [[0, 0.2, 1]]


def test_transparent_pixels_become_white():
    assert load_gray_levels(encode_image(Image.fromarray(np.array([[[0, 0, 0, 0], [0, 0, 0, 255]]], np.uint8)))) == [
        [1, 0]
    ]
    assert load_gray_levels(encode_image(Image.fromarray(np.array([[0, 51]], np.uint8)), transparency=0)) == [[1, 0.2]]


def test_exif_orientation_is_applied():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert load_gray_levels(encode_image(Image.fromarray(np.array([[0, 255]], np.uint8)), exif=exif)) == [[0], [1]]


@pytest.mark.parametrize(("size", "expected_shape"), [((2000, 2000), (1000, 1000)), ((8000, 1), (1, 4000))])
def test_large_image_is_downscaled_to_the_sheet_limits(size, expected_shape):
    loaded = data_import.load_image_data(encode_image(Image.new("L", size)), "large.png")
    assert SheetScenario.create_validated(data=loaded.data).data.grid_shape == expected_shape
    assert "shrunk" in loaded.notes[0]


def test_table_that_starts_with_an_image_signature_is_read_as_a_table():
    assert (
        load_gray_levels(b"BMI,age\n20,30\n25,40") == load_gray_levels(b"P1 P2\n20 30\n25 40") == [[20, 30], [25, 40]]
    )


def test_truncated_or_oversized_image_error_names_the_cause(monkeypatch):
    content = encode_image(Image.fromarray(np.random.default_rng(0).integers(0, 255, (40, 40), np.uint8)))
    with pytest.raises(ValueError, match=r"^image: .*truncated"):
        load_gray_levels(content[:500])
    monkeypatch.setattr(images, "MAX_PIXELS", 1000)
    with pytest.raises(ValueError, match="limit"):
        load_gray_levels(content)


def test_reader_limits_are_at_least_the_model_limits():
    assert tables.MAX_ROWS >= max(MAX_UNITS, MAX_PATTERNS) >= MAX_UNITS >= 1_000_000
    assert tables.MAX_CELLS >= arrays.MAX_CELLS >= 20_000_000
    assert tables.MAX_BYTES >= 8 * arrays.MAX_CELLS + 128
    assert MAX_LEARNING_UNITS >= 1024
