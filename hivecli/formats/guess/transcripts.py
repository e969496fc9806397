"""Reads a talk with a UHP engine. Each `newgame` is one game, as the engine last echoed it."""

import re

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.guess.likeness import is_a_mistyped_ending, is_a_mistyped_move
from hivecli.formats.record import REFUSALS, Exchange, Record
from hivecli.formats.syntax.parser import MORE, grammar
from hivecli.formats.syntax.plies import check_items
from hivecli.formats.uhp import read_string
from hivecli.rules.pieces import BASE, WITH_LADYBUG, WITH_MOSQUITO, WITH_PILLBUG

TALK = "the engine's commands and answers"

_PROMPT = r"[ \t]*+(?:[<>$]++ *+)?"
_ECHO = r"(?i:base)[^\s;]*+ *+;"
# The answer to `help` or `licenses` is free text up to its `ok`, and holds no commands. In a log
# that has no answers, there is no `ok`, or the echo of a game comes first.
_HELP = (
    rf"(?i:help|licenses|\?)(?!\S).*+\n(?:(?!{_PROMPT}{_ECHO}).*+\n){{0,400}}?"
    rf"(?={_PROMPT}ok *+(?:\n|\Z))"
)
_HELP_TEXT = re.compile(_PROMPT + _HELP)
_LINE = re.compile(
    rf"{_PROMPT}(?P<help>{_HELP})|{_PROMPT}(?P<words>(?P<verb>[A-Za-z]++(?!\S))?.*+)\n?"
)
_CHANGES = ("newgame", "play", "pass", "undo")  # the engine answers these with the game string
_QUESTIONS = ("validmoves", "bestmove", "info", "options", "help", "licenses", "perft", "pv")
_FAREWELLS = ("quit", "exit")
_EXPANSIONS = {"Mosquito": WITH_MOSQUITO, "Ladybug": WITH_LADYBUG, "Pillbug": WITH_PILLBUG}
_OFFER = rf"(?:(?:{'|'.join(_EXPANSIONS)});?)+"
_GREETING = rf"(?m)^{_PROMPT}id .*+\n{_PROMPT}({_OFFER})?"
# What an engine says of itself: its name, its expansions and its options.
_ABOUT = rf"id [\w .+-]+|{_OFFER}|options [gs]et [\w .-]+|\w+;(?:bool|int|double|enum);[\w;.-]+"


def _verb(line: re.Match[str]) -> str:
    """The first word of a line, in lower case, since Mzinga takes a command in any."""
    return "help" if line["help"] else (line["verb"] or "").lower()


def new_game(line: str) -> bool:
    found = _LINE.match(line) if "newgame" in line.lower() else None
    return found is not None and _verb(found) == "newgame"


def end_of_help(text: str, at: int) -> int:
    """Where the `help` command at this place ends, with its text. 0 if there is none."""
    found = _HELP_TEXT.match(text, at)
    return found.end() if found else 0


def is_talk(words: str) -> bool:
    """Whether text outside any `newgame` is a command or an answer that holds no game."""
    if words.lower() in ("ok", *_FAREWELLS, *_QUESTIONS) or re.fullmatch(_ABOUT, words[:200]):
        return True
    return "\n" in words and end_of_help(words + "\nok", 0) > 0


def greeting_in(text: str) -> str:
    """The last greeting of an engine, as `id` and the expansions that it offers. Empty if none."""
    offers = re.findall(_GREETING, text) if "id " in text else []
    return "id " + offers[-1].replace(";", " ") if offers else ""


def is_a_greeting(heading: str) -> bool:
    return heading.startswith("id ")


