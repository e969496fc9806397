"""What the search found of a puzzle's claim, and the solution that the claim states."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final

from hivecli.diagnostics.codes import ERROR, VERDICTS, Verdict
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import listed
from hivecli.formats.notation import spell, spell_line
from hivecli.formats.view import is_a_try
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.prover import Search
from hivecli.search.solve import Win, main_line

PROVED: Final = "proved"
UNDECIDED: Final = "undecided"
MOST_SHOWN = 5  # of the moves that a message lists
_LONGEST_MOVE = 24  # in characters


def verdict_of(findings: Sequence[Finding]) -> Verdict:
    """The verdict that some findings amount to. The first of them decides."""
    return VERDICTS[VERDICTS.index(findings[0].code)] if findings else PROVED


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
    position, start = search.position, game.end
    played: list[tuple[int, int]] = []
    pending = [start]
    while pending:
        node = pending.pop()
        while len(played) >= max(node.ply - start.ply, 1):
            position.pop(*played.pop())
        if node is not start:
            played.append((node.packed, position.push(node.packed)))
        is_solvers = len(played) % 2 == 0
        if is_solvers:
            yield node, len(played)
        pending += reversed(stated(node) if is_solvers else node.children)
    while played:
        position.pop(*played.pop())


def move_list(texts: list[str]) -> str:
    names = [f"`{text}`" for text in texts[:MOST_SHOWN]]
    return listed([*names, f"{len(texts) - MOST_SHOWN} more"] if len(texts) > MOST_SHOWN else names)


class Claim:
    """A puzzle's claim and its search, with what the judges of a win and of a defence both need."""

    def __init__(self, game: GameTree, search: Search) -> None:
        self.game = game
        self.goal = game.goal or 0
        self.search = search
        self.root = game.history.position
        self.side = SIDE_NAMES[self.root.side]

    def spelled(self, moves: list[int]) -> list[str]:
        return [spell(self.search.position, move) for move in moves]

    def line(self, win: Win) -> list[str]:
        return spell_line(self.search.position, main_line(self.search, win))

    def quote(self, node: Node) -> str:
        """A move as the author spelled it."""
        text = self.game.origin.passage.text[slice(*node.span)].replace("\\\\", "\\")
        is_the_move = 0 < len(text) <= _LONGEST_MOVE and text[0] not in '["X'
        return f"`{text if is_the_move else node.move}`"

    def finding(self, code: str, message: str, *hints: str, at: Node | None = None) -> Finding:
        """Make an error at a node: by default the solution's first move, or else the goal."""
        if at is None:
            at = next((node for node in self.game.solution_line() if node.span != (0, 0)), None)
        span = at.span if at and at.span != (0, 0) else self.game.origin.goal_span
        return Finding(ERROR, code, message, span, at.ply if at else None, hints)

    def illegal_solution(self) -> Finding | None:
        for error in self.game.findings:
            if error.severity == ERROR and error.ply is not None:
                message = "the stated solution is not legal"
                return Finding(ERROR, "wrong-solution", message, error.span, error.ply)
        return None

    def unlisted(self, parent: Node, moves: list[int]) -> list[int]:
        """Those of the moves that the solution does not state. The search stands at `parent`."""
        listed = {in_hand_order(self.search.position, node.packed) for node in stated(parent)}
        return [move for move in moves if move not in listed]

    def second_solutions(self, moves: list[int], verb: str) -> tuple[list[int], str]:
        """The first moves that are too many, and a sentence that says so."""
        others = self.unlisted(self.game.end, moves)
        has_a_solution = bool(self.game.end.children)
        if len(others) < (1 if has_a_solution else 2):
            return [], ""
        how = f"also {verb}s" if len(others) == 1 else f"also {verb}"
        return (
            others,
            f"{move_list(self.spelled(others))} {how if has_a_solution else 'each ' + verb}",
        )
