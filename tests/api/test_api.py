import copy
import dataclasses
import doctest
import gc
import inspect
import pickle
import random
import re
import tracemalloc

import pytest
from support import OPENING, ROOT, SAMPLES, one

import hivecli
from hivecli import Board, Game, HiveError, IllegalMoveError
from hivecli.api import commands as commands_module
from hivecli.api import game as game_module
from hivecli.collection.selection import Selection

ODD_VALUES = [
    None,
    "",
    "x",
    "wA1",
    "pass",
    "white",
    "svg",
    "hop",
    "\ud800",
    "wS1 wS1",
    "{",
    "QA-a,w",
    b"wQ",
]
ODD_VALUES += [0, 1, 2, -1, -113, 2**31, 2**64, -(2**70), 1.5, float("nan"), True, [], object()]


def test_game_and_node_show_only_what_the_manual_names():
    manual = (ROOT / "docs/api.md").read_text("utf-8")
    documented = set(re.findall(r"[`.](\w+)[`( ]", manual))
    shown = {name for name in dir(hivecli.Game()) + dir(hivecli.Game().root) if name[0] != "_"}
    assert {"write", "promote"} < shown <= documented


def test_a_game_and_each_of_its_nodes_stay_the_same_objects():
    game = hivecli.Game()
    node = game.root.add("wS1")
    assert node is game.end is game.root.children[0] is game.root.add("wS1")
    assert next(hivecli.select([game], sort="plies")) is game
    for twin, its_node in (pickle.loads(pickle.dumps((game, node))), copy.deepcopy((game, node))):
        assert its_node is twin.end is not node
        assert next(hivecli.select([twin])) is twin
    copy.copy(game).end.remove()
    assert game.moves == ["wS1"]


def test_every_exported_name_exists():
    assert all(getattr(hivecli, name).__name__ == name for name in hivecli.__all__)
    with pytest.raises(AttributeError):
        hivecli.History  # noqa: B018


@pytest.mark.parametrize("module", [commands_module, game_module])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_an_illegal_move_leaves_the_board_as_it_was():
    board = one(OPENING).board()
    with pytest.raises(IllegalMoveError) as caught:
        board.push("wS1 wQ-")
    assert (caught.value.finding.code, board.moves) == ("one-hive", OPENING)


def test_boards_are_independent():
    game = one(OPENING)
    game.board().pop()
    assert [len(board.moves) for board in game.positions()] == list(range(7))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_games_and_boards_can_be_copied_and_pickled(clone):
    game = one('[GameType "Base"]\n[Position "QA-a,w"]\nwQ \\wA1')
    assert clone(game).moves == game.moves
    board = clone(game.board())
    assert (board.game_type, board.pop(), board.hop()) == ("Base", "wQ \\wA1", "base,QA-a,w")


@pytest.mark.slow
def test_the_compiled_core_does_not_leak():
    def work():
        for game in hivecli.read(SAMPLES / "puzzles/list.tsv"):
            game.verify()
            game.write("sgf")
            game.draw("svg", piece="wA1")
            game.board().solve(1)
        assert not next(hivecli.read(SAMPLES / "broken/gate.txt")).is_valid

    def in_use(rounds):
        for _ in range(rounds):
            work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    work()
    tracemalloc.start()
    try:
        before = in_use(5)
        assert in_use(50) - before < 50_000
    finally:
        tracemalloc.stop()


def test_errors():
    with pytest.raises(FileNotFoundError):
        list(hivecli.read("no such file"))
    with pytest.raises(HiveError, match="pinned"):
        next(hivecli.read(SAMPLES / "broken/pinned.txt")).write("pgn")
    with pytest.warns(UserWarning, match="the White tag"):
        one('[White "x"]\nwS1').write("uhp")
    with pytest.raises(IndexError):
        Board().pop()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:not kept")
def test_no_call_with_odd_arguments_corrupts_a_board_or_a_game():
    rng = random.Random(0)
    board, game = one(OPENING).board(), next(hivecli.read(SAMPLES / "puzzles/beetle.txt"))
    calls = [Board, hivecli.parse]
    for owner, kind in ((board, Board), (game, Game)):
        calls += [
            getattr(owner, name)
            for name in dir(kind)
            if name[0] != "_" and callable(getattr(kind, name))
        ]
    refused = 0
    for _ in range(6000):
        call = rng.choice(calls)
        names = [name for name in inspect.signature(call).parameters if rng.random() < 0.7]
        try:
            call(**{name: rng.choice(ODD_VALUES) for name in names})
        except (HiveError, ValueError, TypeError, IndexError):
            refused += 1
        if moves := board.legal_moves():
            board.push(rng.choice(moves))
        while len(board.moves) > 40:
            board.pop()
    assert 1000 < refused < 6000
    assert one(board.write("pgn")).board().legal_moves() == board.legal_moves()
    assert game.verify().verdict == "proved"


def test_a_nodes_ply_cannot_be_set():
    with pytest.raises(AttributeError):
        one("wS1").end.ply = 9


@pytest.mark.parametrize("copied", [Board.copy, lambda board: pickle.loads(pickle.dumps(board))])
def test_a_copy_of_a_board_that_black_started_can_be_started_afresh(copied):
    board = Board("Base")
    board.push("bS1")
    other = copied(board)
    other.pop()
    assert other.turn == "white"


def test_a_copy_of_a_game_has_findings_of_its_own():
    game = one("wS1 wQ wS1-")
    game.copy().findings[0].message = "mine"
    assert game.findings[0].message != "mine"


def test_a_path_is_not_taken_for_games():
    with pytest.raises(TypeError, match="expected games"):
        list(hivecli.rows("games.pgn"))


def test_select_hands_on_every_filter_of_a_selection(monkeypatch):
    given = {}
    monkeypatch.setattr("hivecli.api.commands.Selection", lambda **fields: given.update(fields))
    hivecli.select([])
    assert set(given) == {field.name for field in dataclasses.fields(Selection)} - {"show_dropped"}
