"""The public function of batch k-means."""

from typing import Literal

from numpy.typing import ArrayLike

from mexhat_gui.core.python_api import PythonApiSpec, validate_keywords, warn_caller
from mexhat_gui.datasets.api import generate_patterns
from mexhat_gui.models.common.patterns.api_arguments import convert_training_arguments
from mexhat_gui.models.kmeans.parameters import KMeansParameters
from mexhat_gui.models.kmeans.results import KMeansResult, compute_kmeans_result
from mexhat_gui.models.kmeans.scenario import KMeansScenario


@validate_keywords
def train_kmeans(
    patterns: ArrayLike,
    *,
    scale: Literal["none", "range", "standard"] = "none",
    units: int | None = None,
    init: Literal["auto", "data", "random", "centre"] = "auto",
    weights: ArrayLike | None = None,
    weights_layout: Literal["auto", "rows", "columns"] = "auto",
    max_iterations: int = 100,
    seed: int = 0,
) -> KMeansResult:
    """Cluster the patterns with batch k-means (Lloyd's algorithm).

    Each update assigns every pattern to its nearest unit, the lowest index on a tie, and then moves each unit to the
    mean of its patterns. A unit without patterns stays where it is.

    Parameters
    ----------
    patterns : array_like of shape (pattern_count, input_count)
        The training data, one pattern per row.
    scale : {"none", "range", "standard"}, default "none"
        Scale each column to run from 0 to 1 ("range"), or to mean 0 and standard deviation 1 ("standard"). `weights`
        are on the new scale. The result's `predict` applies the same scaling, and its `unscaled_weights` inverts it.
    units : int or None, default None
        The number of units, k. None selects the number of rows of `weights`, or 3 if there are no `weights`.
    init : {"auto", "data", "random", "centre"}, default "auto"
        The initial weights, if there are no `weights`: distinct patterns, random vectors within the data's range, or
        the mean pattern. "auto" selects "data".
    weights : array_like of shape (units, input_count) or None, default None
        The initial weights, one unit per row.
    weights_layout : {"auto", "rows", "columns"}, default "auto"
        Whether `weights` has a row or a column for each unit. "auto" selects "columns", with a warning, if only that
        shape fits the patterns. The result always has a row for each unit.
    max_iterations : int, default 100
        The largest number of updates. The run ends earlier when an assignment changes no label.
    seed : int, default 0
        The random seed of the initial weights. `learn` has the same initial weights under the match "euclidean".

    Returns
    -------
    KMeansResult
        The final weights, each pattern's unit, the error, the dead units and the number of updates.

    Raises
    ------
    InputError
        If `patterns` is invalid, a parameter is unknown or invalid, or the run would exceed a size limit.

    Warns
    -----
    UserWarning
        If `weights` is transposed.
    """
    data, weights, layout_warnings = convert_training_arguments(patterns, scale, weights, weights_layout)
    for message in layout_warnings:
        warn_caller(message)
    params = KMeansParameters.create_validated(
        **({} if units is None else {"units": units}), init=init, weights=weights, max_iterations=max_iterations
    )
    return compute_kmeans_result(KMeansScenario.create_validated(data=data, params=params, seed=seed))


KMEANS_API = PythonApiSpec(run_function=train_kmeans, data_function=generate_patterns, printed_attribute="weights")
