"""The interfaces of a run: an immutable Scenario determines a Simulation, which maps each state to the next."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Annotated, ClassVar, NamedTuple, Protocol, Self, cast

from pydantic import Field, model_validator

from mexhat_gui.core.arrays import FloatArray, IntArray
from mexhat_gui.core.data_source import DataSource, ScalingSuggestion
from mexhat_gui.core.errors import InputError
from mexhat_gui.core.parameter_changes import LENGTH_PARAMETERS, MAX_CHANGE_COUNT, ParameterChange
from mexhat_gui.core.parameters import FrozenModel, ParameterHints, get_parameter_specs
from mexhat_gui.core.progress import ProgressCallback

MAX_OPERATION_COUNT = 1e12  # multiplications in one run, which take several minutes


class SimulationState(Protocol):
    """An immutable snapshot from which a run can continue."""

    @property
    def step(self) -> int:
        """The number of completed steps."""

    @property
    def nbytes(self) -> int:
        """The approximate memory size, which limits the number of checkpoints."""


@dataclass(frozen=True, eq=False)
class Transition[StateT: SimulationState]:
    """One phase of the step from `before` to `after`. At the start of a run, `phase` is −1 and `before` is `after`."""

    before: StateT
    after: StateT
    phase: int
    is_complete: bool  # whether `phase` is the step's last

    @property
    def displayed_state(self) -> StateT:
        """The state to draw: `after` once the step is complete, and `before` until then."""
        return self.after if self.is_complete else self.before


class Trace(NamedTuple):
    """The small summary of a state from which trails and histories are drawn."""

    values: FloatArray
    unit_ids: IntArray | None = None  # if the number of units varies: a permanent id for each row of `values`


class AnySimulation(Protocol):
    """The members of a simulation that do not depend on its state type. Costs count innermost loop iterations."""

    max_steps: int
    step_cost: float
    metrics_cost: float  # of one call of `compute_metrics`
    has_fixed_phases: bool  # whether `get_phase_names` returns the same names for all arguments

    def get_epoch_boundaries(self, step_count: int) -> Sequence[int]:
        """Return the steps at which epochs begin or end, from 0 to `step_count` inclusive."""


class Simulation[StateT: SimulationState, MetricsT = object](AnySimulation, Protocol):
    """The dynamics of one scenario."""

    def create_initial_state(self) -> StateT:
        """Return the state at step 0."""

    def advance_state(self, state: StateT, step_count: int, /) -> StateT:
        """Return the state `step_count` steps after `state`, or the final state if the run ends earlier."""

    def get_phase_names(self, before: StateT, after: StateT) -> tuple[str, ...]:
        """Return the name of each phase of the step from `before` to `after`. A step has at least one phase."""

    def get_trace(self, state: StateT) -> Trace | None:
        """Return the trace of `state`, or always None if the model draws nothing from earlier steps."""

    def compute_metrics(self, transition: Transition[StateT], progress: ProgressCallback, /) -> MetricsT:
        """Return the results for the displayed state that need a pass over all the data."""


class Scenario(FrozenModel):
    """A model's data, parameters, seed and events. Every valid scenario can be run.

    The methods have defaults for a model whose parameters do not depend on its data.
    """

    title: ClassVar[str]
    # The parameters that define the state or its start, and so cannot change during a run. If None, none can change.
    fixed_parameters: ClassVar[frozenset[str] | None] = None

    model: str
    data: DataSource
    params: FrozenModel
    seed: Annotated[
        int,
        Field(ge=0, le=2**32 - 1, title="Seed", description="The same seed gives the same random choices."),
        ParameterHints("Run"),
    ] = 0
    parameter_changes: tuple[ParameterChange, ...] = ()

    @model_validator(mode="after")
    def _validate_parameter_changes(self) -> Self:
        """Validate each period, and store the changes in order, with the values as the parameters hold them."""
        if not self.parameter_changes:
            return self
        if len(self.parameter_changes) > MAX_CHANGE_COUNT:
            raise InputError(f"parameter_changes must have at most {MAX_CHANGE_COUNT} items")
        changes = {(change.step, change.name): change for change in self.parameter_changes}
        if len(changes) < len(self.parameter_changes):
            raise InputError("parameter_changes must not set one parameter twice at the same step")
        for _, name in changes:
            if name not in (names := self.list_changeable_parameters()):
                raise InputError(f"{name[:40]!r} cannot change during a run; these can: {', '.join(names) or 'none'}")
        self.__dict__["parameter_changes"] = tuple(changes[key] for key in sorted(changes))
        self.__dict__["parameter_changes"] = tuple(
            change.copy_with(value=getattr(self.get_period(change.step).params, change.name))
            for change in self.parameter_changes
        )
        return self

    @classmethod
    def list_changeable_parameters(cls) -> list[str]:
        """Return the names in `params` that `parameter_changes` can set."""
        if cls.fixed_parameters is None:
            return []
        specs = get_parameter_specs(cast(type[FrozenModel], cls.model_fields["params"].annotation))
        return [name for name in specs if name not in cls.fixed_parameters | LENGTH_PARAMETERS]

    @cached_property
    def _periods(self) -> list[tuple[int, Self]]:
        periods = [(0, period := self.copy_with(parameter_changes=()))]
        for step, changes in groupby(self.parameter_changes, lambda change: change.step):
            try:
                params = period.params.copy_with(**{change.name: change.value for change in changes})
                period = period.with_changed_parameters(params)
            except InputError as error:
                raise InputError(f"from step {step:,}, {error}") from None
            periods.append((step, period))
        return periods

    def with_changed_parameters(self, params: FrozenModel) -> Self:
        """Return the period that follows this one. Raise InputError if a run cannot continue under `params`."""
        return self.copy_with(params=params)

    def list_periods(self) -> list[tuple[int, Self]]:
        """Return each step at which the parameters change, from 0, with a scenario that holds them and no changes."""
        return self._periods if self.parameter_changes else [(0, self)]

    def get_period(self, step: int) -> Self:
        """Return the scenario of the period that takes the step after `step` completed steps."""
        return next(period for start_step, period in reversed(self.list_periods()) if start_step <= step)

    def with_period(self, step: int, edited: Self, from_step: bool) -> Self:
        """Return a copy with the edits that turned `get_period(step)` into `edited`.

        If `from_step`, the edited parameters change at `step`. Otherwise they take their value for the whole run.
        """
        period, from_step = self.get_period(step), from_step and step > 0
        values = {name: value for name, value in edited.params if value != getattr(period.params, name)}
        changeable_values = {name: values[name] for name in self.list_changeable_parameters() if name in values}
        if from_step and changeable_values and (other_names := values.keys() - changeable_values.keys()):
            if fixed_names := sorted(other_names & (self.fixed_parameters or set())):
                raise InputError(f"this would also change {fixed_names[0]}, which cannot change during a run")
            from_step = False  # the values belong to an edit of an array, which applies to the whole run
        if not (self.parameter_changes or (from_step and changeable_values)):
            return edited
        changes = [
            change
            for change in self.parameter_changes
            if change.name not in changeable_values or (from_step and change.step != step)
        ]
        if from_step and changeable_values:
            earlier_params = self.get_period(step - 1).params
            changes += [
                ParameterChange.create_validated(step=step, name=name, value=value)
                for name, value in changeable_values.items()
                if value != getattr(earlier_params, name)
            ]
            values = {}
        return edited.copy_with(params=self.params.copy_with(**values), parameter_changes=changes)

    @property
    def uses_seed(self) -> bool:
        """Whether the results can depend on `seed`."""
        return True

    @property
    def uses_seed_in_any_period(self) -> bool:
        """Like `uses_seed`, but also under the parameters of `parameter_changes`."""
        return any(period.uses_seed for _, period in self.list_periods())

    @abstractmethod
    def create_simulation(self) -> AnySimulation:
        """Return the simulation of this scenario."""

    def get_title(self) -> str:
        """Return the name of the model as the parameters configure it. `title` names the whole family."""
        return self.title

    def get_events(self) -> tuple[FrozenModel, ...]:
        """Return the `events` field, if the model has one."""
        return ()

    def get_effective_value(self, part: str, name: str) -> object:
        """Return the value that the run uses for parameter `name` of `part`, with a dependent default resolved."""
        return getattr(getattr(self, part), name)

    def get_entry_choices(self) -> dict[str, str]:
        """Return the parameters that are entered together with typed data, and their values. Each accepts "auto"."""
        return {}

    def suggest_scaling(self, data: DataSource) -> ScalingSuggestion | None:
        """Return a scaling that the given `data` needs under this scenario's parameters, if any."""
        return data.suggest_scaling()

    def describe_import(self, previous: Scenario) -> tuple[str, ...]:
        """Return notes on the side effects of the data import that turned `previous` into this scenario."""
        return ()

    def with_data(self, data: DataSource) -> Self:
        """Return a copy with newly loaded `data`."""
        return self.copy_with(data=data)

    def with_entered_values(
        self, values: FloatArray, arrays: Mapping[str, FloatArray | None], choices: Mapping[str, str]
    ) -> Self:
        """Return a copy with the data `values` and the parameters in `arrays` and `choices`, validated together."""
        data = self.data if self.data.has_values(values, self.seed) else self.data.from_values(values)
        return self.copy_with(data=data, params=self.params.copy_with(**arrays, **choices))

    def with_parameter(self, part: str, name: str, value: object) -> Self:
        """Return a copy in which the user has set parameter `name` of `part` ("data" or "params") to `value`."""
        return self.copy_with(**{part: getattr(self, part).apply_edit(name, value)})


def validate_operation_count(operation_count: float, remedy: str) -> None:
    """Raise InputError, ending in `remedy`, if `operation_count` exceeds MAX_OPERATION_COUNT."""
    if operation_count > MAX_OPERATION_COUNT:
        raise InputError(
            f"this run needs about {operation_count:.0e} multiplications and the limit is {MAX_OPERATION_COUNT:.0e}: "
            f"{remedy}"
        )
