"""The form field of one parameter, generated from its spec."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy, QWidget

from mexhat_gui.core.errors import InputError
from mexhat_gui.core.number_format import MINUS_SIGN, format_exact, format_number, round_up_to_nice_number
from mexhat_gui.core.parameter_changes import LENGTH_PARAMETERS
from mexhat_gui.core.parameters import FrozenModel, ParameterSpec, get_choice_name
from mexhat_gui.core.progress import ProgressCallback
from mexhat_gui.core.simulation import Scenario
from mexhat_gui.ui.state.session import NAVIGATION_TIMEOUT_SECONDS, Session
from mexhat_gui.ui.state.worker import Worker
from mexhat_gui.ui.style import appearance
from mexhat_gui.ui.widgets.controls.combo_box import ComboBox
from mexhat_gui.ui.widgets.controls.labels import create_label
from mexhat_gui.ui.widgets.controls.slider import Slider
lazy from mexhat_gui.core.number_expression import parse_expression

# The slider below the title; one line; or one line with only the symbol.
type FieldLayout = Literal["stacked", "row", "symbol"]


def parse_field_value(text: str, value_type: type) -> object:
    """Parse a number with either decimal mark, or an expression. Other text is returned, for validation to reject."""
    compact_text = "".join(text.replace(MINUS_SIGN, "-").split())
    if value_type is int and re.fullmatch(r"\d{1,100}|[1-9]\d{0,2}([.,]\d{3}){1,33}", compact_text):
        return int(re.sub(r"[.,]", "", compact_text))
    try:
        value = parse_expression(text.replace(",", "."))  # with its spaces: "1 1/2" is not 11/2
        if value is None:
            value = float(compact_text.replace(",", "."))
    except ValueError:
        return text
    return int(value) if value_type is int and value.is_integer() else value


@lru_cache(maxsize=64)
def compute_slider_values(start: float, end: float, value_type: type, is_logarithmic: bool) -> list[float]:
    """Return the round values from `start` to `end` at which a slider stops."""
    if is_logarithmic:
        values = [float(f"{value:.2g}") for value in np.geomspace(start, end, 100).tolist()]
    else:
        step = max(round_up_to_nice_number(abs(end - start) / 125), 1 if value_type is int else 0)
        multiples = dict.fromkeys(np.round(np.linspace(start, end, 300) / step).astype(int).tolist())
        values = [start, *(float(f"{step * multiple:.6g}") for multiple in multiples), end]
        values = [value for value in values if min(start, end) <= value <= max(start, end)]
    return list(dict.fromkeys(round(value) if value_type is int else value for value in values))


@dataclass(frozen=True, eq=False)
class ParameterChangeRequest:
    """A request to set a parameter of `scenario`, the period of a run that follows `step`, to `value`."""

    scenario: Scenario
    step: int
    value: object
    gesture: object


class NumberEdit(QLineEdit):
    """A field for a number. `stepped` carries 1 for Up, -1 for Down and 0 for Esc."""

    stepped = Signal(int)
    finished = Signal()  # by Enter or Esc, after which the focus returns to the stage

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(5.2 * appearance.get_font_size(self)), round(1.75 * appearance.get_font_size(self)))

    def commit_text(self) -> None:
        """Apply the pending text, as Enter does."""
        self.editingFinished.emit()
        self.finished.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() == Qt.Key.Key_Space:  # no number contains a space, so the shortcut applies
                self.commit_text()
                return False
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Up else -1)
        elif event.key() == Qt.Key.Key_Escape:
            self.stepped.emit(0)
            self.finished.emit()
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.finished.emit()


class ParameterField(QWidget):
    """Edits a parameter of the stage at `index`, or of the focused one. An invalid value stays, above its error."""

    finished = Signal()

    def __init__(
        self,
        session: Session,
        part: str,
        spec: ParameterSpec,
        index: int | None = None,
        layout: FieldLayout = "stacked",
    ) -> None:
        super().__init__()
        self._index, is_inline = index, layout != "stacked"
        self.session, self.part, self.spec, hints = session, part, spec, spec.hints
        self.title = create_label(hints.symbol or spec.title if layout == "symbol" else f"{spec.title}  {hints.symbol}")
        self.error_label = create_label("", wraps=True)
        self.error_label.setForegroundRole(QPalette.ColorRole.Link)
        self.slider = Slider(spec.title, hints.color_role)
        self.slider.moved.connect(self._apply_slider_fraction)
        self.editor = ComboBox(spec.title) if spec.choices else NumberEdit(spec.title)
        if isinstance(self.editor, ComboBox):
            self.editor.activated.connect(self._apply_choice)
            self.editor.about_to_open.connect(self._revalidate_choices)
        else:
            self.editor.editingFinished.connect(self._apply_text)
            self.editor.stepped.connect(self._step_value)
            self.editor.finished.connect(self._finish_editing)
        range_text = "" if spec.choices else f"<br>It must be {spec.valid_range}."
        if hints.unset_label:
            range_text += f"<br>Left empty, it is {hints.unset_label}."
        self.setToolTip(f"<p>{html.escape(spec.help)}{range_text}</p>")
        self.editor.setAccessibleDescription(spec.help)
        grid = QGridLayout(self)
        grid.setVerticalSpacing(1)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.title, 0, 0)
        grid.addWidget(self.editor, 0, 2, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.slider, *((0, 1, 1, 1) if is_inline else (1, 0, 1, 3)))
        grid.addWidget(self.error_label, 2, 0, 1, 3)
        grid.setColumnStretch(1 if is_inline else 0, 1)
        if layout == "row":  # the sliders of a form are aligned, whatever the length of their titles
            self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.slider.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.setColumnStretch(0, 5)
            grid.setColumnStretch(1, 0 if spec.choices else 3)
        self.error_label.hide()
        self._slider_values: list[float] = []
        self._choices: tuple[str, ...] = ()
        self._choices_key: list[object] | None = None
        self._displayed_state: tuple[Any, ...] = ()
        self._displayed_scenario: Scenario | None = None
        self._worker: Worker[ParameterChangeRequest, Scenario] = Worker(self._build_scenario, self._apply_result)
        self.destroyed.connect(self._worker.close)

    @property
    def index(self) -> int:
        """The index of the edited stage."""
        beat = self.session.current_beat
        return beat.focus if self._index is None else min(self._index, len(beat.stages) - 1)

    @property
    def _scenario(self) -> Scenario:
        return self.session.get_period(self.index)

    @property
    def value(self) -> Any:
        """The parameter's stored value."""
        return getattr(getattr(self._scenario, self.part), self.spec.name)

    @property
    def _effective_value(self) -> Any:
        return self._scenario.get_effective_value(self.part, self.spec.name)

    def _get_state(self, scenario: Scenario) -> tuple[Any, Any, tuple[float, float] | None, tuple[str, ...]]:
        params, name = getattr(scenario, self.part), self.spec.name
        effective_value = scenario.get_effective_value(self.part, name)
        return getattr(params, name), effective_value, params.get_slider_range(name), self._get_choices(params)

    def _get_choices(self, params: FrozenModel) -> tuple[str, ...]:
        """Return the valid choices. Validating each is slow, so a change of a float waits until the list opens."""
        if self.spec.choices:
            key = [value for value in vars(params).values() if not isinstance(value, float)]
            if key != self._choices_key:
                self._choices, self._choices_key = params.get_available_choices(self.spec.name), key
        return self._choices

    def _is_editable(self) -> bool:
        """An edit from the cursor must keep the earlier steps, which the data and the fixed parameters determine."""
        if not self.session.is_edited_from_cursor(self.index):
            return True
        names = (*self._scenario.list_changeable_parameters(), *LENGTH_PARAMETERS)
        return self.part == "params" and self.spec.name in names

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the title or beside the editor acts as one on the editor."""
        if isinstance(self.editor, NumberEdit):
            self.editor.setFocus()
            self.editor.selectAll()

    def _revalidate_choices(self) -> None:
        self._choices_key = None
        self.sync_with_scenario()

    def sync_with_scenario(self) -> None:
        """Refresh, unless the field already shows the scenario's value."""
        self._displayed_scenario = scenario = self._scenario
        self.setEnabled(self._is_editable())
        has_pending_text = isinstance(self.editor, NumberEdit) and self.editor.isModified()
        if self._get_state(scenario) != self._displayed_state or has_pending_text or not self.error_label.isHidden():
            self.refresh()

    def refresh(self) -> None:
        """Show the scenario's value, discarding any pending text and error."""
        self._displayed_scenario = scenario = self._scenario
        spec, self._displayed_state = self.spec, self._get_state(scenario)
        value, effective_value, slider_range, choices = self._displayed_state
        self.error_label.hide()
        self._slider_values = (
            compute_slider_values(*slider_range, spec.value_type, spec.hints.is_logarithmic) if slider_range else []
        )
        self.slider.setVisible(bool(slider_range))
        if slider_range:
            self.slider.set_fraction(
                self._find_slider_index() / (len(self._slider_values) - 1), len(self._slider_values) - 1
            )
        if isinstance(self.editor, ComboBox):
            self.editor.set_choices(
                {choice: spec.get_choice_label(choice) for choice in choices}, get_choice_name(effective_value)
            )
        else:
            unset_text = spec.hints.unset_label if len(spec.hints.unset_label) <= 5 else "auto"
            self.editor.setPlaceholderText(unset_text if effective_value is None else format_number(effective_value))
            self.editor.setText("" if value is None else str(value) if isinstance(value, int) else format_exact(value))
            self.editor.setCursorPosition(0)

    def _find_slider_index(self) -> int:
        value = min(self._effective_value or 0, max(self._slider_values))  # the value may be infinite
        distances = [abs(slider_value - value) for slider_value in self._slider_values]
        return distances.index(min(distances))

    def _request_value(self, value: object, gesture: object = None) -> None:
        """Validate `value` on a worker if that can generate data, which is slow."""
        scenario = self._scenario
        is_fast = self.part == "params" and self.spec.name != "match"
        request = ParameterChangeRequest(scenario, self.session.get_cursor_step(self.index), value, gesture)
        self._worker.submit_request(request, is_synchronous=is_fast)
        self._worker.wait_for_result(NAVIGATION_TIMEOUT_SECONDS)
        self._apply_result()

    def _build_scenario(self, request: ParameterChangeRequest, progress: ProgressCallback) -> Scenario:
        return request.scenario.with_parameter(self.part, self.spec.name, request.value)

    def _apply_result(self) -> None:
        worker, request = self._worker, self._worker.key
        if worker.is_busy or worker.error_message:
            self.error_label.setText("Generating the data…" if worker.is_busy else worker.error_message)
            self.error_label.show()
        elif request and worker.result and request.scenario == self._scenario:
            self._displayed_state = ()  # the text is reformatted even if the value is unchanged
            try:
                self.session.edit_period(self.index, request.step, worker.result, request.gesture)
            except InputError as error:  # the value conflicts with another period of the run
                self.error_label.setText(str(error))
                self.error_label.show()
            else:
                self.sync_with_scenario()
        else:
            self.error_label.hide()

    def _apply_slider_fraction(self, fraction: float) -> None:
        self._request_value(self._slider_values[round(fraction * (len(self._slider_values) - 1))], self.slider.gesture)

    def _step_value(self, direction: int) -> None:
        """Move to the next slider value in `direction`. If `direction` is 0, show the stored value again."""
        current_value = self._effective_value or 0
        candidates = [
            value
            for value in self._slider_values or (current_value - 1, current_value + 1)
            if (value - current_value) * direction > 0
        ]
        if candidates:
            self._request_value(min(candidates) if direction > 0 else max(candidates))
        else:
            self.refresh()

    def _apply_choice(self) -> None:
        assert isinstance(self.editor, ComboBox)
        choice = self.editor.currentData()
        self.refresh()  # so that a rejected choice is not displayed
        if choice != get_choice_name(self.value):
            self._request_value(choice)

    def _apply_text(self) -> None:
        assert isinstance(self.editor, NumberEdit)
        if (
            self.editor.isModified() and self._displayed_scenario == self._scenario
        ):  # discard text typed for another scenario
            self.editor.setModified(False)
            text = self.editor.text().strip()
            self._request_value(
                None if not text and self.spec.hints.unset_label else parse_field_value(text, self.spec.value_type)
            )
            self.editor.setCursorPosition(0)  # show the first digits of a long number

    def _finish_editing(self) -> None:
        if self.error_label.isHidden() or self._worker.is_busy:
            self.finished.emit()
