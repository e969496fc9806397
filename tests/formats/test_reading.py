"""Files as people really save them: wrapped, titled, in tables, smudged."""

import csv
import io
import json
import textwrap

import pytest
from support import OPENING, WON, codes, game_string, hive, one, random_table, rows, tree_of

import hivecli
from hivecli.collection.entries import entries
from hivecli.formats.notation import PIECE_BY_NAME, place_text
from hivecli.formats.record import ILLEGIBLE, WrittenMove

STRING = "Base;InProgress;White[4];" + ";".join(OPENING)
SHEET = "\n".join(f"{n}. {move}" for n, move in enumerate(OPENING, 1))


def record_of(text):
    (entry,) = entries([("x", iter([text]))])
    return entry.record()


def table(*rows, **options):
    file = io.StringIO()
    csv.writer(file, **options).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
def test_hard_wrapped_games(seed):
    game = one(game_string(random_table(seed)))
    numbered = " ".join(f"{n}. {move}" for n, move in enumerate(game.moves, 1))
    for line in (game.write("uhp"), numbered, " ".join(game.moves)):
        for width in (40, 61, 72, 80):
            text = textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False)
            assert [g.moves for g in hivecli.parse(f"{text}\n\n{text}\n")] == [game.moves] * 2, text


def test_a_file_that_ends_in_a_bugs_letter():
    assert codes(one("1. wS1\n2. Q")) == ["syntax"]


def test_a_line_may_break_in_blacks_first_move():
    assert one("1. wS1 bG1\n-wS1 2. wQ wS1-").moves == ["wS1", "bG1 -wS1", "wQ wS1-"]


@pytest.mark.parametrize("title", ["", "19:30 at the club\n"])
def test_a_clock_time_is_a_comment(title):
    game = one(f"{title}1. wS1 0:05\n2. bG1 -wS1 1:00:12\n")
    assert game.findings == []
    assert [node.comments for node in game.main_line()] == [["0:05"], ["1:00:12"]]


def test_a_move_in_words_is_no_players_name():
    assert codes(one("1. wS1\n2. bG1 -wS1\nWhite: wQ on bG1")) == ["syntax"]


def test_a_weekday_is_kept():
    tags = one('[Date "Sunday 3 May 2026"]\nwS1').tags
    assert tags == {"Date": "2026.05.03", "DateText": "Sunday 3 May 2026"}


def test_a_position_with_a_remark_on_its_line():
    game = one("base,QA-a,b # Black to move")
    assert (game.findings, game.comments) == ([], ["Black to move"])


def test_words_beside_a_game_string_are_trimmed_as_any_comment_is():
    assert one(f"\vid,game\n1,{STRING}").comments == ["id,game"]
    assert one(f"Look\v`{STRING}`").comments == ["Look"]


def test_a_first_move_under_a_one_move_string_is_no_climb():
    games = hivecli.parse("Base;InProgress;Black[1];wB1\nwS1;bG1 -wS1\n")
    assert [game.moves for game in games] == [["wB1"], OPENING[:2]]


@pytest.mark.parametrize("title", ["bob", "Al", "BGA", "W Cup", "we", "Drew", "GM", "2026"])
def test_a_short_title(title):
    games = hivecli.parse(f"{title}\n{SHEET}\n\n{title}\n\n{SHEET}")
    assert [(g.findings, g.comments, g.moves) for g in games] == [([], [title], OPENING)] * 2


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", [[], [["Club games, 2026", "", "", ""], []]])
def test_a_table_as_a_spreadsheet_saves_it(delimiter, above):
    text = table(
        *above,
        ["White", "notes", "game", "event"],
        ['Ann "Bee" Lee', "wQ wS1- was\ntoo early", STRING, "Cup # 1, final"],
        ["", "", "", ""],
        ["#2", "", STRING, ""],
        delimiter=delimiter,
    )
    assert [(g.findings, g.moves, g.tags) for g in hivecli.parse(text)] == [
        ([], OPENING, {"White": 'Ann "Bee" Lee', "Event": "Cup # 1, final"}),
        ([], OPENING, {"White": "#2"}),
    ]
    assert tree_of(hivecli.parse(text)[0]).origin.unkept == ("the column notes",)


