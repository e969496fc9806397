import zipfile
from itertools import islice
from xml.etree import ElementTree

import pytest
from support import GAME_FORMATS, SAMPLES, WON, hive, objects, one
from support.oracle import compare_provers, positions, winning_moves
from support.puzzles import HOP, LINE, puzzle, verify

import hivecli
from hivecli import Board

SEVERAL = "base,s!+aQbgqS6+S6-B5+G+B3-b-s,w"
DEEP = (SAMPLES / "position.hop").read_text().strip()


@pytest.mark.slow
def test_the_prover_agrees_with_exhaustive_search_up_to_3_plies():
    met = compare_provers(islice(positions(), 1500), (3, 2, 3))
    assert min(met.values()) > 0, met


@pytest.mark.slow
def test_the_prover_agrees_with_exhaustive_search_at_4_and_5_plies():
    assert compare_provers(islice(positions(10**6), 24), (4, 5))["won"]


@pytest.mark.parametrize(
    "text",
    [
        puzzle(),
        puzzle(""),
        puzzle("wB1 wA1"),
        puzzle(goal='[WinInPlies "3"]'),
        puzzle("", f'[WinIn "2"]\n[Solution "{LINE}"]'),
        puzzle("wB1 wA1 (wB1 \\wA1? {too slow}) bA2 -wA2 (bA2 /wB1 wB1 bA2-)"),
    ],
)
def test_a_right_puzzle_is_proved(text):
    code, report = verify(text)
    assert (code, report["findings"]) == (0, [])
    assert report["puzzle"] == {
        **{"verdict": "proved", "plies": 3, "shortest": 3, "winning_moves": ["wB1 wA1"]},
        "line": ["wB1 wA1", "bG1 bA3-", "wB1 -wA2"],
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        (puzzle("wB1 wA1", '[WinInPlies "2"]'), "no-win", "`wB1 wA1` is refuted by"),
        (puzzle("wB1 \\wA1"), "wrong-solution", "is refuted by"),
        (puzzle("wB1 wA1 bG1 bA3- wB1 bQ"), "wrong-solution", "no ply is left"),
        (puzzle("wB1 wA1 bG1 bA3- (bA2 /wB1 wB1 bQ) wB1 -wA2"), "wrong-solution", "`wB1 bQ`"),
        (puzzle("wB1 wA1 (wB1 \\wA1)"), "wrong-solution", "is refuted by"),
        (puzzle("wB1 bQ"), "wrong-solution", "not legal"),
        (puzzle(goal='[WinIn "3"]'), "shorter-win", "(2 moves), not in 5 plies (3 moves)"),
        (puzzle(goal='[WinInPlies "4"]'), "shorter-win", "not in 4 plies (2 moves each)"),
        (puzzle("wG2 wS1-", hop=SEVERAL), "second-solution", "also win"),
        (puzzle("", hop=SEVERAL), "second-solution", "each win"),
    ],
)
def test_a_spoiled_puzzle_fails_with_evidence(text, verdict, words):
    code, report = verify(text)
    finding = report["findings"][-1]
    assert (code, report["puzzle"]["verdict"], finding["code"]) == (1, verdict, verdict)
    assert words in finding["message"]
    assert finding["line"] == (4 if text.splitlines()[-1] else 2)
    allowed = verify(text, "--allow", "shorter-win", "--allow", "second-solution")[0]
    assert allowed == (verdict in ("no-win", "wrong-solution"))


def test_allowing_a_shorter_win_still_mentions_a_second_solution():
    code, report = verify(puzzle("wG2 wS1-", '[WinInPlies "4"]', SEVERAL), "--allow", "shorter-win")
    assert (code, [f["code"] for f in report["findings"]]) == (
        0,
        ["shorter-win", "second-solution"],
    )


def test_the_refutation_really_escapes():
    board = Board.from_hop(HOP)
    board.push("wB1 \\wA1")
    board.push(verify(puzzle("wB1 \\wA1"))[1]["findings"][0]["message"].split("`")[3])
    assert board.solve(1) == []


def test_listing_every_solution_passes():
    first, *others = (line[0] for line in Board.from_hop(SEVERAL).solve(3))
    moves = first + "".join(f" ({move})" for move in others)
    assert verify(puzzle(moves, hop=SEVERAL))[0] == 0


@pytest.mark.parametrize("limit", [("--node-limit", 500), ("--time-limit", 0.01)])
def test_a_limit_gives_undecided(limit):
    code, report = verify(puzzle("", '[WinIn "9"]', DEEP), *limit)
    assert (code, report["puzzle"]["verdict"]) == (1, "undecided")
    assert hive("solve", "-", "--plies", 17, *limit, input=DEEP).exit_code == 2


@pytest.mark.parametrize(
    ("hop", "plies"),
    [
        ("base,Q-asS+g!+A+bsG7-bA4-B3+q2-g-S1---A,w", 2),
        ("base,QAB2+sb+qaA6+a+a-B6-sggg+A13+G12-bG+G5-S1---S,w", 4),
    ],
)
def test_a_defender_forced_to_surround_their_own_queen(hop, plies):
    board = Board.from_hop(hop)
    lines = board.solve(plies)
    assert [len(line) for line in lines] == list(winning_moves(board._history, plies).values())
    assert (len(lines[0]), board.solve(plies - 1)) == (plies, [])
    for move in lines[0]:
        board.push(move)
    assert (board.state, board.turn) == ("WhiteWins", "white")


