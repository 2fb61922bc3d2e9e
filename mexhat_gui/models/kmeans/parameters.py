"""The parameters of batch k-means."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mexhat_gui.core.arrays import FrozenArray
from mexhat_gui.core.parameters import FrozenModel, ParameterHints
from mexhat_gui.models.common.patterns.initialization import (
    INIT_HINTS,
    InitMethod,
    UnitCount,
    infer_unit_count,
    validate_unit_count,
)


class KMeansParameters(FrozenModel):
    """The units, their initial weights and the iteration limit."""

    units: UnitCount = 3
    init: Annotated[
        InitMethod,
        Field(
            title="Start", description="Weights start on distinct patterns, at random, or at the mean. Auto is data."
        ),
        INIT_HINTS,
    ] = "auto"
    weights: FrozenArray | None = None
    max_iterations: Annotated[
        int,
        Field(
            ge=0,
            le=100_000,
            title="Iteration limit",
            description="The most updates. The run ends earlier when no pattern changes its unit.",
        ),
        ParameterHints("Learning", slider_range=(1, 100), is_logarithmic=True),
    ] = 100

    @model_validator(mode="before")
    @classmethod
    def _infer_units_from_weights(cls, fields: object) -> object:
        return infer_unit_count(fields)

    @model_validator(mode="after")
    def _validate_units(self) -> Self:
        validate_unit_count(self.weights, self.units)
        return self
