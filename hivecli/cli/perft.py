import os
import re

import click
from click.core import ParameterSource

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console
from hivecli.collection.selection import Selection
from hivecli.collection.stream import Item, ReadyGame
from hivecli.game.referee.replay import given_game
from hivecli.io.walk import on_disk
from hivecli.jobs.options import Input
from hivecli.jobs.positions import Perft, perft


def _is_a_game(text: str) -> bool:
    """Whether an argument is a game type or a game string, and not the path of a file."""
    if re.fullmatch(r"(?i)base(\+[mlp]+)?", text):
        return True
    return not os.path.exists(on_disk(text)) and (";" in text or not re.search(r"[./\\]|^-$", text))


def _typed_game(source: Input) -> list[Item] | None:
    """The game that the command line gives in place of a path, if it does."""
    if len(source.paths) != 1 or not _is_a_game(source.paths[0]):
        return None
    game = given_game("uhp", source.paths[0], source.rules == "tournament")
    game.findings.clear()
    game.source = source.paths[0]
    return [ReadyGame(game)]


@command("perft")
@options.ply
@option("--divide", is_flag=True, help="Give the count after each first move, then the total.")
@options.output_file
@options.force
@options.paths("GAMETYPE|PATH...")
@click.argument("depth", type=int, is_eager=True)
@options.reading
@selecting.filters_and_order
def main(
    ply: int | None,
    divide: bool,
    output: str | None,
    force: bool,
    depth: int,
    source: Input,
    selection: Selection,
) -> int:
    """Count the sequences of DEPTH plies, by default under tournament rules.

    GAMETYPE is Base, or Base+ and any of M, L and P. A whole UHP game string, or a file, counts
    from the last position of each game.

    \b
    Examples:
      hive perft Base+MLP 5
      hive perft 'Base;InProgress;White[2];wS1;bG1 -wS1' 4
      hive perft game.txt 3 --ply 20 --divide
    """
    rules_from = click.get_current_context().get_parameter_source("rules")
    rules = Perft.rules if rules_from is ParameterSource.DEFAULT else source.rules
    wanted = Perft(depth, ply, divide, rules)
    with Console(source, selection, output, force, items=_typed_game(source)) as console:
        run = console.run
        for report, count in perft(run, wanted):
            lines = [f"{move}\t{sequences}\n" for move, sequences in count.by_first_move]
            console.result(f"{console.label(report)}{''.join(lines)}{count.total}\n")
        return console.finish(run.exit_code())
