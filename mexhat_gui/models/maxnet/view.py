"""How MaxNet is presented."""

from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionState, MaxNetSimulation
from mexhat_gui.core.view_spec import END_LABEL, ViewSpec
from mexhat_gui.models.common.lateral_inhibition.details import create_lateral_inhibition_details
from mexhat_gui.models.common.lateral_inhibition.edits import ROW_TOOLS, apply_row_edit
from mexhat_gui.models.common.lateral_inhibition.explanation import explain_frame
from mexhat_gui.models.maxnet.plots import build_maxnet_plots
from mexhat_gui.models.maxnet.scenario import MaxNetScenario

MAXNET_VIEW = ViewSpec[MaxNetScenario, MaxNetSimulation, LateralInhibitionState, str](
    create_simulation=MaxNetScenario.create_simulation,
    explain_step=explain_frame,
    build_plots=build_maxnet_plots,
    apply_edit=apply_row_edit,
    details=create_lateral_inhibition_details(),
    get_tools=lambda scenario: ROW_TOOLS,
    count_selectable_units=lambda scenario: scenario.data.unit_count,
    get_end_label=lambda frame: END_LABEL if frame.metrics == "undecided" else "Decided",
)
