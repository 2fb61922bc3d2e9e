"""The simulation of a shunting net."""

from typing import NamedTuple

import numpy as np

from mexhat_gui.core.arrays import FloatArray
from mexhat_gui.core.simulation import Trace
from mexhat_gui.models.common.dynamics.simulation import DynamicsSimulation, DynamicsState
from mexhat_gui.models.shunting.dynamics import Feedback, ShuntingConfig, integrate_net
from mexhat_gui.models.shunting.parameters import ShuntingParameters

UNIT_OPERATION_COUNT = 12  # in one step
MAX_TRACE_COLUMN_COUNT = 400
ACTIVE_FRACTION = 1e-3


class ShuntingTerms(NamedTuple):
    """The quantities of one step, for each unit."""

    activations: FloatArray
    inputs: FloatArray
    feedback: FloatArray
    excitation: FloatArray
    inhibition: FloatArray
    rates: FloatArray  # G
    targets: FloatArray  # x*, which is x where G is 0
    new_activations: FloatArray


class ShuntingSimulation(DynamicsSimulation):
    """Exponential steps of Grossberg's equation, from the activations `start`."""

    PHASE_NAMES = ("Feedback", "Excite and inhibit", "Update")

    def __init__(self, start: FloatArray, params: ShuntingParameters) -> None:
        input_steps = params.steps if params.input_steps is None else params.input_steps
        switch_steps = [] if params.inputs is None else [input_steps]
        super().__init__(start, params.steps, UNIT_OPERATION_COUNT * len(start), switch_steps)
        self.params = params
        column_count = min(len(start), MAX_TRACE_COLUMN_COUNT)
        self._column_starts = np.arange(column_count) * len(start) // column_count
        self._no_inputs = np.zeros(len(start))
        self.inputs = self._no_inputs if params.inputs is None else params.inputs.array.copy()
        self.config = ShuntingConfig(
            feedback=Feedback[params.feedback.upper()],
            gain=params.gain,
            knee=params.knee,
            input_inhibits=params.input_inhibits,
            decay=params.decay,
            upper_bound=params.upper_bound,
            lower_bound=params.lower_bound,
            time_step=params.time_step,
        )

    def get_inputs(self, step: int) -> FloatArray:
        """Return I in the update that follows `step` completed steps."""
        return self.inputs if self.params.input_steps is None or step < self.params.input_steps else self._no_inputs

    def integrate_period(self, state: DynamicsState, step_count: int, history: FloatArray) -> FloatArray:
        """Return the activations `step_count` steps after `state`, under constant inputs."""
        return self._run_period(state, step_count, history)[0]

    def compute_terms(self, state: DynamicsState) -> ShuntingTerms:
        """Return the quantities of the step that starts from `state`."""
        updated, feedback, inhibition = self._run_period(state, 1, self.no_history)
        params, inputs = self.params, self.get_inputs(state.step)
        excitation = inputs + feedback
        rates = params.decay + excitation + inhibition
        drives = params.upper_bound * excitation + params.lower_bound * inhibition
        targets = np.divide(drives, rates, out=state.values.copy(), where=rates > 0)
        return ShuntingTerms(state.values, inputs, feedback, excitation, inhibition, rates, targets, updated)

    def get_trace(self, state: DynamicsState) -> Trace:
        """Return the lowest and the highest activation, and then the highest of each equal share of the units."""
        columns = np.maximum.reduceat(state.values, self._column_starts)
        return Trace(np.concatenate([[state.values.min(), columns.max()], columns]))

    def find_active_units(self, activations: FloatArray) -> list[int]:
        """Return the units above ACTIVE_FRACTION of the greatest activation, now or at the start."""
        units: list[int] = np.flatnonzero(activations > self.get_activity_threshold(activations)).tolist()
        return units

    def get_activity_threshold(self, activations: FloatArray) -> float:
        """Return the activation that an active unit exceeds. Decay is exponential, so no unit reaches 0 exactly."""
        return ACTIVE_FRACTION * max(0.0, float(activations.max()), float(self.start.max()))

    def _run_period(
        self, state: DynamicsState, step_count: int, history: FloatArray
    ) -> tuple[FloatArray, FloatArray, FloatArray]:
        activations, feedback, inhibition = state.values.copy(), np.empty(self.unit_count), np.empty(self.unit_count)
        integrate_net(step_count * self.step_cost)(
            self.config, self.get_inputs(state.step), step_count, activations, feedback, inhibition, history
        )
        return activations, feedback, inhibition
