"""Measure a cold and a warm start of a Linux bundle: `python measure_startup.py dist/mexhat/mexhat`.

It needs python-xlib and an empty X display, such as Xvfb's. A paint is an X Damage event.
"""

import itertools
import os
import re
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from Xlib import XK, X, display
from Xlib.ext import damage, xtest

ROUND_COUNT = 2
DURATION_SECONDS = {"cold": 55, "warm": 10}  # enough to compile, or load, every JIT function


def wait_for_paint(screen, timeout_seconds):
    """Return whether a paint occurs timeout_seconds `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    while (remaining_seconds := deadline - time.monotonic()) > 0:
        while screen.pending_events():
            if screen.next_event().type == screen.extension_event.DamageNotify:
                return True
        select.select([screen], [], [], remaining_seconds)
    return False


def open_window(screen, executable, home):
    process = subprocess.Popen([executable], env={"HOME": home, "DISPLAY": os.environ["DISPLAY"]})
    while True:
        event = screen.next_event()
        if event.type == X.MapNotify:
            event.window.damage_create(damage.DamageReportRawRectangles)
            event.window.set_input_focus(X.RevertToParent, X.CurrentTime)
            screen.sync()
            # A new Damage object reports the whole window at once, so the first paint is detected from pixels.
            while len(set(event.window.get_image(0, 0, 400, 100, X.ZPixmap, 0xFFFFFF).data)) < 10:
                time.sleep(0.005)
            return process


def measure_key_latency(screen, key):
    while wait_for_paint(screen, 0.1):  # wait for the previous animation to finish
        pass
    for event_type in (X.KeyPress, X.KeyRelease):
        xtest.fake_input(screen, event_type, screen.keysym_to_keycode(key))
    screen.flush()
    press_time = time.monotonic()
    wait_for_paint(screen, 5)
    return time.monotonic() - press_time


def measure_start(executable, home, seconds):
    screen = display.Display()
    screen.damage_query_version()
    screen.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
    screen.sync()
    start_time, start_timestamp = time.monotonic(), time.time()
    process = open_window(screen, executable, home)
    try:
        first_paint_seconds = time.monotonic() - start_time
        latencies_ms = []
        keys = itertools.cycle((XK.XK_Right, XK.XK_Left))
        while time.monotonic() - start_time < seconds:
            latencies_ms.append(measure_key_latency(screen, next(keys)) * 1000)
        status = Path(f"/proc/{process.pid}/status").read_text()
    finally:
        process.kill()
        process.wait()
        screen.close()
    peak_mb, final_mb = (int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024 / 1e6 for name in ("VmHWM", "VmRSS"))
    cache_times = [path.stat().st_mtime - start_timestamp for path in Path(home).rglob("*.nbc")]
    return (
        f"window {first_paint_seconds:.2f} s, "
        f"{len(cache_times)} JIT functions cached by {max([0, *cache_times]):.1f} s, "
        f"key latency median {statistics.median(latencies_ms):.0f} ms, "
        f"maximum {max(latencies_ms):.0f} ms of {len(latencies_ms)}, "
        f"memory peak {peak_mb:.0f} MB, final {final_mb:.0f} MB"
    )


if __name__ == "__main__":
    persistent_client = display.Display()  # an X server resets when its last client leaves
    for _ in range(ROUND_COUNT):
        with tempfile.TemporaryDirectory() as home_directory:
            for start_type, seconds in DURATION_SECONDS.items():
                print(start_type, measure_start(sys.argv[1], home_directory, seconds), flush=True)
