"""How a job speaks while it runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hivecli.diagnostics.findings import HiveError
from hivecli.report.model import GameReport, Screen

if TYPE_CHECKING:
    from hivecli.collection.stream import Stream


class Listener:
    """This one is for Python callers, who have the findings in their games. The command line's
    prints it all."""

    screen: Screen | None = None  # a finding gets a board only where there is one
    colour = False

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def findings(self, report: GameReport) -> None:
        """Those of one game."""

    def note(self, message: str) -> None:
        """Something that is good to know."""

    def warn(self, message: str) -> None:
        """Something that is missing from the result."""
        self.warnings.append(message)

    def refuse(self, game: str, error: HiveError) -> None:
        """The job cannot be done for one game. It goes on with the next, unless this raises."""
        raise error

    def progress(self, stream: Stream, games: int) -> None:
        """Called after each game, and now and then during a long one."""
