"""Runs whose parameters change. The changes divide a run into periods, each with a simulation of its own."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from typing import Self

from mexhat_gui.core.simulation import Scenario, SimulationState


class PiecewiseSimulation:
    """The base class of a simulation that can be one period of a run.

    The periods of a run are interchangeable: `advance_state` of each continues across all of them. Every other member
    describes the period's own parameters.
    """

    max_steps: int
    step_cost: float
    has_fixed_phases: bool

    _start_steps: Sequence[int] = (0,)
    _periods: Sequence[Self] = ()  # empty if no parameter changes

    @classmethod
    def link_periods(cls, periods: Iterable[tuple[int, Self]]) -> Self:
        """Join simulations, given with ascending start steps from 0, and return the last that takes a step."""
        (_, first), *later = periods
        later = [(step, simulation) for step, simulation in later if step < first.max_steps]
        if not later:
            return first
        start_steps, simulations = zip((0, first), *later, strict=True)
        step_cost = max(simulation.step_cost for simulation in simulations)
        for simulation in simulations:
            simulation._start_steps, simulation._periods, simulation.step_cost = start_steps, simulations, step_cost
        return later[-1][1]

    @property
    def last_change_step(self) -> int:
        """The step at which the last period starts."""
        return self._start_steps[-1]

    def list_periods(self) -> list[tuple[int, Self]]:
        """Return the start step and the simulation of each period."""
        return list(zip(self._start_steps, self._periods or (self,), strict=True))

    def get_period(self, step: int) -> Self:
        """Return the simulation that takes the step after `step` completed steps."""
        return self._periods[bisect_right(self._start_steps, step) - 1] if self._periods else self

    def split_steps(self, start: int, end: int) -> Iterator[tuple[Self, int]]:
        """Yield the simulation of each period between the steps `start` and `end`, with the step at which it stops."""
        for stop in [*(step for step in self._start_steps if start < step < end), end]:
            yield self.get_period(start), stop
            start = stop


def advance_by_period[SimulationT: PiecewiseSimulation, StateT: SimulationState](
    advance_state: Callable[[SimulationT, StateT, int], StateT],
) -> Callable[[SimulationT, StateT, int], StateT]:
    """Decorate `advance_state`, so that each call of it lies within one period and is made on that period."""

    @wraps(advance_state)
    def advance_across_periods(simulation: SimulationT, state: StateT, step_count: int, /) -> StateT:
        if not simulation._periods:
            return advance_state(simulation, state, step_count)
        for period, stop in simulation.split_steps(state.step, state.step + step_count):
            state = advance_state(period, state, stop - state.step)
            if state.step < stop:
                break
        return state

    return advance_across_periods


def create_by_period[ScenarioT: Scenario, SimulationT: PiecewiseSimulation](
    create_simulation: Callable[[ScenarioT], SimulationT],
) -> Callable[[ScenarioT], SimulationT]:
    """Decorate `create_simulation`, so that it applies `parameter_changes`.

    The result is the last period, since a report describes the end of the run under the parameters in force there.
    """

    @wraps(create_simulation)
    def create_linked_simulations(scenario: ScenarioT) -> SimulationT:
        periods = [(step, create_simulation(period)) for step, period in scenario.list_periods()]
        return periods[0][1].link_periods(periods)

    return create_linked_simulations
