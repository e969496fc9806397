"""Repairs score sheets, and the goals of puzzles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from hivecli.collection import fixing
from hivecli.collection.entries import Entry
from hivecli.collection.stream import Item
from hivecli.game.model.arguments import within
from hivecli.game.model.tree import Game
from hivecli.game.repair.fix import Fix
from hivecli.game.repair.moves import DEFAULT_BUDGET
from hivecli.jobs.run import Run, any_game
from hivecli.report.model import GameReport, Reporter
from hivecli.search.budget import DEFAULT_SECONDS, Budget


@dataclass(frozen=True)
class Repairs:
    tries: int = DEFAULT_BUDGET
    budget: Budget = field(default_factory=lambda: Budget(DEFAULT_SECONDS))

    def __post_init__(self) -> None:
        within("--tries", self.tries, 1, 10**15)


def _fix(
    options: Repairs, reporter: Reporter, tournament: bool, entry: Item, game: Game
) -> tuple[Fix, GameReport]:
    assert isinstance(entry, Entry)
    repair, repaired = fixing.fix(entry, tournament, options.tries, options.budget)
    return repair, reporter.report(repaired)


def fix(run: Run, options: Repairs) -> Iterator[tuple[Fix, GameReport]]:
    """Each report is of the text as repaired. It is counted, but not told to the listener."""
    run.stream.walk.each_once = True
    for game in run.judged(partial(_fix, options, run.reporter, run.tournament), any_game):
        if game.is_done:
            run.done += 1
            run.tally.add(game.product[1])
            yield game.product
        else:
            run.account(game)
