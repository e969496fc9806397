"""Finds puzzles in played games."""

import os
from collections.abc import Iterator

from hivecli.formats.notation import spell
from hivecli.formats.tags import START_TAGS
from hivecli.game.model.copies import of_moves
from hivecli.game.model.tree import Game
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, main_line, only_defence, only_win

DEFAULT_NODES = 50_000_000
_CREDITS = ("White", "Black", "Date", "DateText", "Event", "Site", "Round", "GameName", *START_TAGS)


def source_of(game: Game) -> str:
    """Where a game came from, without the folders that only this machine has."""
    archive, bang, member = game.source.partition(".zip!")
    return f"{os.path.basename(archive)}{bang}{member}, game {game.number}"


def puzzle_at(game: Game, history: History, plies: int, solution: list[int], defends: bool) -> Game:
    """A new puzzle from one of a game's positions, which credits that game."""
    credits = {name: game.tags[name] for name in _CREDITS if name in game.tags}
    puzzle = of_moves(history, credits | {"Source": source_of(game)})
    node = puzzle.end
    puzzle.claim(node, plies, defends=defends)
    for move in solution:
        node = node.add_legal(move)
    return puzzle


class Miner:
    """Looks for positions where one move alone wins, or holds, in `fewest` to `most` plies."""

    def __init__(self, fewest: int, most: int, budget: Budget, defends: bool = False) -> None:
        self.fewest, self.most = fewest, most
        self.budget = budget
        self.defends = defends
        self.undecided = 0

    def puzzles(self, game: Game, last: int | None = None) -> Iterator[Game]:
        """`last` limits the search to that many plies from the end."""
        moves = game.history.moves
        start = max(len(moves) - last, 0) if last else 0
        history = game.history_after(start)
        search = Search(history.position, self.most, self.budget)
        for ply in range(start, len(moves) + 1):
            if history.state() == IN_PROGRESS and (found := self._solve(search, history)):
                puzzle = puzzle_at(game, history, found[0].plies, found[1], self.defends)
                if (
                    ply < len(moves)
                    and in_hand_order(history.position, moves[ply]) != found[0].move
                ):
                    puzzle.tags["MissedWith"] = spell(history.position, moves[ply])
                yield puzzle
            if ply < len(moves):
                history.push(moves[ply])

    def _solve(self, search: Search, history: History) -> tuple[Win, list[int]] | None:
        search.restart(history.position, self.budget.renewed())
        try:
            if self.defends:
                key = only_defence(search, self.fewest, self.most)
                return key and (key, [key.move])
            key = only_win(search, self.fewest, self.most)
            return key and (key, main_line(search, key))
        except OutOfBudget:
            self.undecided += 1
            return None
