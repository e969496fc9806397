from hivecli.cli import options, selecting
from hivecli.cli.command import command, option, read_by
from hivecli.cli.console import Console
from hivecli.collection.selection import Selection
from hivecli.diagnostics.words import counted
from hivecli.jobs.destination import Destination
from hivecli.jobs.mine import Mine, mine
from hivecli.jobs.options import Input, Output
from hivecli.puzzles.mine import DEFAULT_NODES
from hivecli.search.budget import Budget


def _lengths(text: str) -> tuple[int, int]:
    fewest, _, most = text.partition("-")
    if not (fewest.isdecimal() and (most or fewest).isdecimal()):
        raise ValueError("expected a number, or a range such as 3-5")
    return int(fewest), int(most or fewest)


@command("mine")
@options.plies("3", type=str, metavar="N[-M]", callback=read_by(_lengths))
@options.defend
@option("--last", type=int, metavar="N", help="Search only the last N plies of each game.")
@option(
    "--best",
    type=int,
    metavar="N",
    help="Take at most N puzzles from a game, the deepest first, and never two stages of one win.",
)
@options.search_limits(0, DEFAULT_NODES)
@options.writing
@options.inputs
@selecting.filters_and_order
def main(
    plies: tuple[int, int],
    defend: bool,
    last: int | None,
    best: int | None,
    budget: Budget,
    output: Output,
    source: Input,
    selection: Selection,
) -> int:
    """Find puzzles in played games: positions with exactly one winning first move.

    Here --plies is the length of the shortest win, or a range of lengths.

    \b
    Examples:
      hive mine games.zip -o puzzles.txt
      hive mine games.zip --plies 3-7 --best 1 --detach
      hive mine games.zip --defend --plies 3
    """
    wanted = Mine(plies, defend, last, budget, best)
    with Console(source, selection, counts_notices=True) as console:
        run = console.run
        with Destination(run, output, console.exact_result, of_puzzles=True) as destination:
            for report, puzzles in mine(run, wanted):
                destination.write(report, puzzles)
            console.note(
                f"{counted(destination.written, 'puzzle')} from {counted(run.done, 'game')}"
            )
            return console.finish(destination.finish())
