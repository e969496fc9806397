"""Finds puzzles in played games."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hivecli.formats.notation import spell
from hivecli.formats.tags import START_TAGS
from hivecli.game.model.copies import of_moves
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import encoding_notices
from hivecli.puzzles.overlaps import footprint, overlaps
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import IN_PROGRESS, piece_of
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, main_line, only_defence, only_win, shortest_win

DEFAULT_NODES = 50_000_000
_CREDITS = ("White", "Black", "Date", "DateText", "Event", "Site", "Round", "GameName", *START_TAGS)


def _source_of(game: GameTree) -> str:
    """Where a game came from, without the folders that only this machine has."""
    archive, bang, member = game.source.partition(".zip!")
    return f"{os.path.basename(archive)}{bang}{member}, game {game.number}"


def puzzle_at(
    game: GameTree, history: History, plies: int, solution: list[int], defends: bool
) -> GameTree:
    """A new puzzle from one of a game's positions, which credits that game."""
    credits = {name: game.tags[name] for name in _CREDITS if name in game.tags}
    puzzle = of_moves(history, credits | {"Source": _source_of(game)})
    puzzle.findings = encoding_notices(game)
    node = puzzle.end
    puzzle.claim(node, plies, defends=defends)
    for move in solution:
        node = node.add_legal(move)
    return puzzle


class _Candidate(NamedTuple):
    puzzle: GameTree
    key: Win
    # The ply since which its side has had a win at every turn or, if it defends, a puzzle.
    since: int

    def is_a_stage_of(self, other: "_Candidate") -> bool:
        """Whether two puzzles of one game show one idea, as docs/puzzles.md defines it."""
        if self.puzzle.history.position.side != other.puzzle.history.position.side:
            return False
        return self.since == other.since or piece_of(self.key.move) == piece_of(other.key.move)


class Miner:
    """Looks for positions where one move alone wins, or holds, in `fewest` to `most` plies."""

    def __init__(self, fewest: int, most: int, budget: Budget, defends: bool = False) -> None:
        self.fewest, self.most = fewest, most
        self.budget = budget
        self.defends = defends
        self.undecided = 0

    def puzzles(
        self, game: GameTree, last: int | None = None, best: int | None = None
    ) -> Iterator[GameTree]:
        """Find the puzzles in a game, or in its `last` plies.

        `best` keeps that many at most, the deepest first, and never two stages of one win.
        """
        found = self._search(game, last)
        return (each.puzzle for each in (_best(found, best) if best else found))

    def _search(self, game: GameTree, last: int | None) -> Iterator[_Candidate]:
        moves = game.history.moves
        start = max(len(moves) - last, 0) if last else 0
        history = game.history_after(start)
        search = Search(history, self.most, self.budget)
        since = [start, start]  # for each side
        for ply in range(start, len(moves) + 1):
            position = history.position
            solution, goes_on = self._solve(search, history)
            if solution:
                key, line = solution
                puzzle = puzzle_at(game, history, key.plies, line, self.defends)
                if ply < len(moves) and in_hand_order(position, moves[ply]) != key.move:
                    puzzle.tags["MissedWith"] = spell(position, moves[ply])
                yield _Candidate(puzzle, key, since[position.side])
            if not goes_on:
                since[position.side] = ply + 2
            if ply < len(moves):
                history.push(moves[ply])

    def _solve(self, search: Search, history: History) -> tuple[tuple[Win, list[int]] | None, bool]:
        """A puzzle's key and line, and whether the mover's win, or defence, may be going on."""
        if history.state() != IN_PROGRESS:
            return None, False
        search.restart(history, self.budget.renewed())
        try:
            if self.defends:
                if search.has_win(1):  # a win on the spot holds too, but it defends nothing
                    return None, False
                key = only_defence(search, self.fewest, self.most)
                return key and (key, [key.move]), bool(key)
            plies = shortest_win(search, self.most)
            key = only_win(search, plies) if plies >= self.fewest else None
            return key and (key, main_line(search, key)), plies > 0
        except OutOfBudget:
            self.undecided += 1
            return None, True


def _best(found: Iterable[_Candidate], most: int) -> list[_Candidate]:
    kept: list[_Candidate] = []
    for new in sorted(found, key=lambda each: -each.key.plies):
        if len(kept) == most:
            break
        is_a_stage = any(new.is_a_stage_of(old) for old in kept)
        if not is_a_stage and not overlaps(footprint(each.puzzle) for each in [*kept, new]):
            kept.append(new)
    return kept
