"""Reads an edited text back, so that an edit which makes a record worse is never written."""

from collections import Counter
from itertools import pairwise

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.edits import Edit
from hivecli.diagnostics.findings import Finding, Passage, ReadError
from hivecli.diagnostics.words import listed
from hivecli.formats.record import UNSTATED, Notes, Record, WrittenMove
from hivecli.formats.text.read import read_moves
from hivecli.game.model.contents import losses
from hivecli.game.model.tree import Game
from hivecli.game.referee.replay import replay
from hivecli.game.repair.changes import Repair
from hivecli.game.repair.header import binding_results
from hivecli.game.repair.rewrite import layout_of
from hivecli.game.repair.slips import DOUBLED, MISSING, SWAPPED


def overlap(edits: list[Edit]) -> bool:
    return any(first.end > second.start for first, second in pairwise(sorted(edits)))


def _errors(game: Game) -> list[Finding]:
    return [finding for finding in game.findings if finding.severity == ERROR]


def new_error(before: Game, after: Game, edits: list[Edit]) -> str:
    """Names a move that was legal and no longer is. One that was never reached does not count."""
    old = [error.span[0] for error in _errors(before) if error.ply]
    reached = max(old, default=len(before.origin.passage.text))
    moved = reached + sum(len(e.text) - e.end + e.start for e in edits if e.end < reached)
    new = [error for error in _errors(after) if error.ply and error.span[1] <= moved]
    if len(new) <= sum(start < reached for start in old):
        return ""
    return f"it would make a new error, on line {new[-1].line}"


def shortfall(meant: Game, found: Game, allowed: tuple[str, ...] = ()) -> str:
    """How the game that is read back falls short of the one that was meant, if it does."""
    ours, theirs = (Counter((e.code, e.ply) for e in _errors(game)) for game in (meant, found))
    if theirs - ours:
        return f"it would make a new error, on line {_errors(found)[-1].line}"
    lost = [words for words in losses(meant, found) if words not in allowed]
    return f"it would lose or misplace {listed(lost)}" if lost else ""


def meant_game(
    text: str, record: Record, line: list[WrittenMove], repair: Repair, tournament: bool
) -> Game:
    """The game that a repair stands for, made from the record with no editing of text.

    It uses up the record.
    """
    if line:
        line[:] = _repaired(line, repair, _comments_after(text, record, line[-1]))
    if repair.game_type != UNSTATED:
        record.game_type = repair.game_type
    for stated in binding_results(record) if repair.result else []:
        stated.result = repair.result
    return replay(record, tournament, Passage(text))


def _comments_after(text: str, record: Record, last: WrittenMove) -> list[str]:
    """Takes from a last move what only stands under the game, as in `1-0 {well played}`."""
    try:
        own = read_moves("pass" + layout_of(text, record).notes_text(last))[0].annotate().comments
    except ReadError:
        return []
    comments = last.annotate().comments
    after, comments[len(own) :] = comments[len(own) :], []
    return after


def _repaired(line: list[WrittenMove], repair: Repair, closing: list[str]) -> list[WrittenMove]:
    opening, line[0].annotate().before = line[0].annotate().before, []
    moves: list[WrittenMove | None] = list(line)
    missing: dict[int, list[WrittenMove]] = {}
    for slip in repair.slips:
        at = next(at for at, move in enumerate(line) if move.start == slip.written.start)
        if slip.kind == MISSING:
            missing.setdefault(at, []).append(slip.other)
        elif slip.kind == SWAPPED:
            other = line.index(slip.other)
            moves[at], moves[other] = moves[other], moves[at]
        elif slip.kind == DOUBLED:
            count = line.index(slip.other) + 1 - at
            for copy in range(at, at + count):
                _take_over(line[copy - count].annotate(), line[copy].annotate())
                moves[copy] = None
        else:
            slip.other.notes = line[at].annotate()
            moves[at] = slip.other
    new = [move for at, kept in enumerate(moves) for move in [*missing.get(at, []), kept] if move]
    new[0].annotate().before = opening
    new[-1].annotate().comments += closing
    return new


def _take_over(notes: Notes, copy: Notes) -> None:
    notes.annotation = " ".join(dict.fromkeys(filter(None, (notes.annotation, copy.annotation))))
    notes.comments += [text for text in copy.comments if text not in notes.comments]
    notes.variations += copy.variations
