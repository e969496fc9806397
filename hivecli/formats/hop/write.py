"""Writes a position as HOP."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from hivecli.diagnostics.findings import HiveError
from hivecli.formats.hop.read import letter_of
from hivecli.rules.grid import EAST, neighbour
from hivecli.rules.history import History
from hivecli.rules.pieces import ALL_EXPANSIONS, GAME_TYPE_NAMES, NO_PIECE, PIECES, like_pieces
from hivecli.rules.position import Position

if TYPE_CHECKING:
    from hivecli.game.model.tree import GameTree

# The fewest turns that change the heading by so many sixths, clockwise. A branch must turn.
_TURNS: Final = ["", "-", "--", "---", "++", "+"]
_BRANCHES: Final = ["+-", *_TURNS[1:]]
_GENTLE_THEN_SHARP: Final = [[0, 5, 1], [4, 2, 3]]
_FIRST_OF_ITS_KIND: Final = [like_pieces(piece)[0] if piece in PIECES else 0 for piece in range(32)]


def write(game: GameTree) -> str:
    return hop_of(game.history) + "\n"


def hop_of(history: History) -> str:
    """The position as HOP, facing the way it was played."""
    return numbered_hop(history)[0]


def numbered_hop(history: History) -> tuple[str, list[int]]:
    """The position as HOP, and for each piece the piece that a reader of that text calls it."""
    position, game_type = history.position, history.setup.game_type
    if history.setup.absent:
        raise HiveError("HOP cannot hold hands that are less than full; use text, pgn, sgf or json")
    piles = history.piles()
    # The walk starts from the top of the westernmost column.
    first = min(piles, key=lambda spot: (2 * spot[0] - spot[1], -spot[1]), default=None)
    order: list[int] = []
    walk = _written_walk(position, position.cell[piles[first][0]], order) if first else ""
    letters = GAME_TYPE_NAMES[game_type].partition("+")[2]
    prefix = f"base+{letters}{letters.lower()}," if letters else "base,"
    text = f"{'' if game_type == ALL_EXPANSIONS else prefix}{walk},{'wb'[position.side]}"
    return text, _numbered(order)


def _numbered(order: list[int]) -> list[int]:
    """Number like bugs in the order given. Any piece in hand is the next of its kind."""
    names = [NO_PIECE] * 32
    following = _FIRST_OF_ITS_KIND.copy()
    for piece in order:
        first = _FIRST_OF_ITS_KIND[piece]
        names[piece] = following[first]
        following[first] += 1
    for piece in range(32):
        if names[piece] == NO_PIECE:
            names[piece] = following[_FIRST_OF_ITS_KIND[piece]]
    return names


def _bug(position: Position, piece: int) -> str:
    return letter_of(piece) + "!" if piece == position.last else letter_of(piece)


def _written_walk(position: Position, start: int, order: list[int]) -> str:
    """The walk that places every piece. Adds the pieces to `order` as it names them."""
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
    order += [position.pile(cell)[0] for cell in cells]
    for number, cell in enumerate(cells, 1):
        if position.height[cell] > 1:
            order += position.pile(cell)[1:]
            words += [f"{number}={_bug(position, piece)}" for piece in position.pile(cell)[1:]]
    return "".join(words)


def _next_step(
    position: Position, cells: list[int], headings: list[int], left: int
) -> tuple[int, int]:
    """The latest cell of the walk that touches one of those `left`, and the turn towards that."""
    for turns in _GENTLE_THEN_SHARP:
        for index in range(len(cells) - 1, -1, -1):
            for turn in turns:
                top = position.top(neighbour(cells[index], (headings[index] + turn) % 6))
                if top >= 0 and left >> top & 1:
                    return index, turn
    raise AssertionError("the hive is in one piece")
