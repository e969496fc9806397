"""The turning point of a lost game, its last position, and slower wins."""

import pickle

import pytest
from support import SAMPLES, WON, hive, objects, one, tree_of, without_own_notes

import hivecli
from hivecli.report.account import account

GAMES = list(hivecli.read(SAMPLES / "games.pgn"))
MOVES = one(WON).moves
START = (
    r'[Setup "wQ; bS1 wQ-; bQ wQ\; wG2 /wQ; bM \wQ; bA2 wQ/; bB1 /bQ; wM bM/; black to move; '
    'last bQ; white hand none; black hand none"]\n[GameType "Base+MLP"]\n'
)
# White has a choice at ply 2 only.
SHUT_OUT = START + (
    r"bA2 bS1-; wG2 bB1\; bA2 \wM; wG2 -bQ; bB1 wG2; pass; bA2 /bB1; pass; bB1 -wQ; pass; bA2 bM-"
)


def holding(board, plies):
    """The moves that hold, by the definition."""
    mover, found = board.turn, set()
    for move in board.legal_moves():
        board.push(move)
        if board.state in ("Draw", f"{mover.title()}Wins") or not (
            board.is_over or board.has_win(plies)
        ):
            found.add(move)
        board.pop()
    return found


def cut_short(plies, result):
    game = one(MOVES[:plies])
    game.result = result
    return game


def comments(game):
    return " ".join(text for node in game.root.walk() for text in node.comments)


@pytest.mark.slow
@pytest.mark.parametrize("first_plies", [1, 2, 3])
def test_the_turning_point_is_what_its_definition_says(first_plies):
    depths = set()
    for game in (game for game in GAMES if game.termination == "surround"):
        if game.result == "draw":
            continue
        analysis = hivecli.annotate(game.copy(), first_plies)
        plies, ply = first_plies, len(game.moves)
        ply -= game.board(ply - 1).turn == game.result
        while not (held := holding(game.board(ply - 1), plies)) or game.moves[ply - 1] in held:
            plies, ply = (plies + 2, ply) if held else (plies, ply - 2)
        assert analysis.turning_point.ply == analysis.lost_from == ply
        assert analysis.turning.plies == plies
        assert set() < set(analysis.turning.holds) <= held
        depths.add(plies)
    assert len(depths) > 1, "some games needed a deeper search, and some did not"


def test_a_turning_point_beyond_the_marks_is_written_with_both_lines():
    game = one(WON)
    analysis = hivecli.annotate(game, 1)
    assert (analysis.turning_point.ply, analysis.turning.plies) == (24, 3)
    assert 24 not in [mark.ply for mark in analysis.marks]
    node = game.main_line()[23]
    assert node.annotation == "??"
    assert [other.move for other in node.parent.children[1:]] == analysis.turning.holds
    assert "win within 3 plies (2 moves), by wA1 wB1-; " in node.comments[0]
    assert ", White has no forced win within 3 plies (2 moves)" in node.comments[0]
    assert "the turning point.\n" in account(tree_of(game), analysis)
    assert "Black's ply 24" in account(tree_of(game), analysis)
    assert without_own_notes(one(game.write("text"))).plies == one(WON).plies


def test_the_new_fields_in_json():
    (found,) = objects(hive("annotate", SAMPLES / "game.txt", "--plies", 3, "--format", "json"))
    assert (found["turning_point"], found["lost_from"], found["last_position"]) == (24, 24, None)
    assert found["turning"]["plies"] == 3
    assert {"ply": 24, "kind": "blunder", "moves": found["turning"]["holds"]} in found["marks"]


def test_at_the_limit_it_says_from_which_ply_the_win_was_forced():
    game = one(WON)
    analysis = hivecli.annotate(game, 3, node_limit=1)
    assert (analysis.turning_point, analysis.turning, analysis.lost_from) == (None, None, 26)
    assert "White had a forced win after ply 26" in game.main_line()[25].comments[-1]
    assert "White had a forced win after ply 26" in account(tree_of(game), analysis)
    assert without_own_notes(game).plies == one(WON).plies


def test_forced_moves_need_no_search_and_the_note_says_where_they_began():
    game = one(SHUT_OUT)
    analysis = hivecli.annotate(game, 1, node_limit=1)
    assert (analysis.lost_from, analysis.as_dict()["no_choice_from"]) == (2, 4)
    (note,) = game.main_line()[1].comments[-1:]
    assert "Black had a forced win after ply 2, and kept it. From ply 4 on, White never had" in note
    assert "Whether White had a better defence is beyond the limit of the search." in note


