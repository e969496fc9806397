"""An engine's answers in a transcript are held against the rules."""

import pytest
from support import OPENING, SAMPLES, STUCK, codes, hive, one

import hivecli

WON = (SAMPLES / "games.uhp").read_text().splitlines()[0]
MIRRORED = (
    r"wG1;bG1 -wG1;wQ wG1-;bQ \bG1;wQ wG1/;bQ -bG1;wQ wG1-;bQ /bG1;wQ wG1\;bQ -bG1;wQ wG1-;bQ \bG1"
)


def string(moves):
    return one(moves).write("uhp").strip()


def legal(moves):
    return one(moves, rules="tournament").board().legal_moves()


def talk(moves, *lines):
    start = moves if isinstance(moves, str) else string(moves)
    return "\n".join([f"newgame {start}", start, "ok", *lines, "ok"])


@pytest.mark.parametrize(
    "text",
    [
        talk(OPENING, "validmoves", ";".join(legal(OPENING))),
        talk(STUCK, "validmoves", "pass", "ok", "bestmove depth 1", "pass"),
        talk(OPENING, "bestmove depth 2", "wQ wS1\\;1;46.02;wQ wS1\\", "wQ wS1\\"),
        talk(OPENING, "play wS1 wQ-", "invalidmove It would split the hive"),
        talk(OPENING, "play junk", "invalidmove junk", "ok", "bestmove time x", "err bad time"),
        talk(OPENING, "undo 2", string(OPENING[:4])),
        talk(WON, "validmoves", "", "ok", "pass", "err The game is over"),
        talk(f"Base;Draw;White[7];{MIRRORED}", "validmoves", ""),
        "newgame\nvalidmoves\nwS1;wB1;wG1;wA1\nok\nplay wQ\ninvalidmove Not first\nok",
        "newgame\nvalidmoves\nwS1;wB1;wG1;wA1;wA2;wQ\nok\n"
        "play wA2\nBase;InProgress;Black[1];wA1\nok",
    ],
    ids=range(10),
)
def test_right_answers_have_no_notice(text):
    assert one(text).findings == []


@pytest.mark.parametrize(
    ("text", "message", "help"),
    [
        (
            talk(OPENING, "validmoves", ";".join(m for m in legal(OPENING) if m != "wQ wA1-")),
            "list for ply 7 lacks 1 legal move",
            "missing: `wQ wA1-`: the queen is free to move",
        ),
        (
            talk(OPENING, "validmoves", ";".join([*legal(OPENING), "wS1 wQ-"])),
            "has 1 illegal move",
            "[one-hive]",
        ),
        (talk(OPENING, "validmoves", ""), "lacks", "may be placed there"),
        (talk(STUCK, "validmoves", ""), "lacks 1", "a side with no legal move passes"),
        (talk(WON, "validmoves", "pass"), "has 1 illegal move", "[game-over]"),
        (talk(OPENING, "bestmove depth 1", "wQ -bQ"), "best move for ply 7", "[movement]"),
        (talk(OPENING, "play wQ wA1-", "invalidmove No"), "refuses `wQ wA1-`", "the queen"),
        (
            talk(
                OPENING, "play wQ -bQ", string(OPENING) + ";wQ -bQ", "ok", "undo", string(OPENING)
            ),
            "accepts a move that is not legal",
            "[movement]",
        ),
        (
            talk(OPENING, "play wQ wA1-", string([*OPENING, "wQ wS1\\"])),
            "echoes another game",
            "`wQ wA1-`",
        ),
        (talk(OPENING, "undo", string(OPENING[:4])), "echoes another game", "5 plies"),
        (
            talk(WON.replace("WhiteWins", "InProgress"), "undo", string(WON.split(";")[3:-1])),
            "says InProgress, but the moves lead to WhiteWins",
            "a queen is surrounded",
        ),
        (
            talk(string(OPENING).replace("White[4]", "White[3]"), "undo", string(OPENING[:5])),
            "says White[3]",
            "after 6 plies",
        ),
    ],
    ids=range(12),
)
def test_a_wrong_answer_has_one_notice(text, message, help):
    (finding,) = one(text).findings
    assert (finding.severity, finding.code) == ("notice", "engine-mismatch")
    assert (message in finding.message, help in "\n".join(finding.help)) == (True, True)
    assert hive("validate", "--strict", "-", input=text).exit_code == 1


@pytest.mark.parametrize(
    "lines",
    [
        *("validmoves|err crash", "bestmove depth 1|err crash", "bestmove depth 1", "undo|err no"),
        *("play wQ wA1-|err no", "play wQ wA1-|banana"),
    ],
)
def test_an_engine_that_fails_to_answer(lines):
    assert codes(one(talk(OPENING, *lines.split("|")))) == ["engine-mismatch"]


def test_a_move_that_is_listed_twice():
    (finding,) = one("newgame\nvalidmoves\nwS1;wB1;wG1;wA1;wB1\nok").findings
    assert "`wB1` more than once" in finding.message


