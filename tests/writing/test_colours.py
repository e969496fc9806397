"""Either colour starts, and `--swap-colours` turns one kind of game into the other."""

import json
import pickle
import random
import re
from pathlib import Path

import pytest
from support import (
    OPENING,
    SAMPLES,
    SHARED,
    STACKS,
    STUCK,
    WON,
    codes,
    game_string,
    hive,
    objects,
    one,
    random_table,
)

import hivecli

OTHER = {"w": "b", "White": "Black", "white": "black"}
OTHER |= {second: first for first, second in OTHER.items()}
BLACK_FIRST = ["bS1", "wG1 -bS1", "bQ bS1-", "wQ -wG1", "bA1 bS1/", "wA1 wQ/"]


def swapped(value):
    """Any plain value with the colours exchanged, by no code of the product."""
    pattern = r"[Ww]hite|[Bb]lack|\b[wb](?=[QSBGAMLP][123]?\b)"
    if isinstance(value, str):
        return re.sub(pattern, lambda word: OTHER[word[0]], value)
    return json.loads(swapped(json.dumps(value).replace("\\n", "\\n ")).replace("\\n ", "\\n"))


def sheet(seed):
    """A generated game, numbered by pairs and without its passes."""
    rng = random.Random(seed)
    moves = game_string(random_table(seed, rng.randint(4, 70))).split(";")[1:-1]
    rows = [moves[at : at + 2] for at in range(0, len(moves), 2)]
    return "\n".join(f"{n}. {' '.join(row)}".replace(" pass", "") for n, row in enumerate(rows, 1))


def verdict(game):
    findings = [(finding.code, finding.ply, finding.line) for finding in game.findings]
    return json.loads(json.dumps([game.status, game.state, game.result, game.moves, findings]))


def refusal(board, move):
    try:
        board.copy().push(move)
    except hivecli.IllegalMoveError as error:
        return error.finding.code
    return None


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_verdicts_and_keys_follow_the_colours(seed):
    game, twin = one(sheet(seed)), one(swapped(sheet(seed)))
    assert twin.moves[0].startswith("b")
    assert verdict(twin) == swapped(verdict(game))
    for board, other in list(zip(game.positions(), twin.positions(), strict=True))[1::11]:
        assert other.turn == OTHER[board.turn]
        assert sorted(other.legal_moves()) == sorted(swapped(board.legal_moves()))
        stacks = {spot: swapped(pile) for spot, pile in board.stacks().items()}
        last = other.moves[-1].split()[0].replace("pass", "") or None
        composed = hivecli.Board.from_stacks(
            stacks, other.turn, game_type=board.game_type, last=last
        )
        assert other.key() == composed.key() != board.key()
        for move in game.moves[-3:]:
            assert refusal(other, swapped(move)) == refusal(board, move)
    assert verdict(game.swap_colours())[:4] == verdict(twin)[:4]


@pytest.mark.slow
def test_proofs_follow_the_colours():
    tables = (random_table(seed, 150) for seed in range(30))
    ended = [game_string(table) for table in tables if table.state()][:6]
    wins = 0
    for text in ended:
        for ply in (-3, -2, -1):
            board, other = one(text).board(ply), one(swapped(text)).board(ply)
            keys = sorted((line[0], len(line)) for line in board.solve(3))
            assert sorted([line[0], len(line)] for line in other.solve(3)) == sorted(swapped(keys))
            assert sorted(other.defences(2)) == sorted(swapped(board.defences(2)))
            wins += len(keys)
    assert wins > 5


@pytest.mark.parametrize(
    "command",
    [
        ["validate", "--format", "json"],
        ["list", "--format", "json"],
        ["explore", "--depth", "3", "--format", "json"],
        ["solve", "--ply", "-1", "--plies", "1", "--format", "json"],
        ["annotate", "--plies", "1", "--format", "json"],
    ],
    ids=lambda command: command[0],
)
def test_reports_follow_the_colours(command):
    text = '[White "Ann"]\n[Black "Bob"]\n\n' + WON
    first, second = (hive(*command, "-", input=each) for each in (text, swapped(text)))
    assert (first.exit_code, second.exit_code) == (0, 0)
    expected = swapped(objects(first))
    if command[0] == "explore":  # its score is White's
        expected = json.loads(json.dumps(expected).replace('"score": 1.0', '"score": 0.0'))
    assert objects(second) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1. bS1 wG1 -bS1\n2. bQ bS1- wQ -wG1\n3. bA1 bS1/ wA1 wQ/",
        "1... bS1\n2. wG1 -bS1 bQ bS1-\n3. wQ -wG1 bA1 bS1/\n4. wA1 wQ/",
        "S1\nG1 -bS1\nQ bS1-\nQ -wG1\nA1 bS1/\nA1 wQ/",
        "Base;InProgress;Black[4];" + ";".join(BLACK_FIRST),
        "No,Black,White\n1,bS1,wG1 -bS1\n2,bQ bS1-,wQ -wG1\n3,bA1 bS1/,wA1 wQ/",
        "No,White,Black\n1,,bS1\n2,wG1 -bS1,bQ bS1-\n3,wQ -wG1,bA1 bS1/\n4,wA1 wQ/,",
    ],
)
def test_black_starts_however_the_game_is_written(text):
    game = one(text)
    assert (game.moves, game.findings) == (one(BLACK_FIRST).moves, [])
    assert game.board(0).turn == "black"


