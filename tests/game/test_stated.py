"""What a record states is believed, what it does not state is not made up, and no check is green
without having checked."""

import json

import pytest
from support import GAME_FORMATS, OPENING, SAMPLES, WON, codes, hive, objects, one, rows

import hivecli

MOVES = "\n".join(f"{ply}. {move}" for ply, move in enumerate(OPENING, 1))
PLAYERS = '[White "Ann"]\n[Black "Mary Ann"]\n'
STRING = "Base;InProgress;White[4];" + ";".join(OPENING)
PUZZLES = SAMPLES / "puzzles/beetle.txt"


def outcome(game):
    return game.result, game.termination, codes(game)


def test_the_shared_cases(shared):
    folder = shared / "cases/stated"
    for name, lenient, strict, plies, result, termination, _ in rows(folder / "expected.tsv")[1:]:
        run = hive("validate", "--format", "json", folder / name)
        exit_codes = run.exit_code, hive("validate", "--strict", folder / name).exit_code
        assert exit_codes == (int(lenient), int(strict)), name
        if plies:
            (game,) = objects(run)
            found = game["plies"], game["result"], game["termination"]
            assert found == (int(plies), result or None, termination or None), name


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("state", "result"), [("BlackWins", "black"), ("Draw", "draw")])
def test_the_state_field_gives_a_result_that_is_kept(here, state, result):
    text = STRING.replace("InProgress", state) + "\n"
    game = one(text)
    assert outcome(game) == (result, None, ["header-mismatch"])
    for format in (*GAME_FORMATS, "link"):
        assert outcome(one(game.write(format)))[:2] == (result, None), format
    (here / "game.uhp").write_text(text)
    assert hive("convert", "game.uhp", "-o", "game.uhp").exit_code == 0
    assert (here / "game.uhp").read_text().split(";")[1] == state


def test_the_state_field_yields_to_the_board_and_to_a_score():
    assert one(STRING.replace("InProgress", "BlackWins") + " 1-0").result == "white"
    won = one(WON).write("uhp").replace("WhiteWins", "BlackWins")
    assert outcome(one(won)) == ("white", "surround", ["header-mismatch"])


def test_any_other_result_stays_out_of_the_state_field_and_its_loss_is_told():
    text = f"{STRING.replace('InProgress', 'BlackWins')}\n{STRING} 0-1\n"
    result = hive("convert", "-", "--to", "uhp", input=text)
    assert [line.split(";")[1] for line in result.stdout.splitlines()] == [
        "BlackWins",
        "InProgress",
    ]
    assert "a result that the board does not show" in result.stderr


@pytest.mark.parametrize(
    ("words", "result", "termination"),
    [
        ("W+R", "white", "resignation"),
        ("B+Time", "black", "time"),
        ("B+", "black", None),
        ("W+F", "white", None),
        ("0", "draw", None),
    ],
)
def test_the_result_and_the_players_of_plain_sgf(words, result, termination):
    moves = ";P0[0 Start P0];P0[1 Dropb wG1 N 13 .];P0[2 Done]"
    game = one(f"(;GM[27]SU[hive]PW[B]PB[Olaf]RE[{words}]{moves})")
    for read in (game, one(game.write("sgf")), one(game.write("pgn"))):
        assert outcome(read) == (result, termination, [])
        assert (read.tags["White"], read.tags["Black"]) == ("B", "Olaf")


@pytest.mark.parametrize("winner", ["Ann Mu\u0308ller", "Ann\u00a0M\u00fcller"])
def test_a_winner_is_known_however_the_name_is_stored(winner):
    assert one(f"(;GM[27]PW[Ann M\u00fcller]PB[Bob]RE[Game won by {winner}])").result == "white"


def test_a_player_is_the_same_however_the_accents_are_stored():
    text = "".join(f'[White "{name}"]\nwS1 1-0\n\n' for name in ("Zo\u00eb", "Zoe\u0308"))
    (stats,) = objects(hive("stats", "--format", "json", "--player", "zo\u00eb", "-", input=text))
    assert [(row["name"], row["won"]) for row in stats["players"]] == [("Zo\u00eb", 2)]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n", "\n{a comment}\n\n"])
