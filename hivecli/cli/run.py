"""One run over some input: the games in it, the two output streams and the totals."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

from hivecli.cli.terminal import is_terminal, screen_of, wants_colour
from hivecli.collection.entries import Entry
from hivecli.collection.stream import Stream
from hivecli.collection.workers import ordered_map
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import plies_text, printable
from hivecli.game.model.tree import Game
from hivecli.report.model import GameReport, Reporter
from hivecli.report.tally import Tally
from hivecli.report.text import findings_text

if TYPE_CHECKING:
    from hivecli.cli.progress import ProgressBar

Result = TypeVar("Result")

_QUIET_SECONDS = 0.4  # a run that ends sooner shows no progress bar


def ply_in(game: Game, ply: int | None, into_solution: bool = False) -> int:
    """What a --ply option means for a game."""
    plies = len(game.history.moves)
    if ply is None:
        return plies
    more = len(game.solution_line()) if into_solution else 0
    if not -plies <= ply <= plies + more:
        legal = "" if game.complete else " before its error"
        solution = f", and its solution {more}" if more else ""
        raise HiveError(
            f"--ply {ply} is out of range: the game has {plies_text(plies)}{legal}{solution}"
        )
    return ply if ply >= 0 else plies + ply


class Run:
    """`options` are those of `options.reading`, or of `options.collection`."""

    def __init__(
        self, paths: Iterable[str], options: dict[str, Any], findings: TextIO | None = None
    ) -> None:
        self.jobs: int | None = options.get("jobs", 1)
        self.tournament = options["rules"] == "tournament"
        self.stream = Stream(
            paths,
            options["source_format"],
            options["encoding"],
            options["game"],
            options.get("shard"),
        )
        self.tally = Tally(self.stream)
        self._findings = findings or sys.stderr
        self._bar: ProgressBar | None = None
        self._quiet_until = time.monotonic() + _QUIET_SECONDS if is_terminal(sys.stderr) else None
        self._done = 0
        self.reporter = Reporter(
            frozenset(options["ignore"]),
            frozenset(options["deny"]),
            bool(options.get("strict")),
            bool(options.get("baseline")),
            screen_of(self._findings),
            wants_colour(self._findings),
        )

    def results(self, work: Callable[[Entry], Result]) -> Iterator[Result]:
        """`work` on each entry, in order, with a progress bar if it takes a while."""
        try:
            with closing(
                ordered_map(work, self.stream.entries(), self.jobs, self.show_progress)
            ) as results:
                for result in results:
                    yield result
                    self._done += 1
                    self.show_progress()
        finally:
            if self._bar:
                self._bar.hide()

    def show_progress(self) -> None:
        if self._quiet_until is None or time.monotonic() < self._quiet_until:
            return
        walk = self.stream.walk
        if self._bar is None:
            # Importing rich would add a third to the time of a small run.
            from hivecli.cli.progress import ProgressBar

            self._bar = ProgressBar(walk.bytes_in(self.stream.paths))
        self._bar.update(walk.bytes_read(), self._done)

    def write(self, text: str, stream: TextIO | None = None) -> None:
        stream = stream or sys.stdout
        if self._bar and text and is_terminal(stream):
            self._bar.hide()
        stream.write(text)

    def note(self, message: str) -> None:
        self.write(f"hive: {printable(message)}\n", sys.stderr)

    def show(self, report: GameReport) -> None:
        if report.findings:
            self.write(findings_text(report, self.reporter.colour), self._findings)

    def account(self, report: GameReport) -> None:
        """Count a game, and print its findings."""
        self.tally.add(report)
        self.show(report)

    def check(self, entry: Entry) -> Game:
        game = entry.check(self.tournament)
        self.account(self.reporter.report(game))
        return game

    def one_game(self) -> Game:
        """For a command that works on a single game."""
        found = list(islice(self.stream.entries(), 2))
        self.stream.walk.count_skipped(self.stream.paths)
        if not found:
            skipped = f"; {self.tally.skipped()}" if self.tally.skipped() else ""
            raise HiveError(f"no game found in {self.stream.paths[0]}{skipped}")
        if len(found) > 1:
            self.note(
                "the input has more than one game, and this is the first; --game N picks another"
            )
        return self.check(found[0])

    def finish(self, summary: bool = False) -> int:
        """Say what was skipped, or give the whole summary. Returns the exit code."""
        if not (self.tally.statuses or self.tally.unreadable or self.stream.elsewhere):
            raise HiveError(self.tally.summary().lower().removesuffix("."))
        if summary:
            self.write(self.tally.summary() + "\n", sys.stderr)
        elif skipped := self.tally.skipped():
            self.note(skipped)
        return self.tally.exit_code()
