"""A puzzle for a trainer that calls every unlisted move wrong, as hivegame.com's does."""

from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.puzzles.annotate import annotate_puzzle
from hivecli.rules.moves import in_hand_order
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import main_line, wins

# By nodes and not by the clock, so that every machine writes the same text.
_NODES = 200_000_000


def with_every_answer(puzzle: Game) -> tuple[Game, list[str]]:
    """A copy with a whole line for each winning move, and a remark if those are not known."""
    if not puzzle.goal or puzzle.defends or not puzzle.goal % 2:
        return puzzle, []
    whole = puzzle.copy()
    unproved = (
        f"{puzzle.source}, game {puzzle.number} is not proved, so only its stated lines are "
        "written; `hive verify` says why"
    )
    try:
        if not _answer_in_full(whole, puzzle.goal):
            return puzzle, [unproved]
    except OutOfBudget:
        return puzzle, [unproved]
    whole.tags = puzzle.tags  # without the themes and the difficulty, which nobody asked for
    return whole, []


def _answer_in_full(puzzle: Game, goal: int) -> bool:
    """Whether the puzzle's claim is true."""
    search = Search(puzzle.history.position, goal, Budget(nodes=_NODES))
    keys = wins(search, goal)
    firsts = [_child_for(puzzle.end, key.move) for key in keys]
    for first in firsts:
        first.annotation = ""  # a move that wins is no try
    if annotate_puzzle(puzzle, Budget(nodes=_NODES)).verdict not in ("proved", "shorter-win"):
        return False
    for key, node in zip(keys, firsts, strict=True):
        if len(node.line()) + 1 < goal:  # a weak defence has ended the stated line early
            for move in main_line(search, key)[1:]:
                node = node.add_legal(move)
                node.promote()
    return True


def _child_for(parent: Node, move: int) -> Node:
    position = parent.history().position
    stated = (child for child in parent.children if in_hand_order(position, child.packed) == move)
    return next(stated, None) or parent.add_legal(move)
