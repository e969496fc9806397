"""Writes the marks of a game into it, as annotations, comments and variations."""

import re
from collections.abc import Mapping

from hivecli.analysis.judge import SLOWER_BY, Judgement, judge_moves
from hivecli.analysis.marks import (
    BLUNDER,
    MISSED_WIN,
    Analysis,
    Mark,
    Turning,
    horizon,
    last_position_text,
    lost_from_text,
    some_of,
)
from hivecli.analysis.notes import Note, own_comments, replace_notes
from hivecli.analysis.turning import (
    Loss,
    TurningPoint,
    loser_of,
    no_choice_from,
    third_occurrences,
    trace_loss,
)
from hivecli.diagnostics.words import length_text
from hivecli.formats.notation import spell, spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.budget import Budget
from hivecli.search.prover import Search


def annotate_game(game: GameTree, plies: int, budget: Budget) -> Analysis:
    """Judge a played game, and write the notes into it in place of those of an earlier run."""
    search = Search(game.history, plies, budget)
    judgements = judge_moves(game, search, plies, budget)
    loss = trace_loss(game, search, judgements, plies, budget)
    analysis = _analysis(plies, judgements, loss)
    analysis.no_choice_from = no_choice_from(game)
    _note_the_wins_that_were_kept(analysis)
    point = loss.turning_point
    notes: dict[Node, list[Note]] = {game.root: []}
    for node, judgement in judgements.items():
        notes[node] = _notes(
            node, judgement, plies, point if point and point.node is node else None
        )
    loser = loser_of(game)
    if loser is not None and loss.lost_from is not None and not point:
        notes[list(notes)[loss.lost_from]].append(Note(lost_from_text(loser, analysis)))
    if loser is not None and loss.last_position and loss.last_position.verdict in ("lost", "won"):
        notes[game.end].append(Note(last_position_text(loser, loss.last_position)))
    _note_the_repetitions(game, notes)
    kept = _better_noted(game, plies, judgements, loss)
    analysis.keeps_deeper_notes = bool(kept)
    replace_notes({node: new for node, new in notes.items() if node not in kept})
    return analysis


def _note_the_repetitions(game: GameTree, notes: dict[Node, list[Note]]) -> None:
    """Add a sentence to each move that makes a third occurrence, but for bare ones inside a run."""
    plies = set(third_occurrences(game))
    for node, written in notes.items():
        is_last = node is game.end
        is_inside_a_run = {node.ply - 1, node.ply + 1} <= plies
        if node.ply not in plies or (is_inside_a_run and not written):
            continue
        if is_last and game.result == "draw":
            text = "This move draws by repetition: the position has occurred three times."
        elif is_last and game.result is None:
            text = "The position has occurred three times, so a draw by repetition may be claimed."
        else:
            text = "A draw by repetition could have been claimed after this move, and was not."
        written[:1] = [
            written[0]._replace(text=f"{written[0].text} {text}") if written else Note(text)
        ]


def _better_noted(
    game: GameTree, plies: int, judgements: Mapping[Node, Judgement | None], loss: Loss
) -> set[Node]:
    """The moves whose notes this run must leave as they are.

    After a deeper run those are all that it checked, since its silence on a move is a verdict too.
    Otherwise they are the moves with notes on which this run reached its limit.
    """
    notes = {node: own_comments(node) for node in [game.root, *judgements]}
    proved = {
        node: [text for text in texts if not text.startswith("Not checked")]
        for node, texts in notes.items()
    }
    if any(_saw_further(text, plies, loss) for texts in proved.values() for text in texts):
        return {node for node in notes if proved[node] or not notes[node]}
    return {node for node, judgement in judgements.items() if judgement is None and proved[node]}


def _saw_further(note: str, plies: int, loss: Loss) -> bool:
    """Whether a note's own words show a search that went beyond this run's."""
    lengths = [int(number) for number in re.findall(r"(\d+) pl(?:y|ies)\b", note)]
    if note.startswith(("Turning point", "Blunder, and the turning point")):
        if loss.reached_the_limit:
            return True
        if note.startswith("Turning point"):
            # The trace deepens by itself, unless it cannot start from a game that was resigned.
            has_no_trace = loss.turning_point is None and loss.last_position is not None
            return has_no_trace and lengths[-1] > plies
    if note.startswith(("Missed win", "Slower win")):
        lengths[-1] -= SLOWER_BY  # the move that was played is searched so much deeper
    return max(lengths, default=0) > plies


