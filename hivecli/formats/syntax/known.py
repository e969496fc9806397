"""Remembers how moves were cut into tokens. A few thousand spellings make up nearly every record,
and looking one up costs far less than matching it again."""

from typing import Final

from mypy_extensions import i64

from hivecli.formats.syntax.parser import Token

_MOST_REMEMBERED: Final = 20_000
_LONGEST: Final = 12
# Each move that a lexer has read as a piece and a place: the piece's length, and the place's kind.
_MOVES: Final[dict[str, tuple[int, str]]] = {}


def remember_move(text: str, piece: Token, place: Token) -> None:
    """The move must be all that stands before a line break or a semicolon."""
    if place.end - piece.start <= _LONGEST and len(_MOVES) < _MOST_REMEMBERED:
        _MOVES[text[piece.start : place.end]] = (int(piece.end - piece.start), place.kind)


def is_known_move(text: str, start: i64, end: i64) -> bool:
    return end - start <= _LONGEST and text[start:end] in _MOVES


def add_known_move(text: str, start: i64, end: i64, tokens: list[Token]) -> bool:
    """Append the two tokens of a span, if it is a move that has been met."""
    known = _MOVES.get(text[start:end]) if end - start <= _LONGEST else None
    if known is None:
        return False
    tokens.append(Token("PIECE", start, start + known[0]))
    tokens.append(Token(known[1], start + known[0], end))
    return True
