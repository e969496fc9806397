"""What happens to one game in a run, in whichever process it is sent to."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from hivecli.collection.selection import Choice, Chooser
from hivecli.collection.stream import Item
from hivecli.collection.workers import WorkerDied
from hivecli.diagnostics.findings import HiveError
from hivecli.game.model.tree import Game
from hivecli.report.model import GameReport, Reporter

Product = TypeVar("Product")
Takes = Callable[[Game], bool]


def is_valid(game: Game) -> bool:
    return game.is_valid


def any_game(game: Game) -> bool:
    return True


class Judged(NamedTuple, Generic[Product]):
    """What became of one game. `product` means something only if `is_done`."""

    report: GameReport
    choice: Choice
    is_done: bool = False
    product: Product = None  # type: ignore[assignment]
    error: HiveError | None = None  # why the work could not be done


class Judge(NamedTuple):
    """Replays a game, sees whether it is chosen, and if so does the job's work on it."""

    reporter: Reporter
    tournament: bool
    chooser: Chooser
    takes: Takes
    work: Callable[[Item, Game], Any]

    def judge(self, item: Item) -> Judged[Any]:
        game = item.check(self.tournament)
        is_taken = self.takes(game)
        choice = self.chooser.choose(game, is_taken)
        if not (choice.chosen and is_taken):
            return Judged(self.reporter.report(game), choice)
        try:
            product = self.work(item, game)
        except WorkerDied:
            raise
        except HiveError as error:
            return Judged(self.reporter.report(game), choice, error=error)
        return Judged(self.reporter.report(game), choice, True, product)
