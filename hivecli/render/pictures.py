"""A game's picture, in any of the styles."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hivecli.game.model import arguments
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.render.article import Article
from hivecli.render.document import File
from hivecli.render.drawings import Drawings, drawings, has_commands, take_commands
from hivecli.render.markdown import MarkdownArticle
from hivecli.render.png import png
from hivecli.render.prose import isolated
from hivecli.render.replay import replay
from hivecli.render.scene import Scene, heading
from hivecli.render.site import SiteGame, site_game
from hivecli.render.svg import diagram
from hivecli.render.terminal import Look, picture

EXTENSIONS = {"text": ".txt", "svg": ".svg", "html": ".html", "png": ".png", "markdown": ".md"}
_TEXT_STYLES = ("text", "svg", "html", "markdown")


class View(NamedTuple):
    """What to show of a game. The arrows and the rings are drawn at `ply`."""

    ply: int
    piece: int | None = None
    arrows: tuple[str, ...] = ()
    rings: tuple[str, ...] = ()
    bare: bool = False
    every_ply: bool = False


class Picture(NamedTuple):
    content: str | bytes
    beside: tuple[File, ...] = ()  # an article's diagrams


def draw(game: Game, style: str, view: View, look: Look, stem: str | None = None) -> Picture:
    """`stem` is the name of the file that it is for, without its folder and extension.

    Raises HiveError for an arrow or a ring that names nothing in the position.
    """
    if style == "html":
        return Picture(replay(_article(game, view), view.ply, view.piece, view.bare))
    if style == "markdown":
        article = MarkdownArticle(_article(game, view), stem, view.piece, view.bare)
        return Picture(article.text, tuple(map(File._make, article.diagrams.items())))
    if style == "text":
        return Picture("\n".join(_boards_as_text(game, view, look)))
    svg = diagram(next(_scenes(game, view, view.ply)), heading(game, isolated), view.bare)
    return Picture(png(svg) if style == "png" else svg)


def draw_for_site(game: Game, view: View) -> SiteGame:
    return site_game(_article(game, view), view.ply, view.piece, view.bare)


def draw_checked(game: Game, style: str, ply: int, piece: int | None, ascii: bool) -> str:
    """For `Game.draw`."""
    style = arguments.one_of("format", style, _TEXT_STYLES)
    return str(draw(game, style, View(ply, piece), Look(ascii=bool(ascii))).content)


def _asked_for(game: Game, view: View) -> dict[Node, Drawings]:
    if not (view.arrows or view.rings):
        return {}
    node = [game.root, *game.root.line()][view.ply]
    return {node: drawings(node.history(), view.arrows, view.rings)}


def _article(game: Game, view: View) -> Article:
    return Article(game.root, _asked_for(game, view))


def _scenes(game: Game, view: View, first: int) -> Iterator[Scene]:
    """From one ply to the view's, each with the drawings of its comments."""
    asked_for = _asked_for(game, view)
    nodes = [game.root, *game.root.line()][first : view.ply + 1]
    scenes = islice(Scene.sequence(game, first, view.piece), len(nodes))
    for node, scene in zip(nodes, scenes, strict=True):
        if has_commands(node.comments):
            _, scene.drawings = take_commands(node.history(), node.comments)
        if node in asked_for:
            scene.drawings = scene.drawings.plus(asked_for[node])
        yield scene


def _boards_as_text(game: Game, view: View, look: Look) -> Iterator[str]:
    first = min(view.ply, 0 if game.has_setup else 1) if view.every_ply else view.ply
    for index, scene in enumerate(_scenes(game, view, first)):
        yield picture(scene, "" if index else heading(game), look, view.bare)
