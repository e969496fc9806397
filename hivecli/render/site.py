"""Many games as a site: an index, and for each game a replay and its record."""

import re
import unicodedata
from html import escape
from typing import NamedTuple

from hivecli.diagnostics.words import outcome_text
from hivecli.game.model.tree import Game
from hivecli.render.article import Article
from hivecli.render.document import File, document, shared_files
from hivecli.render.prose import as_html, isolated, one_line
from hivecli.render.replay import Links, replay
from hivecli.writing.export import export

INDEX = "index.html"
DEFAULT_TITLE = "Hive games"

_FOLDER = "games"
# A worker makes the page before the game has a name. No record can spell this: `<` is escaped.
_RECORD = "<record>"


class Row(NamedTuple):
    """A game in the index."""

    white: str
    black: str
    date: str
    event: str
    result: str
    outcome: str
    plies: int


class SiteGame(NamedTuple):
    """All that a site has of one game, as plain values."""

    row: Row
    page: str
    record: str


def site_game(article: Article, ply: int, piece: int | None, bare: bool) -> SiteGame:
    game = article.game
    page = replay(article, ply, piece, bare, Links("../", _RECORD))
    return SiteGame(_row(game), page, export(game, "pgn")[0])


def _row(game: Game) -> Row:
    white, black, date, event = (
        one_line(game.tags.get(name, "")) for name in ("White", "Black", "Date", "Event")
    )
    outcome = outcome_text(game.result or "", game.termination or "")
    outcome = outcome[:1].upper() + outcome[1:]
    return Row(white, black, date, event, game.result or "", outcome, game.end.ply)


class Site:
    """Gives each game's files as the game is added, so that only the index stays in memory."""

    def __init__(self, title: str = DEFAULT_TITLE) -> None:
        self._title = title
        self._rows: dict[str, Row] = {}
        self._copies: dict[str, int] = {}

    def add(self, game: SiteGame) -> list[File]:
        name = self._name(game.row)
        self._rows[name] = game.row
        return [
            File(f"{_FOLDER}/{name}.html", game.page.replace(_RECORD, f"{name}.pgn")),
            File(f"{_FOLDER}/{name}.pgn", game.record),
        ]

    def _name(self, row: Row) -> str:
        """By the date and the players, so that a link lasts when other games join the site."""
        words = unicodedata.normalize("NFKD", f"{row.date} {row.white} {row.black}").lower()
        words = "".join(c for c in words if not unicodedata.combining(c))
        stem = "-".join(["game", *re.findall(r"[a-z0-9]+", words)])[:80]
        copy = self._copies[stem] = self._copies.get(stem, 0) + 1
        return stem if copy == 1 else f"{stem}_{copy}"

    def finish(self) -> list[File]:
        """What the games' pages share, and last the index."""
        pages = {f"{_FOLDER}/{name}.html": row for name, row in self._rows.items()}
        index = document(
            "index",
            isolated(self._title),
            {"columns": ["page", *Row._fields], "rows": [[p, *row] for p, row in pages.items()]},
            heading=as_html(self._title),
            plain_list="\n".join(_list_item(page, row) for page, row in pages.items()),
        )
        return [*shared_files("replay"), File(INDEX, index)]


def _list_item(page: str, row: Row) -> str:
    players = " v ".join(isolated(name or "?") for name in (row.white, row.black))
    return f'<li><a href="{page}">{escape(players)}</a> {escape(isolated(row.date))}</li>'
