"""The plot of a small problem: its numbers in each phase, its layout, and its readouts and edits."""

import json

import numpy as np
import pytest

from mexhat_gui.core.plot_data.input_space import InputSpacePlotData
from mexhat_gui.core.plot_data.weight_matrix import WeightMatrixData
from mexhat_gui.document.lesson import Stage
from mexhat_gui.files.bundled import list_bundled_lessons
from mexhat_gui.files.lesson_file import parse_lesson
from mexhat_gui.models.kmeans.scenario import KMeansScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.plots.input_space.view import InputSpaceView
from mexhat_gui.ui.plots.weight_matrix.view import WeightMatrixView
from mexhat_gui.ui.presentation.view import PresentationView
from tests.ui.driver import wait_until_idle
from tests.ui.plots.input_space_driver import build_plot
from tests.ui.plots.learning_frames import create_worked_scenario
from tests.ui.plots.plot_driver import assert_items_are_finite, click_mouse, find_label_errors, get_texts, move_mouse

PATTERNS = [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]]
WEIGHTS = [[0.2, 0.6, 0.5, 0.9], [0.8, 0.4, 0.7, 0.3]]


def create_scenario(patterns=PATTERNS, data=None, **params):
    params = {"weights": WEIGHTS, "units": 2, "eta": 0.6, "match": "euclidean", "epochs": 2} | params
    return LearningScenario.create_validated(data={"shape": "given", "values": patterns} | (data or {}), params=params)


def create_random_scenario(pattern_count, input_count, unit_count, scale=1.0):
    patterns = scale * np.random.default_rng(0).normal(size=(pattern_count, input_count))
    return create_scenario(patterns, weights=None, units=unit_count)


def read_rows(item):
    """Return the drawn text of each row, from top to bottom."""
    rows = {}
    for label in sorted(item.labels, key=lambda label: (round(label.y), label.x)):
        rows.setdefault(round(label.y), []).append(label.text)
    return [" ".join(texts) for texts in rows.values()]


def read_marks(view):
    """Return the drawn text inside each outline."""
    labels = view.patterns_item.labels + view.weights_item.labels
    return [
        " ".join(label.text for label in labels if box.rect.contains(label.rect.center()))
        for box in view.marks_item.annotations
    ]


def get_label_center(item, text):
    """Return the center of the leftmost label with `text`."""
    return min((label for label in item.labels if label.text == text), key=lambda label: label.x).rect.center()


def get_view(driver):
    return driver.stage_widgets[0].plot_panel.views[0]


@pytest.mark.parametrize("is_presenting", [False, True])
def test_gallery_example_shows_each_phase(driver, is_presenting):
    driver.open_lesson(list_bundled_lessons()["four-vectors"].load())
    driver.press_keys(*["F5"] if is_presenting else [])
    view = get_view(driver)
    assert read_rows(view.patterns_item) == [
        "Pattern x₁ x₂ x₃ x₄ Winner",
        "1 1 1 0 0 2",
        "2 0 0 0 1 1",
        "3 1 0 0 0 2",
        "4 0 0 1 1 1",
    ]
    assert read_marks(view) == []

    driver.press_keys("Right")
    assert read_rows(view.weights_item)[1:] == ["X 1 1 0 0", "W₁ 0.2 0.6 0.5 0.9", "W₂ 0.8 0.4 0.7 0.3"]
    assert read_marks(view) == ["1 1 1 0 0"]

    driver.press_keys("Right")
    assert read_rows(view.weights_item)[2:] == ["W₁ 0.2 0.6 0.5 0.9 1.86", "W₂ 0.8 0.4 0.7 0.3 0.98 winner"]
    assert read_marks(view) == ["1 1 1 0 0", "0.98"]

    driver.press_keys("Right")
    assert read_rows(view.weights_item)[2:] == ["W₁ 0.2 0.6 0.5 0.9 1.86", "W₂ 0.92 0.76 0.28 0.12 0.98 moved"]
    assert read_marks(view) == ["1 1 1 0 0", "W₂ 0.92 0.76 0.28 0.12", "0.98"]


