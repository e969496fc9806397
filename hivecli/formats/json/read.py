"""Games as JSON, one object a line. docs/formats.md describes the fields."""

import json
import re
from typing import Any

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.formats.notation import move_text
from hivecli.formats.record import Record, WrittenMove
from hivecli.formats.syntax.plies import (
    check_depth,
    check_plies,
    is_annotation,
    read_plies,
    relocate,
)
from hivecli.formats.syntax.tables import unit_pattern
from hivecli.formats.tags import (
    ROSTER,
    TagReader,
    is_tag_name,
    parse_result,
    set_goal,
)
from hivecli.formats.text.read import finish_tags, read_moves
from hivecli.formats.text.split import MORE
from hivecli.rules.pieces import GAME_TYPE_NAMES

FORMAT = "hive-game"
VERSION = 1

_AS_TAGS = {"game_type": "GameType", "result": "Result", "termination": "Termination"}
_GAME_KEYS = {"format", "version", "tags", "comments", "moves", "puzzle", *_AS_TAGS}
_MOVE_KEYS = {"move", "annotation", "before", "comments", "variations"}
_BETWEEN_GAMES = " \t\n,[]\ufeff"
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the next top-level object starts. One that starts a line ends a broken game too."""
    depth = 0
    opened = False
    landmark = re.compile(r'(?:[^"{}]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*+"?){1,99}|([{}])')
    for found in landmark.finditer(text, start):
        if found[1] == "{":
            at = found.start()
            if opened and (depth <= 0 or text.startswith('\n{"format"', at - 1)):
                return at
            depth += 1
            opened = True
        elif found[1] == "}":
            depth -= 1
    return len(text) if final else MORE


def read(text: str) -> Record:
    reader = _Reader(text)
    try:
        reader.game(reader.decode())
    except ReadError as error:
        reader.record.error = error
    finish_tags(reader.tags)
    return reader.record


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.record = Record()
        self.tags = TagReader(self.record)
        self.at = len(text) - len(text.lstrip(_BETWEEN_GAMES))
        self.span: Span = (self.at, self.at + 1)
        self.plies = 0

    def decode(self) -> object:
        if self.at == len(self.text):
            raise header_error("no game found: the list is empty", (0, 0), "no-game")
        try:
            value, end = json.JSONDecoder().raw_decode(self.text, self.at)
        except json.JSONDecodeError as error:
            message = f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}"
            raise header_error(message.removesuffix(" at"), (error.pos, error.pos + 1)) from None
        except (RecursionError, ValueError):
            raise header_error(
                "this JSON is nested or sized past the limit", self.span, "limit"
            ) from None
        if self.text[end:].strip(_BETWEEN_GAMES):
            raise header_error("expected the next game after this object", (end, end + 1))
        return value

    def typed(self, value: object, kind: type, what: str) -> Any:
        if type(value) is not kind:
            raise header_error(f"expected {what} to be {_KINDS[kind]}", self.span)
        return value

    def field(self, owner: dict[str, Any], key: str, kind: type) -> Any:
        value = owner.get(key)
        return kind() if value is None else self.typed(value, kind, f'"{key}"')

    def texts(self, owner: dict[str, Any], key: str) -> list[str]:
        texts = [
            self.typed(text, str, "a comment").strip() for text in self.field(owner, key, list)
        ]
        return list(filter(None, texts))

    def only(self, owner: dict[str, Any], keys: set[str]) -> None:
        for key in sorted(owner.keys() - keys):
            if len(self.record.unkept) < 20:
                self.record.unkept.append(f'the JSON field "{key[:40]}"')

    def game(self, value: object) -> None:
        game = self.typed(value, dict, "a game")
        if game.get("format", FORMAT) != FORMAT or "moves" not in game:
            message = 'this JSON is not a Hive game: expected an object with "moves"'
            raise header_error(message, self.span, "not-hive")
        if self.field(game, "version", int) > VERSION:
            raise header_error("this game was written by a newer hive: please upgrade", self.span)
        self.only(game, _GAME_KEYS)
        for name, text in self.field(game, "tags", dict).items():
            if not is_tag_name(name):
                raise header_error(
                    f"expected a tag name in letters and digits: `{name}`", self.span
                )
            self.tags.add(name, self.typed(text, str, f"the tag {name}"), self.span)
        if parse_result(self.field(game, "result", str) or "*") is None:
            raise header_error('expected "result" to be white, black, draw or null', self.span)
        for key, name in _AS_TAGS.items():
            if text := self.field(game, key, str):
                self.tags.add(name, text, self.span)
        self.record.comments = self.texts(game, "comments")
        self.line(self.field(game, "moves", list), self.record.moves, 0)
        if puzzle := self.field(game, "puzzle", dict):
            set_goal(self.record, self.field(puzzle, "plies", int), self.span)
            self.line(self.field(puzzle, "solution", list), self.record.solution, 0)

    def line(self, items: list[Any], line: list[WrittenMove], depth: int) -> None:
        check_depth(depth, self.at)
        for item in items:
            fields = {"move": item} if isinstance(item, str) else self.typed(item, dict, "a move")
            move = self.move(self.field(fields, "move", str))
            line.append(move)
            if len(fields) > 1:
                self.notes(fields, move, depth)
        if line is self.record.moves and line and line[0].notes:
            self.record.comments += line[0].notes.before
            line[0].notes.before = []

    def move(self, text: str) -> WrittenMove:
        self.plies += 1
        check_plies(self.plies, self.at)
        # The decoder keeps no positions, so each move is looked for after the one before.
        quoted = json.dumps(text)
        start = self.text.find(quoted, self.at, self.at + 10_000)
        self.at = max(start + len(quoted), self.at) if start >= 0 else self.at
        span = (start + 1, self.at - 1) if start >= 0 else self.span
        moves: list[WrittenMove] = []
        ply = unit_pattern("text", "PLIES")
        try:
            if ply.fullmatch(text):
                read_plies(ply, text, 0, len(text), moves)
            else:
                read_moves(text)  # raises the syntax error, if it is one
        except ReadError as error:
            raise ReadError(error.message, span, error.code, error.hint) from None
        if len(moves) != 1:
            raise ReadError(f"expected one move, but found {quoted[:40]}", span)
        relocate(moves, *span)
        return moves[0]

    def notes(self, fields: dict[str, Any], move: WrittenMove, depth: int) -> None:
        self.only(fields, _MOVE_KEYS)
        notes = move.annotate()
        notes.annotation = self.field(fields, "annotation", str) or notes.annotation
        if notes.annotation and not is_annotation(notes.annotation):
            raise ReadError("expected an annotation such as !? or $1", move.span())
        notes.before += self.texts(fields, "before")
        notes.comments += self.texts(fields, "comments")
        for items in self.field(fields, "variations", list):
            notes.variations.append([])
            self.line(self.typed(items, list, "a variation"), notes.variations[-1], depth + 1)


def write(record: Record) -> str:
    order = [name for name in ROSTER if name in record.tags]
    order += sorted(record.tags.keys() - set(ROSTER))
    game = {
        "format": FORMAT,
        "version": VERSION,
        "game_type": GAME_TYPE_NAMES[record.game_type],
        "tags": {name: record.tags[name] for name in order},
        "result": record.result() or None,
        "termination": record.termination or None,
        "comments": record.comments,
        "moves": _moves(record.moves),
    }
    if record.goal:
        game["puzzle"] = {"plies": record.goal, "solution": _moves(record.solution)}
    return json.dumps(game) + "\n"


def _moves(line: list[WrittenMove]) -> list[Any]:
    return [move_text(move) if move.notes is None else _annotated(move) for move in line]


def _annotated(move: WrittenMove) -> dict[str, Any] | str:
    notes = move.annotate()
    fields = {
        "annotation": notes.annotation,
        "before": notes.before,
        "comments": notes.comments,
        "variations": [_moves(line) for line in notes.variations],
    }
    given = {key: value for key, value in fields.items() if value}
    return {"move": move_text(move), **given} if given else move_text(move)
