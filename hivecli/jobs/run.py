"""One run over some input: it reads the games, chooses among them, and keeps the totals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from hivecli.collection.selection import Choice, Chooser, TagNames
from hivecli.collection.stream import Given, Item, Stream
from hivecli.collection.workers import WorkerDied, ordered_map
from hivecli.diagnostics.codes import ERROR, VERDICTS
from hivecli.diagnostics.findings import HiveError, UndecidedError
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import INVALID, Game
from hivecli.jobs.options import Input, Selection
from hivecli.report.model import GameReport, Reporter, Screen, Tally

if TYPE_CHECKING:
    from hivecli.collection.stream import Stream


class Listener:
    """This one is for Python callers, who have the findings in their games. The command line's
    prints it all."""

    screen: Screen | None = None  # a finding gets a board only where there is one
    colour = False

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def findings(self, report: GameReport) -> None:
        """Those of one game."""

    def note(self, message: str) -> None:
        """Something that is good to know."""

    def warn(self, message: str) -> None:
        """Something that is missing from the result."""
        self.warnings.append(message)

    def refuse(self, game: str, error: HiveError) -> None:
        """The job cannot be done for one game. It goes on with the next, unless this raises."""
        raise error

    def progress(self, stream: Stream, games: int) -> None:
        """Called after each game, and now and then during a long one."""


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


def _on_the_game(work: Callable[[Game], Product], _: Item, game: Game) -> Product:
    return work(game)


class Run:
    """A job takes a Run, and calls `each` with its work on one game."""

    def __init__(self, source: Input, selection: Selection, listener: Listener) -> None:
        self.source, self.selection, self.listener = source, selection, listener
        self.tournament = source.rules == "tournament"
        self.stream = Stream(
            source.paths, source.source_format, source.encoding, source.game, source.shard
        )
        if source.verbose:
            self.stream.walk.on_skip = lambda name, why: listener.note(f"skipped {name}: {why}")
        self.tally = Tally(self.stream)
        self.reporter = Reporter(
            frozenset(source.ignore),
            frozenset(source.deny),
            source.strict,
            screen=listener.screen,
            colour=listener.colour,
        )
        self.tag_names = TagNames(selection.chooser.tag_names())
        self.only_the_first = False  # set by a job that shows one game unless more are asked for
        self.has_several = False  # games; known once the first has been read
        self.done = 0  # games for which the work was done
        self.undone = 0  # games for which it could not be
        self.refused = 0  # those, and any whose result could not be written
        self.hit_a_limit = False
        self.given: Iterable[Game] | None = None  # in place of the paths

    @classmethod
    def of(cls, games: Game | Iterable[Game], selection: Selection | None = None) -> Run:
        """Over a Python caller's games, which stay the same objects and in this process."""
        run = cls(Input(), selection or Selection(), Listener())
        run.given = [games] if isinstance(games, Game) else games
        return run

    def picks_games(self) -> bool:
        """Whether the user has said which games to take, beyond naming one path."""
        source = self.source
        is_chosen = self.selection.chooser != Chooser()
        return bool(is_chosen or source.game or source.shard or len(source.paths) > 1)

    def each(
        self, work: Callable[[Game], Product], takes: Takes = is_valid
    ) -> Iterator[tuple[GameReport, Product]]:
        """The work on each game that is chosen and that the job takes, in the order asked for.

        Both functions must pickle. Findings go to the listener, with any that the work adds to
        its game. A HiveError from the work refuses that one game.
        """
        return self.products(self.judged(partial(_on_the_game, work), takes))

    def products(self, games: Iterable[Judged[Product]]) -> Iterator[tuple[GameReport, Product]]:
        """The second half of `each`, for a job that looks at the reports in between."""
        done = (
            (game.choice.order, (game.report, game.product)) for game in games if self.account(game)
        )
        if not self.selection.sort:
            return (pair for _, pair in done)
        from hivecli.io.shelves import in_order  # only a run that sorts pays for this

        return in_order(done, self.selection.reverse, on_disk=self.given is None)

    def judged(
        self, work: Callable[[Item, Game], Product], takes: Takes = is_valid
    ) -> Iterator[Judged[Product]]:
        """The first half of `each`: the chosen games and the broken ones, not yet accounted for."""
        chooser = self.selection.chooser._replace(names_tags=bool(self.tag_names.expected))
        judge = Judge(self.reporter, self.tournament, chooser, takes, work)
        games = self._mapped(judge.judge)
        if chooser.unique:
            from hivecli.jobs.repeats import without_repeats

            games = without_repeats(games, self.selection, self.listener, self.given is None)
        undated = undecoded = 0
        for game in games:
            if game.choice.tag_names:
                self.tag_names.add(game.choice.tag_names)
            if game.choice.chosen:
                yield game
            elif game.report.status == INVALID:
                yield Judged(_errors_only(game.report), game.choice)
            else:
                self.tally.left_out += 1
                undecoded += any(s.finding.code == "encoding" for s in game.report.findings)
            undated += game.choice.undated
        if undated:
            games_text = counted(undated, "game")
            self.listener.note(f"left out {games_text} with no date, or one that could be two days")
        if undecoded:
            self.listener.warn(
                f"the filters left out {counted(undecoded, 'game')} with bytes that are not UTF-8; "
                "a name cannot match until you give --encoding"
            )
        for sentence in self.tag_names.missing():
            self.listener.note(sentence)

    def _mapped(self, judge: Callable[[Item], Judged[Product]]) -> Iterator[Judged[Product]]:
        count = 0

        def show_progress() -> None:
            self.listener.progress(self.stream, count)

        with closing(ordered_map(judge, self._items(), self.source.jobs, show_progress)) as games:
            for game in games:
                yield game
                count += 1
                show_progress()

    def _items(self) -> Iterator[Item]:
        if self.given is not None:
            return map(Given, self.given)
        entries = self.stream.entries()
        head = list(islice(entries, 2))
        if self.only_the_first:
            self.stream.count_skipped()
            if len(head) > 1:
                self.listener.note(
                    "the input has more than one game, and this is the first; "
                    "--game N picks another, and --game 1- takes them all"
                )
            return iter(head[:1])
        self.has_several = len(head) > 1
        return chain(head, entries)

    def account(self, game: Judged[Any]) -> bool:
        """Count a game and tell its findings. Gives whether the work was done for it."""
        self.tally.add(game.report)
        if game.report.findings:
            self.listener.findings(game.report)
        if game.error:
            self.undone += 1
            self.hit_a_limit |= isinstance(game.error, UndecidedError)
            self.refuse(game.report, game.error)
        self.done += game.is_done
        return game.is_done

    def refuse(self, report: GameReport, error: HiveError) -> None:
        self.refused += 1
        self.listener.refuse(report.address, error)

    def exit_code(self, may_be_empty: bool = False) -> int:
        """`may_be_empty` is for a job to which no game at all, after the filters, is an answer."""
        tally = self.tally
        if not (tally.statuses or tally.unreadable or tally.left_out or self.stream.elsewhere):
            raise HiveError("; ".join(filter(None, ["no game found", tally.skipped()])))
        if self._filters_left_nothing():
            self.listener.note("no game passes the filters")
        code = tally.exit_code() if may_be_empty else self.check_code()
        return max(code, 1 if self.done and not self.hit_a_limit else 2) if self.refused else code

    def check_code(self) -> int:
        """The exit code of a check, which cannot pass if it has checked nothing."""
        return self.tally.exit_code() or (2 if self._filters_left_nothing() else 0)

    def _filters_left_nothing(self) -> bool:
        return bool(self.tally.left_out and not (self.done or self.undone or self.stream.elsewhere))


def _errors_only(report: GameReport) -> GameReport:
    """No filter can be trusted on a game that was not read to its end, so its errors are told."""
    errors = [
        shown
        for shown in report.findings
        if shown.finding.severity == ERROR and shown.finding.code not in VERDICTS
    ]
    return report._replace(findings=errors, puzzle=None)
