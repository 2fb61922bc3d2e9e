"""Render repeatedly while every core is busy, and count the exit codes: python -m tests.benchmarks.render_stress 200"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import click


@click.command()
@click.argument("run_count", type=click.IntRange(1), default=20)
def stress_render(run_count):
    """Run `mexhat render` RUN_COUNT times under load. Exit with 1 unless every run is clean."""
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as directory, ExitStack() as load_processes:
        for _ in range(os.process_cpu_count()):
            process = load_processes.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            load_processes.callback(process.kill)
        command = [sys.executable, "-m", "mexhat_gui", "render", "opening", "-o", Path(directory, "x.png"), "--force"]
        for run_number in range(1, run_count + 1):
            result = subprocess.run(command, capture_output=True, text=True, timeout=300)
            outcomes[result.returncode, result.stderr] += 1
            print(f"run {run_number}: exit code {result.returncode}", flush=True)
    for (exit_code, stderr), count in outcomes.most_common():
        print(f"{count} of {run_count} runs: exit code {exit_code}, stderr {stderr!r}")
    sys.exit(0 if outcomes.keys() == {(0, "")} else 1)


if __name__ == "__main__":
    stress_render()
