"""A third occurrence of a position is a draw inside a proof."""

import pickle
from itertools import islice

import pytest
from librt.vecs import vec
from mypy_extensions import i64
from support import hive, one, tree_of
from support.oracle import compare_shuffles, shuffled, winning_moves
from support.puzzles import verify

import hivecli
from hivecli.collection.spread import _Share
from hivecli.formats.notation import spell_line
from hivecli.puzzles.exercise import _Refuter
from hivecli.rules.grid import cell_at
from hivecli.rules.history import History, is_among
from hivecli.rules.moves import all_moves
from hivecli.rules.position import PASS, make_move
from hivecli.rules.setup import Setup
from hivecli.search.budget import Budget
from hivecli.search.prover import Search

# Black wins in 3 plies with KEY alone. Each shuffle comes back to this position.
START = (
    r'[Setup "wQ; bS1 wQ-; bQ wQ\; wG2 /wQ; bM \wQ; bA2 wQ/; bB1 /bQ; wM bM/; black to move; '
    'last bQ; white hand none; black hand none"]\n[GameType "Base+MLP"]\n'
)
KEY = "bB1 wG2"
ONCE = r"bB1 wG2; wM bS1-; bB1 wG2\; wM bM/"
KEY_DRAWS = r"bB1 wG2; wM bS1-; bB1 -wG2; wM bM/; bB1 wG2; wM bS1-; bB1 wG2\; wM bM/"
REPLY_DRAWS = r"bB1 wG2; wM bA2/; bM -wM; wM bA2-; bM -bA2; wM bA2/; bB1 wG2\; wM bM/"
AROUND = r"bB1 /wG2; wM bA2-; bB1 wG2\; wM bM/"  # a shuffle that leaves the win alone
THRICE = f"{START}{ONCE}; {AROUND}; {AROUND}\n"
# White is to move, and loses in 3 plies unless a position occurs for the third time.
SAVED = (
    r'[Setup "wQ; bQ wQ-; wP wQ\; bM /wQ; bB2 \wQ; bB1 wQ/; bL -bB2; wS1 \bB2; black to move; '
    'last bB2; white hand none; black hand none"]\n[GameType "Base+MLP"]\n[DefendIn "2"]\n'
    r"wP -wQ; wS1 bB1-; wQ bM\; bL -wP; wQ wP-; wS1 \bB2; wQ bM\; wS1 bB1-; wQ wP-; bL -bB2; "
    "wP bM-; wS1 bL/; wP -wQ; wS1 -wP; wP bM-\nSolution:\nwS1 bL/\n"
)


def puzzle(moves, solution=KEY):
    return f'{START}[WinIn "2"]\n{moves}\nSolution:\n{solution}\n'


@pytest.mark.slow
@pytest.mark.parametrize(("plies", "games"), [(3, 100), (5, 3)])
def test_a_plain_prover_that_counts_agrees(plies, games):
    met = compare_shuffles(islice(shuffled(1, plies), games), plies)
    assert met["the key draws"], met
    assert plies > 3 or min(met["a later move draws"], met["held by a draw"]) > 0, met


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "tournament"])
@pytest.mark.parametrize(
    ("moves", "why"),
    [(KEY_DRAWS, "` draws by repetition"), (REPLY_DRAWS, "the win runs into a draw by repetition")],
)
def test_a_line_that_fails_by_repetition_is_said_to(moves, why, rules):
    code, report = verify(puzzle(moves), "--rules", rules)
    finding = report["findings"][-1]
    assert (code, finding["code"]) == (1, "no-win")
    assert why in finding["message"]


@pytest.mark.slow
def test_with_no_solution_the_hint_names_the_drawn_win():
    finding = verify(puzzle(REPLY_DRAWS, ""))[1]["findings"][-1]
    assert finding["help"][0] == f"`{KEY}` would win, but for a draw by repetition"


def test_a_second_occurrence_is_no_draw():
    assert verify(puzzle(ONCE))[0] == 0


def test_a_draw_by_repetition_is_a_defence():
    assert verify(SAVED)[0] == 0


@pytest.mark.slow
def test_a_board_counts_its_own_moves():
    for moves, wins in [(ONCE, True), (KEY_DRAWS, False), (REPLY_DRAWS, False)]:
        board = one(START + moves).board()
        assert (board.has_win(3), bool(board.solve(3))) == (wins, wins)


@pytest.mark.slow
def test_a_kept_table_knows_which_positions_were_drawn():
    game = tree_of(one(START + REPLY_DRAWS))
    search = Search(game.root.history(), 5, Budget())
    for node in (game.root, game.end, game.root):
        search.restart(node.history(), Budget())
        assert search.has_win(4) == bool(winning_moves(node.history(), 4)) == (node is game.root)


def test_moves_that_are_pushed_count_and_popped_ones_do_not():
    game = tree_of(one(START + REPLY_DRAWS))
    search = Search(game.root.history(), 3, Budget())
    for move in game.history.moves:
        search.push(move)
    assert not search.has_win(3)
    for _ in game.history.moves:
        search.pop()
    assert search.has_win(3)


def test_a_worker_knows_the_earlier_moves():
    for moves, wins in [(ONCE, True), (KEY_DRAWS, False)]:
        table = tree_of(one(START + moves)).history
        share = _Share(table.setup, False, table.moves, table.position.side, 3, Budget())
        share = pickle.loads(pickle.dumps(share))
        assert any(map(share.keeps_win, all_moves(table.position))) == wins


