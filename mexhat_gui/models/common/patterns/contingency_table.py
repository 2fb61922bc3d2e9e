"""How many patterns of each class each unit wins."""

import numpy as np

from mexhat_gui.core.arrays import IntArray
from mexhat_gui.core.explanation import TableData, TableRow
lazy from mexhat_gui.core.details import TableContent

MAX_CLASS_COUNT = 100


def build_contingency_content(
    winners: IntArray, unit_count: int, classes: IntArray | None, class_names: tuple[str, ...]
) -> TableContent:
    """Return a row for each unit and a column for each class. An entry of `classes` is −1 for an unlabeled pattern."""
    names = class_names[:MAX_CLASS_COUNT]
    classes = np.full(len(winners), -1) if classes is None else classes
    is_listed = (classes >= 0) & (classes < len(names))
    cell_indices = winners[is_listed] * len(names) + classes[is_listed]
    counts = np.bincount(cell_indices, minlength=unit_count * len(names)).reshape(unit_count, len(names))
    totals = np.bincount(winners, minlength=unit_count)

    def get_row(unit: int) -> TableRow:
        return TableRow([unit + 1, *counts[unit].tolist(), int(totals[unit])], unit if totals[unit] else "muted")

    return TableContent(
        table=TableData(["Unit", *names, "All"], unit_count, get_row),
        note=f"{len(names):,} of {len(class_names):,} labels" if len(names) < len(class_names) else "",
    )
