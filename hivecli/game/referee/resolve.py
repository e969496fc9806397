"""Finds the move that a written one means: the one place where text meets the board."""

from typing import Final, final

from mypy_extensions import i64

from hivecli.diagnostics.words import listed
from hivecli.formats.record import (
    AT_COORDINATES,
    ILLEGIBLE,
    NO_COLOUR,
    NO_NUMBER,
    NO_REFERENCE_NUMBER,
    NOWHERE,
    ON_TOP,
    PASSING,
    WrittenMove,
)
from hivecli.rules.grid import NO_CELL, neighbour
from hivecli.rules.history import History
from hivecli.rules.moves import can_throw, is_own_move, must_pass, throwers
from hivecli.rules.pieces import (
    NO_PIECE,
    NO_SIDE,
    PIECE_NAMES,
    like_pieces,
    members,
    other_colour,
    side_of,
)
from hivecli.rules.position import IN_PROGRESS, PASS, Position, cell_of, make_move, piece_of

# What `resolve` returns for a written move that names no cell.
NO_PLACE: Final = -1
NO_REFERENCE: Final = -2
REFUSED: Final = -3

# BoardSpace's first table was 26 cells square and joined at its edges. N 13 is (0, 0) here.
_OLD_TABLE: Final = 26


@final
class Resolver:
    """Plays written moves on a table."""

    def __init__(self, history: History) -> None:
        self.history: Final = history
        self.passes: i64 = 0
        self.labels_swapped = False  # the record's P0 has come to stand for Black
        # Where the record's coordinates put the first piece.
        self._x: i64 = 0
        self._y: i64 = 0

    def resolve(self, written: WrittenMove) -> i64:
        """The move that is meant, legal or not."""
        position = self.history.position
        if written.place == ILLEGIBLE:
            return NO_PLACE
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

    def _allowed(self, written: WrittenMove) -> i64:
        """The move that is fully written, if it is legal. Otherwise REFUSED."""
        history = self.history
        move = self.resolve(written)
        if move < 0 or not history.allows(move) or self.climbs_by_a_mark(written, move):
            return REFUSED
        if written.thrower != NO_PIECE and not can_throw(history.position, written.thrower, move):
            return REFUSED
        return move

    def readings(self, written: WrittenMove) -> list[WrittenMove]:
        """Each way to fill in what a move leaves out, legal or not."""
        position = self.history.position
        piece = written.piece
        if written.omitted & NO_COLOUR and side_of(piece) != position.side:
            piece = other_colour(piece)
        pieces, references = [int(piece)], [int(written.reference)]
        if written.omitted & NO_NUMBER:
            like = like_pieces(piece)
            pieces = [other for other in like if position.in_hand(other)][:1]
            pieces += [other for other in like if position.on_table(other)]
        if written.omitted & NO_REFERENCE_NUMBER:
            references = [p for p in like_pieces(written.reference) if position.on_table(p)]
        readings = []
        for mover in pieces or [int(piece)]:
            for reference in references or [int(written.reference)]:
                readings.append(written.bare_copy())
                readings[-1].piece, readings[-1].reference = mover, reference
                readings[-1].omitted = 0
        return readings

    def choices(self, written: WrittenMove) -> list[int]:
        """The legal moves that a move with something left out could mean."""
        return sorted(
            {int(self._allowed(reading)) for reading in self.readings(written)} - {REFUSED}
        )

    def label_fits(self, written: WrittenMove) -> bool:
        side = self.history.position.side ^ int(self.labels_swapped)
        return written.side == NO_SIDE or written.side == side

    def _choose_exactly(self, written: WrittenMove) -> i64:
        if not self.label_fits(written):
            return REFUSED
        if not written.omitted:
            return self._allowed(written)
        choices = self.choices(written)
        return choices[0] if len(choices) == 1 else REFUSED

    def play_exactly(self, written: WrittenMove) -> bool:
        move = self._choose_exactly(written)
        if move != REFUSED:
            self.history.push(move)
        return move != REFUSED

    def climbs_by_a_mark(self, written: WrittenMove, move: i64) -> bool:
        """Whether a move climbs as `wB1 -bQ`, which tournament rules bar: a mark means ground."""
        position = self.history.position
        return position.tournament and written.place < ON_TOP and position.height[cell_of(move)] > 0

    def is_stuck(self) -> bool:
        return self.history.state() == IN_PROGRESS and must_pass(self.history.position)

    def choose(self, written: WrittenMove) -> i64:
        """The legal move that is meant, or REFUSED. Nothing is played.

        `passes` is then the number of forced passes that the record left out before it.
        """
        self.passes = 0
        move = self._choose_exactly(written)
        # A pass ends a rest, so a side can be free again after both have passed.
        while move == REFUSED and self.passes < 2 and self.is_stuck():
            self.history.push(PASS)
            self.passes += 1
            move = self._choose_exactly(written)
            if move == REFUSED and not self.label_fits(written):
                # Hive-bga2bs leaves a pass out, and goes on with P0 and P1 in turn.
                self.labels_swapped = not self.labels_swapped
                move = self._choose_exactly(written)
                if move == REFUSED:
                    self.labels_swapped = not self.labels_swapped
        for _ in range(self.passes):
            self.history.pop()
        return move

    def play(self, written: WrittenMove) -> bool:
        """Play a move, after any forced pass that the record left out. False changes nothing."""
        move = self.choose(written)
        if move == REFUSED:
            return False
        for _ in range(self.passes):
            self.history.push(PASS)
        self.history.push(move)
        return True


def _nearest(value: i64, target: i64) -> i64:
    """The nearest to a target of the coordinates that are the same on the old table."""
    return value + (target - value + _OLD_TABLE // 2) // _OLD_TABLE * _OLD_TABLE


def thrown_by(position: Position, move: int) -> list[int]:
    """The pieces that can make a legal move as a throw. None if the piece gets there by itself."""
    able = throwers(position)
    if not able or move == PASS or position.in_hand(piece_of(move)):
        return []
    found = [piece for piece in members(able) if can_throw(position, piece, move)]
    return found if found and not is_own_move(position, move) else []


def throw_text(pieces: list[int]) -> str:
    """Word a throw: ``thrown by wP``, or ``thrown by wM or wP`` where both could."""
    return f"thrown by {listed((PIECE_NAMES[piece] for piece in pieces), 'or')}"


def out_of_order_text(piece: int, first: int) -> str:
    return (
        f"{PIECE_NAMES[piece]} is placed before {PIECE_NAMES[first]}: "
        "engines number like bugs in the order they are placed"
    )
