"""Qt style sheets, built from the templates in resources/styles."""

import re
from dataclasses import asdict
from functools import cache, lru_cache
from string import Template

from mexhat_gui.files.bundled import RESOURCES_DIRECTORY
from mexhat_gui.ui.style.theme import Theme, parse_rgb

STYLES_DIRECTORY = RESOURCES_DIRECTORY / "styles"


def build_color_style_sheet(theme: Theme) -> str:
    """Return the rules that depend on `theme`."""
    return _load_template("colors.qss").substitute(
        asdict(theme),
        highlight=theme.highlight,
        disabled=theme.disabled_foreground,
        primary_hover=theme.get_tint(theme.foreground, 0.86),
        round_hover=theme.get_tint(theme.excitation, 0.86),
        icon_shade="light" if max(parse_rgb(theme.foreground)) > 127 else "dark",
    )


@lru_cache(maxsize=64)
def build_metrics_style_sheet(font_size: int) -> str:
    """Return the rules that depend on `font_size`, in pixels."""
    # Qt draws square corners if a radius exceeds half of a side, so each diameter is derived from its radius.
    groove_radius, handle_radius = max(1, round(0.13 * font_size)), compute_slider_handle_radius(font_size)
    handle_border = max(2, round(0.12 * font_size))
    sheet = _load_template("metrics.qss").substitute(
        groove_radius=groove_radius,
        groove_height=2 * groove_radius,
        handle_radius=handle_radius,
        handle_border=handle_border,
        handle_width=2 * (handle_radius - handle_border),
        handle_overhang=handle_radius - groove_radius,
    )
    # Qt's own em is the line height, and is not accepted for font-size.
    return re.sub(r"([\d.]+)em\b", lambda match: f"{round(float(match[1]) * font_size)}px", sheet)


def compute_slider_handle_radius(font_size: int) -> int:
    """Return the outer radius of a slider's handle, in pixels."""
    return max(3, round(0.55 * font_size))


@cache
def _load_template(file_name: str) -> Template:
    return Template((STYLES_DIRECTORY / file_name).read_text("utf-8"))
