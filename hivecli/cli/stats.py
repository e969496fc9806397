import json

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console, wants_colour, width_of
from hivecli.collection.selection import Selection
from hivecli.jobs.options import Input
from hivecli.jobs.surveys import Stats, statistics
from hivecli.report.tables import as_csv, as_tables


@command("stats")
@option(
    "--opening-plies",
    type=int,
    default=Stats.opening_plies,
    show_default=True,
    metavar="N",
    help="How many plies make an opening.",
)
@options.top(Stats.top)
@options.result("text", "json", "csv")
@options.force
@options.inputs
@selecting.filters
def main(
    opening_plies: int,
    top: int,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """Summarise a collection: results, lengths, endings, openings, players and puzzles.

    Scores are White's, or the first --player's. --top limits the openings and the players.

    \b
    Examples:
      hive stats games.zip
      hive stats games.zip --game-type Base+MLP --since 2024-01-01 --format csv
    """
    with Console(source, selection, output, force, counts_notices=True) as console:
        run = console.run
        only_shown = style == "text" and bool(console.out)
        table = statistics(run, Stats(opening_plies, top), only_shown)
        code = run.exit_code(may_be_empty=True)
        if run.tally.checked_nothing():
            return console.finish(code)
        if style == "json":
            console.result(json.dumps(table) + "\n")
        elif style == "csv":
            console.result(as_csv(table))
        else:
            console.result(as_tables(table, width_of(console.out), wants_colour(console.out)))
        return console.finish(code, run.tally.summary())
