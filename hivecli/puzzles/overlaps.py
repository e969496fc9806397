"""Finds the puzzles whose diagram shows a position from the solution of another."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hivecli.diagnostics.words import plies_text
from hivecli.game.model.identity import position_key
from hivecli.game.model.tree import GameTree
from hivecli.game.typed_moves import legal_move
from hivecli.puzzles.proof import stated


class Footprint(NamedTuple):
    """A puzzle's positions, as keys that turning, mirroring and renumbering do not change."""

    start: bytes
    later: dict[bytes, int]  # those of its solution, each with the plies that lead to it


class Overlap(NamedTuple):
    """A puzzle that starts where the `other` stands after some plies. Both are indexes, from 0."""

    puzzle: int
    other: int
    plies: int

    def text(self) -> str:
        return (
            f"puzzle {self.puzzle + 1} lies on the solution of puzzle {self.other + 1}, after "
            f"{plies_text(self.plies)}, so its diagram gives that answer away"
        )


def footprint(puzzle: GameTree, solution: Sequence[str] = ()) -> Footprint:
    """The positions of a puzzle's stated solution, with its variations, and of one more line."""
    history = puzzle.end.history()
    start, later = position_key(history), {}
    nodes = list(stated(puzzle.end))
    for node in nodes:
        later[position_key(node.history())] = node.ply - puzzle.end.ply
        nodes += stated(node)
    for plies, move in enumerate(solution, 1):
        history.push(legal_move(history, move))
        later[position_key(history)] = plies
    return Footprint(start, later)


def overlaps(footprints: Iterable[Footprint]) -> list[Overlap]:
    puzzles = list(footprints)
    starting_at = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        starting_at[puzzle.start].append(index)
    return sorted(
        Overlap(index, other, plies)
        for other, puzzle in enumerate(puzzles)
        for key, plies in puzzle.later.items()
        for index in starting_at.get(key, ())
        if key != puzzle.start
    )
