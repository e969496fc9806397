import json
from collections.abc import Iterator, Mapping

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console
from hivecli.collection.rows import DEFAULT_COLUMNS
from hivecli.collection.selection import Selection
from hivecli.jobs import surveys
from hivecli.jobs.options import Input
from hivecli.report.tables import csv_lines, table_lines


@command("list")
@option(
    "--columns",
    default="+",
    metavar="NAMES",
    help=f"Any of {', '.join(DEFAULT_COLUMNS)}, and any tags, parted by commas. "
    "A leading + adds to the usual ones.",
)
@option(
    "--positions",
    is_flag=True,
    help="A row for each position, with the move played next. --columns +legal adds all the "
    "legal moves, and --unique drops repeated positions.",
)
@options.result("text", "csv", "json")
@options.force
@options.inputs
@selecting.filters_and_order
def main(
    columns: str,
    positions: bool,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """List games, one a row: players, date, type, result, length, or any tags.

    \b
    Examples:
      hive list games.zip --player Dumbot --sort date
      hive list puzzles.txt --columns goal,Difficulty,Themes --format csv
      hive list games.zip --positions --unique -o positions.jsonl
    """
    wanted = surveys.Columns.named(selecting.words((columns,)))
    with Console(source, selection, output, force, counts_notices=True) as console:
        rows: Iterator[Mapping[str, object]]
        only_shown = style == "text" and bool(console.out)
        rows = (surveys.positions if positions else surveys.rows)(console.run, wanted, only_shown)
        as_json = (json.dumps(cells) + "\n" for cells in rows)
        for line in {"json": as_json, "csv": csv_lines(rows), "text": table_lines(rows)}[style]:
            console.result(line)
        return console.finish(console.run.exit_code(may_be_empty=True))
