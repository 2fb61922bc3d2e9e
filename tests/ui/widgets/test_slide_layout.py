"""Captions and stage headers in the window and the presentation view: the text that they draw, and where."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF

from mexhat_gui.document.lesson import Stage
from mexhat_gui.models.hat.scenario import HatScenario
from mexhat_gui.models.learning.scenario import LearningScenario
from mexhat_gui.ui.export.draw_commands import TextCommand
from mexhat_gui.ui.export.recorder import record_drawing
from mexhat_gui.ui.presentation.view import PresentationView
from mexhat_gui.ui.style.appearance import get_font_size
from mexhat_gui.ui.style.painter import ThemedPainter
from tests.ui.driver import wait_until_idle

SIZES = [(1366, 768), (1024, 768)]
RULES = [(0.1, "conscience"), (0.25, "leaky"), (0.5, "frequency")]


def record_texts(widget):
    """Return each drawn text with its rectangle, after checking that it lies inside its clip."""
    with record_drawing(widget.size()) as (painter, drawing):
        widget.draw(ThemedPainter(painter, get_font_size(widget), widget.is_presentation))
    texts = []
    for clip, commands in drawing.layers:
        for run in (command for command in commands if isinstance(command, TextCommand)):
            size = run.font.pixelSize()
            rect = run.transform.mapRect(QRectF(0, -0.75 * size, run.width, 0.95 * size))
            assert clip.adjusted(-1, -1, size / 2, 1).contains(rect), run.text  # a trailing space may overhang
            texts.append((run.text, rect))
    return texts


def remove_spaces(text):
    return "".join(text.split())


@pytest.fixture(params=["window", "presentation"])
def open_slide(request, launch_window):
    views = []

    def open_slide(size, *stages, **beat_fields):
        driver = launch_window(*size)
        driver.open_stages(*stages, **beat_fields)
        if request.param == "window":
            return driver.window.editor_page.stage_grid
        views.append(view := PresentationView(driver.playback, driver.window.action_map))
        view.resize(*size)
        view.show()
        wait_until_idle()
        return view.stage_grid

    yield open_slide
    for view in views:
        view.hide()
        view.deleteLater()


@pytest.mark.parametrize("caption", ["word " * 200, "W" * 1000, "a\n" * 500], ids=["words", "wide", "lines"])
def test_longest_caption_is_drawn_in_full_above_the_stages(open_slide, caption):
    grid = open_slide((1024, 768), HatScenario.create_validated(), caption=caption)
    texts = [text for text, _ in record_texts(grid.caption_bar) if not text.startswith("t = ")]
    assert remove_spaces("".join(texts)) == remove_spaces(caption)
    assert grid.caption_bar.geometry().bottom() < grid.stage_widgets[0].y() < grid.height() / 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("stage_count", [3, 4])
def test_titles_counters_and_status_do_not_collide(open_slide, size, stage_count):
    events = [{"kind": "drag", "step": 1, "unit": 7, "point": [0, 0]}]
    scenarios = [
        LearningScenario.create_validated(params={"rule": "conscience", "eta": 0.25, "epochs": 100}, events=events),
        LearningScenario.create_validated(params={"rule": "leaky", "epochs": 1}),
        *[HatScenario.create_validated()] * (stage_count - 2),
    ]
    grid = open_slide(size, *(Stage.create_validated(scenario=scenario, step=15_000) for scenario in scenarios))
    for widget, counter in zip(grid.stage_widgets, ["15,000", "150", "t=10", "t=10"], strict=False):
        texts = record_texts(widget)
        drawn = remove_spaces("".join(text for text, _ in texts))
        assert drawn.endswith(remove_spaces(widget.title))
        assert counter in drawn
        assert ("skipped" in drawn) == (widget.index == 0)
        assert [(a[0], b[0]) for a, b in combinations(texts, 2) if a[1].intersects(b[1])] == []
        children = [child for child in (widget.status_button, widget.plot_widget) if child.isVisible()]
        assert [text for text, rect in texts for child in children if rect.intersects(QRectF(child.geometry()))] == []


def test_header_height_is_constant_during_a_run(launch_window):
    driver = launch_window(1024, 768)
    driver.open_stages(*(LearningScenario.create_validated(params={"eta": eta, "rule": rule}) for eta, rule in RULES))
    expected = [widget.plot_widget.geometry() for widget in driver.stage_widgets]
    driver.press_keys("End")
    assert driver.cursor_steps == [3000] * 3
    assert [widget.plot_widget.geometry() for widget in driver.stage_widgets] == expected
