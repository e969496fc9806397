"""The values that `fix` makes of a game: its changes, its offers and its outcome.

A *slip* is one mistake in the moves. A *repair* is one whole way to put a line right: some slips
undone, and perhaps another header. A *change* is the edit of the text that undoes one mistake.
A *guess* is a slip that the sheet does not show of itself. An *offer* is a repair that is shown and
not made: one that is proposed, or one of several that tie. A *fix* is what became of one game.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, Self

from hivecli.diagnostics.findings import Edit
from hivecli.formats.record import UNSTATED, Record
from hivecli.game.model.tree import GameTree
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


Outcome = Literal["fixed", "untouched", "proposed", "tied", "gave-up", "unfixed"]


class Sheet(Protocol):
    """The text of one game in its file, as `collection.entries.Entry` holds it."""

    @property
    def source(self) -> str: ...
    @property
    def number(self) -> int: ...
    @property
    def format(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def column(self) -> int: ...
    def record(self) -> Record: ...
    def check(self, tournament: bool) -> GameTree: ...
    def _replace(self, *, text: str) -> Self: ...


@dataclass
class Fix:
    """The outcome of repairing one game. `text` has the changes that are safe or accepted."""

    entry: Sheet
    text: str
    changes: list[Change]
    rounds: list[list[Edit]]
    ties: list[Offer]
    gave_up: bool
    is_sound: bool  # whether `text` is free of errors
    reason: str = ""  # why no more is done
    proposal: Offer | None = None  # the repair that fits best, if it is a guess
    tie_count: int = 0  # with those that are too many to list
    written: bool = False  # whether the changes are in the file

    @property
    def offers(self) -> list[Offer]:
        """The repairs that can be chosen, as they are numbered."""
        return [self.proposal] if self.proposal else self.ties

    @property
    def outcome(self) -> Outcome:
        if self.proposal:
            return "proposed"
        if self.ties:
            return "tied"
        if self.is_sound:
            return "fixed" if self.changes else "untouched"
        return "gave-up" if self.gave_up else "unfixed"

    def as_dict(self) -> dict[str, Any]:
        return {
            "source": self.entry.source,
            "game": self.entry.number,
            "outcome": self.outcome,
            "written": self.written,
            "changes": [change.as_dict() for change in self.changes],
            "proposal": self.proposal and [change.as_dict() for change in self.proposal.changes],
            "ties": [[change.as_dict() for change in tie.changes] for tie in self.ties],
            "tie_count": self.tie_count,
            "reason": self.reason or None,
        }


class Fixed(NamedTuple):
    """A text with the repairs that are safe or accepted, and what became of each of its games."""

    text: str
    games: list[Fix]
