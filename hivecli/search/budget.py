"""Limits on one proof. This module must stay interpreted, as `rules.interrupt` explains."""

import time

from hivecli.diagnostics.findings import HiveError

DEFAULT_SECONDS = 60
_NODES_BETWEEN_CHECKS = 2000


class OutOfBudget(HiveError):
    """A search reached a limit, which the message names.

    `plies` is the depth to which the search was complete by then, and `found` says whether there
    is a win, or a defence, within that depth.
    """

    plies = 0
    found = False


class Budget:
    """The seconds and nodes that a search may use. 0 is no limit. The clock starts at once."""

    def __init__(self, seconds: float = 0, nodes: int = 0) -> None:
        self.seconds = seconds
        self.nodes = nodes
        self._deadline = time.monotonic() + seconds

    def renewed(self) -> "Budget":
        return Budget(self.seconds, self.nodes)

    def check(self, nodes: int) -> int:
        """Raise if a limit has passed. Otherwise, the node count at which to check again."""
        if self.nodes and nodes > self.nodes:
            raise OutOfBudget(f"the limit of {self.nodes:,} nodes")
        if self.seconds and time.monotonic() > self._deadline:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s")
        again = nodes + _NODES_BETWEEN_CHECKS
        return min(again, self.nodes + 1) if self.nodes else again