def _analysis(plies: int, judgements: dict[Node, Judgement | None], loss: Loss) -> Analysis:
    marks = [mark for judgement in judgements.values() if judgement for mark in judgement.marks]
    undecided = [node.ply for node, judgement in judgements.items() if judgement is None]
    point = loss.turning_point
    mark = point and Mark(point.node.ply, BLUNDER, _in_place_of(point.node, point.holding))
    turning = Turning(point.plies, mark.moves) if point and mark else None
    analysis = Analysis(plies, marks, undecided, mark, turning, loss.lost_from, loss.last_position)
    analysis.trace_reached_the_limit = loss.reached_the_limit
    return analysis


def _note_the_wins_that_were_kept(analysis: Analysis) -> None:
    """Set `still_wins` on each missed win whose move is proved to win all the same.

    After `lost_from` only the winner has a win to miss, and each of its moves kept one.
    """
    for mark in analysis.marks:
        is_kept = analysis.lost_from is not None and mark.ply > analysis.lost_from
        mark.still_wins = mark.kind == MISSED_WIN and bool(mark.still_wins_in or is_kept)


def _in_place_of(node: Node, moves: list[int]) -> list[str]:
    history = node.history()
    history.pop()
    return [spell(history.position, move) for move in moves]


def _notes(
    node: Node, judgement: Judgement | None, plies: int, point: TurningPoint | None
) -> list[Note]:
    """The notes on one move. The first of them gives the move its mark."""
    if judgement is None:
        why = f"the search for a win {horizon(plies)} reached its limit."
        if point:
            return [_turning_note(point, "Turning point"), Note(f"Not checked further: {why}")]
        return [Note(f"Not checked: {why}")]
    notes = []
    for mark in judgement.marks:
        if mark.kind == MISSED_WIN:
            notes.append(_missed_win(node, mark, judgement, bool(judgement.holding or point)))
        elif mark.kind != BLUNDER:
            notes.append(_only_move(node, judgement, plies))
        elif not point:
            notes.append(_blunder(node, mark, judgement, plies))
    if point:
        is_marked = judgement.holding and point.plies == plies
        label = "Blunder, and the turning point" if is_marked else "Turning point"
        notes.append(_turning_note(point, label, judgement.better if judgement.winning else None))
    return notes


def _missed_win(node: Node, mark: Mark, judgement: Judgement, loses: bool) -> Note:
    mover = SIDE_NAMES[node.side]
    quickest = f"{mover} could force a win {horizon(len(judgement.better))} with {mark.moves[0]}"
    if mark.still_wins:
        plies = mark.still_wins_in
        when = (
            f"in {length_text(plies)}" if plies else f"but not {horizon(judgement.no_win_within)}"
        )
        return Note(
            f"Slower win: {quickest}. This move still wins, {when}.", "?!", judgement.better
        )
    text = f"Missed win: {quickest}. This move forces none {horizon(judgement.no_win_within)}."
    if judgement.allows_repetition:
        text += " It allows a draw by repetition."
    return Note(text, "??" if loses else "?", judgement.better)


def _only_move(node: Node, judgement: Judgement, plies: int) -> Note:
    if judgement.winning:
        mover = SIDE_NAMES[node.side]
        return Note(f"Only move: no other forces a win for {mover} {horizon(plies)}.", "!")
    loses = f"{SIDE_NAMES[1 - node.side]} has won or can force a win {horizon(plies)}"
    return Note(f"Only move: after any other, {loses}.", "!")


def _blunder(node: Node, mark: Mark, judgement: Judgement, plies: int) -> Note:
    loses = _loses(node, len(judgement.punishment))
    if judgement.punishment:
        loses += f", starting with {spell(node.history().position, judgement.punishment[0])}"
    return Note(f"Blunder: {loses}. {_holds(node, mark.moves, plies)}.", "??", judgement.better)


def _turning_note(point: TurningPoint, label: str, better: list[int] | None = None) -> Note:
    node, line = point.node, point.punishment
    loses = _loses(node, point.plies if line is None else len(line))
    if line:
        loses += f", by {'; '.join(spell_line(node.history().position, line))}"
    holds = _holds(node, _in_place_of(node, point.holding), point.plies)
    return Note(f"{label}: {loses}. {holds}.", "??", better or point.holding[:1], line or ())


def _loses(node: Node, plies: int) -> str:
    if not plies:
        return f"this surrounds {SIDE_NAMES[node.side]}'s own queen"
    return f"{SIDE_NAMES[1 - node.side]} can now force a win {horizon(plies)}"


def _holds(node: Node, moves: list[str], plies: int) -> str:
    return f"After {some_of(moves)}, {SIDE_NAMES[1 - node.side]} has no forced win {horizon(plies)}"
