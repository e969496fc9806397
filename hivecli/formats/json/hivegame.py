"""Reads and writes hivegame.com's JSON: saved analyses, its API's games, and its puzzle import."""

from __future__ import annotations

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from hivecli.diagnostics.findings import HiveError, header_error
from hivecli.formats.hop import hop_of
from hivecli.formats.json.fields import Fields, Object
from hivecli.formats.record import WrittenMove
from hivecli.formats.results import CONCLUSIONS, conclude
from hivecli.formats.syntax.plies import check_depth
from hivecli.formats.tags import set_goal
from hivecli.formats.view import is_a_try, line_from, require_white_start

if TYPE_CHECKING:
    from hivecli.game.model.node import Node
    from hivecli.game.model.tree import GameTree

ANALYSIS = "hive-analysis"
OLD_ROOT = -1
# The puzzle import's credits, and the tags that hold them. A list is one tag, parted by commas.
PUZZLE_TEXTS = {
    "source": "Source",
    "source_game": "SourceGame",
    "collection": "Collection",
    "title": "Title",
    "hint": "Hint",
    "level": "Level",
}
PUZZLE_LISTS = {"authors": "Author", "themes": "Themes"}

_ANALYSIS_KEYS = {"format", "version", "game_type", "root_id", "selected_node_id", "start_hop"}
_ANALYSIS_KEYS |= {"nodes", "annotations", "tree", "current_node", "hashes"}
_PUZZLE_KEYS = {"kind", "game_type", "history", "position", "solution", "variations", "rating"}
_GAME_KEYS = {"game_type", "game_status", "conclusion", "history"}
_PLAYERS = {"White": "white_player", "Black": "black_player"}


def read_analysis(fields: Fields, analysis: Object) -> None:
    is_old = analysis.get("format") != ANALYSIS
    if not is_old and analysis.get("version") != 1:
        raise header_error("expected version 1 of a saved analysis", fields.span_of("version"))
    fields.only(analysis, _ANALYSIS_KEYS)
    fields.tags.add("GameType", fields.get(analysis, "game_type", str) or "MLP", fields.span)
    fields.tag("Position", analysis, "start_hop")
    if analysis.get("annotations"):
        fields.record.not_kept("the arrows drawn on the board")
    holder = fields.get(analysis, "tree", dict) if is_old else analysis
    if "nodes" not in holder:
        raise header_error("expected the `nodes` of a saved analysis", fields.span)
    nodes = fields.get(holder, "nodes", list)
    tree = _Tree(
        fields, nodes, OLD_ROOT if is_old else fields.get(analysis, "root_id", int), is_old
    )
    tree.read()


class _Tree:
    def __init__(self, fields: Fields, nodes: list[object], root: int, is_old: bool) -> None:
        self.fields = fields
        self.root = root
        self.moves: dict[int, WrittenMove] = {}
        self.children: defaultdict[int, list[int]] = defaultdict(list)
        listed: dict[int, list[object]] = {}
        for item in nodes:
            node = fields.typed(item, dict, "a node")
            number = fields.typed(node.get("node_id" if is_old else "id"), int, "a node's id")
            if number in listed:
                raise header_error(f"expected one node with the id {number}", fields.span)
            listed[number] = fields.get(node, "children", list)
            delta = fields.get(node, "value" if is_old else "move_delta", dict)
            if delta or number != root:
                piece, place = fields.get(delta, "piece", str), fields.get(delta, "position", str)
                self.moves[number] = fields.move(f"{piece} {place}".strip(), piece)
                parent = root if node.get("parent") is None else fields.get(node, "parent", int)
                self.children[parent].append(number)
        for number, order in listed.items():
            self._order(number, order)

    def _order(self, number: int, order: list[object]) -> None:
        """Put a node's children in their listed order, if it has one. Old files do not."""
        if not order:
            return
        children = [self.fields.typed(child, int, "a child") for child in order]
        if sorted(children) != sorted(self.children[number]):
            message = f"this could mean two games: node {number} and its children disagree"
            raise header_error(message, self.fields.span, "ambiguous")
        self.children[number] = children

    def read(self) -> None:
        self._line(self.children.pop(self.root, []), self.fields.record.moves, 0)
        for number, move in self.moves.items():
            message = f"expected every node to lead back to the root, but node {number} does not"
            raise header_error(message, move.span())

    def _line(self, siblings: list[int], line: list[WrittenMove], depth: int) -> None:
        check_depth(depth, self.fields.at)
        while siblings and siblings[0] in self.moves:
            line.append(self.moves.pop(siblings[0]))
            for other in siblings[1:]:
                line[-1].annotate().variations.append([])
                self._line([other], line[-1].annotate().variations[-1], depth + 1)
            siblings = self.children.pop(siblings[0], [])


