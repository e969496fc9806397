"""Repairs the moves in the text of one game."""

from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

from hivecli.diagnostics.edits import Edit, edited
from hivecli.diagnostics.findings import Passage
from hivecli.formats.notation import move_text
from hivecli.formats.record import UNSTATED, Record, WrittenMove, every_move, pieces_used
from hivecli.formats.results import board_result
from hivecli.formats.syntax.parser import grammar
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.lookalikes import readings_of, unreadable_ply
from hivecli.game.repair.rewrite import edits_for
from hivecli.game.repair.search import Reading, Repairer
from hivecli.game.repair.slips import CHANGED, DOUBLED, MISSING, Slip
from hivecli.rules.history import History
from hivecli.rules.setup import Setup

DEFAULT_BUDGET = 5_000_000  # moves tried
MOST_SLIPS = 8
_NOBODY = 2  # the side of a move that could not be read, so that it is never played


class Change(NamedTuple):
    """One slip, put right."""

    line: int
    column: int
    kind: str
    message: str
    edits: list[Edit]

    def as_dict(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "column": self.column,
            "kind": self.kind,
            "message": self.message,
        }


class Alternative(NamedTuple):
    """One of several repairs that fit equally well, less what they all share."""

    changes: list[Change]
    moves: list[int]  # up to the first in which the repairs differ
    setup: tuple[Any, ...]


class Repair(NamedTuple):
    changes: list[Change]  # those that are certain
    ties: list[Alternative]
    gave_up: bool


def repair(
    passage: Passage, read: Callable[[str], Record], tournament: bool, budget: int
) -> Repair:
    """Of the first line that is broken: the main one, a solution or a variation."""
    record, blurred = _read_past_typos(passage.text, read)
    game_type = record.game_type
    if game_type == UNSTATED:  # a bug that the sheet never names is no likely repair
        game_type = pieces_used(record)
    setup = record.setup or Setup(game_type)
    history = History(setup, tournament)
    line = None if record.error else _broken_line(history, record)
    # Moves that come from a tag or a link share its span, and cannot be edited one by one.
    if line is None or any(
        passage.text[move.start] == "[" or move.end - move.start > 24 for move in line
    ):
        return Repair([], [], False)
    repairer = Repairer(history, record.result() if line is record.moves else "", blurred, budget)
    readings = repairer.repairs(line, MOST_SLIPS)
    options = [[_change(passage, slip) for slip in reading.slips] for reading in readings]
    shared = (
        [change for change in options[0] if all(change in other for other in options)]
        if options
        else []
    )
    ties = [
        Alternative(
            sorted(change for change in changes if change not in shared),
            reading.moves[: _first_difference(readings) + 1],
            (setup.game_type, setup.pieces, setup.side, setup.last, setup.absent),
        )
        for reading, changes in zip(readings, options, strict=True)
    ]
    return Repair(sorted(shared), ties if len(ties) > 1 else [], repairer.gave_up)


def _first_difference(readings: list[Reading]) -> int:
    plies = zip(*(reading.moves for reading in readings), strict=False)
    return next((ply for ply, moves in enumerate(plies) if len(set(moves)) > 1), 0)


def _read_past_typos(
    text: str, read: Callable[[str], Record]
) -> tuple[Record, dict[int, list[Slip]]]:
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
    blurred = {}
    for move in every_move(record.moves + record.solution):
        if move.start in spans:
            move.end, move.side = spans[move.start], _NOBODY
            blurred[int(move.start)] = readings_of(move, text[move.start : move.end])
    return record, blurred


def _broken_line(history: History, record: Record) -> list[WrittenMove] | None:
    """Leaves the history where that line starts."""
    resolver = Resolver(history)
    ends_right = ("", "unfinished")
    if not _replays(resolver, record.moves) or (
        board_result(history.state()) not in ("", record.result())
        and record.result() not in ends_right
    ):
        history.rewind(0)
        return record.moves
    start = len(history.moves)
    if not _replays(resolver, record.solution):
        history.rewind(start)
        return record.solution
    history.rewind(0)
    return _broken_variation(resolver, record.moves + record.solution)


def _replays(resolver: Resolver, line: list[WrittenMove]) -> bool:
    return all(map(resolver.play, line))


def _broken_variation(resolver: Resolver, line: list[WrittenMove]) -> list[WrittenMove] | None:
    history = resolver.history
    for move in line:
        start = len(history.moves)
        for variation in move.notes.variations if move.notes else []:
            replays = _replays(resolver, variation)
            history.rewind(start)
            if broken := _broken_variation(resolver, variation) if replays else variation:
                return broken
            history.rewind(start)
        resolver.play(move)
    return None


def _change(passage: Passage, slip: Slip) -> Change:
    written, other = (
        f"`{passage.text[slice(*move.span())] or move_text(move)}`"
        for move in (slip.written, slip.other)
    )
    message = {
        CHANGED: f"{written} should be {other} ({slip.why})",
        MISSING: f"{other} is missing before {written}",
        DOUBLED: f"{written} is written twice",
    }.get(slip.kind, f"{written} and {other} are swapped")
    return Change(
        *passage.place(slip.written.start), slip.kind, message, edits_for(passage.text, slip)
    )
