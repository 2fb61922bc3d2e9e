"""What the styled controls draw, and how they respond to the keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from mexhat_gui.ui.style import appearance
from mexhat_gui.ui.style.theme import THEMES, parse_rgb
from mexhat_gui.ui.widgets.controls.buttons import Button, CheckBox
from mexhat_gui.ui.widgets.controls.combo_box import ComboBox
from mexhat_gui.ui.widgets.controls.labels import ElidedHeading
from mexhat_gui.ui.widgets.controls.slider import Slider
from mexhat_gui.ui.widgets.layouts import create_hbox_layout
from tests.ui.driver import wait_until, wait_until_idle

all_themes = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


@pytest.fixture
def show_controls(qtbot):
    """A function that shows controls in a row, after a text field that has the focus."""
    pages = []

    def show(*controls, theme=THEMES["light"]):
        appearance.apply_theme(theme, 20)
        pages.append(page := QWidget(autoFillBackground=True))
        create_hbox_layout(page, field := QLineEdit(), *controls)
        page.resize(1400, 100)
        page.show()
        page.activateWindow()
        field.setFocus()
        wait_until(field.hasFocus)
        return page

    yield show
    for page in pages:
        page.hide()
        page.deleteLater()
    appearance.apply_theme(THEMES["light"], 20)


def find_pixels(widget, color):
    """Return a mask of the pixels of `widget` that are close to `color`."""
    image = widget.window().grab(widget.rect().translated(widget.mapTo(widget.window(), QPoint()))).toImage()
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return np.abs(pixels[..., :3].astype(int) - parse_rgb(color)).max(axis=2) < 30


@all_themes
def test_tab_draws_a_focus_indicator_on_every_control(show_controls, theme):
    checked_button = Button("Checked")
    checked_button.setCheckable(True)
    checked_button.setChecked(True)
    controls = [Button("Text", variant) for variant in ("flat", "filled", "primary", "tile")]
    controls += [checked_button, CheckBox("Text"), ComboBox("Name"), Slider("Name", "excite"), QPushButton("OK")]
    round_button = Button("", "round", "play")
    round_button.set_width_em(3, is_left_aligned=False)
    page = show_controls(*controls, round_button, theme=theme)
    for control in (*controls, round_button):
        color = theme.foreground if control is round_button else theme.excitation
        unfocused_count = find_pixels(control, color).sum()
        QTest.keyClick(page.focusWidget(), Qt.Key.Key_Tab)
        assert control.hasFocus()
        assert find_pixels(control, color).sum() > unfocused_count + 60, controls.index(control)


@all_themes
def test_check_mark_chevrons_and_icons_use_the_foreground_color(show_controls, theme):
    check_box, menu_button, icon_button = CheckBox(""), Button(), Button(icon="last")
    check_box.setChecked(True)
    menu_button.show_chevron()
    controls = check_box, menu_button, icon_button, ComboBox("Name")
    show_controls(*controls, theme=THEMES["dark" if theme is THEMES["light"] else "light"])
    appearance.apply_theme(theme, 20)
    for control in controls:
        assert find_pixels(control, theme.foreground).sum() > 5, control
    checked_count = find_pixels(check_box, theme.foreground).sum()
    check_box.setChecked(False)
    assert find_pixels(check_box, theme.foreground).sum() < checked_count - 5


@pytest.mark.parametrize(("role", "color_name"), [("excite", "excitation"), ("inhibit", "inhibition")])
@pytest.mark.parametrize("font_size", [13, 40])
def test_slider_handle_is_drawn_where_it_was_clicked(show_controls, role, color_name, font_size):
    slider = Slider("Name", role)
    slider.setFixedWidth(400)
    slider.moved.connect(lambda fraction: slider.set_fraction(fraction, 1000))
    page = show_controls(slider)
    appearance.set_font_size(page, font_size)
    page.resize(600, 80)
    wait_until_idle()
    QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(300, 5))
    rows, columns = np.nonzero(find_pixels(slider, getattr(THEMES["light"], color_name)))
    diameter = np.ptp(rows) + 1
    assert diameter == pytest.approx(1.1 * font_size, abs=2.5)
    assert columns.max() - diameter / 2 == pytest.approx(300, abs=2)
    assert not slider.hasFocus()


@pytest.mark.parametrize("control_type", [Button, CheckBox, ElidedHeading])
def test_ampersand_and_markup_are_shown_literally(show_controls, control_type):
    controls = [control_type(text) for text in ("QA", "Q&A", "<b>QA</b>")]
    for control in controls:
        control.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        control.setFixedWidth(200)
    show_controls(*controls)
    theme = THEMES["light"]
    color = theme.muted_foreground if control_type is CheckBox else theme.foreground
    plain_width, ampersand_width, markup_width = (
        np.ptp(np.nonzero(find_pixels(control, color))[1]) for control in controls
    )
    assert ampersand_width > plain_width + 8
    assert markup_width > plain_width + 50


def test_long_scene_title_is_elided_and_moves_no_button(driver):
    top_bar = driver.window.editor_page.top_bar
    expected_geometry = top_bar.edit_button.geometry()
    driver.open_lesson(driver.session.lesson.copy_with(title="Q&A " + "very long " * 11))
    label = QPushButton.text(top_bar.title_button)
    assert label.startswith("Q&&A very")
    assert label.endswith("…")
    assert top_bar.title_button.shortcut().isEmpty()
    assert top_bar.edit_button.geometry() == expected_geometry


@pytest.mark.parametrize("key", ["Space", "Return"])
def test_key_clicks_the_focused_button_and_does_not_start_playback(driver, key):
    playback_bar = driver.window.editor_page.playback_bar
    playback_bar.buttons.buttons_by_name["forward"].setFocus()
    driver.press_keys(key)
    assert driver.cursor_steps == [1, 1]
    playback_bar.together_check_box.setFocus()
    driver.press_keys(key)
    assert not driver.session.current_beat.together
    assert not driver.playback.is_playing
