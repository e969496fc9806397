"""Writes hivegame.com's saved analysis and its puzzle import."""

import json
from typing import Any

from hivecli.diagnostics.findings import HiveError
from hivecli.formats.hop.write import hop_of
from hivecli.formats.json.hivegame import ANALYSIS, OLD_ROOT, PUZZLE_LISTS, PUZZLE_TEXTS
from hivecli.formats.view import GameView, NodeView, is_a_try, line_from, require_white_start


def write_analysis(game: GameView) -> str:
    """The older shape, which the site still opens. It refuses the newer one unless every move has
    its own engine's hash of the position, and only the newer one can start from a position."""
    game_type = game.game_type.removeprefix("Base+")
    if game.has_setup:
        return _position_alone(game, game_type)
    require_white_start(game, "hivegame.com's analysis")
    nodes: list[dict[str, Any]] = []
    pending: list[tuple[NodeView, dict[str, Any] | None]] = [(game.root, None)]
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


def _position_alone(game: GameView, game_type: str) -> str:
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


def write_puzzle(game: GameView) -> str:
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


def _stated(parent: NodeView) -> list[NodeView]:
    return [*parent.children[:1], *(node for node in parent.children[1:] if not is_a_try(node))]


def _whole_lines(line: list[NodeView], plies: int) -> list[list[NodeView]]:
    """Each way to go on from the puzzle's node: every stated winning move, and the main defence."""
    if len(line) == plies:
        return [line]
    options = _stated(line[-1])
    if len(line) % 2 == 0:
        options = options[:1]
    return [whole for child in options for whole in _whole_lines([*line, child], plies)]
