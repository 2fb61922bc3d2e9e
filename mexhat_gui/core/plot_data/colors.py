"""Colors that name a role, so that plot data does not depend on the theme."""

from dataclasses import dataclass
from typing import Literal

type PlotColorRole = Literal[
    "background", "panel", "grid", "foreground", "muted", "bar", "selected", "input", "excitation", "inhibition",
    "black", "white",
]  # fmt: skip


@dataclass(frozen=True)
class PlotColor:
    """A theme color. An integer `role` is an index into the theme's categorical palette."""

    role: PlotColorRole | int = "foreground"
    strength: float = 1.0  # 0 gives the background color


@dataclass(frozen=True)
class UnitPalette:
    """One color for each unit: categorical, or a gradient in which neighbors on a map have similar colors."""

    unit_count: int
    map_column_count: int = 0  # 0 selects categorical colors
    color_indices: tuple[int, ...] = ()  # each unit's class or permanent id; by default its index
