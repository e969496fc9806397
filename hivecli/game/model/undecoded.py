"""Finds words with bytes that were not UTF-8. They get a notice, and are never written."""

from collections.abc import Iterable, Iterator

from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding, HiveError, Passage
from hivecli.game.model.tree import GameTree
from hivecli.io.decoding import first_undecoded

_CODE = "encoding"
_ADVICE = (
    "save the file as UTF-8, or name its encoding: --encoding cp1252 for Western Europe and the "
    "Americas, cp1250 for Central Europe, cp1251 for Cyrillic"
)


def find_undecoded(passage: Passage, heading: str) -> list[Finding]:
    """A notice on the first such byte in a game's text, or in the heading of its table."""
    at = first_undecoded(passage.text)
    if at >= 0:
        where, span = "this line", (at, at + 1)
    elif first_undecoded(heading) >= 0:
        where, span = "the heading of this table", (0, 0)
    else:
        return []
    message = f"{where} has bytes that are not UTF-8, so some of its letters cannot be read"
    return [passage.locate(Finding(NOTICE, _CODE, message, span, help=[_ADVICE]))]


def encoding_notices(game: GameTree) -> list[Finding]:
    """The notice of a game that has one. A puzzle that takes the game's tags takes this too."""
    return [finding for finding in game.findings if finding.code == _CODE]


def require_decoded(game: GameTree, words: Iterable[object] | None = None) -> None:
    """Raise HiveError if words of a game that are to be written have letters that were not read.

    By default the words are all of its tags and comments.
    """
    for notice in encoding_notices(game):
        written = words_of(game) if words is None else words
        if any(first_undecoded(str(word)) >= 0 for word in written):
            raise HiveError(f"it has bytes that are not UTF-8, from line {notice.line}; {_ADVICE}")


def words_of(game: GameTree) -> Iterator[str]:
    """All the free text of a game: its tags, its comments and its clock times."""
    yield from (*game.tags, *game.tags.values())
    for node in game.root.walk():
        yield from (*node.before, *node.comments, *node.clock)
