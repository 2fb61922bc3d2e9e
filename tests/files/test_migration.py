"""Files of every format version keep their numbers. Each `.json` fixture was printed by the release that wrote it."""

import json
from pathlib import Path

import numpy as np
import pytest

from mexhat_gui.files.lesson_file import load_lesson, parse_lesson, serialize_lesson
from tests.files.reports import build_scenario_report

FIXTURES = Path(__file__).parent / "fixtures"


def assert_same_result(scenario, expected_result):
    actual_result = json.loads(build_scenario_report(scenario, "json"))
    for key, expected in expected_result.items():
        if isinstance(expected, str):
            assert actual_result[key] == expected
        else:
            np.testing.assert_allclose(actual_result[key], expected, rtol=1e-12, err_msg=key)


def list_scenarios(lesson):
    return [scenario for index in lesson.beat_indices for scenario in lesson.get_beat(index).scenarios]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("model", ["hat", "maxnet", "sheet", "learn"])
def test_saved_file_keeps_its_numbers(model, version):
    [scenario] = load_lesson(FIXTURES / f"{model}-v{version}.mexhat").scenes[0].beats[-1].scenarios
    assert_same_result(scenario, json.loads((FIXTURES / f"{model}-v1.json").read_bytes()))


@pytest.mark.parametrize("is_resaved", [False, True])
@pytest.mark.parametrize("version", [1, 2])
def test_handwritten_file_gets_the_defaults_of_its_version(version, is_resaved):
    lesson = load_lesson(FIXTURES / f"handwritten-v{version}.mexhat")
    if is_resaved:
        assert json.loads(serialize_lesson(lesson))["version"] == 2
        lesson = parse_lesson(serialize_lesson(lesson).encode())
    expected_results = json.loads((FIXTURES / f"handwritten-v{version}.json").read_bytes())
    for scenario, expected_result in zip(list_scenarios(lesson), expected_results, strict=True):
        assert_same_result(scenario, expected_result)


def test_migrated_default_values_follow_later_edits():
    scenario = list_scenarios(load_lesson(FIXTURES / "handwritten-v1.mexhat"))[0]
    params = scenario.with_parameter("params", "weights", [[1, 2, 3, 4]] * 2).params
    assert params.match == "euclidean"
    assert params.effective_order == "listed"