@pytest.mark.skipif(not SHARED.exists(), reason="needs ../shared")
def test_the_stated_case():
    (game,) = hivecli.read(SHARED / "cases/stated/black-first.txt")
    assert (len(game.moves), game.findings) == (5, [])


def test_a_forced_pass_and_the_queens_deadline_are_the_starters():
    assert one(swapped([*STUCK, "bS1 bQ-"])).moves[-2] == "pass"
    late = ["bS1", "wG1 -bS1", "bA1 bS1-", "wA1 -wG1", "bA2 bA1-", "wA2 -wA1", "bA3 bA2-"]
    (finding,) = one(late).findings
    assert (finding.code, finding.ply) == ("queen-deadline", 7)


def test_under_tournament_rules_white_starts():
    (finding,) = one(BLACK_FIRST, rules="tournament").findings
    assert (finding.code, finding.ply, finding.fix) == ("wrong-turn", 1, None)
    assert "--swap-colours" in finding.help[0]


@pytest.mark.parametrize("moves", [OPENING, BLACK_FIRST], ids=["white", "black"])
def test_a_mistyped_colour_is_found_at_its_own_move(moves):
    (first,) = one([swapped(moves[0]), *moves[1:]]).findings
    assert (first.code, first.ply, first.fix) == ("wrong-turn", 1, moves[0])
    assert "has the wrong colour" in first.message
    mover, place = moves[1].split()
    for wrong in (f"{swapped(mover)} {place}", f"{mover} {swapped(place)}"):
        (second,) = one([moves[0], wrong, *moves[2:]]).findings
        assert (second.ply, second.fix) == (2, moves[1])
    (missing,) = one(moves[1:]).findings
    assert f"is `{moves[0]}` missing" in missing.help[-1]


def test_a_variation_starts_with_the_colour_of_its_game():
    assert codes(one("1. bS1 (1. bG1) 2. wG1 -bS1")) == []
    assert codes(one("1. bS1 (1. wG1) 2. wG1 -bS1")) == ["wrong-turn"]


def test_a_board_takes_either_colour_first():
    board = hivecli.Board("Base")
    board.push("bS1")
    assert (board.turn, board.moves, board.game().moves) == ("white", ["bS1"], ["bS1"])
    assert pickle.loads(pickle.dumps(board)).moves == ["bS1"]
    copy = board.copy()
    assert (copy.pop(), copy.turn) == ("bS1", "white")
    with pytest.raises(hivecli.IllegalMoveError):
        copy.push("bM")
    assert copy.turn == "white"
    for fixed in (hivecli.Board(rules="tournament"), hivecli.Board.from_hop(",w")):
        with pytest.raises(hivecli.IllegalMoveError):
            fixed.push("bS1")


def test_a_new_game_takes_either_colour_first():
    game = hivecli.Game("Base")
    first = game.root.add("bS1")
    first.add("wG1 -bS1")
    assert (game.moves, game.board().turn) == (BLACK_FIRST[:2], "black")
    with pytest.raises(hivecli.IllegalMoveError):
        game.root.add("wS1")
    first.remove()
    game.root.add("wS1")
    assert game.board().turn == "black"


@pytest.mark.parametrize("format", ["text", "pgn", "sgf", "json"])
def test_formats_that_hold_such_a_game(format):
    game = one(['[White "Ann"]', '[Black "Bob"]', *BLACK_FIRST, "resign"])
    again = one(game.write(format))
    assert (again.moves, again.result, again.tags) == (game.moves, "white", game.tags)
    said = hive("convert", "-", "--to", format, "-v", input=game.write("text")).stderr
    assert ("--swap-colours" in said) == (format in ("pgn", "sgf"))


@pytest.mark.parametrize("format", ["uhp", "link", "hivegame", "hivegame-puzzle"])
def test_formats_that_cannot_refuse_it_and_name_the_way_out(format):
    game = one(swapped(WON))
    game.tags.update(Author="Ann", Source="a book")
    if format == "hivegame-puzzle":
        game.claim(game.end.parent, 1)
    command = ("convert", "-", "--to", format)
    refused = hive(*command, input=game.write("text"))
    assert (refused.exit_code != 0, refused.stdout) == (True, "")
    assert "--swap-colours" in refused.stderr
    written = hive(*command, "--swap-colours", input=game.write("text"))
    assert written.exit_code == 0
    assert one(written.stdout).moves[:9] == one(WON).moves[:9]


def test_games_that_start_with_other_colours_differ_at_the_first_ply():
    assert hivecli.diff(one(OPENING), one(BLACK_FIRST)).ply == 1


