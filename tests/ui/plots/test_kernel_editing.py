import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mexhat_gui.document.lesson import Stage
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.maxnet.scenario import MaxNetScenario
from mexhat_gui.models.sheet.scenario import SheetScenario
from mexhat_gui.ui.dialogs.data_entry import DataEntryDialog
from tests.ui.driver import LEFT_BUTTON, convert_to_point, wait_until_idle
from tests.ui.plots.plot_driver import assert_items_are_finite, get_pixel, get_points, get_texts

DEFAULT_KERNEL = [-0.3] * 3 + [0.4] * 5 + [-0.3] * 3


def get_view(driver):
    return driver.stage_widgets[0].plot_panel.views[-1]


def open_hat(driver, unit=3, detail="", **params):
    driver.open_stages(Stage.create_validated(scenario=HatScenario(params=params), unit=unit, detail=detail))


def get_stalks(driver):
    """Return the height of each drawn stalk by unit number."""
    strip = get_view(driver).kernel
    return {round(x): y for item in (*strip.tips.values(), strip.zero_tips) for x, y in get_points(item).tolist()}


def drag_stalk(driver, unit_number, end_weight, modifier=Qt.KeyboardModifier.NoModifier):
    viewport, area = get_view(driver).viewport(), get_view(driver).kernel.area
    start, end = (get_pixel(area, unit_number, y) for y in (get_stalks(driver)[unit_number], end_weight))
    QTest.mousePress(viewport, LEFT_BUTTON, modifier, convert_to_point(start))
    for position in ((start + end) / 2, end):
        driver.move_mouse(viewport, position)
    QTest.mouseRelease(viewport, LEFT_BUTTON, pos=convert_to_point(end))
    wait_until_idle()


def type_kernel(driver, text):
    driver.press_keys("Ctrl+T")
    [dialog] = [dialog for dialog in driver.window.findChildren(DataEntryDialog) if dialog.isVisible()]
    driver.type_text(dialog.editors[1], text, enter=False)
    error_label = dialog.error_label
    driver.click(dialog.buttons.buttons()[0])
    return error_label


def test_typed_kernel_replaces_the_radii_until_it_is_cleared(driver):
    open_hat(driver, detail="outcomes", t_max=1)
    type_kernel(driver, "-0.2 0.5 0.1")
    driver.restore_focus()
    assert get_stalks(driver) == pytest.approx({3: -0.2, 4: 0.5, 5: 0.1})
    assert not driver.get_field("c1").isVisible()
    assert driver.stage_widgets[0].frame.detail is None
    driver.click(driver.window.editor_page.panel.form.clear_buttons["kernel"])
    assert get_stalks(driver)[4] == pytest.approx(0.4)
    assert driver.get_field("c1").isVisible()


def test_typed_kernel_of_even_length_shows_an_error(driver):
    assert "odd number of weights" in type_kernel(driver, "1 2").text()
    assert driver.scenario.params.kernel is None


def test_shift_drag_moves_one_stalk_and_later_drags_need_no_shift(driver):
    open_hat(driver)
    drag_stalk(driver, 5, -0.2, Qt.KeyboardModifier.ShiftModifier)
    drag_stalk(driver, 1, 0.1)
    expected = [*DEFAULT_KERNEL]
    expected[5 + 1], expected[5 - 3] = -0.2, 0.1
    assert driver.scenario.params.kernel.array == pytest.approx(expected, abs=0.03)
    assert get_stalks(driver) == pytest.approx(dict(enumerate(expected[2:], 1)), abs=0.03)
    driver.press_keys("Ctrl+Z", "Ctrl+Z")
    assert driver.scenario.params.kernel is None


def test_stalk_across_the_end_of_a_ring_edits_its_own_offset(driver):
    open_hat(driver, unit=0, kernel=[0, 0.5, 0.2], boundary="wrap")
    drag_stalk(driver, 9, -0.3)
    assert driver.scenario.params.kernel.array == pytest.approx([-0.3, 0.5, 0.2], abs=0.03)


def test_keys_select_and_move_single_stalks(driver):
    open_hat(driver)
    driver.press_keys(*["H"] * 6, "Alt+Right", "Alt+Up", "Alt+Up", "Alt+Left", "Alt+Left", "Alt+Down")
    assert get_texts(get_view(driver).overlay_item) == ["w(−1) = 0.39"]
    assert [get_stalks(driver)[number] for number in (3, 4, 5)] == pytest.approx([0.39, 0.4, 0.42])


@pytest.mark.parametrize(("name", "unit_number", "weight"), [("c1", 4, 0.3), ("c2", 8, -0.2)])
def test_group_drag_reaches_zero_and_leaves_it(driver, name, unit_number, weight):
    open_hat(driver)
    drag_stalk(driver, unit_number, -weight / 2)
    assert driver.get_field(name).editor.text() == "0"
    drag_stalk(driver, unit_number, weight)
    assert getattr(driver.scenario.params, name) == pytest.approx(weight, abs=0.03)


@pytest.mark.parametrize("text", ["inf", "∞"])
def test_typed_infinite_r2_inhibits_from_every_other_unit(driver, text):
    open_hat(driver, unit=0, boundary="wrap")
    driver.set_parameter("r2", text)
    assert driver.get_field("r2").editor.text() == "∞"
    assert get_stalks(driver) == pytest.approx({n: -0.3 if 4 <= n <= 7 else 0.4 for n in range(1, 10)})
    QTest.keyClick(driver.get_field("r2").editor, Qt.Key.Key_Down)
    assert driver.scenario.params.r2 == 20


@pytest.mark.parametrize("detail", ["working", "network", "outcomes"])
@pytest.mark.parametrize(
    "scenario",
    [
        HatScenario(params={"r2": math.inf, "t_max": 1}),
        HatScenario(params={"c1": 0, "c2": 0, "t_max": 1}),
        HatScenario(params={"kernel": [0], "t_max": 1}),
        SheetScenario(data={"n": 8}, params={"r2": math.inf, "t_max": 1}),
        MaxNetScenario(params={"t_max": 0}),
    ],
)
def test_edge_cases_draw_and_accept_keys(driver, scenario, detail, monkeypatch):
    monkeypatch.setattr("mexhat_gui.models.hat.outcome_map.GRID_SIZES", (10,))
    driver.open_stages(Stage.create_validated(scenario=scenario, detail=detail))
    driver.press_keys("Right", "H", "H", "H", "Alt+Right", "H", "H", "Alt+Up")
    assert driver.stage_widgets[0].frame.stage.scenario == driver.scenario
    assert_items_are_finite(get_view(driver))
