"""The intervals of a ring in which the linearly interpolated potential is above 0."""

from typing import NamedTuple

from mexhat_gui.core.arrays import FloatArray


class Bump(NamedTuple):
    """One interval, which may continue from the last unit to the first."""

    center: float
    width: float


def find_bumps(potentials: FloatArray) -> list[Bump]:
    """Return the bumps in the order of their left edges. A field that is active throughout is one bump."""
    unit_count, is_active = len(potentials), potentials > 0
    units = (is_active[:-1] != is_active[1:]).nonzero()[0].tolist()
    if len(units) % 2:  # the remaining edge lies between the last unit and the first
        units.append(unit_count - 1)
    if not units:
        return [Bump((unit_count - 1) / 2, float(unit_count))] if potentials[0] > 0 else []
    values = ((potentials.item(unit), potentials.item(unit + 1 - unit_count)) for unit in units)
    edges = [unit + value / (value - next_value) for unit, (value, next_value) in zip(units, values, strict=True)]
    if potentials[0] > 0:
        edges = [*edges[1:], edges[0] + unit_count]
    pairs = zip(edges[::2], edges[1::2], strict=True)
    return [Bump((left + right) / 2 % unit_count, right - left) for left, right in pairs]


def measure_active_width(potentials: FloatArray) -> float:
    """Return the total width of the bumps, which is the sum of the interpolated rates."""
    return sum((bump.width for bump in find_bumps(potentials)), 0.0)