def test_a_throw_into_a_hole_wins_and_a_rest_prevents_it():
    hop = "P+A-G-S-B-Q1++q{},w"
    assert [line[0].split()[0] for line in Board.from_hop(hop.format("")).solve(1)] == ["bQ"]
    assert Board.from_hop(hop.format("!")).solve(1) == []


def test_a_solution_after_the_moves_of_a_game():
    history, _, last = WON.rpartition("27. ")
    for text in (f"{history}Solution:\n{last}", f"{history}{{solution}} {last}", WON):
        game = one(f'[WinIn "1"]\n{text}')
        assert (len(game.moves), game.solution[0].move, game.verify().verdict) == (
            26,
            "wA1 bG1-",
            "proved",
        )


@pytest.mark.parametrize("separator", ["\t", " "])
@pytest.mark.parametrize("format", GAME_FORMATS)
def test_lists_are_read_and_convert_carries_their_claims(separator, format):
    text = (SAMPLES / "puzzles/list.tsv").read_text().replace("\t", separator)
    before = hivecli.parse(text)
    after = hivecli.parse(hive("convert", "-", "--to", format, input=text).stdout)
    assert [(g.moves, g.goal, g.solution) for g in after] == [
        (g.moves, g.goal, g.solution) for g in before
    ]
    assert [game.verify().verdict for game in after] == ["proved"] * 2


def test_a_run_that_proves_nothing_says_so():
    result = hive("verify", SAMPLES / "game.txt")
    assert (result.exit_code, "notice[no-goal]" in result.stdout) == (0, True)
    assert result.stdout.endswith("0 of 0 puzzles proved; 1 game with no goal; 1 notice.\n")
    assert hive("verify", "--strict", SAMPLES / "game.txt").exit_code == 1


def test_a_mirrored_duplicate_gets_a_notice():
    mirrored = HOP.translate(str.maketrans("+-", "-+"))
    result = hive("verify", "-", input=puzzle() + "\n" + puzzle("", hop=mirrored))
    assert (
        "<stdin>:7:1: notice[duplicate]: this is the same position as in <stdin>:2" in result.stdout
    )
    assert result.exit_code == 0


def test_solve():
    (found,) = objects(
        hive("solve", SAMPLES / "game.txt", "--ply", -1, "--plies", 1, "--format", "json")
    )
    assert (found.pop("source"), found.pop("game")) == (str(SAMPLES / "game.txt"), 1)
    assert found == {"plies": 1, "shortest": 1, "winning_moves": ["wA1 bG1-"], "line": ["wA1 bG1-"]}
    assert hive("solve", "-", "--plies", 3, input=SEVERAL).stdout.count("wins in 3 plies") == 12
    assert "no forced win" in hive("solve", "-", "--plies", 2, input=HOP).stdout


@pytest.mark.slow
def test_mining_finds_every_unique_win_once_and_verify_passes_them(here):
    games = SAMPLES / "games.pgn"
    assert hive("mine", games, games, "--plies", "1-3", "-o", "out.pgn").exit_code == 0
    mined = list(hivecli.read("out.pgn"))
    expected = []
    for board in (board for game in hivecli.read(games) for board in game.positions()):
        lengths = [len(line) for line in board.solve(3)]
        expected += [board.hop()] * (bool(lengths) and lengths.count(lengths[0]) == 1)
    assert [game.board().hop() for game in mined] == expected
    assert all(
        game.tags["White"] == "greedy-bot" and "games.pgn, game" in game.tags["Source"]
        for game in mined
    )
    assert any("MissedWith" in game.tags for game in mined)
    assert hive("verify", "--strict", "out.pgn").exit_code == 0


def test_github_annotations_are_escaped(here):
    with zipfile.ZipFile("x.zip", "w") as archive:  # Windows has no such names on its disks
        archive.writestr("a,b:%\n.txt", "wS1\n100%\x1b")
    result = hive("validate", "--format", "github", "x.zip")
    line, summary = result.stdout.splitlines()
    assert line.startswith("::error file=x.zip!a%2Cb%3A%25%0A.txt,line=2,col=")
    assert ("100%25" in line or "`%25" in line, "%0Aa piece" in line, "\x1b" in line) == (
        True,
        True,
        False,
    )
    assert (result.exit_code, summary) == (1, "1 game: 1 invalid.")


def test_junit_is_well_formed_and_counts(here):
    with zipfile.ZipFile("x.zip", "w") as archive:
        archive.writestr('<a>&"é.txt', "wS1\n<]]>\x01")
    result = hive(
        "verify",
        "--format",
        "junit",
        "x.zip",
        SAMPLES / "puzzles/beetle.txt",
        SAMPLES / "broken/wrong-puzzles.txt",
    )
    suite = ElementTree.fromstring(result.stdout)[0]
    assert (result.exit_code, suite.get("tests"), suite.get("failures")) == (1, "5", "4")
    assert suite[0].get("classname") == 'x.zip!<a>&"é.txt'
    kinds = [failure.get("type") for failure in suite.iter("failure")]
    assert kinds == ["syntax", "no-win", "wrong-solution", "second-solution"]
