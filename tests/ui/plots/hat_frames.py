"""Run frames and plot data for the hat family, built without a session."""

from mexhat_gui.core.run_frame import RunFrame
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.hat.plots import build_hat_plots
from mexhat_gui.models.maxnet.plots import build_maxnet_plots
from mexhat_gui.models.sheet.plots import build_sheet_plots

PLOT_BUILDERS = {"hat": build_hat_plots, "maxnet": build_maxnet_plots, "sheet": build_sheet_plots}


def create_frame(scenario, step=0, phase=0, unit=0, layers=("kernel", "history"), detail=""):
    simulation = scenario.create_simulation()
    timeline = Timeline(simulation)
    step = min(step, timeline.step_count)
    return RunFrame(
        scenario=scenario,
        simulation=simulation,
        timeline=timeline,
        transition=timeline.get_transition(min(2 * step + phase, timeline.last_tick)),
        metrics="",
        step=step,
        selected_unit=unit,
        layers=layers,
        detail=detail,
    )


def build_plots(scenario, **options):
    return PLOT_BUILDERS[scenario.model](create_frame(scenario, **options))
