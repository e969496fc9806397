"""The games behind some paths, less those that are not asked for by number or by shard."""

from collections.abc import Iterable, Iterator

from hivecli.collection.entries import Entry, entries
from hivecli.collection.ranges import Ranges
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.formats.registry import RECORD_EXTENSIONS
from hivecli.io.walk import Walk


class Stream:
    def __init__(
        self,
        paths: Iterable[str],
        format: str | None = None,
        encoding: str | None = None,
        games: Ranges | None = None,
        shard: tuple[int, int] | None = None,
    ) -> None:
        self.paths = list(paths)
        self.walk = Walk(RECORD_EXTENSIONS, encoding)
        self.format = format
        self._games = games
        self._shard = shard or (1, 1)
        self.passed_over = 0  # games that were not asked for
        self.elsewhere = 0  # games left to other shards

    def is_whole(self) -> bool:
        return self._games is None and self._shard[1] == 1

    def entries(self) -> Iterator[Entry]:
        games, (part, parts) = self._games, self._shard
        count = 0
        for entry in entries(self.walk.sources(self.paths), self.format):
            if entry.problem:
                yield entry
                continue
            count += 1
            if games is not None and count not in games:
                self.passed_over += 1
            elif (count - part) % parts:
                self.elsewhere += 1
            else:
                yield entry
            # Before a file is replaced, all that would be lost with it has to be seen.
            if games is not None and count == games.last and not self.walk.watched:
                self.walk.count_skipped(self.paths)
                return
        if games is not None and 0 < count < games.named:
            message = (
                f"--game {games.named} is out of range: the input has {counted(count, 'game')}"
            )
            raise HiveError(message)
