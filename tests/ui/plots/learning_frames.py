"""Run frames for the learning family, built without a session."""

from mexhat_gui.core.progress import ignore_progress
from mexhat_gui.core.run_frame import RunFrame
from mexhat_gui.core.timeline import Timeline
from mexhat_gui.models.learning.scenario import LearningScenario

ALL_LAYERS = ("territories", "trails", "scores")
WORKED_PATTERNS = [[0, 0], [1, 0], [0, 1], [4, 4], [4, 3]]


def create_frame(scenario, step=0, phase=0, layers=ALL_LAYERS, timeline=None):
    timeline = timeline or Timeline(scenario.create_simulation())
    phase_count = len(timeline.simulation.phase_names)
    tick = min(step * phase_count + phase, timeline.last_tick)
    transition = timeline.get_transition(tick)
    return RunFrame(
        scenario=scenario,
        simulation=timeline.simulation,
        timeline=timeline,
        transition=transition,
        metrics=timeline.simulation.compute_metrics(transition, ignore_progress),
        step=tick // phase_count,
        selected_unit=0,
        layers=layers,
    )


def create_worked_scenario(**params):
    """Unit 1 moves halfway to each of the first three patterns, unit 2 to the last two, and unit 3 is dead."""
    data = {"shape": "given", "values": WORKED_PATTERNS, "labels": tuple("aaabb")}
    params = {"weights": [[1, 1], [3, 3], [7, 0]], "units": 3, "eta": 0.5, "eta_decay": 1, "epochs": 2} | params
    return LearningScenario.create_validated(data=data, params=params | {"order": "listed", "match": "euclidean"})


def create_map_scenario(**params):
    """A 2 × 3 map whose units start at (column, row)."""
    weights = [[column, row] for row in range(2) for column in range(3)]
    params = {"rule": "som", "topology": "grid", "grid_columns": 3, "units": 6, "weights": weights} | params
    return LearningScenario.create_validated(
        data={"shape": "given", "values": [[0.1, 0.2], [1.9, 0.7], [1.2, 1.1]]}, params=params
    )
