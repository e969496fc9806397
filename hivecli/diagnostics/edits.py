"""Changes to the text of a record."""

from collections.abc import Iterable
from typing import NamedTuple

Span = tuple[int, int]  # offsets into the text of one game


class Edit(NamedTuple):
    """New text for a span. An empty span is an insertion."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    parts = []
    at = 0
    for edit in sorted(edits):
        parts += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join([*parts, text[at:]])