def _is_an_echo(words: str) -> bool:
    return grammar("uhp").pattern("<GAME_TYPE> *;").match(words) is not None


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the game ends whose `newgame` is just before `start`.

    That is at the next `newgame`, or at a game string that no command asked for.
    """
    asked = True
    for line in _LINE.finditer(text, start):
        is_an_echo = _is_an_echo(line["words"] or "")
        if _verb(line) == "newgame" or (is_an_echo and not asked):
            return line.start()
        asked = _verb(line) in _CHANGES or (asked and not is_an_echo)
    return len(text) if final else MORE


def _take_exchanges(record: Record, text: str, start: int) -> None:
    exchanges = record.exchanges
    stray = None  # words after a command, which are its answer if nothing better comes before `ok`
    for count, line in enumerate(_LINE.finditer(text, start)):
        check_items(count, line.start())
        if line["help"]:
            exchanges.append(Exchange("help", line.span("help"), line.span("help")))
            continue
        verb, words, span = _verb(line), line["words"].strip(), line.span("words")
        last = exchanges[-1] if exchanges else Exchange("", span, span)
        is_asked = last.command in _QUESTIONS and not last.closed
        if verb in (*_CHANGES, *_QUESTIONS, *_FAREWELLS) and not (is_asked and verb == "pass"):
            argument = span if verb == "pass" else (line.end("verb"), span[1])
            exchanges.append(Exchange(verb, span, argument))
            stray = None
        elif line["verb"] == "ok":
            if stray and not (last.has_an_answer() or last.closed):
                last.answer = stray
            last.close(span[0])
        elif words[:1] == "#":
            record.comments += filter(None, [words.lstrip("# ")])
        elif _is_an_echo(words):
            change = next(one for one in reversed(exchanges) if one.command in _CHANGES)
            change.answer = span
        elif verb in REFUSALS and not text[slice(*last.answer)]:
            last.answer = span
        elif words and (is_asked or (last.answer[1] + 1 == span[0] and is_a_mistyped_move(words))):
            # An answer, or its next line: `wA1 -bQ;wA1 bQ/` after `validmoves`.
            last.answer = last.answer[0] if last.has_an_answer() else span[0], span[1]
        elif last.argument[1] + 1 == span[0] and last.command == "newgame" and ";" in words:
            last.argument = last.argument[0], span[1]  # wrapped
        elif verb not in REFUSALS and (is_a_mistyped_move(words) or is_a_mistyped_ending(words)):
            message = f"expected an engine's command or answer, but found {quoted(words)}"
            raise ReadError(message, span)
        elif words and last.command in _CHANGES:
            stray = span


def read(record: Record, text: str, start: int, greeting: str) -> None:
    """Read the game whose `newgame` is at `start`. `greeting` is the last one in earlier games.

    Commands after the last echo are carried out here, since no engine has answered them.
    """
    record.not_kept(TALK)
    greeting = greeting_in(text[:start]) or greeting
    record.offered = sum(bit for name, bit in _EXPANSIONS.items() if name in greeting)
    _take_exchanges(record, text, start)
    string = record.exchanges[0].argument
    pending: list[Exchange] = []
    for exchange in record.exchanges:
        answer = text[slice(*exchange.answer)]
        if exchange.command in _CHANGES and _is_an_echo(answer):
            if exchange.command == "newgame":
                _check_echo(text, string, exchange.answer)
            string, pending = exchange.answer, []
        elif exchange.command in _CHANGES[1:] and not answer.lower().startswith(REFUSALS):
            pending.append(exchange)
    if text[slice(*string)].strip():
        read_string(record, text, *string, record.moves)
    else:
        record.game_type = BASE
    for command in pending:
        _carry_out(record, text, command)


def _check_echo(text: str, given: Span, echo: Span) -> None:
    asked, answer = Record(), Record()
    if ";" in text[slice(*given)]:
        read_string(asked, text, *given, asked.moves)
        read_string(answer, text, *echo, answer.moves)
        if [move.piece for move in asked.moves] != [move.piece for move in answer.moves]:
            message = "this could mean two games: it is not the game that `newgame` was given"
            raise header_error(message, echo, "ambiguous")


def _carry_out(record: Record, text: str, command: Exchange) -> None:
    record.state = record.turn = ""
    if command.command != "undo":
        read_string(record, text, *command.argument, record.moves)
        return
    count = text[slice(*command.argument)].strip() or "1"
    if not (count.isdecimal() and len(count) < 6 and 0 < int(count) <= len(record.moves)):
        span = command.argument[0] - len("undo"), command.argument[1]
        raise ReadError("expected a number of moves that can be undone", span)
    del record.moves[-int(count) :]
