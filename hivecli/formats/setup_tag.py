"""The Setup tag: a position in ordinary notation, whose hands may be less than full."""

import itertools
import re

from hivecli.diagnostics.findings import ReadError, Span
from hivecli.formats.notation import move_text
from hivecli.formats.record import NOWHERE, ON_TOP, UNSTATED, WrittenMove
from hivecli.formats.syntax.complaints import expected_here, in_words
from hivecli.formats.syntax.parser import Token, UnexpectedError, parse
from hivecli.formats.syntax.plies import MoveBuilder
from hivecli.rules.grid import DX, DY
from hivecli.rules.pieces import (
    ALL_EXPANSIONS,
    BLACK,
    BUG,
    BUG_LETTERS,
    BUG_NAMES,
    GAME_TYPE_NAMES,
    NO_PIECE,
    PIECE_NAMES,
    SIDE_NAMES,
    WHITE,
    army,
    expansion_of,
    like_pieces,
    members,
    side_of,
)
from hivecli.rules.setup import Setup, impossibility

_EXAMPLE = "a set-up reads like `wQ; bQ wQ-; wB1 bQ; black to move; last wB1; white hand A G`"
_TERMINALS = {
    "PIECE": "a piece",
    "DOT": "a place",
    "WHITE": "`black to move`",
    "_TO_MOVE": "`to move`",
    "_LAST": "`last`",
    "BLACK": "`white hand`",
    "_HAND": "`hand`",
    "BUG": "a bug's letter",
    "_NONE": "`none`",
    "_SEPARATOR": "`;`",
}


def is_a_setup(text: str) -> bool:
    """Whether a Setup tag is ours, and not some other program's of the same name."""
    return re.search(r"(?i)\b[wb][qsbgamlp][0-9]?\b", text) is not None


def impossible(reason: str, span: Span = (0, 0)) -> ReadError:
    return ReadError(f"this position is impossible: {reason}", span, "position")


def numbered(piece: int, used: list[int]) -> int:
    """The first piece of this one's side and bug that is not yet used."""
    free = [other for other in like_pieces(piece) if other not in used]
    if not free:
        raise impossible(
            f"{SIDE_NAMES[side_of(piece)]} has too many of the {BUG_NAMES[BUG[piece]]}"
        )
    return free[0]


def finish_setup(setup: Setup, game_type: int, hands: dict[int, list[int]]) -> Setup:
    """Settle the game type and the hands. `hands` has the bugs of each side whose hand is given."""
    used = [piece for piece, _, _ in setup.pieces]
    for side, bugs in hands.items():
        for bug in bugs:
            first = next(
                p for p in members(army(ALL_EXPANSIONS)) if (side_of(p), BUG[p]) == (side, bug)
            )
            used.append(numbered(first, used))
    needed = 0
    for piece in used:
        needed |= expansion_of(piece)
        if game_type != UNSTATED and expansion_of(piece) & ~game_type:
            raise impossible(f"{GAME_TYPE_NAMES[game_type]} has no {BUG_NAMES[BUG[piece]]}")
    setup.game_type = needed if game_type == UNSTATED else game_type
    for piece in members(army(setup.game_type)):
        if side_of(piece) in hands and piece not in used:
            setup.absent |= 1 << piece
    if reason := impossibility(setup):
        raise impossible(reason)
    return setup


def read_setup(text: str, game_type: int) -> Setup:
    """Read a Setup tag. An UNSTATED game type becomes the smallest that has its pieces."""
    builder = _Builder(text)
    try:
        parse("setup", builder, text, 0, len(text))
    except UnexpectedError as error:
        expected = in_words(error.expected, _TERMINALS)
        raise expected_here(expected, text, error.at, _EXAMPLE) from None
    return finish_setup(builder.setup(), game_type, builder.hands)


class _Builder(MoveBuilder):
    """Builds a set-up, with a method for each rule of setup.lark."""

    def __init__(self, text: str) -> None:
        super().__init__(text, [])
        self.last: list[WrittenMove] = []
        self.side: int = WHITE
        self.hands: dict[int, list[int]] = {}

    def start(self) -> None:
        pass

    def white(self, _: Token) -> int:
        return WHITE

    def black(self, _: Token) -> int:
        return BLACK

    def to_move(self, side: int) -> None:
        self.side = side

    def moved_last(self, piece: Token) -> None:
        self.first_move(piece)
        self.last.append(self.line.pop())

    def hand(self, side: int, *bugs: Token) -> None:
        letters = [self.word(bug).rstrip("0123456789")[-1].upper() for bug in bugs]
        self.hands.setdefault(side, []).extend([BUG_LETTERS.index(letter) for letter in letters])

    def setup(self) -> Setup:
        if any(move.omitted or move.smudge or move.notes for move in self.line + self.last):
            raise ReadError("expected every piece of a set-up with its colour and number", (0, 0))
        spots: dict[int, tuple[int, int]] = {}
        for put in self.line:
            spots[put.piece] = _spot(put, spots)
        if len(self.last) > 1:
            raise impossible("two pieces are marked as moved last")
        last = self.last[0].piece if self.last else NO_PIECE
        if self.last and last not in spots:
            raise impossible(f"{PIECE_NAMES[last]} moved last, but is not on the table")
        return Setup(0, [(piece, *spot) for piece, spot in spots.items()], self.side, last)


def _spot(put: WrittenMove, spots: dict[int, tuple[int, int]]) -> tuple[int, int]:
    name = PIECE_NAMES[put.piece]
    if put.piece in spots:
        raise impossible(f"{name} is put down twice")
    if put.place == NOWHERE:
        if spots:
            raise ReadError(f"expected a place after {name}: only the first piece has none", (0, 0))
        return 0, 0
    if put.reference not in spots:
        raise impossible(f"{name} is put by {PIECE_NAMES[put.reference]}, which is not yet down")
    x, y = spots[put.reference]
    if put.place == ON_TOP:
        return x, y
    spot = x + DX[put.place], y + DY[put.place]
    if spot in spots.values():
        raise impossible(f"`{move_text(put)}` is a filled cell; to stack, name the piece below")
    return spot


def write_setup(setup: Setup) -> str:
    piles: dict[tuple[int, int], list[int]] = {}
    for piece, x, y in setup.pieces:
        piles.setdefault((x, y), []).append(piece)
    reached = list(piles)[:1]
    puts = [WrittenMove(piles[spot][0], NOWHERE, NO_PIECE, 0, 0) for spot in reached]
    for x, y in reached:
        for direction in range(6):
            spot = x + DX[direction], y + DY[direction]
            if spot in piles and spot not in reached:
                reached.append(spot)
                puts.append(WrittenMove(piles[spot][0], direction, piles[x, y][0], 0, 0))
    for pile in piles.values():
        puts += [WrittenMove(top, ON_TOP, below, 0, 0) for below, top in itertools.pairwise(pile)]
    fields = [*map(move_text, puts), f"{SIDE_NAMES[setup.side].lower()} to move"]
    if setup.last != NO_PIECE:
        fields.append(f"last {PIECE_NAMES[setup.last]}")
    out = [piece for piece, _, _ in setup.pieces] + members(setup.absent)
    for side in sorted({side_of(piece) for piece in members(setup.absent)}):
        hand = [p for p in members(army(setup.game_type)) if side_of(p) == side and p not in out]
        bugs = " ".join(BUG_LETTERS[BUG[piece]] for piece in hand) or "none"
        fields.append(f"{SIDE_NAMES[side].lower()} hand {bugs}")
    return "; ".join(fields)
