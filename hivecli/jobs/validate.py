"""Replays every game, and reports on each against a baseline of known failures."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hivecli.collection.stream import Item
from hivecli.diagnostics.findings import OptionError
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import UNSUPPORTED, VALID, Game
from hivecli.io.walk import is_same_file
from hivecli.jobs.run import Judged, Run
from hivecli.report.model import GameReport, Shown

if TYPE_CHECKING:
    from hivecli.report.baseline import Baseline


@dataclass(frozen=True)
class Known:
    """The failures that a check accepts."""

    baseline: str | None = None
    update_baseline: bool = False

    def __post_init__(self) -> None:
        if self.update_baseline and not self.baseline:
            raise OptionError("--update-baseline needs --baseline FILE")

    def check_is_not(self, report: str | None) -> None:
        if self.baseline and report and is_same_file(self.baseline, report):
            raise OptionError(f"{report} is the baseline, which the report would replace")


def _nothing(item: Item, game: Game) -> None:
    """The replay is all the work that there is."""


def validate(run: Run, known: Known) -> Iterator[GameReport]:
    return reports(run, known, lambda: run.judged(_nothing))


def reports(
    run: Run, known: Known, judged: Callable[[], Iterable[Judged[Any]]], proves: bool = False
) -> Iterator[GameReport]:
    """A report on each game, which has been counted but not told to the listener.

    After the games comes a report on the baseline itself, numbered 0, if it is out of date.
    """
    baseline = None
    if known.baseline:
        from hivecli.report.baseline import Baseline  # only a run that has one pays for this

        baseline = Baseline(known.baseline, known.update_baseline, run.stream.paths, proves)
        run.stream.walk.leave_out(baseline.path)
        run.reporter = run.reporter._replace(keyed=True)
    for game in judged():
        if game.error:
            raise game.error
        report = baseline.apply(game.report) if baseline else game.report
        run.tally.add(report)
        run.done += game.choice.chosen and report.status != UNSUPPORTED
        yield report
    if baseline:
        yield from _close(run, baseline, known.update_baseline)


def _close(run: Run, baseline: "Baseline", updating: bool) -> Iterator[GameReport]:
    reporter, is_whole = run.reporter, run.stream.is_whole() and not run.tally.left_out
    stale = baseline.stale_findings(is_whole)
    if stale and "stale-baseline" not in reporter.ignored - reporter.denied:
        findings = [Shown(finding, reporter.fails(finding)) for finding in stale]
        report = GameReport(baseline.path, 0, VALID, None, 0, "", None, None, findings, False)
        run.tally.add(report)
        yield report
    for sentence in baseline.remarks():
        run.listener.note(sentence)
    if updating and run.tally.exit_code() != 2:
        run.listener.note(f"{baseline.path} lists {counted(baseline.save(is_whole), 'failure')}")
