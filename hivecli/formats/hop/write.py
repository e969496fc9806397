"""Writes a position as HOP."""

from typing import Final

from mypy_extensions import i64

from hivecli.formats.record import PASSING, Record
from hivecli.rules.grid import EAST, cell_at, neighbour
from hivecli.rules.pieces import ALL_EXPANSIONS, BUG, BUG_LETTERS, GAME_TYPE_NAMES
from hivecli.rules.position import PASS, Position, make_move
from hivecli.rules.setup import Setup

# The fewest turns that change the heading by so many sixths, clockwise. A branch must turn.
_TURNS: Final = ["", "-", "--", "---", "++", "+"]
_BRANCHES: Final = ["+-", *_TURNS[1:]]
_GENTLE_THEN_SHARP: Final = [[0, 5, 1], [4, 2, 3]]


def letter_of(piece: int) -> str:
    letter = BUG_LETTERS[BUG[piece]]
    return letter.lower() if piece >> 4 else letter


def write(record: Record) -> str:
    """The position after the record's moves, facing the same way."""
    setup = record.setup or Setup(record.game_type)
    position = Position(record.game_type, False)
    position.side, position.last = setup.side, setup.last
    corners = {}  # by piece; the least is the top of the westernmost column
    for piece, x, y in setup.pieces:
        position.add(piece, cell_at(x, y))
        corners[piece] = ((2 * x - y) << 20) - y
    for move in record.moves:
        if move.piece == PASSING:
            position.push(PASS)
        else:
            position.push(make_move(move.piece, cell_at(move.x, move.y)))
            corners[move.piece] = ((2 * move.x - move.y) << 20) - move.y
    walk = (
        _walk(position, position.cell[min([(c, p) for p, c in corners.items()])[1]])
        if corners
        else ""
    )
    letters = GAME_TYPE_NAMES[record.game_type].partition("+")[2]
    prefix = f"base+{letters}{letters.lower()}," if letters else "base,"
    return f"{'' if record.game_type == ALL_EXPANSIONS else prefix}{walk},{'wb'[position.side]}\n"


def _bug(position: Position, piece: int) -> str:
    return letter_of(piece) + "!" if piece == position.last else letter_of(piece)


def _walk(position: Position, start: i64) -> str:
    cells: list[int] = [start]
    headings: list[int] = [EAST]
    left = position.uncovered ^ 1 << position.top(start)
    words = [_bug(position, position.pile(start)[0])]
    while left:
        index, turn = _next_step(position, cells, headings, left)
        words.append(_TURNS[turn] if index == len(cells) - 1 else f"{index + 1}{_BRANCHES[turn]}")
        headings.append((headings[index] + turn) % 6)
        cells.append(neighbour(cells[index], headings[-1]))
        words.append(_bug(position, position.pile(cells[-1])[0]))
        left ^= 1 << position.top(cells[-1])
    for number, cell in enumerate(cells, 1):
        if position.height[cell] > 1:
            words += [f"{number}={_bug(position, piece)}" for piece in position.pile(cell)[1:]]
    return "".join(words)


def _next_step(
    position: Position, cells: list[int], headings: list[int], left: i64
) -> tuple[int, int]:
    """The latest cell of the walk that touches one of those `left`, and the turn towards that."""
    for turns in _GENTLE_THEN_SHARP:
        for index in range(len(cells) - 1, -1, -1):
            for turn in turns:
                top = position.top(neighbour(cells[index], (headings[index] + turn) % 6))
                if top >= 0 and left >> top & 1:
                    return index, turn
    raise AssertionError("the hive is in one piece")
