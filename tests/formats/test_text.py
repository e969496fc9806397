"""The dialects of text and PGN, and where one game ends and the next starts."""

import itertools

import pytest
from support import OPENING, SAMPLES, WON, one
from support.records import NUMBERED, SPELLINGS

import hivecli
from hivecli.collection import entries
from hivecli.formats.dates import parse_date

GAME_STRINGS = [
    ";".join(OPENING),
    "Base;InProgress;White[4];" + ";".join(OPENING),
    "base; inprogress; white[4]; " + "; ".join(OPENING) + ";",
    "Some games\n\n# a remark\nBase;" + ";".join(OPENING) + "\n# the end",
    '"Base;InProgress;White[4];' + ";".join(OPENING) + '",,',
]


@pytest.mark.parametrize("text", [*SPELLINGS.values(), *GAME_STRINGS], ids=[*SPELLINGS, *"abcde"])
def test_a_spelling(text):
    game = one(text)
    assert (game.findings, game.moves, game.game_type) == ([], OPENING, "Base")


@pytest.mark.slow
def test_any_two_spellings_in_one_file_are_two_games():
    for (a, first), (b, second) in itertools.product(SPELLINGS.items(), repeat=2):
        games = hivecli.parse(f"{first}\n\n{second}\n")
        assert [(game.findings, game.moves) for game in games] == [([], OPENING)] * 2, (a, b)


@pytest.mark.parametrize(
    "first", ["1. wS1\n2. bX1 -wS1", "1. wS1 {unclosed\n2. bG1 -wS1", "1. wS1 (1. wG1"]
)
@pytest.mark.parametrize("second", ["plain", "numbered", "tags", "title", "comments"])
def test_a_broken_game_does_not_hide_the_next(first, second):
    games = hivecli.parse(f"{first}\n\n{SPELLINGS[second]}")
    assert [game.status for game in games] == ["invalid", "valid"]


def test_titles_and_tags_stay_with_their_games():
    text = f"Game 1\n{NUMBERED}\nResult: 1-0\n\nGame 2\nWhite: two\n{NUMBERED}\n0-1\n"
    text += '[White "three"]\n\n[White "four"]\n\n1. wS1'
    found = [(g.comments, g.tags.get("White"), g.result, len(g.moves)) for g in hivecli.parse(text)]
    assert found == [
        (["Game 1"], None, "white", 6),
        (["Game 2"], "two", "black", 6),
        ([], "three", None, 0),
        ([], "four", None, 1),
    ]


@pytest.mark.parametrize("name", ["game.txt", "games.uhp", "game.sgf", "game.json", "position.hop"])
def test_a_record_pasted_in_a_markdown_fence(name):
    games = hivecli.parse(f"```text\n{(SAMPLES / name).read_text()}```\n")
    assert [g.write("json") for g in games] == [
        g.write("json") for g in hivecli.read(SAMPLES / name)
    ]


@pytest.mark.parametrize(
    ("row", "goal"),
    [
        ('"{}";3;"wQ wS1-"', 3),
        ("{}\t3.0\twQ wS1-", 3),
        ("{},3,wQ wS1-", 3),
        ("{}\t#N/A\twQ wS1-", None),
    ],
)
def test_a_puzzle_list_from_a_spreadsheet(row, goal):
    game = one(row.format("Base;InProgress;White[2];wS1;bG1 -wS1"))
    assert (game.goal, game.is_valid) == (goal, goal is not None)


def test_a_move_that_lost_its_place_does_not_start_a_game():
    assert one([*OPENING[:4], "wA1", "bA1 wA1-"]).findings[0].line == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["games.pgn", "games.uhp", "game.sgf", "game.json", "position.hop"]
)
def test_games_are_cut_the_same_wherever_the_blocks_fall(name):
    text = ((SAMPLES / name).read_text() + "\n") * 300
    whole = list(entries.entries([("x", iter([text]))]))
    blocks = (text[at : at + 997] for at in range(0, len(text), 997))
    assert list(entries.entries([("x", blocks)])) == whole
    assert len(whole) == 300 * len(list(hivecli.read(SAMPLES / name)))


def test_lines_and_columns_count_from_the_start_of_the_file():
    games = hivecli.parse(f"{WON}\n1. wS1,  bG1 wS1")
    assert [(f.line, f.column) for f in games[1].findings] == [(29, 10)]


@pytest.mark.parametrize("mark", [";", " #"])
def test_a_move_after_a_semicolon_or_a_hash_is_not_a_remark(mark):
    game = one([*OPENING, "wB1 wQ-", f"bB1 -bQ{mark} 9. wB1 wQ {{nice}}"])
    assert game.moves[-1] == "wB1 wQ"


def test_on_top_in_a_line_of_several_moves():
    assert one("wB1 bB1 wB1- wQ -wB1 bQ bB1- wQ \\wB1 bQ bB1/ wQ -wB1").status == "valid"
    moves = "wS1 bS1 wS1- wQ -wS1 bQ bS1- wB1 -wQ bB1 bQ- wB1 wQ bB1 bQ. wB1 wS1 bB1 \\bB1"
    assert one(moves).moves[6:] == ["wB1 wQ", "bB1 bQ", "wB1 wS1", "bB1 bS1/"]


@pytest.mark.parametrize(
    ("raw", "value"),
    [
        (r"a \"b\" c", 'a "b" c'),
        ('a "b" c', 'a "b" c'),
        ("bS1\\", "bS1\\"),
        (r"\wQ", r"\wQ"),
        ("a]b", "a]b"),
    ],
)
def test_tag_values_with_and_without_escapes(raw, value):
    assert one(f'[Event "{raw}"]\nwS1').tags == {"Event": value}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2020.03.28",
            "2020-03-28",
            "2020/3/28",
            "20200328",
            "28.03.2020",
            "28/03/2020",
            "3/28/2020",
        ),
        *(
            "28 March 2020",
            "March 28, 2020",
            "28. März 2020",
            "mardi 28 mars 2020",
            "28 марта 2020",
        ),
        *(
            "Sat Mar 28 20:59:12 AST 2020",
            "Sat Mar 28 20:59:12 GMT+02:00 2020",
            "28-Mar-2020_16:10:56",
        ),
        *("2020-03-28T10:00:00Z", "28th March 2020", "2020年3月28日", "28 de marzo de 2020"),
    ],
)
def test_date_spellings(text):
    assert one(f'[Date "{text}"]\nwS1').tags["Date"] == "2020.03.28"


@pytest.mark.parametrize(
    "text",
    [
        *("01/02/2024", "2024.??.??", "31 February 2020", "3/28/20", "soon"),
        *("3 marraskuuta 2024", "Marathon 5, 2024", "Junior 2 2024", "2 jui 2024"),
    ],
)
def test_an_unclear_date_is_kept_and_not_guessed(text):
    assert parse_date(text) is None
    assert one(f'[Date "{text}"]\nwS1').tags["Date"] == text


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ('[GameType "Base+X"]\nwS1', "invalid"),
        ("Bose;InProgress;Black[1];wS1", "invalid"),
        ('[GameType "Ultimate"]', "unsupported"),
    ],
)
def test_an_unknown_game_type(text, status):
    assert one(text).status == status
