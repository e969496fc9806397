"""What `validate` says about a broken game."""

import pytest
from support import OPENING, REPEATED, SAMPLES, STUCK, WON, codes, hive, objects, one

from hivecli import Board, IllegalMoveError


@pytest.mark.parametrize(
    ("moves", "code", "words"),
    [
        (["wS1", "wG1 -wS1"], "wrong-turn", "Black's turn"),
        (["wS1", "bG1 -wA1"], "unknown-reference", "wA1, which is not on the table"),
        (["wS1", "bG1 wS1"], "occupied", "placed on wS1"),
        (["wS1", "pass"], "illegal-pass", "Black cannot pass"),
        (["wS1", "bG1 -wS1", "wQ \\wS1"], "placement", "would touch bG1"),
        (["wS1", "bG1 -wS1", "wS1 -bG1"], "move-before-queen", "until wQ is placed"),
        (["wS1", "bG1 -wS1", "wQ"], "syntax", "expected a place after wQ"),
        (["wS1", "bG1 -wS1", "wA4 wS1-"], "piece-not-in-game", "only wA1, wA2 and wA3"),
        ([*OPENING, "wA wQ-"], "ambiguous", "could mean `wA1 wQ-` or `wA2 wQ-`"),
        (['[GameType "Base"]', "wM"], "piece-not-in-game", "Base has no mosquito"),
        ([*OPENING, "wS1 wQ-"], "one-hive", "cut wQ and wA1 off"),
        ([*OPENING, "wQ -bQ"], "movement", "a queen moves only one step"),
        ([*OPENING, "wQ wQ-"], "movement", "does not touch the hive"),
        ([*OPENING, "wA1 wA1"], "movement", "already stands"),
        ([*OPENING, "wA1 bQ"], "occupied", "the ant cannot climb"),
        ([(SAMPLES / "broken/gate.txt").read_text()], "gate", "between wQ and bS1"),
        ([WON, "bS2 -wQ"], "game-over", "bQ is surrounded"),
        ([*OPENING, "resign", "wA1 -bQ"], "game-over", "a result is given before"),
        (
            ["wS1", "bG1 -wS1", "wA1 wS1-", "bA1 -bG1", "wA2 wA1-", "bA2 -bA1", "wA3 wA2-"],
            "queen-deadline",
            "must place wQ now",
        ),
    ],
)
def test_code_and_reason(moves, code, words):
    (finding,) = one(moves).findings
    assert (finding.code, finding.severity) == (code, "error")
    assert words in finding.message


@pytest.mark.parametrize(
    ("hop", "move", "code", "words"),
    [
        ("QAq2=B,w", "wA1 bQ-", "covered", "under wB1"),
        ("QPa!2+q,w", "bA1 wP\\", "resting", "moved on the last ply"),
        ("qpA!2+Q,w", "wA1 -bQ", "resting", "just thrown"),
        ("QPa2+q,w", "bA1 -wQ", "wrong-turn", "wP could throw it only to a cell beside itself"),
        ("QPaq,w", "bA1 wP\\", "one-hive", "cut bQ off"),
        ("QPa2+q3=b,w", "bB1 wP\\", "movement", "a piece in a stack cannot be thrown"),
        ("Qqm+M,w", "wM bM-", "movement", "touches only a mosquito"),
        ("qQG,w", "wG1 bQ/", "movement", "not in line"),
        ("qQL,w", "wL wQ\\", "movement", "two steps on top of the hive"),
        ("Bq1+Q1-A3=B4=b,w", "wB1 bQ", "gate", "between wB2 and bB1"),
        ("Pq1+Q1-A3=B4=b,w", "bQ -wP", "gate", "between the stacks of wB1 and bB1"),
    ],
)
def test_expansions(hop, move, code, words):
    board = Board.from_hop(hop)
    with pytest.raises(IllegalMoveError, match=words) as caught:
        board.push(move)
    assert caught.value.finding.code == code


