"""A talk with a UHP engine. Each `newgame` is one game, as the engine last echoed it."""

import re

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.guess.likeness import is_a_mistyped_ending, is_a_mistyped_move
from hivecli.formats.record import Record
from hivecli.formats.syntax.parser import MORE, grammar
from hivecli.formats.syntax.plies import check_items
from hivecli.formats.uhp.read import read_string
from hivecli.rules.pieces import BASE

_LINE = re.compile(r"[ \t]*+(?:[<>$]++ *+)?(?P<words>(?P<verb>[a-z]++(?!\S))?[^\n]*+)\n?")
_CHANGES = ("newgame", "play", "pass", "undo")  # the engine answers these with the game string
_QUESTIONS = ("validmoves", "bestmove", "info", "options", "help", "perft")
_REFUSALS = ("invalidmove", "err")
_OTHER_TALK = ("ok", "id", "quit", "exit")


def _verb(line: str) -> str:
    found = _LINE.match(line)
    return found["verb"] or "" if found else ""


def new_game(line: str) -> bool:
    return "newgame" in line and _verb(line) == "newgame"


def is_talk(line: str) -> bool:
    """Whether a line outside any `newgame` is a command or an answer that holds no game."""
    words = line.strip()
    is_a_greeting = re.fullmatch(r"id [\w .-]+|(?:(?:Mosquito|Ladybug|Pillbug);?)+", words[:200])
    return words in ("ok", "quit", "exit", *_QUESTIONS) or is_a_greeting is not None


def _is_a_game_string(words: str) -> bool:
    return grammar("uhp").pattern("<GAME_TYPE> *;").match(words) is not None


def end_of_game(text: str, start: int, final: bool) -> int:
    """`start` is just after a `newgame`. A game string that no command asked for is a new game."""
    asked = True
    for line in _LINE.finditer(text, start):
        is_an_echo = _is_a_game_string(line["words"])
        if line["verb"] == "newgame" or (is_an_echo and not asked):
            return line.start()
        asked = line["verb"] in _CHANGES or (asked and not is_an_echo)
    return len(text) if final else MORE


def read(record: Record, text: str, start: int) -> None:
    """Commands after the last echo are carried out here, since no engine has answered them."""
    string = given = (start, start)
    pending: list[re.Match[str]] = []
    answering = wrapped = False
    for count, line in enumerate(_LINE.finditer(text, start)):
        check_items(count, line.start())
        verb, words = line["verb"], line["words"].strip()
        if verb == "newgame":
            string = given = (line.end("verb"), line.end("words"))
        elif _is_a_game_string(words):
            if string == given and not pending:
                _check_echo(text, given, line)
            string, pending = line.span("words"), []
        elif verb in _CHANGES and not (answering and verb == "pass"):
            pending.append(line)
        elif verb in _REFUSALS:
            pending = pending[:-1]
        elif wrapped and not answering and is_a_mistyped_move(words):
            string = (string[0], line.end("words"))
        elif not (answering or verb in _QUESTIONS or verb in _OTHER_TALK or words[:1] == "#"):
            if is_a_mistyped_move(words) or is_a_mistyped_ending(words):
                message = f"expected an engine's command or answer, but found {quoted(words)}"
                raise ReadError(message, line.span("words"))
            if words:
                record.not_kept("the other lines of the transcript")
        answering = verb in _QUESTIONS or (answering and verb not in ("ok", "play", "undo"))
        wrapped = string[1] == line.end("words")
    if text[string[0] : string[1]].strip():
        read_string(record, text, *string, record.moves)
    else:
        record.game_type = BASE
    for command in pending:
        _carry_out(record, text, command)


def _check_echo(text: str, given: tuple[int, int], echo: re.Match[str]) -> None:
    asked, answer = Record(), Record()
    if ";" in text[given[0] : given[1]]:
        read_string(asked, text, *given, asked.moves)
        read_string(answer, text, *echo.span("words"), answer.moves)
        if [move.piece for move in asked.moves] != [move.piece for move in answer.moves]:
            message = "this could mean two games: it is not the game that `newgame` was given"
            raise header_error(message, echo.span("words"), "ambiguous")


def _carry_out(record: Record, text: str, command: re.Match[str]) -> None:
    record.state = record.turn = ""
    if command["verb"] == "undo":
        count = command["words"].removeprefix("undo").strip() or "1"
        if not (count.isdecimal() and len(count) < 6 and 0 < int(count) <= len(record.moves)):
            raise ReadError("expected a number of moves that can be undone", command.span("words"))
        del record.moves[-int(count) :]
    else:
        start = command.end("verb") if command["verb"] == "play" else command.start("verb")
        read_string(record, text, start, command.end("words"), record.moves)
