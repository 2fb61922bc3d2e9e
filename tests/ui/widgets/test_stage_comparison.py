"""Stages side by side."""

import numpy as np

from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.state.stage_options import get_stage_titles


def test_duplicated_stages_share_a_start_and_are_titled_by_their_difference(driver):
    driver.open_stages(LearningScenario.create_validated(params={"units": 5, "init": "random", "epochs": 3}, seed=58))
    for rule in ("Leaky", "Conscience", "Frequency"):
        driver.press_keys("Ctrl+D")
        driver.set_parameter("rule", rule)
    driver.press_keys("Ctrl+D", "Right")
    widgets = driver.stage_widgets
    assert [widget.title for widget in widgets] == ["Rule: Plain", "Rule: Leaky", "Rule: Conscience", "Rule: Frequency"]
    first, *others = (widget.frame.run_frame.transition for widget in widgets)
    for other in others:
        assert np.array_equal(other.before.weights, first.before.weights)
        assert other.after.last_presentation.pattern_index == first.after.last_presentation.pattern_index
    driver.press_keys("F")
    assert [widget.isVisible() for widget in widgets] == [False, False, False, True]


def test_stages_of_different_models_keep_their_titles():
    scenarios = (
        HatScenario.create_validated(),
        LearningScenario.create_validated(),
        HatScenario.create_validated(params={"c2": -0.5}),
    )
    assert get_stage_titles(scenarios) == ["C₂ = −0.3", "Competitive learning", "C₂ = −0.5"]


def test_stages_with_different_given_weights_have_different_titles():
    scenarios = tuple(
        LearningScenario.create_validated(params={"weights": [[0, 0], [1, height]]}) for height in (1, 2, 1)
    )
    assert get_stage_titles(scenarios) == ["Own start A", "Own start B", "Own start A"]


def test_toolbar_of_a_narrow_stage_hides_menus_instead_of_overlapping_them(driver):
    driver.window.resize(1366, 768)
    driver.press_keys("Ctrl+D", "Ctrl+D", "Ctrl+N", "Ctrl+L", *["Ctrl++"] * 2)
    for widget in driver.stage_widgets:
        menus = {text: button for text, button in widget.toolbar.menus.items() if button.isVisible()}
        assert "Tool" in menus
        assert "Model" not in menus
        assert all(button.width() >= button.sizeHint().width() for button in menus.values())
    driver.press_keys("F")
    assert driver.stage_widgets[driver.session.current_beat.focus].toolbar.menus["Model"].isVisible()


def test_status_of_one_stage_keeps_the_plots_aligned(driver):
    changes = [(2, "c1", 0.7), (4, "c2", -0.3), (6, "c1", 0.5)]
    driver.open_stages(HatScenario(parameter_changes=changes), HatScenario())
    with_status, without_status = driver.stage_widgets
    assert (bool(with_status.content.status), bool(without_status.content.status)) == (True, False)
    assert with_status.plot_panel.geometry() == without_status.plot_panel.geometry()
