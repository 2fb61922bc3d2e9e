"""The session: the open lesson, the displayed beat, and the undo history. Every change goes through it.

In editing mode `current_beat` always equals the selected beat. Outside it, changes to `current_beat` are temporary.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from threading import current_thread, main_thread

from PySide6.QtCore import QObject, Signal

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.core.simulation import Scenario
from mexhat_gui.document.edits import replace_beat
from mexhat_gui.document.lesson import Beat, BeatIndex, Lesson, Stage
from mexhat_gui.ui.state.frame import StageFrame, compute_frame, is_cheap_frame
from mexhat_gui.ui.state.undo_history import UndoHistory
from mexhat_gui.ui.state.worker import Worker

EDIT_TIMEOUT_SECONDS = 0.02  # how long an edit blocks for its frame
NAVIGATION_TIMEOUT_SECONDS = 0.08  # longer, because the previous scene's frames cannot be shown meanwhile


@dataclass(eq=False)
class LessonOrigin:
    """A lesson's file, and its content when it was last opened or saved."""

    path: Path | None
    saved_lesson: Lesson | None


@dataclass(frozen=True, eq=False)
class SessionState:
    """An immutable snapshot of the session, as the undo history stores it."""

    origin: LessonOrigin
    lesson: Lesson
    beat_index: BeatIndex
    current_beat: Beat  # the beat at `beat_index`, with any temporary changes
    is_editing: bool = False  # part of the state, so that undoing a lesson edit returns to editing mode

    @property
    def persistent_content(self) -> tuple[object, ...]:
        """The values that determine whether there are unsaved changes."""
        return self.lesson, self.current_beat.scenarios, self.origin.saved_lesson, self.origin.path


