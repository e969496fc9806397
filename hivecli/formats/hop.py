"""Reads and writes HOP, hivegame.com's one-line position."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, Final

from hivecli.diagnostics.findings import HiveError, ReadError, Span
from hivecli.formats.record import UNSTATED, Record
from hivecli.formats.setup_tag import impossible
from hivecli.formats.syntax.complaints import expected_here, in_words
from hivecli.formats.syntax.parser import MORE, Token, UnexpectedError, grammar, parse
from hivecli.formats.syntax.plies import check_items
from hivecli.rules.grid import DX, DY, EAST, neighbour
from hivecli.rules.history import History
from hivecli.rules.pieces import (
    ALL_EXPANSIONS,
    BASE,
    BUG,
    BUG_LETTERS,
    BUG_NAMES,
    GAME_TYPE_NAMES,
    NO_PIECE,
    PIECES,
    SIDE_NAMES,
    army,
    like_pieces,
    members,
    side_of,
)
from hivecli.rules.position import Position
from hivecli.rules.setup import Setup, impossibility

if TYPE_CHECKING:
    from hivecli.game.model.tree import GameTree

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
# The fewest turns that change the heading by so many sixths, clockwise. A branch must turn.
_TURNS: Final = ["", "-", "--", "---", "++", "+"]
_BRANCHES: Final = ["+-", *_TURNS[1:]]
_GENTLE_THEN_SHARP: Final = [[0, 5, 1], [4, 2, 3]]
_FIRST_OF_ITS_KIND: Final = [like_pieces(piece)[0] if piece in PIECES else 0 for piece in range(32)]


def _letter_of(piece: int) -> str:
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


def _walk(text: str, game_type: int) -> _Builder:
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
    hands = Counter(map(_letter_of, [] if named is None else members(army(named))))
    for sign, group in re.findall("([+-])([^+-]+)", changes):
        for count, letter in re.findall("([0-9]*)(.)", group):
            hands[letter] += int(sign + (count or "1"))
    for game_type in range(ALL_EXPANSIONS + 1):
        if hands == Counter(map(_letter_of, members(army(game_type)))):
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
        like = [piece for piece in members(army(setup.game_type)) if _letter_of(piece) == word[0]]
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
    return _letter_of(piece) + "!" if piece == position.last else _letter_of(piece)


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
