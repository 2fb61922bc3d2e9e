"""`python -m tests.benchmarks [GROUP …]` prints each measurement with its peer and its goal.

A group is a module of this package whose function `run_benchmarks()` yields `measure.BenchmarkRow`s.
"""

import importlib
import pkgutil
import sys
from pathlib import Path

from mexhat_gui.models.registry import compile_jit_functions
from tests.benchmarks.measure import BenchmarkRow


def main(selected_names):
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name != "__main__"]
    modules = {name: importlib.import_module(f"tests.benchmarks.{name}") for name in names}
    groups = {name: module.run_benchmarks for name, module in modules.items() if hasattr(module, "run_benchmarks")}
    if set(selected_names) - set(groups):
        sys.exit(f"The groups are {', '.join(groups)}.")
    compile_jit_functions()
    print(BenchmarkRow("Work", "Mexhat", "Peer", "Ratio", "Goal"))
    for name in selected_names or groups:
        print(f"\n{name}")
        for row in groups[name]():
            print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
