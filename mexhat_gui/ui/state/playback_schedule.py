"""The time at which playback reaches each stop of one stage."""

import math
from bisect import bisect_right

from mexhat_gui.document.lesson import StepGranularity
from mexhat_gui.ui.state.frame import AnyTimeline
from mexhat_gui.ui.state.stops import get_stop_ticks

SECONDS_PER_STOP = 0.55
SLOW_STEP_COUNT = 7  # playback accelerates after these steps, so that its duration is logarithmic in the run's length


class PlaybackSchedule:
    """Converts between ticks and seconds of playback at speed 1."""

    def __init__(self, timeline: AnyTimeline, granularity: StepGranularity) -> None:
        self.stop_ticks = get_stop_ticks(timeline, granularity)
        self.slow_stop_count = SLOW_STEP_COUNT
        if granularity == "phase":
            self.slow_stop_count = max(1, bisect_right(self.stop_ticks, timeline.get_tick(SLOW_STEP_COUNT)) - 1)

    def get_time_at_tick(self, tick: int) -> float:
        """Return the time of the last stop at or before `tick`."""
        index, slow_count = bisect_right(self.stop_ticks, tick) - 1, self.slow_stop_count
        return SECONDS_PER_STOP * (index if index <= slow_count else slow_count * (1 + math.log(index / slow_count)))

    def get_tick_at_time(self, seconds: float) -> int:
        """Return the last stop that playback has reached after `seconds`."""
        index, slow_count = seconds / SECONDS_PER_STOP, self.slow_stop_count
        if index > slow_count:
            index = slow_count * math.exp(index / slow_count - 1)
        return self.stop_ticks[min(int(index + 1e-6), len(self.stop_ticks) - 1)]
