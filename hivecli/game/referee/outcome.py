"""Works out how a game ended, and whether the record's own account of that holds."""

from hivecli.diagnostics.codes import ERROR, NOTICE, Severity
from hivecli.diagnostics.findings import Finding, Span
from hivecli.diagnostics.words import quoted
from hivecli.formats.notation import STATE_NAMES, state_name, turn_name
from hivecli.formats.record import (
    AGREEMENT,
    BLACK_WON,
    COLOURS,
    DRAWN,
    REPETITION,
    RESIGNATION,
    SURROUND,
    UNFINISHED,
    WHITE_WON,
    Record,
    StatedResult,
)
from hivecli.formats.results import board_result, parse_result, starts_with_a_result
from hivecli.formats.tags import near_miss
from hivecli.game.model.tree import GameTree, may_be_drawn
from hivecli.rules.history import History
from hivecli.rules.position import BLACK_WINS, DRAW, IN_PROGRESS

_PHRASES = {
    WHITE_WON: "White won",
    BLACK_WON: "Black won",
    DRAWN: "it was a draw",
    UNFINISHED: "it is unfinished",
}
_IMPOSSIBLE = {(DRAWN, RESIGNATION), (WHITE_WON, AGREEMENT), (BLACK_WON, AGREEMENT)}


def settle(
    game: GameTree, record: Record, history: History, labels_swapped: bool
) -> tuple[str, str]:
    """The result and the ending that the record states, as far as the board lets them stand.

    The board outranks what the record says. On an unfinished board the record is believed, and
    the state field of a game string counts if nothing else gives a result.
    """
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
    if not decided and (result, record.termination) in _IMPOSSIBLE:
        _set_the_ending_aside(game, record, result)
    if not result and not game.goal:
        _check_last_comment(game, record)
    if record.termination and record.termination_span != (0, 0):
        _check_ending(game, record, history, result)
    mover = COLOURS[history.position.side]
    if game.goal and not game.defends and not decided and result not in ("", mover):
        claim = f"{_PHRASES[result]}, but the puzzle is a win for {mover.capitalize()}"
        _mismatch(game, NOTICE, claim, _span(record))
    if "#" in game.origin.passage.text:
        _check_surround_marks(game, history)
    return ("", "") if decided else (result, record.termination)


def how_it_ended(history: History) -> str:
    state = history.position.state()
    if state == IN_PROGRESS:
        return "the same position has occurred three times, which is a draw"
    if state == DRAW:
        return "both queens are surrounded, which is a draw"
    if state == BLACK_WINS:
        return "wQ is surrounded, so Black has won"
    return "bQ is surrounded, so White has won"


def _result_with_state(game: GameTree, record: Record, result: str) -> str:
    """The result, taken from the state field if need be, as data sets give it there.

    An engine's echo does not count, since it describes only the board.
    """
    in_state = parse_result(record.state)
    is_an_echo = any(
        one.answer[0] <= record.state_span[0] < one.answer[1] for one in record.exchanges
    )
    if not in_state or in_state == UNFINISHED or is_an_echo or result not in ("", in_state):
        return result
    game.origin = game.origin._replace(result_in_state=True)
    for finding in game.findings:
        if finding.code == "header-mismatch" and finding.span == record.state_span:
            finding.help = [f"nothing else gives a result, so it is believed: {_PHRASES[in_state]}"]
    return in_state


def _set_the_ending_aside(game: GameTree, record: Record, result: str) -> None:
    """Report an ending that cannot lead to the result, and keep it only as a tag."""
    how, record.termination = record.termination, ""
    claim = f"it ended by {how}, but also that {_PHRASES[result]}"
    _mismatch(game, NOTICE, claim, record.termination_span)
    game.tags.setdefault("TerminationText", how)


def _check_last_comment(game: GameTree, record: Record) -> None:
    """Give a notice if a game with no result ends with a comment that reads as one."""
    notes = record.moves[-1].notes if record.moves else None
    if notes is None or not notes.comments:
        return
    words = notes.comments[-1]
    is_a_note = any(left.text == words for left in record.leftovers)  # with its own notice
    if not is_a_note and starts_with_a_result(words, record.tags):
        message = f"{quoted(words)} is only a comment, and the game has no result"
        notice = near_miss("Result", message, record.moves[-1].span())
        notice.help = ["give a result such as 1-0 or `Black resigns`, outside any comment"]
        game.findings.append(notice)


def _span(record: Record) -> Span:
    if record.results:
        return record.results[0].span
    return max(record.termination_span, record.state_span)


def _mismatch(game: GameTree, severity: Severity, claim: str, span: Span) -> None:
    message = f"the record says that {claim}"
    if not any(finding.message == message for finding in game.findings):
        game.findings.append(Finding(severity, "result-mismatch", message, span))


def _check_header(game: GameTree, record: Record, history: History) -> None:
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


def _contradict(game: GameTree, history: History, stated: StatedResult, result: str) -> bool:
    """Report a result that disagrees with the one established. True if that is an error."""
    by_board = history.state() != IN_PROGRESS
    if stated.result == UNFINISHED and not by_board:
        return False
    truth = how_it_ended(history) if by_board else f"also that {_PHRASES[result]}"
    severity: Severity = ERROR if stated.binding and stated.result != UNFINISHED else NOTICE
    _mismatch(game, severity, f"{_PHRASES[stated.result]}, but {truth}", stated.span)
    return severity == ERROR


def _check_ending(game: GameTree, record: Record, history: History, result: str) -> None:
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


def _check_surround_marks(game: GameTree, end: History) -> None:
    history = History(end.setup, False)
    for node in game.root.walk()[1:]:
        history.rewind(node.ply - 1)
        history.push(node.packed)
        if "#" in node.annotation and history.state() == IN_PROGRESS:
            message = "`#` claims that this move surrounds a queen, and it does not"
            game.findings.append(Finding(NOTICE, "result-mismatch", message, node.span, node.ply))
            return
