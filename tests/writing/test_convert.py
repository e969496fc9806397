"""Writing: round trips, canonical output, and files that are whole or absent."""

import json
import os
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    GAME_FORMATS,
    OPENING,
    SAMPLES,
    STUCK,
    game_string,
    hive,
    one,
    process,
    random_table,
)
from support.records import ANNOTATED, FULL_FORMATS, everything

import hivecli
from hivecli import Board

PIECES_OF_TEXT = [
    '"',
    "\\",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    ";",
    "\n",
    "\n\n",
    "\r",
    " ",
    "&#10;",
    "&",
    "?",
]
PIECES_OF_TEXT += [
    '[White "x"]',
    "(;GM[27]",
    "1. wS1",
    "Solution",
    "[%var ",
    "[%nag !]",
    "draw",
    "é",
    "\u201d",
]
awkward = st.lists(
    st.sampled_from(PIECES_OF_TEXT) | st.text(max_size=3), min_size=1, max_size=6
).map("".join)
awkward = awkward.filter(str.strip)


@pytest.mark.parametrize("first", FULL_FORMATS)
@pytest.mark.parametrize("second", FULL_FORMATS)
@pytest.mark.parametrize(
    "source", [ANNOTATED, (SAMPLES / "puzzles/beetle.txt").read_text()], ids=["game", "puzzle"]
)
def test_nothing_is_lost_and_the_bytes_are_canonical(source, first, second):
    game = one(source)
    converted = one(game.write(first))
    assert everything(converted) == everything(game)
    assert converted.write(second) == game.write(second)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(awkward, min_size=8, max_size=8), st.sampled_from(["white", "black", "draw", None]))
def test_awkward_text_stays_text(texts, result):
    names = ["White", "Black", "Event", "Custom", "WhiteElo"]
    variation = [{"move": "wG1", "comments": [texts[7]], "before": [texts[5]]}]
    record = {
        "tags": dict(zip(names, texts, strict=False)),
        "result": result,
        "comments": [texts[5]],
        "moves": [{"move": "wS1", "comments": [texts[6]], "variations": [variation]}, "bG1 -wS1"],
        "puzzle": {"plies": 3, "solution": [{"move": "wQ wS1-", "comments": [texts[6]]}]},
    }
    game = one(json.dumps(record))
    assert game.tags == record["tags"]
    for format in FULL_FORMATS:
        twice = hivecli.parse(game.write(format) * 2)
        assert [everything(again) for again in twice] == [everything(game)] * 2, format


@pytest.mark.slow
@pytest.mark.parametrize("format", GAME_FORMATS)
def test_random_games_and_empty_ones_stream_through_one_file(format):
    strings = [game_string(random_table(seed, (0, 1, 2, 70)[seed % 7 % 4])) for seed in range(60)]
    written = hive("convert", "-", "--to", format, input="\n".join(strings)).stdout
    expected = [(game.game_type, game.moves) for game in map(one, strings)]
    assert [(game.game_type, game.moves) for game in hivecli.parse(written)] == expected


def test_pgn_has_one_move_a_line_and_the_rest_in_comments():
    lines = one(ANNOTATED).write("pgn").partition("\n\n")[2].split("\n")
    assert [line for line in lines if not (line.startswith("{") and line.endswith("}"))] == [
        *("1. wS1", "2. bG1 -wS1", "3. wQ wS1-", "", "BlackWins", "")
    ]


def test_a_plain_game_stays_plain_and_omitted_passes_are_written():
    expected = "".join(f"{n}. {move}\n" for n, move in enumerate([*STUCK, "pass", "bG1 -bA1"], 1))
    assert one([*STUCK, "bG1 -bA1"]).write("text") == expected


def test_renumbering():
    text = "wA3 bG2 wA3- wA1 -wA3 (wA2 -wA3 bG1 bG2- wA1 -wA2) bG1 bG2- wQ -wA1"
    assert one(text).write("text").startswith("1. wA3\n2. bG2 wA3-\n")
    renumbered = one(one(text).write("text", renumber=True), rules="tournament")
    assert renumbered.moves == ["wA1", "bG1 wA1-", "wA2 -wA1", "bG2 bG1-", "wQ -wA2"]
    assert renumbered.plies[2].variations[0][2].move == "wA3 -wA2"
    assert hive("convert", "-", "--to", "uhp", input=text).stdout.endswith(
        ";".join(renumbered.moves) + "\n"
    )


