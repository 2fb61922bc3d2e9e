"""How the sheet is presented."""

from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionSimulation, LateralInhibitionState
from mexhat_gui.core.view_spec import ViewSpec
from mexhat_gui.models.common.lateral_inhibition.details import create_lateral_inhibition_details
from mexhat_gui.models.common.lateral_inhibition.explanation import explain_frame
from mexhat_gui.models.sheet.plots import apply_sheet_edit, build_sheet_plots
from mexhat_gui.models.sheet.scenario import SheetScenario

SHEET_VIEW = ViewSpec[SheetScenario, LateralInhibitionSimulation, LateralInhibitionState, str](
    create_simulation=SheetScenario.create_simulation,
    explain_step=explain_frame,
    build_plots=build_sheet_plots,
    apply_edit=apply_sheet_edit,
    details=create_lateral_inhibition_details(),
    count_selectable_units=lambda scenario: scenario.data.unit_count,
)
