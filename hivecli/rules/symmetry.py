"""Compares positions and games up to turning, mirroring, sliding and the numbering of like bugs.

A symmetry is a number from 0 to 11: mirror left to right if it is 6 or more, then turn clockwise
by ``symmetry % 6`` sixths.
"""

from typing import Final, final

from mypy_extensions import i64, u64

from hivecli.rules.grid import NO_CELL, cell_at, size
from hivecli.rules.history import History
from hivecli.rules.moves import held_back
from hivecli.rules.pieces import NO_PIECE, kind_of, like_pieces, lowest, members
from hivecli.rules.position import PASS, cell_of, make_move, piece_key, piece_of

SYMMETRIES: Final = 12
_FROM_HAND: Final = 0x3FFF


def transform(x: i64, y: i64, symmetry: i64) -> tuple[i64, i64]:
    if symmetry >= 6:
        x = y - x
    for _ in range(symmetry % 6):
        x, y = y, y - x
    return x, y


def _label(piece: i64, numbered: bool) -> i64:
    return piece if numbered else kind_of(piece)


def _pack(x: i64, y: i64) -> i64:
    """Coordinates as one number. East sorts first, so a canonical opening grows to the east."""
    return (0x8000 - x) << 16 | (0x8000 + y)


def _corner(history: History, symmetry: i64) -> tuple[i64, i64]:
    """The least of the pieces' coordinates, from which the others are measured."""
    left: i64 = 0
    bottom: i64 = 0
    pieces = history.position.placed
    while pieces:
        piece = lowest(pieces)
        x, y = transform(history.x[piece], history.y[piece], symmetry)
        if pieces == history.position.placed or x < left or (x == left and y < bottom):
            left, bottom = x, y
        pieces &= pieces - 1
    return left, bottom


def layout(history: History, symmetry: i64, numbered: bool = False) -> list[int]:
    """The side to move and the pieces on the table, wherever the hive lies."""
    position = history.position
    left, bottom = _corner(history, symmetry)
    pieces = []
    for piece in members(position.placed):
        x, y = transform(history.x[piece], history.y[piece], symmetry)
        place = _pack(x - left, y - bottom) << 3 | position.level(piece)
        pieces.append(int(place << 5 | _label(piece, numbered)))
    return [int(position.side), *sorted(pieces)]


def arrangement(history: History, symmetry: i64, numbered: bool = False) -> list[int]:
    """The layout, and where a piece rests if that changes the legal moves."""
    shape = layout(history, symmetry, numbered)
    resting = held_back(history.position)
    if resting != NO_PIECE:
        left, bottom = _corner(history, symmetry)
        x, y = transform(history.x[resting], history.y[resting], symmetry)
        shape.append(-_pack(x - left, y - bottom))
    return shape


def canonical_position(history: History) -> tuple[int, ...]:
    return tuple(min([arrangement(history, symmetry) for symmetry in range(SYMMETRIES)]))


def canonical_symmetry(history: History) -> int:
    shapes = [arrangement(history, symmetry) for symmetry in range(SYMMETRIES)]
    return shapes.index(min(shapes))


def layout_key(history: History) -> int:
    """A hash of the layout that all its symmetries share. Far quicker than comparing them."""
    position = history.position
    least: i64 = -1
    for symmetry in range(i64(SYMMETRIES)):
        left, bottom = _corner(history, symmetry)
        key: u64 = 0
        pieces = position.placed
        while pieces:
            piece = lowest(pieces)
            pieces &= pieces - 1
            x, y = transform(history.x[piece], history.y[piece], symmetry)
            key ^= piece_key(piece, cell_at(x - left, y - bottom), position.level(piece))
        if least < 0 or i64(key >> 3) < least:
            least = i64(key >> 3)
    return least << 1 | position.side


def keys_from(game: History, key: int, pieces: int, plies: int) -> list[int]:
    """The layout keys of a game for some plies from where it first has this one, or none.

    `pieces` is how many that layout has on the table, which spares nearly all the hashing.
    """
    history = History(game.setup, False)
    keys: list[int] = []
    for ply in range(len(game.moves) + 1):
        placed = size(history.position.placed) + size(history.position.placed >> 16)
        if keys or (placed == pieces and layout_key(history) == key):
            keys.append(layout_key(history) if keys else key)
        if len(keys) > plies or (not keys and placed > pieces) or ply == len(game.moves):
            break
        history.push(game.moves[ply])
    return keys


def matching_move(source: History, move: i64, target: History) -> i64:
    """A move in one position, as it is played in another that is the same but for symmetry."""
    if move == PASS:
        return move
    shapes = [arrangement(source, symmetry) for symmetry in range(SYMMETRIES)]
    symmetry = shapes.index(arrangement(target, 0))
    (left, bottom), (new_left, new_bottom) = _corner(source, symmetry), _corner(target, 0)
    x, y = source.spot(cell_of(move))
    x, y = transform(x, y, symmetry)
    cell = cell_at(x - left + new_left, y - bottom + new_bottom)
    piece = piece_of(move)
    if source.position.in_hand(piece):
        free = [other for other in like_pieces(piece) if target.position.in_hand(other)]
        return make_move(free[0], cell)
    x, y = transform(source.x[piece], source.y[piece], symmetry)
    return make_move(
        target.position.top(cell_at(x - left + new_left, y - bottom + new_bottom)), cell
    )


@final
class Course:
    """The moves of a game, as steps from cell to cell that can be turned and mirrored."""

    def __init__(self, start: History, moves: list[int]) -> None:
        self.start = start
        # Each is the piece, where it went, whether it was placed, and if not how far it came.
        self.steps: list[tuple[i64, i64, i64, bool, i64, i64]] = []
        history = start.copy()
        for move in moves:
            if move == PASS:
                self.steps.append((NO_PIECE, 0, 0, False, 0, 0))
            else:
                piece = piece_of(move)
                x, y = history.spot(cell_of(move))
                placed = history.position.cell[piece] == NO_CELL
                self.steps.append((piece, x, y, placed, x - history.x[piece], y - history.y[piece]))
            history.push(move)

    def shape(self, symmetry: i64, numbered: bool = False) -> list[int]:
        """The moves as one number a ply. Games from one position are alike as far as these are."""
        left, bottom = _corner(self.start, symmetry)
        plies = []
        for piece, x, y, placed, dx, dy in self.steps:
            if piece == NO_PIECE:
                plies.append(0)
                continue
            x, y = transform(x, y, symmetry)
            dx, dy = transform(dx, dy, symmetry)
            way: i64 = (dx + 64) << 7 | (dy + 64)
            if placed:
                way = _FROM_HAND
            plies.append(
                int((_pack(x - left, y - bottom) << 14 | way) << 5 | _label(piece, numbered))
            )
        return plies

    def whole(self, symmetry: i64) -> list[int]:
        return [*arrangement(self.start, symmetry), -1, *self.shape(symmetry)]

    def canonical_symmetry(self) -> int:
        shapes = [self.whole(symmetry) for symmetry in range(SYMMETRIES)]
        return shapes.index(min(shapes))

    def canonical(self) -> tuple[int, ...]:
        return tuple(min([self.whole(symmetry) for symmetry in range(SYMMETRIES)]))
