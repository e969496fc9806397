"""Keeps text as text inside tags and comments.

A backslash cannot escape a brace, because moves end in one: ``{better is wQ bS1\\}``. So a
character that a format cannot hold is written as a numeric reference, ``&#125;``.
"""

import re
from typing import Final

# Other programs keep one comment a move, so several are joined with this between them.
COMMENT_BREAK: Final = "\u00b6"

# Control characters, and those that turn the direction of text, could steer a terminal. An
# ampersand needs escaping only where it would read as the start of a reference, and a line that
# starts like the marker of a merge would be taken for one.
_ALWAYS: Final = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"
    r"|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|&(?=#[0-9]{1,7};)"
    r"|<(?<=\n<)(?=<{6})|>(?<=\n>)(?=>{6})"
)


def escape(text: str, also: str) -> str:
    """Escape control characters, and each single character that the pattern `also` matches."""
    return re.sub(f"{_ALWAYS}|{also}", lambda found: f"&#{ord(found[0])};", text)


def on_one_line(text: str) -> str:
    """For the value of a tag, which seldom has anything to escape."""
    return text if text.isprintable() and "&" not in text else escape(text, r"\n")


def unescape(text: str) -> str:
    return re.sub("&#([0-9]{1,7});", _character, text) if "&#" in text else text


def _character(found: re.Match[str]) -> str:
    code = int(found[1])
    return chr(code) if code <= 0x10FFFF else found[0]
