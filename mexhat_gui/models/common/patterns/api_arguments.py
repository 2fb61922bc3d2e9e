"""Converts the arguments that the public training functions share."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from mexhat_gui.core.array_conversion import align_columns
from mexhat_gui.core.arrays import FloatArray, FrozenArray
from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.datasets.weight_layout import orient_weights, validate_weight_layout


class TrainingInput(NamedTuple):
    """The data and the initial weights of a scenario."""

    data: PatternSource
    weights: FloatArray | None = None  # with a row for each unit
    warnings: tuple[str, ...] = ()


def convert_training_arguments(
    patterns: ArrayLike, scale: str, weights: ArrayLike | None, weights_layout: str
) -> TrainingInput:
    """Scale `patterns`, and orient `weights`. A data frame of weights is matched to the patterns by column name."""
    data = PatternSource.from_values(patterns).with_scaled_columns(scale)
    validate_weight_layout(weights_layout)
    if weights is None:
        return TrainingInput(data)
    matrix = FrozenArray(align_columns(weights, data.columns, "weights"), "weights").array
    oriented, notes = orient_weights(matrix, data.input_count, weights_layout)
    return TrainingInput(data, oriented, tuple(f"{note} Pass weights_layout='columns' to say so." for note in notes))
