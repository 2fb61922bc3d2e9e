"""What the simulation and the view of every registered family must do, under every option in scenarios.py."""

from itertools import pairwise

import numpy as np
import pytest

from mexhat_gui.core.progress import ignore_progress
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.registry import get_family
from tests.models.scenarios import SCENARIOS, iterate_ticks, serialize_state

LENGTH_PARAMETERS = ("t_max", "epochs", "max_iterations", "steps")


@pytest.fixture(params=SCENARIOS)
def scenario(request):
    return SCENARIOS[request.param]


def list_states(scenario):
    """Return the state after each step, computed one step at a time."""
    simulation = scenario.create_simulation()
    states = [simulation.create_initial_state()]
    while (state := simulation.advance_state(states[-1], 1)).step > states[-1].step:
        states.append(state)
    return states


def test_advancing_many_steps_equals_stepping(scenario):
    simulation = scenario.create_simulation()
    for expected in list_states(scenario):
        state = simulation.advance_state(simulation.create_initial_state(), expected.step)
        assert serialize_state(state) == serialize_state(expected)


@pytest.mark.parametrize("checkpoint_count", [1, 4, 1000])
def test_seeking_in_any_order_equals_stepping(scenario, checkpoint_count):
    states = list_states(scenario)
    timeline = Timeline(scenario.create_simulation(), budget=checkpoint_count * states[0].nbytes)
    assert timeline.step_count == states[-1].step
    for step in np.random.default_rng(0).permutation(len(states)).tolist():
        assert serialize_state(timeline.get_state(step)) == serialize_state(states[step])


def test_samples_are_the_traces_of_their_steps(scenario):
    timeline, states = Timeline(scenario.create_simulation()), list_states(scenario)
    for step, sample in zip(timeline.sample_steps, timeline.samples, strict=True):
        assert np.array_equal(sample.values, timeline.simulation.get_trace(states[step]).values)


@pytest.mark.parametrize(
    ("name", "parameter"),
    [(name, key) for name, scenario in SCENARIOS.items() for key in LENGTH_PARAMETERS if hasattr(scenario.params, key)],
)
def test_longer_run_has_the_same_prefix(name, parameter):
    scenario = SCENARIOS[name]
    if getattr(scenario.params, parameter) is None:
        scenario = scenario.with_parameter("params", parameter, 2)
    longer = scenario.with_parameter("params", parameter, getattr(scenario.params, parameter) + 7)
    expected = list(map(serialize_state, list_states(scenario)))
    assert list(map(serialize_state, list_states(longer)[: len(expected)])) == expected


def test_advancing_mutates_neither_a_state_nor_the_scenario(scenario):
    serialized_scenario, simulation = scenario.model_dump_json(), scenario.create_simulation()
    initial_state = simulation.create_initial_state()
    later_state = simulation.advance_state(initial_state, 2)
    expected = serialize_state(initial_state), serialize_state(later_state)
    simulation.advance_state(later_state, simulation.max_steps)
    assert (serialize_state(initial_state), serialize_state(later_state)) == expected
    assert serialize_state(simulation.create_initial_state()) == expected[0]
    assert scenario.model_dump_json() == serialized_scenario


def test_json_round_trip_gives_the_same_run(scenario):
    restored = type(scenario).model_validate_json(scenario.model_dump_json())
    assert restored == scenario
    assert hash(restored) == hash(scenario)
    assert serialize_state(list_states(restored)[-1]) == serialize_state(list_states(scenario)[-1])


def test_ticks_cover_every_phase_of_every_step(scenario):
    simulation = scenario.create_simulation()
    timeline, expected = Timeline(simulation), [(0, 0, -1, True)]
    for before, after in pairwise(list_states(scenario)):
        phase_count = len(simulation.get_phase_names(before, after))
        expected += [(before.step, after.step, phase, phase == phase_count - 1) for phase in range(phase_count)]
    transitions = map(timeline.get_transition, iterate_ticks(timeline))
    assert [(item.before.step, item.after.step, item.phase, item.is_complete) for item in transitions] == expected


def test_epoch_boundaries_increase_from_the_start_to_the_end(scenario):
    simulation = scenario.create_simulation()
    step_count = Timeline(simulation).step_count
    boundaries = list(simulation.get_epoch_boundaries(step_count))
    assert boundaries == sorted(set(boundaries))
    assert (boundaries[0], boundaries[-1]) == (0, step_count)


def test_view_explains_and_plots_with_constant_axes(scenario):
    family = get_family(scenario)
    view, layers = family.load_view(), tuple(layer.name for layer in family.layers)
    timeline = Timeline(view.create_simulation(scenario))
    ticks, axes = list(iterate_ticks(timeline)), []
    for tick in [*ticks[:5], ticks[-1]]:
        frame = view.compute_run_frame(scenario, timeline, tick, ignore_progress, layers=layers)
        assert view.explain_step(frame).sentence
        axes.append([plot.get_axes() for plot in view.build_plots(frame)])
    assert axes[0]
    assert axes == [axes[0]] * len(axes)
