"""The base class of scenarios whose data is the initial activation of a row of units."""

from pydantic import Field

from mexhat_gui.core.simulation import Scenario
from mexhat_gui.datasets.signals import SignalSource

MAX_CONNECTIONS = 10**10  # n × R2: a step cannot be canceled, and at worst it sums every window term by term


class RowScenario(Scenario):
    """A scenario on a signal, with deterministic dynamics."""

    data: SignalSource = Field(default_factory=SignalSource)

    @property
    def uses_seed(self) -> bool:
        """Whether the signal is random."""
        return self.data.uses_seed
