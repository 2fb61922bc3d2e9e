"""Every plot and detail can be painted with any one float parameter at an extreme valid value."""

from contextlib import suppress

import pytest

from mexhat_gui.document.lesson import Stage
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from mexhat_gui.ui.state.stage_options import get_active_parameters, get_available_details

SCENARIOS = {
    "hat": HatScenario.create_validated(params={"t_max": 3}),
    "smooth": HatScenario.create_validated(params={"t_max": 3, "profile": "smooth", "activation": "sigmoid"}),
    "maxnet": MaxNetScenario.create_validated(),
    "sheet": SheetScenario.create_validated(data={"n": 8}, params={"t_max": 3}),
    "learn": LearningScenario.create_validated(data={"n": 6}, params={"epochs": 1, "rule": "leaky"}),
}


def iterate_extreme_scenarios(scenario):
    for name, (part, spec) in get_active_parameters(scenario).items():
        for value in (1e-300, -1e-300, 1e6, -1e6) if spec.value_type is float else ():
            with suppress(ValueError):
                yield scenario.with_parameter(part, name, value)


@pytest.mark.parametrize("name", SCENARIOS)
def test_extreme_values_are_drawn(launch_window, name):
    driver = launch_window(1024, 768)
    for scenario in iterate_extreme_scenarios(SCENARIOS[name]):
        for detail in [
            candidate for candidate in get_available_details(scenario) if candidate not in ("methods", "seeds")
        ]:
            driver.open_stages(Stage.create_validated(scenario=scenario, step=1, phase=1, detail=detail))
            assert (driver.stage_widgets[0].detail_pane.name, driver.session.stage_runs[0].error_message) == (
                detail,
                "",
            )
