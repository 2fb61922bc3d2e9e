"""A legend that flows along the bottom of a plot."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from mexhat_gui.core.plot_data.base import LegendEntry
from mexhat_gui.ui.plots.annotations import Annotation, Box, Label
from mexhat_gui.ui.plots.plot_style import PlotStyle

ROW_HEIGHT = 1.45  # in font sizes
SYMBOL_WIDTH = 1.5
ENTRY_GAP = 1.0
ESSENTIAL_ENTRY_COUNT = 3  # a later entry does not start a new row, which would take height from the plot


@lru_cache(maxsize=64)
def lay_out_legend(
    entries: tuple[LegendEntry, ...], width: float, bottom: float, max_row_count: int, style: PlotStyle
) -> tuple[tuple[Annotation, ...], float]:
    """Return the legend's annotations, which end at `bottom`, and its height. Entries that do not fit are omitted."""
    size = style.small_font_size
    rows: list[list[tuple[float, LegendEntry]]] = [[] for _ in range(max_row_count)]
    row_widths = [0.0] * max_row_count
    for priority, entry in enumerate(entries):
        entry_width = _get_indent(entry, size) + style.measure_text(entry.text)
        for index, row in enumerate(rows):
            if row_widths[index] + entry_width <= width if row else priority < ESSENTIAL_ENTRY_COUNT:
                row.append((row_widths[index], entry))
                row_widths[index] += entry_width + ENTRY_GAP * size
                break
    rows = [row for row in rows if row]
    height = len(rows) * ROW_HEIGHT * size
    annotations: list[Annotation] = []
    for index, row in enumerate(rows):
        y = bottom - height + (index + 0.5) * ROW_HEIGHT * size
        for left, entry in row:
            x = left + _get_indent(entry, size)
            annotations += _create_symbol(entry, QPointF(left + 0.62 * size, y), style)
            text = style.elide_text(entry.text, width - x)
            annotations.append(Label(x, y, text, style.get_color("muted"), size, anchor=0))
    return tuple(annotations), height


def _get_indent(entry: LegendEntry, font_size: int) -> float:
    return 0.0 if entry.symbol == "none" else SYMBOL_WIDTH * font_size


def _create_symbol(entry: LegendEntry, center: QPointF, style: PlotStyle) -> Sequence[Box]:
    size, color, background = style.small_font_size, style.get_color(entry.color), style.get_color("background")

    def create_box(
        width: float, height: float, fill: str, border: str = "", dx: float = 0, dy: float = 0, radius: float = 0
    ) -> Box:
        rect = QRectF(0, 0, width * size, height * size)
        rect.moveCenter(center + QPointF(dx, dy) * size)
        return Box(rect, fill, border, 0.1 * size, radius * size)

    dashes = [create_box(0.28, 0.13, color, dx=dx) for dx in (-0.45, 0, 0.45)]
    match entry.symbol:
        case "none":
            return []
        case "bar":
            return [create_box(0.8, 0.9, color, radius=0.1)]
        case "outlined_bar":
            return [create_box(0.75, 0.85, style.get_color(entry.color, 0.13), color)]
        case "line":
            return [create_box(1.15, 0.16, color)]
        case "dashed_line":
            return dashes
        case "dashed_markers":
            return [*dashes, create_box(0.45, 0.45, background, color, radius=0.225)]
        case "stalk":
            return [create_box(0.14, 0.8, color, dy=0.1), create_box(0.46, 0.46, color, dy=-0.27, radius=0.23)]
        case "disc":
            return [create_box(0.9, 0.9, color, radius=0.45)]
        case "ring":
            return [create_box(0.85, 0.85, background, color, radius=0.425)]
        case "small_ring":
            return [create_box(0.55, 0.55, background, color, radius=0.275)]
        case "cross":
            return [create_box(1.0, 0.12, color), create_box(0.12, 1.0, color)]
        case "pill":
            return [create_box(1.1, 0.7, style.get_color("panel"), color, radius=0.35)]
        case "gradient":
            return [create_box(1.1, 0.3, style.get_color(entry.color, k / 3), dy=0.3 * (k - 2)) for k in (1, 2, 3)]
