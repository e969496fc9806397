import json

from hivecli.cli import options, selecting
from hivecli.cli.command import command
from hivecli.cli.console import Console
from hivecli.collection.selection import Selection
from hivecli.jobs.options import Input
from hivecli.jobs.positions import Moves, moves


@command("moves")
@options.ply
@options.piece
@options.result("text", "json")
@options.force
@options.inputs
@selecting.filters_and_order
def main(
    ply: int | None,
    piece: str | None,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """List the legal moves, one a line.

    \b
    Examples:
      hive moves game.txt
      hive moves game.txt --ply 12 --piece wA1
      hive moves games.pgn --format json
    """
    source = source.first_unless_chosen(selection) if style == "text" else source
    with Console(source, selection, output, force) as console:
        run = console.run
        for report, legal in moves(run, Moves(ply, piece)):
            if style == "json":
                where = {"source": report.source, "game": report.game}
                console.result(json.dumps(where | legal.as_dict()) + "\n")
                continue
            console.result(console.label(report) + "".join(move + "\n" for move in legal.moves))
            game = report.address if run.has_several else "the game"
            if legal.ending:
                console.note(f"{game} is over: {legal.ending}")
            elif not legal.moves:
                console.note(f"{piece} has no move at this point of {game}")
        return console.finish(run.exit_code())
