"""The prover against recorded answers, and against itself with every cut turned off."""

from itertools import islice

import pytest
from support import ROOT, SAMPLES, hive, objects, outcomes, process, rows
from support.oracle import compare_cuts, composed, positions, winning_moves

import hivecli
from hivecli import Board, OutOfBudget
from hivecli.rules.moves import all_moves
from hivecli.search.budget import Budget
from hivecli.search.prover import Search
from hivecli.search.solve import holds

ANSWERS = rows(ROOT / "tests/released/answers.tsv")
HARD = "M+BG+S!-P-m-A+gQa-S9+bA-a9-p8+s7-G1-gG+Bs+LA-l19-q8=b,b"


@pytest.mark.slow
@pytest.mark.parametrize("depth", ["5", "7", "9"])
def test_the_answers_of_the_first_release(depth):
    cases = [(hop, answer) for hop, plies, answer in ANSWERS if plies == depth]
    assert {answer == "none" for _, answer in cases} == {True, False}
    for hop, answer in cases:
        lines = Board.from_hop(hop).solve(int(depth), time_limit=0)
        assert (";".join(f"{line[0]}={len(line)}" for line in lines) or "none") == answer, hop


@pytest.mark.slow
def test_the_rare_wins(shared):
    """Composed positions, rich in thrown and covered queens, zugzwang and short hands."""
    cases = rows(shared / "cases/rare-wins.tsv")[1:]
    assert len(cases) > 1000
    for game_type, setup, plies, *answer in cases:
        board = hivecli.Game(game_type, position=setup).board()
        found = [line[0] for line in board.solve(int(plies), time_limit=0)]
        expected = filter(None, "".join(answer).split(";"))
        assert outcomes(board, found) == outcomes(board, expected), setup
        # `solve` tries every first move, and `has_win` cuts those too.
        assert board.has_win(int(plies)) == bool(found), setup


@pytest.mark.slow
def test_counting_gaps_alone_would_lose_a_win_here():
    assert len(Board.from_hop(HARD).solve(5)) == 140


def both(table, plies):
    return Search(table, plies, Budget()), Search(table, plies, Budget(), True)


@pytest.mark.slow
@pytest.mark.parametrize(("plies", "count"), [(2, 6000), (3, 6000), (4, 300), (5, 60)])
def test_the_cuts_change_no_answer_in_composed_positions(plies, count):
    met = compare_cuts(islice(composed(plies * 10**6, few_moves=plies > 3), count), [plies])
    assert min(met["won"], met["not won"]) > 0, met


@pytest.mark.slow
def test_defences_agree_with_the_plain_search():
    counts = set()
    for table in [*islice(positions(), 60), *islice(composed(7, few_moves=True), 200)]:
        position, expected = table.position, []
        for move in all_moves(position):
            table.push(move)
            lost = position.state() == 2 >> position.side
            if not lost and (
                position.state() or table.occurrences >= 3 or not winning_moves(table, 1)
            ):
                expected.append(move)
            table.pop()
        cut, plain = both(table, 3)
        assert holds(cut, 1) == expected
        assert holds(cut, 3) == holds(plain, 3)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@pytest.mark.slow
def test_the_table_tells_a_resting_piece_from_a_free_one():
    """One table meets the same pieces with and without a rest, which alone decides the win."""
    decided = 0
    for table in islice(composed(3, few_moves=True), 1500):
        position = table.position
        if position.last < 0:
            continue
        search, answers = Search(table, 4, Budget()), []
        for last in (position.last, -1):
            position.last = last
            search.restart(table, Budget())
            answers.append(search.has_win(4))
            assert answers[-1] == Search(table, 4, Budget()).has_win(4)
        decided += answers[0] != answers[1]
    assert decided


@pytest.mark.slow
def test_a_search_at_its_limit_says_how_deep_it_got():
    board = next(hivecli.read(SAMPLES / "position.hop")).board()
    with pytest.raises(OutOfBudget) as caught:
        board.solve(15, node_limit=20_000)
    assert 3 <= caught.value.plies < 15
    assert caught.value.found == board.has_win(caught.value.plies)
    result = hive("solve", SAMPLES / "position.hop", "--plies", 15, "--node-limit", 20_000)
    assert f"complete to {caught.value.plies} plies" in result.stderr


@pytest.mark.slow
def test_one_hard_position_has_the_same_answer_on_any_number_of_cores():
    arguments = ("solve", "-", "--plies", 7, "--format", "json")
    one, two = (process(*arguments, "-j", jobs, input=HARD, text=True) for jobs in (1, 2))
    assert (one.stdout, one.returncode) == (two.stdout, 0)
    assert len(objects(two)[0]["winning_moves"]) >= 140
