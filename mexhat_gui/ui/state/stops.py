"""The ticks at which stepping, scrubbing and playback can stop."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from mexhat_gui.document.lesson import StepGranularity
from mexhat_gui.ui.state.frame import AnyTimeline

MAX_SCRUBBER_INTERVALS = 5000


@dataclass(frozen=True)
class StopTicks:
    """An increasing list of ticks: `leading`, then `trailing`. A range keeps a long run's stops out of memory."""

    leading: Sequence[int]
    trailing: Sequence[int] = ()

    def __len__(self) -> int:
        return len(self.leading) + len(self.trailing)

    def __getitem__(self, index: int) -> int:
        return self.leading[index] if index < len(self.leading) else self.trailing[index - len(self.leading)]


def get_stop_ticks(timeline: AnyTimeline, granularity: StepGranularity) -> StopTicks:
    """Return the stops of playback. Beyond `timeline.indexed_step_count`, it passes phases too fast to show them."""
    stride, end = timeline.ticks_per_step, timeline.last_tick + 1
    if granularity == "step":
        return StopTicks(range(0, end, stride))
    if granularity == "epoch":
        steps = timeline.simulation.get_epoch_boundaries(timeline.step_count)
        if isinstance(steps, range):
            return StopTicks(range(0, end, steps.step * stride))
        return StopTicks([step * stride for step in steps])
    if timeline.simulation.has_fixed_phases:
        return StopTicks(range(end))
    steps = range(timeline.indexed_step_count)
    ticks = [timeline.get_tick(step, phase) for step in steps for phase in range(timeline.count_phases(step))]
    return StopTicks(ticks, range(len(steps) * stride, end, stride))


def get_adjacent_tick(timeline: AnyTimeline, tick: int, granularity: StepGranularity, direction: int) -> int:
    """Return the stop after `tick` if `direction` is positive, and the one before it otherwise."""
    if granularity != "phase":
        stops = get_stop_ticks(timeline, granularity)
        index = bisect_right(stops, tick) if direction > 0 else bisect_left(stops, tick) - 1
        return stops[min(max(0, index), len(stops) - 1)]
    tick = timeline.clamp_tick(tick)
    if direction < 0:
        return timeline.clamp_tick(tick - 1)
    step, phase = timeline.get_cursor(tick)
    return (
        tick + 1
        if tick < timeline.last_tick and phase + 1 < timeline.count_phases(step)
        else timeline.get_tick(step + 1)
    )


def get_tick_at_fraction(timeline: AnyTimeline, fraction: float, granularity: StepGranularity) -> int:
    """Return the nearest step, or the nearest phase if `granularity` is "phase", to `fraction` of the run."""
    position = fraction * timeline.step_count
    step = int(position)
    if granularity != "phase" or step >= timeline.indexed_step_count:
        return timeline.get_tick(round(position))
    phase_count = timeline.count_phases(step)
    extra_steps, phase = divmod(round((position - step) * phase_count), phase_count)
    return timeline.get_tick(step + extra_steps, phase)


def get_fraction_at_tick(timeline: AnyTimeline, tick: int) -> float:
    """Return the position of `tick` in the run, from 0 to 1. This inverts `get_tick_at_fraction`."""
    step, phase = timeline.get_cursor(tick)
    step_fraction = min(1, phase / timeline.count_phases(step)) if step < timeline.indexed_step_count else 0
    return (step + step_fraction) / max(1, timeline.step_count)


def get_scrubber_position(timeline: AnyTimeline, tick: int, granularity: StepGranularity) -> tuple[float, int]:
    """Return a scrubber's fraction and its number of equal intervals. The fraction is 1 only at the end of the run."""
    count = min(MAX_SCRUBBER_INTERVALS, timeline.last_tick if granularity == "phase" else timeline.step_count)
    if granularity != "phase":
        tick = timeline.get_tick(timeline.get_cursor(tick).step)
    fraction = get_fraction_at_tick(timeline, tick)
    return min(fraction, 1 - 1 / count) if tick < timeline.last_tick else fraction, count
