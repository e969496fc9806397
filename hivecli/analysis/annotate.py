"""Writes marks into a game, as annotations, comments and variations."""

import re

from hivecli.analysis.marks import (
    BLUNDER,
    MISSED_WIN,
    Analysis,
    Mark,
    Verdict,
    judge_moves,
    summarise,
)
from hivecli.diagnostics.words import counted, listed
from hivecli.formats.notation import spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.puzzles.annotate import add_line
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.budget import Budget

# How this module's comments start, so that a later run can replace them.
_OURS = r"(?:Missed win|Blunder|Only move|Not checked): .* within \d+ moves?\b.*"
_MOST_NAMED = 3


def annotate_game(game: Game, plies: int, budget: Budget) -> Analysis:
    verdicts = judge_moves(game, plies, budget)
    for node, verdict in verdicts.items():
        _write(game, node, verdict, plies)
    return summarise(game, plies, verdicts)


def horizon(plies: int) -> str:
    return f"within {counted((plies + 1) // 2, 'move')}"


def some_of(moves: list[str]) -> str:
    more = len(moves) - _MOST_NAMED
    return listed([*moves[:_MOST_NAMED], counted(more, "other")] if more > 0 else moves, "or")


def _write(game: Game, node: Node, verdict: Verdict | None, plies: int) -> None:
    """The author's annotation and comments stay. An earlier run's comments are replaced."""
    ours = [comment for comment in node.comments if re.fullmatch(_OURS, comment)]
    if verdict is None:
        texts = [f"Not checked: the search for a win {horizon(plies)} reached its limit."]
    else:
        texts = [_comment(game, node, mark, verdict, plies) for mark in verdict.marks]
    if ours == texts:
        return
    if ours and node.annotation == _glyph(ours):
        node.annotation = ""
    node.comments = [comment for comment in node.comments if comment not in ours] + texts
    node.annotation = node.annotation or _glyph(texts)
    if verdict and verdict.better and node.parent:
        add_line(game, node.parent, verdict.better)


def _glyph(comments: list[str]) -> str:
    labels = {comment.partition(":")[0] for comment in comments}
    glyphs = {"Blunder": "??", "Missed win": "?", "Only move": "!"}
    return next((glyph for label, glyph in glyphs.items() if label in labels), "")


def _comment(game: Game, node: Node, mark: Mark, verdict: Verdict, plies: int) -> str:
    mover, other = SIDE_NAMES[node.side], SIDE_NAMES[1 - node.side]
    if mark.kind == MISSED_WIN:
        quickest = f"{mover} could force a win {horizon(len(verdict.better))} with {mark.moves[0]}"
        return f"Missed win: {quickest}. This move forces none {horizon(plies)}."
    if mark.kind == BLUNDER:
        line = spell_line(node.history().position, verdict.punishment)
        loses = (
            f"{other} can now force a win {horizon(len(line))}, from {line[0]}"
            if line
            else f"this surrounds {mover}'s own queen"
        )
        holds = f"After {some_of(mark.moves)} there is no forced win {horizon(plies)}"
        return f"Blunder: {loses}. {holds}."
    if verdict.wins:
        return f"Only move: no other forces a win {horizon(plies)}."
    return f"Only move: after any other, {other} can force a win {horizon(plies)}."
