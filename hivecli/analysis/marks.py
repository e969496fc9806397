"""What `annotate` finds in a game: the marks, their words, and the sums for each player."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from hivecli.diagnostics.words import counted, length_text, listed
from hivecli.rules.pieces import SIDE_NAMES

MISSED_WIN: Final = "missed-win"
BLUNDER: Final = "blunder"
ONLY_MOVE: Final = "only-move"
# A missed win whose move still wins. It is counted apart, but is no `kind` of its own.
SLOWER_WIN: Final = "slower-win"
DEFAULT_PLIES = 5
DEFAULT_NODES = 50_000_000
_MOST_NAMED = 3  # of the moves that a sentence lists
_COLUMNS = ("games", "moves", MISSED_WIN, SLOWER_WIN, BLUNDER, ONLY_MOVE, "undecided")

MarkKind = Literal["missed-win", "blunder", "only-move"]


@dataclass
class Mark:
    """A move that is proved to be a missed win, a blunder or an only move."""

    ply: int
    kind: MarkKind
    moves: list[str]  # those that win, those that hold, or the only one
    still_wins_in: int | None = None  # of a missed win: the plies in which the move played wins
    still_wins: bool = False  # that, or a longer win that the rest of the game proves

    @property
    def counted_as(self) -> str:
        return SLOWER_WIN if self.still_wins else self.kind

    def as_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"ply": self.ply, "kind": self.kind, "moves": self.moves}
        extra = {"still_wins_in": self.still_wins_in, "still_wins": self.still_wins}
        return fields | extra if self.kind == MISSED_WIN else fields


class Turning(NamedTuple):
    """The moves that hold for `plies` at the turning point, where the one played does not."""

    plies: int
    holds: list[str]


class LastPosition(NamedTuple):
    """How the loser stood, within `plies`, in a game that was not played out."""

    verdict: Literal["lost", "won", "open", "undecided"]
    plies: int
    line: list[str]  # the win, if the side to move has one


@dataclass
class Analysis:
    """All that `annotate` found in a game. It claims nothing past `plies`."""

    plies: int
    marks: list[Mark]
    undecided: list[int]  # the plies on which the search reached its limit
    turning_point: Mark | None  # the loser's last move that does not hold, while another does
    turning: Turning | None = None
    lost_from: int | None = None  # after this ply, the winner is proved to have kept a forced win
    last_position: LastPosition | None = None
    keeps_deeper_notes: bool = False  # of an earlier run, in place of some of these marks
    no_choice_from: int | None = None  # from this ply on, the loser had just one legal move
    trace_reached_the_limit: bool = False  # before it found a turning point

    def as_dict(self) -> dict[str, Any]:
        return {
            "plies": self.plies,
            "marks": [mark.as_dict() for mark in self.marks],
            "undecided": self.undecided,
            "turning_point": self.turning_point and self.turning_point.ply,
            "turning": self.turning and self.turning._asdict(),
            "lost_from": self.lost_from,
            "no_choice_from": self.no_choice_from,
            "last_position": self.last_position and self.last_position._asdict(),
        }


def horizon(plies: int) -> str:
    return f"within {length_text(plies)}"


def some_of(moves: list[str]) -> str:
    more = len(moves) - _MOST_NAMED
    return listed([*moves[:_MOST_NAMED], counted(more, "other")] if more > 0 else moves, "or")


def lost_from_text(loser: int, analysis: Analysis) -> str:
    """What is known of a loss that was traced back to a ply, and to no turning point."""
    ply, name = analysis.lost_from, SIDE_NAMES[loser]
    since = f"after ply {ply}" if ply else "from the start"
    text = f"{SIDE_NAMES[1 - loser]} had a forced win {since}, and kept it."
    if analysis.no_choice_from:
        text += f" From ply {analysis.no_choice_from} on, {name} never had a choice of moves."
    if analysis.trace_reached_the_limit:
        text += f" Whether {name} had a better defence is beyond the limit of the search."
    return text


def last_position_text(loser: int, last: LastPosition) -> str:
    name, within = SIDE_NAMES[loser], horizon(last.plies)
    if last.verdict == "undecided":
        return f"The last position is undecided: the search for a win {within} reached its limit."
    if last.verdict == "open":
        return f"The last position is not proved lost for {name}, by a search for wins {within}."
    winner = SIDE_NAMES[loser if last.verdict == "won" else 1 - loser]
    if last.line:
        how = f"{winner} can force a win {horizon(len(last.line))}, by {'; '.join(last.line)}"
    else:
        how = f"no move stops {winner} from winning {within}"
    return f"The last position is {last.verdict} for {name}: {how}."


class Players:
    """Sums up the marks of each player over many games."""

    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, names: tuple[str, str], plies: int, analysis: Analysis) -> None:
        """Count a game. `names` has the player who moved first, then the other."""
        for index, name in enumerate(names):
            counts = self.counts[name]
            counts["games"] += 1
            counts["moves"] += (plies + 1 - index) // 2
            counts.update(mark.counted_as for mark in analysis.marks if mark.ply % 2 != index)
            counts["undecided"] += sum(ply % 2 != index for ply in analysis.undecided)

    def rows(self) -> list[dict[str, str | int | None]]:
        ranked = sorted(self.counts.items(), key=lambda row: (-row[1]["games"], row[0]))
        return [
            {"player": name, **{column: counts[column] for column in _COLUMNS}}
            for name, counts in ranked
        ]
