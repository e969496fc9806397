"""Cuts a puzzle loose from its game, and checks that its answer does not need the earlier moves."""

from hivecli.game.model.copies import detached
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.proof import UNDECIDED
from hivecli.puzzles.verify import ALLOWABLE, verify
from hivecli.search.budget import Budget

_NODES = 50_000_000  # a limit in nodes, so that every machine says the same


def detached_puzzle(game: GameTree, node: Node) -> GameTree:
    """Detach a game as `detached` does. If that changes a puzzle's answer, it counts as a loss.

    A start has no past, so a line that drew by repetition no longer does.
    """
    loose = detached(game, node)
    if loose.goal and node.ply and any(each.history().repeated() for each in game.end.walk()):
        before, after = _answer(game), _answer(loose)
        if before is None or before != after:
            how = "may depend" if None in (before, after) else "depends"
            lost = f"the repeated positions on which the puzzle's answer {how}"
            loose.origin = loose.origin.without([lost])
    return loose


def _answer(puzzle: GameTree) -> tuple[object, ...] | None:
    """What a proof finds, in terms that new numbers for the pieces leave alone. None at the limit.

    A draw only takes wins away, so as many winning moves are the same moves.
    """
    proof = verify(puzzle, Budget(nodes=_NODES), ALLOWABLE, duals=True)
    if proof.verdict == UNDECIDED:
        return None
    codes = [finding.code for finding in proof.findings]
    return codes, proof.shortest, len(proof.winning_moves), len(proof.holding_moves or ())
