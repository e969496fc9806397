"""Says why a piece has no move at all, in a player's words."""

from hivecli.game.referee.explain import explain, explain_piece
from hivecli.rules.bugs import ways_of_moving
from hivecli.rules.grid import FULL_RING, distance, neighbour
from hivecli.rules.history import History
from hivecli.rules.moves import pieces_that_throw
from hivecli.rules.pieces import (
    BEETLE,
    BUG,
    LADYBUG,
    MOSQUITO,
    PIECE_NAMES,
    SIDE_NAMES,
    SPIDER,
    members,
    side_of,
)
from hivecli.rules.position import Position, make_move

_NO_WAY_OUT = {
    SPIDER: "it has no path of exactly three slides",
    BEETLE: "higher stacks bar every step",
    LADYBUG: "it has no path of two steps on top of the hive and one down",
    MOSQUITO: "none of the bugs that it touches could move from there",
}
_HEMMED_IN = "it has no gap to slide through while it keeps touching the hive"


def why_stuck(history: History, piece: int) -> str:
    """Say why a piece has no legal move. Empty if it is the other side's, and out of reach."""
    position = history.position
    if side_of(piece) != position.side:
        return _why_not_thrown(history, piece) if position.on_table(piece) else ""
    if refusal := explain_piece(history, piece):
        return refusal.message
    name = PIECE_NAMES[piece]
    if position.in_hand(piece):
        return f"{name} cannot be placed: no empty cell touches only {SIDE_NAMES[position.side]}"
    refusal = explain(history, make_move(piece, position.cell[piece]))
    if refusal.code != "movement":  # it cannot even be lifted
        return refusal.message
    if not ways_of_moving(position, piece):
        return f"{name} cannot move: a mosquito that touches only a mosquito has no move"
    return f"{name} cannot move: {_NO_WAY_OUT.get(BUG[piece], _HEMMED_IN)}"


def _why_not_thrown(history: History, piece: int) -> str:
    position = history.position
    beside = [
        thrower
        for thrower in members(pieces_that_throw(position))
        if distance(position.cell[thrower], position.cell[piece]) == 1
    ]
    landings = [cell for thrower in beside for cell in _empty_beside(position, thrower)]
    if landings:
        return explain(history, make_move(piece, landings[0])).message
    if beside:
        thrower = PIECE_NAMES[beside[0]]
        return f"{thrower} cannot throw {PIECE_NAMES[piece]}: there is no empty cell beside it"
    return ""


def _empty_beside(position: Position, piece: int) -> list[int]:
    cell = position.cell[piece]
    return [neighbour(cell, direction) for direction in members(FULL_RING & ~position.ring(cell))]