@pytest.mark.parametrize(
    ("words", "result", "termination"),
    [
        ("Ann resigns", "black", "resignation"),
        ("mary ann resigned.", "white", "resignation"),
        ("Ann won on time", "white", "time"),
        ("Mary Ann wins", "black", None),
        ("1-0 time forfeit", "white", "time"),
        ("0.5-0.5", "draw", None),
        ("0,5 - 0,5 agreed", "draw", "agreement"),
    ],
)
def test_a_result_under_the_moves(gap, words, result, termination):
    game = f"{PLAYERS}\n{MOVES}{gap}{words}\n"
    first, second = hivecli.parse(f"{game}\n{PLAYERS}\n{MOVES}\n")
    assert outcome(first) == outcome(one(game)) == (result, termination, [])
    assert (outcome(second), second.comments) == ((None, None, []), [])


@pytest.mark.parametrize(
    ("text", "result", "termination"),
    [
        (f'{PLAYERS}[Result "Mary Ann"]\n{MOVES}', "black", None),
        (f'[Result "Ann resigns"]\n{PLAYERS}{MOVES}', "black", "resignation"),
        (f'[Result "0.5-0.5"]\n{MOVES}', "draw", None),
        (f'[Result "0-1"]\n[Termination "Time forfeit"]\n{MOVES}', "black", "time"),
        (f'{PLAYERS}[Termination "Ann won by resignation"]\n{MOVES}', "white", "resignation"),
        (f"White: Ann, Black: Bob\nWinner: Bob\n{MOVES}", "black", None),
        (f"White: Ann\nBlack: Bob\n{MOVES}\nBob resigns", "white", "resignation"),
        (f"winner,white,black,game\nBob,Ann,Bob,{STRING}", "black", None),
        (json.dumps({"winner": "Ann", "white": "Ann", "game": STRING}), "white", None),
    ],
    ids=range(9),
)
def test_a_result_in_a_tag_or_a_column(text, result, termination):
    game = one(text)
    assert outcome(game) == (result, termination, [])
    assert outcome(one(game.write("pgn"))) == outcome(game)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"{MOVES}\n\nBlack had to catch a train", ["near-miss"]),
        (f"{PLAYERS}{MOVES}\n\nMary had to go", ["near-miss"]),
        (f'[White "Ann"]\n[Black "Ann"]\n{MOVES}\n\nAnn resigns', ["near-miss"]),
        (f"{PLAYERS}{MOVES}\n\nPlayed in Annecy", []),
        (f"{PLAYERS}Ann wins\n{MOVES}", []),
        (f"{PLAYERS}{MOVES} {{Ann wins a tempo}}", []),
        (f"{MOVES}\n\n3 May 2026", []),
        (f"{MOVES}\n\n3. Mai 2026, Berlin", []),
    ],
    ids=range(8),
)
def test_other_words_give_no_result(text, found):
    game = one(text)
    assert (outcome(game), game.moves) == ((None, None, found), OPENING)


@pytest.mark.parametrize(
    ("above", "words", "notes"),
    [
        ("", "Mary had to go", [["near-miss"], []]),
        ("The first meeting\n\n", "Mary tries again", [[], []]),
        ("", "Game 2: Mary tries again", [[], []]),
    ],
)
def test_words_between_two_games(above, words, notes):
    game = f"{PLAYERS}\n{MOVES}\n\n"
    first, second = hivecli.parse(f"{above}{game}{words}\n\n{game}")
    assert [codes(first), codes(second)] == notes
    assert second.comments == ([] if notes[0] else [words])


def test_a_note_under_a_result_may_name_a_side():
    assert codes(one(f"{MOVES}\n1-0\n\nBlack had to catch a train")) == []


def test_an_ending_is_not_invented():
    text = f"{MOVES}\n1-0\n\n{MOVES}\n1/2-1/2\n\n{MOVES}\nBlack resigns\n\n{WON}"
    lines = hive("validate", "-v", "-", input=text).stdout.splitlines()
    assert [line.rpartition(", ")[2] for line in lines[:4]] == [
        "White won with no surround and no known ending",
        "drawn with no surround and no known ending",
        "White won by resignation",
        "White won",
    ]
    (stats,) = objects(hive("stats", "--format", "json", "-", input=text))
    endings = {row["name"]: row["games"] for row in stats["endings"]}
    assert endings == {"unstated": 2, "resignation": 1, "surround": 1}


