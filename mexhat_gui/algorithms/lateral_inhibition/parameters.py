"""The parameters of the Mexican hat."""

import math
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from mexhat_gui.core.arrays import MAX_UNITS
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.infinity import IntegerOrInfinity
from mexhat_gui.core.number_format import round_up_to_nice_number
from mexhat_gui.core.parameters import ADVANCED_GROUP, FrozenModel, ParameterHints

MAX_WEIGHT = 1e6


def _uses_radii(params: HatParameters) -> bool:
    return not params.has_given_kernel


SummationMethod = Literal["sums", "window", "loops"]
Excitation = Annotated[
    float,
    Field(ge=0, le=MAX_WEIGHT, title="Excitatory weight", description="The weight from a unit within R₁."),
    ParameterHints("Connections", "C₁", color_role="excite", applies_when=_uses_radii),
]
Inhibition = Annotated[
    float,
    Field(ge=-MAX_WEIGHT, le=0, title="Inhibitory weight", description="The weight from a unit between R₁ and R₂."),
    ParameterHints("Connections", "C₂", color_role="inhibit", applies_when=_uses_radii),
]


class HatParameters(FrozenModel):
    """The parameters that the row and the sheet share."""

    dimensions: ClassVar[int] = 1

    r1: Annotated[
        int,
        Field(
            ge=0, lt=MAX_UNITS, title="Excitatory radius", description="Units within this distance excite each other."
        ),
        ParameterHints("Connections", "R₁", slider_range=(0, 12), color_role="excite", applies_when=_uses_radii),
    ] = 2
    c1: Excitation = 0.4
    r2: Annotated[
        float,
        Field(
            ge=1,
            le=MAX_UNITS,
            title="Inhibitory radius",
            description="Units beyond R₁ and within this distance inhibit. With inf, all of them do, once each.",
        ),
        IntegerOrInfinity(),
        ParameterHints("Connections", "R₂", slider_range=(1, 20), color_role="inhibit", applies_when=_uses_radii),
    ] = 5
    c2: Inhibition = -0.3
    boundary: Annotated[
        Literal["zero", "wrap", "reflect"],
        Field(title="Edges", description="The values beyond the ends: zeros, the other end, or a mirror image."),
        ParameterHints("Connections"),
    ] = "zero"
    activation: Annotated[
        Literal["ramp", "linear", "sigmoid", "step"],
        Field(title="Activation", description="The function that turns a net input into an activation."),
        ParameterHints("Dynamics", "f"),
    ] = "ramp"
    x_max: Annotated[
        float,
        Field(gt=0, le=1e100, title="Ceiling", description="The highest activation."),
        ParameterHints("Dynamics", "xₘₐₓ", slider_range=(0.1, 5), applies_when=lambda p: p.activation != "linear"),
    ] = 2.0
    gain: Annotated[
        float,
        Field(gt=0, le=1e6, title="Gain", description="The steepness of the sigmoid."),
        ParameterHints("Dynamics", "g", slider_range=(0.5, 20), applies_when=lambda p: p.activation == "sigmoid"),
    ] = 4.0
    threshold: Annotated[
        float,
        Field(ge=-1e100, le=1e100, title="Threshold", description="The net input at which a unit turns on."),
        ParameterHints(
            "Dynamics", "θ", slider_range=(-1, 2), applies_when=lambda p: p.activation in ("sigmoid", "step")
        ),
    ] = 0.5
    t_max: Annotated[
        int,
        Field(ge=0, le=1_000_000, title="Iterations", description="How many times all units update."),
        ParameterHints("Dynamics", "tₘₐₓ", slider_range=(1, 60)),
    ] = 10
    hold: Annotated[
        float,
        Field(ge=0, le=1e6, title="Hold", description="The weight of the signal in every net input."),
        ParameterHints(ADVANCED_GROUP, "h", slider_range=(0, 2)),
    ] = 0.0
    profile: Annotated[
        Literal["box", "smooth"],
        Field(title="Profile", description="Two constant weights, or a difference of Gaussians of the same areas."),
        ParameterHints(ADVANCED_GROUP, applies_when=_uses_radii),
    ] = "box"

    @model_validator(mode="after")
    def _validate_radii(self) -> Self:
        if self.r1 >= self.r2:
            raise InputError(f"r1 must be below r2 (0 ≤ R1 < R2), but r1 is {self.r1} and r2 is {self.r2}")
        if self.has_global_inhibition and self.profile == "smooth":
            raise InputError("r2 must be finite when profile is smooth; use the box profile for r2 = inf")
        return self

    @property
    def has_given_kernel(self) -> bool:
        """Whether a weight for each offset replaces `r1`, `c1`, `r2`, `c2` and `profile`."""
        return False

    @property
    def has_global_inhibition(self) -> bool:
        """Whether every unit outside the near window inhibits, which R2 = ∞ selects."""
        return self.r2 == math.inf and not self.has_given_kernel

    @property
    def ceiling(self) -> float:
        """The highest possible activation."""
        return math.inf if self.activation == "linear" else self.x_max

    def apply_edit(self, name: str, value: object) -> Self:
        """Return a copy with parameter `name` set. Raising r1 also raises r2 if necessary."""
        if name == "r1" and isinstance(value, int):
            return self.copy_with(r1=value, r2=max(self.r2, value + 1))
        return super().apply_edit(name, value)

    def get_slider_range(self, name: str) -> tuple[float, float] | None:
        """Return the slider's range. A weight's range is inversely proportional to its number of connections."""
        r2 = 2 * self.r1 + 1 if self.r2 == math.inf else self.r2  # with inf, the count depends on the data
        inner_count, window_count = ((2 * radius + 1) ** self.dimensions for radius in (self.r1, r2))
        if name in ("c1", "c2"):
            limit = (
                round_up_to_nice_number(5 / inner_count)
                if name == "c1"
                else -round_up_to_nice_number(5 / (window_count - inner_count))
            )
            return 0.0, limit
        return super().get_slider_range(name)