@pytest.mark.parametrize("x", [-1, 0, 5])
def test_a_piece_that_rests_is_part_of_the_position_on_any_cell(x):
    """White's queen has been thrown to x, and rests. At -1 that is the grid's last cell."""
    table = History(Setup(7, [(0, x, 0), (16, x + 1, 0)], last=0), False)
    for move in (PASS, make_move(0, cell_at(x, -1)), PASS, make_move(0, cell_at(x, 0))):
        table.push(move)
    drawn = vec[i64](table.repeated())
    assert is_among(table.position, drawn)
    table.position.last = -1
    assert not is_among(table.position, drawn)


@pytest.mark.parametrize("way", [(1, 0), (0, -1), (-1, -1)])
def test_a_position_that_the_hive_has_left_far_behind_is_not_drawn(way):
    """Two queens roll on, to the same cells of the wrapping grid."""
    dx, dy = way
    table = History(Setup(0, [(0, 0, 0), (16, dx, dy)]), False)
    for move in (make_move(0, cell_at(2 * dx, 2 * dy)), PASS, make_move(0, 0), PASS):
        table.push(move)
    assert table.repeated()
    for steps in range(2, 34):
        table.push(make_move(steps % 2 * 16, cell_at(steps * dx, steps * dy)))
    assert not table.repeated()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "changes"),
    [(puzzle(KEY_DRAWS), True), (SAVED, True), (puzzle(ONCE), False)],
    ids=["a win", "a defence", "the same answer"],
)
def test_detaching_is_refused_when_it_changes_the_answer(text, changes):
    result = hive("convert", "-", "--detach", "--to", "text", "-q", input=text)
    assert ("depends on a draw by repetition" in result.stderr) == changes
    assert (result.exit_code != 0, not result.stdout) == (changes, changes)
    assert (verify(one(text).detach().write("text"))[0] != verify(text)[0]) == changes


def test_solve_names_the_moves_that_repetition_decides():
    assert f"{KEY} would win, but for a draw" in hive("solve", "-", input=puzzle(KEY_DRAWS)).stdout
    assert "wS1 bL/ would lose, but for a draw" in hive("solve", "-", input=SAVED).stdout
    assert "repetition" not in hive("solve", "-", input=puzzle(ONCE)).stdout


def test_a_draw_that_is_not_claimed_lapses_unless_the_rules_end_the_game():
    solve = ["solve", "-", "--plies", "3"]
    said = hive(*solve, input=THRICE).stdout
    assert "Black has 1 winning move" in said
    assert "either side may claim a draw" in said
    assert '"may_claim_draw": true' in hive(*solve, "--format", "json", input=THRICE).stdout
    said = hive(*solve, "--defend", "--rules", "tournament", input=THRICE).stdout
    assert said == "The game is over: it is drawn by repetition.\n"


def test_the_last_chance_to_claim_a_draw_has_a_note():
    game = one(
        "wQ; bQ wQ-; wA1 -wQ; bA1 bQ-" + r"; wA1 \wQ; bA1 bQ/; wA1 -wQ; bA1 bQ-" * 3 + "; wG1 -wA1"
    )
    hivecli.annotate(game, 1)
    assert [node.ply for node in game.main_line() if node.comments] == [12, 16]


def test_annotate_agrees_that_a_draw_has_lapsed():
    resigned = f'[Result "BlackWins"]\n[Termination "resignation"]\n{THRICE}'
    result = hive("annotate", "-", "--plies", "3", "--summary", input=resigned)
    said = " ".join(result.output.split())
    assert "The last position is lost for White" in said
    assert "White could have claimed a draw by repetition after ply 12" in said
    assert "A draw by repetition could have been claimed after this move" in said


@pytest.mark.slow
def test_the_notes_say_which_move_allows_a_repetition_and_which_draws():
    annotate = ["annotate", "-", "--plies", "3"]
    written = hive(*annotate, input=f'[Result "Draw"]\n{THRICE}').stdout
    allows, draws = (" ".join(node.comments) for node in tree_of(one(written)).main_line()[-2:])
    assert "It allows a draw by repetition." in " ".join(allows.split())
    assert "This move draws by repetition" in " ".join(draws.split())
    assert hive(*annotate, input=written).stdout == written


@pytest.mark.slow
@pytest.mark.parametrize(("moves", "replies"), [(KEY_DRAWS, []), (REPLY_DRAWS, ["wM bA2/"])])
def test_the_book_tells_a_repetition_from_another_draw(moves, replies):
    node = tree_of(one(f"{START}{moves}; {KEY}")).end
    table = node.parent.history()
    outcome, _, line = _Refuter(table, 3).sequel(table, node.packed, 3)
    assert (outcome, spell_line(node.history().position, line)) == ("repetition", replies)


@pytest.mark.slow
def test_the_real_games(shared):
    folder = shared / "cases/repetition"
    assert hive("verify", folder / "draw-holds.txt").exit_code == 0
    assert "draws by repetition" in hive("verify", folder / "key-draws.txt").stdout
    game = next(hivecli.read(folder / "win-thrown-away.txt"))
    (mark,) = [m for m in hivecli.annotate(game).marks if (m.ply, m.kind) == (46, "missed-win")]
    assert mark.still_wins_in is None
