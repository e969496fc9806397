"""Finds puzzles in played games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import OptionError
from hivecli.diagnostics.words import counted
from hivecli.game.model.arguments import within
from hivecli.game.model.identity import Seen, position_key
from hivecli.game.model.tree import GameTree
from hivecli.jobs.run import Run
from hivecli.puzzles.mine import DEFAULT_NODES, Miner
from hivecli.report.model import GameReport
from hivecli.search.budget import Budget


@dataclass(frozen=True)
class Mine:
    plies: tuple[int, int] = (3, 3)  # the fewest and the most
    defend: bool = False
    last: int | None = None
    budget: Budget = field(default_factory=lambda: Budget(0, DEFAULT_NODES))
    best: int | None = None

    def __post_init__(self) -> None:
        fewest, most = (within("--plies", n, 1, limits.PROOF_PLIES) for n in self.plies)
        if fewest > most:
            raise OptionError("--plies must run from the fewest to the most, such as 3-5")
        if self.defend and fewest == most and not most % 2:
            raise OptionError("a defence is claimed for an odd number of plies")
        if self.last is not None:
            within("--last", self.last, 1, 10**18)
        if self.best is not None:
            within("--best", self.best, 1, 10**18)


def _puzzles(options: Mine, game: GameTree) -> tuple[list[GameTree], int]:
    miner = Miner(*options.plies, options.budget, options.defend)
    return list(miner.puzzles(game, options.last, options.best)), miner.undecided


def mine(run: Run, options: Mine) -> Iterator[tuple[GameReport, list[GameTree]]]:
    """Find each game's puzzles, less those whose position an earlier puzzle had."""
    seen, undecided = Seen(), 0
    for report, (puzzles, given_up) in run.each(partial(_puzzles, options)):
        undecided += given_up
        yield report, [puzzle for puzzle in puzzles if seen.add(position_key(puzzle.history))]
    if undecided:
        run.listener.warn(f"{counted(undecided, 'position')} left undecided at the search limit")
