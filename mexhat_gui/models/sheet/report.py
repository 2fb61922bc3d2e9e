"""The report of the sheet."""

import numpy as np

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.explanation import TableData
from mexhat_gui.core.report import (
    Report,
    ReportContext,
    ReportSection,
    SectionSpec,
    create_index_column,
    create_numbered_header,
    create_numbered_table,
)
from mexhat_gui.models.common.lateral_inhibition.report import (
    HISTORY_SECTIONS,
    describe_outcome,
    get_common_fields,
    list_divergence_notes,
)
from mexhat_gui.models.sheet.results import compute_sheet_result
from mexhat_gui.models.sheet.scenario import SheetScenario

REPORT_SECTIONS: tuple[SectionSpec[SheetScenario], ...] = (*HISTORY_SECTIONS, SectionSpec("last", "Last activations"))


def build_report(scenario: SheetScenario, context: ReportContext) -> Report:
    """Run `scenario` and return its report."""
    result = compute_sheet_result(scenario, context.progress)
    header = create_numbered_header(["Row"], "x", result.activations.shape[2])
    final_table = create_numbered_table(header, result.activations[-1], 1)
    sections = {
        "activations": ReportSection("Activations", _stack_images("x", result.activations, 0), is_on_request=True),
        "net": ReportSection("Net inputs", _stack_images("net", result.net, 1), is_on_request=True),
        "last": ReportSection(f"Activations at t = {len(result.net):,}", final_table),
    }
    return Report(get_common_fields(result), sections, [describe_outcome(result)], list_divergence_notes(result))


def _stack_images(prefix: str, images: FloatArray, first_step: int) -> TableData:
    """Return a table with a row for each row of each image."""
    image_count, height, width = images.shape

    def get_arrays(rows: slice) -> list[FloatArray | IntArray]:
        steps, row_indices = np.divmod(create_index_column(rows), height)
        return [first_step + steps, row_indices + 1, images.reshape(-1, width)[rows]]

    return TableData.from_arrays(create_numbered_header(["t", "Row"], prefix, width), image_count * height, get_arrays)
