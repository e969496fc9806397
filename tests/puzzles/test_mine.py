"""The best puzzles of a game, and puzzles that give each other away."""

from support import SAMPLES, WON, game_string, hive, one, random_table, tree_of

import hivecli
from hivecli.puzzles.overlaps import Overlap, footprint, overlaps

GAMES = list(hivecli.read(SAMPLES / "games.pgn"))


def mined(number, best=None):
    """Each puzzle's ply, goal and key piece."""
    puzzles = hivecli.mine(GAMES[number - 1], (1, 3), last=10, best=best)
    return [(p.end.ply, p.goal, p.solution_line()[0].move.split()[0]) for p in puzzles]


def test_one_win_gives_one_puzzle_and_the_deepest():
    assert mined(6) == [(26, 3, "wB1"), (28, 3, "wG2"), (30, 3, "wG2"), (32, 1, "wG2")]
    assert mined(6, best=9) == [(26, 3, "wB1")]


def test_a_new_win_is_a_new_puzzle_unless_its_key_piece_is_the_same():
    """Black's wins at plies 27 and 33 are by one ant, and the one at 55 by another."""
    game = one(game_string(random_table(0, 70, 0)))

    def plies(best):
        return [puzzle.end.ply for puzzle in hivecli.mine(game, 1, best=best)]

    assert plies(None) == [27, 29, 30, 33, 55, 57]
    assert not game.board(31).has_win(1)
    assert (plies(9), plies(2)) == ([27, 30, 55], [27, 30])


def test_best_must_be_positive():
    result = hive("mine", SAMPLES / "game.txt", "--best", 0)
    assert (result.exit_code, "--best" in result.stderr) == (2, True)


def stages():
    """A win in 3 plies, and the win in 1 that its solution passes through."""
    first = next(hivecli.mine(GAMES[5], 3, last=7))
    second = first.copy()
    second.claim(second.solution_line()[1], 1)
    return first, second


def test_a_puzzle_on_anothers_solution_is_found_however_it_is_numbered():
    first, second = stages()
    other = next(hivecli.mine(GAMES[0], 1, last=1))
    found = overlaps(map(footprint, map(tree_of, [second.detach(), other, first, first])))
    assert found == [Overlap(0, 2, 2), Overlap(0, 3, 2)]
    assert "puzzle 1 lies on the solution of puzzle 3, after 2 plies" in found[0].text()
    assert not overlaps(map(footprint, map(tree_of, [first, other, one(WON)])))


def test_a_solution_that_the_puzzle_does_not_state_counts_too():
    first, second = map(tree_of, stages())
    line = [node.move for node in first.solution_line()]
    first.solution_line()[0].remove()
    assert not overlaps([footprint(first), footprint(second)])
    assert overlaps([footprint(first, line), footprint(second)]) == [Overlap(1, 0, 2)]


def test_a_win_on_the_spot_is_no_defence():
    """In this race each side can surround the other's queen, so the winning move alone holds."""
    game = one(
        r'[Setup "wQ; bQ wQ-; bG1 \wQ; bS1 /wQ; bB1 wQ/; bB2 wQ\; bG2 bQ/; bS2 bQ\; wA1 bG2/; '
        r'bA1 \bG1; bA2 /bS1; white hand none; black hand none; white to move"]'
    )
    assert [len(list(hivecli.mine(game, 1, defend=defend))) for defend in (False, True)] == [1, 0]