def test_keys_present_erase_and_pin(driver):
    driver.open_stages(Stage.create_validated(scenario=create_scenario()))
    driver.press_keys("6", "H", "H", "H", "H", "Alt+Return")
    view = get_view(driver)
    assert read_marks(view) == ["4 0 0 1 1", "W₁ 0.08 0.24 0.8 0.96", "0.66"]

    driver.press_keys("R", "1", "Shift+H", "Shift+H", "Alt+Return")
    assert get_texts(view.overlay_item)[:3] == ["Unit 1", "W = (0.08, 0.24, 0.8, 0.96)", "Before: (0.2, 0.6, 0.5, 0.9)"]
    driver.press_keys("Right")
    assert get_texts(view.overlay_item)[2] == "‖W − X‖²: 2.9856"

    driver.press_keys("R", "5", "H", "H", "Alt+Return")
    assert [row[:-2] for row in read_rows(view.patterns_item)[1:]] == ["1 1 1 0 0", "2 1 0 0 0", "3 0 0 1 1"]


def test_pointer_reads_pins_and_presents_a_pattern(driver):
    scenario = create_scenario(data={"labels": ("cat", "dog", "cow", "")})
    driver.open_stages(Stage.create_validated(scenario=scenario))
    view = get_view(driver)
    position, expected = get_label_center(view.patterns_item, "2 dog"), ["Pattern 2", "X = (0, 0, 0, 1)", "Label: dog"]
    move_mouse(view, position)
    assert get_texts(view.overlay_item) == [*expected, "Belongs to unit 1"]
    click_mouse(view, position)
    move_mouse(view, get_label_center(view.patterns_item, "Pattern"))
    assert get_texts(view.overlay_item)[:3] == expected
    assert not driver.scenario.events

    driver.press_keys("6")
    click_mouse(view, position)
    wait_until_idle()
    assert read_marks(view) == ["2 dog 0 0 0 1", "W₁ 0.08 0.24 0.2 0.96", "0.66"]


def test_layer_switches_to_the_projection(driver):
    driver.open_stages(Stage.create_validated(scenario=create_scenario()))
    for expected_type in (InputSpaceView, WeightMatrixView):
        driver.trigger_menu_action("layer_projection")
        assert type(get_view(driver)) is expected_type
    driver.open_stages(Stage.create_validated(scenario=create_worked_scenario()))
    assert not driver.window.action_map["layer_projection"].isVisible()


@pytest.mark.parametrize(("version", "expected_type"), [(1, InputSpacePlotData), (2, WeightMatrixData)])
def test_version_1_lesson_keeps_the_projection_that_its_captions_describe(version, expected_type):
    stage = {"scenario": {"model": "learn", "data": {"shape": "given", "values": PATTERNS}}}
    scene = {"stages": [stage], "beats": [{}, {"changes": [{"layers": ["trails"]}]}]}
    lesson = parse_lesson(json.dumps({"format": "mexhat", "version": version, "scenes": [scene]}).encode())
    for beat in lesson.scenes[0].beats:
        assert type(build_plot(beat.stages[0].scenario, layers=beat.stages[0].layers)) is expected_type


def test_kmeans_shows_every_distance_and_then_the_means(driver):
    data, params = {"shape": "given", "values": PATTERNS}, {"weights": WEIGHTS, "units": 2}
    scenario = KMeansScenario.create_validated(data=data, params=params)
    driver.open_stages(Stage.create_validated(scenario=scenario, phase=1))
    view = get_view(driver)
    assert read_rows(view.patterns_item)[1:3] == ["1 1 1 0 0 1.86 0.98 2", "2 0 0 0 1 0.66 1.78 1"]
    assert read_marks(view) == ["0.66", "0.66", "0.98", "0.78"]
    driver.press_keys("Right")
    assert read_marks(view)[:2] == ["W₁ 0 0 0.5 1", "W₂ 1 0.5 0 0"]


