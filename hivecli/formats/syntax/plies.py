"""Builds the moves of any format. Each public method of MoveBuilder is a rule of text.lark."""

import re
from typing import Final, final

from mypy_extensions import i64

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import ReadError
from hivecli.formats.notation import PIECE_BY_NAME, place_text
from hivecli.formats.record import (
    BLACK_WON,
    DRAWN,
    ILLEGIBLE,
    NO_COLOUR,
    NO_NUMBER,
    NO_REFERENCE_NUMBER,
    NOWHERE,
    ON_TOP,
    PASSING,
    WHITE_WON,
    Smudge,
    WrittenMove,
    written_pass,
)
from hivecli.formats.syntax.complaints import no_such_piece
from hivecli.formats.syntax.parser import Token, grammar
from hivecli.rules.grid import EAST, NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, WEST
from hivecli.rules.pieces import NO_PIECE, PIECE_NAMES, PIECES, like_pieces, other_colour

# No word of prose has this shape: wX1, wSpider, BA12.
LIKE_A_PIECE: Final = r"(?:[wb][A-Z]\w*|(?i:[wb][qsbgamlp][0-9]+\b))"
_A_MOVE: Final = rf"(?<!\w)(?:<NAME>?<BESIDE>|{LIKE_A_PIECE}[\s,;:|]+{LIKE_A_PIECE})"
_MAY_BE_A_PIECE: Final = "[wbWB](?:[A-Z]|[qsbgamlp](?![a-z]))"  # far quicker to look for

Worded = tuple[str, Token]  # a result or an ending, and the words that gave it

# Each spelling of a piece or a place that has been met: the piece in it, and what it left out.
_KNOWN: Final[dict[str, tuple[int, int]]] = {}


def piece_named(name: str, at: int) -> int:
    """The piece with this full name, such as wA1. Raises ReadError if there is none."""
    piece = PIECE_BY_NAME.get(name)
    if piece is None:
        raise no_such_piece(name, (at, at + len(name)))
    return piece


def _piece_in(word: str, at: int) -> tuple[int, int]:
    """The first piece that a word such as `-wA` or `G2` could name, and what it leaves out."""
    name = whole = "".join(filter(str.isalnum, word))
    omitted = 0
    if len(name) == 1 or name[1].isdigit():
        whole, omitted = "w" + name, NO_COLOUR
    if len(whole) == 2 and whole not in PIECE_BY_NAME:
        whole, omitted = whole + "1", omitted | NO_NUMBER
    if whole not in PIECE_BY_NAME:
        start = at + word.index(name)
        raise no_such_piece(name, (start, start + len(name)))
    return PIECE_BY_NAME[whole], omitted


@final
class Place:
    def __init__(self, direction: i64, token: Token) -> None:
        self.direction = direction
        self.token = token


