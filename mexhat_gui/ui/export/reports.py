"""Exports the report of a whole run as a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from mexhat_gui.core.progress import ProgressCallback, scale_progress
from mexhat_gui.core.simulation import Scenario
from mexhat_gui.files.report import build_report, iterate_report_chunks
from mexhat_gui.models.registry import get_family
from mexhat_gui.ui.export.context import ExportContext
from mexhat_gui.ui.export.task import ExportFunction, create_file_export

SUFFIXES = {"csv": ".csv", "json": ".json", "markdown": ".md", "latex": ".tex"}


def list_report_tables(scenario: Scenario) -> dict[str, str]:
    """Return the title of each table in the report of `scenario`, by name, without computing the run."""
    return get_family(scenario).list_report_sections(scenario)


def create_report_export(
    path: Path, scenario: Scenario, file_format: str, table_name: str | None, may_replace: bool
) -> ExportFunction[Sequence[str]]:
    """Return an export that writes the table `table_name`, or all tables, and returns the report's notes."""

    def write(file: BinaryIO, context: ExportContext, progress: ProgressCallback) -> Sequence[str]:
        report = build_report(scenario, scale_progress(progress, 0, 0.5))
        chunks = iterate_report_chunks(report, file_format, table_name, scale_progress(progress, 0.5, 1))
        file.writelines(chunk.encode() for chunk in chunks)
        return report.notes

    return create_file_export(path, write, may_replace)
