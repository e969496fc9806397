"""Writes games again: in another format, cut short, or with other tags."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hivecli.diagnostics.words import plies_text
from hivecli.game.model.copies import prefix
from hivecli.game.model.tree import INVALID, GameTree
from hivecli.jobs.destination import Destination
from hivecli.jobs.options import Output
from hivecli.jobs.run import Run
from hivecli.writing.writer import Writer, Written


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


def _text(options: Convert, writer: Writer, game: GameTree) -> Written:
    return writer.text(options.part(game))


def convert(run: Run, options: Convert, output: Output, to_the_user: Callable[[str], None]) -> int:
    """Write each chosen game in the format that is asked for. Returns the exit code."""
    prefixes = 0
    with Destination(run, output, to_the_user, None, cut=options.part) as destination:
        for report, text in run.each(partial(_text, options, destination.writer), options.takes):
            if report.status == INVALID:
                prefixes += 1
                plies = plies_text(report.plies)
                run.listener.warn(f"{report.address}: keeping only the legal prefix, {plies}")
            destination.add(report, [text])
        destination.count_left_out(prefixes)
        return destination.finish()
