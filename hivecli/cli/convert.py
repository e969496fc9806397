from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.run import Run, ply_in
from hivecli.cli.selecting import filter_options, select, sort_options
from hivecli.cli.writing import Destination, Writer, Written, output_options
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import plies_text
from hivecli.game.model.copies import prefix
from hivecli.game.model.tree import INVALID, Game


class _Converter(NamedTuple):
    writer: Writer
    ply: int | None

    def convert(self, game: Game) -> Written | HiveError:
        try:
            return self.writer.text(prefix(game, ply_in(game, self.ply)))
        except HiveError as error:
            return error


@click.command("convert")
@output_options
@options.ply
@click.option("--renumber", is_flag=True, help="Number like bugs in the order they are placed.")
@click.option(
    "--keep-legal-prefix", is_flag=True, help="Of an illegal game, write the part before the error."
)
@options.collection
@filter_options
@sort_options
def command(paths: tuple[str, ...], ply: int | None, keep_legal_prefix: bool, **common: Any) -> int:
    """Write games in another format; filter, sort, split, drop repeats.

    Whatever the target cannot hold is named on standard error.

    \b
    Examples:
      hive convert game.sgf -o game.pgn
      hive convert games.zip --to pgn --out-dir games
      hive convert games.zip --to uhp --player Dumbot --result win --unique
    """
    writer, run = Writer.of(common), Run(paths, common)
    prefixes = 0
    with Destination(run, writer.format, common) as destination:
        for report, product in select(
            run, common, _Converter(writer, ply).convert, keep_legal_prefix
        ):
            if isinstance(product, HiveError):
                destination.refuse(report, product)
                continue
            if report.status == INVALID:
                prefixes += 1
                name = f"{report.source}, game {report.game}"
                run.note(f"{name}: keeping only the legal prefix, {plies_text(report.plies)}")
            destination.add(report, [product])
        return destination.finish_games(prefixes)
