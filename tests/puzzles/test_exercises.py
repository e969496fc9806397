"""What a book says of each move, checked through the public API."""

import re

import pytest
from support import SAMPLES, hive, one, tree_of

import hivecli
from hivecli.formats.notation import state_name
from hivecli.puzzles.exercise import exercise
from hivecli.search.budget import Budget

BEETLE = (SAMPLES / "puzzles/beetle.txt").read_text("utf-8")
POSITIONS = [
    "LQSSM!2+BP2-am+lpag12+b11-q10-a1+A1=B,b",
    "Bl+pS-gs!5-sg7-bm-PQ+G11+L3+g3-q1=M,w",
    "APA-Qqa+g-s5+a+b!5-a-b4-m2-M1-L-S1=B1=B,w",
]


def win_in_one(position):
    return one(f'[Position "{position}"]\n[WinIn "1"]')


def after(board, *moves):
    board = board.copy()
    for move in moves:
        board.push(move)
    return board


def expected(board, move, wins):
    """The outcome of a move in a win in one ply, and its plies. `wins` are within three."""
    then, won = after(board, move), f"{board.turn.capitalize()}Wins"
    if then.is_over:
        return {won: ("right", 1), "Draw": ("draw", 0)}.get(then.state, ("loss", 0))
    if losses := then.solve(3):
        return "loss", len(losses[0])
    if any(after(then, reply).state == "Draw" for reply in then.legal_moves()):
        return "draw", 1
    return ("slower", wins[move]) if move in wins else ("no-win", 3)


@pytest.mark.slow
def test_every_move_gets_its_true_outcome_and_a_reply_that_shows_it():
    seen = set()
    for game in map(win_in_one, POSITIONS):
        board, (turn,) = game.board(), exercise(tree_of(game), Budget()).turns
        lost = "BlackWins" if board.turn == "white" else "WhiteWins"
        wins = {line[0]: len(line) for line in board.solve(3)}
        assert sorted(option.move.text for option in turn.options) == sorted(board.legal_moves())
        for move, outcome, plies, replies, _ in turn.options:
            assert (outcome, plies) == expected(board, move.text, wins)
            end = after(board, move.text, *(reply.text for reply in replies))
            if outcome in ("loss", "draw"):
                assert end.state == {"loss": lost, "draw": "Draw"}[outcome]
            elif outcome != "right":
                assert (len(replies), end.has_win(1)) == (1, outcome == "slower")
            seen.add((outcome, plies))
    assert len(seen) == 8


@pytest.mark.slow
def test_a_search_that_reaches_its_limit_claims_only_what_is_proved(monkeypatch):
    monkeypatch.setattr("hivecli.puzzles.exercise._NODES_A_MOVE", 1)
    game = one(BEETLE)
    wrong = [o for o in exercise(tree_of(game), Budget()).turns[0].options if o.outcome == "no-win"]
    assert {option.plies for option in wrong} == {3}
    for option in wrong:
        assert not after(game.board(), option.move.text, option.replies[0].text).has_win(1)


def test_each_piece_of_the_solver_has_a_move_or_a_reason():
    game = win_in_one(POSITIONS[1])
    (turn,) = exercise(tree_of(game), Budget()).turns
    movable = {option.move.text.split()[0] for option in turn.options}
    tops = {pile[-1] for pile in game.board().stacks().values() if pile[-1][0] == "w"}
    assert tops - movable <= set(turn.stuck)
    assert (bool(tops - movable), movable & set(turn.stuck)) == (True, set())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solution", "defence"),
    [
        ("1. wB1 wA1 2. bG1 bA3-", "bG1 bA3-"),
        ("1. wB1 wA1 2. bA2 -wA2 (2. bG1 bA3-)", "bG1 bA3-"),  # the first gives up at once
    ],
)
def test_the_defence_is_the_authors_unless_another_lasts_longer(solution, defence, monkeypatch):
    monkeypatch.setattr("hivecli.puzzles.exercise._NODES_A_DEPTH", 0)
    game = one(BEETLE.partition("1. ")[0] + solution)
    made = exercise(tree_of(game), Budget())
    assert made.keys[0].replies[0].text == defence
    node = tree_of(game).end
    for move in made.line:
        node = node.add_legal(move)
    assert state_name(node.history()) == "WhiteWins"


@pytest.mark.slow
def test_a_puzzle_that_fails_is_left_out():
    result = hive("book", SAMPLES / "puzzles/beetle.txt", SAMPLES / "broken/wrong-puzzles.txt")
    assert (result.exit_code, "error[wrong-solution]" in result.stderr) == (1, True)
    assert result.stdout.count("<figure") == 1


def test_making_a_book_leaves_the_game_as_it_was():
    game = win_in_one(POSITIONS[0])
    game.comments = ["An introduction"]
    before = game.write("text")
    assert "An introduction" in hivecli.book([game])
    assert game.write("text") == before


@pytest.mark.slow
def test_a_puzzle_on_the_solution_of_another_gets_a_notice():
    later = win_in_one(after(one(BEETLE).board(), "wB1 wA1", "bG1 bA3-").hop())
    records = f"{later.write('text')}\n{BEETLE}"
    result = hive("book", "-", "--allow", "second-solution", "--deny", "overlap", input=records)
    assert "[overlap]: puzzle 1 lies on the solution of puzzle 2, after 2 plies" in result.stderr
    assert (result.exit_code, result.stdout.count("<figure")) == (1, 2)


@pytest.mark.slow
@pytest.mark.parametrize(("options", "grades"), [([], "124"), (["--reverse"], "421")])
def test_a_book_is_sorted_by_the_difficulty_that_it_shows(options, grades):
    easy, graded = (win_in_one(position).write("text") for position in POSITIONS[:2])
    book = ["book", "-", "--allow", "second-solution", "--sort", "difficulty", *options]
    result = hive(*book, input=f'{BEETLE}\n[Difficulty "4"]\n{graded}\n{easy}')
    assert re.findall(r"Difficulty (\d)</p>", result.stdout) == list(grades)
    assert "no game has a tag" not in hive(*book, input=easy).stderr
