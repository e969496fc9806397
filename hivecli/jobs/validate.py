"""Replays every game, and reports on each against a baseline of known failures."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hivecli.diagnostics.findings import OptionError
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import UNSUPPORTED, VALID
from hivecli.io.walk import is_same_file
from hivecli.jobs.run import Outcome, Run
from hivecli.report.model import GameReport, Shown

if TYPE_CHECKING:
    from hivecli.report.baseline import Baseline

Show = Callable[[GameReport], None]


def validate(run: Run, options: BaselineOptions, show: Show) -> None:
    """Replay every game, and show a report on each. The run then has the totals."""
    baseline = options.opened(run, proves=False)
    games: Iterable[Outcome[None]] = run.outcomes(keyed=bool(baseline))  # read, replay and choose
    report_on(games, run, baseline, show)


def report_on(
    games: Iterable[Outcome[Any]], run: Run, baseline: Baseline | None, show: Show
) -> None:
    """Excuse the failures that the baseline lists, then count each game and show its report."""
    for game in games:
        if game.error:
            raise game.error
        report = baseline.apply(game.report) if baseline else game.report
        run.count(report, is_done=game.choice.chosen and report.status != UNSUPPORTED)
        show(report)
    if baseline:
        _close(baseline, run, show)


def _close(baseline: Baseline, run: Run, show: Show) -> None:
    """Show a report on the baseline itself, numbered 0, if it is out of date. Or update it."""
    reporter, is_whole = run.reporter, run.stream.is_whole() and not run.tally.left_out
    stale = baseline.stale_findings(is_whole)
    if stale and "stale-baseline" not in reporter.ignored - reporter.denied:
        findings = [Shown(finding, reporter.fails(finding)) for finding in stale]
        report = GameReport(baseline.path, 0, VALID, None, 0, "", None, None, findings, False)
        run.count(report, is_done=False)
        show(report)
    for sentence in baseline.remarks():
        run.listener.note(sentence)
    if baseline.is_updating and run.tally.exit_code() != 2:
        run.listener.note(f"{baseline.path} lists {counted(baseline.save(is_whole), 'failure')}")


@dataclass(frozen=True)
class BaselineOptions:
    """The file of known failures that a check accepts, if there is one."""

    baseline: str | None = None
    update_baseline: bool = False

    def __post_init__(self) -> None:
        if self.update_baseline and not self.baseline:
            raise OptionError("--update-baseline needs --baseline FILE")

    def check_is_not(self, report: str | None) -> None:
        """Raise OptionError if the report would be written over the baseline."""
        if self.baseline and report and is_same_file(self.baseline, report):
            raise OptionError(f"{report} is the baseline, which the report would replace")

    def opened(self, run: Run, proves: bool) -> Baseline | None:
        """Read the baseline, which the run then does not take for a record."""
        if not self.baseline:
            return None
        from hivecli.report.baseline import Baseline  # only a run that has one pays for this

        run.stream.walk.pass_over_file(self.baseline)
        return Baseline(self.baseline, self.update_baseline, run.stream.paths, proves)
