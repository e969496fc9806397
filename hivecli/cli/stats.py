import json
import sys
from functools import partial
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select
from hivecli.cli.terminal import wants_colour, width_of
from hivecli.collection.stats import Statistics, facts
from hivecli.report.tables import as_csv, as_tables


@click.command("stats")
@options.output_format("text", "json", "csv")
@click.option(
    "--opening-plies",
    type=click.IntRange(1, 12),
    default=4,
    show_default=True,
    metavar="N",
    help="How many plies make an opening.",
)
@click.option(
    "--top",
    type=click.IntRange(0),
    default=10,
    show_default=True,
    metavar="N",
    help="Rows of openings and of players; 0 means all.",
)
@options.collection
@filter_options
def command(paths: tuple[str, ...], style: str, opening_plies: int, top: int, **common: Any) -> int:
    """Summarise a collection: results, lengths, endings, openings, players and puzzles.

    \b
    Examples:
      hive stats games.zip
      hive stats games.zip --game-type Base+MLP --since 2024-01-01 --format csv
    """
    run = Run(paths, common)
    statistics = Statistics()
    for _, game in select(run, common, partial(facts, opening_plies=opening_plies)):
        statistics.add(game)
    if run.tally.checked_nothing():
        return run.finish()
    table = statistics.as_dict(top or None)
    if style == "json":
        run.write(json.dumps(table) + "\n")
    elif style == "csv":
        run.write(as_csv(table))
    else:
        run.write(as_tables(table, width_of(sys.stdout), wants_colour(sys.stdout)))
    return run.finish(summary=True)
