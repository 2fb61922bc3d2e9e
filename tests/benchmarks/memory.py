"""Peak memory of computing and printing a result, as a multiple of the size of the result's arrays."""

import tracemalloc

from mexhat_gui.files.report import build_report, iterate_report_chunks
from mexhat_gui.files.table_formats import TABLE_FORMATS
from mexhat_gui.models.hat.scenario import HatScenario
from tests.benchmarks.measure import BenchmarkRow

MAX_MEMORY_RATIO = 2
SHAPES = ((1000, 1000), (100_000, 9))  # units and iterations


def run_benchmarks():
    for unit_count, t_max in SHAPES:
        scenario = HatScenario(data={"shape": "random", "n": unit_count}, params={"t_max": t_max})
        build_report(scenario)  # compilation is not part of the measurement
        for format, only in [*((format, None) for format in TABLE_FORMATS), ("json", "activations")]:
            peak_bytes, array_bytes = measure_memory(scenario, format, only)
            ratio = peak_bytes / array_bytes
            yield BenchmarkRow(
                f"{unit_count:,} units × {t_max:,}, {format} {only or ''}",
                f"{peak_bytes / 1e6:.1f} MB",
                f"arrays {array_bytes / 1e6:.1f} MB",
                f"{ratio:.2f}×",
                f"at most {MAX_MEMORY_RATIO}×",
                ratio <= MAX_MEMORY_RATIO,
            )


def measure_memory(scenario, format, only):
    """Return the peak allocation and the size of the result's arrays, in bytes."""
    tracemalloc.start()
    try:
        report = build_report(scenario)
        for _ in iterate_report_chunks(report, format, only):
            pass
        return tracemalloc.get_traced_memory()[1], report.fields["activations"].nbytes + report.fields["net"].nbytes
    finally:
        tracemalloc.stop()
