"""Game strings among other things: in tables, in nested JSON, in chat logs and in Markdown."""

import io
import json
import zipfile
from urllib.parse import quote

import pytest
from support import WON, codes, one

import hivecli

LEGAL = "Base;InProgress;White[3];wS1;bG1 -wS1;wQ wS1-;bQ -bG1"
ILLEGAL = LEGAL.replace("bQ -bG1", "bQ wQ-")
BARE = ILLEGAL.partition("];")[2]
LINK = "https://hivegame.com/analysis?uhp=" + quote(LEGAL)
WHITE_WINS = one(WON).write("uhp").strip()


def players(text):
    games = hivecli.parse(text)
    assert [game.findings for game in games] == [[]] * len(games)
    return [(game.tags.get("White"), game.tags.get("Black")) for game in games]


@pytest.mark.parametrize(
    ("text", "white"),
    [
        (f'White;Black;Game;Notes\nAnn;Bob;"{LEGAL}";Close, but fun', "Ann"),
        (f'Game;White;Black;Rating\n"{LEGAL}";Lee, Ann;Bob;1500,5', "Lee, Ann"),
        (f"White\tBlack\tGame\tNotes\nAnn\tBob\t{LEGAL}\ta, b, c, d, e", "Ann"),
        (f"White,Black,Game\nAnn,Bob,{LEGAL},late", "Ann"),
        (f"No,White,Black,Game\n#1,Ann,Bob,{LEGAL}", "Ann"),
        (f"Event,Cup,Date,2024-05-03\nWhite,Black,Game\nAnn,Bob,{LEGAL}", "Ann"),
        ('White,Black,Game\nAnn,Bob,"' + LEGAL.replace("wQ wS1-", "wQ\nwS1-") + '"', "Ann"),
        (f"White,Black,Game\nAnn,Bob,{LEGAL}\n\nWell played.\nThanks to all.\n", "Ann"),
    ],
)
def test_the_first_row_is_read_as_any_other(text, white):
    assert players(text) == [(white, "Bob")]


def test_a_second_heading_names_the_rows_under_it():
    rows = f"Ann,Bob,{LEGAL}\n" * 2
    text = f"White,Black,Game\n{rows}\nBlack,White,Game\n{rows}"
    assert players(text) == [("Ann", "Bob")] * 2 + [("Bob", "Ann")] * 2


@pytest.mark.parametrize("wrapped", ["wS1;\nwQ wS1-", "wS1\n;wQ wS1-", "wS1;wQ\nwS1-"])
def test_a_game_string_at_the_end_of_a_row_may_be_wrapped(wrapped):
    row = "Ann," + LEGAL.replace("wS1;wQ wS1-", wrapped) + "\n"
    games = hivecli.parse("White,Moves\n" + row * 2)
    assert [(game.findings, game.moves) for game in games] == [([], one(LEGAL).moves)] * 2


def test_a_stray_quote_joins_no_rows():
    text = f'White\tBlack\tGame\tNotes\nAnn\tBob\t{LEGAL}\t"good\nCy\tDi\t{LEGAL}\tend"\n'
    assert players(text) == [("Ann", "Bob"), ("Cy", "Di")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"Game\n{LEGAL}\nlost sheet\n#REF!\n{LEGAL}\n", ["unread", "unread"]),
        (f"White\tGame\nAnn\t{LEGAL}\nCy v Di forfeit\n", ["unread"]),
        (f"White,Game,Opening\nAnn,{LEGAL},wS1\nCy,lost,wG1\n", ["syntax"]),
        (f"White,Game\nAnn,{LEGAL}\n# Cy,{ILLEGAL}\n", ["unread"]),
        (f"# Round 1 `{ILLEGAL}`\n\n{LEGAL}\n", ["unread"]),
        (f"# {ILLEGAL}\n{LEGAL}\n", []),
        (f"No,White,Moves\n1,Ann,{LEGAL}\n# 2,Cy,{BARE}\n", ["unread"]),
        (
            f'White,Moves,Notes\nAnn,{LEGAL},"second game\n1. wS1\n2. bG1 -wS1\n3. wQ wS1-"',
            ["unread"],
        ),
        (f"White,Moves,Notes\nAnn,{LEGAL},should have played wA1 wQ/ here", []),
        (f"Player,Colour,Winner,Moves\nAnn,White,,{LEGAL}\nAnn,White,Black,\n", ["syntax"]),
        (f"White,Black,Result,Moves\nAnn,0-1,{WHITE_WINS}", ["near-miss", "result-mismatch"]),
        (
            f"Moves,White,Black,Result\n{WHITE_WINS},Lee, Ann,Bob,0-1",
            ["near-miss", "result-mismatch"],
        ),
        (f"```{BARE}```\n```{LEGAL}```\n", ["placement"]),
        (f'[White "Ann"]\n[Black "Bob"]\n[Moves "{BARE}"]', ["unread"]),
        (f'[Opening "{BARE}"]\n1. wS1', []),
        (f"Club games\n{LEGAL}\nA fine one\n{LEGAL}\n", []),
    ],
)
def test_no_row_vanishes(text, found):
    assert [code for game in hivecli.parse(text) for code in codes(game)] == found


