from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor

from mexhat_gui.ui.style.theme import THEMES, compute_contrast_ratio, parse_rgb

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION_MATRICES = {
    "typical": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritanopia": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
all_themes = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def convert_to_lab(color, vision):
    """Return the CIELAB coordinates of `color` as perceived with `vision`. A distance of 2 is just noticeable."""
    rgb = np.array(parse_rgb(color)) / 255
    linear = np.clip(
        VISION_MATRICES[vision] @ np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4), 0, 1
    )
    x, y, z = np.cbrt(TO_XYZ @ linear / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def test_contrast_ratio_matches_wcag_values():
    assert compute_contrast_ratio("#000000", "#ffffff") == pytest.approx(21)
    assert compute_contrast_ratio("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)


@all_themes
def test_text_contrast_is_at_least_seven_on_every_background(theme):
    texts = [
        theme.foreground,
        theme.muted_foreground,
        *map(theme.get_readable_color, (theme.excitation, theme.inhibition, theme.signal, *theme.unit_colors)),
    ]
    backgrounds = [
        theme.background,
        theme.input_background,
        theme.window_background,
        theme.get_tint(theme.excitation, 0.075),
        theme.get_tint(theme.inhibition, 0.075),
    ]
    assert min(compute_contrast_ratio(text, background) for text in texts for background in backgrounds) >= 7


@all_themes
@pytest.mark.parametrize("vision", VISION_MATRICES)
def test_colors_stay_distinct_with_color_vision_deficiency(theme, vision):
    def compute_distance(first, second):
        return np.linalg.norm(convert_to_lab(first, vision) - convert_to_lab(second, vision))

    assert compute_distance(theme.excitation, theme.inhibition) > 50
    assert min(compute_distance(*pair) for pair in combinations(theme.unit_colors, 2)) > 10


def test_selected_theme_persists_across_windows(launch_window):
    launch_window().trigger_menu_action("theme_dark")
    assert launch_window().stage_widgets[0].plot_panel.grab().toImage().pixelColor(0, 0) == QColor(
        THEMES["dark"].background
    )
