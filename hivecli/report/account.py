"""The short account of an annotated game."""

from hivecli.analysis.annotate import horizon, some_of
from hivecli.analysis.marks import BLUNDER, MISSED_WIN, ONLY_MOVE, Analysis
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import Game
from hivecli.rules.pieces import SIDE_NAMES

_NOUNS = {MISSED_WIN: "missed win", BLUNDER: "blunder", ONLY_MOVE: "only move"}


def account(game: Game, analysis: Analysis) -> str:
    nodes, within = game.main_line(), horizon(analysis.plies)
    lines = []
    for side, name in enumerate(SIDE_NAMES):
        kinds = [mark.kind for mark in analysis.marks if nodes[mark.ply - 1].side == side]
        counts = [
            counted(kinds.count(kind), noun) for kind, noun in _NOUNS.items() if kind in kinds
        ]
        lines.append(f"{name}: {', '.join(counts) or 'no marks'}.")
    if mark := analysis.turning_point:
        node = nodes[mark.ply - 1]
        lines.append(
            f"{SIDE_NAMES[node.side]} could not save the game after ply {mark.ply}, {node.move}. "
            f"{some_of(mark.moves)} would have held: there is then no forced win {within}."
        )
    elif game.result in ("white", "black"):
        lines.append(f"No ply is proved to have lost the game, by a search for wins {within}.")
    return "\n".join(lines) + "\n"