class Session(QObject):
    """Holds the `state`, and computes a frame for each stage on the workers in `stage_runs`."""

    changed = Signal()
    edited = Signal()  # any change except a cursor move, which playback makes in every frame
    history_restored = Signal()  # after undo or redo
    parameter_change_recorded = Signal()  # an edit applied from a stage's cursor
    message_posted = Signal(str)  # a message for the notification bar

    def __init__(self, lesson: Lesson, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.stage_runs: list[Worker[Stage, StageFrame]] = []
        self.tool = "move"
        self.edits_from_cursor = False  # whether a parameter changes from the displayed step, or for the whole run
        self.is_presenting = False
        self._suspended_origin: LessonOrigin | None = None  # of the lesson being edited when presenting started
        self._recorded_playback: object = None  # the playback that has an undo step already
        self.state = SessionState(LessonOrigin(None, lesson), lesson, BeatIndex(), lesson.get_beat(BeatIndex()))
        self._history = UndoHistory(
            self.state, lambda before, after: before.persistent_content == after.persistent_content, self
        )
        self._apply_state(self.state, NAVIGATION_TIMEOUT_SECONDS)

    @property
    def lesson(self) -> Lesson:
        """The open lesson."""
        return self.state.lesson

    @property
    def beat_index(self) -> BeatIndex:
        """The index of the selected beat."""
        return self.state.beat_index

    @property
    def current_beat(self) -> Beat:
        """The displayed beat, with any temporary changes."""
        return self.state.current_beat

    @property
    def is_editing(self) -> bool:
        """Whether editing mode is on."""
        return self.state.is_editing

    @property
    def has_stage(self) -> bool:
        """Whether the displayed beat has a stage."""
        return bool(self.current_beat.stages)

    @property
    def focused_stage(self) -> Stage:
        """The stage that the parameter panel edits. Requires `has_stage`."""
        return self.current_beat.stages[self.current_beat.focus]

    @property
    def playback_stage_indices(self) -> list[int]:
        """The indices of the stages that playback moves."""
        beat = self.current_beat
        return [index for index in range(len(beat.stages)) if index == beat.focus or (beat.together and not beat.alone)]

    @property
    def has_scenario_changes(self) -> bool:
        """Whether a displayed scenario differs from the selected beat's."""
        return self.current_beat.scenarios != self.lesson.get_beat(self.beat_index).scenarios

    @property
    def has_view_changes(self) -> bool:
        """Whether `current_beat` differs from the selected beat, even by a cursor or a layer. The focus is ignored."""
        beat = self.lesson.get_beat(self.beat_index)
        names = "stages", "alone", "grain", "explain", "precise"
        return any(getattr(self.current_beat, name) != getattr(beat, name) for name in names)

    @property
    def is_unsaved(self) -> bool:
        """Whether closing would lose a change to the lesson or to a displayed scenario."""
        return self.has_scenario_changes or self.lesson != self.state.origin.saved_lesson

    @property
    def is_busy(self) -> bool:
        """Whether any stage's frame is being computed."""
        return any(worker.is_busy for worker in self.stage_runs)

    def get_frame(self, index: int | None = None) -> StageFrame | None:
        """Return the latest frame of the stage at `index`, or of the focused one. None if its scenario is outdated."""
        if not self.has_stage:
            return None
        index = self.current_beat.focus if index is None else index
        frame = self.stage_runs[index].result
        return frame if frame and frame.stage.scenario == self.current_beat.stages[index].scenario else None

    def set_current_beat(self, beat: Beat, gesture: object = None) -> None:
        """Display `beat`. Outside editing mode only a change of scenario is an undo step, one for each `gesture`."""
        if beat == self.current_beat:
            return
        if self.is_editing or beat.scenarios != self.current_beat.scenarios:
            self._push_state(self._build_state(beat), gesture)
        else:
            self._apply_state(self._build_state(beat))

    def replace_stages(self, stages: dict[int, Stage], gesture: object = None) -> None:
        """Replace the stages at the indices that are the keys of `stages`."""
        self.set_current_beat(self._build_beat(stages), gesture)

    def move_cursors(self, stages: dict[int, Stage], gesture: object = None) -> None:
        """Like `replace_stages`, for stages in which only the cursor has changed."""
        if self.is_editing:
            self.replace_stages(stages, gesture)
        elif (beat := self._build_beat(stages)) != self.current_beat:
            self._apply_state(self._build_state(beat), is_edit=False)

    def show_playback_frame(self, stages: dict[int, Stage], playback: object) -> None:
        """Like `move_cursors`, without waiting for the frames. In editing mode each `playback` is one undo step."""
        if (beat := self._build_beat(stages)) == self.current_beat:
            return
        state = self._build_state(beat)
        if self.is_editing and playback is not self._recorded_playback:
            self._recorded_playback = playback
            self._push_state(state, timeout=0)
            return
        if self.is_editing:
            self._history.amend(state)  # a push would split a drag made during playback into a step for each frame
        self._apply_state(state, timeout=0, is_edit=False)

    def end_playback(self) -> None:
        """Emit `edited` once for the playback frames that changed the lesson."""
        if self._recorded_playback is not None:
            self._recorded_playback = None
            self.edited.emit()

    def update_stage_view(self, **changes: object) -> None:
        """Apply `changes` to the fields of the focused stage."""
        self.replace_stages({self.current_beat.focus: self.focused_stage.copy_with(**changes)})

    def edit_scenario(self, scenario: Scenario, gesture: object = None, index: int | None = None) -> None:
        """Set the scenario of the stage at `index`, or of the focused stage."""
        index = self.current_beat.focus if index is None else index
        self.replace_stages({index: self.current_beat.stages[index].copy_with(scenario=scenario)}, gesture)

    def get_cursor_step(self, index: int) -> int:
        """Return the completed steps of the stage at `index`, limited to the length of its latest computed run."""
        step, frame = self.current_beat.stages[index].step, self.stage_runs[index].result
        return min(step, frame.timeline.step_count) if frame else step

    def get_period(self, index: int) -> Scenario:
        """Return the scenario of the stage at `index`, with the parameters that its next step uses."""
        scenario = self.current_beat.stages[index].scenario
        return scenario.get_period(self.get_cursor_step(index)) if scenario.parameter_changes else scenario

    def is_edited_from_cursor(self, index: int) -> bool:
        """Return whether an edit of a parameter of the stage at `index` keeps the steps before its cursor."""
        scenario = self.current_beat.stages[index].scenario
        return self.edits_from_cursor and self.get_cursor_step(index) > 0 and scenario.fixed_parameters is not None

    def edit_period(self, index: int, step: int, edited: Scenario, gesture: object = None) -> None:
        """Apply `edited`, which is a modified `get_period(step)` of the scenario of the stage at `index`."""
        stage, from_step = self.current_beat.stages[index], self.is_edited_from_cursor(index)
        scenario, frame = stage.scenario.with_period(step, edited, from_step), self.get_frame(index)
        if from_step and scenario.parameter_changes != stage.scenario.parameter_changes:
            self.parameter_change_recorded.emit()
            stage = stage.copy_with(step=self.get_cursor_step(index))  # the change may lengthen the run
            if frame and step >= frame.timeline.simulation.max_steps:
                self.message_posted.emit("The run ends here. Make it longer to see the effect of this change.")
        self.replace_stages({index: stage.copy_with(scenario=scenario)}, gesture)

    def set_edits_from_cursor(self, is_enabled: bool) -> None:
        """Set whether a parameter changes from the displayed step, or for the whole run."""
        self.edits_from_cursor = is_enabled
        self.edited.emit()

    def open_detail(self, detail: str) -> None:
        """Open `detail` in the focused stage, or close it if "". With over two stages, this maximizes the stage."""
        beat = self._build_beat({self.current_beat.focus: self.focused_stage.copy_with(detail=detail)})
        self.set_current_beat(beat.copy_with(alone=bool(detail)) if len(beat.stages) > 2 else beat)

    def focus_stage(self, index: int) -> None:
        """Focus the stage at `index`."""
        self.set_current_beat(self.current_beat.copy_with(focus=index), "focus")

    def select_tool(self, tool: str) -> None:
        """Set the tool that the pointer uses in plots."""
        self.tool = tool
        self.edited.emit()

    def go_to_beat(self, beat_index: BeatIndex, beat: Beat | None = None) -> None:
        """Select `beat_index`, and display `beat` or else the stored beat. Undo restores temporary changes."""
        self._history.end_gesture()
        self._discard_changes_and_apply(
            replace(self.state, beat_index=beat_index, current_beat=beat or self.lesson.get_beat(beat_index))
        )

    def start_editing(self) -> None:
        """Enter editing mode on the selected beat as it is stored. Undo restores discarded temporary changes."""
        self._history.end_gesture()
        self._discard_changes_and_apply(
            replace(self.state, current_beat=self.lesson.get_beat(self.beat_index), is_editing=True)
        )

    def stop_editing(self) -> None:
        """Leave editing mode, without changing the lesson or the displayed beat."""
        self._apply_state(replace(self.state, is_editing=False))

    def start_presenting(self) -> None:
        """Suspend editing mode, and block undo and redo of earlier changes, which could alter or close the lesson."""
        self.is_presenting = True
        self._suspended_origin = self.state.origin if self.is_editing else None
        self._history.set_barrier(True)
        self.stop_editing()

    def stop_presenting(self) -> None:
        """Resume a suspended editing mode, unless that would discard a temporary change of scenario."""
        was_editing = self._suspended_origin is self.state.origin
        self.is_presenting, self._suspended_origin = False, None
        self._history.set_barrier(False)
        if was_editing and self.has_scenario_changes:
            self.message_posted.emit(
                "What you changed while presenting is temporary, so editing is off. F2 resumes it."
            )
        elif was_editing:
            self.start_editing()

    def edit_lesson(self, lesson: Lesson, beat_index: BeatIndex, gesture: object = None) -> None:
        """Replace the lesson by an edited one, and select the beat at `beat_index`."""
        state = replace(self.state, lesson=lesson, beat_index=beat_index, current_beat=lesson.get_beat(beat_index))
        if (lesson, beat_index, state.current_beat) != (self.lesson, self.beat_index, self.current_beat):
            self._push_state(state, gesture, NAVIGATION_TIMEOUT_SECONDS)

    def open_lesson(
        self, lesson: Lesson, origin: LessonOrigin, beat_index: BeatIndex | None = None, is_editing: bool = False
    ) -> None:
        """Replace the open lesson. `is_editing` is ignored while presenting."""
        beat_index, is_editing = beat_index or BeatIndex(), is_editing and not self.is_presenting
        self._push_state(
            SessionState(origin, lesson, beat_index, lesson.get_beat(beat_index), is_editing),
            timeout=NAVIGATION_TIMEOUT_SECONDS,
        )

    def mark_saved(self, lesson: Lesson) -> None:
        """Adopt `lesson`, which has just been saved. The display does not change, so this is no undo step."""
        self._apply_state(replace(self.state, lesson=lesson))

    @property
    def can_undo(self) -> bool:
        """Whether `undo` would have an effect."""
        return self._history.get_undo_change() is not None

    @property
    def can_redo(self) -> bool:
        """Whether `redo` would have an effect."""
        return self._history.get_redo_change() is not None

    def undo(self) -> None:
        """Revert the last change."""
        if change := self._history.get_undo_change():
            if change.before.origin is not change.after.origin:
                self._history.amend(self.state)  # redo reopens the lesson at the beat where it was left
            self._restore_state(self._history.undo(), change.after)

    def redo(self) -> None:
        """Repeat the last reverted change."""
        if change := self._history.get_redo_change():
            self._restore_state(self._history.redo(), change.before)

    def clear_undo_history(self) -> None:
        """Clear the undo history."""
        self._history.clear()
        self.edited.emit()

    @contextmanager
    def report_input_errors(self) -> Iterator[None]:
        """Catch an InputError, and post its message."""
        try:
            yield
        except InputError as error:
            self.message_posted.emit(str(error))

    def wait_for_frames(self, timeout_seconds: float) -> None:
        """Block until each stage's frame is computed, or its job has run for `timeout_seconds`."""
        try:
            for worker in self.stage_runs:
                worker.wait_for_result(timeout_seconds)
        finally:
            self.changed.emit()

    def close(self) -> None:
        """Cancel the stages' workers."""
        for worker in self.stage_runs:
            worker.close()

    def _build_beat(self, stages: dict[int, Stage]) -> Beat:
        return self.current_beat.copy_with(
            stages=[stages.get(index, stage) for index, stage in enumerate(self.current_beat.stages)]
        )

    def _build_state(self, beat: Beat) -> SessionState:
        lesson = replace_beat(self.lesson, self.beat_index, beat) if self.is_editing else self.lesson
        return replace(self.state, lesson=lesson, current_beat=beat)

    def _discard_changes_and_apply(self, state: SessionState) -> None:
        """Apply `state`, as an undo step if it discards a temporary change of scenario."""
        if self.has_scenario_changes:
            self._push_state(state, timeout=NAVIGATION_TIMEOUT_SECONDS)
        else:
            self._apply_state(state, NAVIGATION_TIMEOUT_SECONDS)

    def _restore_state(self, target: SessionState, source: SessionState) -> None:
        """Apply an undo or redo from `source` to `target`. For a temporary change, a cursor that has moved stays."""
        current = self.state
        structures = {
            (id(state.lesson), state.beat_index, len(state.current_beat.stages)) for state in (current, target, source)
        }
        if not target.is_editing and len(structures) == 1 and current.current_beat != source.current_beat:
            pairs = zip(current.current_beat.stages, target.current_beat.scenarios, strict=True)
            stages = [stage.copy_with(scenario=scenario) for stage, scenario in pairs]
            target = replace(target, current_beat=current.current_beat.copy_with(stages=stages))
        self._apply_state(target, NAVIGATION_TIMEOUT_SECONDS)
        self.history_restored.emit()

    def _push_state(self, state: SessionState, gesture: object = None, timeout: float = EDIT_TIMEOUT_SECONDS) -> None:
        self._history.push(self.state, state, gesture)
        self._apply_state(state, timeout)

    def _apply_state(self, state: SessionState, timeout: float = EDIT_TIMEOUT_SECONDS, is_edit: bool = True) -> None:
        if (state.origin, state.beat_index) != (self.state.origin, self.beat_index):
            self.tool = "move"  # the presentation view has no toolbar, so a click must not use a hidden tool
            self.edits_from_cursor = False
        previous_scenarios, self.state, stages = self.current_beat.scenarios, state, state.current_beat.stages
        while len(self.stage_runs) > len(stages):
            self.stage_runs.pop().close()
        while len(self.stage_runs) < len(stages):
            self.stage_runs.append(self._create_stage_worker())
        try:
            for index, (worker, stage) in enumerate(zip(self.stage_runs, stages, strict=True)):
                worker.submit_request(
                    stage,
                    interrupt=previous_scenarios[index : index + 1] != (stage.scenario,),
                    is_synchronous=is_cheap_frame(stage, worker.result),
                )
            for worker in self.stage_runs:
                worker.wait_for_result(timeout)
        finally:
            if is_edit:
                self.edited.emit()
            self.changed.emit()

    def _create_stage_worker(self) -> Worker[Stage, StageFrame]:
        def compute_stage_frame(stage: Stage, progress: ProgressCallback) -> StageFrame:
            return compute_frame(stage, worker.result, progress, requires_cheap_run=current_thread() is main_thread())

        worker: Worker[Stage, StageFrame] = Worker(compute_stage_frame, self.changed.emit)
        return worker