@pytest.mark.parametrize("cell", ["", "wZ1", "#REF!", "Spider;Ant", '"never closed'])
@pytest.mark.parametrize("at", [0, 1, 2])
def test_under_a_heading_every_row_is_a_game_or_a_finding(cell, at):
    lines = [f"Ann,{cell if n == at else STRING}" for n in range(3)]
    games = hivecli.parse("\n".join(["white,game", *lines]))
    assert [game.is_valid for game in games] == [n != at for n in range(3)]


@pytest.mark.parametrize(
    ("name", "goal"), [("goal", 3), ("Plies", 3), ("WinIn", 5), ("moves", None), ("rating", None)]
)
def test_a_number_is_a_goal_only_in_a_column_named_for_one(name, goal):
    assert one(f"game,{name}\n{STRING},3").goal == goal


def test_named_columns_in_any_order():
    assert one(f"goal,game,id\n3,{STRING},x").goal == 3
    assert "`n/a` is no number" in one(f"goal,game\nn/a,{STRING}").findings[0].message
    rows = [[STRING, "RESIGNED", "Finished(1-0)"], ["", "Timeout", "Finished(0-1)"]]
    text = table(["history", "conclusion", "status", "type"], *([*row, "Base"] for row in rows))
    assert [(g.findings, g.moves, g.result, g.termination) for g in hivecli.parse(text)] == [
        ([], OPENING, "white", "resignation"),
        ([], [], "black", "time"),
    ]


def test_json_as_scripts_and_people_write_it():
    assert one(json.dumps({"game": STRING, "score": float("nan")})).moves == OPENING
    (finding,) = one(f'// Our game\n{{"game": "{STRING}"}}').findings
    assert (finding.line, "not valid JSON" in finding.message) == (1, True)


@pytest.mark.parametrize("text", ["wS1;bG1 -wS1;wQ wS1-;bQ -bG 1;wA1 wQ-", f"{STRING};1;wQ wA1-"])
def test_a_stray_digit_makes_no_puzzle(text):
    assert (codes(one(text)), one(text).goal) == (["syntax"], None)


def test_moves_are_never_the_value_of_a_header():
    assert codes(one('[Black "b"]\nEvent: Club night 1. wG1 2. bS1 -wG1')) == ["syntax"]


@pytest.mark.parametrize("odd", ['[Engine: "none"]', "[Engine none]", '[E.C.O "x"]', '[Site "x]'])
def test_an_odd_tag_splits_no_game(odd):
    game = one(f'[White "a"]\n{odd}\n[Black "b"]\n\n{SHEET}')
    assert (codes(game), game.findings[0].line, game.tags) == (["syntax"], 2, {"White": "a"})


def test_a_game_string_in_backticks_and_in_json():
    game = one(f"Look at `{STRING}` and weep")
    assert (game.findings, game.moves, game.comments) == ([], OPENING, ["Look at", "and weep"])
    for value in ({"g": STRING}, {"moves": STRING}, {"data": {"g": STRING}}):
        game = one(json.dumps({"white": "Ann", **value}))
        assert (game.findings, game.moves, game.tags) == ([], OPENING, {"White": "Ann"})
    assert codes(one(json.dumps({"a": STRING, "b": STRING}))) == ["ambiguous"]


@pytest.mark.parametrize("first", ["[GameType", "Round 2\n[GameType", '[Result "0-1"]\n[GameType'])
def test_plain_pgn_is_cut_as_it_would_be_line_by_line(first):
    plain = one(WON).write("pgn")
    text = f"{plain}\n{plain.replace('[GameType', first)}\n{plain}"
    spaced = text.replace("1. wS1\n", "1. wS1 \n")
    cuts = [[entry.line for entry in entries([("x", iter([t]))])] for t in (text, spaced)]
    assert (cuts[0], len(cuts[0]), spaced != text) == (cuts[1], 3, True)


