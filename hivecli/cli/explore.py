import json
from collections.abc import Iterator
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select
from hivecli.collection.explorer import MOST_DEPTH, Explorer, Query
from hivecli.diagnostics.words import counted, printable
from hivecli.game.model.tree import Game
from hivecli.report.rows import csv_lines, table_lines


@click.command("explore")
@options.output_format("text", "csv", "json")
@click.option(
    "--depth",
    type=click.IntRange(1, MOST_DEPTH),
    default=1,
    show_default=True,
    metavar="N",
    help="Plies to show, as a tree.",
)
@click.option(
    "--top",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Show only the N commonest moves from each position.",
)
@options.collection
@filter_options
def command(paths: tuple[str, ...], style: str, depth: int, top: int, **common: Any) -> int:
    """Show what is played from a position, and how it scores.

    Here --opening and --position give the position, which a game may reach by any order of moves
    and in any orientation. Scores are White's, or the first --player's.

    \b
    Examples:
      hive explore games.zip --opening 'wL;bL wL-' --depth 2
      hive explore games.zip --player Dumbot --colour black --format csv
    """
    if common["opening"] and common["position"]:
        raise click.UsageError("give --opening or --position, not both")
    start = common["opening"] or common["position"] or Game()
    query = Query.at(start, depth, next(iter(common["players"]), None))
    run, explorer = Run(paths, common), Explorer(start, query)
    for _, visit in select(run, common | {"opening": None, "position": None}, query.visit):
        if visit is not None:
            explorer.add(visit)
    code = run.finish()
    if run.tally.checked_nothing():
        return code
    tree = explorer.as_dict(top or None)
    if style == "json":
        run.write(json.dumps(tree) + "\n")
    elif style == "csv":
        run.write("".join(csv_lines(_rows(tree, [], indented=False), literal=("line", "move"))))
    else:
        whose = printable(query.player or "White")
        score = "" if tree["score"] is None else f"; {whose} scores {tree['score']:.1%}"
        run.write(f"{counted(tree['games'], 'game')} with this position{score}.\n")
        run.write("".join(table_lines(_rows(tree, [], indented=True))))
    return code


def _rows(tree: dict[str, Any], line: list[str], indented: bool) -> Iterator[dict[str, Any]]:
    for branch in tree["moves"]:
        row = {name: value for name, value in branch.items() if name not in ("moves", "examples")}
        names = [f"{game['source']}, game {game['game']}" for game in branch["examples"]]
        if indented:
            yield row | {"move": "  " * len(line) + row["move"], "example": names[0]}
        else:
            yield {"line": ";".join(line), **row, "examples": "; ".join(names)}
        yield from _rows(branch, [*line, branch["move"]], indented)
