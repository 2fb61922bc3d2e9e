"""Loads the JIT functions in the background. A child process compiles missing ones: the compiler holds the GIL."""

import gc
import os
import sys
from collections.abc import Collection
from contextlib import suppress
lazy import subprocess

from mexhat_gui.core.jit import JitCacheMiss, require_jit_cache
from mexhat_gui.core.threads import raise_if_cancelled
from mexhat_gui.document.lesson import Lesson
from mexhat_gui.models.registry import FAMILY_ENTRIES, compile_jit_functions

POLL_INTERVAL_SECONDS = 0.05
CHILD_PROGRAM = "import sys, mexhat_gui.models.registry as registry; registry.compile_jit_functions(sys.argv[1:])"


def precompile_families(lesson: Lesson) -> None:
    """Make the JIT functions of the plots ready, then those of the models in `lesson`, and then all others."""
    load_jit_functions(())  # until then, the GUI thread interprets the Voronoi cells in every frame
    beats = (beat for scene in lesson.scenes for beat in scene.beats)
    load_jit_functions(dict.fromkeys(scenario.model for beat in beats for scenario in beat.scenarios))
    load_jit_functions(FAMILY_ENTRIES)
    gc.freeze()  # otherwise each full collection traverses numba's objects, and drops several frames


def load_jit_functions(family_names: Collection[str]) -> None:
    """Load the JIT functions of `family_names` from the cache, which is filled first if necessary."""
    try:
        with require_jit_cache():
            compile_jit_functions(family_names)
    except JitCacheMiss:
        if not getattr(sys, "frozen", False):  # the bundle's executable is not an interpreter
            _compile_in_child_process(family_names)
        compile_jit_functions(family_names)


def _compile_in_child_process(family_names: Collection[str]) -> None:
    command = [sys.executable, "-P", "-c", CHILD_PROGRAM, *family_names]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    silent = subprocess.DEVNULL
    with suppress(OSError), subprocess.Popen(command, env=environment, stdin=silent, stderr=silent) as child:
        try:
            while child.poll() is None:
                raise_if_cancelled()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(POLL_INTERVAL_SECONDS)
        finally:
            child.kill()
