"""What `annotate` finds in a game, as plain values. Moves are in their canonical spelling."""

from typing import Any, Final, Literal, NamedTuple

MISSED_WIN: Final = "missed-win"
BLUNDER: Final = "blunder"
ONLY_MOVE: Final = "only-move"
# A missed win whose move still wins. It is counted apart, but is no `kind` of its own.
SLOWER_WIN: Final = "slower-win"
DEFAULT_PLIES = 5
DEFAULT_NODES = 50_000_000

MarkKind = Literal["missed-win", "blunder", "only-move"]


class _MarkFields(NamedTuple):
    ply: int
    kind: MarkKind
    moves: list[str]  # those that win, those that hold, or the only one


class Mark(_MarkFields):
    """It unpacks as its ply, kind and moves."""

    still_wins_in: int | None = None  # of a missed win: the plies in which the move played wins
    still_wins: bool = False  # that, or a longer win that the rest of the game proves

    @property
    def counted_as(self) -> str:
        return SLOWER_WIN if self.still_wins else self.kind

    def as_dict(self) -> dict[str, Any]:
        extra = {"still_wins_in": self.still_wins_in, "still_wins": self.still_wins}
        return self._asdict() | (extra if self.kind == MISSED_WIN else {})


class Turning(NamedTuple):
    """What is proved at the turning point: within `plies`, these hold, and the move played not."""

    plies: int
    holds: list[str]


class LastPosition(NamedTuple):
    """How the loser stood, within `plies`, in a game that was not played out."""

    verdict: Literal["lost", "won", "open", "undecided"]
    plies: int
    line: list[str]  # the win, if the side to move has one


class _AnalysisFields(NamedTuple):
    plies: int
    marks: list[Mark]
    undecided: list[int]
    turning_point: Mark | None  # the loser's last move that does not hold, while another does


class Analysis(_AnalysisFields):
    """The marks claim nothing past `plies`, or of the plies that were given up."""

    turning: Turning | None = None
    lost_from: int | None = None  # after this ply, the winner is proved to have kept a forced win
    last_position: LastPosition | None = None
    keeps_deeper_notes: bool = False  # of an earlier run, in place of some of these marks

    def as_dict(self) -> dict[str, Any]:
        return {
            "plies": self.plies,
            "marks": [mark.as_dict() for mark in self.marks],
            "undecided": self.undecided,
            "turning_point": self.turning_point and self.turning_point.ply,
            "turning": self.turning and self.turning._asdict(),
            "lost_from": self.lost_from,
            "last_position": self.last_position and self.last_position._asdict(),
        }
