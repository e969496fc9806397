"""A game as one self-contained web page."""

import base64
import hashlib
import json
from collections.abc import Iterable
from html import escape
from string import Template

from hivecli.diagnostics.words import printable
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game, alternatives
from hivecli.render.scene import Scene, heading
from hivecli.render.svg import FONT, Frame, asset, definitions, pieces_in

_MARKS = {"??": "blunder", "$4": "blunder", "?": "mistake", "$2": "mistake", "?!": "doubtful"}
_MARKS |= {"$6": "doubtful", "!?": "doubtful", "$5": "doubtful"}
_MARKS |= dict.fromkeys(("!", "!!", "$1", "$3"), "good")


def filled(name: str, data: object, **fields: object) -> str:
    """A page from its three assets. Only its own script may run, and nothing may be fetched."""
    script = asset(f"web/{name}.js")
    return Template(asset(f"web/{name}.html")).substitute(
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=asset(f"web/{name}.css"),
        font=FONT,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        **fields,
    )


def _comments(texts: Iterable[str]) -> str:
    lines = ("\n".join(map(printable, text.split("\n"))) for text in texts)
    return "".join(f'<p class="comment">{escape(text)}</p>' for text in lines)


def _line(nodes: list[Node], numbers: dict[Node, int], is_main: bool) -> str:
    items = []
    for node in nodes:
        mark = _MARKS.get(node.annotation.partition(" ")[0].strip("#+"))
        attributes = f'data-node="{numbers[node]}" class="side{node.side}"'
        attributes += f' data-ply="{node.ply}"' if is_main else ""
        attributes += f' data-mark="{mark}"' if mark else ""
        label = f"<span>{node.ply}.</span> {escape(node.move)}<b>{escape(node.annotation)}</b>"
        button = f"<button {attributes}>{label}</button>"
        variations = "".join(
            f'<ol class="variation">{_line([other, *other.line()], numbers, False)}</ol>'
            for other in alternatives(node)
        )
        items.append(
            f"<li>{_comments(node.before)}{button}{_comments(node.comments)}{variations}</li>"
        )
    return "\n".join(items)


def page(game: Game, ply: int, piece: int | None = None) -> str:
    """The page opens at `ply`, unless its address names another."""
    nodes = game.root.walk()  # the first line comes first, so its numbers are its plies
    numbers = {node: number for number, node in enumerate(nodes)}
    scenes = list(Scene.of_nodes(game, game.root.history(), nodes, piece))
    frame = Frame(scenes)
    data = [
        {
            "board": frame.draw(scene),
            "caption": scene.caption(),
            "ply": node.ply,
            "parent": numbers[node.parent] if node.parent else None,
            "children": [numbers[child] for child in node.children],
        }
        for node, scene in zip(nodes, scenes, strict=True)
    ]
    return filled(
        "replay",
        data,
        title=escape(heading(game) or "A game of Hive"),
        width=frame.width,
        height=frame.height,
        definitions=definitions(pieces_in(scenes[0])),
        board=data[ply]["board"],
        caption=escape(scenes[ply].caption()),
        ply=ply,
        comments=_comments(game.comments),
        moves=_line(game.root.line(), numbers, True),
    )
