"""The window's process only loads compiled code, and a child process compiles it."""

import os
import subprocess
import sys

LOAD_PROGRAM = """
from mexhat_gui.core import jit
from mexhat_gui.ui.state.precompilation import load_jit_functions

load_jit_functions(["shunting"])
statistics = [function.dispatcher.stats for function in jit._jit_functions if function.is_compiled]
print(any(each.cache_hits for each in statistics), any(each.cache_misses for each in statistics))
"""
CANCEL_PROGRAM = """
import subprocess, threading
from mexhat_gui.core.threads import CancellableThread, stop_threads
from mexhat_gui.ui.state import precompilation

children, has_started = [], threading.Event()

class RecordedProcess(subprocess.Popen):
    def __enter__(self):
        children.append(self)
        has_started.set()
        return self

subprocess.Popen = RecordedProcess
precompilation.CHILD_PROGRAM = "import time; time.sleep(600)"
CancellableThread(lambda: precompilation.load_jit_functions(["shunting"])).start()
assert has_started.wait(60)
stop_threads()
print(children[0].returncode not in (None, 0))
"""
ORDER_PROGRAM = """
import sys
from mexhat_gui.algorithms import voronoi
from mexhat_gui.files.bundled import DEFAULT_LESSON_NAME, list_bundled_lessons
from mexhat_gui.ui.state import precompilation

def exit_at_first_family(family_names):
    if family_names:
        print(voronoi._clip_cells.is_compiled)
        sys.exit()

precompilation._compile_in_child_process = exit_at_first_family
precompilation.precompile_families(list_bundled_lessons()[DEFAULT_LESSON_NAME].load())
"""


def run_with_empty_cache(program, cache_directory):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache_directory)}
    return subprocess.check_output([sys.executable, "-c", program], env=environment, text=True, timeout=120).split()


def test_missing_functions_are_compiled_by_a_child_process(tmp_path):
    assert run_with_empty_cache(LOAD_PROGRAM, tmp_path) == ["True", "False"]


def test_shutdown_ends_the_child_process(tmp_path):
    assert run_with_empty_cache(CANCEL_PROGRAM, tmp_path) == ["True"]


def test_voronoi_loop_is_ready_before_a_family_is_compiled(tmp_path):
    assert run_with_empty_cache(ORDER_PROGRAM, tmp_path) == ["True"]