def test_sgf_coordinates_and_references():
    assert "; P1[11 Move B bA1 M 14 bQ/]" in one(OPENING).write("sgf")


def test_what_a_format_cannot_hold_is_named_once():
    result = hive("convert", "-", "--to", "uhp", input=f"{ANNOTATED}\n{ANNOTATED}")
    assert (result.exit_code, result.stdout.count("\n")) == (0, 2)
    for lost in (
        "the Event tag",
        "the Custom tag",
        "comments",
        "annotations",
        "variations",
        "a result",
        "how the game ended",
    ):
        assert result.stderr.count(lost) == 1


def test_json_is_read_back_pretty_printed_or_in_a_list():
    game = json.loads((SAMPLES / "game.json").read_text())
    for text in (
        json.dumps([game, game], indent=2),
        json.dumps([game, game]),
        json.dumps(game, indent=1) * 2,
    ):
        assert [len(again.moves) for again in hivecli.parse(text)] == [len(game["moves"])] * 2
    line = json.dumps(game)
    assert [again.status for again in hivecli.parse(f"{line[:200]}\n{line}")] == [
        "invalid",
        "valid",
    ]
    assert "newer" in one(json.dumps(game | {"version": 2})).findings[0].message


def test_an_illegal_game_is_not_written(here):
    broken = SAMPLES / "broken/pinned.txt"
    result = hive("convert", broken, "-o", "out.pgn")
    assert (result.exit_code, os.listdir()) == (1, [])
    result = hive("convert", broken, SAMPLES / "game.txt", "--to", "uhp")
    assert (result.exit_code, result.stdout.count("\n")) == (1, 1)
    result = hive("convert", broken, "--keep-legal-prefix", "--to", "uhp")
    assert (result.exit_code, len(one(result.stdout).moves)) == (1, 6)
    assert "legal prefix, 6 plies" in result.stderr


def test_overwriting_leaves_no_tail_and_keeps_the_mode(here):
    (here / "out.uhp").write_text("x" * 10_000)
    os.chmod("out.uhp", 0o640)
    mode = os.stat("out.uhp").st_mode
    hive("convert", "-", "-o", "out.uhp", input="wS1")
    assert (here / "out.uhp").read_text() == "Base;InProgress;Black[1];wS1\n"
    assert (os.stat("out.uhp").st_mode, os.listdir()) == (mode, ["out.uhp"])


def test_the_output_may_be_the_input_unless_a_game_would_be_lost(here):
    (here / "g.txt").write_text("ws1")
    assert hive("convert", "g.txt", "-o", "g.txt").exit_code == 0
    assert (here / "g.txt").read_text() == "1. wS1\n"
    (here / "g.txt").write_text("1. ws1\n\n1. bS1\n\n1. wX1")
    assert hive("convert", "g.txt", "-o", "g.txt").exit_code == 1
    assert (here / "g.txt").read_text() == "1. ws1\n\n1. bS1\n\n1. wX1"


