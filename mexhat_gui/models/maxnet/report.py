"""The report of MaxNet."""

from mexhat_gui.core.number_format import format_number, format_unit_list
from mexhat_gui.core.report import Report, ReportContext
from mexhat_gui.models.common.lateral_inhibition.report import build_row_sections, describe_outcome, get_common_fields
from mexhat_gui.models.maxnet.results import MaxNetResult, compute_maxnet_result
from mexhat_gui.models.maxnet.scenario import MaxNetScenario

MAX_LISTED_WINNERS = 20


def build_report(scenario: MaxNetScenario, context: ReportContext) -> Report:
    """Run `scenario` and return its report."""
    result = compute_maxnet_result(scenario, context.progress)
    stride = result.iterations if result.is_abridged else 1
    label = "Winners" if len(result.winners) > 1 else "Winner"
    winners = format_unit_list(result.winners, MAX_LISTED_WINNERS) if result.winners else "none"
    return Report(
        fields={
            **get_common_fields(result),
            "winners": result.winners,
            "epsilon": result.epsilon,
            "iterations": result.iterations,
        },
        sections=build_row_sections(result, stride),
        summary=[describe_outcome(result, stride), f"{label}: {winners} (epsilon {format_number(result.epsilon)})."],
        notes=_list_notes(result, scenario.params.t_max),
    )


def _list_notes(result: MaxNetResult, t_max: int | None) -> list[str]:
    notes, epsilon = [], format_number(result.epsilon)
    if result.outcome == "undecided" and t_max is not None:
        notes.append(f"No winner yet at t_max = {t_max:,}.")
    elif result.outcome == "undecided":
        notes.append(f"No winner yet at the cap of {result.iterations:,} iterations: epsilon {epsilon} is too small.")
    elif not result.winners and result.activations[0].max() <= 0:
        notes.append("There is no winner, because no unit starts above 0.")
    elif not result.winners:
        notes.append(f"There is no winner: epsilon {epsilon} is too large, and the last units silenced each other.")
    if result.is_abridged:
        notes.append(result.describe_abridgement())
    return notes
