"""UHP game strings, and the puzzle lists that are made of them."""

import re
from typing import Final

from hivecli.diagnostics.findings import HiveError, ReadError
from hivecli.formats.notation import move_text
from hivecli.formats.record import Record
from hivecli.formats.syntax.parser import tokens
from hivecli.formats.syntax.plies import check_plies, read_plies
from hivecli.formats.syntax.tables import pattern, unit_pattern
from hivecli.formats.tags import parse_game_type, set_goal
from hivecli.formats.text.split import MORE
from hivecli.rules.pieces import GAME_TYPE_NAMES


def end_of_game(text: str, start: int, final: bool) -> int:
    """A game is a line. Remarks and titles go with the game below them, or with the last one."""
    end = MORE
    while start < len(text):
        stop = text.find("\n", start) + 1 or len(text)
        if _holds_a_game(text[start:stop], end == MORE):
            if end != MORE:
                return end
            end = stop
        start = stop
    return len(text) if final else MORE


def _holds_a_game(line: str, may_be_title: bool) -> bool:
    if line.startswith("Base"):
        return True
    line = line.strip(' \t\n;,"\u00a0\ufeff\x1a')
    if not line or line.startswith("#"):
        return False
    if not may_be_title or re.match(r"(?i)base|[wb]\w\w?\b", line):
        return True
    return pattern("uhp", "TITLE").fullmatch(line) is None


def read(text: str) -> Record:
    record = Record()
    line = record.moves
    try:
        for kind, start, end in tokens("uhp", text):
            if kind == "PLIES":
                read_plies(unit_pattern("uhp", "PLIES"), text, start, end, line)
                check_plies(len(record.moves) + len(record.solution), start)
            elif kind == "GAME_TYPE":
                record.game_type = parse_game_type(text[start:end], (start, end))
            elif kind == "STATE":
                record.state, record.state_span = text[start:end], (start, end)
            elif kind == "TURN":
                record.turn, record.turn_span = text[start:end], (start, end)
            elif kind == "GOAL":
                set_goal(record, int(text[start:end].partition(".")[0]), (start, end))
                line = record.solution
            elif comment := text[start:end].lstrip("#").strip():
                record.comments.append(comment)
    except ReadError as error:
        record.error = error
    return record


_NO_POSITION: Final = "a UHP game string cannot start from a position; use text, pgn, json or hop"


def write(record: Record) -> str:
    if record.setup is not None:
        raise HiveError(_NO_POSITION)
    fields = [GAME_TYPE_NAMES[record.game_type], record.state, record.turn]
    game = ";".join(fields + [move_text(move) for move in record.moves])
    if record.goal:
        solution = ";".join([move_text(move) for move in record.solution])
        game = f"{game}\t{record.goal}\t{solution}".rstrip()
    return game + "\n"