def test_the_text_of_a_finding():
    path = SAMPLES / "broken/slip.txt"
    result = hive("validate", path)
    assert result.exit_code == 1
    first, *rest = result.stdout.splitlines()
    assert first.startswith(f"{path}:7:4: error[movement]: ply 7: wS2 cannot get there")
    assert rest[:3] == [
        "  7 | 7. wS2 bQ\\",
        "    |    ^^^^^^^",
        "    = help: wS2 can go to: bQ/, /wQ",
    ]


def test_the_json_of_a_finding():
    (report,) = objects(hive("validate", "--format", "json", SAMPLES / "broken/pinned.txt"))
    finding = report.pop("findings")[0]
    assert report | {"source": ""} == {
        **{"source": "", "game": 1, "status": "invalid", "game_type": "Base", "plies": 6},
        **{"state": "InProgress", "result": None, "termination": None},
    }
    place = [finding[key] for key in ("severity", "code", "ply", "line", "column", "move")]
    assert place == ["error", "one-hive", 7, 7, 4, "wS1 \\bG1"]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("7. wS2 bQ/", "7. wS2 bQ\\"),
        ("21. wG1 -bQ", "21. wG1 bQ-"),
        ("13. wB1 wS2-", "13. wB1 wS2"),
        ("15. wB1 bQ-", "15. wB2 bQ-"),
        ("22. bS1 bB2\\", "22. bS1 wB2\\"),
    ],
)
def test_the_fix_after_which_the_game_replays_is_offered_and_not_applied(right, wrong):
    game = one(WON.replace(right, wrong))
    ply, _, move = right.partition(". ")
    assert (game.status, len(game.moves)) == ("invalid", int(ply) - 1)
    assert game.findings[-1].fix == move


@pytest.mark.parametrize(
    "typo", ["wX1", "w S1", "wSS1", "xS1", "wSpider1", "1. w!s1", "white spider", "wS11"]
)
def test_a_typo_in_the_first_move_is_not_a_title(typo):
    (finding,) = one([typo, *OPENING[1:]]).findings
    assert (finding.code, finding.line, finding.ply) == ("syntax", 1, 1)


@pytest.mark.parametrize(
    "typo",
    [
        *(
            "bA1 \\bX1",
            "bA1 \\ bG1",
            "bA1 \\bG1/",
            "bA1 |bG1x",
            "pas",
            "resgin",
            "ant 1",
        ),
        *(
            "; bX1 -bQ",
            "(bA1 -bQ",
            "{unclosed",
            "bA1 bG1 \\",
            "\\bG1",
            "bA1 \\bG1 )",
        ),
    ],
)
def test_a_typo_in_the_last_move_is_an_error(typo):
    game = one([*OPENING[:5], typo])
    assert (game.status, game.findings[-1].code, game.findings[-1].line) == ("invalid", "syntax", 6)
    assert "expected" in game.findings[-1].message


def test_an_illegal_move_comes_before_a_later_typo():
    assert codes(one(["wS1", "bG1 wS1", "nonsense here"])) == ["occupied"]


def test_variations_are_validated():
    game = one("1. wS1 2. bG1 -wS1 (2. bA1 wS1- 3. wQ bA1-) 3. wQ wS1-")
    (finding,) = game.findings
    assert (game.status, len(game.moves), finding.code, finding.ply) == (
        "invalid",
        3,
        "placement",
        3,
    )


@pytest.mark.parametrize(
    ("moves", "code", "status"),
    [(["wQ"], "queen-first", []), (["wA2"], "piece-order", ["piece-order"])],
)
def test_tournament_rules(moves, code, status):
    assert (one(moves).status, codes(one(moves))) == ("valid", status)
    game = one(moves, rules="tournament")
    assert (game.status, codes(game)) == ("invalid", [code])


