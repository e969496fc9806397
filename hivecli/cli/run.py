"""One run over some input: the games in it, the two output streams and the totals."""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

from hivecli.collection.entries import Entry, entries
from hivecli.collection.workers import ordered_map
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted, plies_text, printable
from hivecli.formats import RECORD_EXTENSIONS
from hivecli.game.tree import Replay
from hivecli.io.walk import Walk
from hivecli.report.model import GameReport, Reporter, Tally
from hivecli.report.text import findings_text

if TYPE_CHECKING:
    from hivecli.cli.progress import ProgressBar

Result = TypeVar("Result")

_QUIET_SECONDS = 0.4  # a run that ends sooner shows no progress bar


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour(stream: TextIO) -> bool:
    return (
        is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def width_of(stream: TextIO) -> int:
    """A file or a pipe gets 80 columns, unless COLUMNS says otherwise."""
    known = is_terminal(stream) or "COLUMNS" in os.environ
    return max(shutil.get_terminal_size().columns, 20) if known else 80


def needs_ascii(stream: TextIO) -> bool:
    return not (stream.encoding or "").lower().startswith("utf")


def ply_in(game: Replay, ply: int | None) -> int:
    """What a --ply option means for a game."""
    plies = len(game.line.moves)
    if ply is None:
        return plies
    if abs(ply) > plies:
        legal = "" if game.complete else " before its error"
        raise HiveError(f"--ply {ply} is out of range: the game has {plies_text(plies)}{legal}")
    return ply if ply >= 0 else plies + ply


class Run:
    """`options` are those of `options.reading`, or of `options.collection`."""

    def __init__(
        self, paths: Iterable[str], options: dict[str, Any], findings: TextIO | None = None
    ) -> None:
        self._paths = list(paths)
        self._options = options
        self._findings = findings or sys.stderr
        self._bar: ProgressBar | None = None
        self.strict = bool(options.get("strict"))
        self.walk = Walk(RECORD_EXTENSIONS, options["encoding"])
        self.tally = Tally()
        self.passed_over = 0  # games that --game or a filter left out
        self.reporter = Reporter(
            options["rules"] == "tournament",
            frozenset(options["ignore"]),
            width_of(self._findings) if is_terminal(self._findings) else 0,
            wants_colour(self._findings),
        )

    def entries(self) -> Iterator[Entry]:
        wanted = self._options["game"]
        part, parts = self._options.get("shard") or (1, 1)
        count = 0
        for entry in entries(self.walk.sources(self._paths), self._options["source_format"]):
            if entry.problem:
                yield entry
                continue
            count += 1
            if wanted not in (None, count):
                self.passed_over += 1
                continue
            if (count - part) % parts:
                self.tally.elsewhere += 1
            else:
                yield entry
            if wanted == count and not self.walk.watched:
                return
        self.tally.skipped = self.walk.skipped
        if wanted and 0 < count < wanted:
            raise HiveError(
                f"--game {wanted} is out of range: the input has {counted(count, 'game')}"
            )

    def results(self, work: Callable[[Entry], Result]) -> Iterator[Result]:
        """`work` on each entry, in order, with a progress bar if it takes a while."""
        quiet_until = time.monotonic() + _QUIET_SECONDS if is_terminal(sys.stderr) else None
        try:
            with closing(
                ordered_map(work, self.entries(), self._options.get("jobs", 1))
            ) as results:
                for count, result in enumerate(results, 1):
                    yield result
                    if quiet_until and time.monotonic() > quiet_until:
                        self._show_progress(count)
        finally:
            if self._bar:
                self._bar.hide()

    def _show_progress(self, games: int) -> None:
        if self._bar is None:
            from hivecli.cli.progress import ProgressBar

            self._bar = ProgressBar(self.walk.bytes_in(self._paths))
        self._bar.update(self.walk.bytes_read(), games)

    def write(self, text: str, stream: TextIO | None = None) -> None:
        stream = stream or sys.stdout
        if self._bar and text and is_terminal(stream):
            self._bar.hide()
        stream.write(text)

    def note(self, message: str) -> None:
        self.write(f"hive: {printable(message)}\n", sys.stderr)

    def account(self, report: GameReport) -> None:
        """Count a game, and print its findings."""
        self.tally.add(report, self.strict)
        if report.findings:
            self.write(findings_text(report, self.reporter.colour), self._findings)

    def check(self, entry: Entry) -> Replay:
        game = entry.check(self.reporter.tournament)
        self.account(self.reporter.report(entry, game))
        return game

    def one_game(self) -> Replay:
        """For a command that works on a single game."""
        found = list(islice(self.entries(), 2))
        if not found:
            raise HiveError(f"no game found in {self._paths[0]}")
        if len(found) > 1:
            self.note(
                "the input has more than one game, and this is the first; --game N picks another"
            )
        return self.check(found[0])

    def exit_code(self) -> int:
        if not self.tally.statuses and not self.tally.unreadable and not self.tally.elsewhere:
            raise HiveError(self.tally.summary().lower().removesuffix("."))
        return self.tally.exit_code()
