"""Undo, changing scene, saving and opening."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from mexhat_gui.document.lesson import BeatIndex
from mexhat_gui.files.bundled import list_bundled_lessons
from mexhat_gui.files.lesson_file import load_lesson, save_lesson
from tests.benchmarks.measure import compare_with_limit, measure_min_cpu_time
from tests.benchmarks.window import measure_time_to_paint, open_window
from tests.ui.driver import wait_until_idle


def run_benchmarks():
    with open_window() as driver, tempfile.TemporaryDirectory() as directory:
        yield from _benchmark_edits(driver, Path(directory))


def _benchmark_edits(driver, directory):
    session = driver.session
    for index in range(30):
        session.edit_scenario(session.focused_stage.scenario.with_parameter("params", "c1", 0.5 + index / 100))
    wait_until_idle()
    yield compare_with_limit("undo, median", np.median([measure_time_to_paint(session.undo) for _ in range(30)]))
    lectures = [lesson for example in list_bundled_lessons().values() if len((lesson := example.load()).scenes) > 1]
    times = []
    for lesson in lectures:
        driver.open_lesson(lesson)
        times += [
            measure_time_to_paint(lambda index=index: session.go_to_beat(BeatIndex(index)))
            for index in range(1, len(lesson.scenes))
        ]
    yield compare_with_limit("changing scene in the lectures, median", np.median(times))
    for repeat_count in (1, 10):
        lesson, path = lectures[-1].copy_with(scenes=lectures[-1].scenes * repeat_count), directory / "lesson.mexhat"
        yield compare_with_limit(
            f"saving {len(lesson.scenes)} scenes", measure_min_cpu_time(partial(save_lesson, lesson, path))
        )
        yield compare_with_limit(
            f"opening {len(lesson.scenes)} scenes", measure_min_cpu_time(partial(load_lesson, path))
        )