def read_game(fields: Fields, game: Object) -> None:
    fields.tag("GameType", game, "game_type")
    for tag, key in {"Date": "created_at", "GameName": "nanoid"}.items():
        if isinstance(game.get(key), str):
            fields.tag(tag, game, key)
    for tag, key in _PLAYERS.items():
        if isinstance(game.get(key), dict):
            fields.tag(tag, game[key], "username")
    if status := _status(game.get("game_status")):
        fields.tags.add("Result", status, fields.span_of("game_status"))
    conclusion = fields.get(game, "conclusion", str) or "Unknown"
    if conclusion not in CONCLUSIONS:
        message = f"expected a conclusion such as Board or Resigned, but found `{conclusion[:40]}`"
        raise header_error(message, fields.span_of(conclusion))
    conclude(fields.record, conclusion, fields.span_of(conclusion))
    if game.keys() - _GAME_KEYS - {"created_at", "nanoid"}:
        fields.record.not_kept("hivegame.com's other fields")
    if isinstance(game["history"], list):
        for pair in game["history"]:
            words = [
                fields.typed(word, str, "a move") for word in fields.typed(pair, list, "a move")
            ]
            fields.record.moves.append(fields.move(" ".join(words).strip(), "".join(words[:1])))
    else:
        fields.history(fields.get(game, "history", str))


def _status(status: object) -> str:
    """The result in `Finished(1-0)`, or in {"Finished": {"Winner": "White"}}."""
    while isinstance(status, dict) and len(status) == 1:
        (status,) = status.values()
    return "" if status is None else str(status)


def read_puzzle(fields: Fields, puzzle: Object) -> None:
    record = fields.record
    if puzzle["kind"] != "WinIn":
        raise header_error('expected "kind" to be "WinIn"', fields.span_of("kind"))
    fields.only(puzzle, {*_PUZZLE_KEYS, *PUZZLE_TEXTS, *PUZZLE_LISTS}, in_a_puzzle=True)
    if (puzzle.get("history") is None) == (puzzle.get("position") is None):
        message = 'this could mean two puzzles: expected one of "history" and "position"'
        raise header_error(message, fields.span, "ambiguous")
    fields.tag("GameType", puzzle, "game_type")
    fields.tag("Position", puzzle, "position")
    for key, name in PUZZLE_TEXTS.items():
        fields.tag(name, puzzle, key)
    for key, name in PUZZLE_LISTS.items():
        if texts := fields.texts(puzzle, key):
            fields.tags.add(name, ", ".join(texts), fields.span_of(key))
    if puzzle.get("rating") is not None:
        fields.tags.add(
            "Rating", str(puzzle["rating"]).removesuffix(".0"), fields.span_of("rating")
        )
    fields.history(fields.get(puzzle, "history", str))
    solution = fields.texts(puzzle, "solution")
    set_goal(record, len(solution), fields.span_of("solution"))
    record.solution = [fields.move(text) for text in solution]
    for variation in fields.get(puzzle, "variations", list):
        line = fields.texts({"variations": variation}, "variations")
        if len(line) != len(solution):
            message = "expected each variation to be a whole line, as long as the solution"
            raise header_error(message, fields.span_of("variations"))
        record.whole_lines.append([fields.move(text) for text in line])


