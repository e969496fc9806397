"""Typed access to a decoded JSON object, with errors that have a place in its text."""

import json
from typing import Any

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.formats.record import JSON_FIELD, Leftover, Record, WrittenMove, every_move
from hivecli.formats.syntax.plies import check_plies, names_a_move, relocate
from hivecli.formats.tags import TagReader, near_miss
from hivecli.formats.text.read import read_moves
from hivecli.formats.uhp import read_string

Object = dict[str, Any]

_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}
_MOST_REMEMBERED = 8192
_KNOWN_MOVES: dict[str, WrittenMove] = {}


class Fields:
    """Reads a decoded object into a record. It finds places by searching the text."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.record = Record()
        self.tags = TagReader(self.record)
        self.at = start
        self.span: Span = (start, start + 1)
        self.plies = 0

    def span_of(self, word: object) -> Span:
        quoted = json.dumps(word)
        start = self.text.find(quoted, 0, 100_000)
        return (start, start + len(quoted)) if start >= 0 else self.span

    def typed(self, value: object, kind: type, what: str) -> Any:
        if type(value) is not kind:
            raise header_error(f"expected {what} to be {_KINDS[kind]}", self.span)
        return value

    def get(self, owner: Object, key: str, kind: type) -> Any:
        """The value of a field, checked for its type. One that is absent or null is empty."""
        value = owner.get(key)
        return kind() if value is None else self.typed(value, kind, f'"{key}"')

    def texts(self, owner: Object, key: str) -> list[str]:
        texts = [self.typed(text, str, f'each of "{key}"') for text in self.get(owner, key, list)]
        return list(filter(None, map(str.strip, texts)))

    def tag(self, name: str, owner: Object, key: str) -> None:
        if value := self.get(owner, key, str):
            self.tags.add(name, value, self.span_of(key))

    def only(self, owner: Object, keys: set[str], in_a_puzzle: bool = False) -> None:
        """Note every other key as not kept, with a notice if it may hold what should be checked."""
        for key in sorted(owner.keys() - keys)[:20]:
            name, span = f'the JSON field "{key[:40]}"', self.span_of(key)
            self.record.not_kept(name)
            if in_a_puzzle:
                message = f"{name} is not known, and is not checked"
                self.record.notice(near_miss("Solution", message, span))
            else:
                move = next(filter(names_a_move, strings_in(owner[key])), "")
                self.record.leftovers.append(Leftover(JSON_FIELD, key, move, span))

    def _find(self, text: str) -> Span:
        quoted = json.dumps(text)
        start = self.text.find(quoted, self.at, self.at + 10_000)
        if start < 0:
            return self.span
        self.at = start + len(quoted)
        return start + 1, self.at - 1

    def move(self, text: str, written_as: str | None = None) -> WrittenMove:
        self.plies += 1
        check_plies(self.plies, self.at)
        span = self._find(written_as or text)
        move = _KNOWN_MOVES[text].bare_copy() if text in _KNOWN_MOVES else _one_move(text, span)
        relocate(every_move([move]), *span)
        return move

    def history(self, text: str) -> None:
        """Read moves as hivegame.com stores them: `wL ;bL wL-;`."""
        span = self.span_of(text)
        try:
            if text.strip(" ;"):
                read_string(self.record, text, 0, len(text), self.record.moves)
        except ReadError as error:
            error.span = span
            raise
        finally:
            relocate(self.record.moves, *span)
            self.record.state_span = self.record.turn_span = self.record.goal_span = span
            self.record.game_type_span = (0, 0)


def _one_move(text: str, span: Span) -> WrittenMove:
    try:
        moves = read_moves(text)
    except ReadError as error:
        raise ReadError(error.message, span, error.code, error.hint) from None
    if len(moves) != 1:
        raise ReadError(f"expected one move, but found {json.dumps(text)[:40]}", span)
    if moves[0].notes is None and len(text) < 20 and len(_KNOWN_MOVES) < _MOST_REMEMBERED:
        _KNOWN_MOVES[text] = moves[0].bare_copy()
    return moves[0]


def strings_in(value: object) -> list[str]:
    pending = [value]
    for item in pending:
        if isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item
    return [item for item in pending if isinstance(item, str)]
