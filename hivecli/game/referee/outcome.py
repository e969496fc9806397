"""How a game ended, and whether the record's own account of that holds."""

from hivecli.diagnostics.codes import ERROR, NOTICE
from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.values import Severity
from hivecli.formats.notation import STATE_NAMES, state_name, turn_name
from hivecli.formats.record import (
    BLACK_WON,
    COLOURS,
    DRAWN,
    REPETITION,
    SURROUND,
    UNFINISHED,
    WHITE_WON,
    Record,
    StatedResult,
)
from hivecli.formats.results import board_result, parse_result
from hivecli.game.model.repetition import may_be_drawn
from hivecli.game.model.tree import Game
from hivecli.game.referee.explain import how_it_ended
from hivecli.rules.history import History
from hivecli.rules.position import DRAW, IN_PROGRESS

_PHRASES = {
    WHITE_WON: "White won",
    BLACK_WON: "Black won",
    DRAWN: "it was a draw",
    UNFINISHED: "it is unfinished",
}


def settle(game: Game, record: Record, history: History, labels_swapped: bool) -> tuple[str, str]:
    """The result and the ending that the record states, as far as the board lets them stand.

    The board outranks what the record says. On an unfinished board the record is believed, and
    the state field of a game string counts if nothing else gives a result.
    """
    if record.exchanges:
        from hivecli.game.referee.engine import engine_mismatches

        game.findings += engine_mismatches(
            record, game.origin.passage.text, history.position.tournament
        )
    if not game.origin.complete:
        return "", ""
    if record.state or record.turn:
        _check_header(game, record, history)
    if labels_swapped and record.ended_by_player and record.result() in COLOURS:
        record.results[0].result = COLOURS[1 - COLOURS.index(record.result())]
    decided = board_result(history.state())
    result = decided
    for stated in record.results:
        if not result and stated.result != UNFINISHED:
            result = stated.result
        elif result and stated.result != result and _contradict(game, history, stated, result):
            break
    if record.mover_resigns and not result:
        result = COLOURS[1 - history.position.side]
    if record.state and not decided:
        result = _result_with_state(game, record, result)
    if record.termination and record.termination_span != (0, 0):
        _check_ending(game, record, history, result)
    if (
        game.goal
        and not game.defends
        and not decided
        and result not in ("", COLOURS[history.position.side])
    ):
        winner = COLOURS[history.position.side].capitalize()
        _mismatch(
            game, NOTICE, f"{_PHRASES[result]}, but the puzzle is a win for {winner}", _span(record)
        )
    if "#" in game.origin.passage.text:
        _check_surround_marks(game, history)
    return ("", "") if decided else (result, record.termination)


def _result_with_state(game: Game, record: Record, result: str) -> str:
    """Data sets give the result in the state field. An engine's echo describes only the board."""
    in_state = parse_result(record.state)
    is_an_echo = any(
        one.answer[0] <= record.state_span[0] < one.answer[1] for one in record.exchanges
    )
    if not in_state or in_state == UNFINISHED or is_an_echo or result not in ("", in_state):
        return result
    game.origin = game.origin._replace(result_in_state=True)
    return in_state


def _span(record: Record) -> Span:
    return (
        record.results[0].span
        if record.results
        else max(record.termination_span, record.state_span)
    )


def _mismatch(game: Game, severity: Severity, claim: str, span: Span) -> None:
    message = f"the record says that {claim}"
    if not any(finding.message == message for finding in game.findings):
        game.findings.append(Finding(severity, "result-mismatch", message, span))


def _check_header(game: Game, record: Record, history: History) -> None:
    fields = [("turn", record.turn, turn_name(history), record.turn_span)]
    if record.state.lower() == STATE_NAMES[DRAW].lower() and may_be_drawn(history):
        record.results.append(StatedResult(DRAWN, record.state_span))
        record.termination = record.termination or REPETITION
    else:
        fields.insert(0, ("state", record.state, state_name(history), record.state_span))
    for field, stated, actual, span in fields:
        if stated and stated.lower() != actual.lower():
            message = f"the {field} field says {stated}, but the moves lead to {actual}"
            game.findings.append(Finding(NOTICE, "header-mismatch", message, span))


def _contradict(game: Game, history: History, stated: StatedResult, result: str) -> bool:
    """Report a result that disagrees with the one established. True if that is an error."""
    by_board = history.state() != IN_PROGRESS
    if stated.result == UNFINISHED and not by_board:
        return False
    truth = how_it_ended(history) if by_board else f"also that {_PHRASES[result]}"
    severity: Severity = ERROR if stated.binding and stated.result != UNFINISHED else NOTICE
    _mismatch(game, severity, f"{_PHRASES[stated.result]}, but {truth}", stated.span)
    return severity == ERROR


def _check_ending(game: Game, record: Record, history: History, result: str) -> None:
    how, span = record.termination, record.termination_span
    surrounded = history.position.state() != IN_PROGRESS
    if how == SURROUND and not surrounded:
        solution = game.solution_line()
        if not solution or solution[-1].history().position.state() == IN_PROGRESS:
            _mismatch(game, ERROR, "a queen was surrounded, but none is on the board", span)
    elif history.state() != IN_PROGRESS and how != (SURROUND if surrounded else REPETITION):
        _mismatch(game, NOTICE, f"it ended by {how}, but {how_it_ended(history)}", span)
    elif how == REPETITION and (not may_be_drawn(history) or result != DRAWN):
        why = (
            "the last position has not occurred three times"
            if not may_be_drawn(history)
            else "not that it was a draw"
        )
        _mismatch(game, NOTICE, f"it ended by repetition, but {why}", span)


def _check_surround_marks(game: Game, end: History) -> None:
    history = History(end.setup, False)
    for node in game.root.walk()[1:]:
        history.rewind(node.ply - 1)
        history.push(node.packed)
        if "#" in node.annotation and history.state() == IN_PROGRESS:
            message = "`#` claims that this move surrounds a queen, and it does not"
            game.findings.append(Finding(NOTICE, "result-mismatch", message, node.span, node.ply))
            return
