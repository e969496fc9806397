"""What engine authors and data people use: rows of positions, moves as JSON, and perft."""

import csv
import io
import itertools

import pytest
from support import OPENING, SAMPLES, STUCK, game_string, hive, objects, one, random_table

import hivecli

SHORT_HANDS = '[Setup "wQ; bQ wQ-; wA3 -wQ; white hand A; black hand none"]\n1. wA3 bQ-\n2. pass'


def position_rows(text, *options):
    return objects(hive("list", "-", "--positions", "--format", "json", *options, input=text))


def board_of(position):
    return hivecli.Game(position=position).board()


@pytest.mark.parametrize(
    "text",
    [
        *(game_string(random_table(seed, 36)) for seed in (3, 7, 15)),
        "\n".join([*STUCK, "pass"]),
        "wA3\nbG2 -wA3\nwA1 wA3-",
        SHORT_HANDS,
    ],
    ids=["random", "climbs", "throws", "a pass", "out of order", "short hands"],
)
def test_each_row_stands_alone_and_its_move_leads_to_the_next(text):
    game, rows = one(text), position_rows(text, "--columns", "+legal,played")
    assert [row["played"] for row in rows] == [*game.moves, None]
    assert [(row["ply"], row["key"]) for row in rows] == [
        (ply, board.key()) for ply, board in enumerate(game.positions())
    ]
    for row, following in itertools.zip_longest(rows, rows[1:]):
        board = board_of(row["position"])
        assert (board.key(), sorted(board.legal_moves())) == (row["key"], sorted(row["legal"]))
        if following:
            assert row["move"] in row["legal"]
            board.push(row["move"])
            assert board.key() == following["key"]
        else:
            assert row["move"] is None


def test_the_columns_and_the_python_function():
    text = '[White "Ann"]\nwS1\nbG1 -wS1\n1-0'
    rows = position_rows(text)
    assert list(rows[0]) == ["source", "game", "ply", "position", "key", "move", "result"]
    assert [row["result"] for row in rows] == ["white"] * 3
    given = list(hivecli.position_rows(hivecli.parse(text)))
    assert given == [row | {"source": "<string>"} for row in rows]
    options = ["--positions", "--columns", "white,legal", "--format", "csv"]
    first = next(csv.DictReader(io.StringIO(hive("list", "-", *options, input=text).stdout)))
    assert (first["white"], first["legal"].split(";")) == ("Ann", board_of("base,,w").legal_moves())


def test_unique_drops_the_repeats_of_a_position_and_not_of_a_game():
    text = "Base;wS1;bG1 -wS1\nBase;wS1;bG1 wS1/;wQ /wS1\n"
    rows = position_rows(text, "--unique")
    assert [(row["game"], row["ply"]) for row in rows] == [(1, 0), (1, 1), (1, 2), (2, 3)]


def test_moves_as_json():
    path = SAMPLES / "games.pgn"
    found = objects(hive("moves", path, "--ply", "20", "--format", "json"))
    for row, game in zip(found, hivecli.read(path), strict=True):
        board = game.board(20)
        assert (row["game"], row["ply"], row["turn"]) == (game.number, 20, "white")
        assert (row["position"], row["key"]) == (board.hop(), board.key())
        assert row["moves"] == board.legal_moves()
        assert sorted(row["legal"]) == sorted(board_of(row["position"]).legal_moves())


def test_divide_gives_each_first_move_and_then_the_total():
    string = "Base;" + ";".join(OPENING)
    *lines, total = hive("perft", string, 2, "--divide").stdout.splitlines()
    board, expected = hivecli.Board(string, rules="tournament"), []
    for move in board.legal_moves():
        board.push(move)
        expected.append(f"{move}\t{len(board.legal_moves())}")
        board.pop()
    assert (lines, int(total)) == (expected, board.perft(2))
    assert hive("perft", "-", 2, input=string).stdout == f"{total}\n"
    assert hive("perft", "Base", 1, "--divide").stdout.count("\t1\n") == 4
    assert hive("perft", "Base", 0, "--divide").stdout == "1\n"
    assert hive("perft", SAMPLES / "game.txt", 2, "--divide").stdout == "0\n"


def test_perft_tells_a_missing_file_from_a_bad_game_type():
    missing, bad = hive("perft", "gone.txt", 1), hive("perft", "Base+X", 1)
    assert (missing.exit_code, "no such file" in missing.stderr) == (2, True)
    assert (bad.exit_code, "game type" in bad.stderr) == (2, True)
