"""Which piece throws, in a move that is written with the thrown piece alone."""

from hivecli.diagnostics.words import listed
from hivecli.rules.moves import can_throw, is_own_move, throwers
from hivecli.rules.pieces import PIECE_NAMES, members
from hivecli.rules.position import PASS, Position, piece_of


def thrown_by(position: Position, move: int) -> list[int]:
    """The pieces that can make a legal move as a throw. None if the piece gets there by itself."""
    able = throwers(position)
    if not able or move == PASS or position.in_hand(piece_of(move)):
        return []
    found = [piece for piece in members(able) if can_throw(position, piece, move)]
    return found if found and not is_own_move(position, move) else []


def throw_text(pieces: list[int]) -> str:
    """``thrown by wP``, or ``thrown by wM or wP`` where both could."""
    return f"thrown by {listed((PIECE_NAMES[piece] for piece in pieces), 'or')}"
