"""Finds the notes of an earlier run of `annotate` that saw further than this one."""

import re
from collections.abc import Mapping

from hivecli.analysis.judge import SLOWER_BY, Verdict
from hivecli.analysis.notes import own_comments
from hivecli.analysis.turning import Loss
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game


def better_noted(
    game: Game, plies: int, verdicts: Mapping[Node, Verdict | None], loss: Loss
) -> set[Node]:
    """The moves whose notes this run must leave as they are.

    After a deeper run those are all that it checked, since its silence on a move is a verdict too.
    Otherwise they are the moves with notes on which this run reached its limit.
    """
    notes = {node: own_comments(node) for node in [game.root, *verdicts]}
    proved = {
        node: [text for text in texts if not text.startswith("Not checked")]
        for node, texts in notes.items()
    }
    if any(_saw_further(text, plies, loss) for texts in proved.values() for text in texts):
        return {node for node in notes if proved[node] or not notes[node]}
    return {node for node, verdict in verdicts.items() if verdict is None and proved[node]}


def _saw_further(note: str, plies: int, loss: Loss) -> bool:
    """Whether a note's own words show a search that went beyond this run's."""
    lengths = _lengths_in(note)
    if note.startswith(("Turning point", "Blunder, and the turning point")):
        if loss.turning_point is None and loss.lost_from:
            return True  # this run's trace reached its limit first
        if note.startswith("Turning point"):
            # The trace deepens by itself, unless it cannot start from a game that was resigned.
            has_no_trace = loss.turning_point is None and loss.last_position is not None
            return has_no_trace and lengths[-1] > plies
    if note.startswith(("Missed win", "Slower win")):
        lengths[-1] -= SLOWER_BY  # the move that was played is searched so much deeper
    return max(lengths, default=0) > plies


def _lengths_in(note: str) -> list[int]:
    """The lengths that a note names, in plies. An unsigned note names them in moves alone."""
    in_plies = [int(n) for n in re.findall(r"(\d+) pl(?:y|ies)\b", note)]
    return in_plies or [2 * int(n) - 1 for n in re.findall(r"within (\d+) move", note)]
