"""A game as it was written down: plain data, which no rule has yet been applied to."""

from __future__ import annotations

from typing import Final, NamedTuple, final

from mypy_extensions import i64

from hivecli.diagnostics.findings import Finding, ReadError, Span
from hivecli.rules.pieces import BASE, NO_PIECE, NO_SIDE, expansion_of
from hivecli.rules.setup import Setup

PASSING: Final = 32  # the `piece` of a pass

# `WrittenMove.place` is a direction from the reference piece, 0 to 5, or one of these.
ON_TOP: Final = 6
NOWHERE: Final = 7  # the first move, and a pass
AT_COORDINATES: Final = 8
ILLEGIBLE: Final = 9  # `WrittenMove.smudge` has what could be read

# What a written move can leave out, for the position to supply. It then names the first piece.
NO_COLOUR: Final = 1
NO_NUMBER: Final = 2
NO_REFERENCE_NUMBER: Final = 4

UNSTATED: Final = -1
_MOST_REMARKS: Final = 20  # notices of one code, and things that are not kept

WHITE_WON: Final = "white"
BLACK_WON: Final = "black"
DRAWN: Final = "draw"
UNFINISHED: Final = "unfinished"
COLOURS: Final = (WHITE_WON, BLACK_WON)

RESIGNATION: Final = "resignation"
AGREEMENT: Final = "agreement"
ON_TIME: Final = "time"
REPETITION: Final = "repetition"
SURROUND: Final = "surround"

REFUSALS: Final = ("invalidmove", "err")  # how an engine's answer starts if it turns a command down

# The kinds of leftover.
TITLE: Final = "title"
OTHER_TAG: Final = "tag"
OTHER_ENDING: Final = "ending"  # the value of a Termination tag
OTHER_RESULT: Final = "result"  # an SGF's sentence that names no winner
SGF_OUTSIDE: Final = "outside"  # a line before or after the game tree
JSON_FIELD: Final = "field"  # with a move from its value, if it has one


@final
class Notes:
    """What a writer added to a move. A variation is an alternative to that move."""

    def __init__(self) -> None:
        self.annotation = ""
        self.before: list[str] = []  # comments that open a variation or a solution
        self.comments: list[str] = []
        self.variations: list[list[WrittenMove]] = []


class Smudge(NamedTuple):
    """The pieces and places that fit a move that has `?` in it."""

    pieces: list[int]  # with PASSING, if nothing at all can be read
    places: list[tuple[int, int]]  # each a `place` and a `reference`


@final
class WrittenMove:
    def __init__(self, piece: i64, place: i64, reference: i64, start: i64, end: i64) -> None:
        self.piece = piece
        self.place = place
        self.reference = reference
        self.start = start
        self.end = end
        self.x: i64 = 0
        self.y: i64 = 0
        self.side: i64 = NO_SIDE  # who played it, where the record says so
        self.omitted: i64 = 0
        self.thrower: i64 = NO_PIECE  # where the record names one
        # From clicks that may not have been meant as a ply. The replay decides.
        self.optional = False
        self.notes: Notes | None = None
        self.smudge: Smudge | None = None
        # The move number that stands before it, in text and PGN. All are 0 if there is none.
        self.number: i64 = 0
        self.number_start: i64 = 0
        self.number_end: i64 = 0
        # The mover's clock in an SGF, when the piece was put down and at `Done`.
        self.put_at = ""
        self.done_at = ""

    def span(self) -> Span:
        return int(self.start), int(self.end)

    def number_span(self) -> Span | None:
        """Where the digits of its move number are, or None if it has no number."""
        return (int(self.number_start), int(self.number_end)) if self.number_end else None

    def bare_copy(self) -> WrittenMove:
        other = WrittenMove(self.piece, self.place, self.reference, self.start, self.end)
        other.x, other.y, other.side = self.x, self.y, self.side
        other.omitted, other.thrower, other.smudge = self.omitted, self.thrower, self.smudge
        return other

    def annotate(self) -> Notes:
        if self.notes is None:
            self.notes = Notes()
        return self.notes


