import sys
from functools import partial
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.reporting import report_all
from hivecli.cli.run import Run
from hivecli.collection.entries import Entry
from hivecli.report.model import GameReport, Reporter


def _validate(reporter: Reporter, tournament: bool, entry: Entry) -> GameReport:
    return reporter.report(entry.check(tournament))


@click.command("validate")
@options.collection
@options.report
def command(paths: tuple[str, ...], **common: Any) -> int:
    """Replay every game and report each broken one.

    \b
    Examples:
      hive validate game.txt
      hive validate --format json games.zip
    """
    run = Run(paths, common, sys.stdout if common["style"] == "text" else None)
    reports = run.results(partial(_validate, run.reporter, run.tournament))
    return report_all(run, reports, common, "validate", run.tally.summary)
