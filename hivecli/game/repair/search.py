"""Searches a line for the fewest, likeliest slips after which all of it replays.

The slip may be in any move up to the first that is refused, since a wrong move can be legal. So
each round tries one more slip at each of those moves, and keeps the readings that get further.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.notation import describe
from hivecli.formats.record import PASSING, UNFINISHED, WrittenMove
from hivecli.formats.results import board_result
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.slips import (
    CHANGED,
    DOUBLED,
    MISSING,
    MISSING_COST,
    SWAP_COST,
    SWAPPED,
    Slip,
    changes,
)
from hivecli.rules.history import History
from hivecli.rules.interrupt import check_signals
from hivecli.rules.moves import skipped_piece
from hivecli.rules.pieces import NO_PIECE, side_of
from hivecli.rules.position import IN_PROGRESS, PASS

_READINGS_KEPT: Final = 100  # after each round
_LOOK_BACK: Final = 150  # moves before the one that is refused
_TIE: Final = 1.2  # repairs whose costs differ by less are too close to call
# What makes a repaired game less likely, apart from its slips.
_UNFINISHED_COST: Final = 4.0
_OUT_OF_ORDER_COST: Final = 3.0
_ODD_SPELLING_COST: Final = 2.5


@final
class Reading:
    """A line with some slips put right. `left` counts its unplayed moves, and its ending."""

    def __init__(self, line: list[WrittenMove], slips: list[Slip], left: i64) -> None:
        self.line = line
        self.slips = slips
        self.left = left
        self.cost = 0.0
        for slip in slips:
            self.cost += slip.cost
        self.moves: list[int] = []  # as played, once it all replays
        self.odd_spellings = 0
        self.is_finished = False
        self.other_result = ""  # the board's, if it contradicts the stated one


def _furthest_first(reading: Reading) -> tuple[int, float]:
    return int(reading.left), reading.cost


def _cost(reading: Reading) -> float:
    return reading.cost


def _applied(line: list[WrittenMove], at: int, slip: Slip) -> list[WrittenMove]:
    if slip.kind == CHANGED:
        return [*line[:at], slip.other, *line[at + 1 :]]
    if slip.kind == MISSING:
        return [*line[:at], slip.other, *line[at:]]
    other = line.index(slip.other, at)
    if slip.kind == DOUBLED:
        return line[:at] + line[other + 1 :]
    return [
        *line[:at],
        _settled(slip.other),
        *line[at + 1 : other],
        _settled(line[at]),
        *line[other + 1 :],
    ]


def _settled(move: WrittenMove) -> WrittenMove:
    """A move with no span has been put right, and is not doubted again."""
    settled = move.bare_copy()
    settled.start = settled.end = 0
    return settled


def _alike(a: WrittenMove, b: WrittenMove) -> bool:
    return a.piece == b.piece and a.place == b.place and a.reference == b.reference


@final
class SlipSearch:
    """`history` stands where the line starts. `result` is the one stated, if any.

    `typos` has the slips to try for each move that could not be read at all, by its offset.
    """

    def __init__(
        self, history: History, result: str, typos: dict[int, list[Slip]], budget: i64
    ) -> None:
        self.history: Final = history
        self.gave_up = False
        self.furthest: Reading | None = None  # of the readings with one slip
        self._resolver: Final = Resolver(history)
        self._start: Final = len(history.moves)
        self._result: Final = "" if result == UNFINISHED else result
        self._changes: Final = dict(typos)
        self._budget = budget  # in moves tried
        self._must_finish = False

    def readings(self, line: list[WrittenMove], most_slips: int) -> list[Reading]:
        """The likeliest of those with the fewest slips. More than one is a tie between games.

        A wrong result counts as a slip, so a reading that contradicts the result is among them
        unless one with no more slips in its moves ends as the record says.
        """
        rounds: list[list[Reading]] = [[] for _ in range(most_slips + 2)]
        rounds[0].append(Reading(line, [], self._left(line, 0)))
        contradicting: list[Reading] = []
        for count in range(most_slips + 1):
            readings = sorted(rounds[count], key=_furthest_first)
            if count == 1 and readings:
                self.furthest = readings[0]
            whole = self._likeliest([reading for reading in readings if not reading.left])
            if contradicting:
                return contradicting + whole
            if whole and whole[0].is_finished:
                return whole
            contradicting = self._likeliest([reading for reading in readings if reading.left == 1])
            if whole:
                return whole + contradicting
            # A board that contradicts the result is not mended by taking the win away.
            self._must_finish = len(contradicting) > 0
            for reading in readings[: _READINGS_KEPT if count < most_slips else 0]:
                self._extend(reading, rounds)
                if self._budget < 0:
                    self.gave_up = True
                    return []
        return contradicting

    def _play(self, move: WrittenMove) -> bool:
        self._budget -= 1
        return self._resolver.play(move)

    def _ending_holds(self) -> bool:
        state = self.history.state()
        if state == IN_PROGRESS:
            return not self._must_finish
        return not self._result or self._result == board_result(state)

    def _run(self, line: list[WrittenMove], at: i64) -> i64:
        """Play on from a move for as long as that works, and say how much is left."""
        while at < len(line) and self._play(line[at]):
            at += 1
        if at == len(line) and self._ending_holds():
            return 0
        return len(line) + 1 - at

    def _left(self, line: list[WrittenMove], at: i64) -> i64:
        plies = len(self.history.moves)
        left = self._run(line, at)
        self.history.rewind(plies)
        return left

    def _extend(self, reading: Reading, rounds: list[list[Reading]]) -> None:
        check_signals()
        history, line = self.history, reading.line
        refused = len(line) + 1 - reading.left
        for at in range(min(refused + 1, len(line))):
            if refused - at <= _LOOK_BACK and self._budget >= 0:
                plies = len(history.moves)
                for slip in self._slips_at(line, at, refused):
                    self._try(reading, at, slip, rounds)
                    history.rewind(plies)
            self._play(line[at])
        history.rewind(self._start)

    def _try(self, reading: Reading, at: int, slip: Slip, rounds: list[list[Reading]]) -> None:
        if slip.kind == CHANGED or slip.kind == MISSING:  # most fail, so the line is not yet copied
            if not self._play(slip.other):
                return
            left = self._run(reading.line, at + int(slip.kind == CHANGED))
        else:
            left = self._run(_applied(reading.line, at, slip), at)
        if left > reading.left:
            return
        line, slips = _applied(reading.line, at, slip), [*reading.slips, slip]
        if left < reading.left:
            rounds[len(slips)].append(Reading(line, slips, left))
        elif left == reading.left and left > 1 and len(slips) + 1 < len(rounds):
            # The move that is refused may have a slip of its own, which this one has hidden.
            refused = len(line) + 1 - left
            for second in self._changes_of(line[refused]):
                self._budget -= 1
                if self._resolver.choose(second.other) >= 0:
                    both = _applied(line, refused, second)
                    rounds[len(slips) + 1].append(
                        Reading(both, [*slips, second], self._left(both, refused))
                    )

    def _changes_of(self, move: WrittenMove) -> list[Slip]:
        if not move.end:
            return []
        slips = self._changes.get(move.start)
        if slips is None or (slips and slips[0].written is not move):
            slips = self._changes[move.start] = changes(move)
        return slips

    def _slips_at(self, line: list[WrittenMove], at: int, refused: int) -> list[Slip]:
        move = line[at]
        if not move.end:
            return []
        slips = self._changes_of(move).copy()
        for other in line[at + 1 : at + 3]:
            if other.end and not _alike(move, other):
                slips.append(Slip(SWAPPED, move, other, "two moves are swapped", SWAP_COST))
        for count in range(1, min(at, 2, len(line) - at) + 1):
            again = all([_alike(line[at + n], line[at + n - count]) for n in range(count)])
            if again and line[at + count - 1].end:
                slips.append(Slip(DOUBLED, move, line[at + count - 1], "it is written twice", 0.0))
        # A missing move shows at once, as a side that plays out of turn, unless a throw hides it.
        position = self.history.position
        if refused - at <= 2 and (move.piece == PASSING or side_of(move.piece) != position.side):
            for legal in self.history.legal_moves():
                if legal != PASS:
                    slips.append(
                        Slip(
                            MISSING,
                            move,
                            describe(position, legal),
                            "a move is missing",
                            MISSING_COST,
                        )
                    )
        return slips

    def _likeliest(self, readings: list[Reading]) -> list[Reading]:
        if not readings:
            return []
        for reading in readings:
            self._weigh(reading)
        # A sheet that spells nearly every move the canonical way will have spelled the rest so too.
        if min([reading.odd_spellings for reading in readings]) * 10 <= len(readings[0].line):
            for reading in readings:
                reading.cost += _ODD_SPELLING_COST * reading.odd_spellings
        readings.sort(key=_cost)
        games: dict[tuple[int, ...], Reading] = {}
        for reading in readings:
            if reading.cost < readings[0].cost + _TIE:
                games.setdefault(tuple(reading.moves), reading)
        return list(games.values())

    def _weigh(self, reading: Reading) -> None:
        history = self.history
        for written in reading.line:
            self._resolver.play(written)
            move = history.pop()
            if skipped_piece(history.position.hand, move) != NO_PIECE:
                reading.cost += _OUT_OF_ORDER_COST
            reading.odd_spellings += int(not _alike(written, describe(history.position, move)))
            history.push(move)
        reading.is_finished = history.state() != IN_PROGRESS
        if not reading.is_finished:
            reading.cost += _UNFINISHED_COST
        elif reading.left:
            reading.other_result = board_result(history.state())
        reading.moves = history.moves.copy()
        history.rewind(self._start)