@pytest.mark.slow
def test_a_deep_turning_point_before_forced_moves_has_a_line_that_wins():
    game = one(SHUT_OUT)
    analysis = hivecli.annotate(game, 1)
    assert (analysis.turning_point.ply, analysis.turning.plies) == (2, 7)
    assert set() < set(analysis.turning.holds) <= holding(game.board(1), 7)
    board, note = game.board(2), game.main_line()[1].comments[0]
    assert (board.has_win(5), board.has_win(7)) == (False, True)
    for move in note.partition(", by ")[2].partition(". After")[0].split("; "):
        board.push(move)
    assert board.state == "BlackWins"


def test_a_win_is_not_kept_across_a_third_occurrence():
    shuffle = r"bB1 wG2; wM bS1-; bB1 -wG2; wM bM/; bB1 wG2; wM bS1-; bB1 wG2\; wM bM/; "
    game = one(START + shuffle + "bB1 wG2; wM bS1-; bB1 -wQ")
    analysis = hivecli.annotate(game, 3)
    assert (game.result, analysis.lost_from, analysis.turning_point) == ("black", None, None)
    assert "Missed win" in comments(game)
    assert "still wins" not in comments(game)


def test_a_game_that_starts_lost_has_no_turning_point():
    game = one(WON).detach(24)
    analysis = hivecli.annotate(game, 3)
    assert (analysis.turning_point, analysis.lost_from) == (None, 0)
    assert "from the start" in game.comments[0]
    assert not without_own_notes(one(game.write("pgn"))).comments


@pytest.mark.parametrize(
    ("plies", "winner", "verdict", "line", "turning_point", "words"),
    [
        (24, "white", "lost", 3, 24, "is lost for Black: White can force a win within 3 plies"),
        (25, "white", "lost", 0, 24, "is lost for Black: no move stops White from winning"),
        (24, "black", "won", 3, None, "is won for White: White can force a win within 3 plies"),
        (25, "black", "won", 0, None, "is won for White: no move stops White from winning"),
        (12, "white", "open", 0, None, "is not proved lost for Black"),
    ],
)
def test_the_last_position_of_a_game_given_up(plies, winner, verdict, line, turning_point, words):
    game = cut_short(plies, winner)
    analysis = hivecli.annotate(game, 3)
    assert (analysis.last_position.verdict, len(analysis.last_position.line)) == (verdict, line)
    assert analysis.as_dict()["turning_point"] == analysis.lost_from == turning_point
    assert words in account(tree_of(game), analysis)
    assert (words in comments(game)) == (verdict != "open")
    assert len(game.moves) == plies
    assert without_own_notes(game).plies == cut_short(plies, winner).plies


def test_a_win_that_was_let_go_is_not_called_kept():
    game = one([GAMES[4].game_type, *GAMES[4].moves[:31]])
    game.result = "white"
    analysis = hivecli.annotate(game, 3)
    assert (analysis.last_position.verdict, analysis.lost_from) == ("open", None)
    assert analysis.turning_point.ply == 30


def missed_wins(game, plies):
    return [mark for mark in hivecli.annotate(game, plies).marks if mark.kind == "missed-win"]


@pytest.mark.slow
def test_a_slower_win_is_told_from_a_miss():
    met = set()
    for game in map(hivecli.Game.copy, GAMES):
        for mark in missed_wins(game, 3):
            node = game.main_line()[mark.ply - 1]
            lengths = {line[0]: len(line) for line in game.board(mark.ply - 1).solve(5)}
            assert mark.still_wins_in == lengths.get(node.move) == mark.as_dict()["still_wins_in"]
            assert (node.annotation == "?!") == bool(mark.still_wins_in)
            met.add(mark.still_wins_in)
    assert met == {5, None}


@pytest.mark.slow
def test_a_slower_win_is_worded_and_counted_apart():
    options = ("annotate", SAMPLES / "games.pgn", "--plies", 3, "--summary", "--game")
    result = hive(*options, 3)
    assert "This move still wins, in 5 plies (3 moves)." in result.stdout
    assert "Black: 1 slower win" in result.stderr
    assert "missed win" not in result.stderr + result.stdout.lower()
    assert "Slower-win" in hive(*options, "2-3").stderr


@pytest.mark.slow
def test_a_win_that_the_rest_of_the_game_proves_is_no_miss(monkeypatch):
    monkeypatch.setattr("hivecli.analysis.judge._slower_win", lambda *_: (None, 3))  # as at a limit
    game = GAMES[2].copy()
    (mark,) = missed_wins(game, 3)
    node = game.main_line()[mark.ply - 1]
    assert (mark.still_wins, mark.still_wins_in, node.annotation) == (True, None, "?!")
    assert "still wins, but not within 3 plies" in node.comments[0]


def test_results_keep_their_shape_and_cross_processes():
    analysis = pickle.loads(pickle.dumps(hivecli.annotate(one(WON), 3)))
    point = analysis.turning_point
    assert (analysis.plies, analysis.undecided, point.ply, point.kind) == (3, [], 24, "blunder")
    assert analysis.turning.holds == point.moves == analysis.marks[0].moves
