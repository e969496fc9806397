"""How a game ended, and whether the record's own account of that holds."""

from typing import Final

from hivecli.diagnostics.findings import ERROR, NOTICE, Finding, Span
from hivecli.formats.notation import STATE_NAMES, state_name, turn_name
from hivecli.formats.record import (
    BLACK_WON,
    COLOURS,
    DRAWN,
    REPETITION,
    RESIGNATION,
    SURROUND,
    UNFINISHED,
    WHITE_WON,
    StatedResult,
)
from hivecli.game.tree import Replay
from hivecli.rules.position import DRAW, IN_PROGRESS

_BY_STATE: Final = ["", BLACK_WON, WHITE_WON, DRAWN]
RESULT_PHRASES: Final = {
    WHITE_WON: "White won",
    BLACK_WON: "Black won",
    DRAWN: "it was a draw",
    UNFINISHED: "it is unfinished",
}


def board_result(state: int) -> str:
    return _BY_STATE[state]


def check_header(game: Replay) -> None:
    record, history = game.record, game.history
    actual = state_name(history)
    claimed_draw = record.state.lower() == STATE_NAMES[DRAW].lower() and history.occurrences >= 3
    if claimed_draw:
        record.results.append(StatedResult(DRAWN, record.state_span))
    elif record.state and record.state.lower() != actual.lower():
        _header_notice(game, "state", record.state, actual, record.state_span)
    turn = turn_name(len(game.line.moves))
    if record.turn and record.turn.lower() != turn.lower():
        _header_notice(game, "turn", record.turn, turn, record.turn_span)


def _header_notice(game: Replay, field: str, stated: str, actual: str, span: Span) -> None:
    message = f"the {field} field says {stated}, but the moves lead to {actual}"
    game.findings.append(Finding(NOTICE, "header-mismatch", message, span))


def settle_result(game: Replay) -> None:
    """The board outranks what the record says. On an unfinished board the record is believed."""
    record, history = game.record, game.history
    game.result = board_result(history.state())
    if game.result:
        game.termination = REPETITION if history.position.state() == IN_PROGRESS else SURROUND
    if not game.complete:
        return
    decided = bool(game.result)
    for stated in record.results:
        if not game.result and stated.result != UNFINISHED:
            game.result = stated.result
        elif game.result and stated.result != game.result and _contradict(game, stated, decided):
            break
    if decided:
        return
    if record.termination not in (SURROUND, REPETITION):
        game.termination = record.termination
    if game.termination == RESIGNATION and not game.result:
        game.result = COLOURS[history.position.side ^ 1]
    if game.result == DRAWN and not game.termination and history.occurrences >= 3:
        game.termination = REPETITION


def _contradict(game: Replay, stated: StatedResult, by_board: bool) -> bool:
    """Report a result that disagrees with the one established. True if that is an error."""
    if stated.result == UNFINISHED and not by_board:
        return False
    from hivecli.game.explain import how_it_ended

    truth = how_it_ended(game.history) if by_board else f"also that {RESULT_PHRASES[game.result]}"
    severity = ERROR if stated.binding and stated.result != UNFINISHED else NOTICE
    message = f"the record says that {RESULT_PHRASES[stated.result]}, but {truth}"
    if not any(finding.message == message for finding in game.findings):
        game.findings.append(Finding(severity, "result-mismatch", message, stated.span))
    return severity == ERROR
