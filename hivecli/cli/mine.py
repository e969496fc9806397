from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select
from hivecli.cli.writing import Destination, Writer, Written, output_options
from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.formats.registry import FORMATS
from hivecli.game.model.identity import Seen, position_key
from hivecli.game.model.tree import Game
from hivecli.puzzles.mine import DEFAULT_NODES, Miner
from hivecli.search.budget import Budget


def _lengths(text: str) -> tuple[int, int]:
    fewest, _, most = text.partition("-")
    most = most or fewest
    if not (
        fewest.isdecimal()
        and most.isdecimal()
        and 1 <= int(fewest) <= int(most) <= limits.PROOF_PLIES
    ):
        raise ValueError(
            f"expected a number or a range such as 3-5, from 1 to {limits.PROOF_PLIES}"
        )
    return int(fewest), int(most)


class _Job(NamedTuple):
    writer: Writer
    lengths: tuple[int, int]
    last: int | None
    budget: Budget
    defends: bool

    def mine(self, game: Game) -> tuple[list[tuple[bytes, Written | HiveError]], int]:
        miner = Miner(*self.lengths, self.budget, self.defends)
        found = [
            (position_key(puzzle.history), self._text(puzzle))
            for puzzle in miner.puzzles(game, self.last)
        ]
        return found, miner.undecided

    def _text(self, puzzle: Game) -> Written | HiveError:
        try:
            return self.writer.text(puzzle)
        except HiveError as error:
            return error


@click.command("mine")
@click.option(
    "--plies",
    "lengths",
    default="3",
    show_default=True,
    metavar="N[-M]",
    callback=options.checked(_lengths),
    help="The length of the shortest win, or a range of lengths.",
)
@click.option("--defend", is_flag=True, help="Find positions where just one move holds, instead.")
@click.option(
    "--last", type=click.IntRange(1), metavar="N", help="Search only the last N plies of each game."
)
@options.search_limits(0, DEFAULT_NODES, "position")
@output_options
@options.collection
@filter_options
def command(
    paths: tuple[str, ...],
    lengths: tuple[int, int],
    defend: bool,
    last: int | None,
    budget: Budget,
    **common: Any,
) -> int:
    """Find puzzles in played games: positions with exactly one winning first move.

    \b
    Examples:
      hive mine games.zip -o puzzles.txt
      hive mine games.zip --plies 5-7 --detach
      hive mine games.zip --defend --plies 3
    """
    writer, run = Writer.of(common, "text"), Run(paths, common)
    if not FORMATS[writer.format].holds_claims:
        raise click.UsageError(f"{writer.format} cannot hold a puzzle's claim")
    if defend and lengths[0] == lengths[1] and not lengths[0] % 2:
        raise click.UsageError("a defence is claimed for an odd number of plies")
    seen = Seen()
    games = undecided = 0
    with Destination(run, writer.format, common) as destination:
        for report, (found, given_up) in select(
            run, common, _Job(writer, lengths, last, budget, defend).mine
        ):
            games, undecided = games + 1, undecided + given_up
            new = [product for key, product in found if seen.add(key)]
            destination.add(report, [text for text in new if not isinstance(text, HiveError)])
            for error in (error for error in new if isinstance(error, HiveError)):
                destination.refuse(report, error)
        run.note(f"{counted(destination.written, 'puzzle')} from {counted(games, 'game')}")
        if undecided:
            run.note(f"{counted(undecided, 'position')} left undecided at the search limit")
        return destination.finish(all_written=False)
