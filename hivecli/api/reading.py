"""Games from paths, open files and strings, for Python callers."""

import io
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any

from hivecli.collection.entries import Entry, entries
from hivecli.collection.stream import Stream
from hivecli.diagnostics.codes import Rules
from hivecli.formats.registry import RECORD_EXTENSIONS
from hivecli.game.model import arguments
from hivecli.game.model.tree import GameTree as Game
from hivecli.io.kinds import MISSING
from hivecli.io.walk import Walk


def _games(found: Iterable[Entry], tournament: bool) -> Iterator[Game]:
    for entry in found:
        if entry.problem and entry.problem[0] == MISSING:
            raise FileNotFoundError(f"{entry.source}: {entry.problem[1]}")
        yield entry.check(tournament)


def read(
    path: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    rules: Rules = "standard",
    encoding: str | None = None,
) -> Iterator[Game]:
    """The games in a file, a folder, an archive or an open file, one at a time.

    A broken game or an unreadable file is a Game with findings, and does not end the reading.
    """
    if encoding is not None:
        "".encode(encoding)  # raises LookupError now, not in mid-stream
    format, tournament = format and arguments.read_format(format), arguments.is_tournament(rules)
    file: Any = path
    if hasattr(file, "read"):
        return _games(entries(Walk(RECORD_EXTENSIONS, encoding).opened(file), format), tournament)
    return _games(Stream([os.fsdecode(file)], format, encoding).entries(), tournament)


def parse(text: str, *, format: str | None = None, rules: Rules = "standard") -> list[Game]:
    """The games in a string.

    >>> [game.moves for game in parse("1. wS1 bG1 -wS1")]
    [['wS1', 'bG1 -wS1']]
    """
    file = io.StringIO(arguments.text("text", text), newline="")
    return list(read(file, format=format, rules=rules))
