"""Reads HOP, hivegame.com's one-line position."""

import re
from collections import Counter

from hivecli.diagnostics.findings import ReadError, Span
from hivecli.formats.record import UNSTATED, Record
from hivecli.formats.setup_tag import impossible
from hivecli.formats.syntax.complaints import expected_here, in_words
from hivecli.formats.syntax.parser import MORE, Token, UnexpectedError, grammar, parse
from hivecli.formats.syntax.plies import check_items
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
    "LEFT": "a turn",
    "NUMBER": "a branch such as `2+`",
    "CLOSE": "`)`",
    "SIDE": "`,w` or `,b`",
}
_SPACE = " \t\n\r\f\v\ufeff\x1a"
_HINT = "a HOP position is [game type,]walk,side, such as base,QA-a,b"


def letter_of(piece: int) -> str:
    letter = BUG_LETTERS[BUG[piece]]
    return letter.lower() if side_of(piece) else letter


def recognises(lines: list[str]) -> bool:
    shape = r"<GAME_TYPE>? *[\w+=!()-]*+ *<SIDE>\s*<REMARK>?"
    return any(
        "," in line and grammar("hop").pattern(shape).fullmatch(line.strip('"')) for line in lines
    )


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the position at `start` ends: after its line, and the remarks under it."""
    lines = re.compile(r"(?m)^[ \t\ufeff]*+[^\s#\ufeff\x1a]").finditer(text, start)
    next(lines, None)
    second = next(lines, None)
    if second:
        return second.start()
    return len(text) if final else MORE


def read(text: str) -> Record:
    record = Record()
    try:
        walk = _walk(text, UNSTATED)
    except ReadError as error:
        error.in_moves = False
        record.error = error
    else:
        record.setup, record.comments = walk.setup, walk.remarks
        record.tags["Position"] = walk.position
    return record


def read_hop(text: str, game_type: int) -> Setup:
    return _walk(text, game_type).setup


def _walk(text: str, game_type: int) -> "_Builder":
    builder = _Builder(text, game_type)
    try:
        parse("hop", builder, text, 0, len(text))
    except UnexpectedError as error:
        expected = in_words(error.expected, _TERMINALS)
        raise expected_here(expected, text, min(error.at, len(text.rstrip())), _HINT) from None
    return builder


def _game_type(field: str, span: Span) -> int:
    """Read a game type, which HOP gives as the hands: upper case for White, lower for Black."""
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


class _Builder:
    """Builds a position by the rules of hop.lark. `game_type` is any that a tag states."""

    def __init__(self, text: str, game_type: int) -> None:
        self.setup = Setup(ALL_EXPANSIONS if game_type == UNSTATED else game_type)
        self.remarks: list[str] = []
        self.position = ""  # the text without its remarks
        self._text = text
        self._stated = game_type
        self._spot, self._heading = (0, 0), EAST
        self._scopes: list[list[tuple[Spot, int]]] = [[]]
        self._start = self._end = self._steps = 0

    def start(self) -> None:
        self.position = self._text[self._start : self._end].lstrip(_SPACE)
        if reason := impossibility(self.setup):
            raise impossible(reason, (self._end - len(self.position), self._end))

    def remark(self, token: Token) -> None:
        self.remarks += filter(None, [self._word(token).lstrip("#").strip()])
        if not self._end:
            self._start = token.end

    def game_type(self, token: Token) -> None:
        self.setup.game_type = _game_type(self._word(token)[:-1], token.span())
        if self._stated not in (UNSTATED, self.setup.game_type):
            names = GAME_TYPE_NAMES[self.setup.game_type], GAME_TYPE_NAMES[self._stated]
            raise impossible("it is {}, but the game type is {}".format(*names), token.span())

    def forward(self, bug: Token) -> None:
        if self.setup.pieces:
            self._spot = (self._spot[0] + DX[self._heading], self._spot[1] + DY[self._heading])
        self._place(self._word(bug), bug.span())

    def stack(self, number: Token, bug: Token) -> None:
        span = number.start, bug.end
        self._spot = self._numbered(self._word(number), span)[0]
        self._place(self._word(bug)[1:], span)

    def branch(self, number: Token) -> None:
        span = number.start, number.end + 1
        self._spot, self._heading = self._numbered(self._word(number), span)

    def turn_left(self, token: Token) -> None:
        self._count(token)
        self._heading = (self._heading - 1) % 6

    def turn_right(self, token: Token) -> None:
        self._count(token)
        self._heading = (self._heading + 1) % 6

    def open(self, token: Token) -> None:
        self._count(token)
        self._scopes.append([])

    def close(self, _: Token) -> None:
        self._scopes.pop()

    def side(self, token: Token) -> None:
        self.setup.side = "wb".index(self._word(token)[1:].strip()[0].lower())
        self._end = token.end

    def _word(self, token: Token) -> str:
        return self._text[token.start : token.end]

    def _count(self, token: Token) -> None:
        self._steps += 1
        check_items(self._steps, token.start)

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
