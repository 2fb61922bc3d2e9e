"""Text that is fitted into a rectangle."""

import numpy as np

from mexhat_gui.core.explanation import TextSpan
from mexhat_gui.ui.style.text_layout import fit_text_lines, measure_text_height
from mexhat_gui.ui.style.theme import THEMES

WORDS = ["W₂", "←", "(0.8688,\u00a00.1622)", "+", "0.1", "×", "the", "nearest", "unit", "moves"]


def test_fitted_text_has_the_largest_font_that_fits(qapp):
    random = np.random.default_rng(0)
    for _ in range(200):
        text = " ".join(random.choice(WORDS, random.integers(1, 25)))
        width, height = float(random.integers(60, 700)), float(random.integers(12, 80))
        expected_size = next(
            size for size in range(23, 0, -1) if measure_text_height(text, size, False, width) <= height + 1
        )
        layout = fit_text_lines((TextSpan(text),), 23, False, "left", width, height, THEMES["light"])
        assert layout.font().pixelSize() == expected_size, (text, width, height)