def test_a_move_has_the_number_that_stands_before_it():
    text = "1. wS1, bG1 -wS1\n12) wQ wS1- (12... wA1 wS1-)"
    moves = record_of(text).moves
    assert [(move.number, move.number_span()) for move in moves] == [
        (1, (0, 1)),
        (0, None),
        (12, (17, 19)),
    ]


@pytest.mark.parametrize(
    ("smudge", "pieces", "places"),
    [("???", 29, 197), ("?", 29, 197), ("bA1 ?", 1, 196), ("b? -bG1", 14, 1), ("bA? ?bG1", 3, 4)],
)
def test_a_smudge_stays_in_its_place(smudge, pieces, places):
    text = WON.replace("10. bA1 -bG1", f"10. {smudge}")
    (finding,) = one(text).findings
    assert (finding.code, finding.line, finding.ply, finding.move) == ("illegible", 10, 10, smudge)
    moves = record_of(text).moves
    fits = moves[9].smudge
    assert (len(moves), moves[9].place, moves[8].notes) == (27, ILLEGIBLE, None)
    assert (len(fits.pieces), len(fits.places)) == (pieces, places)
    assert PIECE_BY_NAME["bA1"] in fits.pieces
    assert "-bG1" in [place_text(WrittenMove(0, *place, 0, 0)) for place in fits.places[:196]]


@pytest.mark.parametrize("mark", ["?", " ?", "??", " ??", "?!"])
def test_a_query_after_a_whole_move_is_a_mark(mark):
    game = one(f"1. wS1{mark}\n2. bG1 -wS1{mark}\n3. wQ wS1-")
    assert (game.findings, [ply.annotation for ply in game.plies[:2]]) == ([], [mark.strip()] * 2)


SAYS = {
    "link-without-moves.txt": "download the game's PGN",
    "mark-inside-name.txt": "6:5: error[syntax]",
    "remark-after-move.txt": "in braces",
    "sgf-fragment.sgf": "lacks its opening",
    "sgf-tail.sgf": "follows the game tree",
    "unknown-state.uhp": "expected a state",
    "transcript-err.txt": "error[occupied]",
}


def test_the_shared_reading_cases(shared):
    folder, found = shared / "cases/reading", {}
    for name, exits, count, plies, _ in rows(folder / "expected.tsv")[1:]:
        result, games = hive("validate", folder / name), list(hivecli.read(folder / name))
        assert (str(result.exit_code) in exits, len(games)) == (True, int(count)), name
        assert plies in ("", str(len(games[0].moves))), name
        assert SAYS.get(name, "") in result.stdout, name
        found[name] = games
    (repeated,), (forfeit,) = found["mirrored-repetition.pgn"], found["export-empty.csv"]
    assert (repeated.findings, repeated.termination, forfeit.result) == ([], "repetition", "black")
    assert {game.tags["Date"] for game in found["export-dates.csv"]} == {"2025.02.03"}
    players = [(game.tags["White"], game.tags["Black"]) for game in found["quoted-cells.csv"]]
    assert players == [('Ann "Bee" Lee', "Bob"), ("Cy", "Di")]
    (cup,), (odd,) = found["hash-in-cell.csv"], found["odd-tag.pgn"]
    assert (cup.tags["Event"], cup.result, bool(odd.tags and odd.findings)) == (
        "Cup # 1",
        "black",
        True,
    )
    assert "Event" not in found["header-holds-moves.txt"][0].tags
    goals = [
        found[name][0].goal for name in ("moves-column.csv", "goal-column.csv", "split-number.uhp")
    ]
    assert (goals, hive("verify", folder / "goal-column.csv").exit_code) == ([None, 3, None], 0)


@pytest.mark.parametrize("words", ["flag fell", "rsignation", ""])
@pytest.mark.parametrize(
    "ending", ["wS1\nBlack resigns", '[Termination "Resignation"]\nwS1\nWhiteWins']
)
def test_an_ending_stands_beside_a_termination_tag_that_names_none(words, ending):
    (game,) = hivecli.parse(f'[Termination "{words}"]\n{ending}')
    (again,) = hivecli.parse(game.write("json"))
    for read in (game, again):
        assert (read.termination, read.tags) == ("resignation", {"Termination": words})
