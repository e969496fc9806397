"""The short account of an annotated game."""

from hivecli.analysis.marks import (
    BLUNDER,
    MISSED_WIN,
    ONLY_MOVE,
    SLOWER_WIN,
    Analysis,
    horizon,
    last_position_text,
    lost_from_text,
    some_of,
)
from hivecli.analysis.turning import loser_of, third_occurrences
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import GameTree
from hivecli.rules.pieces import SIDE_NAMES

_NOUNS = {
    MISSED_WIN: "missed win",
    SLOWER_WIN: "slower win",
    BLUNDER: "blunder",
    ONLY_MOVE: "only move",
}


def account(game: GameTree, analysis: Analysis) -> str:
    nodes = game.main_line()
    point = analysis.turning_point
    blunders = [mark.ply for mark in analysis.marks if mark.kind == BLUNDER]
    lines = []
    for side, name in enumerate(SIDE_NAMES):
        kinds = [mark.counted_as for mark in analysis.marks if nodes[mark.ply - 1].side == side]
        counts = [
            counted(kinds.count(kind), noun) for kind, noun in _NOUNS.items() if kind in kinds
        ]
        if point and nodes[point.ply - 1].side == side and point.ply not in blunders:
            counts.append("the turning point")
        lines.append(f"{name}: {', '.join(counts) or 'no marks'}.")
    loser = loser_of(game)
    if loser is not None:
        lines.append(_where_it_was_lost(game, loser, analysis))
        if analysis.last_position:
            lines.append(last_position_text(loser, analysis.last_position))
        if plies := third_occurrences(game):
            lines.append(
                f"{SIDE_NAMES[loser]} could have claimed a draw by repetition after ply "
                f"{plies[-1]}, and let it lapse."
            )
    return "\n".join(lines) + "\n"


def _where_it_was_lost(game: GameTree, loser: int, analysis: Analysis) -> str:
    if analysis.turning_point and analysis.turning:
        node = game.main_line()[analysis.turning_point.ply - 1]
        winner = SIDE_NAMES[1 - loser]
        slipped = f" {winner} is not proved to have kept the win that it allowed."
        return (
            f"The turning point is {SIDE_NAMES[loser]}'s ply {node.ply}, {node.move}. "
            f"{some_of(analysis.turning.holds)} would have held: {winner} then has "
            f"no forced win {horizon(analysis.turning.plies)}."
        ) + ("" if analysis.lost_from == node.ply else slipped)
    if analysis.lost_from is not None:
        return lost_from_text(loser, analysis)
    search = f"a search for wins {horizon(analysis.plies)}"
    if analysis.undecided:
        search += f", which gave up in {counted(len(analysis.undecided), 'position')}"
    return f"No ply is proved to have lost the game, by {search}."
