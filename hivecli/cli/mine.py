import os
from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select
from hivecli.cli.writing import Destination, output_options, target_format
from hivecli.collection.entries import Entry
from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.game.export import export
from hivecli.game.identity import Seen, position_key
from hivecli.game.tree import Replay
from hivecli.puzzles.mine import Miner

_DEFAULT_NODES = 50_000_000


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
    format: str
    lengths: tuple[int, int]
    last: int | None
    seconds: float
    nodes: int

    def mine(self, entry: Entry, game: Replay) -> tuple[list[tuple[bytes, str, list[str]]], int]:
        miner = Miner(*self.lengths, self.seconds, self.nodes)
        archive, bang, member = entry.source.partition(".zip!")
        source = f"{os.path.basename(archive)}{bang}{member}, game {entry.number}"
        puzzles = miner.puzzles(game, source, self.last)
        try:
            found = [
                (position_key(puzzle.history), *export(puzzle, self.format)) for puzzle in puzzles
            ]
        except HiveError as error:
            raise HiveError(f"{source}: {error}") from None
        return found, miner.undecided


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
@click.option(
    "--last", type=click.IntRange(1), metavar="N", help="Search only the last N plies of each game."
)
@options.search_limits(0, _DEFAULT_NODES, "position")
@output_options
@options.collection
@filter_options
def command(
    paths: tuple[str, ...],
    lengths: tuple[int, int],
    last: int | None,
    time_limit: float,
    node_limit: int,
    to: str | None,
    output: str | None,
    split: str | None,
    force: bool,
    **common: Any,
) -> int:
    """Find puzzles in played games: positions with exactly one winning first move.

    \b
    Examples:
      hive mine games.zip -o puzzles.txt
      hive mine games.zip --plies 5-7 --last 12 --to uhp
    """
    format = target_format(to, output, "text")
    if format == "hop":
        raise click.UsageError("hop cannot hold a puzzle's claim")
    run = Run(paths, common)
    job = _Job(format, lengths, last, time_limit, node_limit)
    seen = Seen()
    games = undecided = 0
    with Destination(run, format, output, split) as destination:
        for report, (found, given_up) in select(run, common, job.mine):
            games += 1
            undecided += given_up
            for key, text, lost in found:
                if seen.add(key):
                    destination.add(report.source, text, lost)
        code = run.exit_code()
        run.note(f"{counted(destination.written, 'puzzle')} from {counted(games, 'game')}")
        if undecided:
            run.note(f"{counted(undecided, 'position')} left undecided at the search limit")
        return destination.finish(code, all_written=force)
