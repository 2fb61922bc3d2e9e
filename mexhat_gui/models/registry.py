"""The list of model families. It is the only module of `models` that the layers above import."""

from collections.abc import Callable, Iterable
from typing import Annotated, NamedTuple

from pydantic import PlainValidator, SerializeAsAny

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.jit import set_jit_threshold
from mexhat_gui.core.model_family import AnyModelFamily, LayerSpec
from mexhat_gui.core.report import ReportContext
from mexhat_gui.core.simulation import Scenario
from mexhat_gui.core.text_format import truncate_text
lazy from mexhat_gui.algorithms import voronoi
lazy from mexhat_gui.models.art1.family import ART1_FAMILY
lazy from mexhat_gui.models.field.family import FIELD_FAMILY
lazy from mexhat_gui.models.fuzzy_art.family import FUZZY_ART_FAMILY
lazy from mexhat_gui.models.gng.family import GNG_FAMILY
lazy from mexhat_gui.models.hamming.family import HAMMING_FAMILY
lazy from mexhat_gui.models.hat.family import HAT_FAMILY
lazy from mexhat_gui.models.kmeans.family import KMEANS_FAMILY
lazy from mexhat_gui.models.learning.family import LEARNING_FAMILY
lazy from mexhat_gui.models.lvq.family import LVQ_FAMILY
lazy from mexhat_gui.models.maxnet.family import MAXNET_FAMILY
lazy from mexhat_gui.models.sheet.family import SHEET_FAMILY
lazy from mexhat_gui.models.shunting.family import SHUNTING_FAMILY


class FamilyEntry(NamedTuple):
    """What menus and the list of commands show of a family. Its package is imported only by `load`."""

    name: str
    title: str
    topic: str
    summary: str  # the command's help
    load: Callable[[], AnyModelFamily]


_INHIBITION, _CLUSTERING = "Lateral inhibition", "Clustering and maps"
_CLASSIFIERS, _DYNAMICS = "Classifiers and ART", "Fields and shunting nets"

FAMILY_ENTRIES = {
    entry.name: entry
    for entry in (
        FamilyEntry(
            "hat",
            "Mexican hat",
            _INHIBITION,
            "Run a Mexican hat network on a row of units.",
            lambda: HAT_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "maxnet",
            "MaxNet",
            _INHIBITION,
            "Run MaxNet until the contest is decided.",
            lambda: MAXNET_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "sheet",
            "Mexican hat sheet",
            _INHIBITION,
            "Run a Mexican hat network on an image.",
            lambda: SHEET_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "learn",
            "Competitive learning",
            _CLUSTERING,
            "Train a competitive network on patterns.",
            lambda: LEARNING_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "kmeans",
            "Batch k-means",
            _CLUSTERING,
            "Cluster patterns with batch k-means.",
            lambda: KMEANS_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "gng",
            "Growing neural gas",
            _CLUSTERING,
            "Learn the shape of patterns with growing neural gas.",
            lambda: GNG_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "hamming",
            "Hamming net",
            _CLASSIFIERS,
            "Find a binary pattern's nearest exemplar with a Hamming net.",
            lambda: HAMMING_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "lvq",
            "Learning vector quantization",
            _CLASSIFIERS,
            "Train a classifier by learning vector quantization.",
            lambda: LVQ_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "art1", "ART1", _CLASSIFIERS, "Cluster binary patterns with ART1.", lambda: ART1_FAMILY.erase_types()
        ),
        FamilyEntry(
            "fuzzy-art",
            "Fuzzy ART",
            _CLASSIFIERS,
            "Cluster patterns into boxes with Fuzzy ART.",
            lambda: FUZZY_ART_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "field",
            "Neural field",
            _DYNAMICS,
            "Run Amari's neural field, and predict its bump's width.",
            lambda: FIELD_FAMILY.erase_types(),
        ),
        FamilyEntry(
            "shunting",
            "Shunting net",
            _DYNAMICS,
            "Run Grossberg's shunting net.",
            lambda: SHUNTING_FAMILY.erase_types(),
        ),
    )
}


def list_families() -> list[AnyModelFamily]:
    """Import and return every family. Start-up must not call this."""
    return [entry.load() for entry in FAMILY_ENTRIES.values()]


def get_family(scenario: Scenario) -> AnyModelFamily:
    """Return the family of `scenario`."""
    return FAMILY_ENTRIES[scenario.model].load()


def get_family_by_name(name: object) -> AnyModelFamily:
    """Return the family called `name`, or raise InputError."""
    if isinstance(name, str) and name in FAMILY_ENTRIES:
        return FAMILY_ENTRIES[name].load()
    raise InputError(f"model must be one of {', '.join(FAMILY_ENTRIES)}; got {truncate_text(repr(name))}")


def parse_scenario(value: object) -> Scenario:
    """Return `value` if it is a scenario, or the scenario with the fields in the dict `value`."""
    if isinstance(value, Scenario):
        return value
    if not isinstance(value, dict):
        raise InputError(f"scenario must be an object with a model field; got {truncate_text(repr(value))}")
    return get_family_by_name(value.get("model")).scenario_type.create_validated(**value)


# Unlike a pydantic union, this builds the schemas of only those families that are used.
AnyScenario = Annotated[Scenario, PlainValidator(parse_scenario), SerializeAsAny()]


def list_layers() -> dict[str, LayerSpec]:
    """Return the layers of all families by name, in menu order."""
    return {layer.name: layer for family in list_families() for layer in family.layers}


def list_detail_titles() -> dict[str, str]:
    """Return the title of each detail of any family by name, in menu order."""
    return {detail.name: detail.title for family in list_families() for detail in family.load_view().details}


def compile_jit_functions(family_names: Iterable[str] = FAMILY_ENTRIES) -> None:
    """Compile every JIT function of `family_names`, or load it from the cache."""
    with set_jit_threshold(0):
        voronoi.call_jit_functions()  # the plots call it, for several families
        for name in family_names:
            family = FAMILY_ENTRIES[name].load()
            family.build_report(family.scenario_type.create_validated(), ReportContext())
            family.call_jit_functions()
