"""BoardSpace's records, in the shapes that they have had over the years."""

import re

import pytest
from support import SAMPLES, STUCK, codes, one
from support.records import START, TWO, sgf

import hivecli


@pytest.mark.parametrize(
    "commands",
    [
        START,
        "0 Start P0|0 pick w 4 S1|0 dropb s1 N 13 .|0 done|1 move B G1 M 13 -wS1|1 done",
        "0 MoveDone W wS1 N 13 .|1 PMoveDone B bG1 M 13 .",
        "0 Pick W 1 wA1|0 Dropb wA1 C 3 .|0 Pickb C 3 wA1|0 Drop W 1 wA1 .|" + START,
        "0 Dropb wS1 A 0 .|0 Done|1 Dropb bG1 B 0 wS1-|1 Pickb B 0 bG1|1 Dropb bG1 1A 0 .|1 Done",
        "0 Dropb wS1 1Z -3 .|0 Done|1 Dropb bG1 Z -3 bA3\\\\|1 Done",
        "0 Dropb wS1 A 5 .|0 Done|1 Dropb bG1 Z 5 -wS1|1 Done",
        "0 \tDropb  wS1 N 13 .|0 \u00a0Done\u00a0|1 MOVEDONE\tb bG1 M 13 .",
        START + "|0 OfferDraw|0 Done|1 DeclineDraw|1 Done",
        "0 Dropb wS1 N 13 .|0 Resign|0 Resign|0 Done|1 MoveDone B bG1 M 13 .",
        START + "|0 Dropb wQ O 13 wS1-|0 Pickb O 13 wQ|0 Resign|0 Done",
    ],
)
def test_commands(commands):
    game = one(sgf(commands))
    assert (game.findings, game.moves) == ([], TWO)


def test_a_piece_without_a_colour_is_the_movers():
    assert one(
        sgf("0 dropb b1 N 13 .|0 done|1 dropb b1 O 13 .|1 done|0 dropb Q M 13 .|0 done")
    ).moves == [*("wB1", "bB1 wB1-", "wQ -wB1")]


def test_a_piece_put_down_before_a_resignation_stays():
    game = one(sgf(START + "|0 Dropb wQ O 13 .|0 Resign|0 Done"))
    assert (game.moves, game.result) == ([*TWO, "wQ wS1-"], "black")


def test_coordinates_far_away_do_not_wrap_onto_the_hive():
    assert codes(one(sgf(START + "|0 Dropb wQ O 45 wS1-|0 Done"))) == ["placement"]


def test_passes_explicit_implied_and_left_out():
    text = one([*STUCK, "pass", "bG1 -bA1"]).write("sgf")
    implied = text.replace("; P0[17 Pass]\n", "")
    for spelling in (text, implied, implied.replace("; P0[18 Done]\n", "")):
        assert one(spelling).moves == [*STUCK, "pass", "bG1 -bA1"]
    assert codes(one(sgf(START + "|0 Done"))) == ["illegal-pass"]


@pytest.mark.parametrize(
    ("ending", "result"), [("1 Resign|1 Done", "black"), ("1 WinOnTime", "white")]
)
def test_after_a_pass_left_out_the_ending_goes_by_the_swapped_labels(ending, result):
    """Hive-bga2bs goes on with P0 and P1 in turn, so from White's lost turn on, P1 is White."""
    written = one([*STUCK, "pass", "bG1 -bA1"]).write("sgf")
    commands = [f"{side} {text}" for side, text in re.findall(r"P(\d)\[\d+ (.*?)\]", written)]
    *before, _pass, _done, last_move, _ = commands
    game = one(sgf("|".join([*before, "0" + last_move[1:], "0 Done", ending])))
    assert (game.status, game.moves[-2:], game.result) == ("valid", ["pass", "bG1 -bA1"], result)


def test_a_player_cannot_move_twice():
    assert codes(one(sgf(START + "|1 Move W wQ O 13 .|1 Done"))) == ["wrong-turn"]


@pytest.mark.parametrize(
    ("ending", "result", "termination"),
    [
        ("1 Resign|1 Done", "white", "resignation"),
        ("1 WinOnTime", "black", "time"),
        ("0 OfferDraw|0 Done|1 AcceptDraw|1 Done", "draw", "agreement"),
    ],
)
def test_endings(ending, result, termination):
    game = one(sgf(f"{START}|{ending}"))
    assert (game.result, game.termination, game.moves) == (result, termination, TWO)


@pytest.mark.parametrize(
    ("white", "black", "sentence", "result"),
    [
        ("Dumbot", "Dumbot0", "Game won by Dumbot0", "black"),
        ("Dumbot0", "Dumbot", "Partie gagnée par Dumbot", "black"),
        ("Dumbot", "Dumbot0", "Dumbot0 vann spelet", "black"),
        ("by", "won", "Game won by won", "black"),
        ("Dumbot", "guest", "Partida ganada por invitado1476", "black"),
        ("guest", "Dumbot", "客人1480获胜", "white"),
        ("Dumbot", "guest", "Dumbot获胜", "white"),
        ("guest", "guest.bot", "Game won by guest.other", "white"),
        ("guest", "guest.bot", "Игру выиграл(а) guest.bot.", "black"),
        ("draw", "Dumbot", "Game won by draw", "white"),
        ("a", "Dumbot", "The game is a draw", "draw"),
        ("Dumbot", "WeakBot", "游戏平局", "draw"),
        ("Dumbot", "WeakBot", "De partij is remise", "draw"),
        ("guest", "guest", "Game won by guest12", None),
        ("Dumbot", "WeakBot", "Game won by SmartBot", None),
    ],
)
def test_result_sentences(white, black, sentence, result):
    game = one(sgf(START, f'RE[{sentence}]P0[ id "{white}"]P1[id "{black}"]'))
    assert (game.result, game.findings) == (result, [])


