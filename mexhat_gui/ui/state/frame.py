"""A stage frame: everything that the window and the exports draw for one stage at its cursor, for any model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mexhat_gui.core.explanation import Explanation
from mexhat_gui.core.jit import estimate_seconds
from mexhat_gui.core.number_format import significant_digit_limit
from mexhat_gui.core.parameters import FrozenModel
from mexhat_gui.core.plot_data.base import PlotData
from mexhat_gui.core.progress import ProgressCallback, ignore_progress
from mexhat_gui.core.run_frame import AnyRunFrame
from mexhat_gui.core.simulation import AnySimulation, Scenario, SimulationState
from mexhat_gui.core.threads import ThreadCancelled
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.core.view_spec import AnyDetailSpec, AnyEditContext, AnyViewSpec
from mexhat_gui.document.lesson import Stage, StepGranularity
from mexhat_gui.models.registry import get_family
lazy from mexhat_gui.core.plot_edits import EditContext, PlotEdit, StageUpdate

MAX_SYNCHRONOUS_SEEK_SECONDS = 0.002
MAX_SYNCHRONOUS_RUN_SECONDS = 0.01  # an edit waits longer than this for a worker in any case
MAX_SYNCHRONOUS_INPUT_COUNT = 100  # the projection of longer patterns can be slow, and cannot be cancelled
PRESENTATION_DIGITS = 3

type AnyTimeline = Timeline[SimulationState]


@dataclass(frozen=True, eq=False, kw_only=True)
class StageFrame:
    """The result of `compute_frame`."""

    stage: Stage
    view: AnyViewSpec
    run_frame: AnyRunFrame  # the argument for the functions of `view` and `detail`
    tick: int
    phase_names: tuple[str, ...]  # of the displayed step; at tick 0, of the first step
    next_phase_name: str  # empty at the end of the run
    plots: tuple[PlotData, ...]

    @cached_property
    def explanation(self) -> Explanation:
        """The explanation with all digits. A view needs either this or `rounded_explanation`, so both are lazy."""
        with significant_digit_limit.set(0):
            return self.view.explain_step(self.run_frame)

    @cached_property
    def rounded_explanation(self) -> Explanation:
        """`explanation` with PRESENTATION_DIGITS significant digits."""
        with significant_digit_limit.set(PRESENTATION_DIGITS):
            return self.view.explain_step(self.run_frame)

    @property
    def timeline(self) -> AnyTimeline:
        """The run, which all frames of one scenario share."""
        return self.run_frame.timeline

    @property
    def step(self) -> int:
        """The number of completed steps."""
        return self.run_frame.step

    @property
    def phase(self) -> int:
        """The index of the displayed phase in `phase_names`, or −1 at the start of the run."""
        return self.run_frame.transition.phase

    @property
    def unit(self) -> int:
        """The index of the unit that the explanation is about."""
        return self.run_frame.selected_unit

    @property
    def input_count(self) -> int:
        """The length of the vectors in the explanation, or 1 if it has only scalars."""
        return self.stage.scenario.data.input_count

    @property
    def skipped_events(self) -> Sequence[FrozenModel]:
        """The scenario's events that do not fit its present data and parameters."""
        return self.view.get_skipped_events(self.run_frame.simulation)

    @property
    def detail(self) -> AnyDetailSpec | None:
        """The stage's open detail, if the scenario has it."""
        spec = next((spec for spec in self.view.details if spec.name == self.stage.detail), None)
        return spec if spec and spec.is_available(self.stage.scenario) else None

    @property
    def step_noun(self) -> str:
        """What one step is called: "iteration" or "pattern"."""
        return get_family(self.stage.scenario).step_noun

    def list_change_fractions(self) -> list[float]:
        """Return the position in the run, from 0 to 1, of each step at which a parameter changes."""
        steps, step_count = [step for step, _ in self.stage.scenario.list_periods()[1:]], self.timeline.step_count
        return [step / step_count for step in steps if step <= step_count]

    def create_edit_context(
        self, scenario: Scenario, is_presenting: bool = False, steps_by_phase: bool = False
    ) -> AnyEditContext:
        """Return the context for a gesture that began on this frame. `scenario` includes its earlier edits."""
        return EditContext(
            scenario=scenario, frame=self.run_frame, is_presenting=is_presenting, steps_by_phase=steps_by_phase
        )

    def apply_edit(self, context: AnyEditContext, edit: PlotEdit) -> StageUpdate:
        """Return the update for an edit of `plots`. It is empty if the stage now holds another family's scenario."""
        if context.scenario.model != self.stage.scenario.model:
            return StageUpdate()
        return self.view.apply_edit(context, edit)

    def format_counter(self, is_short: bool = False) -> str:
        """Return the labeled step counter. `is_short` omits the run's length and shortens the label."""
        total = "" if is_short else f" / {self.timeline.step_count:,}"
        if self.step_noun == "iteration":
            return f"t = {self.step:,}{total}"
        return f"{'step' if is_short else 'pattern'} {self.run_frame.transition.after.step:,}{total}"

    def describe_next_step(self, granularity: StepGranularity) -> str:
        """Return the label of the button that steps forward."""
        if self.tick == self.timeline.last_tick:
            return self.view.get_end_label(self.run_frame)
        if granularity == "phase":
            return self.next_phase_name
        return "Next epoch" if granularity == "epoch" and self.step_noun == "pattern" else f"Next {self.step_noun}"


