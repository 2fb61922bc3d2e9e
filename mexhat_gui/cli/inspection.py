"""The command that shows how a table is read."""

from dataclasses import replace
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from mexhat_gui.cli import inputs
from mexhat_gui.cli.output import format_option
from mexhat_gui.cli.streams import queue_note, write_output
from mexhat_gui.core.explanation import TableData
from mexhat_gui.core.number_format import find_distinguishing_digits
from mexhat_gui.core.report import Report, ReportSection
from mexhat_gui.datasets.scaling import SCALE_CHOICES, scale_values, suggest_pattern_scaling
from mexhat_gui.files.data_import import get_scaling_notes
from mexhat_gui.files.report import iterate_report_chunks

PREVIEW_ROW_COUNT = 10


@click.command()
@click.argument("file")
@inputs.columns_option
@inputs.label_option
@inputs.sheet_option
@inputs.create_scale_option(SCALE_CHOICES["patterns"])
@format_option
def inspect(file: str, **flags: Any) -> None:
    """Show how a table is read.

    FILE may be - for standard input. The table format shows the first rows, and the others show all.
    """
    table, scale, format = (
        inputs.read_input_table(file, flags["sheet"]),
        flags["scale"] or "none",
        flags["format"] or "table",
    )
    features = table.extract_features(inputs.parse_column_selection(table, flags["columns"]), flags["label"])
    values, labels = scale_values(features.values, scale), features.labels
    queue_note(*features.notes, *get_scaling_notes("Each column", scale))
    inputs.print_scaling_suggestion(flags, suggest_pattern_scaling(values, features.columns))

    def get_arrays(rows: slice) -> list[NDArray[Any]]:
        return [values[rows], np.array(labels[rows], dtype=object)[:, None]] if labels else [values[rows]]

    header = [*features.columns, *filter(None, [features.label])]
    table_data = TableData.from_arrays(header, len(values), get_arrays, find_distinguishing_digits(values))
    section = ReportSection("Patterns", table_data)
    if format == "table" and table_data.row_count > PREVIEW_ROW_COUNT:
        preview = replace(table_data, row_count=PREVIEW_ROW_COUNT)
        section = ReportSection(f"The first {PREVIEW_ROW_COUNT} patterns", preview)
    fields = {
        "columns": features.columns,
        "values": values,
        "label": features.label,
        "labels": labels,
        "dropped_rows": features.dropped_rows,
        "sheet": table.sheet,
        "sheets": table.sheets,
    }
    summary = (
        f"Patterns: {len(values):,}. Features: {len(features.columns):,}. "
        f"Label: {f'column {features.label}' if features.label else 'none'}. "
        f"Rows dropped: {len(features.dropped_rows):,}."
    )
    write_output(iterate_report_chunks(Report(fields, {"patterns": section}, [summary]), format))
