"""The deep search for a move that holds, an attack at a time."""

import pytest
from support import WON, one, tree_of

from hivecli.analysis import holds
from hivecli.rules.moves import all_moves
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.finish import NO_MOVE
from hivecli.search.prover import Search
from hivecli.search.solve import holds as all_that_hold


def search_before(ply, nodes=0):
    history = tree_of(one(WON)).main_line()[ply - 2].history()
    return Search(history, 9, Budget(nodes=nodes))


@pytest.mark.parametrize(("ply", "some_hold"), [(24, True), (26, False)])
def test_it_agrees_with_the_prover_on_each_move(monkeypatch, ply, some_hold):
    monkeypatch.setattr(holds, "DEEP", 3)
    search = search_before(ply)
    finder, moves = holds.Holds(search), all_moves(search.position)
    found = [move for move in moves if finder.first([move], 3) == move]
    assert (found, bool(found)) == (all_that_hold(search_before(ply), 3), some_hold)
    assert finder.first(moves, 3) in (found or [NO_MOVE])
    assert set(found) <= set(moves)
    assert bool(moves) == some_hold


@pytest.mark.slow
def test_it_gives_up_long_before_a_limit_that_it_would_reach():
    search = search_before(20, nodes=10_000)
    moves = all_moves(search.position)
    with pytest.raises(OutOfBudget):
        holds.Holds(search).first(moves, 7)
    assert search.nodes < 8_000
