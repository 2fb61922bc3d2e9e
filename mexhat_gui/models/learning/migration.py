"""Migration of `.mexhat` files from format version 1, whose learning defaults differ from those of version 2."""

from collections.abc import Mapping

from mexhat_gui.datasets.patterns import PatternSource
from mexhat_gui.models.learning.scenario import LearningScenario

V1_ORDER = "random"
V1_RADIUS_DECAY = 0.85
V1_EUCLIDEAN_RULES = ("frequency", "relocate", "bubble")


def migrate_v1_scenario(
    scenario: LearningScenario, file_parameters: Mapping[str, object], previous: LearningScenario | None
) -> LearningScenario:
    """Return `scenario` with the parameter values that version 1 gave it.

    `scenario` was built with the current defaults from `file_parameters`, which modify those of `previous`, if given.

    Version 1 does not record whether a value was chosen. One that equals the current default is stored as that
    default, so that it follows later edits in the window.
    """
    values: dict[str, object] = {"match": "auto", "order": V1_ORDER, "radius_decay": V1_RADIUS_DECAY}
    if previous is not None:
        values = {name: previous.get_effective_value("params", name) for name in values}
    values |= {name: value for name, value in file_parameters.items() if name in values}
    if values["match"] == "auto":
        values["match"] = _resolve_v1_match(scenario)

    defaults = scenario.params.copy_with(order="auto", radius_decay=None)
    is_default_match = values["match"] == defaults.resolve_match(scenario.data.dataset.is_binary)
    values["auto_match"] = values["match"] if is_default_match else None
    if values["order"] == defaults.effective_order:
        del values["order"]
    if values["radius_decay"] == defaults.effective_radius_decay:
        del values["radius_decay"]
    return scenario.copy_with(data=_mark_scaling_unknown(scenario.data), params=defaults.copy_with(**values))


def _mark_scaling_unknown(data: PatternSource) -> PatternSource:
    """Version 1 stores given patterns after their scaling, and does not record it. Generated patterns have none."""
    scaling = None if data.values is None else data.scaling or "unknown"
    return data if scaling == data.scaling else data.copy_with(scaling=scaling)


def _resolve_v1_match(scenario: LearningScenario) -> str:
    """Return the match that `auto` selected in version 1, which rescaled any non-negative weights."""
    weights = scenario.params.weights
    if weights is not None and (weights.array.min() < 0 or not weights.array.any(axis=1).all()):
        return "euclidean"
    is_simplex = scenario.data.dataset.is_binary and scenario.params.rule not in V1_EUCLIDEAN_RULES
    return "simplex" if is_simplex else "euclidean"