def test_under_tournament_rules_a_queen_first_is_an_extra_move():
    text = "newgame\nvalidmoves\nwS1;wB1;wG1;wA1;wQ\nok"
    assert "[queen-first]" in one(text, rules="tournament").findings[0].help[0]


def test_a_session_that_starts_with_the_engines_options():
    options = [f"Option{n};int;6;6;0;12" for n in range(12)]
    start = ["id Engine v1.0", "Mosquito;Pillbug", "ok", "options", *options, "ok"]
    start += ["options set Ponder Off", "Ponder;enum;Off;On;On;Off", "ok"]
    game = one("\n".join([*start, talk(OPENING)]))
    assert (game.findings, game.moves, game.comments) == ([], OPENING, [])


def test_after_a_refused_newgame_the_position_is_not_known():
    text = talk(OPENING[:2]) + "\nnewgame Base+M\nerr No mosquito\nok\nvalidmoves\nwQ wS1-\nok"
    assert list(map(codes, hivecli.parse(text))) == [[], []]


def test_a_draw_by_another_programs_repetition_stands():
    game = one(f"Base;Draw;White[7];{MIRRORED}")
    assert (game.findings, game.result, game.termination) == ([], "draw", "repetition")
    assert one(game.write("pgn")).termination == "repetition"
    assert codes(one(f"Base;Draw;White[4];{MIRRORED}".rsplit(";", 6)[0])) == ["header-mismatch"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("play wS1|Base;wS1|ok", "is not a game string"),
        ("play wS1|Base;InProgress;Black[1];wS1;|ok", "is not a game string"),
        ("play wS1|base;inprogress;black[1];ws1|ok", "is not a game string"),
        ("play wS1|done|ok", "is not a game string"),
        ("bestmove depth 1|wS|ok", "is not a move"),
        ("bestmove depth 1|wS1 .|ok", "is not a move"),
        ("validmoves|wS1;wB1;wG1;wA|ok", "is not a list"),
        ("validmoves|wS1;wB1;wG1;wA1;|ok", "is not a list"),
        ("validmoves|wS1|wB1|wG1|wA1|ok", "is not a list"),
        ("bestmove depth 10|err no|ok", "turns down `bestmove depth 10`"),
        ("bestmove depth 1|wS1|bestmove depth 1|wS1|ok", "does not end with `ok`"),
        ("play wS1|Base;InProgress;Black[1];wS1", "does not end with `ok`"),
    ],
)
def test_an_answer_is_held_to_the_protocol(lines, message):
    (finding,) = one(["newgame", "Base;NotStarted;White[1]", "ok", *lines.split("|")]).findings
    assert (finding.code, message in finding.message) == ("engine-mismatch", True)


def test_an_engine_must_start_the_games_that_it_offers():
    asked = ["Base+MP", "Base+L", "Base+M;InProgress;Black[1];wM", "Base;InProgress;Black[1];wQ"]
    refusals = [line for game in asked for line in (f"newgame {game}", "err no", "ok")]
    lines = ["id One 1.0", "Mosquito;Pillbug", "ok", *refusals, "id Two 1.0", "ok", *refusals]
    faulted = ["engine-mismatch" in codes(game) for game in hivecli.parse("\n".join(lines))]
    assert faulted == [True, False, True, False] + [False] * 4


def test_help_holds_no_commands():
    help = "help\nCommands:\n  newgame\n  play MoveString\n  pass\n\n  undo\nok"
    game = one(["id One 1.0", "ok", help, talk(OPENING), help, help.replace("help", "? undo")])
    assert (game.findings, game.moves, game.comments) == ([], OPENING, [])


def test_a_log_with_no_answers():
    game = one("NewGame Base\nhelp\nPlay wS1\nvalidmoves\nquit")
    assert (game.findings, game.moves) == ([], ["wS1"])


def test_an_engine_need_not_take_a_command_in_capitals():
    assert codes(one(talk(OPENING, "Undo", "err What?", "ok", "Play wQ wA1-", "err What?"))) == []


def test_an_echo_gives_no_result():
    game = one(talk(string(OPENING).replace("InProgress", "BlackWins")))
    assert (game.result, "engine-mismatch" in codes(game)) == (None, True)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["bestmove depth 1", "wQ wS1\\;bQ -wQ", "ok"], "is not a move"),
        (["bestmove depth 1", "wQ wS1\\", "wS2 wQ-", "ok"], "more than one"),
        (["bestmove depth 1", "quit"], "no answer"),
        (["info", "err x", "ok"], "turns down"),
        (["options", "err x", "ok"], "turns down"),
    ],
)
def test_an_answer_that_is_doubled_or_withheld_gets_a_notice(lines, words):
    (notice,) = one(talk(OPENING, *lines).removesuffix("\nok")).findings
    assert (notice.code, words in notice.message) == ("engine-mismatch", True)
