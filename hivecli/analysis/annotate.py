"""Writes marks into a game, as annotations, comments and variations."""

from hivecli.analysis.marks import (
    BLUNDER,
    MISSED_WIN,
    Analysis,
    Mark,
    Verdict,
    judge_moves,
    summarise,
)
from hivecli.analysis.notes import Note, replace_notes
from hivecli.diagnostics.words import counted, length_text, listed
from hivecli.formats.notation import spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.budget import Budget

_MOST_NAMED = 3


def annotate_game(game: Game, plies: int, budget: Budget) -> Analysis:
    verdicts = judge_moves(game, plies, budget)
    replace_notes(game, {node: _notes(node, verdict, plies) for node, verdict in verdicts.items()})
    return summarise(game, plies, verdicts)


def horizon(plies: int) -> str:
    return f"within {length_text(plies)}"


def some_of(moves: list[str]) -> str:
    more = len(moves) - _MOST_NAMED
    return listed([*moves[:_MOST_NAMED], counted(more, "other")] if more > 0 else moves, "or")


def _notes(node: Node, verdict: Verdict | None, plies: int) -> list[Note]:
    if verdict is None:
        return [Note(f"Not checked: the search for a win {horizon(plies)} reached its limit.")]
    return [_note(node, mark, verdict, plies) for mark in verdict.marks]


def _note(node: Node, mark: Mark, verdict: Verdict, plies: int) -> Note:
    mover, other = SIDE_NAMES[node.side], SIDE_NAMES[1 - node.side]
    if mark.kind == MISSED_WIN:
        quickest = f"{mover} could force a win {horizon(len(verdict.better))} with {mark.moves[0]}"
        text = f"Missed win: {quickest}. This move forces none {horizon(plies)}."
        return Note(text, "?" if len(verdict.marks) == 1 else "??", verdict.better)
    if mark.kind == BLUNDER:
        line = spell_line(node.history().position, verdict.punishment)
        loses = (
            f"{other} can now force a win {horizon(len(line))}, from {line[0]}"
            if line
            else f"this surrounds {mover}'s own queen"
        )
        holds = f"After {some_of(mark.moves)} there is no forced win {horizon(plies)}"
        return Note(f"Blunder: {loses}. {holds}.", "??", verdict.better)
    if verdict.wins:
        return Note(f"Only move: no other forces a win {horizon(plies)}.", "!")
    loses = f"{other} has won or can force a win {horizon(plies)}"
    return Note(f"Only move: after any other, {loses}.", "!")
