"""How batch k-means is presented."""

from mexhat_gui.algorithms.assignment import Assignment
from mexhat_gui.core.view_spec import ViewSpec
from mexhat_gui.models.common.patterns.matrix_plot import is_pattern_layer_available
from mexhat_gui.models.kmeans.details import KMEANS_DETAILS
from mexhat_gui.models.kmeans.explanation import explain_step
from mexhat_gui.models.kmeans.plots import apply_edit, build_plots, get_tools
from mexhat_gui.models.kmeans.scenario import MATCH, KMeansScenario
from mexhat_gui.models.kmeans.simulation import KMeansSimulation, KMeansState

KMEANS_VIEW = ViewSpec[KMeansScenario, KMeansSimulation, KMeansState, Assignment](
    create_simulation=KMeansScenario.create_simulation,
    explain_step=lambda frame: explain_step(frame.simulation, frame.transition),
    build_plots=build_plots,
    apply_edit=apply_edit,
    details=KMEANS_DETAILS,
    get_tools=get_tools,
    is_layer_available=lambda scenario, layer: is_pattern_layer_available(
        scenario.data, MATCH, scenario.params.units, layer
    ),
    get_end_label=lambda frame: "Converged" if frame.timeline.final_state.is_converged else "Limit reached",
)
