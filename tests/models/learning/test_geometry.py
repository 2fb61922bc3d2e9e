"""Voronoi cells and projections, against the winners that the simulation computes and against scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from mexhat_gui.algorithms.voronoi import OUTLINE, compute_voronoi_cells
from mexhat_gui.datasets.projection import fit_projection
from tests.models.scenarios import create_learning_scenario
from tests.models.test_jit import run_interpreted

BOX = np.array([[-2.0, -2], [2, -2], [2, 2], [-2, 2]])


def compute_cross_product(u, v):
    return u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0]


def compute_area(vertices):
    return compute_cross_product(vertices, np.roll(vertices, -1, axis=0)).sum() / 2


def compute_cell_vertices(*arguments):
    cells = compute_voronoi_cells(*arguments)
    return np.split(cells.edges[:, :2], cells.vertex_counts.cumsum()[:-1])


def contains_point(vertices, point):
    edges = np.roll(vertices, -1, axis=0) - vertices
    return compute_area(vertices) > 0 and (compute_cross_product(edges, point - vertices) >= -1e-12).all()


@pytest.mark.parametrize("units", [1, 2, 7, 8, 40, 300])
@pytest.mark.parametrize(
    ("match", "dimensions", "offset"),
    [
        *((match, dimensions, 0) for match in ("euclidean", "cosine", "dot") for dimensions in (1, 2)),
        ("simplex", 2, 0),
        ("simplex", 3, 0),
        ("euclidean", 2, 1e8),
    ],
)
def test_every_pattern_lies_in_the_cell_of_its_winner(match, dimensions, offset, units):
    patterns = np.random.default_rng(0).uniform(0 if match == "simplex" else -1, 1, (200, dimensions)) + offset
    simulation = create_learning_scenario(patterns, match=match, units=units, init="random").create_simulation()
    weights, projection = simulation.create_initial_state().weights, simulation.patterns.projection
    metric = "distance" if match == "euclidean" else "dot"
    cells = [cell - offset for cell in compute_cell_vertices(projection.project(weights), metric, BOX + offset)]
    assert sum(map(compute_area, cells)) == pytest.approx(16)
    winners = simulation.assign_patterns(weights).labels
    for point, winner in zip(simulation.patterns.projected_points, winners, strict=True):
        assert contains_point(cells[winner], point - offset)


def test_first_of_two_coincident_units_has_the_cell():
    cells = compute_cell_vertices(np.array([[1.0, 0], [-1, 0], [1, 0]]), "distance", BOX)
    assert list(map(compute_area, cells)) == pytest.approx([8, 8, 0])


@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
def test_units_on_a_square_lattice_have_equal_cells(scale):
    positions = (np.mgrid[:8, :8].reshape(2, -1).T - 3.5) / 2
    cells = compute_cell_vertices(scale * positions, "distance", scale * BOX)
    np.testing.assert_allclose([compute_area(cell / scale) for cell in cells], 0.25)


@pytest.mark.parametrize("seed", range(5))
def test_each_edge_names_the_unit_across_it(seed):
    positions = np.random.default_rng(seed).uniform(-2, 2, (30, 2))
    positions[20:] = positions[:10]  # these have no cell, and are nobody's neighbor
    cells = compute_voronoi_cells(positions, "distance", BOX)
    starts, ends = cells.edges[:, :2], cells.edges[:, 2:]
    probes = (starts + ends) / 2 + 1e-7 * (ends - starts)[:, ::-1] * [1, -1]
    winners = np.linalg.norm(probes[:, None] - positions, axis=2).argmin(axis=1)
    assert cells.neighbors.tolist() == np.where(np.abs(probes).max(axis=1) > 2, OUTLINE, winners).tolist()


@pytest.mark.parametrize("metric", ["distance", "dot"])
def test_interpreted_cells_equal_compiled_cells(metric):
    positions = np.random.default_rng(0).uniform(-2, 2, (40, 2))
    interpreted = run_interpreted(lambda: compute_voronoi_cells(positions, metric, BOX))
    assert interpreted.edges.tobytes() == compute_voronoi_cells(positions, metric, BOX).edges.tobytes()


@pytest.mark.parametrize("shape", [(50, 4), (6, 30)])
def test_projection_of_many_inputs_matches_pca(shape):
    patterns = np.random.default_rng(0).normal(size=shape) * np.arange(shape[1])
    plane, reference = fit_projection(patterns, "euclidean"), PCA(2).fit(patterns)
    assert not plane.is_lossless
    assert plane.explained_variance == pytest.approx(reference.explained_variance_ratio_.sum())
    np.testing.assert_allclose(plane.project(patterns), reference.transform(patterns), atol=1e-9)


@pytest.mark.parametrize("patterns", [[[1, 2, 3]], [[1, 2, 3]] * 5, [[1, 2, 3], [2, 4, 6]]])
def test_rank_deficient_patterns_get_an_orthonormal_projection(patterns):
    plane = fit_projection(np.array(patterns, dtype=float), "euclidean")
    np.testing.assert_allclose(plane.project(plane.inverse_project(BOX)), BOX)
    np.testing.assert_allclose(plane.inverse_project(plane.project(np.array(patterns))), patterns)
