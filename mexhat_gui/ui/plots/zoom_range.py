"""The visible range of one axis: a default range, and the user's zoom and pan relative to it."""

import math

from mexhat_gui.core.plot_data.base import Interval

MIN_ZOOM_FACTOR = 1e-6
MIN_RELATIVE_SPAN = 1e-11  # of the center's magnitude; below this, tick labels run out of digits


class ZoomRange:
    """View state of one axis. Areas that share an instance zoom and pan together."""

    def __init__(self, min_span: float = 0.0, max_factor: float = 8.0) -> None:
        self.default = Interval(0.0, 1.0)
        self.min_span = min_span
        self.max_factor = max_factor
        self.is_frozen = False  # set during a drag, so that the dragged object stays under the pointer
        self._factor = 1.0
        self._center: float | None = None

    @classmethod
    def create_fixed(cls) -> ZoomRange:
        """Return a range that cannot be zoomed."""
        return cls(min_span=math.inf, max_factor=1)

    @property
    def is_zoomed(self) -> bool:
        """Whether the user has zoomed or panned."""
        return self._center is not None

    @property
    def visible(self) -> Interval:
        """The range on screen."""
        if self._center is None:
            return self.default
        center = self._clamp(self._center)
        half_span = max(self.default.span * self._factor, MIN_RELATIVE_SPAN * abs(center)) / 2
        return Interval(center - half_span, center + half_span)

    def set_default(self, interval: Interval) -> None:
        """Set the range that a reset returns to, widened if it is empty. This is ignored during a drag."""
        if self.is_frozen:
            return
        magnitude = abs(interval.center)
        min_span = max(MIN_RELATIVE_SPAN * magnitude, 1e-290) if interval.span else max(1.0, magnitude)
        if interval.span < min_span:
            interval = Interval(interval.center - min_span / 2, interval.center + min_span / 2)
        self.default = interval

    def zoom(self, factor: float, anchor: float) -> None:
        """Multiply the visible span by `factor`, keeping the value `anchor` at its pixel."""
        min_factor = min(1.0, max(MIN_ZOOM_FACTOR, self.min_span / self.default.span))
        new_factor = min(max(self._factor * factor, min_factor), self.max_factor)
        if math.isclose(new_factor, 1) or (new_factor - 1) * (self._factor - 1) < 0:
            self.reset()
            return
        self._center = self._clamp(anchor + (self.visible.center - anchor) * new_factor / self._factor)
        self._factor = new_factor

    def pan(self, offset: float) -> None:
        """Shift the visible range by `offset`. Its center stays inside the default range."""
        if offset:
            self._center = self._clamp(self.visible.center + offset)

    def reset(self) -> None:
        """Return to the default range."""
        self._factor, self._center = 1.0, None

    def _clamp(self, value: float) -> float:
        return min(max(value, self.default.minimum), self.default.maximum)
