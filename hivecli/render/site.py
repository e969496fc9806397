"""The index of a site, and the files that its pages share."""

from html import escape
from typing import NamedTuple
from urllib.parse import quote

from hivecli.diagnostics.words import outcome_text
from hivecli.game.model.tree import GameTree
from hivecli.render.document import document, shared_files
from hivecli.render.files import File
from hivecli.render.prose import as_html, isolated, one_line

INDEX = "index.html"
GAMES = "games"  # the folder of everything else
DEFAULT_TITLE = "Hive games"


class Row(NamedTuple):
    """A game in the index."""

    white: str
    black: str
    date: str
    event: str
    result: str
    outcome: str
    plies: int


def row_of(game: GameTree) -> Row:
    white, black, date, event = (
        one_line(game.tags.get(name, "")) for name in ("White", "Black", "Date", "Event")
    )
    outcome = outcome_text(game.result or "", game.termination or "")
    outcome = outcome[:1].upper() + outcome[1:]
    return Row(white, black, date, event, game.result or "", outcome, game.end.ply)


def among_the_games(files: list[File]) -> list[File]:
    return [File(f"{GAMES}/{file.name}", file.content) for file in files]


def common_files(rows: dict[str, Row], title: str) -> list[File]:
    """The files that a site's pages share, the index last. `rows` are by the pages' stems."""
    pages = {f"{GAMES}/{quote(stem)}.html": row for stem, row in rows.items()}
    index = document(
        "index",
        isolated(title),
        {"columns": ["page", *Row._fields], "rows": [[p, *row] for p, row in pages.items()]},
        heading=as_html(title),
        plain_list="\n".join(_list_item(page, row) for page, row in pages.items()),
    )
    return [*among_the_games(shared_files("replay")), File(INDEX, index)]


def _list_item(page: str, row: Row) -> str:
    players = " v ".join(isolated(name or "?") for name in (row.white, row.black))
    return f'<li><a href="{page}">{escape(players)}</a> {escape(isolated(row.date))}</li>'
