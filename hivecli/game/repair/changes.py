"""The words of repair.

A *slip* is one mistake in the moves. A *repair* is one whole way to put a line right: some slips
undone, and perhaps another header. A *change* is the edit of the text that undoes one mistake.
A *guess* is a slip that the sheet does not show of itself. An *offer* is a repair that is shown and
not made: one that is proposed, or one of several that tie. A *fix* is what became of one game.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from hivecli.diagnostics.edits import Edit
from hivecli.formats.record import UNSTATED
from hivecli.game.repair.slips import Slip


class Repair(NamedTuple):
    slips: Sequence[Slip]
    moves: Sequence[int] = ()  # the game that it makes, from the start to the end of its line
    game_type: int = UNSTATED  # in place of the stated one
    result: str = ""  # in place of the stated one
    doubt: str = ""  # what else explains the sheet as well, if this is the only repair listed

    @property
    def size(self) -> int:
        return len(self.slips) + (self.game_type != UNSTATED) + bool(self.result)


class Change(NamedTuple):
    line: int
    column: int
    kind: str
    message: str
    edits: list[Edit]

    def as_dict(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "column": self.column,
            "kind": self.kind,
            "message": self.message,
        }


class Offer(NamedTuple):
    """A repair that is shown and not made, as plain data that can pass between processes."""

    changes: list[Change]
    moves: list[int]  # for its board: until it differs from the sheet, or from the other offers
    setup: tuple[Any, ...]  # the arguments of a `Setup`


def edits_of(changes: list[Change]) -> list[Edit]:
    return [edit for change in changes for edit in change.edits]
