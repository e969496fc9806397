"""Reads Entomology's positions, which stand behind the diagrams of puzzle books."""

import re

from hivecli.diagnostics.findings import ReadError
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.record import UNSTATED, Record
from hivecli.formats.setup_tag import finish_setup, impossible, numbered, write_setup
from hivecli.formats.syntax.complaints import expected_here, in_words
from hivecli.formats.syntax.parser import STRAY, Parser, grammar
from hivecli.formats.syntax.plies import piece_named
from hivecli.formats.syntax.tables import END
from hivecli.rules.pieces import BLACK, BUG_LETTERS, WHITE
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
    return bool(grammar("entomology").pattern("<COLON><SIDE><CELL>?<PIECE>").match(lines[0]))


def read(text: str) -> Record:
    record = Record()
    remarks = list(re.finditer(r"(?m)^[ \t]*#.*", text))
    record.comments = list(filter(None, (remark[0].lstrip(" \t#").strip() for remark in remarks)))
    try:
        record.setup = _position(re.sub(r"(?m)^[ \t]*#.*", lambda m: " " * len(m[0]), text))
        record.game_type = record.setup.game_type
        record.tags["Setup"] = write_setup(record.setup)
    except ReadError as error:
        error.in_moves = False
        record.error = error
    return record


def _spot(cell: str) -> Spot:
    """Their y grows south-east, and ours north-west."""
    x, y = map(int, re.findall("[+-][0-9]+", cell))
    return x, -y


def _position(text: str) -> Setup:
    parser = Parser("entomology")
    setup = Setup(0)
    named: list[tuple[str, Spot]] = []
    stack: list[str] = []
    hands: dict[int, list[int]] = {WHITE: [], BLACK: []}
    last, count = None, 0
    token = parser.next(text, 0, len(text))
    while token.kind not in (STRAY, END) and len(named) + len(stack) < 99:
        word = text[token.start : token.end]
        if token.kind == "SIDE":
            setup.side = "wb".index(word)
        elif token.kind == "PIECE":
            stack.append(word)
        elif token.kind == "CELL" and not stack:
            last = _spot(word)
        elif token.kind == "CELL":
            if _spot(word) in [spot for _, spot in named]:
                raise impossible(f"the cell {word} is given twice", token.span())
            named += [(name, _spot(word)) for name in reversed(stack)]
            stack = []
        elif token.kind == "COUNT":
            count = min(len(word), 9)
        elif token.kind == "BUG":
            hands["wb".index(word[1])] += [BUG_LETTERS.index(word[2])] * count
        token = parser.next(text, token.end, len(text))
    if token.kind != END or not parser.accepts(END) or not named:
        raise expected_here(in_words(parser.expected(), _TERMINALS), text, token.start)
    _place(setup, named, last)
    return finish_setup(setup, UNSTATED, hands)


def _place(setup: Setup, named: list[tuple[str, Spot]], last: Spot | None) -> None:
    """A piece without a number takes the first that is free."""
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
