"""Corrects a header whose result or game type the moves contradict."""

import re

from hivecli.diagnostics.findings import Edit, Passage
from hivecli.diagnostics.words import listed
from hivecli.formats.record import (
    BLACK_WON,
    DRAWN,
    UNFINISHED,
    UNSTATED,
    WHITE_WON,
    Record,
    StatedResult,
    pieces_used,
)
from hivecli.formats.results import RESULT_WORDS
from hivecli.game.referee.resolve import Resolver
from hivecli.game.referee.start import starting_setup
from hivecli.game.repair.changes import Change
from hivecli.rules.history import History
from hivecli.rules.pieces import GAME_TYPE_NAMES

_SCORES = {WHITE_WON: "1-0", BLACK_WON: "0-1", DRAWN: "1/2-1/2"}
_ON_THE_BOARD = {WHITE_WON: "White wins", BLACK_WON: "Black wins", DRAWN: "it is a draw"}
# The value in `[Result "1-0"]`, in `Winner: black`, or in `1-0` alone.
_VALUE = re.compile(r'(?:\[[^"\u201c\u201d\u201e]*.|[A-Za-z ]+[:=]\s*)?(.*?)(?:.\s*\])?\s*')


def binding_results(record: Record) -> list[StatedResult]:
    return [stated for stated in record.results if stated.binding and stated.result != UNFINISHED]


def _value(text: str, start: int, end: int) -> Edit:
    """A span's value, as an edit that changes nothing yet."""
    found = _VALUE.fullmatch(text, start, end)
    return Edit(*found.span(1), found[1]) if found else Edit(start, end, text[start:end])


def result_change(passage: Passage, record: Record, result: str) -> Change:
    """The change that rewrites each result that the board contradicts, in its own style."""
    wrong = [stated for stated in binding_results(record) if stated.result != result]
    old = sorted(_value(passage.text, *stated.span) for stated in wrong)
    edits = [value._replace(text=_result_like(value.text, result)) for value in old]
    said, meant = (listed(dict.fromkeys(f"`{e.text}`" for e in side)) for side in (old, edits))
    message = (
        f"the result {said} should be {meant}: on the board {_ON_THE_BOARD[result]} "
        "(either the result or a move could be wrong)"
    )
    return Change(*passage.place(edits[0].start), "result", message, edits)


def _result_like(model: str, result: str) -> str:
    if not model[:1].isalpha():
        return _SCORES[result]
    if model.lower() in _SCORES:
        return result if model.islower() else result.capitalize()
    if " " in model and result != DRAWN:
        return f"{result.capitalize()} wins"
    return RESULT_WORDS[result]


def can_change_type(record: Record) -> bool:
    return record.game_type != UNSTATED and record.setup is None


def game_type_that_fits(record: Record, tournament: bool) -> int:
    """Another game type in which the main line is legal as it stands, or UNSTATED.

    A type with too many bugs shows too, where a side passes that would have one left in hand.
    """
    if not can_change_type(record):
        return UNSTATED
    used = pieces_used(record)
    for game_type in dict.fromkeys((record.game_type, record.game_type | used, used)):
        history = History(starting_setup(record, tournament, game_type), tournament)
        if all(map(Resolver(history).play, record.moves)):
            return UNSTATED if game_type == record.game_type else game_type
    return UNSTATED


def game_type_change(passage: Passage, record: Record, game_type: int) -> Change:
    old = _value(passage.text, *record.game_type_span)
    name = GAME_TYPE_NAMES[game_type]
    message = (
        f"the game type `{old.text}` should be `{name}`, in which the moves are legal "
        "(either the game type or a move could be wrong)"
    )
    return Change(*passage.place(old.start), "game-type", message, [old._replace(text=name)])
