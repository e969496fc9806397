"""Looks for one other fault that explains a sheet as well as a repair does.

It tries two faults that the search for slips does not: two plies that are missing, and a move that
names the wrong neighbour. Either can be filled in so many ways that it is no use as a repair, but
if one fits, the move that the repair blames may be right.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.record import ON_TOP, PASSING, WrittenMove
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.search import Reading, SlipSearch, applied
from hivecli.game.repair.slips import Slip
from hivecli.rules.interrupt import check_signals
from hivecli.rules.pieces import members

_MISSING_PAIR: Final = "two plies may be missing before"
_WRONG_NEIGHBOUR: Final = "the wrong neighbour may be named in"

# How many moves before the one that is refused each fault is tried.
_PAIR_LOOK_BACK: Final = 20
_NEIGHBOUR_LOOK_BACK: Final = 150


@final
class Rival:
    """Another fault, and the written move at which it lies."""

    def __init__(self, fault: str, move: WrittenMove) -> None:
        self.fault = fault
        self.move = move


@final
class RivalSearch:
    """Finds a rival to `guess`, which is one slip of a `repair` that `search` found for `line`.

    The repair's other slips are taken as put right.
    """

    def __init__(
        self, search: SlipSearch, line: list[WrittenMove], repair: Reading, guess: Slip, budget: i64
    ) -> None:
        for slip in repair.slips:
            if slip is not guess:
                line = applied(line, line.index(slip.written), slip)
        # A hole that is left stands for a forced pass, which the resolver plays unasked.
        self._line: Final = [move for move in line if move.smudge is None]
        self._search: Final = search
        self._history: Final = search.history
        self._resolver: Final = Resolver(search.history)
        self._repair: Final = repair
        self._guess: Final = guess
        self._budget = budget  # in moves tried

    def gave_up(self) -> bool:
        return self._budget < 0

    def find(self) -> Rival | None:
        """The rival nearest to the move that is refused, if there is one within the budget."""
        history, line = self._history, self._line
        plies_before = [len(history.moves)]
        for move in line[:-1]:
            if not self._resolver.play(move):
                break
            plies_before.append(len(history.moves))
        rival: Rival | None = None
        for back in range(min(len(plies_before), _NEIGHBOUR_LOOK_BACK + 1)):
            at = len(plies_before) - 1 - back
            history.rewind(plies_before[at])
            if self._another_neighbour_fits(at):
                rival = Rival(_WRONG_NEIGHBOUR, line[at])
            elif back <= _PAIR_LOOK_BACK and self._a_missing_pair_fits(at):
                rival = Rival(_MISSING_PAIR, line[at])
            if rival is not None or self.gave_up():
                break
        history.rewind(plies_before[0])
        return rival

    def _another_neighbour_fits(self, at: int) -> bool:
        written = self._line[at]
        if written is self._guess.written or written.piece == PASSING or written.place > ON_TOP:
            return False
        plies = len(self._history.moves)
        for neighbour in members(self._history.position.placed):
            other = written.bare_copy()
            other.reference = neighbour
            fits = self._resolver.play(other) and self._rest_replays(at + 1)
            self._history.rewind(plies)
            if fits:
                return True
        return False

    def _a_missing_pair_fits(self, at: int) -> bool:
        history = self._history
        plies = len(history.moves)
        for first in history.legal_moves():
            check_signals()
            history.push(first)
            for second in history.legal_moves():
                history.push(second)
                if self._rest_replays(at):
                    return True
                history.rewind(plies + 1)
            history.pop()
            if self.gave_up():
                break
        return False

    def _rest_replays(self, at: i64) -> bool:
        """Whether the line plays on from this move to a game other than the repair's, and ends
        as well as that does."""
        line = self._line
        self._budget -= 1
        while at < len(line):
            if not self._resolver.play(line[at]):
                return False
            self._budget -= 1
            at += 1
        return self._history.moves != self._repair.moves and self._search.ends_as_well(self._repair)
