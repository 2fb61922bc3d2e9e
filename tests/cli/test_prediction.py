"""Classifying new rows with the training run's scaling, from the command line and from Python."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mexhat_gui import InputError, learn, train_kmeans
from mexhat_gui.files.code_generation import generate_command, generate_python
from mexhat_gui.files.lesson_file import load_lesson
from mexhat_gui.models.common.patterns.pattern_edits import append_patterns

TRAINING_ROWS = [[1, 1000], [1.2, 1100], [1.1, 1050], [5, 5000], [5.2, 5100], [5.1, 5050]]
NEW_ROWS = [[5, 5000], [5.2, 5100], [5.1, 5060], [4.9, 4990]]
# Unit 1 is on the small cluster and unit 2 on the large one, after either scaling.
WEIGHTS = [[-0.5, -0.5], [1, 1]]
TRAIN = f"--data train.csv --scale standard --weights '{WEIGHTS}'"


@pytest.fixture(autouse=True)
def training_file(tmp_path):
    (tmp_path / "train.csv").write_text("len,mass\n" + "".join(f"{x},{y}\n" for x, y in TRAINING_ROWS))


def load_scenario(name):
    return load_lesson(Path(name)).scenes[0].beats[0].scenarios[0]


@pytest.mark.parametrize("command", ["learn", "kmeans"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("len,mass\n5,5000\n5.2,5100\n5.1,5060\n4.9,4990", [1, 1, 1, 1]),
        ("kind,MASS,extra,len\na,1000,7,1\nb,5000,9,5", [0, 1]),
        ("1 1000\n5 5000", [0, 1]),
        ("len,mass\n1,1000\n2,\n5,5000", [0, -1, 1]),
        ("len,mass\n1.3,1200", [0]),
    ],
)
def test_saved_run_classifies_with_its_scaling(run_cli, command, text, expected):
    Path("new.csv").write_text(text)
    direct = run_cli(f"{command} {TRAIN} --save run.mexhat --predict new.csv --format json")
    assert direct.json["predictions"] == expected
    assert run_cli("run run.mexhat --predict new.csv --format json").json == direct.json


def test_csv_holds_the_predictions_with_their_labels(run_cli):
    result = run_cli(f"learn {TRAIN} --predict - --format csv", b"len,mass,kind\n5,5000,big\n1,1000,small\n")
    assert result.stdout == "New pattern,Winner,Label\n1,2,big\n2,1,small\n"


def test_columns_selected_by_number_keep_their_order(run_cli):
    Path("plain.txt").write_text("0.5 9.5 3.5\n9.5 0.5 3.5\n")
    command = "kmeans --data plain.txt --columns 2,1 --weights [[9,0],[0,9]] --format json --predict"
    assert run_cli(f"{command} plain.txt").json["predictions"] == [0, 1]
    assert run_cli(f"{command} [[0.5,9.5]]").json["predictions"] == [0]


def test_categories_use_the_training_encoding(run_cli):
    Path("kinds.csv").write_text("color,size\n" + "red,big\nblue,small\n" * 10)
    Path("new.csv").write_text("size,color\nsmall,blue\nbig,green\n")
    result = run_cli(
        "kmeans --data kinds.csv --columns color,size --weights [[1,0,1,0],[0,1,0,1]] --predict new.csv --format json"
    )
    assert result.json["predictions"] == [1, 0]
    assert "absent from the training data: color=green" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "stdin", "expected"),
    [
        (f"learn {TRAIN} --predict -", b"len,weight\n1,2\n", "lack the training data's column mass"),
        (f"learn {TRAIN} --predict -", b"len,mass\na,b\n", "there is text"),
        (f"learn {TRAIN} --predict [[1.5,2.5,3.5]]", b"", "have 3 inputs, but the training data has 2"),
        (f"learn {TRAIN} --predict [[1,2]] --seeds 2", b"", "--predict or --seeds"),
        ("learn --data - --predict -", b"1,2", "the data or the new rows"),
        ("run opening --predict [[1,2]]", b"", "--predict does not apply"),
        ("learn --predict train.csv --save train.csv --force", b"", "train.csv"),
    ],
)
def test_invalid_request_is_rejected(run_cli, arguments, stdin, expected):
    result = run_cli(arguments, stdin)
    assert result.exit_code == 2
    assert expected in result.stderr


def test_version_1_file_uses_the_rows_as_given_also_after_saving(run_cli):
    scenario = {"model": "learn", "data": {"shape": "given", "values": [[0], [2]]}, "params": {"weights": [[0], [2]]}}
    lesson = {"format": "mexhat", "version": 1, "scenes": [{"stages": [{"scenario": scenario}]}]}
    Path("old.mexhat").write_text(json.dumps(lesson))
    for arguments in ("old.mexhat --save new.mexhat", "new.mexhat"):
        result = run_cli(f"run {arguments} --predict [[1.5],[0.5]] --format json")
        assert result.json["predictions"] == [1, 0]
        assert (
            "version 1 file does not record its patterns' scaling, so the new rows are used as given" in result.stderr
        )


@pytest.mark.parametrize("change", [{"mean": [0]}, {"deviation": [0, 1]}, {"method": "peak"}])
def test_file_with_an_invalid_scaling_is_rejected(run_cli, change):
    run_cli(f"learn {TRAIN} --save run.mexhat")
    document = json.loads(Path("run.mexhat").read_text())
    document["scenes"][0]["stages"][0]["scenario"]["data"]["scaling"] |= change
    Path("run.mexhat").write_text(json.dumps(document))
    assert run_cli("run run.mexhat").exit_code == 2


def test_weights_are_also_in_the_units_of_the_data(run_cli):
    np.testing.assert_allclose(run_cli(f"kmeans {TRAIN} --format json").json["unscaled_weights"], TRAINING_ROWS[2::3])
    assert "1.1  1050" in run_cli(f"kmeans {TRAIN}").stdout


@pytest.mark.parametrize("train", [learn, train_kmeans])
@pytest.mark.parametrize("scale", ["range", "standard"])
def test_python_result_predicts_with_its_scaling(train, scale):
    result = train(TRAINING_ROWS, scale=scale, weights=WEIGHTS)
    assert result.predict(NEW_ROWS).tolist() == [1, 1, 1, 1]
    assert result.predict(TRAINING_ROWS).tolist() == [0, 0, 0, 1, 1, 1]
    np.testing.assert_allclose(result.unscaled_weights, TRAINING_ROWS[2::3], rtol=0.02)
    with pytest.raises(InputError, match="must have 2 numbers in a row"):
        result.predict([[1, 2, 3]])


def test_python_result_predicts_with_its_match():
    weights, rows = [[1, 0, 0], [0.45, 0.45, 0.1]], [[1, 1, 0], [0, 0, 0]]
    assert learn([[1, 0, 0]], weights=weights, epochs=0, match="simplex").predict(rows).tolist() == [0, -1]
    assert learn([[1, 0, 0]], weights=weights, epochs=0, match="euclidean").predict(rows).tolist() == [1, 1]


def test_data_frame_columns_are_matched_by_name():
    result = learn(pd.DataFrame(TRAINING_ROWS, columns=["len", "mass"]), scale="standard", weights=WEIGHTS)
    assert result.predict(pd.DataFrame({"kind": ["a", "b"], "mass": [1000, 5000], "len": [1, 5]})).tolist() == [0, 1]
    for names in (["len", "weight"], ["x", "y"]):
        with pytest.raises(InputError, match=r"missing: .*mass"):
            result.predict(pd.DataFrame(NEW_ROWS, columns=names))


def test_row_that_overflows_after_scaling_is_rejected():
    with pytest.raises(InputError, match="row 2 exceeds"):
        learn([[0], [1e-300]], scale="range").predict([[0], [1e50]])


def test_single_standardized_pattern_is_not_binary(run_cli):
    assert learn([[3, 4]], scale="standard").unscaled_weights[0].tolist() == [3, 4]
    assert run_cli("learn --patterns [[3,4]] --scale standard --format json").json["match"] == "euclidean"


@pytest.mark.parametrize("is_edited", [False, True])
def test_generated_code_reproduces_a_scaled_run(run_cli, is_edited):
    run_cli(f"learn {TRAIN} --save run.mexhat")
    scenario = load_scenario("run.mexhat")
    if is_edited:
        scenario = scenario.copy_with(data=append_patterns(scenario.data, np.array([[0.3, 0.1]])))
    assert scenario.data.scaling == load_scenario("run.mexhat").data.scaling
    expected = learn(scenario.data.values.array, weights=WEIGHTS).weights.tolist()
    assert run_cli(generate_command(scenario).removeprefix("mexhat ") + " --format json").json["weights"] == expected
    exec(script := generate_python(scenario), variables := {})
    assert variables["result"].weights.tolist() == expected
    assert ("already scaled" in script) == is_edited
    assert (variables["patterns"] == TRAINING_ROWS) != is_edited


def test_typed_values_keep_the_scaling_unless_they_replace_the_patterns(run_cli):
    run_cli(f"learn {TRAIN} --save run.mexhat")
    scenario = load_scenario("run.mexhat")
    edited = np.vstack([scenario.data.values.array[1:], [[0.5, 0.5]]])
    assert scenario.with_entered_values(edited, {"weights": None}, {}).data.scaling == scenario.data.scaling
    assert scenario.with_entered_values(edited + 1, {"weights": None}, {}).data.scaling is None
