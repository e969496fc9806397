"""A game's picture, in any of the styles."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hivecli.game.model import arguments
from hivecli.game.model.tree import Game
from hivecli.render.replay import page
from hivecli.render.scene import Scene, heading
from hivecli.render.svg import diagram
from hivecli.render.terminal import picture

STYLES = ("text", "svg", "html")


class Look(NamedTuple):
    """What a terminal can show."""

    width: int = 80
    colour: bool = False
    ascii: bool = False


def draw(
    game: Game, style: str, ply: int, piece: int | None, look: Look, every_ply: bool = False
) -> Iterator[str]:
    """The picture of a game at a ply, in parts."""
    if style == "html":
        yield page(game, ply, piece)
    elif style == "svg":
        yield diagram(Scene.of_game(game, ply, piece), heading(game))
    else:
        first = min(ply, 0 if game.has_setup else 1) if every_ply else ply
        for index, scene in enumerate(islice(Scene.sequence(game, first, piece), ply - first + 1)):
            yield (
                "\n" + picture(scene, "", *look) if index else picture(scene, heading(game), *look)
            )


def draw_checked(game: Game, style: str, ply: int, piece: int | None, ascii: bool) -> str:
    """For `Game.draw`."""
    style = arguments.one_of("format", style, STYLES)
    return "".join(draw(game, style, ply, piece, Look(ascii=bool(ascii))))