@pytest.mark.parametrize(
    ("names", "cells", "result"),
    [
        ("Outcome", "0-1", "black"),
        ("Round", "1-0", None),
        ("Result,Notes", ",1-0", None),
        ("Winner", "Black", "black"),
        ("goal", "3,from Ann", None),
    ],
)
def test_which_column_is_the_result(names, cells, result):
    game = one(f"Game,{names}\n{LEGAL},{cells}\n")
    assert (game.result, game.findings) == (result, [])


@pytest.mark.parametrize(
    ("value", "found"),
    [
        ({"games": [{"game": LEGAL}, {"moves": ["wS1", "bQ wQ-"]}]}, ["ambiguous"]),
        ({"games": [LEGAL, "1. wS1 2. bG1 -wS1"]}, ["ambiguous"]),
        ({"game": {"uhp": WHITE_WINS, "result": "0-1"}}, ["result-mismatch"]),
        ({"game": {"uhp": LEGAL, "other": "wS1 bG1 -wS1"}}, ["unread"]),
        ({"uhp": WHITE_WINS, "tags": {"Result": "0-1"}}, ["result-mismatch"]),
        ({"uhp": WHITE_WINS, "winner": "Black"}, ["result-mismatch"]),
        ({"games": [{"uhp": LEGAL}]}, []),
        *(({key: LEGAL}, []) for key in ("position", "game_type", "tree", "result")),
    ],
)
def test_the_json_around_a_game_string(value, found):
    assert codes(one(json.dumps(value))) == found


@pytest.mark.parametrize(
    ("gap", "label"), [*((gap, "Result: ") for gap in ["   ", ", ", " ", "; ", "\t"]), (", ", "")]
)
def test_several_headers_on_a_line(gap, label):
    game = one([gap.join(["White: Ann Lee", "Black: Bob", f"{label}0-1"]), WON])
    assert (game.tags, codes(game)) == ({"White": "Ann Lee", "Black": "Bob"}, ["result-mismatch"])


def test_tags_within_tags_are_held_to_the_limit_on_nesting():
    nested = '{"tags":' * 100 + "{}" + "}" * 100
    assert codes(one(f'{{"uhp": "{LEGAL}", "tags": {nested}}}')) == ["limit"]


def test_any_number_of_scores_after_the_players():
    game = one("White: Ann" + ", 0-1" * 2000 + "\n1. wS1")
    assert (game.tags, game.result, game.findings) == ({"White": "Ann"}, "black", [])


@pytest.mark.parametrize(
    "text",
    [
        f"[10:01] ann: `{LEGAL}`",
        f"See [the game]({LINK}).",
        f"[game]({LINK})",
        f"It is at {LINK}.",
        f"{LEGAL}\n\nA\n\nB\n",
        "My game:\n```text\n1. wS1\n2. bG1 -wS1\n3. wQ wS1-\n4. bQ -bG1\n```\nThanks for it",
    ],
)
def test_chat_and_markdown(text):
    game = one(text)
    assert (game.findings, len(game.moves)) == ([], 4)


def test_a_result_beside_backticks_is_checked():
    assert codes(one(f"`{WHITE_WINS}` 1-0")) == []
    assert codes(one(f"Black wins: `{WHITE_WINS}`")) == ["result-mismatch"]
    assert one(f"Black: `{LEGAL}`").result is None


@pytest.mark.parametrize(
    "text", [f"Here it is: {LEGAL}", "Some words\n" * 13 + LEGAL, json.dumps([LEGAL]), f"> {LEGAL}"]
)
def test_a_game_string_that_is_not_looked_for_is_named(text):
    (finding,) = one(text).findings
    assert "a game string stands here" in finding.message


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr("a.txt", text)
    return data.getvalue()


@pytest.mark.parametrize("pack", [zipped, lambda text: f"{text}\r\n".encode("utf-16")])
def test_files_that_were_joined_hide_no_game(pack, tmp_path):
    added = zipped(LEGAL) if pack is zipped else f"{ILLEGAL}\r\n".encode()
    (tmp_path / "joined").write_bytes(pack(ILLEGAL if pack is zipped else LEGAL) + added)
    assert [codes(game) for game in hivecli.read(tmp_path / "joined")] == [["unreadable"]]