def test_a_climb_spelled_with_a_mark_is_refused_only_as_engines_refuse_it():
    moves = [*OPENING, "wB1 wQ-", "bB1 -bQ", "wB1 wS1-"]
    assert one(moves).moves[-1] == "wB1 wQ"
    assert codes(one(moves, rules="tournament")) == ["occupied"]


def test_repetition():
    assert codes(one(REPEATED[:-1])) == []
    game = one([*REPEATED, "wA1 wS1/"])
    assert (game.status, codes(game), game.findings[0].ply) == ("valid", ["repetition"], 12)
    assert one([*REPEATED, "1/2-1/2"]).termination == "repetition"
    game = one(REPEATED, rules="tournament")
    assert (game.state, game.result, game.findings) == ("Draw", "draw", [])
    assert codes(one([*REPEATED, "wA1 wS1/"], rules="tournament")) == ["game-over"]


def test_forced_passes_may_be_left_out():
    moves = [*STUCK, "bG1 -bA1", "bG2 -bG1"]
    assert one(moves).moves == [*STUCK, "pass", "bG1 -bA1", "pass", "bG2 -bG1"]
    assert one([*STUCK, "x", "bG1 -bA1"]).moves == one(moves).moves[:10]
    assert [(f.code, f.ply) for f in one([*STUCK, "bG1 wQ-"]).findings] == [("placement", 10)]
    assert [(f.code, f.ply) for f in one([*STUCK, "wQ wS1-"]).findings] == [("one-hive", 9)]


@pytest.mark.parametrize(
    ("ending", "result", "termination"),
    [
        ("", None, None),
        ("*", None, None),
        ("Unkown", None, None),
        ("0-1", "black", None),
        ("½–½", "draw", None),
        ("resign", "black", "resignation"),
        ("7. resign", "black", "resignation"),
        ("Black resigns", "white", "resignation"),
        ("Black wins on time", "black", "time"),
        ("1-0 (Black resigned)", "white", "resignation"),
        ("offer-draw\naccept-draw", "draw", "agreement"),
        ("offer-draw\ndecline-draw", None, None),
    ],
)
def test_results_on_an_unfinished_board(ending, result, termination):
    game = one([*OPENING, ending])
    assert (game.findings, game.state) == ([], "InProgress")
    assert (game.result, game.termination) == (result, termination)


@pytest.mark.parametrize(
    "text", [f"{WON}\n0-1", f'[Result "Draw"]\n{WON}', '[Result "1-0"]\nwS1\nBlackWins']
)
def test_a_result_that_is_contradicted(text):
    game = one(text)
    assert (game.status, codes(game), game.result) == ("invalid", ["result-mismatch"], "white")


def test_notices_fail_only_a_strict_run_and_can_be_ignored():
    text = "Base;WhiteWins;White[9];wS1"
    assert codes(one(text)) == ["header-mismatch"] * 2
    assert one(text).result == "white"
    assert hive("validate", "-", input=text).exit_code == 0
    assert hive("validate", "--strict", "-", input=text).exit_code == 1
    quiet = hive("validate", "--strict", "--ignore", "header-mismatch", "-", input=text)
    assert (quiet.exit_code, "notice" in quiet.stdout) == (0, False)


def test_moves_command():
    text = "\n".join(OPENING)
    assert hive("moves", "-", "--piece", "wq", input=text).stdout == "wQ wA1-\nwQ wS1\\\n"
    assert hive("moves", "-", "--ply", "-6", input=text).stdout.split() == [
        "wQ",
        "wS1",
        "wB1",
        "wG1",
        "wA1",
    ]
    assert hive("moves", "-", input="\n".join(STUCK)).stdout == "pass\n"
    assert hive("moves", "-", "--ply", "7", input=text).exit_code == 2
    broken = hive("moves", SAMPLES / "broken/gate.txt")
    assert (broken.exit_code, broken.stdout) == (1, "")