class MoveBuilder:
    def __init__(self, text: str, line: list[WrittenMove]) -> None:
        self.text: Final = text
        self.line = line  # where the next move goes
        self.plies: i64 = 0

    def west(self, token: Token) -> Place:
        return Place(WEST, token)

    def east(self, token: Token) -> Place:
        return Place(EAST, token)

    def south_west(self, token: Token) -> Place:
        return Place(SOUTH_WEST, token)

    def north_east(self, token: Token) -> Place:
        return Place(NORTH_EAST, token)

    def north_west(self, token: Token) -> Place:
        return Place(NORTH_WEST, token)

    def south_east(self, token: Token) -> Place:
        return Place(SOUTH_EAST, token)

    def on_top(self, token: Token) -> Place:
        return Place(ON_TOP, token)

    def smudged_place(self, token: Token) -> Place:
        return Place(ILLEGIBLE, token)

    def move(self, mover: Token, place: Place) -> None:
        if place.direction != ILLEGIBLE:
            piece, omitted = self._piece(mover)
            reference, unnumbered = self._piece(place.token)
            move = WrittenMove(piece, place.direction, reference, mover.start, place.token.end)
            move.omitted = omitted | (NO_REFERENCE_NUMBER if unnumbered else 0)
            self.add(move)
        elif self.is_at_the_start() and self.word(place.token) in ("?", "??"):
            self.first_move(mover)  # which is whole without a place
            self.line[-1].annotate().annotation = self.word(place.token)
        else:
            self._illegible(self._pieces(mover), self._places(place), mover.start, place.token.end)

    def throw(self, thrower: Token, mover: Token, place: Place) -> None:
        piece = piece_named(self.word(thrower)[:-1], thrower.start)
        self.move(mover, place)
        self.line[-1].thrower, self.line[-1].start = piece, thrower.start

    def first_move(self, name: Token, dot: Token | None = None) -> None:
        piece, omitted = self._piece(name)
        move = WrittenMove(piece, NOWHERE, NO_PIECE, name.start, (dot or name).end)
        move.omitted = omitted
        self.add(move)

    def passing(self, token: Token) -> None:
        self.add(written_pass(token.start, token.end))

    def smudged_mover(self, mover: Token, place: Place) -> None:
        pieces = _pieces_like(self.word(mover))
        self._illegible(pieces, self._places(place), mover.start, place.token.end)

    def smudged_move(self, token: Token) -> None:
        word = self.word(token).replace(" ", "")
        pieces = _pieces_like(word) + ([] if word.strip("?") else [PASSING])
        self._illegible(pieces, [*_places_like("?"), (NOWHERE, NO_PIECE)], token.start, token.end)

    def white_wins(self, token: Token) -> Worded:
        return WHITE_WON, token

    def black_wins(self, token: Token) -> Worded:
        return BLACK_WON, token

    def drawn(self, token: Token) -> Worded:
        return DRAWN, token

    # The rest are no rules.

    def word(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def is_at_the_start(self) -> bool:
        """Whether the next move is the first on an empty table."""
        return self.plies == 0

    def add(self, move: WrittenMove) -> None:
        self.plies += 1
        check_plies(self.plies, move.start)
        self.line.append(move)

    def completes(self, move: WrittenMove, query: Token) -> bool:
        """Takes a `?` as the end of a move that is not whole without it: `bS2?`, `wG1 bQ?`."""
        name = PIECE_NAMES[move.reference] if move.place == ON_TOP else ""
        if move.place == ON_TOP:
            lacks_a_number = bool(move.omitted & NO_REFERENCE_NUMBER)
            has_numbers = self.text[move.start + 2].isdigit()
            if PIECE_NAMES[move.piece][1] in "BM" and not (lacks_a_number and has_numbers):
                return False
            name = name[:2] if lacks_a_number else name
        elif move.place != NOWHERE or move.piece == PASSING or len(self.line) == 1:
            return False
        pieces = _pieces_meant(move.piece, move.omitted)
        move.smudge = Smudge(pieces, _places_like(f"?{name}?"))
        move.piece = pieces[0] if len(pieces) == 1 else PASSING
        move.place, move.reference, move.omitted, move.end = ILLEGIBLE, NO_PIECE, 0, query.end
        return True

    def _piece(self, token: Token) -> tuple[int, int]:
        word = self.word(token)
        known = _KNOWN.get(word)
        if known is None:
            known = _KNOWN[word] = _piece_in(word, token.start)
        return known

    def _pieces(self, token: Token) -> list[int]:
        return _pieces_meant(*self._piece(token))

    def _places(self, place: Place) -> list[tuple[int, int]]:
        if place.direction == ILLEGIBLE:
            return _places_like(self.word(place.token))
        return [(int(place.direction), reference) for reference in self._pieces(place.token)]

    def _illegible(
        self, pieces: list[int], places: list[tuple[int, int]], start: i64, end: i64
    ) -> None:
        move = WrittenMove(pieces[0] if len(pieces) == 1 else PASSING, ILLEGIBLE, NO_PIECE, 0, 0)
        move.start, move.end, move.smudge = start, end, Smudge(pieces, places)
        self.add(move)


def _pieces_meant(piece: int, omitted: int) -> list[int]:
    pieces = like_pieces(piece) if omitted & NO_NUMBER else [piece]
    return pieces + [int(other_colour(like)) for like in pieces if omitted & NO_COLOUR]


def _fits(smudge: str) -> re.Pattern[str]:
    """A pattern for the names that fit a smudge. A `?` stands for any characters, or none."""
    plain = re.sub("(?i)(?<=[qmlp])1", "", smudge).replace("\\\\", "\\")
    plain = grammar("text").pattern("<DASH>").sub("-", plain)
    return re.compile(".*".join(map(re.escape, re.split(r"\?+", plain))), re.IGNORECASE)


def _pieces_like(smudge: str) -> list[int]:
    fits = _fits(smudge).fullmatch
    return [piece for piece in PIECES if fits(PIECE_NAMES[piece])]


def _places_like(smudge: str) -> list[tuple[int, int]]:
    fits = _fits(smudge).fullmatch
    return [place for place, name in _PLACES.items() if fits(name)]


_PLACES: Final = {
    (direction, piece): place_text(WrittenMove(piece, direction, piece, 0, 0))
    for direction in range(ON_TOP + 1)
    for piece in PIECES
}


def is_annotation(text: str) -> bool:
    return len(text) <= 100 and grammar("text").pattern("<ANNOTATION>").fullmatch(text) is not None


def holds_a_move(text: str) -> bool:
    """Whether any text has a piece with a mark in it, or two pieces in a row."""
    pattern = grammar("text").pattern
    return bool(pattern(_MAY_BE_A_PIECE).search(text) and pattern(_A_MOVE).search(text))


def names_a_move(value: str) -> bool:
    """Whether a value in SGF or JSON holds a move, or is a piece alone, as a first move is."""
    is_a_piece = grammar("text").pattern(r"\s*(?=<NAME>)<PIECE>\S*\s*$").match(value)
    return is_a_piece is not None or (" " in value and holds_a_move(value))


def check_plies(count: int, at: int) -> None:
    if count > limits.PLIES:
        message = f"this game is over the limit of {limits.PLIES:,} plies, variations included"
        raise ReadError(message, (at, at + 1), "limit")


def too_many_items(at: int) -> ReadError:
    message = f"this game is over the limit of {limits.ITEMS:,} comments and other items"
    return ReadError(message, (at, at + 1), "limit")


def check_items(count: int, at: int) -> None:
    if count > limits.ITEMS:
        raise too_many_items(at)


def check_depth(depth: int, at: int) -> None:
    if depth > limits.VARIATION_DEPTH:
        message = f"variations are nested past the limit of {limits.VARIATION_DEPTH} levels"
        raise ReadError(message, (at, at + 1), "limit")


def relocate(moves: list[WrittenMove], start: int, end: int) -> None:
    """Give moves that were read from a tag, a link or a JSON string the place of that."""
    for move in moves:
        move.start = start
        move.end = end
        move.number_start = move.number_end = move.number = 0
