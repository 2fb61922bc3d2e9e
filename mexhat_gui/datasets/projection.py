"""The plane on which patterns and weights are drawn."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mexhat_gui.core.arrays import FloatArray


@dataclass(frozen=True, eq=False)
class PlaneProjection:
    """An orthogonal projection from the input space to a plane."""

    kind: Literal["line", "plain", "triangle", "components"]
    origin: FloatArray
    axes: FloatArray  # two orthonormal rows; on a line the second is zero
    explained_variance: float = 1.0  # the fraction of the variance that lies in the plane

    @property
    def is_lossless(self) -> bool:
        """Whether every pattern lies in the plane, so that the projection preserves distances."""
        return self.kind != "components"

    def project(self, rows: FloatArray) -> FloatArray:
        """Return the plane coordinates of `rows`."""
        return rows if self.kind == "plain" else (rows - self.origin) @ self.axes.T

    def inverse_project(self, positions: FloatArray) -> FloatArray:
        """Return the points of the input space at the plane coordinates `positions`."""
        return self.origin + positions @ self.axes


def fit_projection(patterns: FloatArray, match: str) -> PlaneProjection:
    """Return a lossless projection for `patterns` if there is one, and otherwise their first two principal axes."""
    dimensions = patterns.shape[1]
    if dimensions <= 2:
        return PlaneProjection("plain" if dimensions == 2 else "line", np.zeros(dimensions), np.eye(2, dimensions))
    if dimensions == 3 and match == "simplex":
        axes = np.array([[-1, 1, 0], [-1, -1, 2]]) / [[math.sqrt(2)], [math.sqrt(6)]]
        return PlaneProjection("triangle", np.full(3, 1 / 3), axes)
    origin = patterns.mean(axis=0)
    centered = patterns - origin
    is_wide = len(centered) < dimensions  # both Gram matrices have the same nonzero eigenvalues
    variances, vectors = np.linalg.eigh(centered @ centered.T if is_wide else centered.T @ centered)
    leading = vectors[:, ::-1][:, :2]
    candidates = np.hstack([centered.T @ leading if is_wide else leading, np.eye(dimensions, 2)])
    axes = np.linalg.qr(candidates)[0].T[:2]  # orthonormal even when the patterns span less than a plane
    axes *= np.sign(axes[[0, 1], np.abs(axes).argmax(axis=1)])[:, None]
    total_variance = variances.sum()
    return PlaneProjection(
        "components", origin, axes, float(variances[-2:].sum() / total_variance) if total_variance > 0 else 1.0
    )