def compute_frame(
    stage: Stage,
    previous_frame: StageFrame | None = None,
    progress: ProgressCallback = ignore_progress,
    requires_cheap_run: bool = False,
) -> StageFrame:
    """Return the frame of `stage`. The timeline of `previous_frame` is reused if the scenarios are equal.

    If `requires_cheap_run`, raise ThreadCancelled in place of computing a new run that is too long for the GUI thread.
    """
    scenario, view = stage.scenario, get_family(stage.scenario).load_view()
    if previous_frame and previous_frame.stage.scenario == scenario:
        timeline = previous_frame.timeline
    else:
        simulation = view.create_simulation(scenario)
        if requires_cheap_run and not _is_cheap_run(simulation):
            raise ThreadCancelled
        timeline = Timeline(simulation, progress)
    tick = timeline.clamp_tick(get_cursor_tick(stage, timeline))
    run_frame = view.compute_run_frame(
        scenario, timeline, tick, progress, selected_unit=stage.unit, layers=stage.layers, detail=stage.detail
    )
    step, phase = timeline.get_cursor(tick)
    phase_names = timeline.get_phase_names(run_frame.transition.before.step, progress)
    next_phase_name = ""
    if tick < timeline.last_tick:
        next_phase_name = phase_names[phase] if phase else timeline.get_phase_names(step, progress)[0]
    return StageFrame(
        stage=stage,
        view=view,
        run_frame=run_frame,
        tick=tick,
        phase_names=phase_names,
        next_phase_name=next_phase_name,
        plots=view.build_plots(run_frame),
    )


def is_cheap_frame(stage: Stage, previous_frame: StageFrame | None) -> bool:
    """Return whether the frame of `stage` is expected to take less time than a switch of thread is worth."""
    if previous_frame is None:
        return False
    timeline, scenario, previous_scenario = previous_frame.timeline, stage.scenario, previous_frame.stage.scenario
    if scenario != previous_scenario:
        return _is_cheap_run(timeline.simulation) and _has_cheap_data(scenario, previous_scenario)
    seek_cost = timeline.estimate_seek_cost(timeline.get_cursor(get_cursor_tick(stage, timeline) - 1).step)
    frame_cost = timeline.simulation.step_cost + timeline.simulation.metrics_cost
    return estimate_seconds(seek_cost + frame_cost) < MAX_SYNCHRONOUS_SEEK_SECONDS


def _is_cheap_run(simulation: AnySimulation) -> bool:
    cost = (simulation.max_steps + 1) * simulation.step_cost + simulation.metrics_cost
    return estimate_seconds(cost) < MAX_SYNCHRONOUS_RUN_SECONDS


def _has_cheap_data(scenario: Scenario, cheap_scenario: Scenario) -> bool:
    """A simulation's costs exclude preparing its data, so that must be known to be quick."""
    data, cheap_data = scenario.data, cheap_scenario.data
    if scenario.model != cheap_scenario.model or cheap_data.input_count > MAX_SYNCHRONOUS_INPUT_COUNT:
        return False
    if data.values is None or cheap_data.values is None:
        return data == cheap_data
    return data.values.array.shape == cheap_data.values.array.shape


def get_cursor_tick(stage: Stage, timeline: AnyTimeline) -> int:
    """Return the tick of the stage's cursor. A cursor past the end maps to the end, but is kept for a longer run."""
    return timeline.get_tick(stage.step, stage.phase)


def with_cursor_at_tick(stage: Stage, timeline: AnyTimeline, tick: int) -> Stage:
    """Return `stage` with its cursor at `tick`."""
    step, phase = timeline.get_cursor(tick)
    return stage if (step, phase) == (stage.step, stage.phase) else stage.copy_with(step=step, phase=phase)
