"""The graph of a growing neural gas: an immutable snapshot, and the mutable buffers that training works on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.jit import jit_helper, out_of_line_jit_helper


@dataclass(frozen=True, eq=False)
class Graph:
    """The units, in order of creation, and their edges."""

    weights: FloatArray  # as [unit, input]
    errors: FloatArray
    utilities: FloatArray  # all zero unless `utility_ratio` is set
    unit_ids: IntArray  # permanent and ascending, whereas a unit's index falls when an earlier unit is removed
    edges: IntArray  # sorted rows of lower index, higher index, age

    @property
    def unit_count(self) -> int:
        """The number of units."""
        return len(self.unit_ids)

    @cached_property
    def components(self) -> IntArray:
        """Each unit's connected component. Components are numbered from 0, in the order of their first units."""
        roots, (lower, higher) = np.arange(self.unit_count), self.edges.T[:2]
        while not np.array_equal(roots[lower], roots[higher]):
            minima = np.minimum(roots[lower], roots[higher])
            np.minimum.at(roots, np.concatenate([lower, higher]), np.tile(minima, 2))
            roots = roots[roots]
        return np.unique(roots, return_inverse=True)[1]

    @property
    def component_count(self) -> int:
        """The number of connected components."""
        return int(self.components.max()) + 1

    def find_unit(self, unit_id: int) -> int | None:
        """Return the index of the unit with `unit_id`, or None if there is none."""
        indices = np.flatnonzero(self.unit_ids == unit_id)
        return int(indices[0]) if len(indices) else None

    def get_edge_ages(self, unit: int) -> dict[int, int]:
        """Return the age of the edge to each neighbor of `unit`, by ascending neighbor index."""
        rows = self.edges[(self.edges[:, :2] == unit).any(axis=1)].tolist()
        return {lower + higher - unit: age for lower, higher, age in rows}


class GraphBuffers(NamedTuple):
    """A graph with spare capacity. Entries beyond the unit count, and the ages of absent edges, are undefined."""

    weights: FloatArray  # as [input, unit]
    errors: FloatArray
    utilities: FloatArray
    unit_ids: IntArray
    degrees: IntArray
    neighbors: IntArray  # row j starts with the `degrees[j]` neighbors of unit j, in any order
    ages: IntArray  # as [lower index, higher index]


def create_buffers(graph: Graph, capacity: int) -> GraphBuffers:
    """Return buffers for `capacity` units that hold the units of `graph`. `load_edges` adds its edges."""
    count = graph.unit_count
    buffers = GraphBuffers(
        weights=np.empty((graph.weights.shape[1], capacity)),
        errors=np.empty(capacity),
        utilities=np.empty(capacity),
        unit_ids=np.empty(capacity, dtype=np.int64),
        degrees=np.zeros(capacity, dtype=np.int64),
        neighbors=np.empty((capacity, capacity), dtype=np.int64),
        ages=np.empty((capacity, capacity), dtype=np.int64),
    )
    buffers.weights[:, :count], buffers.unit_ids[:count] = graph.weights.T, graph.unit_ids
    buffers.errors[:count], buffers.utilities[:count] = graph.errors, graph.utilities
    return buffers


def create_snapshot(buffers: GraphBuffers, unit_count: int, edges: IntArray) -> Graph:
    """Return the first `unit_count` units of `buffers`, with the result `edges` of `list_edges`."""
    return Graph(
        weights=buffers.weights[:, :unit_count].T.copy(),
        errors=buffers.errors[:unit_count],
        utilities=buffers.utilities[:unit_count],
        unit_ids=buffers.unit_ids[:unit_count],
        edges=edges,
    )


@out_of_line_jit_helper
def load_edges(graph: GraphBuffers, edges: IntArray) -> None:
    """Add each row of `edges` to `graph`."""
    for k in range(len(edges)):
        add_edge(graph, edges[k, 0], edges[k, 1], edges[k, 2])


@out_of_line_jit_helper
def list_edges(graph: GraphBuffers, unit_count: int) -> IntArray:
    """Return sorted rows of lower index, higher index, age."""
    degree_sum, row = 0, 0
    for unit in range(unit_count):
        degree_sum += graph.degrees[unit]
    edges = np.empty((degree_sum // 2, 3), dtype=np.int64)
    for unit in range(unit_count):
        first_row = row
        for k in range(graph.degrees[unit]):
            neighbor = graph.neighbors[unit, k]
            if unit < neighbor:
                edges[row, 0], target = unit, row
                while target > first_row and edges[target - 1, 1] > neighbor:  # insertion sort
                    edges[target, 1], edges[target, 2] = edges[target - 1, 1], edges[target - 1, 2]
                    target -= 1
                edges[target, 1], edges[target, 2] = neighbor, graph.ages[unit, neighbor]
                row += 1
    return edges


@jit_helper
def add_edge(graph: GraphBuffers, first: int, second: int, age: int) -> None:
    """Connect two units that have no edge."""
    graph.neighbors[first, graph.degrees[first]] = second
    graph.neighbors[second, graph.degrees[second]] = first
    graph.degrees[first] += 1
    graph.degrees[second] += 1
    graph.ages[min(first, second), max(first, second)] = age


@out_of_line_jit_helper
def remove_edge(graph: GraphBuffers, first: int, second: int) -> None:
    """Disconnect two units. In each one's row, the last neighbor fills the gap."""
    for unit, neighbor in ((first, second), (second, first)):
        k = 0
        while graph.neighbors[unit, k] != neighbor:
            k += 1
        graph.degrees[unit] -= 1
        graph.neighbors[unit, k] = graph.neighbors[unit, graph.degrees[unit]]


@out_of_line_jit_helper
def remove_unit(graph: GraphBuffers, unit_count: int, unit: int) -> None:
    """Remove `unit` and its edges, and lower the index of each later unit by 1."""
    edges = list_edges(graph, unit_count)
    for j in range(unit_count):
        graph.degrees[j] = 0
    for k in range(len(edges)):
        lower, higher = edges[k, 0], edges[k, 1]
        if unit not in (lower, higher):
            add_edge(graph, lower - 1 if lower > unit else lower, higher - 1 if higher > unit else higher, edges[k, 2])
    for j in range(unit, unit_count - 1):
        graph.errors[j], graph.utilities[j] = graph.errors[j + 1], graph.utilities[j + 1]
        graph.unit_ids[j] = graph.unit_ids[j + 1]
        for i in range(len(graph.weights)):
            graph.weights[i, j] = graph.weights[i, j + 1]
