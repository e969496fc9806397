"""Reads Entomology's positions, which stand behind the diagrams of puzzle books."""

import re

from hivecli.diagnostics.findings import ReadError
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.record import UNSTATED, Record
from hivecli.formats.setup_tag import finish_setup, impossible, numbered, write_setup
from hivecli.formats.syntax.complaints import expected_here, in_words
from hivecli.formats.syntax.parser import Token, UnexpectedError, grammar, parse
from hivecli.formats.syntax.plies import piece_named
from hivecli.rules.pieces import BLACK, BUG_LETTERS, PIECES, WHITE
from hivecli.rules.setup import Setup

_TERMINALS = {
    "SIDE": "`w` or `b`",
    "PIECE": "a piece",
    "CELL": "a cell such as `+1-2`",
    "COUNT": "`*`",
    "BUG": "a bug such as `@wA`",
}
Spot = tuple[int, int]


def recognises(lines: list[str]) -> bool:
    if not lines or not lines[0].startswith(":"):
        return False
    return bool(grammar("entomology").pattern("<_COLON><SIDE><CELL>?<PIECE>").match(lines[0]))


def read(text: str) -> Record:
    builder = _Builder(text)
    record = builder.record
    try:
        parse("entomology", builder, text, 0, len(text))
    except UnexpectedError as error:
        record.setup = None
        record.error = expected_here(in_words(error.expected, _TERMINALS), text, error.at)
    except ReadError as error:
        record.error = error
    if record.error is not None:
        record.error.in_moves = False
    return record


class _Builder:
    """Builds a position, with a method for each rule of entomology.lark."""

    def __init__(self, text: str) -> None:
        self.record = Record()
        self._text = text
        self._setup = Setup(0)
        self._named: list[tuple[str, Spot]] = []
        self._hands: dict[int, list[int]] = {WHITE: [], BLACK: []}
        self._last: Spot | None = None

    def start(self) -> None:
        _place(self._setup, self._named, self._last)
        setup = self.record.setup = finish_setup(self._setup, UNSTATED, self._hands)
        self.record.game_type = setup.game_type
        self.record.tags["Setup"] = write_setup(setup)

    def side(self, token: Token) -> None:
        self._setup.side = "wb".index(self._word(token))

    def last(self, cell: Token) -> None:
        self._last = self._spot(cell)

    def stack(self, *tokens: Token) -> None:
        *pieces, cell = tokens
        if self._spot(cell) in [spot for _, spot in self._named]:
            raise impossible(f"the cell {self._word(cell)} is given twice", cell.span())
        self._named += [(self._word(piece), self._spot(cell)) for piece in reversed(pieces)]
        if len(self._named) > len(PIECES):
            raise impossible("it has more pieces than a set", cell.span())

    def held(self, count: Token, bug: Token) -> None:
        _, colour, letter = list(self._word(bug))
        self._hands["wb".index(colour)] += [BUG_LETTERS.index(letter)] * len(self._word(count))

    def remark(self, token: Token) -> None:
        self.record.comments += filter(None, [self._word(token).lstrip("#").strip()])

    def _word(self, token: Token) -> str:
        return self._text[token.start : token.end]

    def _spot(self, cell: Token) -> Spot:
        """The coordinates of a cell. Entomology's y grows south-east, and ours north-west."""
        x, y = map(int, re.findall("[+-][0-9]+", self._word(cell)))
        return x, -y


def _place(setup: Setup, named: list[tuple[str, Spot]], last: Spot | None) -> None:
    """Put the named pieces on the table. One without a number takes the first that is free."""
    used = [piece_named(name, 0) for name, _ in named if name[-1].isdigit()]
    if len(set(used)) < len(used):
        raise impossible("a piece is on the table twice")
    left, bottom = named[0][1]
    for name, (x, y) in named:
        piece = PIECE_BY_NAME[name if name[-1].isdigit() else name + "1"]
        if not name[-1].isdigit():
            piece = numbered(piece, used)
            used.append(piece)
        setup.pieces.append((piece, x - left, y - bottom))
        if (x, y) == last:
            setup.last = piece
    if last is not None and last not in [spot for _, spot in named]:
        raise impossible("the cell of the last move is empty")
