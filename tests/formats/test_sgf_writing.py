"""What an SGF that `hive` writes must mean, here and to other programs."""

import re

import pytest
from support import OPENING, one
from support.records import CLOCKED


def test_sgf_onto_sgf_keeps_the_clock_of_each_move_and_of_the_ending():
    written = one(CLOCKED).copy().write("sgf")
    assert re.findall(r"\[\d+ (\w+).*TM\[(\d+)\]", written) == [
        *(("Move", "10"), ("Done", "11"), ("Move", "20"), ("Done", "21"), ("Done", "31"))
    ]
    assert one(written).write("sgf") == written
    with pytest.warns(UserWarning, match="clock"):
        one(CLOCKED).write("pgn")


@pytest.mark.parametrize(
    ("white", "black", "result", "sentence"),
    [
        ("ann", "joanna", "0-1", "BlackWins"),
        ("joanna", "ann", "0-1", "Game won by ann"),
        ("joanna", "ann", "1-0", "Game won by joanna"),
        ("a", "joanna", "0-1", "0-1"),
        ("me", "you", "1/2-1/2", "Draw"),
    ],
)
def test_the_result_never_names_the_wrong_player_first(white, black, result, sentence):
    game = one([f'[White "{white}"]', f'[Black "{black}"]', *OPENING, result])
    written = game.write("sgf")
    assert f"RE[{sentence}]" in written
    assert (one(written).result, one(written).tags) == (game.result, game.tags)


def test_black_may_start_from_a_position_by_throwing_a_white_piece():
    game = one('[White "Ann"]\n[Position "Aq+b-p+Q3=M!,b"]\n1. wQ bQ-\n2. wP wQ\\')
    again = one(game.write("sgf"))
    assert (again.findings, again.moves, again.tags) == ([], game.moves, game.tags)