def write_analysis(game: GameTree) -> str:
    """The game as a saved analysis, in the older shape unless it starts from a position.

    The site refuses the newer shape unless every move has its own engine's hash of the position.
    """
    game_type = game.game_type.removeprefix("Base+")
    if game.has_setup:
        return _position_alone(game, game_type)
    require_white_start(game, "hivegame.com's analysis")
    nodes: list[dict[str, Any]] = []
    pending: list[tuple[Node, dict[str, Any] | None]] = [(game.root, None)]
    while pending:
        node, parent = pending.pop()
        piece, _, place = node.move.partition(" ")
        number = len(nodes) + OLD_ROOT
        value = {"turn": node.ply, "piece": piece, "position": place} if parent else None
        above = parent and parent["node_id"]
        nodes.append({"node_id": number, "value": value, "children": [], "parent": above})
        if parent:
            parent["children"].append(number)
        pending += [(child, nodes[-1]) for child in reversed(node.children)]
    current = nodes[len(game.main_line())]
    fields = {"current_node": current, "tree": {"nodes": nodes}, "hashes": {}}
    return json.dumps({**fields, "game_type": game_type, "annotations": {}}) + "\n"


def _position_alone(game: GameTree, game_type: str) -> str:
    if game.root.children:
        raise HiveError(
            "hivegame.com opens no analysis with moves from a set-up position unless it saved "
            "that itself; --to link opens the position there"
        )
    root: dict[str, Any] = {"id": 0, "parent": None, "children": []}
    root |= {"move_delta": None, "position_hash": None}
    fields = {"format": ANALYSIS, "version": 1, "game_type": game_type, "root_id": 0}
    fields |= {"selected_node_id": 0, "nodes": [root], "annotations": {}}
    return json.dumps({**fields, "start_hop": hop_of(game.history)}) + "\n"


def write_puzzle(game: GameTree) -> str:
    if not game.goal or game.defends or not game.goal % 2:
        raise HiveError("hivegame.com's import holds only puzzles that the solver's own move wins")
    firsts = _stated(game.end)
    if not firsts or any(len(line_from(first)) != game.goal for first in firsts):
        raise HiveError(
            "hivegame.com's import needs a line as long as the goal for every winning first move"
        )
    if game.has_setup and game.main_line():
        raise HiveError("hivegame.com's import has no moves after a position: add --detach")
    tags = game.tags
    fields: dict[str, Any] = {"kind": "WinIn", "game_type": game.game_type}
    if game.has_setup:
        fields["position"] = hop_of(game.history)
    else:
        require_white_start(game, "hivegame.com's import")
        moves = (node.move.partition(" ") for node in game.main_line())
        fields["history"] = "".join(f"{piece} {place};" for piece, _, place in moves)
    lines = [[node.move for node in line[1:]] for line in _whole_lines([game.end], game.goal + 1)]
    fields |= {"solution": lines[0], "variations": lines[1:]}
    for key, name in PUZZLE_LISTS.items():
        fields[key] = [word.strip() for word in tags.get(name, "").split(",") if word.strip()]
    fields |= {key: tags[name] for key, name in PUZZLE_TEXTS.items() if name in tags}
    fields["authors"] = fields["authors"] or [tags[n] for n in ("White", "Black") if n in tags]
    if not (fields["authors"] and fields.get("source")):
        raise HiveError(
            "hivegame.com's import needs an Author and a Source tag: --set-tag adds them"
        )
    if tags.get("Rating", "").replace(".", "", 1).isdecimal():
        fields["rating"] = float(tags["Rating"])
    return json.dumps(fields) + "\n"


def _stated(parent: Node) -> list[Node]:
    return [*parent.children[:1], *(node for node in parent.children[1:] if not is_a_try(node))]


def _whole_lines(line: list[Node], plies: int) -> list[list[Node]]:
    """Each way to go on from the puzzle's node: every stated winning move, and the main defence."""
    if len(line) == plies:
        return [line]
    options = _stated(line[-1])
    if len(line) % 2 == 0:
        options = options[:1]
    return [whole for child in options for whole in _whole_lines([*line, child], plies)]
