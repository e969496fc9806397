import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.reporting import report_all
from hivecli.cli.run import Run
from hivecli.report.model import GameReport
from hivecli.report.puzzles import Duplicates, Verifier, puzzle_summary
from hivecli.search.budget import DEFAULT_SECONDS


@click.command("verify")
@options.collection
@options.report
@click.option(
    "--allow",
    multiple=True,
    type=click.Choice(["shorter-win", "second-solution"]),
    help="Let this verdict pass. May be repeated.",
)
@options.search_limits(DEFAULT_SECONDS, 0, "puzzle")
def command(
    paths: tuple[str, ...],
    style: str,
    verbose: bool,
    allow: tuple[str, ...],
    time_limit: float,
    node_limit: int,
    **common: Any,
) -> int:
    """Validate, then prove or refute each puzzle's claim.

    \b
    Examples:
      hive verify puzzles.txt
      hive verify --format github --allow second-solution puzzles/
    """
    run = Run(paths, common, sys.stdout if style == "text" else None)
    verifier = Verifier(run.reporter, allow, time_limit, node_limit)

    def reports() -> Iterator[GameReport]:
        duplicates = Duplicates()
        for report, sighting in run.results(verifier.verify):
            duplicates.check(report, sighting)
            yield report

    return report_all(run, reports(), style, verbose, "verify", partial(puzzle_summary, run.tally))