def test_the_board_outranks_the_sentence():
    text = (SAMPLES / "game.sgf").read_text().replace("won by greedy-bot", "won by cautious-bot")
    game = one(text)
    assert (game.status, game.result, codes(game)) == ("valid", "white", ["result-mismatch"])


@pytest.mark.parametrize("first", [0, 1])
def test_the_player_who_starts_with_a_black_piece_is_black(first):
    other = 1 - first
    commands = f"{first} MoveDone B bS1 N 13 .|{other} MoveDone W wG1 O 13 bS1-|{first} Resign"
    game = one(sgf(commands, f'CM[{other},{first}]P{first}[id "one"]P{other}[id "two"]'))
    assert (game.moves, game.result, game.findings) == (["bS1", "wG1 bS1-"], "white", [])
    assert (game.tags["White"], game.tags["Black"]) == ("two", "one")


def test_a_miscoloured_first_piece_is_found_at_that_move():
    (finding,) = one(sgf("0 MoveDone B bS1 N 13 .|1 MoveDone B bG1 O 13 wS1-")).findings
    assert (finding.code, finding.ply) == ("wrong-turn", 1)


def test_a_swap_changes_who_is_white():
    commands = START + "|0 Swap|0 Done|1 Move W wQ O 13 .|1 Done|0 Resign|0 Done"
    game = one(sgf(commands, 'SU[Hive-PieLM]P0[id "one"]P1[id "two"]'))
    assert (game.status, game.game_type, len(game.moves)) == ("valid", "Base+MLP", 3)
    assert (game.tags["White"], game.result) == ("two", "white")


@pytest.mark.parametrize(("year", "status"), [(2012, "unsupported"), (2014, "invalid")])
def test_the_first_pillbug_moved_differently(year, status):
    commands = "0 MoveDone W wQ N 13 .|1 MoveDone B bQ O 13 .|0 MoveDone W wP M 13 .|"
    commands += "1 MoveDone B bA1 P 13 .|0 MoveDone W wP O 14 ."
    assert one(sgf(commands, f"SU[hive-p]DT[3 May {year}]")).status == status


@pytest.mark.parametrize(
    "command",
    [
        "0 Dropb wX1 O 13 .",
        "0 Dropb wQ O .",
        "0 Dorpb wQ O 13 .",
        "0 Fly|0 Done|0 Move W wQ O 13 .",
        "0 Dropb wQ O 13 .\n; P0[6 Done",
        "0 Dropb wQ O 13 . P0[6 Done",
        "0 Pick W 0 wQ\nDropb wQ O 13 .",
    ],
)
def test_a_damaged_command_is_an_error(command):
    game = one(sgf(f"{START}|{command}|0 Done"))
    assert (codes(game), game.findings[0].line) == (["syntax"], 8)


def test_a_game_cut_short_anywhere_fails_and_does_not_hide_the_next():
    text = sgf(START)
    for end in range(12, len(text) - 2):
        assert [game.status for game in hivecli.parse(text[:end] + "\n" + text)] == [
            "invalid",
            "valid",
        ]


def test_variations_and_comments():
    text = sgf(START).replace(
        ";\nP0[time",
        "C[one \\] two](; P0[4 MoveDone W wQ O 13 .]TE[1])(; P0[4 MoveDone W wA1 O 13 .];\nP0[time",
    )
    plies = one(text + ")").plies
    assert plies[1].comments == ["one ] two"]
    assert (plies[2].move, plies[2].annotation) == ("wQ wS1-", "!")
    assert [[ply.move for ply in line] for line in plies[2].variations] == [["wA1 wS1-"]]


NAMED = 'SU[hive 2 0]\nRE[Game won by Ann]\nP0[id "Ann"]\nP1[id "Bob"]'


@pytest.mark.parametrize(
    ("old", "new"),
    [(" ", "\t"), (" ", "\u00a0"), ("\n", "\n\u00a0\u00a0"), ("; P0[", "; P0 ["), ("1[", "1\n[")],
)
def test_any_kind_of_space_reads_the_same(old, new):
    text = sgf(START, NAMED) * 2
    games = list(hivecli.parse(text.replace(old, new)))
    facts = [(game.findings, game.moves, game.tags["Black"], game.result) for game in games]
    assert facts == [([], TWO, "Bob", "white")] * 2


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("2 0]", "2 0", 3), ('"Ann"]', '"Ann"', 5), ("\n; P1[2", "\nC[nice; P1[2", 9)],
)
def test_a_value_that_is_not_closed_does_not_swallow_the_next(old, new, line):
    text = sgf(START, NAMED)
    (finding,) = one(text.replace(old, new)).findings
    assert (finding.code, finding.line) == ("syntax", line)
    assert finding.message.startswith("expected `]` to close")


def test_a_comment_may_hold_brackets():
    game = one(sgf(START).replace("\n;\n", "\nC[see [1 and\nP0[2 Done\\]]\n;\n"))
    assert (game.findings, game.end.comments) == ([], ["see [1 and\nP0[2 Done]"])