def test_a_full_disk_leaves_the_old_file(here):
    resource = pytest.importorskip("resource")
    (here / "out.pgn").write_text("old")
    result = process(
        *("convert", SAMPLES / "games.pgn", "-o", "out.pgn"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (result.returncode, result.stderr) == (
        2,
        b"hive: cannot write the output: File too large\n",
    )
    assert ((here / "out.pgn").read_text(), os.listdir()) == ("old", ["out.pgn"])


def test_split_stays_in_its_folder_and_overwrites_nothing(here):
    with zipfile.ZipFile("in.zip", "w") as archive:
        for name, move in (("../../a.txt", "wS1"), ("/a.txt", "wG1"), ("..\\a.txt", "wA1")):
            archive.writestr(name, f'[White "../x"]\n{move}')
    for _ in range(2):
        assert hive("convert", "in.zip", "--to", "pgn", "--split", "out").exit_code == 0
    assert sorted(os.listdir()) == ["in.zip", "out"]
    assert sorted(os.listdir("out")) == [f"00000{n}-a.pgn" for n in (1, 2, 3)]
    (here / "a.txt").write_text("wB1")
    hive("convert", "a.txt", "--to", "pgn", "--split", "out")
    assert sorted(game.moves[0] for game in hivecli.read("out")) == ["wA1", "wB1", "wG1", "wS1"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_a_hop_round_trip_keeps_the_legal_moves(seed):
    def unnumbered(board):
        hops = []
        for move in board.legal_moves():
            board.push(move)
            hops.append(board.hop())
            board.pop()
        return board.turn, board.game_type, sorted(hops)

    for board in list(one(game_string(random_table(seed, 50))).positions())[seed % 6 :: 6]:
        again = Board.from_hop(board.hop())
        assert (again.hop(), unnumbered(again)) == (board.hop(), unnumbered(board))


@pytest.mark.parametrize(
    ("hop", "game_type", "stacks"),
    [
        (",w", "Base+MLP", {}),
        ("base,QA-a,b", "Base", {(0, 0): ["wQ"], (1, 0): ["wA1"], (1, -1): ["bA1"]}),
        (
            "base+ml,QA+a2=B,b5m",
            "Base+ML",
            {(0, 0): ["wQ"], (1, 0): ["wA1", "wB1"], (2, 1): ["bA1"]},
        ),
        ("ultimate-Pp,Q,b", "Base+ML", {(0, 0): ["wQ"]}),
        ("Q3A2B3G2S+q3a2b3g2s,Q,b", "Base", {(0, 0): ["wQ"]}),
        (
            "A+Q+B+B3-(g+g1-g-q!),w3",
            "Base+MLP",
            {(0, 0): ["wA1"], (1, 1): ["wQ"], (1, 2): ["wB1"], (0, 2): ["wB2"], (2, 3): ["bG1"]}
            | {(2, 4): ["bG2"], (3, 3): ["bG3"], (3, 2): ["bQ"]},
        ),
    ],
)
def test_reading_hop(hop, game_type, stacks):
    board = one(hop).board()
    assert (board.game_type, board.stacks()) == (game_type, stacks)


@pytest.mark.parametrize(
    ("hop", "words"),
    [
        ("QAAAAq,w", "too many of the ant"),
        ("base,QMq,w", "Base gives a side none"),
        ("Qq1=A,w", "only a beetle or a mosquito"),
        ("Qa1=b,w", "before its queen"),
        ("AGSBq,w", "no queen"),
        ("Q!q!,w", "two pieces"),
        ("Qq9+a,w", "from 1 to 2"),
        ("Qq(a,w", "`\\)`"),
        ("Qq", "`,w` or `,b`"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(hop, words):
    with pytest.raises(hivecli.HiveError, match=words):
        Board.from_hop(hop)
    assert one(f'[Position "{hop}"]\npass').status == "invalid"


def test_hop_at_a_ply_and_play_from_a_position():
    hop = hive("convert", "-", "--to", "hop", "--ply", "2", input="\n".join(OPENING)).stdout.strip()
    assert hop == "base,g!S,w"
    text = f'[Position "{hop}"]\n' + "\n".join(OPENING[2:])
    assert one(text).board().hop() == one(OPENING).board().hop()
    result = hive("convert", "-", "--to", "uhp", input=text)
    assert (result.exit_code, "cannot start from a position" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "options",
    ["--player Nobody", "--game 1", "--game 8", "--shard 1/2", "--max-plies 40", "--result white"],
)
def test_a_selection_never_cuts_down_an_input_unless_forced(here, options):
    games = (SAMPLES / "games.pgn").read_text()
    (here / "g.pgn").write_text(games)
    result = hive("convert", "g.pgn", "-o", "g.pgn", *options.split())
    assert (result.exit_code, (here / "g.pgn").read_text()) == (1, games)
    assert hive("convert", "g.pgn", "-o", "g.pgn", "--force", *options.split()).exit_code == 0
    assert len((here / "g.pgn").read_text()) < len(games)


def test_repeats_can_be_dropped_in_place(here):
    (here / "g.pgn").write_text(((SAMPLES / "games.pgn").read_text() + "\n") * 2)
    assert hive("convert", "g.pgn", "-o", "g.pgn", "--unique").exit_code == 0
    assert len(list(hivecli.read("g.pgn"))) == 8