def written_pass(start: i64, end: i64) -> WrittenMove:
    return WrittenMove(PASSING, NOWHERE, NO_PIECE, start, end)


@final
class StatedResult:
    """A result that the record gives. One that is not `binding` may be wrong without an error."""

    def __init__(self, result: str, span: Span, binding: bool = True) -> None:
        self.result = result
        self.span = span
        self.binding = binding


@final
class Exchange:
    """A command to an engine, and the engine's answer."""

    def __init__(self, command: str, line: Span, argument: Span) -> None:
        self.command = command  # in lower case
        self.line = line  # the command and its argument, as they were typed
        self.argument = argument
        self.answer: Span = (0, 0)
        self.closed = False  # by `ok`

    def has_an_answer(self) -> bool:
        return self.answer[1] > 0

    def close(self, at: int) -> None:
        """End the exchange at an `ok`. If no answer came, an empty one stands there."""
        self.answer = self.answer if self.has_an_answer() else (at, at)
        self.closed = True


@final
class Leftover:
    """Text that a reader gave no meaning. `guess` decides whether it deserves a notice."""

    def __init__(self, kind: str, name: str, text: str, span: Span) -> None:
        self.kind = kind
        self.name = name
        self.text = text
        self.span = span


@final
class Record:
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.game_type = UNSTATED
        self.game_type_span: Span = (0, 0)  # of the tag, the header or the word that states it
        self.setup: Setup | None = None
        self.comments: list[str] = []  # before the first move
        self.moves: list[WrittenMove] = []
        self.results: list[StatedResult] = []  # the most trustworthy first
        self.termination = ""
        self.ended_at = ""  # the clock in an SGF, at the command that ended the game
        self.termination_span: Span = (0, 0)
        self.mover_resigns = False  # the word `resign` stands in place of a move
        self.ended_by_player = False  # the first result names a player's label, not a colour
        # The state and turn fields of a UHP game string.
        self.state = ""
        self.turn = ""
        self.state_span: Span = (0, 0)
        self.turn_span: Span = (0, 0)
        # A puzzle claims a win, or a defence, within `goal` plies of the position after `moves`.
        self.goal = 0
        self.defends = False
        self.goal_span: Span = (0, 0)
        self.solution: list[WrittenMove] = []
        self.whole_lines: list[list[WrittenMove]] = []  # other solutions, each from the start
        self.solution_may_be_in_moves = False
        self.old_pillbug = False  # played before the pillbug had its present rules
        self.unkept: list[str] = []  # what the source held that a Record has no place for
        self.exchanges: list[Exchange] = []  # of a transcript
        self.offered = BASE  # and the expansions that its engine says it can play
        self.leftovers: list[Leftover] = []
        self.notices: list[Finding] = []
        self.error: ReadError | None = None

    def notice(self, finding: Finding) -> None:
        if sum([other.code == finding.code for other in self.notices]) < _MOST_REMARKS:
            self.notices.append(finding)

    def not_kept(self, what: str) -> None:
        if what not in self.unkept and len(self.unkept) < _MOST_REMARKS:
            self.unkept.append(what)

    def result(self) -> str:
        return self.results[0].result if self.results else ""


def every_move(line: list[WrittenMove]) -> list[WrittenMove]:
    """The moves of a line and of all its variations."""
    moves = line.copy()
    index = 0
    while index < len(moves):
        notes = moves[index].notes
        if notes is not None:
            for variation in notes.variations:
                moves.extend(variation)
        index += 1
    return moves


def pieces_used(record: Record) -> int:
    """The smallest game type that has all the pieces played."""
    game_type: i64 = BASE
    for move in every_move(record.moves + record.solution):
        game_type |= expansion_of(move.piece)
    return game_type
