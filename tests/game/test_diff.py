import json

import pytest
from support import OPENING, SAMPLES, game_string, hive, one, random_table, turned

import hivecli


@pytest.fixture
def diff(here):
    def run(a, b, *options):
        for name, content in (("a", a), ("b", b)):
            (here / name).write_text(content if isinstance(content, str) else "\n".join(content))
        result = hive("diff", "a", "b", "--format", "json", *options)
        found = json.loads(result.stdout)
        assert result.exit_code == (not found["same"])
        return found

    return run


@pytest.mark.slow
@pytest.mark.parametrize("symmetry", range(12))
@pytest.mark.parametrize("seed", range(4))
def test_a_turned_game_is_the_same_game(diff, seed, symmetry):
    table = random_table(seed, 40, 7)
    a, b = game_string(table), game_string(turned(table, symmetry))
    for options in ([], ["--position"]):
        found = diff(a, b, *options)
        assert (found["same"], found["rotation"], found["mirrored"]) == (
            True,
            symmetry % 6 * 60,
            symmetry >= 6,
        )
        assert diff(a, b, "--exact", *options)["same"] == (symmetry == 0)
    played = table.pop()
    table.push(next(move for move in table.legal_moves() if move != played))
    assert diff(game_string(table), b)["ply"] == len(table.moves)


def test_renumbering_is_the_same_game_but_moving_the_other_bug_is_not(diff):
    a = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wA1 \\wQ;bA1 bQ-;wA2 /wQ;bA2 bA1-;wA1 bA2-"
    b = a.replace("wA1", "wA3")
    assert (diff(a, b)["same"], diff(a, b)["renumbered"]) == (True, {"wA1": "wA3"})
    assert "renumbered (wA1 is wA3)" in hive("diff", "a", "b").stdout
    assert diff(a, b, "--exact")["ply"] == 5
    assert (
        diff(a.replace("wA2 /wQ", "wA2 -wQ"), a.replace("wA2 /wQ", "wA2 -wQ")[:-8] + "wA2 bA2-")[
            "ply"
        ]
        == 9
    )


def test_the_first_difference_with_both_boards(diff):
    found = diff(OPENING, [*OPENING[:4], "wB1 wQ-", "bA1 -bQ"])
    assert (found["relation"], found["ply"], found["moves"]) == (
        "different",
        5,
        ["wA1 wS1/", "wB1 wQ-"],
    )
    lines = hive("diff", "a", "b").stdout.splitlines()
    assert "ply 5: A plays `wA1 wS1/`, B plays `wB1 wQ-`" in lines[0]
    assert lines[2].split() == ["A", "Ply", "5:", "wA1", "wS1/", "B", "Ply", "5:", "wB1", "wQ-"]
    assert sum(line.count("[bG1]") for line in lines) == 2


def test_a_prefix(diff):
    found = diff(OPENING[:4], OPENING)
    assert (found["relation"], found["ply"], found["plies"]) == ("prefix", 5, [4, 6])
    assert hive("diff", "a", "b").stdout.startswith("A is a prefix of B")


def test_a_transposition(diff):
    a = [*OPENING, "wB1 wQ-", "bB1 -bQ"]
    b = [*OPENING[:4], "wB1 wQ-", "bB1 -bQ", *OPENING[4:]]
    assert (diff(a, b)["ply"], diff(a, b)["transposition"]) == (5, [8, 8])
    assert diff(a, b, "--position")["same"]
    assert diff(a, one(b).board().hop(), "--position")["same"]
    assert not diff(a, OPENING, "--position")["same"]
    assert "differs" in hive("diff", "a", "b", "--position").stdout


def test_tags(diff):
    a, b = '[Date "2026.01.02"]\nwS1\n1-0', '[Date "2 January 2026"]\n[White "x"]\nwS1'
    assert diff(a, b)["same"]
    assert diff(a, b, "--tags")["tags"] == {"Result": ["white", None], "White": [None, "x"]}


def test_collections(diff):
    games = hive("convert", SAMPLES / "games.pgn", "--to", "json").stdout.splitlines()
    cut = json.loads(games[2])
    cut |= {"moves": cut["moves"][:5], "result": None}
    found = diff(games[:5], [games[4], games[0], json.dumps(cut), games[6], games[3]])
    assert found["unchanged"] == 3
    assert [[game["game"] for game in found[kind]] for kind in ("removed", "added")] == [[2], [4]]
    assert [(c["a"]["game"], c["b"]["game"], c["relation"]) for c in found["changed"]] == [
        (3, 3, "prefix")
    ]
    assert diff(games, games[::-1], "--tags")["same"]
    assert not diff(games[:1], games[:1] * 2)["same"]


def test_a_puzzles_solution_counts_but_its_position_is_the_one_to_solve(diff):
    text = (SAMPLES / "puzzles/beetle.txt").read_text()
    other = text.replace("2. bG1 bA3-", "2. bB1 bA2-")
    assert diff(text, other)["ply"] == 2
    assert diff(text, other, "--position")["same"]


def test_an_illegal_game_is_never_the_same():
    assert hive("diff", *[SAMPLES / "broken/gate.txt"] * 2).exit_code == 1


