"""A game as a web page: a replay on a screen, and an article on paper."""

from html import escape
from typing import NamedTuple

from hivecli.render.article import UNTITLED, Article, Diagram, facts
from hivecli.render.document import document
from hivecli.render.prose import as_html, isolated, one_line
from hivecli.render.scene import heading
from hivecli.render.score import Score
from hivecli.render.svg import diagram


class Links(NamedTuple):
    """Where a page of a site finds the site's top folder, and its own record."""

    top: str
    record: str


def replay(
    article: Article, ply: int, piece: int | None, bare: bool, links: Links | None = None
) -> str:
    """The page opens at `ply`, unless its address names another. With no links it stands alone."""
    game, score = article.game, Score(article, piece)
    title = heading(game, isolated) or UNTITLED
    if links:
        still = ""
        nav = (
            f'<a href="{links.top}index.html">All games</a> '
            f'<a href="{links.record}" download>Download</a>'
        )
    else:
        node = [game.root, *game.root.line()][ply]
        still = diagram(article.scene(Diagram(node, article.steps[node].drawn), piece), bare=bare)
        nav = ""
    return document(
        "replay",
        title,
        score.data | {"opensAt": ply, "bare": bare},
        links.top if links else "",
        heading=escape(title),
        links=nav,
        still=still,
        score=score.html,
        facts="".join(
            f'<dt>{escape(one_line(name))}</dt><dd dir="auto">{as_html(value)}</dd>'
            for name, value in facts(game)
        ),
    )
