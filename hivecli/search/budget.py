"""Limits on one proof. This module must stay interpreted, as `rules.interrupt` explains."""

import time

from hivecli.diagnostics.findings import HiveError

DEFAULT_SECONDS = 60
_NODES_BETWEEN_CHECKS = 2000


class OutOfBudget(HiveError):
    """The message names the limit that was reached."""


class Budget:
    """Zero means no limit."""

    def __init__(self, seconds: float = 0, nodes: int = 0) -> None:
        self._seconds = seconds
        self._nodes = nodes
        self._deadline = time.monotonic() + seconds

    def check(self, nodes: int) -> int:
        """Raise if a limit has passed. Otherwise, the node count at which to check again."""
        if self._nodes and nodes > self._nodes:
            raise OutOfBudget(f"the limit of {self._nodes:,} nodes")
        if self._seconds and time.monotonic() > self._deadline:
            raise OutOfBudget(f"the time limit of {self._seconds:g} s")
        again = nodes + _NODES_BETWEEN_CHECKS
        return min(again, self._nodes + 1) if self._nodes else again
