"""A game as a web page: a replay on a screen, and an article on paper."""

from collections.abc import Iterator
from html import escape
from typing import Any

from hivecli.game.model.node import Node
from hivecli.game.referee.resolve import throw_text
from hivecli.render.article import (
    Article,
    Block,
    Comment,
    Diagram,
    Moves,
    Remark,
    Variation,
    annotation_text,
    facts,
    mark_of,
    replayed,
    with_the_winner,
)
from hivecli.render.document import document
from hivecli.render.drawings import Drawings
from hivecli.render.files import STEM
from hivecli.render.prose import as_html, one_line
from hivecli.render.scene import CHOSEN, REACHABLE, Scene
from hivecli.render.site import INDEX
from hivecli.render.svg import diagram
from hivecli.rules.history import History
from hivecli.rules.pieces import NO_PIECE, PIECE_NAMES
from hivecli.rules.position import IN_PROGRESS


def _position_data(history: History) -> dict[str, Any]:
    """A position, for the page's script. Each pile is listed from the ground up."""
    piles, last = sorted(history.piles().items()), history.position.last
    return {
        "pieces": [(PIECE_NAMES[piece], x, y) for (x, y), pile in piles for piece in pile],
        "hands": [[PIECE_NAMES[piece] for piece in history.hand(side)] for side in range(2)],
        "side": history.position.side,
        "last": None if last == NO_PIECE else PIECE_NAMES[last],
    }


class Score:
    """An article's moves and notes, as HTML and as data for the page's script.

    A node's number is its place in `Node.walk`, where the first line comes first. Plies count from
    the article's start. `piece` is one whose moves are to be marked in every position.
    """

    def __init__(self, article: Article, piece: int | None = None) -> None:
        self._article, self._piece = article, piece
        self._numbers = {node: number for number, node in enumerate(article.steps)}
        self._diagrams: list[dict[str, Any]] = []
        self.html = "\n".join(self._blocks(article.blocks))
        self.data = {
            "start": _position_data(article.start.history()),
            "nodes": [self._node(node, history) for node, history in replayed(article.start)],
            "diagrams": self._diagrams,
        }

    def _node(self, node: Node, history: History) -> list[Any]:
        """Pack a node: its parent, its move, where its piece lands, and anything else to show."""
        article = self._article
        step, more = article.steps[node], self._state(node, history)
        if step.throwers:
            more["throwers"] = [PIECE_NAMES[piece] for piece in step.throwers]
        if (step.before or step.comments) and (drawn := step.drawn()):
            more |= drawings_data(history, drawn)
        parent = None if node is article.start else self._numbers[node.parent or node]
        return [parent, node.move, node.x, node.y, *([more] if more else [])]

    def _state(self, node: Node, history: History) -> dict[str, Any]:
        """The caption and the marks at a node. Empty if there is only who is to move to tell."""
        ended = self._article.ended_at(node)
        if not ended and self._piece is None and history.state() == IN_PROGRESS:
            return {}
        scene = Scene.at(history, ended, self._piece)
        marks = [(*spot, mark) for spot, mark in scene.marks.items() if mark in (CHOSEN, REACHABLE)]
        state = with_the_winner(ended, scene.state()) if ended else scene.state()
        return {"state": state} | ({"marks": marks} if marks else {})

    def _blocks(self, blocks: list[Block]) -> Iterator[str]:
        for block in blocks:
            match block:
                case Moves(nodes):
                    yield f'<p class="moves">{" ".join(map(self._move, nodes))}</p>'
                case Comment(node, text):
                    yield self._paragraph("comment", node, text)
                case Remark(node, text, is_error):
                    yield self._paragraph("error" if is_error else "remark", node, text)
                case Diagram(node, drawings):
                    yield f'<div class="diagram" data-diagram="{len(self._diagrams)}"></div>'
                    drawn = drawings_data(node.history(), drawings) if drawings else {}
                    self._diagrams.append({"node": self._numbers[node]} | drawn)
                case Variation(inner):
                    yield from ('<div class="variation">', *self._blocks(inner), "</div>")

    def _paragraph(self, kind: str, node: Node, text: str) -> str:
        return f'<p class="{kind}" dir="auto" data-of="{self._numbers[node]}">{as_html(text)}</p>'

    def _move(self, node: Node) -> str:
        ply = node.ply - self._article.start.ply
        label, attributes = f"{ply}. {node.move}", f"data-node={self._numbers[node]}"
        if not ply % 2:
            attributes += " class=even"
        if node.annotation:
            label += escape(annotation_text(node))
            attributes += f' data-mark="{mark}"' if (mark := mark_of(node)) else ""
        if throwers := self._article.steps[node].throwers:
            label += f" <small>({throw_text(throwers)})</small>"
        return f"<button {attributes}>{label}</button>"


def drawings_data(history: History, drawings: Drawings) -> dict[str, Any]:
    scene = Scene(history)
    arrows = [
        {"piece": PIECE_NAMES[arrow.piece], "start": scene.start_of(arrow), "end": arrow.end}
        | ({"waits": True} if arrow.start is None else {})
        for arrow in drawings.arrows
    ]
    return {"arrows": arrows, "rings": drawings.rings}


def replay(
    article: Article,
    title: str,
    ply: int,
    piece: int | None,
    bare: bool,
    is_in_a_site: bool = False,
) -> str:
    """Make the replay page of a game. It opens at `ply`, unless its address names another."""
    game, score = article.game, Score(article, piece)
    if is_in_a_site:
        still = ""
        nav = f'<a href="../{INDEX}#back">All games</a> <a href="{STEM}.pgn" download>Download</a>'
    else:
        node = [game.root, *game.root.line()][ply]
        still = diagram(article.scene(Diagram(node, article.steps[node].drawn()), piece), bare=bare)
        nav = ""
    return document(
        "replay",
        title,
        score.data | {"opensAt": ply, "bare": bare},
        is_in_a_site,
        heading=escape(title),
        links=nav,
        still=still,
        score=score.html,
        facts="".join(
            f'<dt>{escape(one_line(name))}</dt><dd dir="auto">{as_html(value)}</dd>'
            for name, value in facts(game)
        ),
    )
