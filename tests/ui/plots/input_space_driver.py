"""Shows input-space plots, and reads their items."""

import numpy as np

from mexhat_gui.models.learning.plots import build_plots
from mexhat_gui.ui.plots.plot_panel import PlotPanel
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.theme import THEMES
from tests.ui.plots.learning_frames import create_frame
from tests.ui.plots.plot_driver import get_pixel, get_points

STYLE = PlotStyle(THEMES["light"], 15)


def build_plot(scenario, *cursor, **options):
    return build_plots(create_frame(scenario, *cursor, **options))[-1]


def show_plot(qtbot, plot, size=(760, 520), style=STYLE):
    """Return the view of `plot`. Its parent is the panel."""
    panel = PlotPanel(fixed_style=style)
    qtbot.addWidget(panel)
    panel.resize(*size)
    panel.set_plots([plot])
    panel.show()
    view = panel.views[0]
    view.panel = panel  # qtbot holds only a weak reference
    return view


def get_segments(item):
    """Return the rows (x₀, y₀, x₁, y₁) that a SegmentsItem draws."""
    return get_points(item).reshape(-1, 4).tolist()


def get_colored_segments(item):
    """Return the rows (x₀, y₀, x₁, y₁) of a SegmentsItem, by color."""
    groups = item.groups if item.isVisible() else []
    return {pen.color().name(): lines.tolist() for pen, lines in groups}


def get_disc_centers(view, item):
    return [view.area.mapSceneToView(disc.center).toTuple() for disc in item.discs if item.isVisible()]


def get_polygons(item):
    return [np.array([point.toTuple() for point in polygon]) for polygon, _ in item.polygons if item.isVisible()]


def get_drawn_color(view, x, y, dx=0, dy=0):
    """Return the color on screen at data coordinates, offset by pixels."""
    pixel, image = get_pixel(view.area, x, y), view.grab().toImage()
    ratio = image.devicePixelRatio()
    return image.pixelColor(int(ratio * (pixel.x() + dx)), int(ratio * (pixel.y() + dy))).name()
