"""Puts a web page together from the files in `web/`. Only its own script runs in it."""

import base64
import hashlib
import json
import re
from functools import cache
from html import escape
from importlib import resources
from string import Template
from typing import Any

from hivecli.render import artwork
from hivecli.render.files import File

# Browsers load no modules from a file, so a page's scripts are joined in this order.
_BOARD = ("dom", "position", "drawing", "cursor", "board", "tree", "score", "paper", "key")
_SCRIPTS = {
    "replay": (*_BOARD, "links", "replay"),
    "book": (*_BOARD, "progress", "contents", "verdicts", "attempt", "booklet", "book"),
    "index": ("dom", "index"),
    "moved": ("moved",),
}
_STYLES = {
    "replay": ("base", "board", "score", "replay"),
    "book": ("base", "board", "score", "book", "booklet"),
    "index": ("base", "index"),
    "moved": (),
}


@cache
def _source(name: str) -> str:
    return resources.files("hivecli.render").joinpath("web", name).read_text("utf-8")


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


@cache
def _script(page: str) -> str:
    parts = [_source(f"{name}.js") for name in _SCRIPTS[page]]
    if "drawing" in _SCRIPTS[page]:
        parts.insert(0, f"const ARTWORK = {_json(artwork.as_data())};")
    return "\n".join(['"use strict";', *parts])


@cache
def _style(page: str) -> str:
    return "\n".join(_source(f"{name}.css") for name in _STYLES[page])


@cache
def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def shared_files(page: str) -> list[File]:
    """The script and the style sheet that the pages of one kind share in a site."""
    return [File(f"{page}.js", _script(page)), File(f"{page}.css", _style(page))]


def data_of(page: str) -> dict[str, Any]:
    """The data that `document` put into a page. Empty for any other text."""
    found = re.search('<script id="data" type="application/json">([^<]*)</script>', page)
    try:
        return dict(json.loads(found[1])) if found else {}
    except (TypeError, ValueError):
        return {}


def document(page: str, title: str, data: object, shares_files: bool = False, **fields: str) -> str:
    """Make a web page from its template, with `fields`, which are HTML.

    The page holds all that it needs, unless it has its `shared_files` beside it.
    """
    if shares_files:
        # The query makes a browser drop the copy that it kept of an earlier version.
        version = _digest(_script(page) + _style(page)).hex()[:8]
        sources = "script-src 'self' file:; style-src 'self' file:"
        style = f'<link rel="stylesheet" href="{page}.css?{version}">'
        script = f'<script src="{page}.js?{version}"></script>'
    else:
        digest = base64.b64encode(_digest(_script(page))).decode()
        sources = f"script-src 'sha256-{digest}'; style-src 'unsafe-inline'"
        style, script = f"<style>{_style(page)}</style>", f"<script>{_script(page)}</script>"
    return Template(_source("document.html")).substitute(
        sources=sources,
        title=escape(title),
        style=style,
        body=Template(_source(f"{page}.html")).substitute(fields).strip(),
        data=_json(data),
        script=script,
    )
