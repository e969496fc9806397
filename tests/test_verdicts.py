"""Each verdict at its edge, in positions small enough for the plain prover to give the answer."""

import pytest
from oracle import winning_moves
from support import codes, hive, one

import hivecli
from hivecli.formats.notation import spell

NO_HANDS = "white hand none; black hand none"
# White fills the last gap with the beetle or with the grasshopper.
TWO_KEYS = (
    r"wS1; wG1 wS1-; bS2 -wS1; bQ \wS1; bA2 wS1/; wA2 \bS2; bS1 \bQ; wQ -wA2; bG1 \wA2; wB1 bQ; "
    f"bB2 bS2; last bA2; {NO_HANDS}"
)


def puzzle(setup, goal, solution=""):
    return f'[Setup "{setup}"]\n[{goal}]\n\n{solution}\n'


def position_after(setup, moves=""):
    return one(f'[Setup "{setup}"]\n{moves}').history.position.copy()


def plain_wins(setup, plies, moves=""):
    position = position_after(setup, moves)
    return {spell(position, move): n for move, n in winning_moves(position, plies).items()}


@pytest.mark.parametrize(
    ("solution", "verdict"),
    [
        ("wB1 bS1-", "second-solution"),
        ("wG1 bS1-", "second-solution"),
        ("wB1 bS1- (wG1 bS1-?)", "second-solution"),
        ("", "second-solution"),
        ("wB1 bS1- (wG1 bS1-)", "proved"),
    ],
)
def test_a_puzzle_with_two_keys_must_list_both(solution, verdict):
    assert plain_wins(TWO_KEYS, 1) == {"wB1 bS1-": 1, "wG1 bS1-": 1}
    assert one(puzzle(TWO_KEYS, 'WinIn "1"', solution)).verify().verdict == verdict


@pytest.mark.parametrize("tags", ['[White "Ann"]\n\n', "White: Ann\n\n"])
@pytest.mark.parametrize("moves", ["1. wS1\n2. bG1 -wS1\n1. wA1\n", "wS1 bG1 -wS1\nwA1 bQ -wA1\n"])
def test_a_move_with_no_place_does_not_cut_a_tagged_game_into_two_valid_ones(tags, moves):
    """Only in a file of bare moves may a game start straight under the one before."""
    assert [codes(game) for game in hivecli.parse(moves)] == [[], []]
    assert [codes(game) for game in hivecli.parse(tags + moves)] == [["syntax"]]
    assert hive("validate", "-", input=tags + moves).exit_code == 1
