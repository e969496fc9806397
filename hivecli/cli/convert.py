from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console
from hivecli.collection.selection import Selection
from hivecli.jobs.convert import Convert, convert
from hivecli.jobs.options import Input, Output


@command("convert")
@options.in_place
@option("--check", is_flag=True, help="Write nothing, but fail if --write would change a file.")
@options.ply
@option(
    "--keep-legal-prefix", is_flag=True, help="Of an illegal game, write the part before the error."
)
@options.writing
@options.inputs
@selecting.filters_and_order
def main(
    ply: int | None, keep_legal_prefix: bool, output: Output, source: Input, selection: Selection
) -> int:
    """Write games in another format; filter, sort, split, drop repeats.

    Whatever the format cannot hold is named on standard error. With --ply, a game is written as far
    as that position.

    \b
    Examples:
      hive convert game.sgf -o game.pgn
      hive convert games.zip --to pgn --out-dir games
      hive convert club --white Bob --set-tag White=Robert --write
      hive convert games.zip --to uhp --player Dumbot --result win --unique
    """
    with Console(source.denying("unsupported"), selection, counts_notices=True) as console:
        wanted = Convert(ply, keep_legal_prefix)
        return console.finish(convert(console.run, wanted, output, console.exact_result))
