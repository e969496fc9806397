"""The words for how a game ended never give the wrong winner, nor an ending that cannot be."""

import pytest
from support import codes, hive, one

MOVES = "1. wS1\n2. bG1 -wS1\n3. wQ wS1-\n4. bQ -bG1\n"
PLAYERS = '[White "Ann Lee"]\n[Black "Bob"]\n'
GAME = f"{PLAYERS}\n{MOVES}"


def outcome(game):
    return game.result, game.termination, codes(game)


@pytest.mark.parametrize(
    ("words", "result", "termination"),
    [
        ("Bob resigns", "white", "resignation"),
        ("Black resigns", "white", "resignation"),
        ("Bob lost", "white", None),
        ("Ann Lee lost on time", "black", "time"),
        ("Bob forfeits", "white", None),
        ("Black ran out of time", "white", "time"),
        ("1-0 (Black resigned)", "white", "resignation"),
        ("1-0 (Bob resigned)", "white", "resignation"),
        ("1-0 (resign)", "white", "resignation"),
        ("0-1 (time)", "black", "time"),
    ],
)
def test_the_same_words_are_read_everywhere(words, result, termination):
    sgf = f"(;GM[27]PW[Ann Lee]PB[Bob]RE[{words}];P0[0 Start P0];P0[1 Dropb wG1 N 13 .];P0[2 Done])"
    for text in (GAME + words, f'[Result "{words}"]\n{GAME}', sgf):
        game = one(text)
        for read in (game, one(game.write("sgf")), one(game.write("pgn"))):
            assert outcome(read) == (result, termination, []), text


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("Game lost by Bob", None),
        ("Game abandoned by Bob", None),
        ("Bob did not win", None),
        ("Bob hat verloren", None),
        ("Black (resigned)", None),
        ("Bob won by forfeit", "black"),
        ("Partida ganada por Loser", "white"),
    ],
)
def test_a_loser_named_in_sgf_is_not_the_winner(words, result):
    assert one(f"(;GM[27]PW[Loser]PB[Bob]RE[{words}])").result == result


@pytest.mark.parametrize(
    ("score", "ending", "result"),
    [
        ("1-0", "Bob won on time", "white"),
        ("1-0", "White resigns", "white"),
        ("1-0", "agreement", "white"),
        ("1/2-1/2", "resignation", "draw"),
    ],
)
def test_an_ending_that_does_not_fit_the_result_is_only_a_tag(score, ending, result):
    game = one(f'[Result "{score}"]\n[Termination "{ending}"]\n{GAME}')
    assert outcome(game) == (result, None, ["result-mismatch"])
    for format in ("pgn", "json", "sgf"):
        read = one(game.write(format))
        assert (read.result, read.termination) == (result, None)
        assert ending in read.tags.values()


def test_a_resignation_in_parentheses_must_fit_the_score():
    assert "result-mismatch" in codes(one(GAME + "1-0 (White resigned)"))


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("{Black resigns}", ["near-miss"]),
        ("# Bob resigns", ["near-miss"]),
        ("\nDraw agreed at 10pm", ["near-miss"]),
        ("{Black is better}", []),
        ("{Black lost a tempo}", []),
    ],
)
def test_a_last_comment_that_reads_as_a_result_gets_a_notice(words, found):
    assert outcome(one(GAME + words)) == (None, None, found)


@pytest.mark.parametrize("words", ["W+R", "B+T", "Black gave up"])
def test_a_refused_result_is_shown_a_spelling_that_is_read(words):
    assert "`Black resigns`" in hive("validate", "-", input=GAME + words + "\n").output


def test_a_winner_tag_is_the_result():
    game = one(f'[Winner "Bob"]\n{GAME}')
    assert (outcome(game), "Winner" in game.tags) == (("black", None, []), False)
    game = one(f'[Winner "Bob"]\n{GAME}1-0')
    assert (outcome(game), game.tags["Winner"]) == (("white", None, ["result-mismatch"]), "Bob")


def test_the_notice_on_a_state_field_says_that_it_is_believed():
    text = "Base;BlackWins;White[3];wS1;bG1 -wS1;wQ wS1-;bQ -bG1"
    assert "believed: Black won" in hive("validate", "-", input=text).output
    assert "believed" not in hive("validate", "-", input=text + " 1-0").output