GAME = '[White "Ann"]\nwS1\nbS1 wS1-\nwQ -wS1 ! {solid}\n(wQ /wS1 {odd} bQ bS1-)\nbQ bS1-\n1-0\n'
PUZZLE = (SAMPLES / "puzzles/beetle.txt").read_text()
EDITS = [
    ('"Ann"', '"Bob"', "tags", 'White: A has "Ann", B has "Bob".'),
    ("1-0", "", "result", 'Result: A has "white", B has nothing.'),
    ("{solid}", "", "comments", 'Ply 3, comment: only A has "solid".'),
    ("wS1\n", "{Hello}\nwS1\n", "comments", 'At the start, comment: only B has "Hello".'),
    ("!", "?", "annotations", 'Ply 3, annotation: A has "!", B has "?".'),
    (
        "{odd}",
        "{o\x1bd}",
        "comments",
        'Ply 3 in the variation `wQ /wS1`, comment: A has "odd", B has "o\ufffdd".',
    ),
    (
        " bQ bS1-)",
        ")",
        "variations",
        "Ply 4 in the variation `wQ /wS1`, variation: only A has `bQ bS1-`.",
    ),
    (
        "1-0",
        "(bQ bS1/ wA1 -wQ) 1-0",
        "variations",
        "Ply 4, variation: only B has `bQ bS1/; wA1 -wQ`.",
    ),
]


@pytest.mark.parametrize(("old", "new", "kind", "line"), EDITS)
def test_any_other_difference_is_named_and_counts_with_all(diff, old, new, kind, line):
    edited = GAME.replace(old, new, 1)
    found = diff(GAME, edited)
    assert (found["same"], found["other"], found["differences"]) == (True, [kind], [])
    named = f"The records differ in their {kind}: --all shows how."
    assert hive("diff", "a", "b").stdout.splitlines() == ["The same moves.", named]
    assert not diff(GAME, edited, "--all")["same"]
    assert hive("diff", "a", "b", "--all").stdout.splitlines() == ["The same moves.", line]
    assert hivecli.diff(one(GAME), one(edited)).other == [kind]
    assert not hivecli.diff(one(GAME), one(edited), all=True).same

    both = [[one(GAME), one(PUZZLE)], [one(PUZZLE), one(edited)]]
    found = hivecli.diff_collections(*both)
    assert (found["same"], found["unchanged"], found["other"]) == (True, 2, [kind])
    found = hivecli.diff_collections(*both, all=True)
    assert (found["same"], found["unchanged"], len(found["changed"])) == (False, 1, 1)


def test_notes_turn_with_the_board(diff):
    a = "wS1\nbS1 wS1- {reply}\nwQ -wS1 (wQ /wS1 {odd}) (wA1 -wS1)"
    b = "wS1\nbS1 -wS1 {reply}\nwQ wS1- (wQ wS1\\ {odd}) (wA1 wS1-)"
    assert (diff(a, b, "--all")["same"], diff(a, b)["other"]) == (True, [])


@pytest.mark.parametrize("notes", [("{one}", "{two}"), ("(wG1)", "(wA1)")])
def test_the_order_of_notes_counts(notes):
    a, b = ([one(" ".join(["wS1", *order]))] for order in (notes, notes[::-1]))
    [changed] = hivecli.diff_collections(a, b, all=True)["changed"]
    assert [(each["a"], each["b"]) for each in changed["differences"]] == [
        tuple(note[1:-1] for note in notes)
    ]


def test_a_new_theme_shows_both_lists(diff):
    a, b = '[Themes "pin"]\nwS1', '[Themes "pin, gate"]\nwS1'
    assert diff(a, b, "--tags")["tags"] == {"Themes": ["pin", "pin, gate"]}


def test_a_promoted_variation(diff):
    a, b = "wS1\nbS1 wS1- (bG1 wS1-)", "wS1\nbG1 wS1- (bS1 wS1-)"
    assert [(each["a"], each["b"]) for each in diff(a, b, "--all")["differences"]] == [
        ("bG1 wS1-", "bS1 wS1-")
    ]


def test_results_that_contradict_each_other_are_a_difference(diff):
    found = diff(GAME, GAME.replace("1-0", "0-1"))
    assert (found["same"], found["relation"], found["other"]) == (False, "same", ["result"])
    assert found["tags"] == {"Result": ["white", "black"]}
    assert diff(GAME, GAME.replace("1-0", "0-1"), "--position")["same"]


def test_goals_that_contradict_each_other_are_a_difference(diff):
    assert not diff(PUZZLE, PUZZLE.replace('WinIn "2"', 'WinIn "3"'))["same"]
    assert hive("diff", "a", "b").stdout == 'The same moves.\nWinIn: A has "2", B has "3".\n'
    puzzle, played = one(PUZZLE), one(PUZZLE)
    played.goal = None
    assert (hivecli.diff(puzzle, played).same, hivecli.diff(puzzle, played).other[-2:]) == (
        True,
        ["result", "claim"],
    )
    played.claim(played.root.children[0].children[0], 3)
    assert hivecli.diff(puzzle, played).tags["WinIn"] == ("2 after ply 0", "2 after ply 2")


def test_a_collection_names_the_games_that_are_only_alike(diff):
    draw = GAME.replace("1-0", "1/2-1/2")
    assert diff([GAME, draw], [draw.replace("Ann", "Bob"), GAME.replace("!", "")])["same"]
    assert hive("diff", "a", "b").stdout.splitlines() == [
        "alike, but for the annotations: a, game 1 (Ann v ?) -> b, game 2 (Ann v ?)",
        "alike, but for the tags: a, game 2 (Ann v ?) -> b, game 1 (Bob v ?)",
        "0 the same, 2 alike, 0 changed, 0 removed, 0 added. "
        "--all shows how those that are alike differ.",
    ]
    assert len(diff([GAME, GAME], [GAME, draw])["changed"]) == 1


def test_clock_times_are_annotations(diff):
    timed = (SAMPLES / "game.sgf").read_text().replace(" Done]", " Done]TM[7]", 1)
    sides = [[one(timed)], [one(timed.replace("TM[7]", "TM[8]"))]]
    assert hivecli.diff_collections(*sides)["other"] == ["annotations"]
    assert hivecli.diff(*sides[0], *sides[1]).uncounted == ["clock times"]
