"""Reads HOP, hivegame.com's one-line position."""

import re
from collections import Counter

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import ReadError
from hivecli.formats.record import UNSTATED, Record
from hivecli.formats.setup_tag import impossible
from hivecli.formats.syntax.complaints import expected_here, in_words
from hivecli.formats.syntax.parser import MORE, STRAY, Parser, grammar
from hivecli.formats.syntax.tables import END
from hivecli.rules.grid import DX, DY, EAST
from hivecli.rules.pieces import (
    ALL_EXPANSIONS,
    BASE,
    BUG,
    BUG_LETTERS,
    BUG_NAMES,
    GAME_TYPE_NAMES,
    NO_PIECE,
    SIDE_NAMES,
    army,
    members,
    side_of,
)
from hivecli.rules.setup import Setup, impossibility

Spot = tuple[int, int]


_TERMINALS = {
    "BUG": f"a bug ({' '.join(BUG_LETTERS)})",
    "TURN": "a turn",
    "BRANCH": "a branch such as `2+`",
    "CLOSE": "`)`",
    "SIDE": "`,w` or `,b`",
}
_HINT = "a HOP position is [game type,]walk,side, such as base,QA-a,b"
_MOST_STEPS = 1000


def letter_of(piece: int) -> str:
    letter = BUG_LETTERS[BUG[piece]]
    return letter.lower() if side_of(piece) else letter


def recognises(lines: list[str]) -> bool:
    shape = r"<GAME_TYPE>? *[\w+=!()-]*+ *<SIDE>"
    return any(
        "," in line and grammar("hop").pattern(shape).fullmatch(line.strip('"')) for line in lines
    )


def end_of_game(text: str, start: int, final: bool) -> int:
    """A position is a line, and the remarks under it."""
    lines = re.compile(r"(?m)^[ \t\ufeff]*+[^\s#\ufeff\x1a]").finditer(text, start)
    next(lines, None)
    second = next(lines, None)
    if second:
        return second.start()
    return len(text) if final else MORE


def read(text: str) -> Record:
    record = Record()
    try:
        walk = _Walk(text, UNSTATED)
    except ReadError as error:
        error.in_moves = False
        record.error = error
    else:
        record.setup, record.comments = walk.setup, walk.remarks
        record.tags["Position"] = text[walk.start : walk.end]
    return record


def read_hop(text: str, game_type: int) -> Setup:
    return _Walk(text, game_type).setup


def _game_type(field: str, span: Span) -> int:
    """HOP names a game type by what is in the hands: upper case for White, lower for Black."""
    field = field.strip()[:80]
    name, changes = re.findall(r"([^+-]*)(.*)", field)[0]
    named = {"base": BASE, "ultimate": ALL_EXPANSIONS, "": ALL_EXPANSIONS}.get(name.lower())
    if named is None:
        changes = "+" + field
    elif changes.islower() or changes.isupper():
        # Early writers left out White's half, base+ml, and people leave out Black's, Base+ML.
        changes = re.sub("(?i)[0-9]*+[a-z]", lambda bug: bug[0] + bug[0].swapcase(), changes)
    if not re.fullmatch(r"(?i)(?:[+-](?:[0-9]{0,2}[qsbgamlpd])+)*", changes):
        raise ReadError(f"expected a game type such as base or base+Mm, but found `{field}`", span)
    hands = Counter(map(letter_of, [] if named is None else members(army(named))))
    for sign, group in re.findall("([+-])([^+-]+)", changes):
        for count, letter in re.findall("([0-9]*)(.)", group):
            hands[letter] += int(sign + (count or "1"))
    for game_type in range(ALL_EXPANSIONS + 1):
        if hands == Counter(map(letter_of, members(army(game_type)))):
            return game_type
    if any(hands[letter] != hands[letter.swapcase()] for letter in list(hands)):
        message = f"expected the same army for both sides, as in base+MLml, but found `{field}`"
        raise ReadError(message, span, hint="a Setup tag can give hands that are less than full")
    raise ReadError(f"the armies of `{field}` are not supported", span, "unsupported")


class _Walk:
    """Follows a HOP string. `game_type` is the one that the record states elsewhere, if any."""

    def __init__(self, text: str, game_type: int) -> None:
        self.setup = Setup(ALL_EXPANSIONS if game_type == UNSTATED else game_type)
        self.remarks: list[str] = []
        self.start, self.end = len(text), 0
        self._stated = game_type
        self._spot, self._heading = (0, 0), EAST
        self._scopes: list[list[tuple[Spot, int]]] = [[]]
        parser = Parser("hop")
        token = parser.next(text, 0, len(text))
        steps = 0
        while token.kind not in (STRAY, END) and steps < _MOST_STEPS:
            start, end = token.span()
            if token.kind == "REMARK":
                self.remarks += filter(None, [text[start:end].lstrip("#").strip()])
            else:
                self.start, self.end, steps = min(self.start, start), end, steps + 1
                self._token(token.kind, text[start:end], (start, end))
            token = parser.next(text, end, len(text))
        if token.kind != END or not parser.accepts(END):
            expected = in_words(parser.expected(), _TERMINALS)
            raise expected_here(expected, text, min(token.start, len(text.rstrip())), _HINT)
        if reason := impossibility(self.setup):
            raise impossible(reason, (self.start, self.end))

    def _token(self, kind: str, word: str, span: Span) -> None:
        setup = self.setup
        if kind == "GAME_TYPE":
            setup.game_type = _game_type(word[:-1], span)
            if self._stated not in (UNSTATED, setup.game_type):
                names = GAME_TYPE_NAMES[setup.game_type], GAME_TYPE_NAMES[self._stated]
                raise impossible("it is {}, but the game type is {}".format(*names), span)
        elif kind == "SIDE":
            setup.side = "wb".index(word[1:].strip()[0].lower())
        elif kind == "OPEN":
            self._scopes.append([])
        elif kind == "CLOSE":
            self._scopes.pop()
        elif kind == "BUG":
            if setup.pieces:
                self._spot = (self._spot[0] + DX[self._heading], self._spot[1] + DY[self._heading])
            self._place(word, span)
        elif kind == "STACK":
            number, _, bug = word.partition("=")
            self._spot = self._numbered(number, span)[0]
            self._place(bug, span)
        else:
            if kind == "BRANCH":
                self._spot, self._heading = self._numbered(word[:-1], span)
            self._heading = (self._heading + (1 if word[-1] == "-" else -1)) % 6

    def _numbered(self, number: str, span: Span) -> tuple[Spot, int]:
        scope = self._scopes[-1]
        if not 1 <= int(number) <= len(scope):
            raise ReadError(f"expected the number of a piece from 1 to {len(scope)}", span)
        return scope[int(number) - 1]

    def _place(self, word: str, span: Span) -> None:
        setup = self.setup
        like = [piece for piece in members(army(setup.game_type)) if letter_of(piece) == word[0]]
        free = sorted(set(like).difference(piece for piece, _, _ in setup.pieces))
        if not free:
            bug = BUG_NAMES[BUG_LETTERS.index(word[0].upper())]
            raise impossible(
                f"{SIDE_NAMES[word[0].islower()]} has too many of the {bug}: "
                f"{GAME_TYPE_NAMES[setup.game_type]} gives a side {len(like) or 'none'}",
                span,
            )
        setup.pieces.append((free[0], *self._spot))
        self._scopes[-1].append((self._spot, self._heading))
        if word.endswith("!"):
            if setup.last != NO_PIECE:
                raise impossible("two pieces are marked as moved last", span)
            setup.last = free[0]
