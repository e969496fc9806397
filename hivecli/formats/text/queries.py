"""Decides whether a `?` that stands apart from the moves is a lost ply or an annotation."""

import re
from itertools import groupby, pairwise

from hivecli.formats.record import PASSING, WrittenMove
from hivecli.formats.syntax.plies import is_annotation
from hivecli.rules.pieces import side_of

_OPENS_A_CELL = r'[,;|\t][ "]*\Z'
_OPENS_A_LINE = r'\n[ \t,;|"]*\Z'
_LONGEST_INDENT = 40


def stands_apart(text: str, at: int) -> bool:
    return _follows(_OPENS_A_CELL, text, at) or _follows(_OPENS_A_LINE, text, at)


def _follows(pattern: str, text: str, at: int) -> bool:
    return re.compile(pattern).search(text, max(at - _LONGEST_INDENT, 0), at) is not None


def settle(text: str, line: list[WrittenMove], queries: set[int]) -> None:
    """Keep each lone `?` as a ply if the line has room for one, or else make it an annotation.

    `queries` has their offsets. All were read as plies.
    """
    is_numbered = sum(bool(move.number_end) for move in line) > 1
    lost = (_lost_by_number if is_numbered else _lost_by_colour)(text, line, queries)
    kept: list[WrittenMove] = []
    for move in line:
        if move.start not in queries or move.start in lost or not _join(text, kept[-1], move):
            kept.append(move)
    line[:] = kept


def _lost_by_number(text: str, line: list[WrittenMove], queries: set[int]) -> set[int]:
    """The queries that are plies, because the move numbers count more than are written."""
    starts = [at for at, move in enumerate(line) if move.number_end]
    rows = [line[start:end] for start, end in pairwise([*starts, len(line)])]
    sizes = [sum(move.start not in queries for move in row) for row in rows]
    steps = [after[0].number - row[0].number for row, after in pairwise(rows)]
    by_ply, by_pair = (
        sum(size == width * step for size, step in zip(sizes, steps, strict=False))
        for width in (1, 2)
    )
    width = 2 if by_pair > by_ply else 1
    lost: set[int] = set()
    for row, size, step in zip(rows, sizes, [*steps, 1], strict=True):
        marks = [move.start for move in row if move.start in queries]
        if width == 1 or row is rows[-1]:
            opening = _OPENS_A_LINE if width == 1 else _OPENS_A_CELL
            marks = [at for at in marks if _follows(opening, text, at)]
        lost.update(marks[: max(width * step - size, 0)])
    return lost


def _lost_by_colour(text: str, line: list[WrittenMove], queries: set[int]) -> set[int]:
    """The queries that are plies, because the colours would not alternate without them.

    With no move on one side to go by, only `???` is a ply.
    """
    lost: set[int] = set()
    for is_a_query, group in groupby(range(len(line)), lambda at: line[at].start in queries):
        run = list(group)
        if not is_a_query:
            continue
        around = line[run[0] - 1], *line[run[-1] + 1 : run[-1] + 2]
        sides = [side_of(move.piece) for move in around if move.piece != PASSING]
        starts = [line[at].start for at in run]
        if len(sides) < 2:
            lost.update(at for at in starts if text.startswith("???", at))
        elif (sides[0] == sides[1]) == (len(run) % 2 == 1):
            lost.update(starts)
    return lost


def _join(text: str, move: WrittenMove, query: WrittenMove) -> bool:
    """Make a query a part of the move before it. False if the annotation would be too long."""
    notes, more = move.annotate(), query.annotate()
    word = text[query.start : query.end]
    if not text[move.start : query.start].strip("? \t"):
        move.end, word = query.end, ""
    annotation = " ".join(filter(None, (notes.annotation, word, more.annotation)))
    if word and not is_annotation(annotation):
        return False
    notes.annotation = annotation
    notes.comments += more.comments
    notes.variations += more.variations
    return True
