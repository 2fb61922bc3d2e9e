"""The window's launch time, memory and idle CPU time. It is offscreen unless QT_QPA_PLATFORM is set."""

import subprocess
import sys
import tempfile

import numpy as np

from tests.benchmarks.measure import BenchmarkRow, create_process_environment, format_duration, measure_process_time

MAX_LAUNCH_RATIO = 1.5
MAX_LAUNCH_SECONDS = 1.0
REPEAT_COUNT = 7

# Exits after every plot has been painted. An application-wide filter would add a Python call to each event.
EXIT_ON_FIRST_PAINT_SCRIPT = """
import os
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QGraphicsView

viewports = set()

class PaintFilter(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Paint:
            viewports.discard(watched)
            if not viewports:
                QApplication.postEvent(self, QEvent(QEvent.User), 1)  # after this paint, before the work that it queues
        return False

    def customEvent(self, event):
        os._exit(0)

def wrap_exec(run=QApplication.exec):
    def exec(*_):
        viewports.update(view.viewport() for view in QApplication.allWidgets() if isinstance(view, QGraphicsView))
        if len(viewports) != PLOT_COUNT:
            raise SystemExit(f"expected {PLOT_COUNT} plots in the first frame; got {len(viewports)}")
        paint_filter = PaintFilter()
        for viewport in viewports:
            viewport.installEventFilter(paint_filter)
        return run()
    return exec

QApplication.exec = wrap_exec()
"""
# As in a real launch, mexhat_gui.ui is the first to import PySide6.
MEXHAT_SCRIPT = (
    "import mexhat_gui.ui; PLOT_COUNT = 2" + EXIT_ON_FIRST_PAINT_SCRIPT + "from mexhat_gui.cli import main; main([])"
)
BARE_WINDOW_SCRIPT = (
    "PLOT_COUNT = 1"
    + EXIT_ON_FIRST_PAINT_SCRIPT
    + "import pyqtgraph as pg; app = QApplication([]); (w := pg.PlotWidget()).plot([1, 2]); w.show(); app.exec()"
)
IDLE_SCRIPT = """
import os, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from mexhat_gui.cli import main

def exec(*_, run=QApplication.exec):
    start_times = []
    QTimer.singleShot(5000, lambda: start_times.append(time.process_time()))
    def print_usage():
        peak = [line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")][0]
        print(time.process_time() - start_times[0], peak, flush=True)
        os._exit(0)
    QTimer.singleShot(8000, print_usage)
    return run()

QApplication.exec = exec
main([])
"""


def run_benchmarks():
    with tempfile.TemporaryDirectory() as directory:
        environment = {"QT_QPA_PLATFORM": "offscreen"} | create_process_environment(directory)
        commands = [[sys.executable, "-c", script] for script in (MEXHAT_SCRIPT, BARE_WINDOW_SCRIPT)]
        times = [[measure_process_time(command, environment) for command in commands] for _ in range(REPEAT_COUNT)]
        seconds, bare_seconds = np.min(times, axis=0)
        yield BenchmarkRow(
            "launch to first painted frame",
            format_duration(seconds),
            f"bare window {format_duration(bare_seconds)}",
            f"{seconds / bare_seconds:.1f}×",
            f"{format_duration(MAX_LAUNCH_SECONDS)}, at most {MAX_LAUNCH_RATIO}×",
            seconds <= min(MAX_LAUNCH_SECONDS, MAX_LAUNCH_RATIO * bare_seconds),
        )
        if sys.platform == "linux":
            for _ in range(2):  # the first run compiles numba's bytecode
                output = subprocess.check_output([sys.executable, "-c", IDLE_SCRIPT], env=environment)
            idle_seconds, kilobytes = map(float, output.split())
            megabytes = kilobytes / 1024
            yield BenchmarkRow(
                "opening scene, peak memory", f"{megabytes:.0f} MB", goal="300 MB", meets_goal=megabytes < 300
            )
            yield BenchmarkRow("paused, CPU time in 3 s", format_duration(idle_seconds))
