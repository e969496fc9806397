"""The copies of unsaved work beside a file: their names, and the game that each belongs to."""

import glob
import hashlib
import os
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from hivecli.collection.entries import Entry
from hivecli.io.walk import on_disk
from hivecli.writing.files import NamedFile

MADE_FROM = "HiveMadeFrom"  # the tag with the fingerprint of the game that a copy was made from


def fingerprint(entry: Entry) -> str:
    return hashlib.sha256(entry.text.strip().encode(errors="backslashreplace")).hexdigest()[:16]


class Copy:
    """One copy. It is replaced or deleted only while it has the text that this window knows."""

    def __init__(self, path: str = "") -> None:
        self.path, self._data = path, _read(path)

    @property
    def made_from(self) -> str:
        found = re.match(rf'\[{MADE_FROM} "(\w+)"'.encode(), self._data or b"")
        return found[1].decode() if found else "unknown"

    @property
    def is_lost(self) -> bool:
        """Whether something else, such as a second window, has changed or deleted it."""
        return self._data is not None and _read(self.path) != self._data

    def write(self, text: str, entry: Entry) -> None:
        """Write it, if need be under a new name: `a.txt.unsaved`, `a.pgn.2~3.unsaved`."""
        is_mine, self._data = self._data is not None and not self.is_lost, None
        if not is_mine:
            stem = _stem(entry) + f".{entry.number}" * (entry.number > 1)
            names = (f"{stem}{f'~{n}' * (n > 1)}.unsaved" for n in count(1))
            self.path = next(name for name in names if not os.path.lexists(name))
        try:
            with NamedFile(self.path, force=True) as file:
                file.write(text)
                file.commit()
        finally:
            self._data = _read(self.path)

    def delete(self) -> None:
        if self._data is not None and not self.is_lost:
            with suppress(OSError):
                os.unlink(self.path)
        self._data = None


def copy_for(entry: Entry, games: Sequence[Entry]) -> Copy | None:
    """A copy of work on a game, if there is one.

    It belongs to the game with the text that it was made from, wherever that now stands in the
    file. If none of `games` has that text, it goes by the number in its name.
    """
    stem = _stem(entry)
    for path in sorted(glob.glob(f"{glob.escape(stem)}*.unsaved")):
        if found := re.fullmatch(r"(?:\.(\d+))?(?:~\d+)?\.unsaved", path[len(stem) :]):
            copy, number = Copy(path), int(found[1] or 1)
            if number == entry.number or copy.made_from == fingerprint(entry):
                neighbours = (game for game in games if game.source == entry.source)
                fitting = [g.number for g in neighbours if fingerprint(g) == copy.made_from]
                if entry.number == (fitting[0] if fitting and number not in fitting else number):
                    return copy
    return None


def _stem(entry: Entry) -> str:
    """The name of a game's file, with a mark for its member if that is an archive."""
    file = on_disk(entry.source) if entry.text else entry.source
    member = entry.source[len(file) :]
    return f"{file}.{zlib.crc32(os.fsencode(member)):x}" if member else file


def _read(path: str) -> bytes | None:
    try:
        return Path(path).read_bytes() if os.path.isfile(path) else None
    except OSError:
        return None
