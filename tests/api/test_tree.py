"""Editing a game: an edit lasts, through writing and pickling, or it raises."""

import io
import pickle
import random

import pytest
from support import OPENING, SAMPLES, WON, game_string, one, random_table, tree_of, turned
from support.records import FULL_FORMATS, everything

import hivecli
from hivecli import Board, Game, HiveError, IllegalMoveError

TEXTS = ["solid", "a {b} c", "1st\n2nd", "x \u00b6 y", "[%var (wQ)]", "Solution", "é\\"]


def test_building_a_game():
    game = Game(game_type="Base")
    game.tags["Event"] = "Club"
    node = game.root.add("wS1").add("bG1 -wS1")
    node.comments.append("solid")
    node.annotation = "!?"
    other = node.parent.add("bA1 wS1-")
    other.promote()
    assert node.parent.children == [other, node]
    game.result = "white"
    (again,) = hivecli.read(io.StringIO(game.write("pgn")))
    assert (again.tags, again.result, again.moves) == (
        {"Event": "Club"},
        "white",
        ["wS1", "bA1 wS1-"],
    )
    assert again.plies[1].variations == [[("bG1 -wS1", "!?", ["solid"], [])]]
    assert again.board().key() == game.board().key()


def edit(rng, game):
    """Makes one edit, and says whether it shows at once."""
    node = rng.choice(game.root.walk())
    kind = rng.choice(
        ["add"] * 6 + ["promote", "remove", "comment", "annotation", "tag", "result", "claim"]
    )
    if kind == "add" and (moves := node.board().legal_moves()):
        move = rng.choice(moves)
        return node.add(move).move == move
    if kind == "promote":
        node.promote()
        return node.parent.children[0] is node
    if kind == "remove":
        node.remove()
        return node not in game.root.walk()
    if kind == "comment":
        node.comments.append(text := rng.choice(TEXTS))
        return node.comments[-1] == text
    if kind == "annotation":
        node.annotation = glyph = rng.choice(["!", "??", "$14", ""])
        return node.annotation == glyph
    if kind == "tag":
        name, text = rng.choice(["Event", "White", "Custom"]), rng.choice(TEXTS)
        game.tags[name] = text
        return game.tags[name] == text
    if kind == "result":
        game.result = result = rng.choice(["white", "black", "draw", None])
        by_choice = "agreement" if result == "draw" else "resignation"
        game.termination = how = rng.choice([by_choice, "time", by_choice, None])
        return (game.result, game.termination) == (result, how)
    plies, defends = rng.choice([None, 1, 3, 4]), rng.random() < 0.3
    game.claim(node, plies, defends=defends)
    return game.goal == plies


@pytest.mark.filterwarnings("ignore:not kept")
@pytest.mark.parametrize("seed", range(30))
def test_random_edits_last_through_every_format_that_holds_them(seed):
    rng = random.Random(seed)
    starts = [Game(), one(WON), Game(position="wQ; bQ wQ-; white hand A G"), one("wS1 ({a} wG1)")]
    game, made = starts[seed % 4], 0
    for _ in range(50):
        before = everything(game)
        try:
            assert edit(rng, game)
            made += 1
        except (HiveError, ValueError):
            assert everything(game)[5:] == before[5:]
    assert made > 25
    copies = [one(game.write(format)) for format in FULL_FORMATS]
    for copy in [*copies, pickle.loads(pickle.dumps(game)), game.copy()]:
        assert (everything(copy), copy.defends) == (everything(game), game.defends)
    if not tree_of(game).has_setup:
        listed = one(game.write("uhp"))
        assert (listed.moves, listed.goal, listed.defends) == (game.moves, game.goal, game.defends)
        assert len(one(game.write("hivegame")).root.walk()) == len(game.root.walk())


@pytest.mark.parametrize(
    "statement",
    [
        "game.result = 'black'",
        "game.termination = 'time'",
        "game.game_type = 'Base+M'",
        "game.status = 'invalid'",
        "game.event = 'x'",
        "game.moves = []",
        "game.tags['Result'] = '0-1'",
        "game.tags.update(winin='2')",
        "game.tags['a b'] = 'x'",
        "game.tags['Round'] = 3",
        "game.comments.append('  ')",
        "game.comments = 'text'",
        "game.root.children.clear()",
        "game.root.annotation = '!'",
        "game.end.annotation = 'good'",
        "game.end.move = 'wQ'",
        "game.end.add('bQ -wQ')",
        "game.root.remove()",
        "game.goal = 0",
    ],
)
def test_an_edit_that_could_not_last_raises(statement):
    game = one(WON)
    with pytest.raises((HiveError, ValueError, TypeError, AttributeError)):
        exec(statement)
    assert everything(game) == everything(one(WON))


def test_a_removed_move_and_a_puzzles_history_refuse_edits():
    game = one(WON)
    node = game.end
    node.remove()
    with pytest.raises(HiveError, match="removed"):
        node.annotation = "!"
    assert (game.result, len(game.moves)) == (None, 26)
    game.goal = 1
    game.end.add(node.move)
    assert game.verify().verdict == "proved"
    with pytest.raises(HiveError, match="puzzle"):
        game.end.remove()


def test_a_changed_result_is_the_one_that_is_written():
    game = one('[White "a"]\n[Black "b"]\nwS1 0-1')
    game.result = "white"
    assert [one(game.write(format)).result for format in FULL_FORMATS] == ["white"] * 4


def test_reading_open_files():
    data = (SAMPLES / "games.pgn").read_bytes()
    for file in (io.BytesIO(data), io.StringIO(data.decode().replace("\n", "\r\n"), newline="")):
        assert [game.status for game in hivecli.read(file)] == ["valid"] * 8


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", range(12))
def test_a_key_is_shared_by_symmetric_boards_and_maps_their_moves(symmetry):
    table = random_table(symmetry, 25, 7)
    board, other = Board(game_string(table)), Board.from_uhp(game_string(turned(table, symmetry)))
    assert (board.key(), hash(board.key())) == (other.key(), hash(other.key()))
    assert (board.key().symmetry == other.key().symmetry) == (symmetry == 0)
    for move in board.legal_moves():
        twin = other.translate(move, board)
        board.push(move)
        other.push(twin)
        assert board.key() == other.key() != Board().key()
        board.pop()
        other.pop()


def test_a_board_from_stacks():
    board = one(OPENING).board()
    again = Board.from_stacks(board.stacks(), board.turn, game_type="Base")
    assert (again.legal_moves(), again.key()) == (board.legal_moves(), board.key())
    assert pickle.loads(pickle.dumps(again)).key() == board.key()
    assert again._repr_svg_().startswith("<svg")
    with pytest.raises(HiveError, match="split"):
        Board.from_stacks({(0, 0): ["wQ"], (5, 5): ["bQ"]})


def test_has_win_and_the_evidence_of_a_proof():
    puzzle = list(hivecli.read(SAMPLES / "broken/wrong-puzzles.txt"))[1]
    assert [puzzle.board().has_win(plies) for plies in (1, 3)] == [False, True]
    (finding,) = pickle.loads(pickle.dumps(puzzle.verify())).findings
    assert (finding.code, finding.line, "refuted" in finding.message) == (
        "wrong-solution",
        11,
        True,
    )


def test_an_illegal_move_error_can_be_pickled():
    with pytest.raises(IllegalMoveError) as caught:
        Game(rules="tournament").root.add("bS1")
    assert pickle.loads(pickle.dumps(caught.value)).finding.code == "wrong-turn"
