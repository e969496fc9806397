import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.reporting import report_all
from hivecli.cli.run import Run
from hivecli.collection.entries import Entry
from hivecli.collection.spread import OnAllCores
from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.game.model.identity import position_key
from hivecli.puzzles.check import PuzzleCheck
from hivecli.puzzles.verify import ALLOWABLE
from hivecli.report.model import GameReport, Reporter, Shown
from hivecli.search.budget import DEFAULT_SECONDS, Budget


class _Verifier(NamedTuple):
    reporter: Reporter
    tournament: bool
    check: PuzzleCheck

    def verify(self, entry: Entry) -> tuple[GameReport, bytes, list[Shown]]:
        """With the key of a puzzle's position, and the notice to give if that is a repeat."""
        game = entry.check(self.tournament)
        proof = self.check.prove(game)
        report = self.reporter.report(game)
        if proof is None:
            return report, b"", []
        repeat = game.passage.locate(Finding(NOTICE, "duplicate", "", game.goal_span))
        notices = self.reporter.show(game, [repeat])
        return report._replace(puzzle=proof.as_dict()), position_key(game.history), notices


def _reports(run: Run, verifier: _Verifier) -> Iterator[GameReport]:
    firsts: dict[bytes, str] = {}
    for report, key, notices in run.results(verifier.verify):
        for notice in notices:
            if key in firsts:
                notice.finding.message = f"this is the same position as in {firsts[key]}"
                report.findings.append(notice)
            firsts.setdefault(key, f"{report.source}:{notice.finding.line}")
        yield report


allow = click.option(
    "--allow",
    multiple=True,
    type=click.Choice(ALLOWABLE),
    help="Let this verdict pass. May be repeated.",
)


@click.command("verify")
@options.collection
@options.report
@allow
@click.option("--duals", is_flag=True, help="Check the winner's later moves for unlisted twins.")
@options.search_limits(DEFAULT_SECONDS, 0, "puzzle")
def command(
    paths: tuple[str, ...], allow: tuple[str, ...], duals: bool, budget: Budget, **common: Any
) -> int:
    """Validate, then prove or refute each puzzle's claim.

    \b
    Examples:
      hive verify puzzles.txt
      hive verify --format github --duals --deny no-goal --baseline known.tsv puzzles/
    """
    run = Run(paths, common, sys.stdout if common["style"] == "text" else None)
    trusts = "unread-claim" in run.reporter.ignored - run.reporter.denied
    check = PuzzleCheck(budget, allow, duals, trusts, OnAllCores(run.jobs))
    reports = _reports(run, _Verifier(run.reporter, run.tournament, check))
    return report_all(run, reports, common, "verify", run.tally.puzzle_summary)
