"""What is known of the text that a game was read from. None of it is part of the game."""

from typing import NamedTuple

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import Passage


class Origin(NamedTuple):
    passage: Passage = Passage("")  # the text, in which findings have their place
    goal_span: Span = (0, 0)  # where it states a puzzle's goal
    unkept: tuple[str, ...] = ()  # what it held, and the game has no place for
    is_a_game: bool = True  # and not what stands in for a file that could not be read
    complete: bool = True  # the whole main line was read, and is legal
    result_in_state: bool = False  # it is a game string whose state field gives the result

    def without(self, things: list[str]) -> "Origin":
        """For a game that was made from another, and lacks these things of it."""
        return self._replace(unkept=(*self.unkept, *things))
