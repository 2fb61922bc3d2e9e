"""The window explains a unit that a cure leaves dead."""

from mexhat_gui.ui.widgets.explanation_box import ExplanationBox
from tests.models.scenarios import create_learning_scenario


def test_last_step_names_the_cause_and_the_parameter(driver):
    driver.open_stages(create_learning_scenario([[0, 0], [0, 1], [9, 0]], weights=[[0, 0], [90, 0]], rule="conscience"))
    driver.press_keys("End")
    description = driver.stage_widgets[0].findChild(ExplanationBox).accessibleDescription()
    assert "Unit 2 is dead: the bias is too small for the distance to the data. Set rule to relocate" in description
