"""Reads on past moves that are mistyped beyond reading."""

import re
from collections.abc import Callable
from itertools import islice

from hivecli.diagnostics.edits import Edit, edited
from hivecli.formats.record import Record, every_move
from hivecli.formats.syntax.parser import grammar
from hivecli.game.repair.lookalikes import readings_of, unreadable_ply
from hivecli.game.repair.slips import MOST_SLIPS, Slip

_NOBODY = 2  # the side of a move that could not be read, so that it is never played

Typos = dict[int, list[Slip]]  # what each unreadable move may be, by its offset


def with_queries_apart(text: str) -> str:
    """Sets a `?` that ends a row in a cell of its own, where it is a ply if the row lacks one.

    In a legal game it is an annotation, and what the row lacks is a forced pass.
    """
    return re.sub(r" (?=\?\??\s+[0-9]+\b)", "\t", text)


def read_past_typos(text: str, read: Callable[[str], Record]) -> tuple[Record, Typos]:
    """Each move that cannot be read is hidden behind a pass of the same length."""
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
        start, end = unreadable_ply(masked, record.error.span[0])
        if start == end or start in spans or len(spans) >= MOST_SLIPS:
            break
        spans[start] = end
        masked = edited(masked, [Edit(start, end, "x".ljust(end - start))])
        record = read(masked)
    typos = {}
    for move in every_move(record.moves + record.solution):
        if move.start in spans:
            move.end, move.side = spans[move.start], _NOBODY
            typos[int(move.start)] = readings_of(move, text[move.start : move.end])
    return record, typos
