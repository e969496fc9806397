"""Reads JSON, one object a game. Each object is known by its keys."""

import json
import re
from typing import Any

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.formats.json import hivegame, own
from hivecli.formats.json.fields import Fields, Object, strings_in
from hivecli.formats.record import Record
from hivecli.formats.syntax.parser import MORE
from hivecli.formats.syntax.plies import check_depth, names_a_move
from hivecli.formats.tags import tag_for, winner_in
from hivecli.formats.text.read import read_moves
from hivecli.formats.uhp import is_a_game_string

_BETWEEN_GAMES = " \t\n,[]\ufeff"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_BRACE = rf'(?:[^"{{}}]++|{_STRING}){{1,99}}|([{{}}])'
# hivegame.com's API wraps a list of games: {"success": true, "data": {"games": [
_OTHER_FIELDS = rf"(?:\s*+{_STRING}\s*+:\s*+(?:{_STRING}|[\w.-]++)\s*+,)*+\s*+"
_ENVELOPE = rf'\s*+\{{{_OTHER_FIELDS}"data"\s*+:\s*+\{{{_OTHER_FIELDS}"games"\s*+:\s*+\['
_MOST_VALUES = 400_000


def recognises(lines: list[str]) -> bool:
    start = "".join([line for line in lines if line[:2] != "//"])
    if start.startswith(("{", "[")) and re.match(r'\[?\s*(?:\{\s*"[^"]*"\s*:|\])', start[:200]):
        return True
    has_objects = "{" in start and lines[0][0] != "["
    return has_objects and any(line.startswith(('{"format"', '{"moves"')) for line in lines)


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the next game's object starts. One that starts a line ends a broken game too."""
    envelope = re.compile(_ENVELOPE).match(text, start)
    depth = 0
    closed = MORE
    opened = False
    for found in re.compile(_BRACE).finditer(text, envelope.end() if envelope else start):
        at = found.start()
        if found[1] == "{":
            # What follows the last game in an envelope is the envelope's, until that has closed.
            trailing = (
                closed != MORE and depth > -2 and re.compile(r"\s*\]\s*[,}]").match(text, closed)
            )
            if opened and ((depth <= 0 and not trailing) or text.startswith('\n{"format"', at - 1)):
                return at
            depth, opened = depth + 1, True
        elif found[1] == "}":
            depth -= 1
            closed = at + 1 if depth == 0 and closed == MORE else closed
    return len(text) if final else MORE


def read(text: str) -> Record:
    envelope = re.match(_ENVELOPE, text)
    start = envelope.end() if envelope else 0
    fields = Fields(text, len(text) - len(text[start:].lstrip(_BETWEEN_GAMES)))
    try:
        _read_object(fields, fields.typed(_decode(fields), dict, "a game"))
    except ReadError as error:
        fields.record.error = error
    fields.tags.finish(read_moves)
    return fields.record


def _read_object(fields: Fields, game: Object) -> None:
    answer = game.get("data")
    if isinstance(answer, dict) and isinstance(answer.get("game"), dict) and "moves" not in game:
        game = answer["game"]  # as hivegame.com's API wraps one game
    has_a_tree = not isinstance(game.get("tree", ""), str)
    if game.get("format") == hivegame.ANALYSIS or (has_a_tree and "moves" not in game):
        hivegame.read_analysis(fields, game)
    elif "kind" in game and "moves" not in game:
        hivegame.read_puzzle(fields, game)
    elif "history" in game and isinstance(game.get("moves", {}), dict):  # a map of legal moves
        hivegame.read_game(fields, game)
    elif game.get("format", own.FORMAT) == own.FORMAT and isinstance(game.get("moves"), list):
        own.read(fields, game)
    elif strings := list(filter(is_a_game_string, strings_in(game))):
        _read_a_string(fields, game, *strings[:2])
    elif game.get("format", own.FORMAT) == own.FORMAT and "moves" in game:
        own.read(fields, game)
    else:
        message = 'this JSON is not a Hive game: expected an object with "moves"'
        raise header_error(message, fields.span, "not-hive")


def _read_a_string(fields: Fields, value: Any, string: str, second: str = "") -> None:
    """Read a game string inside JSON. The other values of the objects around it may be tags."""
    if second:
        raise _two_games("this object", "it has more than one game string", fields.span_of(second))
    fields.history(string)
    depth = 0
    while value != string:
        check_depth(depth, fields.at)
        items: dict[Any, Any] = value if isinstance(value, dict) else dict(enumerate(value))
        inner = next(key for key in items if string in strings_in(items[key]))
        others = {key: item for key, item in items.items() if key != inner}
        if isinstance(value, dict):
            _other_fields(fields, others)
        elif any(map(_may_be_a_game, others.values())):
            raise _two_games("this list", "it holds more than a game string", fields.span)
        value, depth = items[inner], depth + 1
    if depth > 1:
        fields.record.not_kept("the JSON around the game string")


def _other_fields(fields: Fields, others: Object, depth: int = 0) -> None:
    check_depth(depth, fields.at)
    unknown = {}
    players = {tag_for(key): value for key, value in others.items() if isinstance(value, str)}
    for key, value in others.items():
        tag = "Result" if winner_in(key, str(value), players)[0] else tag_for(key)
        if tag and type(value) in (str, int):
            fields.tags.add(tag, str(value), fields.span_of(key))
        elif key.lower() in ("tags", "headers") and isinstance(value, dict):
            _other_fields(fields, value, depth + 1)
        else:
            unknown[key] = value
    fields.only(unknown, set())


def _may_be_a_game(item: object) -> bool:
    return isinstance(item, dict | list) or names_a_move(str(item))


def _two_games(what: str, why: str, span: Span) -> ReadError:
    error = header_error(f"{what} could mean two games: {why}", span, "ambiguous")
    error.hint = (
        "for several games, give a list of objects with nothing around it, or one object a line"
    )
    return error


def _decode(fields: Fields) -> object:
    def without_repeats(pairs: list[tuple[str, Any]]) -> Object:
        found: Object = {}
        for key, value in pairs:
            if key in found and found[key] != value:
                message = f'this could mean two games: "{key[:40]}" is given twice'
                raise header_error(message, fields.span_of(key), "ambiguous")
            found[key] = value
        return found

    text = fields.text
    if not text[fields.at :].strip(" \n}"):
        raise header_error("no game found: the list is empty", (0, 0), "no-game")
    too_big = header_error("this JSON is nested or sized past the limit", fields.span, "limit")
    if len(text) > _MOST_VALUES and text.count("[") + text.count("{") > _MOST_VALUES:
        raise too_big
    try:
        value, end = json.JSONDecoder(object_pairs_hook=without_repeats).raw_decode(text, fields.at)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}"
        raise header_error(message.removesuffix(" at"), (error.pos, error.pos + 1)) from None
    except (RecursionError, ValueError):
        raise too_big from None
    if text[end:].strip(_BETWEEN_GAMES) and not _closes_an_envelope(text[end:]):
        raise header_error("expected the next game after this object", (end, end + 1))
    return value


def _closes_an_envelope(rest: str) -> bool:
    try:
        json.loads('{"data": {"games": [' + rest.rstrip(" \t\n,"))
    except (RecursionError, ValueError):
        return False
    return '"history"' not in rest
