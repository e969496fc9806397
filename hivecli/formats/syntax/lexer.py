"""Finds the next token in a text, as Lark's contextual lexer would."""

import re
import sys
from typing import Any, Final, final

from mypy_extensions import i64

from hivecli.diagnostics.edits import Span

STRAY: Final = "STRAY"  # text that is no token here

# A few thousand spellings of a move make up nearly every record, and looking one up costs far less
# than matching it again. These tokens depend on nothing but the rest of their line or field.
_PLACES: Final = ["WEST", "EAST", "SOUTH_WEST", "NORTH_EAST", "NORTH_WEST", "SOUTH_EAST", "ON_TOP"]
_OF_A_MOVE: Final = {"NUMBER", "PIECE", "MOVER", *_PLACES}
_LONGEST_MOVE: Final = 14
_MOST_KNOWN: Final = 20_000


@final
class Token:
    def __init__(self, kind: str, start: i64, end: i64, symbol: i64 = -1) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.symbol = symbol  # its kind as a grammar's number, if a lexer made it

    def span(self) -> Span:
        return int(self.start), int(self.end)


class UnexpectedError(Exception):
    """Nothing that the grammar allows stands at `at`. `expected` has the terminals that could."""

    def __init__(self, at: int, expected: list[str]) -> None:
        super().__init__(at)
        self.at = at
        self.expected = expected


@final
class Lexer:
    """Passes over spaces, and takes the first of its terminals that fits."""

    def __init__(
        self, terminals: dict[str, str], kinds: list[str], symbols: dict[str, int]
    ) -> None:
        choices = [f"(?:{source})(?P<{k}>)" for k, source in terminals.items() if k in kinds]
        pattern = re.compile(f"(?:{terminals['SPACE']})*+()(?:\\Z|{'|'.join(choices)}|)", re.ASCII)
        self._match: Final[Any] = pattern.match
        self._kinds: Final = [STRAY for _ in range(pattern.groups + 1)]
        for kind, group in pattern.groupindex.items():
            self._kinds[group] = sys.intern(kind)
        self._symbols: Final = symbols
        self._reads_moves: Final = not _OF_A_MOVE.isdisjoint(kinds)
        self._known: Final[dict[str, Token]] = {}

    def token_at(self, text: str, at: i64, end: i64) -> Token:
        """A STRAY token is empty, and stands where the spaces end."""
        rest = _rest_of_a_move(text, at, end) if self._reads_moves else ""
        known = self._known.get(rest) if rest else None
        if known is not None:
            return Token(known.kind, at + known.start, at + known.end, known.symbol)
        found = self._match(text, at, end)
        kind = self._kinds[found.lastindex]
        token = Token(kind, found.end(1), found.end(), self._symbols[kind])
        looks_back = token.kind == "NUMBER" and token.start == at
        is_settled = token.end < at + len(rest) and not looks_back  # by `rest` alone
        if is_settled and token.kind in _OF_A_MOVE and len(self._known) < _MOST_KNOWN:
            self._known[rest] = Token(token.kind, token.start - at, token.end - at, token.symbol)
        return token


def _rest_of_a_move(text: str, at: i64, end: i64) -> str:
    """The text up to the next line break or semicolon, if that could be a move and no more.

    Or a number that starts a line, as far as the space after its dot.
    """
    stop = at + 2
    last = min(at + _LONGEST_MOVE, end - 1)
    while stop < last:
        character = ord(text[stop])
        if character == ord("\n") or character == ord(";"):
            return text[at : stop + 1] if ord(text[stop - 1]) > ord(" ") else ""
        if character == ord("."):
            starts_a_line = ord(text[at]) == ord("\n") and ord("0") <= ord(text[at + 1]) <= ord("9")
            return text[at : stop + 2] if starts_a_line and ord(text[stop + 1]) == ord(" ") else ""
        stop += 1
    return ""
