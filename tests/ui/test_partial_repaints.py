"""The window repaints only what changed. What that leaves on the screen must equal a complete repaint."""

import numpy as np
import pytest
from PySide6.QtGui import QImage

from mexhat_gui.files.bundled import list_bundled_lessons
from mexhat_gui.ui.style.appearance import get_theme
from tests.ui.driver import wait_until_idle

MAX_CHANNEL_DIFFERENCE = 40  # antialiased edges vary slightly with the clip region


def grab_screen_pixels(window):
    image = window.screen().grabWindow(window.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), dtype=int).reshape(image.height(), image.width(), 4)


def count_stale_pixels(window):
    wait_until_idle()
    shown = grab_screen_pixels(window)
    window.repaint()
    assert shown.std() > 10, "the screen is blank"
    return np.count_nonzero(np.abs(shown - grab_screen_pixels(window)).max(axis=2) > MAX_CHANNEL_DIFFERENCE)


@pytest.mark.parametrize("is_presenting", [False, True])
@pytest.mark.parametrize("name", ["opening", "cures", "edge-age", "lvq-moons", "two-peaks"])
def test_stepping_and_zooming_leave_no_stale_pixels(driver, name, is_presenting):
    driver.playback.interpolates = False
    lesson = list_bundled_lessons()[name].load()
    driver.open_stages(*lesson.scenes[0].beats[0].stages, together=True)
    if is_presenting:
        driver.press_keys("F5")
        driver.playback.interpolates = False
    for keys in (["Right"], ["Right", "Right"], ["End"], ["Left"], ["Home"], ["Z"], ["Right"]):
        driver.press_keys(*keys)
        assert count_stale_pixels(driver.window) == 0, keys


@pytest.mark.parametrize("pixel_ratio", [1.25, 1.5, 1.75])
def test_explanation_covers_its_last_device_pixels_at_a_fractional_scale(driver, pixel_ratio):
    box = driver.stage_widgets[0].explanation
    box.resize(403, 103)
    image = QImage(box.size() * pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill("black")
    box.render(image, renderFlags=box.RenderFlag.DrawChildren)
    assert image.pixelColor(image.rect().bottomRight()).name() == get_theme().background
