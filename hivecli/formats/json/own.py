"""This project's JSON. docs/formats.md describes the fields."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.formats.json.fields import Fields, Object
from hivecli.formats.record import WrittenMove
from hivecli.formats.results import parse_result
from hivecli.formats.syntax.plies import check_depth, is_annotation
from hivecli.formats.tags import ROSTER, is_tag_name, set_goal
from hivecli.formats.view import alternatives, line_from, stated_ending

if TYPE_CHECKING:
    from hivecli.game.model.node import Node
    from hivecli.game.model.tree import GameTree

FORMAT = "hive-game"
VERSION = 1

_AS_TAGS = {"game_type": "GameType", "result": "Result", "termination": "Termination"}
_GAME_KEYS = {"format", "version", "tags", "comments", "moves", "puzzle", *_AS_TAGS}
_PUZZLE_KEYS = {"plies", "defend_plies", "solution"}
_MOVE_KEYS = {"move", "annotation", "before", "comments", "variations"}


def read(fields: Fields, game: Object) -> None:
    record = fields.record
    if fields.get(game, "version", int) > VERSION:
        raise header_error("this game was written by a newer hive: please upgrade", fields.span)
    fields.only(game, _GAME_KEYS)
    for name, text in fields.get(game, "tags", dict).items():
        if not is_tag_name(name):
            raise header_error(f"expected a tag name in letters and digits: `{name}`", fields.span)
        if text is not None:
            fields.tags.add(name, fields.typed(text, str, f"the tag {name}"), fields.span)
    if parse_result(fields.get(game, "result", str) or "*") is None:
        raise header_error('expected "result" to be white, black, draw or null', fields.span)
    for key, name in _AS_TAGS.items():
        fields.tag(name, game, key)
    record.comments = fields.texts(game, "comments")
    _line(fields, fields.get(game, "moves", list), record.moves, 0)
    if record.moves and record.moves[0].notes:
        record.comments += record.moves[0].notes.before
        record.moves[0].notes.before = []
    if game.get("puzzle") is not None:
        _puzzle(fields, fields.get(game, "puzzle", dict))


def _puzzle(fields: Fields, puzzle: Object) -> None:
    fields.only(puzzle, _PUZZLE_KEYS, in_a_puzzle=True)
    defends = "defend_plies" in puzzle
    if defends == ("plies" in puzzle):
        message = 'expected a goal in "puzzle": either "plies" or "defend_plies"'
        raise header_error(message, fields.span_of("puzzle"))
    plies = fields.get(puzzle, "defend_plies" if defends else "plies", int)
    set_goal(fields.record, plies, fields.span, defends)
    _line(fields, fields.get(puzzle, "solution", list), fields.record.solution, 0)


def _line(fields: Fields, items: list[Any], line: list[WrittenMove], depth: int) -> None:
    check_depth(depth, fields.at)
    for item in items:
        keys = {"move": item} if isinstance(item, str) else fields.typed(item, dict, "a move")
        line.append(fields.move(fields.get(keys, "move", str)))
        if len(keys) > 1:
            _notes(fields, keys, line[-1], depth)


def _notes(fields: Fields, keys: Object, move: WrittenMove, depth: int) -> None:
    fields.only(keys, _MOVE_KEYS)
    notes = move.annotate()
    notes.annotation = fields.get(keys, "annotation", str) or notes.annotation
    if notes.annotation and not is_annotation(notes.annotation):
        raise ReadError("expected an annotation such as !? or $1", move.span())
    notes.before += fields.texts(keys, "before")
    notes.comments += fields.texts(keys, "comments")
    for items in fields.get(keys, "variations", list):
        notes.variations.append([])
        _line(fields, fields.typed(items, list, "a variation"), notes.variations[-1], depth + 1)


def write(game: GameTree) -> str:
    order = [name for name in ROSTER if name in game.tags] + sorted(game.tags.keys() - set(ROSTER))
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "game_type": game.game_type,
        "tags": {name: game.tags[name] for name in order},
        "result": game.result,
        "termination": stated_ending(game) or None,
        "comments": game.comments,
        "moves": [_written(node) for node in game.main_line()],
    }
    if game.goal:
        solution = [_written(node) for node in game.solution_line()]
        fields["puzzle"] = {
            "defend_plies" if game.defends else "plies": game.goal,
            "solution": solution,
        }
    return json.dumps(fields) + "\n"


def _written(node: Node) -> Object | str:
    if node.is_plain:
        return node.move
    fields = {
        "annotation": node.annotation,
        "before": node.before,
        "comments": node.comments,
        "variations": [list(map(_written, line_from(other))) for other in alternatives(node)],
    }
    given = {key: value for key, value in fields.items() if value}
    return {"move": node.move, **given} if given else node.move