def test_the_explorer_lists_the_first_moves_of_both_colours():
    text = "\n\n".join("\n".join(moves) for moves in (OPENING, BLACK_FIRST, BLACK_FIRST))
    (top,) = objects(hive("explore", "-", "--format", "json", input=text))
    assert [(row["move"], row["games"]) for row in top["moves"]] == [("bS1", 2), ("wS1", 1)]
    (top,) = objects(hive("explore", "-", "--opening", "bS1", "--format", "json", input=text))
    assert top["games"] == 2


LESSON = """[White "Ann White"]
[Black "Bob"]
[WhiteElo "1800"]
[black_team "Ants"]
[Blackboard "kept"]
[Termination "Black gave up, and Ann White was glad"]
[Result "1-0"]

1. wS1 $14 {White likes wS1. [%arrow bG1 -wS1] [%mark wS1/] [%arrow wQwS1-]} (1. wG1 !)
2. bG1 -wS1
"""


def test_everything_that_has_a_colour_is_swapped_but_an_authors_words():
    result = hive("convert", "-", "--to", "text", "--swap-colours", input=LESSON)
    game = one(result.stdout)
    assert game.tags == {
        "White": "Bob",
        "Black": "Ann White",
        "BlackElo": "1800",
        "white_team": "Ants",
        "Blackboard": "kept",
        "Termination": "White gave up, and Ann White was glad",
    }
    main, other = game.root.children
    assert (game.result, game.moves) == ("black", BLACK_FIRST[:2])
    assert (main.annotation, other.move, other.annotation) == ("$15", "bG1", "!")
    assert main.comments == ["White likes wS1. [%arrow wG1 -bS1] [%mark bS1/] [%arrow bQbS1-]"]
    assert "the words of comments and hints are as they were" in result.stderr
    assert "numbered afresh" not in result.stderr
    assert game.write("text", swap_colours=True) == one(LESSON).write("text")


@pytest.mark.parametrize("format", ["text", "sgf"])
@pytest.mark.parametrize(
    "start",
    [
        STACKS,
        '[Setup "wQ; bQ wQ-; wA2 -wQ; last wA2; black to move; white hand G"]',
        '[Position "base,A+Q+B+B3-(g+g1-g-q!),w3"]',
    ],
)
def test_a_set_up_is_swapped(start, format):
    game = one(start)
    game.root.add(game.board().legal_moves()[-1])
    twin = one(game.write(format, swap_colours=True))
    assert twin.moves == swapped(game.moves)
    assert sorted(twin.board(0).legal_moves()) == sorted(swapped(game.board(0).legal_moves()))
    assert twin.board().hand("black") == swapped(game.board().hand("white"))


def test_swapped_puzzles_are_still_proved():
    plain, twins = (
        hivecli.parse(hive("mine", SAMPLES / "game.txt", "--plies", "1-3", *more).stdout)
        for more in ([], ["--swap-colours"])
    )
    assert plain
    for puzzle, twin in zip(plain, twins, strict=True):
        assert twin.verify().verdict == puzzle.verify().verdict == "proved"
        assert (twin.moves, twin.goal) == (swapped(puzzle.moves), puzzle.goal)
        assert twin.tags.get("MissedWith") == swapped(puzzle.tags.get("MissedWith"))


def test_the_notes_of_annotate_are_swapped_and_stay_its_own():
    annotate = ("annotate", "-", "--plies", "3")
    result = hive(*annotate, "--swap-colours", input=WON)
    assert "[%hive" in result.stdout
    assert "as they were" not in result.stderr
    assert result.stdout == hive(*annotate, input=swapped(WON)).stdout
    assert hive(*annotate, input=result.stdout).stdout == result.stdout


def test_a_file_is_swapped_in_place(here):
    Path("game.txt").write_text(LESSON, "utf-8")
    result = hive("convert", "game.txt", "--swap-colours", "-o", "game.txt")
    assert (result.exit_code, "cut" in result.stderr) == (0, False)
    assert one(Path("game.txt").read_text("utf-8")).moves == BLACK_FIRST[:2]


@pytest.mark.slow
def test_the_replay_page_starts_with_black(here, page):
    assert hive("print", "-", "-o", "game.html", input="\n".join(BLACK_FIRST)).exit_code == 0
    page = page.open(here / "game.html", "#ply=0")
    assert "Black to move" in page.text("#caption")
    page.tap("#next")
    assert page.text("#caption").startswith("Ply 1: bS1")
    assert "White to move" in page.text("#caption")


@pytest.mark.slow
def test_a_puzzle_from_such_a_game_is_solved_in_the_book(here, page):
    puzzle = one(swapped(WON))
    key = puzzle.moves[-1]
    puzzle.claim(puzzle.end.parent, 1)
    Path("book.html").write_text(hivecli.book([puzzle], allow=["second-solution"]), "utf-8")
    page = page.open(here / "book.html", "#1")
    assert "Black" in page.find("body").text
    page.tap(f'[data-piece="{key.split()[0]}"]')
    page.tap('[data-move="{}"]'.format(key.replace("\\", "\\\\")))
    assert page.wait_for(lambda: page.find("#status").get_attribute("class")) == "right"
