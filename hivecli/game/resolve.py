"""Playing one written move."""

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.record import AT_COORDINATES, NOWHERE, ON_TOP, PASSING, WrittenMove
from hivecli.rules.grid import NO_CELL, neighbour
from hivecli.rules.history import Table
from hivecli.rules.moves import must_pass
from hivecli.rules.pieces import NO_SIDE, members
from hivecli.rules.position import IN_PROGRESS, PASS, cell_of, make_move

# What `resolve` returns for a written move that names no cell.
NO_PLACE: Final = -1
NO_REFERENCE: Final = -2

# BoardSpace's first table was 26 cells square and joined at its edges. N 13 is (0, 0) here.
_OLD_TABLE: Final = 26


@final
class Player:
    """Plays written moves on a table."""

    def __init__(self, table: Table) -> None:
        self.table: Final = table
        # Where the record's coordinates put the first piece.
        self._x: i64 = 0
        self._y: i64 = 0

    def resolve(self, written: WrittenMove) -> i64:
        """The move that is meant, legal or not."""
        board = self.table.board
        if written.piece == PASSING:
            return PASS
        if written.place == AT_COORDINATES:
            return make_move(written.piece, self._cell_at(written.x, written.y))
        if written.place == NOWHERE:
            if board.placed:
                return NO_PLACE
            return make_move(written.piece, 0)
        cell = board.cell[written.reference]
        if cell == NO_CELL:
            return NO_REFERENCE
        if written.place != ON_TOP:
            cell = neighbour(cell, written.place)
        return make_move(written.piece, cell)

    def _cell_at(self, x: i64, y: i64) -> i64:
        table = self.table
        if not table.board.placed:
            self._x, self._y = x, y
            return 0
        cell = table.cell_for(x - self._x, y - self._y)
        if cell == NO_CELL and -13 <= x <= 12 and -12 <= y <= 13:
            cell = self._across_the_edge(x - self._x, y - self._y)
        if cell == NO_CELL:
            # Any cell away from the hive is refused for the same reason.
            cell = 0
            while table.board.near[cell]:
                cell += 1
        return cell

    def _across_the_edge(self, x: i64, y: i64) -> i64:
        table = self.table
        for piece in members(table.board.placed):
            cell = table.cell_for(_nearest(x, table.x[piece]), _nearest(y, table.y[piece]))
            if cell != NO_CELL:
                return cell
        return NO_CELL

    def play_exactly(self, written: WrittenMove) -> bool:
        if written.side != NO_SIDE and written.side != self.table.board.side:
            return False
        move = self.resolve(written)
        if move < 0 or not self.table.allows(move) or self.climbs_by_a_mark(written, move):
            return False
        self.table.push(move)
        return True

    def climbs_by_a_mark(self, written: WrittenMove, move: i64) -> bool:
        """To a UHP engine a mark means the ground beside a piece, so `wB1 -bQ` cannot climb."""
        board = self.table.board
        return board.tournament and written.place < ON_TOP and board.height[cell_of(move)] > 0

    def is_stuck(self) -> bool:
        return self.table.state() == IN_PROGRESS and must_pass(self.table.board)

    def play(self, written: WrittenMove) -> bool:
        """Play a move, after any forced pass that the record left out. False changes nothing."""
        if self.play_exactly(written):
            return True
        plies = len(self.table.moves)
        # A pass ends a rest, so a side can be free again after both have passed.
        for _ in range(2):
            if not self.is_stuck():
                break
            self.table.push(PASS)
            if self.play_exactly(written):
                return True
        self.table.rewind(plies)
        return False


def _nearest(value: i64, target: i64) -> i64:
    """Of the coordinates that are the same on the old table, the nearest to a target."""
    return value + (target - value + _OLD_TABLE // 2) // _OLD_TABLE * _OLD_TABLE
