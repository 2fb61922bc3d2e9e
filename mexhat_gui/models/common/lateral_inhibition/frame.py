"""The frame type that the functions in this package accept."""

from mexhat_gui.algorithms.lateral_inhibition.simulation import LateralInhibitionSimulation, LateralInhibitionState
from mexhat_gui.core.run_frame import RunFrame
from mexhat_gui.core.simulation import Scenario

# The metrics are the outcome at the displayed step.
type LateralInhibitionFrame = RunFrame[Scenario, LateralInhibitionSimulation, LateralInhibitionState, str]
