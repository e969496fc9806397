"""People's words, set as HTML, as Markdown or in a picture. They never become markup.

A move that they quote is kept left to right: among Hebrew or Arabic words `wQ-` would otherwise
be shown as `-wQ`, which is another place.
"""

import re
import unicodedata
from collections.abc import Callable
from html import escape

from hivecli.diagnostics.words import DIRECTION_CONTROLS, harmless

_PIECE = r"[wb][QSBGAMLP][1-3]?(?![A-Za-z0-9])"
_PLACE = rf"(?:[-/\\]{_PIECE}|{_PIECE}(?:[-/\\](?![A-Za-z0-9]))?)"
_START = r"(?<![A-Za-z0-9])(?!(?<=\w)-)"  # a hyphen after a word, as in `anti-wQ`, is no mark
# `wQ`, `wQ-`, `wA1 -wQ` or `12. wA1 -wQ`
_MOVE = re.compile(rf"{_START}((?:\d{{1,5}}\.{{1,3}} ?)?(?:{_PIECE} )?{_PLACE})")
# What Markdown would act on: a sign such as `*`, the start of a list (`- `, `1. `), or of a link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=:]|(?<=\d)[.)](?=\s|$)|:(?=//)|(?<=www)\.(?=\w)")
# A web address, without the punctuation or the bracket that ends a sentence around it.
_IN_ADDRESS = r"[^\s<>`()\u2066-\u2069]"
_ADDRESS = re.compile(
    rf"\b((?:https?://|www\.)(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))+(?<![.,;:!?'\"\]]))", re.I
)
_LEFT_TO_RIGHT, _BY_ITS_FIRST_LETTER, _END = "\u2066", "\u2068", "\u2069"


def plain(text: str) -> str:
    """Remove the characters that would steer the text around them."""
    return harmless(re.sub(f"[{DIRECTION_CONTROLS}]", "", "\n".join(text.splitlines())))


def one_line(text: str) -> str:
    return re.sub("[\t\n]", " ", plain(text))


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def _typeset(text: str, words: Callable[[str], str], move: Callable[[str], str]) -> str:
    parts = _MOVE.split(text)
    return "".join(move(part) if index % 2 else words(part) for index, part in enumerate(parts))


def isolated(text: str) -> str:
    """One line of plain text that keeps its direction to itself, whatever stands beside it."""
    text = one_line(text)
    if not _has_right_to_left(text):
        return text
    inner = _typeset(text, str, lambda move: f"{_LEFT_TO_RIGHT}{move}{_END}")
    return f"{_BY_ITS_FIRST_LETTER}{inner}{_END}"


def as_html(text: str) -> str:
    """Set text as HTML, for an element with `dir="auto"`."""
    return _typeset(plain(text), escape, lambda move: f'<bdi dir="ltr">{escape(move)}</bdi>')


def as_markdown(text: str) -> str:
    """Set text as Markdown, keeping its paragraphs and line breaks."""
    paragraphs = re.split(r"\n\s*\n", plain(text).strip())
    return "\n\n".join(
        "  \n".join(markdown_line(isolated(line.strip())) for line in paragraph.split("\n"))
        for paragraph in paragraphs
    )


def markdown_line(line: str) -> str:
    """Set a line that has been through `isolated` as Markdown."""
    parts = _ADDRESS.split(line)
    escaped = "".join((_address if index % 2 else _words)(part) for index, part in enumerate(parts))
    return escaped.replace("``", "` `")  # two moves side by side would end each other


def escape_markdown(text: str) -> str:
    """Put a backslash before each character that Markdown would read as markup."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _words(text: str) -> str:
    return _typeset(text, escape_markdown, lambda move: f"`{move}`")


def _address(text: str) -> str:
    """Set a web address in a form within which Markdown reads no markup."""
    return f"`{text}`" if text.lower().startswith("www.") else f"<{text}>"
