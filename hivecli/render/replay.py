"""A game as a web page: a replay on a screen, and an article on paper."""

from html import escape

from hivecli.render.article import Article, Diagram, facts
from hivecli.render.document import document
from hivecli.render.files import STEM
from hivecli.render.prose import as_html, one_line
from hivecli.render.score import Score
from hivecli.render.site import INDEX
from hivecli.render.svg import diagram


def replay(
    article: Article,
    title: str,
    ply: int,
    piece: int | None,
    bare: bool,
    is_in_a_site: bool = False,
) -> str:
    """The page opens at `ply`, unless its address names another."""
    game, score = article.game, Score(article, piece)
    if is_in_a_site:
        still = ""
        nav = f'<a href="../{INDEX}#back">All games</a> <a href="{STEM}.pgn" download>Download</a>'
    else:
        node = [game.root, *game.root.line()][ply]
        still = diagram(article.scene(Diagram(node, article.steps[node].drawn), piece), bare=bare)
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