@pytest.mark.parametrize(
    ("shape", "expected_type"),
    [
        ((8, 9, 6), WeightMatrixData),
        ((1, 3, 1), WeightMatrixData),
        ((9, 4, 2), InputSpacePlotData),
        ((4, 10, 2), InputSpacePlotData),
        ((4, 4, 7), InputSpacePlotData),
        ((4, 2, 2), InputSpacePlotData),
    ],
)
def test_only_a_small_problem_with_a_lossy_projection_gets_the_matrix(shape, expected_type):
    assert type(build_plot(create_random_scenario(*shape))) is expected_type


def test_rule_that_biases_the_scores_marks_the_deciding_cost(show_plots):
    scenario = create_scenario([[0, 0, 0], [1, 0, 0]], weights=[[0, 0, 0], [2.5, 0, 0]], rule="frequency")
    (view,) = show_plots([build_plot(scenario, 1, 2)]).views
    assert read_rows(view.weights_item)[2:] == ["W₁ 0 0 0 1 2 1", "W₂ 2.5 0 0 2.25 1.5 0 winner"]
    assert read_marks(view) == ["2 1 0 0", "1.5"]


def test_every_moved_neighbor_is_marked():
    assert build_plot(create_scenario(rule="som", neighbourhood="box", radius=1), 1).changed_units == (0, 1)


def test_omitted_pattern_leaves_a_gap_in_the_numbers(show_plots):
    scenario = create_scenario([[0, 0, 0, 0], [1, 1, 0, 0]], weights=None, units=1, match="simplex")
    (view,) = show_plots([build_plot(scenario)]).views
    assert read_rows(view.patterns_item)[1:] == ["2 0.5 0.5 0 0 1"]
    assert get_texts(view.legend_item) == ["1 all-zero pattern left out", "Each pattern is divided by its sum"]


def test_question_hides_the_winners_until_the_competition(show_plots):
    panel = show_plots([build_plot(create_scenario())])
    panel.is_future_hidden = True
    for phase, expected in ((1, "1 1 1 0 0"), (2, "1 1 1 0 0 2")):
        panel.set_plots([build_plot(create_scenario(), 0, phase)])
        assert read_rows(panel.views[0].patterns_item)[1] == expected


@pytest.mark.parametrize("size", [(1000, 250), (500, 600), (200, 120)])
@pytest.mark.parametrize("scale", [1, 1e-30, 1e30])
def test_largest_problem_has_no_label_errors_and_a_constant_layout(show_plots, size, scale):
    scenario = create_random_scenario(8, 9, 6, scale)
    panel = show_plots([build_plot(scenario)], *size)
    (view,) = panel.views
    initial_layout = view.builder.layout
    panel.set_plots([build_plot(scenario, 11)])
    assert view.builder.layout == initial_layout
    assert find_label_errors(view) == []
    assert_items_are_finite(view)


@pytest.mark.parametrize(("size", "min_font_size"), [((1024, 768), 20), ((1920, 1080), 28)])
def test_presented_example_is_readable(driver, size, min_font_size):
    driver.open_lesson(list_bundled_lessons()["four-vectors"].load())
    driver.press_keys(*["Right"] * 3)
    presentation_view = PresentationView(driver.playback, driver.window.action_map)
    presentation_view.setParent(driver.window)
    presentation_view.resize(*size)
    presentation_view.show()
    wait_until_idle()
    view = presentation_view.stage_grid.stage_widgets[0].plot_panel.views[0]
    assert find_label_errors(view) == []
    assert min(label.font_size for label in view.weights_item.labels) >= min_font_size


def test_few_points_on_a_plane_are_numbered(show_plots):
    (view,) = show_plots([build_plot(create_worked_scenario())]).views
    points = view.area.to_pixels(view.data.points.positions)
    for index in range(5):
        center = get_label_center(view.labels_item, f"P{index + 1}").toTuple()
        assert np.linalg.norm(points - center, axis=1).argmin() == index

    (view,) = show_plots([build_plot(create_scenario([[0, 0], [1, 1], [0, 0]], weights=None))]).views
    assert get_texts(view.labels_item) == ["P1, P3", "P2"]
    (view,) = show_plots([build_plot(create_random_scenario(13, 2, 1))]).views
    assert get_texts(view.labels_item) == []