@pytest.mark.parametrize("dots", ["1. ...", "1 ...", "1.  \u2026", "1..."])
def test_dots_stand_for_the_move_above(dots):
    game = one(f"1. wS1 {{quiet}}\n{dots} bG1 -wS1\n2. wQ wS1-")
    assert (game.moves, codes(game)) == (OPENING[:3], [])


@pytest.mark.parametrize("sign", ["+=", "=+", "+-", "-+", "+/-", "-/+", "=", "\u00b1", "! +="])
def test_a_sign_that_judges_the_position_is_an_annotation(sign):
    game = one(f"wS1 {sign} bG1 -wS1 {sign} wQ wS1- {sign}")
    for format in ("text", "pgn", "sgf", "json"):
        again = one(game.write(format))
        assert (again.moves, codes(again)) == (OPENING[:3], [])
        assert [node.annotation for node in again.main_line()] == [sign] * 3


@pytest.mark.parametrize("move", ["wB1 wS1=", "wB1 =wS1"])
def test_a_sign_in_place_of_a_mark_is_an_error(move):
    assert codes(one([*OPENING[:2], move])) == ["syntax"]


@pytest.mark.parametrize("null", ["--", "Z0"])
def test_a_null_move_is_named(null):
    (finding,) = one(f"1. wS1 bG1 -wS1 2. wQ wS1- (2. {null} bQ -bG1)").findings
    assert "a null move" in finding.message


@pytest.mark.parametrize("field", ['"White"[4]', '"White[4]"'])
def test_quotes_in_a_header_are_blamed_where_they_stand(field):
    (finding,) = one(STRING.replace("White[4]", field)).findings
    assert (finding.code, finding.column) == ("syntax", len("Base;InProgress;") + 1)


@pytest.mark.parametrize("wrap", [lambda game: game, lambda game: {"data": {"game": game}}])
def test_the_sites_whole_game_object(wrap):
    history = [list(move.partition(" ")[::2]) for move in OPENING]
    site = {"game_type": "Base", "moves": {"wQ": []}, "history": history, "conclusion": "Timeout"}
    game = one(json.dumps(wrap(site | {"game_status": {"Finished": {"Winner": "Black"}}})))
    assert (game.moves, outcome(game)) == (OPENING, ("black", "time", []))


@pytest.mark.parametrize("format", GAME_FORMATS)
@pytest.mark.parametrize("marker", ["<<<<<<< HEAD", ">>>>>>> other"])
@pytest.mark.filterwarnings("ignore:not kept")
def test_the_marker_of_a_merge_is_an_error_on_any_line(format, marker):
    game = one(f"{PLAYERS}wS1 {{two\nlines}}")
    lines = game.write(format).splitlines()
    for at in range(len(lines) + 1):
        games = hivecli.parse("\n".join([*lines[:at], marker, *lines[at:]]))
        (finding,) = [f for game in games for f in game.findings if "merge" in f.message]
        assert (finding.severity, finding.line) == ("error", at + 1)


def test_what_only_looks_like_a_merge_is_kept():
    assert codes(one(f"Round 1\n=======\n{MOVES}")) == []
    game = one(OPENING)
    game.comments = ["From git:\n<<<<<<< HEAD\n>>>>>>> other\nand so on"]
    for format in ("text", "pgn", "sgf", "json"):
        assert one(game.write(format)).comments == game.comments


@pytest.mark.parametrize(
    ("files", "options", "exit_code"),
    [
        ("won", "", 0),
        ("won", "--deny no-goal", 1),
        ("unfinished", "", 1),
        ("won unfinished", "", 1),
        ("won puzzles", "", 1),
        ("puzzles won", "", 1),
        ("won puzzles unfinished", "--ignore no-goal", 0),
        ("puzzles ultimate", "", 1),
        ("puzzles ultimate", "--ignore no-goal", 1),
        ("puzzles ultimate", "--ignore unsupported", 0),
    ],
)
def test_verify_fails_what_it_did_not_prove(here, files, options, exit_code):
    (here / "won").write_text(WON)
    (here / "unfinished").write_text(MOVES)
    (here / "ultimate").write_text('[GameType "Ultimate"]\nwS1')
    (here / "puzzles").write_text(next(hivecli.read(PUZZLES)).write("text"), "utf-8")
    result = hive("verify", "--format", "json", *files.split(), *options.split())
    assert result.exit_code == exit_code
    assert [game["source"] for game in objects(result)] == files.split()
