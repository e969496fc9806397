"""The layout of a site: its index, the files that its pages share, and its old addresses."""

import re
from collections.abc import Iterable
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import quote, unquote

from hivecli.diagnostics.words import outcome_text
from hivecli.game.model.tree import GameTree
from hivecli.render.document import data_of, document, shared_files
from hivecli.render.files import File, file_stem
from hivecli.render.prose import as_html, isolated, one_line

INDEX = "index.html"
GAMES = "games"  # the folder of everything else
DEFAULT_TITLE = "Hive games"
_GAME_FILE = re.compile(r"(game(?:-.+)?-[0-9a-f]{8}(?:_\d+)?)(\.\w+)")


class Row(NamedTuple):
    """A game in the index."""

    white: str
    black: str
    date: str
    event: str
    result: str
    outcome: str
    plies: int
    title: str = ""


def row_of(game: GameTree) -> Row:
    """A game's row. A tag that is only `?`, as PGN writes what it does not know, is left empty."""
    tags = (game.tags.get(name, "") for name in ("White", "Black", "Date", "Event", "Title"))
    white, black, date, event, title = (one_line(tag) if tag != "?" else "" for tag in tags)
    outcome = outcome_text(game.result or "", game.termination or "")
    outcome = outcome[:1].upper() + outcome[1:]
    if not (white or black or title):
        title = "A puzzle" if game.goal else "A game"
        if not game.source.startswith("<"):  # as in `<stdin>`
            title += f" from {one_line(file_stem(game))}"
    return Row(white, black, date, event, game.result or "", outcome, game.end.ply, title)


def page_of(stem: str) -> str:
    return f"{GAMES}/{stem}.html"


def record_of(stem: str) -> str:
    return f"{GAMES}/{stem}.pgn"


def stems_among(names: Iterable[str], extensions: tuple[str, ...] = (".html", ".pgn")) -> list[str]:
    """The stems of those files that are named as a game's are, by default its page or record."""
    matches = map(_GAME_FILE.fullmatch, names)
    return sorted({found[1] for found in matches if found and found[2] in extensions})


def among_the_games(files: list[File]) -> list[File]:
    return [File(f"{GAMES}/{file.name}", file.content) for file in files]


def common_files(rows: dict[str, Row], title: str) -> list[File]:
    """The files that a site's pages share, the index last. `rows` are by the pages' stems."""
    pages = {quote(page_of(stem)): row for stem, row in rows.items()}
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
    label = ": ".join(filter(None, [isolated(row.title), (row.white or row.black) and players]))
    return f'<li><a href="{page}">{escape(label)}</a> {escape(isolated(row.date))}</li>'


def read_index(index: str) -> tuple[str, dict[str, Row]]:
    """The title of an index, and its rows by their stems. Both are empty for any other text."""
    try:
        (title,) = re.findall("<title>(.*)</title>", index)
        rows = {
            unquote(page).removeprefix(f"{GAMES}/").removesuffix(".html"): Row(*row)
            for page, *row in data_of(index)["rows"]
        }
    except (KeyError, TypeError, ValueError):
        return "", {}
    return one_line(unescape(title)), rows


def signpost(stem: str, target: str) -> File:
    """A page at a game's old address, which leads to its new one."""
    page = document("moved", "Moved", {"movedTo": target}, address=f"{quote(target)}.html")
    return File(page_of(stem), page)


def moved_to(page: str) -> str:
    """The stem that a signpost leads to. Empty for any other page."""
    return str(data_of(page).get("movedTo", ""))
