"""The games behind some paths, less those that are not asked for by number or by shard."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from hivecli.collection.entries import Entry, entries
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.formats.registry import RECORD_EXTENSIONS
from hivecli.game.model.tree import GameTree
from hivecli.io.walk import FileId, Walk, file_id, on_disk

_NO_END = 10**18


class Ranges:
    def __init__(self, text: str) -> None:
        """Read a set of numbers, in which `7-` has no end. Raises ValueError."""
        self._spans: list[range] = []
        for part in text.split(","):
            found = re.fullmatch(r" *([0-9]{1,15})(?: *(-) *([0-9]{1,15})?)? *", part)
            first = int(found[1]) if found else 0
            last = int(found[3] or (_NO_END if found[2] else first)) if found else 0
            if not 1 <= first <= last:
                raise ValueError(f"expected numbers from 1 up, such as 2-4,9, but found {text}")
            self._spans.append(range(first, last + 1))
        self.last = max(span[-1] for span in self._spans)
        # The greatest number that is written out.
        self.named = max(span[0] if span[-1] == _NO_END else span[-1] for span in self._spans)

    def __contains__(self, number: int) -> bool:
        return any(number in span for span in self._spans)


class ReadyGame(NamedTuple):
    """Stands in for an Entry, where a Python caller has the game already."""

    game: GameTree

    def check(self, tournament: bool) -> GameTree:
        return self.game


Item = Entry | ReadyGame


class _Address(NamedTuple):
    path: str
    game: int | None

    @classmethod
    def of(cls, text: str) -> "_Address":
        """Part a path from the number of a game in it.

        ``games.pgn, game 2`` is how every message names a game, so it is a path too.
        """
        found = ", game " in text and re.fullmatch(r"(.+), game ([0-9]{1,15})", text, re.DOTALL)
        is_numbered = found and not os.path.exists(text)
        path, game = (found[1], int(found[2])) if found and is_numbered else (text, None)
        return cls("-" if path == "<stdin>" else path, game)


class Stream:
    def __init__(
        self,
        paths: Iterable[str],
        format: str | None = None,
        encoding: str | None = None,
        games: Ranges | None = None,
        shard: tuple[int, int] | None = None,
        on_skip: Callable[[str, str], None] | None = None,
    ) -> None:
        self._addresses = [_Address.of(path) for path in paths]
        self.paths = [address.path for address in self._addresses]
        self.walk = Walk(RECORD_EXTENSIONS, encoding, on_skip)
        self.format = format
        self._games = games
        self._shard = shard or (1, 1)
        self.elsewhere = 0  # games left to other shards

    def is_whole(self) -> bool:
        """Whether every game of each file is read."""
        by_number = self._games or any(address.game for address in self._addresses)
        return not by_number and self._shard[1] == 1

    def reads(self, path: str) -> bool:
        """Whether a file is one of the inputs, under any name."""
        identity = file_id(path)
        return identity is not None and os.path.isfile(path) and identity in self._files

    def names(self, path: str) -> bool:
        """Whether a file is itself one of the paths, and not only met in a folder."""
        return file_id(path) in map(file_id, map(on_disk, self.paths))

    @cached_property
    def _files(self) -> set[FileId | None]:
        return set(map(file_id, self.walk.files(self.paths)))

    def count_skipped(self) -> None:
        """Count the files that the folders hold and that are no records, though the reading ends
        early.
        """
        self.walk.count_skipped(self.paths)

    def entries(self) -> Iterator[Entry]:
        games, (part, parts) = self._games, self._shard
        count = 0
        for entry in self._addressed():
            if entry.problem:
                yield entry
                continue
            count += 1
            if games is None or count in games:
                if (count - part) % parts:
                    self.elsewhere += 1
                else:
                    yield entry
            if games is not None and count == games.last:
                self.count_skipped()
                return
        if games is not None and 0 < count < games.named:
            raise _out_of_range(f"--game {games.named}", "the input", count)

    def _addressed(self) -> Iterator[Entry]:
        for number, addresses in groupby(self._addresses, lambda address: address.game):
            paths = [address.path for address in addresses]
            if number is None:
                yield from entries(self.walk.sources(paths), self.format)
            else:
                yield from (self._nth_game(path, number) for path in paths)

    def _nth_game(self, path: str, number: int) -> Entry:
        count = 0
        for count, entry in enumerate(entries(self.walk.sources([path]), self.format), 1):
            if entry.problem or count == number:
                return entry
        raise _out_of_range(f"game {number}", path, count)


def _out_of_range(game: str, where: str, count: int) -> HiveError:
    return HiveError(f"{game} is out of range: {where} has {counted(count, 'game')}")
