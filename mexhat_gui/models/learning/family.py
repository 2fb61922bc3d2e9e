"""Competitive learning's entry in the registry."""

from mexhat_gui.core.model_family import INITIAL_WEIGHTS, ModelFamily, MultiSeedSpec, WorksheetVariant
from mexhat_gui.core.report import ReportContext
from mexhat_gui.models.common.patterns.layers import INPUT_SPACE_LAYERS
from mexhat_gui.models.common.patterns.report import SEED_SECTION_NAMES
from mexhat_gui.models.learning.layers import MAP_LAYERS, UNLABELED_LAYER
from mexhat_gui.models.learning.migration import migrate_v1_scenario
from mexhat_gui.models.learning.report import REPORT_SECTIONS, build_multi_seed_report, build_report
from mexhat_gui.models.learning.scenario import LearningScenario
lazy from mexhat_gui.models.learning.api import LEARNING_API
lazy from mexhat_gui.models.learning.map_worksheet import MAP_WORKSHEET
lazy from mexhat_gui.models.learning.problem import LEARNING_PROBLEM
lazy from mexhat_gui.models.learning.results import check_seed_count
lazy from mexhat_gui.models.learning.view import LEARNING_VIEW
lazy from mexhat_gui.models.learning.worksheet import LEARNING_WORKSHEET


def _call_jit_functions() -> None:
    """Run a rule of each other group, and another match for its assignment. A map's report needs the map errors."""
    for rule in ("leaky", "som", "gas", "bubble"):
        build_report(LearningScenario.create_validated(params={"rule": rule}), ReportContext())
    build_report(LearningScenario.create_validated(params={"match": "dot"}), ReportContext())


LEARNING_FAMILY = ModelFamily(
    scenario_type=LearningScenario,
    build_report=build_report,
    report_sections=REPORT_SECTIONS,
    load_view=lambda: LEARNING_VIEW,
    load_python_api=lambda: LEARNING_API,
    load_problem=lambda: LEARNING_PROBLEM,
    load_worksheet=lambda: LEARNING_WORKSHEET,
    worksheet_variants=(WorksheetVariant("som", "Self-organizing map", lambda: MAP_WORKSHEET),),
    step_noun="pattern",
    layers=(*INPUT_SPACE_LAYERS, UNLABELED_LAYER, *MAP_LAYERS),
    array_parameters=(INITIAL_WEIGHTS,),
    multi_seed=MultiSeedSpec[LearningScenario](
        help="Learn from N seeds, counting up, and give each one's dead units and error.",
        section_names=SEED_SECTION_NAMES,
        validate_seed_count=lambda scenario, count: check_seed_count(scenario.data, scenario.params, count),
        build_report=build_multi_seed_report,
    ),
    can_predict=True,
    new_stage_fields={"data": {"sample": 1}, "params": {"init": "random"}},
    call_jit_functions=_call_jit_functions,
    migrate_v1=migrate_v1_scenario,
)
