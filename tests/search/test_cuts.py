"""No cut of the prover may drop a move that matters.

Each position in cuts.tsv has such a move, which a cut would drop if it overlooked what is named.
"""

from itertools import chain, islice

import pytest
from support import ROOT, one, rows, tree_of
from support.oracle import composed

from hivecli.formats.setup_tag import read_setup
from hivecli.rules.history import History
from hivecli.rules.moves import all_moves, move_buffer
from hivecli.rules.pieces import GAME_TYPE_NAMES
from hivecli.rules.position import PASS, piece_of
from hivecli.search.bounds import EVERY_MOVE, candidates
from hivecli.search.budget import Budget
from hivecli.search.finish import leaves_no_finish
from hivecli.search.prover import Search
from hivecli.search.quiet import Plans
from hivecli.search.threats import Threats

BUFFER = move_buffer()


def set_up(game_type, setup):
    return History(read_setup(setup, GAME_TYPE_NAMES.index(game_type)), False)


def cases(cut):
    return [
        pytest.param(set_up(game_type, setup), id=reason)
        for name, reason, game_type, setup in rows(ROOT / "tests/search/cuts.tsv")
        if name == cut
    ]


def dropped_defences(position):
    threats = Threats()
    if not threats.find(position):
        return []

    def is_kept(move):
        piece, BUFFER[0] = piece_of(move), move
        if position.in_hand(piece):
            return threats.may_parry_by_placing() and threats.parries(position, BUFFER, 1)
        return threats.may_parry_with(position, piece) and threats.parries(position, BUFFER, 1)

    return [move for move in all_moves(position) if move == PASS or not is_kept(move)]


def dropped_attacks(position):
    moves = all_moves(position)
    for index, move in enumerate(moves):
        BUFFER[index] = move
    kept = {BUFFER[index] for index in range(Plans().unanswered(position, BUFFER, len(moves)))}
    return [move for move in moves if move not in kept]


def escapes(table, moves):
    plain = Search(table, 2, Budget(), True)
    plain.attacker ^= 1
    return [move for move in moves if not plain.keeps_win(move, 2)]


def winning(table, moves):
    """Below the first move, fewer plies are left than `quiet` is asked about."""
    search = Search(table, 5, Budget())
    return [move for move in moves if search.keeps_win(move, 5)]


@pytest.mark.parametrize("table", cases("finish"))
def test_no_losing_move_is_called_safe(table):
    position = table.position
    moves = all_moves(position)
    safe = [move for move in moves if leaves_no_finish(position, move)]
    assert escapes(table, moves) != moves
    assert escapes(table, safe) == safe


@pytest.mark.slow
@pytest.mark.parametrize("table", cases("bounds"))
def test_every_win_in_2_or_3_plies_is_a_candidate(table):
    position = table.position
    plain = Search(table, 3, Budget(), True)
    for plies in (2, 3):
        won = {move for move in all_moves(position) if plain.keeps_win(move, plies)}
        count = candidates(position, plies, BUFFER)
        assert count == EVERY_MOVE or won <= {BUFFER[index] for index in range(count)}
    assert won


@pytest.mark.parametrize("table", cases("threats"))
def test_no_parry_is_dropped(table):
    position = table.position
    assert escapes(table, all_moves(position))
    assert not escapes(table, dropped_defences(position))


@pytest.mark.slow
@pytest.mark.parametrize("table", cases("quiet"))
def test_no_quiet_win_is_dropped(table):
    position = table.position
    assert winning(table, all_moves(position))
    assert not winning(table, dropped_attacks(position))


@pytest.mark.slow
def test_no_near_miss_is_dropped(shared):
    """Composed wins, each of which breaks just one condition of `quiet`."""
    near_misses = rows(shared / "cases/near-misses.tsv")[1:]
    assert len(near_misses) >= 30
    for game_type, setup, _, key, condition in near_misses:
        table = set_up(game_type, setup)
        move = tree_of(one(f'[GameType "{game_type}"]\n[Setup "{setup}"]\n{key}')).end.packed
        assert winning(table, [move]), setup
        assert not winning(table, dropped_attacks(table.position)), (condition, setup)


@pytest.mark.slow
def test_only_useless_moves_are_dropped_in_composed_positions():
    defences = attacks = 0
    for table in chain(islice(composed(1), 1500), islice(composed(1, few_moves=True), 500)):
        lost, quiet = dropped_defences(table.position), dropped_attacks(table.position)
        assert not escapes(table, lost)
        assert not winning(table, quiet[::7])
        defences, attacks = defences + len(lost), attacks + len(quiet)
    assert min(defences, attacks) > 1000
