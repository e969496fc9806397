"""Writes UHP game strings, and links that open them on hivegame.com."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hivecli.diagnostics.findings import HiveError
from hivecli.formats.hop.write import hop_of
from hivecli.formats.notation import turn_name
from hivecli.formats.results import RESULT_WORDS
from hivecli.formats.view import require_white_start

if TYPE_CHECKING:
    from hivecli.game.model.tree import GameTree

_NO_POSITION = "a UHP game string cannot start from a position; use text, pgn, json or hop"


ANALYSIS_BOARD = "https://hivegame.com/analysis"


def _game_string(game: GameTree) -> str:
    require_white_start(game, "a UHP game string")
    moves = [node.move for node in game.main_line()]
    turn = turn_name(game.history) if moves else "White[1]"
    return ";".join([game.game_type, _state(game), turn, *moves])


def _state(game: GameTree) -> str:
    """The state of the board, as engines give it. But a result that was read from here stays."""
    return RESULT_WORDS[game.result] if game.result and game.origin.result_in_state else game.state


def write(game: GameTree) -> str:
    if game.has_setup:
        raise HiveError(_NO_POSITION)
    if not game.goal:
        return _game_string(game) + "\n"
    goal = f"defend {game.goal}" if game.defends else game.goal
    solution = ";".join(node.move for node in game.solution_line())
    return f"{_game_string(game)}\t{goal}\t{solution}".rstrip() + "\n"


def write_link(game: GameTree) -> str:
    """A link that opens the game on hivegame.com. From a set-up, it has the last position."""
    name, value = ("hop", hop_of(game.history)) if game.has_setup else ("uhp", _game_string(game))
    encoded = re.sub(r"[^A-Za-z0-9-]", lambda character: f"%{ord(character[0]):02X}", value)
    return f"{ANALYSIS_BOARD}?{name}={encoded}\n"
