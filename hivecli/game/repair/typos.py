"""Reads on past moves that are mistyped beyond reading, by the moves that they look like."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice

from hivecli.diagnostics.findings import Edit, Span, edited
from hivecli.formats.near_misses import slips_between
from hivecli.formats.notation import place_text
from hivecli.formats.record import NOWHERE, ON_TOP, Record, WrittenMove, every_move, written_pass
from hivecli.formats.syntax.parser import grammar
from hivecli.game.repair.slips import CHANGED, LOOK_ALIKE, MOST_SLIPS, Slip
from hivecli.rules.pieces import NO_PIECE, PIECE_NAMES, PIECES

# What each character is mistaken for, by eye, by scanners, and on Cyrillic and Greek keyboards.
_LOOK_LIKE = {
    "1": "li|!\u0456",
    "2": "z\u01a8",
    "3": "e\u0437",
    "q": "o09\u043e\u03bf",
    "s": "5$\u0455",
    "b": "68\u0432\u044c\u03b2\u00df",
    "g": "6c9",
    "a": "4\u0430\u03b1",
    "m": "n\u043c\u03bc",
    "l": "1i|",
    "p": "\u0440\u03c1",
    "w": "v",
    "-": "_~=\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    "/": "|17li\u2044\u2215",
    "\\": "|`\u2216\u00a5",
}
_LOOK_ALIKE_COST = 0.3
_TYPO_COST = 2.2
_WORD = r'[^\s,;"(){}\[\]]'

_NOBODY = 2  # the side of a move that could not be read, so that it is never played

Typos = dict[int, list[Slip]]  # what each unreadable move may be, by its offset


def _unreadable_ply(text: str, at: int) -> Span:
    """The whole of the move in which reading stopped."""
    pattern = grammar("text").pattern
    left = max(at - 40, text.rfind("\n", 0, at) + 1)
    start = left + len(re.sub(rf"{_WORD}*\Z", "", text[left:at]))
    word = re.compile(
        rf"(?:[0-9]+[.)]+(?={_WORD}))?(?P<word>{_WORD}*?)(?=[!?#]*(?!{_WORD}))"
    ).match(text, start, at + 40)
    start, end = word.span("word") if word else (at, at)
    mover = pattern(r"(?<![\w/\\-])<PIECE>[ \t]+\Z").search(text[left:start])
    place = re.compile(rf"[ \t]+({_WORD}{{2,6}}?)(?=[!?#]*(?!{_WORD}))").match(text, end)
    is_marked = place is not None and bool(re.search(r"[-/\\\u2010-\u2015]", place[1]))
    is_a_lone_mark = not text[start:end].strip("-/\\")
    # The bad word is the place of the piece before it, as in `wA1 -bX` or `wA1 - bQ`.
    if mover and (is_a_lone_mark or not is_marked):
        start = left + mover.start()
        return start, place.end() if place and is_a_lone_mark else end
    is_a_place = place is not None and (is_marked or bool(pattern("<PIECE>").fullmatch(place[1])))
    # In `wX1 bQ -bS1` the bare `bQ` has a place of its own, so it starts the next move.
    if (
        place
        and is_a_place
        and (is_marked or not pattern("<GAP>?<BESIDE>").match(text, place.end()))
    ):
        return start, place.end()
    return start, end


def _cost(word: str, meant: str) -> float | None:
    if len(word) == len(meant):
        wrong = [(a, b) for a, b in zip(word, meant, strict=True) if a != b]
        typos = sum(a not in _LOOK_LIKE.get(b, "") for a, b in wrong)
        if typos <= 1 and len(wrong) <= 2 + (not typos):
            return _TYPO_COST * typos + _LOOK_ALIKE_COST * (len(wrong) - typos)
    is_one_slip = abs(len(word) - len(meant)) < 2 and slips_between(word, meant) == 1
    return _TYPO_COST + 1 if is_one_slip else None


@cache
def _spellings() -> tuple[list[tuple[str, int]], list[tuple[str, int, int]]]:
    pieces = [(PIECE_NAMES[piece].lower(), piece) for piece in PIECES]
    places = [
        (place_text(WrittenMove(piece, place, piece, 0, 0)).lower(), place, piece)
        for piece in PIECES
        for place in range(ON_TOP + 1)
    ]
    return pieces, places


def _plain(word: str) -> str:
    word = word.lower().replace("vv", "w").replace("rn", "m").replace("\\\\", "\\")
    return re.sub("(?<=[wb][qmlp])1", "", word)


def _readings_of(written: WrittenMove, text: str) -> list[Slip]:
    """The moves that an unreadable one may have been meant for, as slips."""
    mover, *rest = map(_plain, text.split() or [""])
    place = "".join(rest)
    pieces, places = _spellings()
    meant: list[tuple[WrittenMove, float]] = []
    if not place and (cost := _cost(mover, "pass")) is not None:
        meant.append((written_pass(0, 0), cost))
    near = [(NOWHERE, NO_PIECE, 0.0)]
    if place not in ("", "."):
        near = [
            (where, by, cost)
            for name, where, by in places
            if (cost := _cost(place, name)) is not None
        ]
    for name, piece in pieces:
        if (first := _cost(mover, name)) is not None:
            meant += [
                (WrittenMove(piece, where, by, 0, 0), first + cost) for where, by, cost in near
            ]
    least = min((cost for _, cost in meant), default=0.0)
    return [
        Slip(CHANGED, written, move, LOOK_ALIKE if cost < _TYPO_COST else "a typo", cost)
        for move, cost in meant
        if cost <= least + _TYPO_COST + 1
    ]


def with_queries_apart(text: str) -> str:
    """Sets a `?` that ends a row in a cell of its own, where it is a ply if the row lacks one.

    In a legal game it is an annotation, and what the row lacks is a forced pass.
    """
    return re.sub(r" (?=\?\??\s+[0-9]+\b)", "\t", text)


def read_past_typos(text: str, read: Callable[[str], Record]) -> tuple[Record, Typos]:
    """Read a record, hiding each unreadable move behind a pass of the same length."""
    # A bar for a slash is no syntax error, since bars part the cells of a table.
    barred = grammar("text").pattern(r"(?<![\w|])<PIECE> \|<PIECE>(?!\S)").finditer(text)
    spans = {found.start(): found.end() for found in islice(barred, MOST_SLIPS)}
    masked = edited(
        text, [Edit(start, end, "x".ljust(end - start)) for start, end in spans.items()]
    )
    record = read(masked)
    while (
        record.error
        and record.error.in_moves
        and record.error.code in ("syntax", "piece-not-in-game")
    ):
        start, end = _unreadable_ply(masked, record.error.span[0])
        if start == end or start in spans or len(spans) >= MOST_SLIPS:
            break
        spans[start] = end
        masked = edited(masked, [Edit(start, end, "x".ljust(end - start))])
        record = read(masked)
    typos = {}
    for move in every_move(record.moves + record.solution):
        if move.start in spans:
            move.end, move.side = spans[move.start], _NOBODY
            typos[int(move.start)] = _readings_of(move, text[move.start : move.end])
    return record, typos
