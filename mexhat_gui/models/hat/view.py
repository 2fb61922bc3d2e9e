"""How the Mexican hat is presented."""

from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionSimulation, LateralInhibitionState
from mexhat_gui.core.view_spec import ViewSpec
from mexhat_gui.models.common.lateral_inhibition.edits import ROW_TOOLS
from mexhat_gui.models.common.lateral_inhibition.explanation import explain_frame
from mexhat_gui.models.hat.details import HAT_DETAILS
from mexhat_gui.models.hat.edits import apply_hat_edit
from mexhat_gui.models.hat.plots import build_hat_plots
from mexhat_gui.models.hat.scenario import HatScenario

HAT_VIEW = ViewSpec[HatScenario, LateralInhibitionSimulation, LateralInhibitionState, str](
    create_simulation=HatScenario.create_simulation,
    explain_step=explain_frame,
    build_plots=build_hat_plots,
    apply_edit=apply_hat_edit,
    details=HAT_DETAILS,
    get_tools=lambda scenario: ROW_TOOLS,
    count_selectable_units=lambda scenario: scenario.data.unit_count,
)
