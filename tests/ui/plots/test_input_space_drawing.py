"""What the input-space view draws, against hand-worked positions."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QColor

from mexhat_gui.core.plot_data.base import compute_shared_ranges
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.export.draw_commands import ImageCommand, PointsCommand
from mexhat_gui.ui.export.recorder import record_drawing
from mexhat_gui.ui.plots.plot_panel import render_plot_image
from tests.models.scenarios import LEARNING_SCENARIOS, create_learning_scenario
from tests.ui.plots.input_space_driver import (
    STYLE,
    build_plot,
    get_colored_segments,
    get_disc_centers,
    get_drawn_color,
    get_polygons,
    get_segments,
    show_plot,
)
from tests.ui.plots.learning_frames import WORKED_PATTERNS, create_map_scenario, create_worked_scenario
from tests.ui.plots.plot_driver import (
    assert_items_are_finite,
    assert_matches_reference,
    find_label_errors,
    get_pixel,
    get_point_colors,
    get_points,
    get_texts,
    get_tick_values,
    turn_wheel,
)

WORKED = create_worked_scenario()
GREEN, PINK = "#009e73", "#cc79a7"
GREEN_CELL, PINK_CELL, DEAD_CELL = "#e3f4f0", "#f9f0f5", "#f1f3f6"
TRIANGLE = create_learning_scenario(
    [[8, 1, 1], [1, 8, 1], [1, 1, 8]], match="simplex", weights=[[4, 3, 3], [2, 5, 3]], units=2
)
CIRCLE = create_learning_scenario([[0, 2], [-3, -4]], match="cosine", weights=[[3, 4], [-1, 0]], units=2)


def create_diagonal_scenario(point_count):
    """Points along y = x from 0 to 1, of which unit 1 has the lower half."""
    return create_learning_scenario(
        np.linspace([0, 0], [1, 1], point_count), weights=[[0, 0.9], [0.1, 1]], units=2, epochs=0
    )


def test_unit_markers_lie_at_the_weights(qtbot):
    view = show_plot(qtbot, build_plot(WORKED, 4))
    markers = view.markers_layer
    bottom_to_top = [[7, 0], [0.375, 0.625], [3.5, 3.5]]
    np.testing.assert_allclose(get_disc_centers(view, markers.units_item), bottom_to_top, atol=0.02)
    centers = {
        label.text: view.area.mapSceneToView(QPointF(label.x, label.y)) for label in markers.annotation_item.labels
    }
    for text, expected in {"1": (0.375, 0.625), "2": (3.5, 3.5), "3": (7, 0)}.items():
        assert (centers[text].x(), centers[text].y()) == pytest.approx(expected, abs=0.02)
    assert get_drawn_color(view, 7, 0, dx=8) == "#ffffff"
    assert get_drawn_color(view, 3.5, 3.5, dx=-8) == "#cf80ab"  # PINK, lightened for a black number
    assert sorted(get_texts(view.labels_item)) == ["P1", "P2", "P3", "P4", "P5", "X", "dead"]


@pytest.mark.parametrize("pixel_ratio", [1, 2])
def test_many_unit_markers_lie_at_the_weights(qtbot, pixel_ratio):
    weights = [[index % 8, index // 8] for index in range(64)]
    plot = build_plot(create_learning_scenario(weights[:2], weights=weights, units=64, match="euclidean"), layers=())
    view = show_plot(qtbot, plot, style=replace(STYLE, pixel_ratio=pixel_ratio))
    assert [get_drawn_color(view, x, 0, dx=dx) for x in (0, 1) for dx in (-5, 5)] == [GREEN, GREEN, PINK, PINK]
    assert get_drawn_color(view, 0, 0, dy=-12) == "#ffffff"


@pytest.mark.parametrize(("x", "expected"), [(0.05, ["2", "3"]), (0.3, ["1", "2", "3"])])
def test_number_is_omitted_only_if_another_marker_covers_it(qtbot, x, expected):
    weights = [[0, 0], [x, 0], [7, 7]]
    view = show_plot(qtbot, build_plot(create_learning_scenario(weights, weights=weights, units=3)))
    assert get_texts(view.markers_layer.annotation_item) == expected


def test_corner_keeps_its_label_under_a_large_marker(qtbot):
    scenario = create_learning_scenario([[1, 0, 0], [0, 1, 1]], match="simplex", weights=np.eye(3)[::2], units=2)
    view = show_plot(qtbot, build_plot(scenario), (900, 800))
    assert get_texts(view.labels_item)[:3] == ["(1, 0, 0)", "(0, 1, 0)", "(0, 0, 1)"]


def test_trails_follow_each_unit_from_its_start(qtbot):
    view = show_plot(qtbot, build_plot(WORKED, 4))
    layer = view.connections_layer
    assert get_colored_segments(layer.trails_item) == {
        GREEN: [[1, 1, 0.5, 0.5], [0.5, 0.5, 0.75, 0.25], [0.75, 0.25, 0.375, 0.625]],
        PINK: [[3, 3, 3.5, 3.5]],
    }
    np.testing.assert_allclose(get_disc_centers(view, layer.starts_item), [[1, 1], [3, 3], [7, 0]], atol=0.02)


def test_mesh_joins_map_neighbors(qtbot):
    view = show_plot(qtbot, build_plot(create_map_scenario()))
    rows = [[column, row, column + 1, row] for row in (0, 1) for column in (0, 1)]
    columns = [[column, 0, column, 1] for column in (0, 1, 2)]
    assert sorted(get_segments(view.connections_layer.edges_item)) == sorted(rows + columns)
    assert "#161c28" in {get_drawn_color(view, 0.3, 0, dy=dy) for dy in (-1, 0, 1)}


def test_competition_lines_and_halo_appear_when_the_units_compete(qtbot):
    view = show_plot(qtbot, build_plot(WORKED, 3, 1))
    layer = view.connections_layer
    assert get_segments(layer.winner_line_item) == []
    view.panel.set_plots([build_plot(WORKED, 3, 2)])
    assert get_segments(layer.winner_line_item) == [[4, 4, 3, 3]]
    assert get_segments(layer.competitor_lines_item) == [[4, 4, 0.375, 0.625], [4, 4, 7, 0]]
    np.testing.assert_allclose(get_disc_centers(view, view.markers_layer.halos_item), [[3, 3]], atol=0.02)


def test_points_and_cluster_centers_lie_at_the_patterns(qtbot):
    view = show_plot(qtbot, build_plot(WORKED))
    item = view.points_layer.markers_item
    assert get_points(item).tolist() == WORKED_PATTERNS
    expected_colors = [QColor(color).getRgb()[:3] for color in [GREEN] * 3 + [PINK] * 2]
    np.testing.assert_allclose(get_point_colors(item), expected_colors, atol=1)
    midpoints = np.reshape([*get_colored_segments(view.markers_layer.centers_item).values()], (-1, 2, 2)).mean(axis=1)
    np.testing.assert_allclose(midpoints, [[1 / 3, 1 / 3]] * 2 + [[4, 3.5]] * 2)


def test_point_changes_color_with_its_unit(qtbot):
    plot = build_plot(WORKED, layers=())
    view = show_plot(qtbot, plot)
    pink, green = get_drawn_color(view, 4, 4), get_drawn_color(view, 0, 0)
    assert pink != green
    view.panel.set_plots([replace(plot, point_units=np.array([1, 0, 0, 0, 1]))])
    assert (get_drawn_color(view, 4, 4), get_drawn_color(view, 0, 0)) == (green, pink)


@pytest.mark.parametrize("pixel_ratio", [1, 2])
def test_rasterized_points_have_their_positions_and_colors(qtbot, pixel_ratio):
    plot = build_plot(create_diagonal_scenario(5000), layers=())
    view = show_plot(qtbot, plot, style=replace(STYLE, pixel_ratio=pixel_ratio))
    assert [get_drawn_color(view, value, value) for value in (0.01, 0.45, 0.55, 0.99)] == [GREEN, GREEN, PINK, PINK]
    assert get_drawn_color(view, 0.3, 0.3, dx=7) == "#ffffff"
    assert get_drawn_color(view, 0.3, 0.3, dx=-7) == "#ffffff"
    view.panel.set_plots([replace(plot, point_units=1 - plot.point_units)])
    turn_wheel(view, get_pixel(view.area, 0.3, 0.3), 3)
    assert get_drawn_color(view, 0.3, 0.3) == PINK


def test_zooming_into_many_points_shows_them_as_markers(qtbot):
    view = show_plot(qtbot, build_plot(create_diagonal_scenario(5000)))
    turn_wheel(view, get_pixel(view.area, 0.3, 0.3), 15)
    assert not view.points_layer.cloud_item.isVisible()
    assert np.abs(get_points(view.points_layer.markers_item) - 0.3).max() < 0.05


@pytest.mark.parametrize(("notch_count", "anchor"), [(0, (2, 2)), (12, (2, 2)), (-9, (6, 0))])
def test_territories_fill_the_view_at_any_zoom(qtbot, notch_count, anchor):
    view = show_plot(qtbot, build_plot(WORKED))
    turn_wheel(view, get_pixel(view.area, *anchor), notch_count)
    view.reset_button.hide()  # it covers a corner
    (left, right), (bottom, top) = view.area.viewRange()
    for x in (0.97 * left + 0.03 * right, 0.03 * left + 0.97 * right):
        for y in (0.97 * bottom + 0.03 * top, 0.03 * bottom + 0.97 * top):
            nearest = np.argmin([np.hypot(x - a, y - b) for a, b in [(1, 1), (3, 3), (7, 0)]])
            assert get_drawn_color(view, x, y) == [GREEN_CELL, PINK_CELL, DEAD_CELL][nearest]


def test_markers_and_territories_ease_together(qtbot):
    start, end = build_plot(WORKED, 3), build_plot(WORKED, 4)
    view = show_plot(qtbot, end)
    view.panel.set_plots([end], [start], 0.5)
    assert pytest.approx((3.25, 3.25), abs=0.02) in get_disc_centers(view, view.markers_layer.units_item)
    first, second, _ = get_polygons(view.background_layer.cells_item)
    for vertex in (vertex for vertex in first if np.abs(second - vertex).sum(axis=1).min() < 1e-9):
        assert np.hypot(*(vertex - [0.375, 0.625])) == pytest.approx(np.hypot(*(vertex - 3.25)))


def test_unit_count_may_change_between_frames(qtbot):
    start, end = build_plot(WORKED, 4), build_plot(create_map_scenario())
    view = show_plot(qtbot, start)
    view.pinned_key = view.find_readout_key(get_pixel(view.area, 7, 0))
    for plots in ([end], [build_plot(CIRCLE)]):
        view.panel.set_plots(plots, [start], 0.5)
        assert len(get_texts(view.markers_layer.annotation_item)) == len(plots[0].unit_labels)
    assert get_texts(view.overlay_item) == []


def test_assignment_lines_join_assigned_points_to_their_units(qtbot):
    plot = replace(build_plot(WORKED), shows_assignment_lines=True, point_units=np.array([0, -1, 0, 1, -1]))
    segments = get_colored_segments(show_plot(qtbot, plot).assignment_layer.segments_item)
    assert list(segments.values()) == [[[0, 0, 1, 1], [0, 1, 1, 1]], [[4, 4, 3, 3]]]


def test_unit_circle_has_arrows_toward_the_weights(qtbot):
    view = show_plot(qtbot, build_plot(CIRCLE))
    np.testing.assert_allclose(np.hypot(*get_points(view.background_layer.outline_item).T), 1)
    tips = [head[0] / np.hypot(*head[0]) for head in get_polygons(view.markers_layer.arrows.heads_item)]
    np.testing.assert_allclose(tips, [[0.6, 0.8], [-1, 0]], atol=1e-12)


def test_triangle_places_a_pattern_by_its_proportions(qtbot):
    view = show_plot(qtbot, build_plot(TRIANGLE))
    corners = get_points(view.background_layer.outline_item)[:3]
    np.testing.assert_allclose(
        get_points(view.points_layer.markers_item), (0.7 * np.eye(3) + 0.1) @ corners, atol=1e-12
    )
    assert get_texts(view.labels_item)[:3] == ["(1, 0, 0)", "(0, 1, 0)", "(0, 0, 1)"]


@pytest.mark.parametrize("notch_count", [0, 5])
def test_axes_have_titles_true_ticks_and_one_scale(qtbot, notch_count):
    view = show_plot(qtbot, build_plot(WORKED))
    area = view.area
    turn_wheel(view, get_pixel(area, 1, 3), notch_count)
    assert (area.bottom_axis.title, area.left_axis.title) == ("input x₁", "input x₂")
    for axis in (area.bottom_axis, area.left_axis):
        ticks = get_tick_values(area, axis)
        assert len(ticks) >= 2
        assert list(ticks.values()) == pytest.approx([float(text.replace("−", "-")) for text in ticks], abs=0.12)
    diagonal = get_pixel(area, 1, 1) - get_pixel(area, 0, 0)
    assert diagonal.x() == pytest.approx(-diagonal.y(), rel=0.003)


def test_compared_stages_have_one_range(qtbot):
    plots = [build_plot(WORKED), build_plot(create_worked_scenario(weights=[[1, 1], [3, 9], [2, 0]]))]
    views = [show_plot(qtbot, plot) for plot in plots]
    assert views[0].area.viewRange() != views[1].area.viewRange()
    for view, plot in zip(views, plots, strict=True):
        view.panel.shared_ranges = compute_shared_ranges(plots)
        view.panel.set_plots([plot])
    assert views[0].area.viewRange() == views[1].area.viewRange()


def test_scoreboard_lists_wins_and_scores(qtbot):
    view = show_plot(qtbot, build_plot(WORKED, 4))
    assert " ".join(get_texts(view.scoreboard_item)) == "Wins 1: 3 2: 1 3: 0 ‖W − X‖² 1: 24.53 2: 2 best 3: 25"
    widths = [box.rect.width() for box in view.scoreboard_item.annotations if hasattr(box, "fill")]
    assert widths[0] == pytest.approx(3 * widths[1])
    view.panel.resize(300, 300)
    assert get_texts(view.scoreboard_item) == []
    assert "Wins: 3, 1, 0" in get_texts(view.legend_row_item)


@pytest.mark.parametrize("size", [(170, 330), (230, 480), (350, 170), (450, 330), (760, 520)])
def test_labels_neither_collide_nor_leave_the_view(qtbot, size):
    view = show_plot(qtbot, build_plot(WORKED), size)
    names = ("plain-euclidean", "plain-cosine", "learn-1-D", "learn-letters", "learn-mean", "learn-plain-size-1e+12")
    for scenario in (
        WORKED,
        TRIANGLE,
        create_worked_scenario(weights=None, units=40),
        *map(LEARNING_SCENARIOS.get, names),
    ):
        timeline, rects = Timeline(scenario.create_simulation()), set()
        for step in range(5):
            view.panel.set_plots([build_plot(scenario, step, 2, timeline=timeline)])
            assert find_label_errors(view) == []
            rects.add(view.area.pixel_rect.getRect())
        assert len(rects) == 1


@pytest.mark.parametrize("notch_count", [0, 70, -20])
@pytest.mark.parametrize(
    "patterns", [[[0, 0]], [[1e100, -1e100], [-1e100, 1e100]], [[1e-200, 0], [0, 3e-200]], [[1e15, 1], [1e15 + 1, 1]]]
)
@pytest.mark.parametrize("match", ["euclidean", "dot"])
def test_extreme_patterns_give_finite_items(qtbot, match, patterns, notch_count):
    view = show_plot(qtbot, build_plot(create_learning_scenario(patterns, match=match, units=9, init="random"), 1, 2))
    turn_wheel(view, view.area.pixel_rect.center(), notch_count)
    view.grab()
    assert_items_are_finite(view)


@pytest.mark.parametrize(("point_count", "dot_count", "bitmap_count"), [(50, 50, 0), (3000, 3000, 0), (20_001, 0, 1)])
def test_vector_export_rasterizes_only_very_many_points(qtbot, point_count, dot_count, bitmap_count):
    style = replace(STYLE, is_export=True, is_vector=True)
    view = show_plot(qtbot, build_plot(create_diagonal_scenario(point_count)), style=style)
    with record_drawing(view.size()) as (painter, drawing):
        view.panel.render_plots(painter, QPointF())
    commands = [command for _, layer in drawing.layers for command in layer]
    dots = [point for command in commands if isinstance(command, PointsCommand) for point in command.centers]
    assert len(dots) == dot_count
    assert sum(isinstance(command, ImageCommand) for command in commands) == bitmap_count
    if dots:
        assert dots[0].toTuple() == pytest.approx(get_pixel(view.area, 0, 0).toTuple(), abs=1)


@pytest.mark.parametrize(
    ("name", "scenario", "cursor"),
    [
        ("input_space_plane", WORKED, (4, 2)),
        ("input_space_triangle", TRIANGLE, (2, 0)),
        (
            "input_space_map",
            LearningScenario.create_validated(
                data={"shape": "square"}, params={"rule": "som", "topology": "grid", "units": 16}
            ),
            (600, 0),
        ),
    ],
)
def test_plot_matches_its_reference_image(qapp, name, scenario, cursor):
    image = render_plot_image([build_plot(scenario, *cursor)], QSize(440, 320), replace(STYLE, is_export=True))
    assert_matches_reference(image, name)
