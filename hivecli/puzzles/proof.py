"""What the search found of a puzzle's claim, and the solution that the claim states."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

from hivecli.diagnostics.codes import Verdict
from hivecli.diagnostics.findings import Finding
from hivecli.formats.view import is_a_try
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.search.prover import Search

PROVED: Final = "proved"
UNDECIDED: Final = "undecided"


@dataclass
class Proof:
    """The verdict on a puzzle, with the moves that were found, in their canonical spelling."""

    verdict: Verdict
    plies: int
    shortest: int | None
    winning_moves: list[str]
    line: list[str]
    findings: Sequence[Finding] = ()  # the evidence against a claim that fails
    holding_moves: list[str] | None = None  # for a defence
    searched: int | None = None  # for `undecided`: the plies to which the search was complete

    def as_dict(self) -> dict[str, Any]:
        always = ("verdict", "plies", "shortest", "winning_moves", "line")
        extra = [name for name in ("holding_moves", "searched") if getattr(self, name) is not None]
        return {name: getattr(self, name) for name in (*always, *extra)}


def stated(parent: Node) -> list[Node]:
    """The solver's moves here that the solution vouches for."""
    return parent.children[:1] + [node for node in parent.children[1:] if not is_a_try(node)]


def solver_turns(game: GameTree, search: Search) -> Iterator[tuple[Node, int]]:
    """Each node of a solution where the solver is to move, with the plies played to reach it.

    The search stands at the node while the caller has it. Tries, and what follows them, are passed
    over. A caller that stops early must restart the search.
    """
    start, played = game.end, 0
    pending = [start]
    while pending:
        node = pending.pop()
        while played >= max(node.ply - start.ply, 1):
            search.pop()
            played -= 1
        if node is not start:
            search.push(node.packed)
            played += 1
        is_solvers = played % 2 == 0
        if is_solvers:
            yield node, played
        pending += reversed(stated(node) if is_solvers else node.children)
    for _ in range(played):
        search.pop()
