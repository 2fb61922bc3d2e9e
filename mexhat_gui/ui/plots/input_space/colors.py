"""Shades of the units' colors."""

from functools import lru_cache

from mexhat_gui.core.plot_data.colors import UnitPalette
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.theme import compute_contrast_ratio, ensure_contrast

BLACK, WHITE = "#000000", "#ffffff"


@lru_cache(maxsize=32)
def get_unit_tints(palette: UnitPalette, strength: float, style: PlotStyle) -> tuple[str, ...]:
    """Return each unit's color, blended with the background if `strength` is below 1."""
    return tuple(style.theme.get_tint(color, strength) for color in style.get_unit_colors(palette))


@lru_cache(maxsize=1024)
def get_numbered_marker_colors(unit_color: str) -> tuple[str, str]:
    """Return a shade of `unit_color` to fill a marker with, and a color that is readable on it."""
    text_color, opposite = (BLACK, WHITE) if compute_contrast_ratio(unit_color, BLACK) > 4.5 else (WHITE, BLACK)
    return ensure_contrast(unit_color, text_color, opposite), text_color
