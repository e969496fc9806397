"""Writes games again: in another format, cut short, or with other tags."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hivecli.diagnostics.words import plies_text
from hivecli.game.model.copies import prefix
from hivecli.game.model.tree import INVALID, GameTree
from hivecli.jobs.destination import Destination
from hivecli.jobs.in_place import InPlace
from hivecli.jobs.options import Output
from hivecli.jobs.run import Product, Run
from hivecli.report.model import GameReport


@dataclass(frozen=True)
class Convert:
    ply: int | None = None
    keep_legal_prefix: bool = False

    def takes(self, game: GameTree) -> bool:
        has_a_prefix = game.status == INVALID and bool(game.history.moves)
        return game.is_valid or (self.keep_legal_prefix and has_a_prefix)

    def part(self, game: GameTree) -> GameTree:
        """As much of a game as is asked for. Raises HiveError for one that is not taken."""
        if not self.takes(game):
            game.require_valid()
        return (
            game if self.ply is None and game.is_valid else prefix(game, game.ply_number(self.ply))
        )


def convert(run: Run, options: Convert, output: Output, to_the_user: Callable[[str], None]) -> int:
    """Write each chosen game in the format that is asked for. Returns the exit code."""
    if output.is_in_place:
        files = InPlace(run, output, to_the_user, options.part)
        for report, change in _each(run, options, files.rewriter.change):
            files.add(report, change)
        return files.finish()
    with Destination(run, output, to_the_user, None, cut=options.part) as destination:
        for report, text in _each(run, options, destination.writer.text):
            destination.add(report, [text])
        return destination.finish()


def _each(
    run: Run, options: Convert, write: Callable[[GameTree], Product]
) -> Iterator[tuple[GameReport, Product]]:
    """What `write` makes of the wanted part of each game."""
    for report, product in run.each(partial(_of_the_part, options, write), options.takes):
        if report.status == INVALID:
            plies = plies_text(report.plies)
            run.listener.warn(f"{report.address}: keeping only the legal prefix, {plies}")
        yield report, product


def _of_the_part(options: Convert, write: Callable[[GameTree], Product], game: GameTree) -> Product:
    return write(options.part(game))
