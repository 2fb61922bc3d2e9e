"""The defaults of `match`, `order` and `radius_decay`, and limits that are checked before data is generated."""

import numpy as np
import pytest

from mexhat_gui import learn
from mexhat_gui.core.errors import InputError
from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.models.common.patterns.pattern_edits import replace_patterns
from mexhat_gui.models.learning.results import check_seed_count, compute_multi_seed_result
from mexhat_gui.models.learning.scenario import LearningScenario
from tests.models.scenarios import enter_values

PATTERNS = [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]]
WEIGHTS = [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]]
EXPECTED_WEIGHTS = [[0.032, 0.096, 0.68, 0.984], [0.968, 0.304, 0.112, 0.048]]
BINARY_SCENARIO = LearningScenario.create_validated(data=PatternSource.from_values(PATTERNS))


def get_settings(scenario):
    return scenario.params.match, scenario.params.effective_order


def test_textbook_exercise_needs_no_options():
    np.testing.assert_allclose(learn(PATTERNS, weights=WEIGHTS, eta=0.6, epochs=1).weights, EXPECTED_WEIGHTS)


@pytest.mark.parametrize(
    ("params", "match", "order"),
    [
        ({}, "simplex", "random"),
        ({"weights": WEIGHTS}, "euclidean", "listed"),
        ({"weights": WEIGHTS, "order": "random", "match": "dot"}, "dot", "random"),
        ({"weights": [[0.7, 0.1, 0.1, 0.1]]}, "simplex", "listed"),
        ({"weights": [[2, -1, 0, 0]]}, "euclidean", "listed"),
        *(({"rule": rule}, "simplex", "random") for rule in ("leaky", "conscience")),
        *(({"rule": rule}, "euclidean", "random") for rule in ("frequency", "relocate", "som", "gas", "bubble")),
    ],
)
def test_result_states_match_and_order(params, match, order):
    result = learn(PATTERNS, **params)
    assert (result.match, result.order) == (match, order)
    result = compute_multi_seed_result(BINARY_SCENARIO.copy_with(params=params), 2)
    assert (result.match, result.order) == (match, order)


@pytest.mark.parametrize(("params", "expected"), [({}, [3, 3.75, 3]), ({"radius_decay": 0.85}, [2, 3.75, 2])])
def test_given_box_radius_decays_only_on_request(params, expected):
    options = {"weights": [[0], [3], [0]], "rule": "som", "neighbourhood": "box", "radius": 1, "eta": 0.5, "epochs": 2}
    assert learn([[4]], **options, **params).weights.ravel().tolist() == expected


@pytest.mark.parametrize(
    "params",
    [
        {"rule": "som", "radius": 1},
        {"rule": "som", "neighbourhood": "box"},
        {"rule": "gas", "neighbourhood": "box", "radius": 1},
    ],
)
def test_other_radii_decay_by_default(params):
    assert LearningScenario.create_validated(params=params).params.effective_radius_decay == 0.85


def test_defaults_follow_added_and_removed_weights():
    scenario = enter_values(BINARY_SCENARIO, np.array(PATTERNS), np.array(WEIGHTS))
    assert get_settings(scenario) == ("euclidean", "listed")
    assert get_settings(scenario.with_parameter("params", "weights", None)) == ("simplex", "random")


def test_automatic_match_follows_the_rule():
    assert "relocate" in BINARY_SCENARIO.params.get_available_choices("rule")
    scenario = BINARY_SCENARIO.with_parameter("params", "rule", "som")
    assert scenario.params.match == "euclidean"
    assert scenario.with_parameter("params", "rule", "plain") == BINARY_SCENARIO


@pytest.mark.parametrize("match", ["simplex", "euclidean"])
def test_chosen_values_survive_other_edits(match):
    scenario = BINARY_SCENARIO.with_parameter("params", "match", match).with_parameter("params", "order", "random")
    scenario = scenario.with_parameter("params", "rule", "som").with_parameter("params", "rule", "plain")
    assert get_settings(enter_values(scenario, np.array(PATTERNS), np.array(WEIGHTS))) == (match, "random")


def test_editing_a_pattern_keeps_the_match():
    source = replace_patterns(BINARY_SCENARIO.data, np.array([0]), np.full((1, 4), 0.5))
    assert BINARY_SCENARIO.copy_with(data=source).params.match == "simplex"


def test_python_warns_about_omitted_patterns():
    with pytest.warns(UserWarning, match="left out 1 of 2") as records:
        learn([[0, 0], [1, 0]])
    assert records[0].filename == __file__


@pytest.mark.parametrize("shape", PatternSource.create_validated().get_available_choices("shape"))
def test_table_shape_equals_the_generated_shape(shape):
    patterns = PatternSource.create_validated(shape=shape, n=7, side=5, dimensions=3)
    assert patterns.table_shape == patterns.dataset.values.shape


@pytest.mark.parametrize("shape", PatternSource.create_validated().get_available_choices("shape"))
def test_excessive_run_is_refused_before_generating_patterns(shape, monkeypatch):
    monkeypatch.setattr(PatternSource, "_generate_patterns", lambda patterns: pytest.fail("patterns were generated"))
    patterns = PatternSource.create_validated(shape=shape, n=15_000, side=32, dimensions=1000)
    with pytest.raises(InputError, match=r"limit|at most"):
        LearningScenario.create_validated(data=patterns, params={"units": 1024, "epochs": 1_000_000})
    with pytest.raises(InputError, match="lower seeds"):
        check_seed_count(patterns, BINARY_SCENARIO.params.copy_with(units=1024), 100_000)
