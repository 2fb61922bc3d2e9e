import pytest
import shiboken6
from PySide6.QtWidgets import QApplication

from mexhat_gui.ui.plots.plot_panel import PlotPanel
from mexhat_gui.ui.plots.plot_style import PlotStyle
from mexhat_gui.ui.style.theme import THEMES


@pytest.fixture
def show_plots(qtbot):
    """Returns a function that shows plots in a new panel. The panel's `signals` lists what it has emitted."""
    panels = []

    def show(plots, width=800, height=600, em=16, **style_options):
        panel = PlotPanel(fixed_style=PlotStyle(THEMES["light"], em, **style_options))
        panels.append(panel)
        panel.signals, panel.edits = [], []
        panel.gesture_started.connect(lambda pauses: panel.signals.append("pause" if pauses else "start"))
        panel.edit_requested.connect(lambda edit: (panel.signals.append("edit"), panel.edits.append(edit)))
        panel.gesture_finished.connect(lambda: panel.signals.append("finish"))
        panel.resize(width, height)
        panel.set_plots(plots)
        panel.show()
        QApplication.processEvents()
        return panel

    yield show
    for panel in panels:
        shiboken6.delete(panel)
