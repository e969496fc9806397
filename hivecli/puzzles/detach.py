"""Cuts a puzzle loose from its game, and checks that its answer does not need the earlier moves."""

from hivecli.diagnostics.findings import HiveError
from hivecli.game.model.copies import detached
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.proof import UNDECIDED
from hivecli.puzzles.verify import ALLOWABLE, verify
from hivecli.search.budget import Budget

_NODES = 50_000_000  # a limit in nodes, so that every machine says the same


def detached_puzzle(game: GameTree, node: Node) -> GameTree:
    """Detach a game as `detached` does. If that changes a puzzle's answer, it counts as a loss."""
    loose = detached(game, node)
    if node.ply and (depends := _dependence(game, loose)):
        lost = f"the repeated positions on which the puzzle's answer {depends}"
        loose.origin = loose.origin.without([lost])
    return loose


def detached_or_refused(game: GameTree) -> GameTree:
    """Detach a game at its end. Raises HiveError if that could change a puzzle's answer."""
    loose = detached(game, game.end)
    if game.end.ply and (depends := _dependence(game, loose)):
        raise HiveError(
            f"the answer of the puzzle after ply {game.end.ply} {depends} on a draw by repetition, "
            "which needs the moves that led to it: write it without --detach"
        )
    return loose


def _dependence(game: GameTree, loose: GameTree) -> str:
    """Whether a puzzle's answer "depends" or "may depend" on its earlier moves. Empty if not.

    A start has no past, so a line that drew by repetition no longer does.
    """
    if not loose.goal or not any(each.history().repeated() for each in game.end.walk()):
        return ""
    before, after = _answer(game), _answer(loose)
    if before is None or after is None:
        return "may depend"
    return "" if before == after else "depends"


def _answer(puzzle: GameTree) -> tuple[object, ...] | None:
    """What a proof finds, in terms that new numbers for the pieces leave alone. None at the limit.

    A draw only takes wins away, so as many winning moves are the same moves.
    """
    proof = verify(puzzle, Budget(nodes=_NODES), ALLOWABLE, duals=True)
    if proof.verdict == UNDECIDED:
        return None
    codes = [finding.code for finding in proof.findings]
    return codes, proof.shortest, len(proof.winning_moves), len(proof.holding_moves or ())
