import json
from functools import partial
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select, sort_options
from hivecli.collection.listing import DEFAULT_COLUMNS, row
from hivecli.report.rows import csv_lines, table_lines


@click.command("list")
@options.output_format("text", "csv", "json")
@click.option(
    "--columns",
    default=",".join(DEFAULT_COLUMNS),
    show_default=True,
    metavar="NAMES",
    help="These, or any tags, parted by commas. A leading + adds to the default.",
)
@options.collection
@filter_options
@sort_options
def command(paths: tuple[str, ...], style: str, columns: str, **common: Any) -> int:
    """List games, one a row: players, date, type, result, length, or any tags.

    \b
    Examples:
      hive list games.zip --player Dumbot --sort date
      hive list puzzles.txt --columns goal,Difficulty,Themes --format csv
    """
    names = [*DEFAULT_COLUMNS] if columns.startswith("+") else []
    names += [name.strip() for name in columns.removeprefix("+").split(",") if name.strip()]
    run = Run(paths, common)
    rows = (cells for _, cells in select(run, common, partial(row, columns=names)))
    as_json = (json.dumps(cells) + "\n" for cells in rows)
    for line in {"json": as_json, "csv": csv_lines(rows), "text": table_lines(rows)}[style]:
        run.write(line)
    return run.finish()
