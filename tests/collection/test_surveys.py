"""Selecting, sorting, listing, exploring and mirroring collections."""

import json
import os
import zipfile

import pytest
from support import OPENING, SAMPLES, game_string, hive, objects, one, random_table, turned

import hivecli

PGN = SAMPLES / "games.pgn"
GAMES = list(hivecli.read(PGN))


def listed(*options, input=None):
    return objects(hive("list", "--format", "json", *options, input=input))


def test_games_are_selected_by_ranges_and_by_a_repeated_option():
    rows = listed(PGN, "--game", "2-4,7", "--game", 1)
    assert [row["plies"] for row in rows] == [len(GAMES[n].moves) for n in (0, 1, 2, 3, 6)]


def test_sorting_agrees_in_list_convert_and_python():
    lengths = sorted((len(game.moves) for game in GAMES), reverse=True)
    options = (PGN, "--sort", "length", "--reverse")
    assert [row["plies"] for row in listed(*options)] == lengths
    converted = hivecli.parse(hive("convert", *options, "--to", "pgn").stdout)
    assert [len(game.moves) for game in converted] == lengths
    assert [r["plies"] for r in hivecli.rows(hivecli.select(GAMES, sort="length"))] == lengths[::-1]


def test_tags_are_set_dropped_selected_and_listed():
    options = ("--set-tag", "Club=a b", "--drop-tag", "Ev*", "--to", "pgn")
    text = hive("convert", PGN, "--game", 1, *options).stdout + "\n" + GAMES[1].write("pgn")
    (row,) = listed("-", "--tag", "club=a*", "--columns", "Club,Event", input=text)
    assert (row["Club"], row["Event"]) == ("a b", None)


def test_puzzles_are_selected_by_goal():
    goals = [game.goal for game in hivecli.read(SAMPLES / "puzzles")]
    assert 0 < len(listed(SAMPLES / "puzzles", "--goal", 3)) == goals.count(3) < len(goals)


def test_unique_names_what_it_drops_and_can_keep_other_players_games():
    text = "\n".join(f'[White "{name}"]\n[Result "1-0"]\n\n1-0\n' for name in "aba")
    result = hive("list", "-", "--unique-by", "players", "--show-dropped", input=text)
    assert "game 3" in result.stderr
    assert [row["white"] for row in listed("-", "--unique-by", "players", input=text)] == ["a", "b"]


def test_a_game_that_a_filter_leaves_out_prints_no_notice():
    assert "piece-order" in hive("convert", "-", "--to", "pgn", input="wA2").stderr
    result = hive("convert", "-", "--to", "pgn", "--min-plies", 2, input="wA2")
    assert "piece-order" not in result.stderr


def files(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def test_out_dir_mirrors_a_folder_and_a_second_run_refreshes_it(here):
    (here / "in/sub").mkdir(parents=True)
    for moves in (OPENING[:2], OPENING):
        (here / "in/sub/a.txt").write_text("\n".join(moves))
        assert hive("convert", "in", "--to", "pgn", "--out-dir", "out").exit_code == 0
        assert files(here / "out") == [".hive-published", "sub/a.pgn"]
        assert one((here / "out/sub/a.pgn").read_text()).moves == moves


def test_out_dir_neither_overwrites_a_sibling_nor_leaves_its_folder(here):
    with zipfile.ZipFile("in.zip", "w") as archive:
        for count, name in enumerate(["a.txt", "a.hive", "../../b.txt", "/c.txt"], 1):
            archive.writestr(name, "\n".join(OPENING[:count]))
    hive("convert", "in.zip", "--to", "pgn", "--out-dir", "deep/er/out")
    assert all(name.startswith("er/out/") for name in files(here / "deep"))
    assert sorted(os.listdir()) == ["deep", "in.zip"]
    assert sorted(len(game.moves) for game in hivecli.read("deep/er/out")) == [1, 2, 3, 4]


def test_explore_joins_turned_games_and_answers_in_the_orientation_typed():
    table = random_table(7, 9)
    strings = [game_string(turned(table, symmetry)) for symmetry in range(12)]
    for string in strings[::5]:
        moves = one(string).moves
        options = ("--opening", ";".join(moves[:8]), "--format", "json")
        found = json.loads(hive("explore", "-", *options, input="\n".join(strings)).stdout)
        assert [(move["move"], move["games"]) for move in found["moves"]] == [(moves[8], 12)]


def test_explore_joins_transpositions_and_scores_for_the_player():
    orders = ["wQ wS1- bQ -bG1 wA1 wS1/", "wA1 wS1/ bQ -bG1 wQ wS1-"]
    text = "\n".join(f'[Black "me"]\n\nwS1 bG1 -wS1 {order} bA1 bQ/ 0-1\n' for order in orders)
    found = hivecli.explore(hivecli.parse(text), opening=";".join(OPENING[:5]), player="me")
    assert [(m["move"], m["games"], m["score"]) for m in found["moves"]] == [("bA1 bQ/", 2, 1.0)]


def test_python_gives_what_the_commands_print():
    def printed(*arguments):
        return json.loads(hive(*arguments, "--format", "json").stdout)

    assert hivecli.statistics(GAMES) == printed("stats", PGN)
    assert hivecli.explore(GAMES, depth=2) == printed("explore", PGN, "--depth", 2)
    assert list(hivecli.rows(GAMES)) == listed(PGN)
    assert hivecli.diff_collections(GAMES, GAMES)["unchanged"] == len(GAMES)
    mined = "\n".join(puzzle.write("text") for puzzle in hivecli.mine(GAMES, 1, last=2))
    assert mined == hive("mine", PGN, "--plies", 1, "--last", 2).stdout != ""


@pytest.mark.parametrize("name", ["x.jpg", "x.pdf"])
def test_a_picture_that_cannot_be_made_is_refused(here, name):
    assert (hive("print", SAMPLES / "game.txt", "-o", name).exit_code, os.listdir()) == (2, [])
