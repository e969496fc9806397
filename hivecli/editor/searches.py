"""The editor's slow work, which runs beside the screen: finding repairs, and forced wins."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from hivecli.collection.entries import Entry
from hivecli.diagnostics.findings import HiveError
from hivecli.game.model.tree import GameTree
from hivecli.game.repair.changes import Change
from hivecli.game.repair.fixer import Fixer
from hivecli.game.repair.offers import DEFAULT_BUDGET
from hivecli.puzzles import answer
from hivecli.puzzles.verify import verify
from hivecli.rules.history import History
from hivecli.rules.setup import Setup
from hivecli.search.budget import Budget

Found = TypeVar("Found")


class _UntilStopped(Budget):
    """A budget that lasts until the user stops the search."""

    is_stopped = False

    def renewed(self) -> Budget:
        return self

    def check(self, nodes: int) -> int:
        if self.is_stopped:
            raise HiveError("the search was stopped")
        time.sleep(0)  # compiled code never gives way to the screen's thread by itself
        return super().check(nodes)


class Task(Generic[Found]):
    """Work on a thread of its own. When it `is_done`, `finish` hands on what it has found."""

    def __init__(
        self, doing: str, work: Callable[[Budget], Found], then: Callable[[Found], None]
    ) -> None:
        self.doing, self._then = doing, then
        self._budget = _UntilStopped()
        self._found: Found | Exception
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self.thread.start()

    def _run(self, work: Callable[[Budget], Found]) -> None:
        try:
            self._found = work(self._budget)
        except Exception as error:
            self._found = error

    @property
    def is_done(self) -> bool:
        return not self.thread.is_alive()

    def stop(self) -> None:
        self._budget.is_stopped = True

    def finish(self) -> None:
        if isinstance(self._found, Exception):
            raise self._found
        self._then(self._found)


class Repair(NamedTuple):
    """One way in which `hive fix` would mend a sheet."""

    words: str
    table: History  # just after the move that it changes
    mended: Callable[[Budget], Entry]


def find_repairs(entry: Entry, tournament: bool, budget: Budget) -> list[Repair]:
    """The repair that `fix` would make, or else those that it would propose."""
    fixer = Fixer(tournament, DEFAULT_BUDGET, budget, lambda *_: ())
    broken = entry.check(tournament)
    done, game = fixer.fix(entry, broken)

    def chosen(number: int, _: Budget) -> Entry:
        return entry._replace(text=fixer.fix(entry, entry.check(tournament), [number])[0].text)

    def words(changes: list[Change]) -> str:
        return "; ".join(change.message for change in changes)

    repairs = []
    for number, offer in enumerate(done.offers, 1):
        table = History(Setup(*offer.setup), False)
        for move in offer.moves:
            table.push(move)
        repairs.append(Repair(words(done.changes + offer.changes), table, partial(chosen, number)))
    if done.changes and not repairs:
        old = {tuple(step.packed for step in node.path()) for node in broken.root.walk()}
        new = (n for n in game.root.walk() if tuple(step.packed for step in n.path()) not in old)
        table = next(new, game.end).history()
        repairs.append(Repair(words(done.changes), table, lambda _: entry._replace(text=done.text)))
    return repairs


class Win(NamedTuple):
    """A forced win, and the puzzle that it makes."""

    answer: answer.Answer
    puzzle: GameTree
    faults: list[str]  # what `verify` has against the puzzle


def find_win(game: GameTree, history: History, plies: int, budget: Budget) -> Win | None:
    """The quickest wins within some plies, if there are any. `game` must be the thread's own."""
    for depth in range(1, plies + 1, 2):
        found = answer.solve(history, depth, budget, defends=False, tree=False)
        if found.lines:
            puzzle = found.as_puzzle(game)
            return Win(found, puzzle, [each.message for each in verify(puzzle, budget).findings])
    return None
