"""The names of pieces, places, moves, game types and states."""

from typing import Final

from mypy_extensions import i64

from hivecli.diagnostics.codes import State
from hivecli.formats.record import NOWHERE, ON_TOP, PASSING, WrittenMove
from hivecli.rules.grid import (
    EAST,
    NORTH_EAST,
    NORTH_WEST,
    OPPOSITE,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    neighbour,
)
from hivecli.rules.history import History
from hivecli.rules.pieces import NO_PIECE, PIECE_NAMES, PIECES, SIDE_NAMES
from hivecli.rules.position import IN_PROGRESS, PASS, Position, cell_of, piece_of

# Indexed by place: the six directions, then ON_TOP.
_BEFORE: Final = ["", "", "/", "-", "\\", "", ""]
_AFTER: Final = ["-", "\\", "", "", "", "/", ""]
_PLACE_NAMES: Final[list[str]] = [
    _BEFORE[place] + name + _AFTER[place] for place in range(7) for name in PIECE_NAMES
]
_CANONICAL_ORDER: Final[list[int]] = [EAST, WEST, NORTH_EAST, SOUTH_EAST, NORTH_WEST, SOUTH_WEST]

STATE_NAMES: Final[list[State]] = ["InProgress", "BlackWins", "WhiteWins", "Draw"]
NOT_STARTED: Final = "NotStarted"


def _piece_spellings() -> dict[str, int]:
    spellings = {}
    for piece in PIECES:
        name = PIECE_NAMES[piece]
        for form in (name, name.lower(), name.upper(), name.swapcase()):
            spellings[form] = piece
            if len(form) == 2:
                spellings[form + "1"] = piece
    return spellings


PIECE_BY_NAME: Final = _piece_spellings()


def place_text(move: WrittenMove) -> str:
    return _PLACE_NAMES[move.place << 5 | move.reference]


def move_text(move: WrittenMove) -> str:
    return text_of(move.piece, move.place, move.reference)


def text_of(piece: i64, place: i64, reference: i64) -> str:
    """Spell a move from its parts, as a WrittenMove has them."""
    if piece == PASSING:
        return "pass"
    if place == NOWHERE:
        return PIECE_NAMES[piece]
    return f"{PIECE_NAMES[piece]} {_PLACE_NAMES[place << 5 | reference]}"


def canonical_place(position: Position, move: i64) -> tuple[i64, i64]:
    """The place and the reference piece that spell a move which is about to be played."""
    if move == PASS:
        return NOWHERE, NO_PIECE
    piece, cell = piece_of(move), cell_of(move)
    if position.height[cell]:
        return ON_TOP, position.top(cell)
    for direction in _CANONICAL_ORDER:
        stack = position.stack[neighbour(cell, OPPOSITE[direction])]
        if stack & 31 == piece + 1:
            stack >>= 5
        if stack:
            return direction, (stack & 31) - 1
    return NOWHERE, NO_PIECE


def describe(position: Position, move: i64) -> WrittenMove:
    """The canonical way to write a move that is about to be played."""
    place, reference = canonical_place(position, move)
    return WrittenMove(piece_of(move), place, reference, 0, 0)


def spell(position: Position, move: i64) -> str:
    return move_text(describe(position, move))


def spell_line(position: Position, moves: list[int]) -> list[str]:
    """Moves played one after another from a position, which is left as it was."""
    position = position.copy()
    texts = []
    for move in moves:
        texts.append(spell(position, move))
        position.push(move)
    return texts


def state_name(history: History) -> State:
    state = history.state()
    return (
        NOT_STARTED if state == IN_PROGRESS and not history.position.placed else STATE_NAMES[state]
    )


def turn_name(history: History) -> str:
    """The side to move and the number of its turn, as in `Black[3]`."""
    return f"{SIDE_NAMES[history.position.side]}[{len(history.moves) // 2 + 1}]"
