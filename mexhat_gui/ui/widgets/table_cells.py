"""How table cells are formatted and measured, on screen and in exports."""

from collections.abc import Iterable

from mexhat_gui.core.explanation import ColorRole
from mexhat_gui.core.number_format import format_number
from mexhat_gui.ui.plots.annotations import Label
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.text_layout import measure_text_width

CELL_DIGITS = 5
# These are in font sizes.
ROW_HEIGHT = 1.5
CELL_MARGIN = 0.25
COLUMN_PADDING = 0.9
MAX_TEXT_WIDTH = 16  # wider than any number, so only text is ever elided

type Cell = str | int | float


def format_cell(cell: Cell) -> str:
    """Return the text of `cell` on one line."""
    if isinstance(cell, str):
        return " ".join(cell.split())
    return f"{cell:,}" if isinstance(cell, int) else format_number(cell, CELL_DIGITS)


def measure_column(texts: Iterable[str], font_size: int) -> float:
    """Return the width in pixels of a column that holds `texts`, in bold too."""
    width = max(measure_text_width(text, font_size, True) for text in texts)
    return min(width, MAX_TEXT_WIDTH * font_size) + COLUMN_PADDING * font_size


def get_cell_color(color_role: ColorRole, style: PlotStyle) -> str:
    """Return the text color of a row."""
    return style.theme.get_readable_color(style.theme.get_role_color(color_role))


def create_cell_label(template: Label, text: str, column: int, left: float, width: float, style: PlotStyle) -> Label:
    """Return `template` with `text`, aligned in its column: the first column on the left, the others on the right."""
    size = template.font_size
    text = style.elide_text(text, MAX_TEXT_WIDTH * size, size, template.is_bold)
    if column == 0:
        return template._replace(x=left + CELL_MARGIN * size, text=text, anchor=0)
    return template._replace(x=left + width - CELL_MARGIN * size, text=text, anchor=1)
