"""A game's picture, in any of the styles."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from hivecli.diagnostics.words import quoted
from hivecli.game.model import arguments
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import require_decoded
from hivecli.render.article import Article
from hivecli.render.drawings import NO_DRAWINGS, Drawings, drawings, has_commands, take_commands
from hivecli.render.files import File, Picture
from hivecli.render.markdown import markdown
from hivecli.render.prose import isolated
from hivecli.render.replay import replay
from hivecli.render.scene import Scene, heading
from hivecli.render.svg import diagram, png, without_a_font
from hivecli.render.terminal import Look, picture
from hivecli.writing.writer import export

EXTENSIONS = {"text": ".txt", "svg": ".svg", "html": ".html", "png": ".png", "markdown": ".md"}


class View(NamedTuple):
    """What to show of a game. The drawings are at `ply`."""

    ply: int
    piece: int | None = None
    drawings: Drawings = NO_DRAWINGS
    bare: bool = False
    every_ply: bool = False
    title: str = ""  # in place of the players, the event and the date
    is_chosen: bool = False  # the user has named the ply


def view_of(
    game: GameTree,
    ply: int | None,
    piece: str | None,
    arrows: Iterable[str],
    marks: Iterable[str],
    bare: bool,
) -> View:
    """Make a view from what a user gives. Raises HiveError for what this game does not have."""
    arrows, marks = arguments.texts("arrows", arrows), arguments.texts("marks", marks)
    is_chosen, ply = ply is not None, game.ply_number(ply)
    drawn = drawings(game.history_after(ply), arrows, marks) if arrows or marks else NO_DRAWINGS
    return View(ply, arguments.piece_or_bug(piece), drawn, bool(bare), is_chosen=is_chosen)


def draw(game: GameTree, style: str, view: View, look: Look, has_folder: bool = False) -> Picture:
    """Draw a game in a style. `has_folder` says that files may be put beside the picture."""
    if style != "text" or has_folder:
        require_decoded(game)
    if style == "html":
        return Picture(_replay(game, view))
    if style == "markdown":
        return markdown(_article(game, view), _title(game, view), view.piece, view.bare, has_folder)
    if style == "text":
        return Picture("".join(boards_as_text(game, view, look)))
    above = isolated(view.title) or heading(game, isolated)
    svg = diagram(next(_scenes(game, view, view.ply)), above, view.bare)
    if style == "svg":
        return Picture(svg)
    missing = "" if view.bare else without_a_font(above)
    warning = (
        f"this machine has no font for {quoted(missing)}, so the PNG's heading shows boxes; "
        "install one, give another --title, or write an SVG"
    )
    return Picture(png(svg), warning=warning if missing else "")


def draw_for_site(game: GameTree, view: View) -> Picture:
    require_decoded(game)
    return Picture(_replay(game, view, is_in_a_site=True), (File(".pgn", export(game, "pgn")[0]),))


def draw_checked(game: GameTree, style: str, view: View, ascii: bool) -> str | bytes:
    """Draw a game in a style that a caller names, which may be none of ours."""
    style = arguments.one_of("format", style, EXTENSIONS)
    drawn = draw(game, style, view, Look(ascii=bool(ascii)))
    if drawn.warning:
        warnings.warn(drawn.warning, stacklevel=3)
    return drawn.content


def boards_as_text(game: GameTree, view: View, look: Look) -> Iterator[str]:
    first = min(view.ply, 0 if game.has_setup else 1) if view.every_ply else view.ply
    for index, scene in enumerate(_scenes(game, view, first)):
        board = picture(scene, "" if index else heading(game), look, view.bare)
        yield f"\n{board}" if index else board


def _replay(game: GameTree, view: View, is_in_a_site: bool = False) -> str:
    """The replay page. A lesson, which has words before its first move, opens at those."""
    has_an_introduction = game.root.comments or any(node.before for node in game.root.children[:1])
    is_a_lesson = has_an_introduction and game.is_valid and not game.goal
    ply = 0 if is_a_lesson and not (view.is_chosen or view.drawings) else view.ply
    title = _title(game, view)
    return replay(_article(game, view), title, ply, view.piece, view.bare, is_in_a_site)


def _title(game: GameTree, view: View) -> str:
    """The title of a replay or an article."""
    own = ": ".join(filter(None, [isolated(game.tags.get("Title", "")), heading(game, isolated)]))
    return isolated(view.title) or own or ("A Hive puzzle" if game.goal else "A game of Hive")


def _first_line(game: GameTree) -> list[Node]:
    return [game.root, *game.root.line()]


def _article(game: GameTree, view: View) -> Article:
    is_asked_for = view.is_chosen or view.drawings
    return Article(game.root, {_first_line(game)[view.ply]: view.drawings} if is_asked_for else {})


def _scenes(game: GameTree, view: View, first: int) -> Iterator[Scene]:
    """The scenes from ply `first` to the view's, each with the drawings of its comments."""
    nodes = _first_line(game)[first : view.ply + 1]
    scenes = islice(Scene.sequence(game, first, view.piece), len(nodes))
    for node, scene in zip(nodes, scenes, strict=True):
        if has_commands(node.comments):
            _, scene.drawings = take_commands(node.history(), node.comments)
        if node.ply == view.ply:
            scene.drawings = scene.drawings.plus(view.drawings)
        yield scene
