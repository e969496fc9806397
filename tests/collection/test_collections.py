"""Filters, statistics, shards and several processes."""

import csv
import io
import json
import subprocess
import sys

import pytest
from support import OPENING, SAMPLES, game_string, hive, objects, one, process, random_table, turned

import hivecli

MIRRORED = ["wS2", "bG3 wS2-", "wQ -wS2", "bQ bG3-", "wA1 \\wS2", "bA1 \\bQ"]
COLLECTION = "\n".join(
    f'[Round "{n}"]\n[White "{white}"]\n[Black "{black}"]\n[Date "{date}"]\n'
    + "\n".join(moves)
    + "\n"
    for n, (white, black, date, moves) in enumerate(
        [
            ("one", "two", "2024.01.05", [*OPENING, "1-0"]),
            ("two", "one", "7 March 2024", [*MIRRORED, "1-0"]),
            ("one", "=1+1", "01/02/2024", [*OPENING[:4], "Draw"]),
            ("two", "=1+1", "2025.01.01", ["wL", "bL wL-"]),
        ],
        1,
    )
)


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ([], "1234"),
        (["--player", "ONE"], "123"),
        (["--player", "one", "--player", "two"], "12"),
        (["--player", "one", "--colour", "black"], "2"),
        (["--player", "one", "--result", "loss"], "2"),
        (["--white", "two", "--black", "one"], "2"),
        (["--result", "draw", "--result", "unknown"], "34"),
        (["--game-type", "base+l"], "4"),
        (["--since", "2024-03-07"], "24"),
        (["--until", "2024-03-07"], "12"),
        (["--min-plies", 4, "--max-plies", 4], "3"),
        (["--opening", "wS1;bG1 wS1/;wQ /wS1"], "123"),
        (["--opening", "wS1 bG1 wS1/ wQ -wS1"], ""),
        (["--position", "QSgq,w"], "123"),
        (["--position", one(OPENING).board().hop()], "12"),
        (["--unique"], "134"),
        (["--unique", "--white", "two"], "24"),
    ],
)
def test_filters(options, rounds):
    result = hive("convert", "-", "--to", "json", *options, input=COLLECTION)
    assert (result.exit_code, "".join(game["tags"]["Round"] for game in objects(result))) == (
        0,
        rounds,
    )
    assert objects(hive("stats", "-", "--format", "json", *options, input=COLLECTION))[0][
        "games"
    ] == len(rounds)


@pytest.mark.parametrize(
    "options",
    [
        ["--result", "win"],
        ["--since", "01/02/2024"],
        ["--opening", "wS1;wS2 wS1-"],
        ["--position", "Q"],
        ["--shard", "3/2"],
    ],
)
def test_a_bad_filter_is_a_usage_error(options):
    assert hive("convert", "-", "--to", "pgn", *options, input=COLLECTION).exit_code == 2


def test_a_game_left_out_for_its_date_is_mentioned():
    assert (
        "left out 1 game with no date"
        in hive("stats", "-", "--since", "2020-01-01", input=COLLECTION).stderr
    )


def test_unique_sees_through_all_twelve_symmetries():
    tables = [random_table(seed, 30) for seed in range(5)]
    text = "\n".join(
        game_string(turned(table, symmetry)) for symmetry in range(12) for table in tables
    )
    kept = hivecli.parse(hive("convert", "-", "--to", "uhp", "--unique", input=text).stdout)
    assert [game.moves for game in kept] == [one(game_string(table)).moves for table in tables]


def test_stats():
    (found,) = objects(hive("stats", "-", "--format", "json", input=COLLECTION))
    counts = {"games": 3, "white": 2, "black": 0, "draw": 1, "unknown": 0, "score": 0.833}
    assert found["results"] == {"name": "all", **counts, "games": 4, "unknown": 1}
    assert found["game_types"][0] == {"name": "Base", **counts}
    assert found["openings"] == [{"name": "wS1;bG1 wS1-;wQ -wS1;bQ bG1-", **counts}]
    assert found["plies"] == {"min": 2, "median": 5, "mean": 4.5, "max": 6}
    assert [(row["name"], row["games"]) for row in found["endings"]] == [
        ("unstated", 3),
        ("unfinished", 1),
    ]
    assert [found["players"][0][key] for key in ("name", "won", "lost", "draw")] == ["one", 1, 1, 1]
    assert "83.3%" in hive("stats", "-", input=COLLECTION).stdout


def test_every_opening_in_the_statistics_is_the_games_own():
    for seed in range(30):
        text = game_string(turned(random_table(seed, 12), seed % 12))
        found = json.loads(
            hive("stats", "-", "--format", "json", "--opening-plies", 12, input=text).stdout
        )
        assert hive(
            "convert", "-", "--to", "uhp", "--opening", found["openings"][0]["name"], input=text
        ).stdout


def test_a_name_in_the_csv_stays_text():
    table = csv.DictReader(
        io.StringIO(hive("stats", "-", "--format", "csv", input=COLLECTION).stdout)
    )
    assert [row["name"] for row in table if row["table"] == "players"] == ["one", "two", "'=1+1"]


def test_shards_share_out_the_games():
    runs = [
        hive("validate", "--format", "json", "--shard", f"{k}/3", SAMPLES / "games.pgn")
        for k in (1, 2, 3)
    ]
    assert [[report["game"] for report in objects(run)] for run in runs] == [
        [1, 4, 7],
        [2, 5, 8],
        [3, 6],
    ]
    assert hive("validate", "--shard", "2/2", SAMPLES / "game.txt").exit_code == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "validate -v",
        "verify --format json",
        "convert --to sgf --unique --opening wA1",
        "convert --to uhp",
        "mine --plies 1-3",
        "stats --format csv",
    ],
)
def test_output_is_the_same_with_any_number_of_jobs_and_with_spawn(here, command):
    (here / "big.pgn").write_text((SAMPLES / "games.pgn").read_text() * 12)
    arguments = [*command.split(), "big.pgn", str(SAMPLES)]
    alone = process(*arguments, "--jobs", 1)
    assert alone.stdout
    spawn = (
        "import multiprocessing as m, hivecli.__main__ as h; m.set_start_method('spawn'); h.main()"
    )
    spawned = subprocess.run([sys.executable, "-c", spawn, *arguments, "-j2"], capture_output=True)
    for run in (process(*arguments, "--jobs", 3), process(*arguments), spawned):
        assert (run.returncode, run.stdout, run.stderr) == (
            alone.returncode,
            alone.stdout,
            alone.stderr,
        )


@pytest.mark.parametrize("command", ["validate", "convert --to sgf --unique", "print --game 1-4"])
def test_two_workers_give_what_one_does(command):
    """This one is quick, so that workers are tested on Windows too."""
    alone, both = (hive(*command.split(), SAMPLES / "games.pgn", "-j", jobs) for jobs in (1, 2))
    assert (both.exit_code, both.stdout) == (0, alone.stdout)
    assert both.stdout
