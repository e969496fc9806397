"""Properties of the rules core, over seeded games."""

import pytest
from support import game_string, one, random_table, turned, turned_move, walking_game
from support.oracle import legal_moves

from hivecli import Board
from hivecli.game.referee.explain import explain
from hivecli.rules.grid import CELLS, cell_at
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import PIECE_NAMES, PIECES, members
from hivecli.rules.position import PASS, cell_of, make_move, piece_of
from hivecli.rules.setup import Setup, impossibility


def replayed(table, every=1):
    again = History(table.setup, table.position.tournament)
    for ply, move in enumerate(table.moves, 1):
        again.push(move)
        if ply % every == 0:
            yield again


def snapshot(table):
    board = table.position
    numbers = (board.side, board.last, board.hand, board.placed, board.uncovered)
    grids = (board.cell, board.stack, board.height, board.near, table.x, table.y)
    return numbers, board.holes, board.key, table.occurrences, [list(grid) for grid in grids]


def candidates(table):
    cells = [cell for cell in range(CELLS) if table.position.near[cell]]
    return [PASS] + [make_move(piece, cell) for piece in PIECES for cell in cells]


@pytest.mark.parametrize(
    ("game_type", "counts"),
    [("Base", [1, 4, 96, 1440, 21600]), ("Base+MLP", [1, 7, 294, 6678, 151686])],
)
def test_perft(game_type, counts):
    assert [Board(game_type, rules="tournament").perft(depth) for depth in range(5)] == counts


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(48))
def test_moves_equal_those_of_the_plain_rules(seed):
    for table in replayed(random_table(seed, 110, game_type=7 if seed % 2 else seed // 2 % 8)):
        moves = [move for move in table.legal_moves() if move != PASS]
        if len(table.moves) >= 2 and not table.state():
            found = [(PIECE_NAMES[piece_of(move)], table.spot(cell_of(move))) for move in moves]
            assert sorted(found) == sorted(legal_moves(table))


@pytest.mark.parametrize("seed", range(16))
def test_undo_restores_the_position(seed):
    game = random_table(seed, 80)
    table = History(game.setup, False)
    history = []
    for move in game.moves:
        history.append(snapshot(table))
        table.push(move)
    while history:
        table.pop()
        assert snapshot(table) == history.pop()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_a_move_is_accepted_if_and_only_if_it_is_generated(seed):
    tournament = seed % 2 == 0
    for table in replayed(random_table(seed, 80, seed // 2, tournament)):
        generated = set(table.legal_moves())
        for move in candidates(table):
            offered = move if tournament else in_hand_order(table.position, move)
            assert table.allows(move) == (offered in generated)


@pytest.mark.slow
def test_every_refused_move_gets_a_specific_reason():
    met = set()
    for seed in range(10):
        for table in replayed(random_table(seed, 70, 7 - seed % 3, seed == 0), every=1 + seed):
            for move in candidates(table):
                if not table.allows(move):
                    code, message, blockers = explain(table, move)
                    met.add(code)
                    assert (
                        code in ("game-over", "illegal-pass")
                        or PIECE_NAMES[piece_of(move)] in message
                    )
                    assert all(table.position.placed >> piece & 1 for piece in blockers)
                    assert code != "gate" or len(set(blockers)) == 2
    assert met >= {
        *("piece-not-in-game", "wrong-turn", "illegal-pass", "queen-first", "piece-order"),
        *("queen-deadline", "move-before-queen", "placement", "occupied", "covered", "resting"),
        *("one-hive", "gate", "movement"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", range(1, 12))
def test_no_answer_changes_when_the_game_is_turned_or_mirrored(symmetry):
    table = random_table(symmetry, 30 + symmetry, 7)
    other = turned(table, symmetry)
    assert other.state() == table.state()
    for move in candidates(table):
        twin = turned_move(table, move, symmetry)
        assert other.allows(twin) == table.allows(move)
        if not table.allows(move):
            assert explain(other, twin).code == explain(table, move).code


@pytest.mark.parametrize("shift", [(15, 0), (31, 31), (-17, 16), (1000, -777)])
def test_no_answer_changes_with_where_the_hive_lies(shift):
    table = random_table(3, 45, 7)
    board = table.position
    pieces = sorted(members(board.placed), key=board.level)
    spots = [(piece, table.x[piece] + shift[0], table.y[piece] + shift[1]) for piece in pieces]
    other = History(Setup(7, spots, board.side, board.last), False)
    for move in candidates(table)[1:]:
        x, y = table.spot(cell_of(move))
        twin = make_move(piece_of(move), cell_at(x + shift[0], y + shift[1]))
        assert other.allows(twin) == table.allows(move)
        if not table.allows(move):
            assert explain(other, twin)[:2] == explain(table, move)[:2] or "gate" in explain(
                table, move
            )


def test_a_hive_that_walks_round_the_grid_is_legal_and_never_repeats():
    table = walking_game(1200)
    assert max(abs(table.x[0]), abs(table.y[0])) > 100
    game = one(game_string(table))
    assert (game.status, game.findings) == ("valid", [])
    assert one(game.write("sgf")).moves == game.moves


def test_the_longest_hive():
    board = Board.from_hop("ABBGGGSSAMLPQ+-Aaqabbgggssmlpa,w")
    assert len({y for _, y in board.stacks()}) == 1
    assert len(board.legal_moves("wA1")) == 2 * 27 + 3


def test_a_split_hive_is_impossible():
    assert "split" in impossibility(Setup(0, [(0, 0, 0), (16, 2, 0)]))
    assert impossibility(Setup(0, [(0, 0, 0), (16, 1, 0)])) == ""
