"""The tools, layers, details and parameters that a scenario offers, and the titles of stages."""

from collections.abc import Collection
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from mexhat_gui.core.number_format import format_exact
from mexhat_gui.core.parameters import FrozenModel, ParameterSpec, get_parameter_specs
from mexhat_gui.core.simulation import Scenario
from mexhat_gui.core.text_format import pluralize_count
from mexhat_gui.models.registry import get_family, list_layers

MAX_DESCRIBED_CHANGE_COUNT = 3

# The tools that the plot views implement, with their titles and tooltips. A family selects from these.
TOOLS = {
    "move": (
        "Move",
        "Click a unit, or drag a bar, the kernel, a point, a cluster's centre or a weight vector. "
        "With Shift, a stalk of the kernel moves alone",
    ),
    "draw": ("Draw", "Draw the signal"),
    "add": ("Add", "Click to add a point"),
    "spray": ("Spray", "Drag to spray points"),
    "erase": ("Erase", "Drag over points to erase them"),
    "present": ("Feed", "Click a point, or any position, to feed it to the network next"),
    "shift": ("Shift", "Drag anywhere to move all the points, from this step on"),
    "class": ("Class", "Click a point or a unit to give it the next class"),
    "units": ("Units", "Click to add a unit, or click a unit to remove it"),
}


class _Setting(NamedTuple):
    value: object
    label: str  # empty if the title omits this value


def get_available_tools(scenario: Scenario) -> tuple[str, ...]:
    """Return the keys of TOOLS that apply to `scenario`."""
    return get_family(scenario).load_view().get_tools(scenario)


def is_layer_available(scenario: Scenario, name: str) -> bool:
    """Return whether the plots of `scenario` have the layer `name`."""
    family = get_family(scenario)
    return any(layer.name == name for layer in family.layers) and family.load_view().is_layer_available(scenario, name)


def get_available_details(scenario: Scenario) -> tuple[str, ...]:
    """Return the names of the details that can be opened for `scenario`."""
    return tuple(spec.name for spec in get_family(scenario).load_view().details if spec.is_available(scenario))


def count_selectable_units(scenario: Scenario) -> int:
    """Return the number of units among which the user can select one, or 0 if the model selects it."""
    return get_family(scenario).load_view().count_selectable_units(scenario)


def toggle_layer(layers: Collection[str], name: str) -> tuple[str, ...]:
    """Return `layers` with `name` added or removed, keeping each layer's `required_layer` satisfied."""
    specs = list_layers()
    if name in layers:
        enabled = {layer for layer in layers if name not in (layer, specs[layer].required_layer)}
    else:
        enabled = {*layers, name, specs[name].required_layer}
    return tuple(layer for layer in specs if layer in enabled)


def get_active_parameters(scenario: Scenario) -> dict[str, tuple[str, ParameterSpec]]:
    """Return each parameter that currently has an effect, by name, with the scenario field that holds it."""
    parts: dict[str, FrozenModel] = {"data": scenario.data, "params": scenario.params}
    return {
        name: (part, spec)
        for part, values in parts.items()
        for name, spec in get_parameter_specs(type(values)).items()
        if spec.hints.applies_when(values)
    }


def format_stage_letter(index: int) -> str:
    """Return the mark, such as "(a)", that links the controls of the presentation view to a stage."""
    return f"({ascii_lowercase[index]})"


def get_stage_titles(scenarios: tuple[Scenario, ...]) -> list[str]:
    """Return each stage's title. Stages of the same model are titled with the settings in which they differ."""
    models = [scenario.model for scenario in scenarios]
    stages = [(each, _list_settings(each) if models.count(each.model) > 1 else {}) for each in scenarios]
    titles = []
    for scenario, settings in stages:
        peers = [other_settings for other, other_settings in stages if other.model == scenario.model]
        differences = [
            _distinguish_label(settings[name], [peer[name] for peer in peers if name in peer])
            for name, (value, label) in settings.items()
            if label and any(name in peer and peer[name].value != value for peer in peers)
        ]
        titles.append(" · ".join(differences) or scenario.get_title())
    return titles


def describe_parameter_changes(scenario: Scenario) -> str:
    """Return the last changes of `scenario`, such as "η = 0.01 from step 300", or "" if it has none."""
    specs, changes = get_parameter_specs(type(scenario.params)), scenario.parameter_changes
    texts = [
        f"{_format_setting(specs[change.name], change.value)} from step {change.step:,}"
        for change in changes[-MAX_DESCRIBED_CHANGE_COUNT:]
    ]
    omitted_count = len(changes) - len(texts)
    return " · ".join([pluralize_count(omitted_count, "earlier change"), *texts] if omitted_count else texts)


def _format_setting(spec: ParameterSpec, value: Any) -> str:
    if value is None:
        text = spec.hints.unset_label
    else:
        text = spec.get_choice_label(value) if spec.choices else format_exact(value)
    return f"{spec.hints.symbol} = {text}" if spec.hints.symbol and not spec.choices else f"{spec.title}: {text}"


def _distinguish_label(setting: _Setting, peers: list[_Setting]) -> str:
    """Return the label, with a letter if it stands for several values among `peers`, as "Own start" can."""
    values = [peer.value for peer in peers if peer.label == setting.label]
    distinct_values = [value for index, value in enumerate(values) if value not in values[:index]]
    if len(distinct_values) == 1:
        return setting.label
    return f"{setting.label} {ascii_uppercase[distinct_values.index(setting.value)]}"


def _list_settings(scenario: Scenario) -> dict[str, _Setting]:
    settings = {}
    for name, (part, spec) in get_active_parameters(scenario).items():
        value = getattr(getattr(scenario, part), name)
        settings[name] = _Setting(value, _format_setting(spec, value))
    settings["seed"] = _Setting(scenario.seed, f"Seed {scenario.seed}")
    if scenario.data.values is not None:
        settings["values"] = _Setting(scenario.data.values, "Own data")
    for array_spec in get_family(scenario).array_parameters:
        array = getattr(scenario.params, array_spec.name)
        settings[array_spec.name] = _Setting(array, "" if array is None else array_spec.stage_title)
    events = scenario.get_events()
    settings["events"] = _Setting(events, "Changed by hand" if events else "")
    return settings
