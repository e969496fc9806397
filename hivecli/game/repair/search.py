"""Searches a line for the fewest, likeliest slips after which all of it replays.

The slip may be in any move up to the first that is refused, since a wrong move can be legal. So
each round tries one more slip at each of those moves, and keeps the readings that get further.

A smudge, or a hole where the numbers show a gap, is no guess and takes no round: a reading that
reaches one branches into every legal move that fits.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.notation import describe
from hivecli.formats.record import PASSING, UNFINISHED, Smudge, WrittenMove
from hivecli.formats.results import board_result
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.slips import (
    CHANGED,
    DOUBLED,
    MISCOUNTED,
    MISSING,
    MISSING_COST,
    SMUDGED,
    SWAP_COST,
    SWAPPED,
    Slip,
    alike,
    is_a_hole,
    near_moves,
)
from hivecli.rules.history import History
from hivecli.rules.interrupt import check_signals
from hivecli.rules.moves import skipped_piece
from hivecli.rules.pieces import NO_PIECE, side_of
from hivecli.rules.position import IN_PROGRESS, PASS

_READINGS_KEPT: Final = 100  # after each of the first rounds
_FIRST_ROUNDS: Final = 3
_READINGS_KEPT_LATER: Final = 10  # by then, a reading that is right is among the furthest
_MOST_READINGS: Final = 30_000  # that replay to the end
_MOST_MENDED: Final = 24  # slips, smudges and holes together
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
        self.runners_up: list[Reading] = []  # less likely games, that end as well as this one


def _furthest_first(reading: Reading) -> tuple[int, float]:
    return int(reading.left), reading.cost


def _cost(reading: Reading) -> float:
    return reading.cost


def applied(line: list[WrittenMove], at: int, slip: Slip) -> list[WrittenMove]:
    """The line with a slip put right. `at` is the index of the move at fault."""
    if slip.kind == MISCOUNTED:
        return line[:at] + line[at + 1 :]
    if slip.kind == CHANGED or slip.written.smudge is not None:
        return [*line[:at], slip.other, *line[at + 1 :]]
    if slip.kind == MISSING:
        return [*line[:at], slip.other, *line[at:]]
    other = line.index(slip.other, at)
    if slip.kind == DOUBLED:
        return line[:at] + line[other + 1 :]
    between, after = line[at + 1 : other], line[other + 1 :]
    return [*line[:at], _settled(slip.other), *between, _settled(line[at]), *after]


def _settled(move: WrittenMove) -> WrittenMove:
    """A copy of a move with no span, which marks it as put right and not to be doubted again."""
    settled = move.bare_copy()
    settled.start = settled.end = 0
    return settled


@final
class SlipSearch:
    """Searches one line for slips, from where `history` stands. `result` is the stated one.

    `typos` has the slips to try for each move that could not be read at all, by its offset.
    """

    def __init__(
        self, history: History, result: str, typos: dict[int, list[Slip]], budget: i64
    ) -> None:
        self.history: Final = history
        self.gave_up = ""  # why, if it did
        self.furthest: Reading | None = None  # of the readings with one slip
        self._resolver: Final = Resolver(history)
        self._start: Final = len(history.moves)
        self._result: Final = "" if result == UNFINISHED else result
        self._changes: Final = dict(typos)
        self._budget = budget  # in moves tried
        self._must_finish = False
        self._has_smudges = False

    def readings(self, line: list[WrittenMove], most_slips: int) -> list[Reading]:
        """The likeliest readings with the fewest slips. More than one is a tie between games.

        A wrong result counts as a slip, so a reading that contradicts the result is among them
        unless one with no more slips in its moves ends as the record says.
        """
        rounds: list[list[Reading]] = [[] for _ in range(most_slips + 3)]
        self._has_smudges = any([move.smudge is not None for move in line])
        self._keep(line, [], self._run(line, 0), rounds[0])
        self.history.rewind(self._start)
        contradicting: list[Reading] = []
        for count in range(most_slips + 1):
            if self._budget < 0:
                self.gave_up = self.gave_up or "the search reached its limit, which --tries raises"
                return []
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
            kept = _READINGS_KEPT if count < _FIRST_ROUNDS else _READINGS_KEPT_LATER
            for reading in readings[: kept if count < most_slips else 0]:
                if self._budget >= 0:
                    self._extend(reading, rounds[count + 1], rounds[count + 2])
        return contradicting

    def ends_as_well(self, repair: Reading) -> bool:
        """Whether the game in the history ends in a way that fits the sheet as a repair's does."""
        if self.history.state() == IN_PROGRESS and self._surround_bears_out(repair):
            return False
        return self._ending_holds()

    def _surround_bears_out(self, repair: Reading) -> bool:
        """Whether the repaired game ends in a surround, which a sheet seldom does by chance.

        Where no result is stated, one that the repair's own last move makes shows nothing.
        """
        return repair.is_finished and bool(self._result or repair.line[-1].end)

    def _play(self, move: WrittenMove) -> bool:
        self._budget -= 1
        if is_a_hole(move) and self._resolver.is_stuck():  # a forced pass may be left out
            self.history.push(PASS)
            return True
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

    def _keep(
        self, line: list[WrittenMove], slips: list[Slip], left: i64, kept: list[Reading]
    ) -> None:
        """Keep a reading, or each way on if it stops at a smudge. The history stands there."""
        at, plies = len(line) + 1 - left, len(self.history.moves)
        fillings = self._fillings(line[at]) if left > 1 and len(slips) < _MOST_MENDED else []
        for slip in fillings:
            if self._budget >= 0 and (slip.kind == MISCOUNTED or self._play(slip.other)):
                still_left = self._run(line, at + 1)
                self._keep(applied(line, at, slip), [*slips, slip], still_left, kept)
                self.history.rewind(plies)
        if not fillings:
            kept.append(Reading(line, slips, left))
        if len(kept) > 2 * _MOST_READINGS:
            kept.sort(key=_furthest_first)
            if kept[_MOST_READINGS].left <= 1:
                self._budget, self.gave_up = -1, f"more than {_MOST_READINGS:,} repairs fit"
            del kept[_MOST_READINGS:]

    def _fillings(self, move: WrittenMove) -> list[Slip]:
        """Each legal move that a smudge or a hole could be. None for any other move."""
        smudge, history = move.smudge, self.history
        if smudge is None:
            return []
        check_signals()
        if is_a_hole(move):
            why = "the move numbers skip it"
            moves = [describe(history.position, legal) for legal in history.legal_moves()]
            slips = [Slip(MISSING, move, meant, why, MISSING_COST) for meant in moves]
            return slips + [Slip(MISCOUNTED, move, move, "", MISSING_COST)] * move.optional
        moves = self._moves_like(smudge)
        if self._resolver.is_stuck():  # the pass may be left out, and this the move after it
            history.push(PASS)
            moves += self._moves_like(smudge)
            history.pop()
        return [Slip(SMUDGED, move, meant, "", 0.0) for meant in moves]

    def _moves_like(self, smudge: Smudge) -> list[WrittenMove]:
        """The legal moves that fit a smudge, spelled canonically where the smudge allows."""
        history = self.history
        legal = history.legal_moves()
        if len(smudge.pieces) == 1:  # which may be placed out of its order
            legal = history.moves_of(smudge.pieces[0])
        moves = []
        for move in legal:
            usual = describe(history.position, move)
            if usual.piece not in smudge.pieces:
                continue
            if move == PASS or (usual.place, usual.reference) in smudge.places:
                moves.append(usual)
                continue
            spellings = [WrittenMove(usual.piece, to, by, 0, 0) for to, by in smudge.places]
            moves += [other for other in spellings if self._resolver.resolve(other) == move][:1]
        return moves

    def _extend(self, reading: Reading, with_one: list[Reading], with_two: list[Reading]) -> None:
        """Adds the readings that get further with one more slip, and some with two."""
        check_signals()
        history, line = self.history, reading.line
        refused = len(line) + 1 - reading.left
        for at in range(min(refused + 1, len(line))):
            if refused - at <= _LOOK_BACK and self._budget >= 0:
                plies = len(history.moves)
                for slip in self._slips_at(line, at, refused):
                    self._try(reading, at, slip, with_one, with_two)
                    history.rewind(plies)
            self._play(line[at])
        history.rewind(self._start)

    def _try(
        self,
        reading: Reading,
        at: int,
        slip: Slip,
        with_one: list[Reading],
        with_two: list[Reading],
    ) -> None:
        if slip.kind == CHANGED or slip.kind == MISSING:  # most fail, so the line is not yet copied
            if not self._play(slip.other):
                return
            left = self._run(reading.line, at + int(slip.kind == CHANGED))
        else:
            left = self._run(applied(reading.line, at, slip), at)
        if left > reading.left:
            return
        line, slips = applied(reading.line, at, slip), [*reading.slips, slip]
        refused, plies = len(line) + 1 - left, len(self.history.moves)
        if left < reading.left or (left > 1 and self._fillings(line[refused])):
            self._keep(line, slips, left, with_one)
        elif left > 1:
            # The move that is refused may have a slip of its own, which this one has hidden.
            for second in self._changes_of(line[refused]):
                self._budget -= 1
                if self._resolver.choose(second.other) >= 0:
                    both = applied(line, refused, second)
                    self._keep(both, [*slips, second], self._run(both, refused), with_two)
                    self.history.rewind(plies)

    def _changes_of(self, move: WrittenMove) -> list[Slip]:
        if not move.end:
            return []
        slips = self._changes.get(move.start)
        if slips is None or (slips and slips[0].written is not move):
            slips = self._changes[move.start] = near_moves(move)
        return slips

    def _slips_at(self, line: list[WrittenMove], at: int, refused: int) -> list[Slip]:
        move = line[at]
        if not move.end or move.smudge is not None:
            return []
        slips = self._changes_of(move).copy()
        for other in line[at + 1 : at + 3]:
            if other.end and other.smudge is None and not alike(move, other):
                slips.append(Slip(SWAPPED, move, other, "two moves are swapped", SWAP_COST))
        for count in range(1, min(at, 2, len(line) - at) + 1):
            again = all([alike(line[at + n], line[at + n - count]) for n in range(count)])
            if again and line[at + count - 1].end:
                slips.append(Slip(DOUBLED, move, line[at + count - 1], "it is written twice", 0.0))
        # A missing move shows at once, as a side that plays out of turn, unless a throw hides it.
        position = self.history.position
        if refused - at <= 2 and (move.piece == PASSING or side_of(move.piece) != position.side):
            for legal in self.history.legal_moves():
                if legal != PASS:
                    missing = describe(position, legal)
                    slips.append(Slip(MISSING, move, missing, "a move is missing", MISSING_COST))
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
            games.setdefault(tuple(reading.moves), reading)
        best, *others = games.values()
        must_finish = self._surround_bears_out(best)
        best.runners_up = [game for game in others if game.is_finished or not must_finish]
        close = [game for game in games.values() if game.cost < best.cost + _TIE]
        # If a smudge is not settled, whoever has the sheet should see all that it could be.
        return list(games.values()) if self._has_smudges and len(close) > 1 else close

    def _weigh(self, reading: Reading) -> None:
        check_signals()
        history, budget = self.history, self._budget
        for written in reading.line:
            self._play(written)
            move = history.pop()
            if skipped_piece(history.position.hand, move) != NO_PIECE:
                reading.cost += _OUT_OF_ORDER_COST
            usual = describe(history.position, move)
            reading.odd_spellings += int(move != PASS and not alike(written, usual))
            history.push(move)
        reading.is_finished = history.state() != IN_PROGRESS
        if not reading.is_finished:
            reading.cost += _UNFINISHED_COST
        elif reading.left:
            reading.other_result = board_result(history.state())
        reading.moves, self._budget = history.moves.copy(), budget
        history.rewind(self._start)
