"""The marks of `hive annotate`, against their definitions played out move by move."""

import pytest
from support import SAMPLES, WON, hive, objects, one

import hivecli

GAMES = list(hivecli.read(SAMPLES / "games.pgn"))


def marks_by_definition(game, ply, plies):
    board, played = game.board(ply - 1), game.moves[ply - 1]
    mover, legal = board.turn, board.legal_moves()
    winning = {line[0] for line in board.solve(plies)}
    holding = set()
    for move in legal:
        board.push(move)
        if board.is_over:
            if board.state in ("Draw", f"{mover.title()}Wins"):
                holding.add(move)
        elif not board.solve(plies):
            holding.add(move)
        board.pop()
    found = {}
    if winning and played not in winning:
        found["missed-win"] = winning
    if holding and played not in holding:
        found["blunder"] = holding
    if len(legal) > 1 and {played} in (winning, holding):
        found["only-move"] = {played}
    return found


@pytest.mark.slow
def test_marks_are_what_their_definitions_say():
    kinds = set()
    for game in GAMES:
        marks = hivecli.annotate(game.copy(), 3).marks
        for ply in range(max(len(game.moves) - 14, 1), len(game.moves) + 1):
            found = {mark.kind: set(mark.moves) for mark in marks if mark.ply == ply}
            assert found == marks_by_definition(game, ply, 3), (game.number, ply)
            kinds |= set(found)
    assert kinds == {"missed-win", "blunder", "only-move"}


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "pgn", "sgf", "json"])
def test_a_second_run_changes_nothing(format):
    once = hive("annotate", SAMPLES / "games.pgn", "--plies", 3, "--to", format).stdout
    assert once != hive("convert", SAMPLES / "games.pgn", "--to", format).stdout
    assert hive("annotate", "-", "--plies", 3, "--to", format, input=once).stdout == once


def test_the_authors_notes_are_kept():
    game = one(WON)
    for node in game.main_line():
        node.annotation, node.comments = "$14", ["mine"]
    assert hivecli.annotate(game, 3).marks
    assert all("$14" in n.annotation and n.comments[0] == "mine" for n in game.main_line())


def test_positions_given_up_are_counted():
    options = ("annotate", SAMPLES / "game.txt", "--plies", 7, "--node-limit", 1)
    (game,) = objects(hive(*options, "--format", "json"))
    assert game["undecided"]
    assert "27 positions left undecided" in hive(*options, "--summary").stderr
