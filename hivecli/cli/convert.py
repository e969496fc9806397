from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.run import Run, ply_in
from hivecli.cli.selecting import filter_options, select
from hivecli.cli.writing import Destination, output_options, target_format
from hivecli.collection.entries import Entry
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import plies_text
from hivecli.game.export import export
from hivecli.game.tree import INVALID, UNSUPPORTED, Replay


class _Converter(NamedTuple):
    format: str
    renumber: bool
    ply: int | None

    def convert(self, _: Entry, game: Replay) -> tuple[str, list[str]] | HiveError:
        try:
            return export(game.prefix(ply_in(game, self.ply)), self.format, self.renumber)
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
def command(
    paths: tuple[str, ...],
    to: str | None,
    output: str | None,
    split: str | None,
    force: bool,
    ply: int | None,
    renumber: bool,
    keep_legal_prefix: bool,
    **common: Any,
) -> int:
    """Write games in another format; filter, split, drop duplicates.

    Whatever the target cannot hold is named on standard error.

    \b
    Examples:
      hive convert game.sgf -o game.pgn
      hive convert game.txt --to hop --ply 12
      hive convert games.zip --to uhp --player Dumbot --result win --unique
    """
    format = target_format(to, output)
    run = Run(paths, common)
    converter = _Converter(format, renumber, ply)
    refused = prefixes = 0
    with Destination(run, format, output, split) as destination:
        for report, product in select(run, common, converter.convert, keep_legal_prefix):
            name = f"{report.source}, game {report.game}"
            if isinstance(product, HiveError):
                refused += 1
                run.note(f"{name} is not written: {product}")
                continue
            if report.status == INVALID:
                prefixes += 1
                run.note(f"{name}: keeping only the legal prefix, {plies_text(report.plies)}")
            destination.add(report.source, *product)
        tally = run.tally
        left_out = tally.statuses[INVALID] - prefixes + tally.statuses[UNSUPPORTED] + refused
        if left_out and destination.written:
            run.note(f"{destination.written} written, {left_out} left out")
        code = run.exit_code()
        if refused:
            code = max(code, 1 if destination.written else 2)
        lost = left_out + tally.unreadable + tally.elsewhere + run.passed_over
        return destination.finish(code, force or not lost)
