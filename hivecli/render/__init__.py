"""Boards as terminal text, SVG and HTML."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hivecli.game.tree import Replay
from hivecli.render.scene import Scene, heading

STYLES = ("text", "svg", "html")


class Look(NamedTuple):
    """What a terminal can show."""

    width: int = 80
    colour: bool = False
    ascii: bool = False


def draw(
    game: Replay, style: str, ply: int, piece: int | None, look: Look, every_ply: bool = False
) -> Iterator[str]:
    """The picture of a game at a ply, in parts."""
    if style == "html":
        from hivecli.render.page import page

        yield page(game, ply, piece)
    elif style == "svg":
        from hivecli.render.svg import diagram

        yield diagram(Scene.of_game(game, ply, piece), heading(game))
    else:
        from hivecli.render.terminal import picture

        first = min(ply, 0 if game.record.setup else 1) if every_ply else ply
        for index, scene in enumerate(islice(Scene.sequence(game, first, piece), ply - first + 1)):
            yield "\n" * bool(index) + picture(scene, "" if index else heading(game), *look)
