"""Playing one written move."""

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.record import AT_COORDINATES, NOWHERE, ON_TOP, PASSING, WrittenMove
from hivecli.rules.grid import NO_CELL, neighbour
from hivecli.rules.history import History
from hivecli.rules.moves import must_pass
from hivecli.rules.pieces import NO_SIDE, members
from hivecli.rules.position import IN_PROGRESS, PASS, cell_of, make_move

# What `resolve` returns for a written move that names no cell.
NO_PLACE: Final = -1
NO_REFERENCE: Final = -2

# BoardSpace's first table was 26 cells square and joined at its edges. N 13 is (0, 0) here.
_OLD_TABLE: Final = 26


@final
class Resolver:
    """Plays written moves on a table."""

    def __init__(self, history: History) -> None:
        self.history: Final = history
        # Where the record's coordinates put the first piece.
        self._x: i64 = 0
        self._y: i64 = 0

    def resolve(self, written: WrittenMove) -> i64:
        """The move that is meant, legal or not."""
        position = self.history.position
        if written.piece == PASSING:
            return PASS
        if written.place == AT_COORDINATES:
            return make_move(written.piece, self._cell_at(written.x, written.y))
        if written.place == NOWHERE:
            if position.placed:
                return NO_PLACE
            return make_move(written.piece, 0)
        cell = position.cell[written.reference]
        if cell == NO_CELL:
            return NO_REFERENCE
        if written.place != ON_TOP:
            cell = neighbour(cell, written.place)
        return make_move(written.piece, cell)

    def _cell_at(self, x: i64, y: i64) -> i64:
        history = self.history
        if not history.position.placed:
            self._x, self._y = x, y
            return 0
        cell = history.cell_for(x - self._x, y - self._y)
        if cell == NO_CELL and -13 <= x <= 12 and -12 <= y <= 13:
            cell = self._across_the_edge(x - self._x, y - self._y)
        if cell == NO_CELL:
            # Any cell away from the hive is refused for the same reason.
            cell = 0
            while history.position.near[cell]:
                cell += 1
        return cell

    def _across_the_edge(self, x: i64, y: i64) -> i64:
        history = self.history
        for piece in members(history.position.placed):
            cell = history.cell_for(_nearest(x, history.x[piece]), _nearest(y, history.y[piece]))
            if cell != NO_CELL:
                return cell
        return NO_CELL

    def play_exactly(self, written: WrittenMove) -> bool:
        if written.side != NO_SIDE and written.side != self.history.position.side:
            return False
        move = self.resolve(written)
        if move < 0 or not self.history.allows(move) or self.climbs_by_a_mark(written, move):
            return False
        self.history.push(move)
        return True

    def climbs_by_a_mark(self, written: WrittenMove, move: i64) -> bool:
        """To a UHP engine a mark means the ground beside a piece, so `wB1 -bQ` cannot climb."""
        position = self.history.position
        return position.tournament and written.place < ON_TOP and position.height[cell_of(move)] > 0

    def is_stuck(self) -> bool:
        return self.history.state() == IN_PROGRESS and must_pass(self.history.position)

    def play(self, written: WrittenMove) -> bool:
        """Play a move, after any forced pass that the record left out. False changes nothing."""
        if self.play_exactly(written):
            return True
        plies = len(self.history.moves)
        # A pass ends a rest, so a side can be free again after both have passed.
        for _ in range(2):
            if not self.is_stuck():
                break
            self.history.push(PASS)
            if self.play_exactly(written):
                return True
        self.history.rewind(plies)
        return False


def _nearest(value: i64, target: i64) -> i64:
    """Of the coordinates that are the same on the old table, the nearest to a target."""
    return value + (target - value + _OLD_TABLE // 2) // _OLD_TABLE * _OLD_TABLE
