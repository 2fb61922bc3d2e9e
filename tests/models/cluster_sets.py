"""Data sets with known clusters, as (patterns, centers), and the criterion for finding every cluster."""

import os
from pathlib import Path

import numpy as np

from mexhat_gui import learn

REAL_DATA_DIRECTORY = os.environ.get("MEXHAT_REAL_DATA", "")


def load_s1():
    directory = Path(REAL_DATA_DIRECTORY)
    return np.loadtxt(directory / "s1.txt", delimiter=",", skiprows=1), np.loadtxt(
        directory / "s1-cb.txt", delimiter=","
    )


def load_unbalance():
    patterns, labels = (np.loadtxt(Path(REAL_DATA_DIRECTORY, f"unbalance.{part}.gz")) for part in ("data", "labels0"))
    return patterns, np.array([patterns[labels == label].mean(axis=0) for label in np.unique(labels)])


def generate_s1_like(seed):
    """Return fifteen clusters of about equal size, with random anisotropy and rotation."""
    return _generate_clusters(seed, sizes=[330] * 15, spreads=[0.028] * 15, min_distance=0.18)


def generate_unbalance_like(seed):
    """Return three dense clusters of 2,000 patterns and five sparse ones of 100."""
    return _generate_clusters(seed, sizes=[2000] * 3 + [100] * 5, spreads=[0.012] * 3 + [0.025] * 5, min_distance=0.2)


def _generate_clusters(seed, sizes, spreads, min_distance):
    random = np.random.default_rng(seed)
    centers, clusters = [], []
    for size, spread in zip(sizes, spreads, strict=True):
        center = random.random(2)
        while any(np.linalg.norm(center - other) < min_distance for other in centers):
            center = random.random(2)
        rotation = np.linalg.qr(random.normal(size=(2, 2)))[0]
        centers.append(center)
        clusters.append(center + (random.normal(size=(size, 2)) * spread * random.uniform(0.7, 1.3, 2)) @ rotation)
    return np.vstack(clusters), np.array(centers)


def has_one_unit_per_cluster(weights, centers):
    """Return whether the nearest-neighbor relation between units and centers is one-to-one in both directions."""
    distances = np.linalg.norm(weights[:, None] - centers, axis=2)
    return len(set(distances.argmin(axis=0))) == len(set(distances.argmin(axis=1))) == len(centers)


def count_successful_seeds(patterns, centers, rule):
    """Return the number of seeds, of 100, for which `rule` finds every cluster."""
    params = {"units": len(centers), "rule": rule, "init": "random", "eta": 0.1, "eta_decay": 0.9, "epochs": 30}
    return sum(has_one_unit_per_cluster(learn(patterns, seed=seed, **params).weights, centers) for seed in range(100))
