"""Shares the first moves of one hard search among processes."""

from typing import Any, NamedTuple

from hivecli.collection.workers import cores, is_a_worker, ordered_map
from hivecli.rules.history import History
from hivecli.rules.setup import Setup
from hivecli.search.budget import Budget
from hivecli.search.prover import Search

# Counted over all depths so far, so that even the first move of a deep pass is shared.
_WORTH_SHARING = 200_000  # nodes
_SEARCHES: dict[Any, Search] = {}  # in a worker: the one search that it is a part of


class _Share(NamedTuple):
    setup: Setup
    tournament: bool
    moves: list[int]
    attacker: int
    plies: int
    budget: Budget

    def keeps_win(self, move: int) -> bool:
        if self.budget not in _SEARCHES:
            _SEARCHES.clear()
            history = History(self.setup, self.tournament)
            for played in self.moves:
                history.push(played)
            _SEARCHES[self.budget] = Search(history, self.plies, self.budget)
        search = _SEARCHES[self.budget]
        search.attacker = self.attacker
        return search.keeps_win(move, self.plies)


class OnAllCores:
    """Tries a search's first moves in several processes. The answers are those of one."""

    def __init__(self, jobs: int | None) -> None:
        self.jobs = jobs

    def __call__(self, search: Search, moves: list[int], plies: int) -> list[bool]:
        jobs = self.jobs or cores()
        # A limit on nodes promises the same verdict on every machine, so those are counted by one.
        may_share = jobs > 1 and not search.budget.nodes
        answers: list[bool] = []
        for index, move in enumerate(moves):
            if (
                may_share
                and search.nodes > _WORTH_SHARING
                and len(moves) - index > 1
                and not is_a_worker()
            ):
                game = search.history.setup, search.position.tournament, search.history.moves
                share = _Share(*game, search.attacker, plies, search.budget)
                return [*answers, *ordered_map(share.keeps_win, moves[index:], jobs)]
            answers.append(search.keeps_win(move, plies))
        return answers
