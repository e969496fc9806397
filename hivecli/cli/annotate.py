import json
import sys
from contextlib import nullcontext

from hivecli.analysis.marks import DEFAULT_NODES, DEFAULT_PLIES, Analysis, Players
from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console, is_terminal
from hivecli.collection.selection import Selection
from hivecli.game.model.tree import GameTree
from hivecli.jobs.annotate import Annotate, annotate, authors_part
from hivecli.jobs.destination import Destination
from hivecli.jobs.in_place import InPlace
from hivecli.jobs.options import Input, Output
from hivecli.report.account import account
from hivecli.report.tables import table_lines
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.search.budget import Budget


class _Summary:
    """The account of one game, or a table of the players of several."""

    def __init__(self) -> None:
        self._players = Players()
        self._games = 0
        self._account = ""

    def add(self, game: GameTree, analysis: Analysis) -> None:
        side = game.history.setup.side
        first, second = (game.tags.get(SIDE_NAMES[s], SIDE_NAMES[s]) for s in (side, 1 - side))
        self._players.add((first, second), len(game.history.moves), analysis)
        self._games += 1
        self._account = self._account or account(game, analysis)

    def text(self) -> str:
        return "".join(table_lines(self._players.rows())) if self._games > 1 else self._account


@command("annotate")
@options.in_place
@options.plies(DEFAULT_PLIES)
@option(
    "--summary/--no-summary",
    default=None,
    help="End with an account on standard error. By default only on a terminal.",
)
@options.search_limits(0, DEFAULT_NODES)
@options.style("record", "json")
@options.writing
@options.inputs
@selecting.filters_and_order
def main(
    plies: int,
    summary: bool | None,
    budget: Budget,
    style: str | None,
    output: Output,
    source: Input,
    selection: Selection,
) -> int:
    """Write what the prover knows into each game or puzzle.

    A game gets its turning point, and marks on its missed wins, slower wins, blunders and only
    moves. A puzzle gets its whole line, its duals, its themes and a difficulty.

    \b
    Examples:
      hive annotate game.sgf -o annotated.txt
      hive annotate games.zip --player Dumbot --format json
      hive annotate puzzles --write
    """
    wanted, totals = Annotate(plies, budget), _Summary()
    with Console(source.denying("unsupported"), selection, counts_notices=True) as console:
        run, show = console.run, console.exact_result
        if style == "json" and not output.is_on_disk and output != Output():
            console.note("with --format json, a record is written only to -o, --split or --out-dir")
        with (
            nullcontext(InPlace(run, output, show, authors_part))
            if output.write
            else Destination(run, output, show, may_remove=authors_part)
        ) as destination:
            for report, annotated in annotate(run, wanted):
                if style != "json" or output.is_on_disk:
                    destination.write(report, [annotated.game])
                if style == "json":
                    console.result(json.dumps(annotated.as_dict()) + "\n")
                if isinstance(annotated.found, Analysis):
                    totals.add(annotated.game, annotated.found)
            code = destination.finish()
        if (is_terminal(sys.stderr) and not source.quiet) if summary is None else summary:
            console.say(totals.text())
        return console.finish(code)
