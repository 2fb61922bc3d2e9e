"""The linear schedule in the panel, and its steps in the exported numbers."""

from tests.models.scenarios import create_learning_scenario
from tests.ui.export.export_driver import run_export


def test_schedule_set_in_the_panel_appears_in_the_exported_steps_and_errors(driver, tmp_path):
    driver.open_stages(create_learning_scenario([[4]], weights=[[0]], epochs=2))
    driver.click(driver.window.editor_page.panel.form.advanced_toggle)
    driver.set_parameter("schedule", "Linear")
    driver.set_parameter("eta", "0.5")
    driver.set_parameter("eta_final", "1")
    run_export(driver, "numbers", tmp_path / "steps.csv", format="csv", table="steps")
    rows = (tmp_path / "steps.csv").read_text(encoding="utf-8").splitlines()
    assert rows == ["Step,Epoch,Pattern,η,Score 1,Winner,w1_1", "1,1,1,0.5,16.0,1,2.0", "2,2,1,1.0,4.0,1,4.0"]
    run_export(driver, "numbers", tmp_path / "errors.csv", format="csv", table="errors")
    assert (tmp_path / "errors.csv").read_text(encoding="utf-8") == "Epoch,Error\n1,4.0\n2,0.0\n"
