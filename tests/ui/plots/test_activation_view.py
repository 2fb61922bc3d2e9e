"""What the activation plot draws. The expected numbers come from the loop in `compute_run`."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor

from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from mexhat_gui.ui.plots.plot_panel import render_plot_image
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.theme import THEMES
from tests.ui.plots.hat_frames import build_plots
from tests.ui.plots.plot_driver import (
    assert_items_are_finite,
    assert_matches_reference,
    convert_to_array,
    find_label_errors,
    get_bars,
    get_pixel,
    get_points,
    get_texts,
    get_tick_values,
    move_mouse,
    turn_wheel,
)

SIGNAL = [0.0, 0.5, 0.8, 1.0, 0.8, 0.5, 0.0]
PARAMETERS = {"r1": 1, "r2": 2, "c1": 0.6, "c2": -0.4, "x_max": 2, "t_max": 4}
LIGHT = THEMES["light"]


def create_hat(signal=SIGNAL, **parameters):
    return HatScenario.create_validated(data={"shape": "given", "values": signal}, params=PARAMETERS | parameters)


def compute_run(step_count):
    """Return the activations and net inputs after `step_count` steps."""
    weights, activations, net_inputs = {0: 0.6, 1: 0.6, 2: -0.4}, SIGNAL, None
    for _ in range(step_count):
        net_inputs = [sum(weights.get(abs(i - j), 0) * x for j, x in enumerate(activations)) for i in range(7)]
        activations = [min(2, max(0, net_input)) for net_input in net_inputs]
    return activations, net_inputs


def get_color(view, position):
    return view.grab().toImage().pixelColor(position.toPoint()).name()


def test_bars_have_the_activations_as_heights(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=2, unit=2)).views
    left, right, bottom, top = get_bars(view.bars_layer.bars).T
    assert (left + right) / 2 == pytest.approx([1, 2, 3, 4, 5, 6, 7])
    assert bottom.tolist() == [0] * 7
    assert top == pytest.approx(compute_run(2)[0])
    assert get_color(view, get_pixel(view.area, 3, 0.3)) == LIGHT.selection
    assert get_color(view, get_pixel(view.area, 4, 0.3)) == LIGHT.bar


def test_value_labels_stand_above_their_bars(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=1, unit=3)).views
    labels = sorted((label for label in view.label_item.labels if label.is_bold), key=lambda label: label.x)
    assert [label.text for label in labels] == ["0.38", "1.06", "1.16", "1.06", "0.38"]
    for unit_number, label in enumerate(labels, 2):
        top = get_pixel(view.area, unit_number, float(label.text))
        assert label.x == pytest.approx(top.x())
        assert top.y() - 50 < label.y < top.y()


def test_tick_labels_name_the_values_at_which_they_stand(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=2, unit=3)).views
    assert get_tick_values(view.area, view.area.left_axis) == pytest.approx({"0": 0, "1": 1, "2": 2}, abs=0.01)
    expected = {str(number): number for number in (1, 2, 3, 5, 6, 7)}
    assert get_tick_values(view.area, view.area.bottom_axis) == pytest.approx(expected)
    assert get_texts(view.unit_axis_item) == ["Unit", "4"]
    assert view.area.left_axis.title == "Activation"


def test_input_line_and_markers_follow_the_signal(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=2)).views
    expected = np.column_stack([range(1, 8), SIGNAL])
    assert get_points(view.bars_layer.input_line.curve) == pytest.approx(expected)
    assert get_points(view.bars_layer.input_markers) == pytest.approx(expected)
    assert get_points(view.bars_layer.reference_lines)[:, 1].tolist() == [2, 2]


def test_summing_phase_marks_new_net_inputs_over_old_bars(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=1, phase=1)).views
    net_inputs = compute_run(2)[1]
    assert get_bars(view.bars_layer.bars)[:, 3] == pytest.approx(compute_run(1)[0])
    assert get_points(view.bars_layer.net_marks)[::2, 1] == pytest.approx(net_inputs[1:6])
    outline_points = get_points(view.bars_layer.negative_net_outlines)
    assert outline_points[:, 1].min() == pytest.approx(net_inputs[0])
    assert set(outline_points[:, 0].round()) == {1, 7}


def test_kernel_stalks_and_tint_surround_the_selected_unit(show_plots):
    (view,) = show_plots(build_plots(create_hat(), unit=2)).views
    assert get_points(view.kernel.tips[1]).tolist() == [[2, 0.6], [3, 0.6], [4, 0.6]]
    assert get_points(view.kernel.stalks[-1]).tolist() == [[1, 0], [1, -0.4], [5, 0], [5, -0.4]]
    assert get_bars(view.tint.items[1])[:, :2].tolist() == [[1.5, 4.5]]
    assert get_bars(view.tint.items[-1])[:, :2].tolist() == [[0.5, 1.5], [4.5, 5.5]]
    assert sorted(get_texts(view.kernel.annotation_item)) == ["+0.6"] * 3 + ["−0.4"] * 2


def test_bubble_outline_encloses_the_active_units(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=2)).views
    bubble = view.unit_axis_item.annotations[0]
    assert bubble.rect.left() == pytest.approx(get_pixel(view.area, 1.58, 0).x())
    assert bubble.rect.right() == pytest.approx(get_pixel(view.area, 6.42, 0).x())


def test_padding_repeats_the_units_of_the_other_end(show_plots):
    (view,) = show_plots(build_plots(create_hat([1, 2, 3, 4, 5], boundary="wrap"), layers=("padding",))).views
    left, right, _, top = get_bars(view.bars_layer.padding_bars).T
    assert (left + right) / 2 == pytest.approx([-1, 0, 6, 7])
    assert top.tolist() == [4, 5, 1, 2]
    assert [text for _, text in view.area.bottom_axis.tick_labels] == list("45234512")


def test_mask_leaves_only_the_selected_gray_band(show_plots):
    hat = create_hat([0.2, 0.2, 0.6, 0.6, 1, 1])
    (view,) = show_plots(build_plots(hat, unit=2, layers=("bands",))).views
    assert [get_color(view, get_pixel(view.gray_area, x, 0.5)) for x in (1, 3)] == ["#333333", "#999999"]
    (view,) = show_plots(build_plots(hat, unit=2, layers=("bands", "mask"))).views
    assert [get_color(view, get_pixel(view.gray_area, x, 0.5)) for x in (1, 4)] == [LIGHT.background, "#999999"]


def test_history_has_a_row_for_each_step(show_plots):
    (view,) = show_plots(build_plots(create_hat(), step=1)).views
    expected = np.array([compute_run(step)[0] for step in range(5)]) / view.area.viewRange()[1][1]
    lightest, darkest = (QColor(color).red() for color in (LIGHT.input_background, LIGHT.selection))
    assert view.history.image.image[..., 0] == pytest.approx(lightest + expected * (darkest - lightest), abs=1.5)
    _, cursor = view.history.annotation_item.annotations
    assert cursor.rect.top() == pytest.approx(get_pixel(view.history.area, 1, 1).y())


def test_hidden_future_is_neither_drawn_nor_read_out(show_plots):
    panel = show_plots(build_plots(create_hat(), step=3))
    (view,) = panel.views
    future = get_pixel(view.history.area, 4, 3.5)
    move_mouse(view, future)
    assert get_texts(view.overlay_item) == ["Unit 4 at t = 3", f"x = {compute_run(3)[0][3]:.5g}"]
    panel.set_plots(build_plots(create_hat(), step=0))
    assert get_texts(view.overlay_item) == []
    assert get_color(view, future) == LIGHT.input_background


def test_legend_explains_only_the_strips_that_are_shown(show_plots):
    plots = build_plots(create_hat(), unit=3)
    assert get_texts(show_plots(plots).views[0].legend_item)[:3] == ["weights into unit 4", "input s", "history of x"]
    assert get_texts(show_plots(plots, height=200).views[0].legend_item)[:2] == ["input s", "net < 0"]


def test_zooming_into_a_long_row_reveals_single_bars(show_plots):
    signal = np.zeros(100_000)
    signal[61_234] = 0.75
    (view,) = show_plots(build_plots(create_hat(signal, t_max=1), unit=61_234)).views
    assert len(get_bars(view.bars_layer.bars)) == 0
    assert get_points(view.bars_layer.activation_line.curve)[:, 1].max() == 0.75
    turn_wheel(view, get_pixel(view.area, 61_235, 0.2), 42)
    left, right, _, top = get_bars(view.bars_layer.bars).T
    assert len(top) < 20
    assert ((left + right) / 2)[top == 0.75] == pytest.approx([61_235])
    assert "0.75" in get_texts(view.label_item)


@pytest.mark.parametrize("scale", [1e-150, 1e90])
def test_extreme_magnitudes_draw_the_same_bars(show_plots, scale):
    def get_bar_fraction(factor):
        (view,) = show_plots(build_plots(create_hat([factor * s for s in SIGNAL], x_max=2 * factor), step=1)).views
        assert_items_are_finite(view)
        image = view.grab(view.area.pixel_rect.toRect()).toImage()
        return (convert_to_array(image) == tuple(bytes.fromhex(LIGHT.bar[1:]))).all(axis=2).mean()

    assert get_bar_fraction(scale) == pytest.approx(get_bar_fraction(1), rel=0.05)


@pytest.mark.parametrize(("width", "height", "em"), [(330, 380, 14), (230, 400, 14), (300, 480, 24), (900, 190, 14)])
def test_labels_neither_collide_nor_are_cut(show_plots, width, height, em):
    cases = [
        (HatScenario.create_validated(), {"step": 3, "unit": 0}),
        (
            HatScenario.create_validated(params={"boundary": "wrap"}),
            {"step": 1, "phase": 1, "unit": 8, "detail": "working"},
        ),
        (create_hat(np.linspace(-1, 1, 3000), activation="linear"), {"step": 2, "layers": ("bands", "kernel")}),
        (MaxNetScenario.create_validated(), {"step": 2, "unit": 4}),
        (SheetScenario.create_validated(), {"step": 1, "unit": 63}),
    ]
    for scenario, options in cases:
        for view in show_plots(build_plots(scenario, **options), width, height, em, is_presenting=em > 20).views:
            assert find_label_errors(view) == []


@pytest.mark.parametrize(
    ("name", "scenario", "options"),
    [
        ("hat", create_hat(), {"step": 2, "unit": 2}),
        (
            "sheet",
            SheetScenario.create_validated(data={"shape": "given", "values": np.eye(8)}),
            {"step": 1, "unit": 27},
        ),
    ],
)
def test_plots_match_the_reference_images(qtbot, name, scenario, options):
    style = PlotStyle(LIGHT, 14, is_export=True)
    assert_matches_reference(render_plot_image(build_plots(scenario, **options), QSize(480, 400), style), name)
