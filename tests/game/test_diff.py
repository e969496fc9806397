import json

import pytest
from support import OPENING, SAMPLES, game_string, hive, one, random_table, turned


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
