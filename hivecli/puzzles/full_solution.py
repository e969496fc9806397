"""Writes what the prover knows into a puzzle: its whole line, duals, themes and difficulty."""

from collections.abc import Iterable

from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.proof import Proof, solver_turns, stated
from hivecli.puzzles.solution_tree import after
from hivecli.puzzles.themes import THEMES, difficulty, themes
from hivecli.puzzles.verify import ALLOWABLE, undecided, verify
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, best_defence, holds, legal_moves, length, main_line, wins

_MOST_MOVES = 2000  # in an annotated solution; past that, duals are listed without their lines
_ADDED_TAG = "HiveAdded"  # the tag that tells this module's themes and difficulty from an author's
# The limit of `with_every_answer` is in nodes, so that every machine writes the same text.
_NODES = 200_000_000


def annotate_puzzle(game: GameTree, budget: Budget) -> Proof:
    """Verify a puzzle, and write its whole solution, themes and difficulty into it.

    One whose claim is false or undecided is left as it is. One that reaches the limit later keeps
    the moves that were proved by then, and is undecided too.
    """
    proof = verify(game, budget, ALLOWABLE)
    if proof.findings and proof.verdict not in ALLOWABLE:
        return proof
    try:
        _annotate(game, Search(game.history, game.goal or 0, budget.renewed()))
    except OutOfBudget as limit:
        return undecided(game, limit)
    return proof


def _annotate(game: GameTree, search: Search) -> None:
    goal, start = game.goal or 0, game.end
    if game.defends:
        for move in [] if start.children else holds(search, goal)[:1]:
            start.add_legal(move)
        return
    keys = wins(search, goal)
    if not start.children:
        add_line(start, main_line(search, keys[0]))
    _complete_and_add_duals(game, search)
    first = in_hand_order(search.position, start.children[0].packed)
    line = main_line(search, next(key for key in keys if key.move == first))
    _write_tags(game, themes(start.history(), search, line), difficulty(keys[0].plies, len(keys)))


def _listed_in(game: GameTree, tag: str) -> list[str]:
    return [word.strip() for word in game.tags.get(tag, "").split(",") if word.strip()]


def _write_tags(game: GameTree, found: list[str], grade: int) -> None:
    """Add to the author's themes, and give a difficulty unless the author has."""
    remove_own_tags(game)
    authors = [word.lower() for word in _listed_in(game, "Themes")]
    added = [theme for theme in found if theme not in authors]
    if added:
        game.tags["Themes"] = ", ".join(filter(None, [game.tags.get("Themes"), *added]))
    if "Difficulty" not in game.tags:
        game.tags["Difficulty"] = str(grade)
        added.append(f"difficulty {grade}")
    if added and _ADDED_TAG not in game.tags:
        game.tags[_ADDED_TAG] = ", ".join(added)


def remove_own_tags(game: GameTree) -> None:
    """Take out the themes and the difficulty that an earlier run says that it added."""
    added = _listed_in(game, _ADDED_TAG)
    if not added or not all(word in THEMES or word.startswith("difficulty ") for word in added):
        return
    del game.tags[_ADDED_TAG]
    if f"difficulty {game.tags.get('Difficulty')}" in added:
        del game.tags["Difficulty"]
    parts = game.tags.get("Themes", "").split(",")
    if kept := [part for part in parts if part.strip() not in added]:
        if kept != parts:
            game.tags["Themes"] = ",".join(kept).lstrip()
    else:
        del game.tags["Themes"]


def add_line(node: Node, moves: Iterable[int]) -> None:
    for move in moves:
        node = node.add_legal(move)


def _complete_and_add_duals(game: GameTree, search: Search) -> None:
    """Play each stated line out to the win, and add the duals, and the duals of those."""
    size = 0
    for parent, played in solver_turns(game, search):
        left = (game.goal or 0) - played
        search.attacker = search.position.side
        listed = {in_hand_order(search.position, node.packed) for node in stated(parent)}
        # The stated line stops short, or this is a later move, not the last, that may have duals.
        if not parent.children or (played and left > 1):
            unlisted = [
                m for m in legal_moves(search) if m not in listed and search.keeps_win(m, left)
            ]
            twins = sorted(Win(length(search, move, left), move) for move in unlisted)
            for win in twins if left > 1 else twins[:1]:
                parent.add_legal(win.move)
        for node in stated(parent):
            size += 2
            with after(search, node.packed):
                if (
                    not node.children
                    and size < _MOST_MOVES
                    and search.position.state() == IN_PROGRESS
                ):
                    node.add_legal(best_defence(search, left - 1).move)


def with_every_answer(puzzle: GameTree) -> tuple[GameTree, list[str]]:
    """Copy a puzzle with a whole line for each winning move, or remark that it is not proved."""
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


def _answer_in_full(puzzle: GameTree, goal: int) -> bool:
    """Add a whole line for each winning move. Returns whether the puzzle's claim is true."""
    search = Search(puzzle.history, goal, Budget(nodes=_NODES))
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
