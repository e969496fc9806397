import json
from collections.abc import Iterator
from typing import Any

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console
from hivecli.collection.selection import Selection
from hivecli.diagnostics.words import counted, printable
from hivecli.jobs.options import Input
from hivecli.jobs.surveys import Explore, explore
from hivecli.report.tables import csv_lines, table_lines


@command("explore")
@option(
    "--depth",
    type=int,
    default=Explore.depth,
    show_default=True,
    metavar="N",
    help="Plies to show, as a tree.",
)
@options.top(Explore.top)
@options.result("text", "csv", "json")
@options.force
@options.inputs
@selecting.filters
def main(
    depth: int,
    top: int,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """Show what is played from a position, and how it scores.

    Here --opening and --position give the position, which a game may reach by any order of moves
    and in any orientation. Scores are White's, or the first --player's.

    \b
    Examples:
      hive explore games.zip --opening 'wL;bL wL-' --depth 2
      hive explore games.zip --player Dumbot --colour black --format csv
    """
    with Console(source, selection, output, force, counts_notices=True) as console:
        tree = explore(console.run, Explore(depth, top))
        code = console.run.exit_code(may_be_empty=True)
        if not console.run.tally.checked_nothing():
            console.result(_text(tree, style, next(iter(selection.players), "White")))
        return console.finish(code)


def _text(tree: dict[str, Any], style: str, whose: str) -> str:
    if style == "json":
        return json.dumps(tree) + "\n"
    if style == "csv":
        return "".join(csv_lines(_rows(tree, [], indented=False), literal=("line", "move")))
    score = "" if tree["score"] is None else f"; {printable(whose)} scores {tree['score']:.1%}"
    heading = f"{counted(tree['games'], 'game')} with this position{score}.\n"
    return heading + "".join(table_lines(_rows(tree, [], indented=True)))


def _rows(tree: dict[str, Any], line: list[str], indented: bool) -> Iterator[dict[str, Any]]:
    for branch in tree["moves"]:
        row = {name: value for name, value in branch.items() if name not in ("moves", "examples")}
        names = [f"{game['source']}, game {game['game']}" for game in branch["examples"]]
        if indented:
            yield row | {"move": "  " * len(line) + row["move"], "example": names[0]}
        else:
            yield {"line": ";".join(line), **row, "examples": "; ".join(names)}
        yield from _rows(branch, [*line, branch["move"]], indented)
