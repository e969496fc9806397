"""One run over some input. It reads the games, replays and chooses each, does a job's work on it,
and keeps the totals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar

from hivecli.collection.selection import Choice, Selection, TagNames
from hivecli.collection.stream import Item, ReadyGame, Stream
from hivecli.collection.workers import WorkerDied, ordered_map
from hivecli.diagnostics.codes import ERROR, VERDICTS
from hivecli.diagnostics.findings import HiveError, UndecidedError
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import INVALID, GameTree
from hivecli.jobs.options import Input
from hivecli.report.model import GameReport, Reporter, Screen, Tally

Product = TypeVar("Product")
Takes = Callable[[GameTree], bool]  # whether a job has work to do on a game


def is_valid(game: GameTree) -> bool:
    return game.is_valid


def any_game(game: GameTree) -> bool:
    return True


class Listener:
    """Hears what a job has to say while it runs.

    This one keeps the warnings for Python callers, who have the findings in their games. The
    command line's prints it all.
    """

    screen: Screen | None = None  # a finding gets a board only where there is one
    colour = False

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def findings(self, report: GameReport) -> None:
        """Hear the findings of one game."""

    def note(self, message: str) -> None:
        """Hear something that is good to know."""

    def warn(self, message: str) -> None:
        """Hear of something that is missing from the result."""
        self.warnings.append(message)

    def fail(self, message: str) -> None:
        """Hear of something that fails the run, such as a file that is not written."""
        self.warn(message)

    def refuse(self, game: str, error: HiveError) -> None:
        """Hear that the job cannot be done for one game. The run goes on, unless this raises."""
        raise error

    def progress(self, stream: Stream, games: int) -> None:
        """Hear how far the run is: after each game, and now and then during a long one."""


class Outcome(NamedTuple, Generic[Product]):
    """What became of one game. `product` means something only if `is_done`."""

    report: GameReport
    choice: Choice
    is_done: bool = False
    product: Product = None  # type: ignore[assignment]
    error: HiveError | None = None  # why the work could not be done


class _Task(NamedTuple):
    """All that happens to one game. It pickles, so that any process can do it."""

    tournament: bool
    selection: Selection
    names_tags: bool
    takes: Takes
    work: Callable[[Item, GameTree], Any] | None
    reporter: Reporter

    def do(self, item: Item) -> Outcome[Any]:
        game = item.check(self.tournament)
        is_taken = self.takes(game)
        choice = self.selection.choose(game, is_taken, self.names_tags)
        is_done, product, error = choice.chosen and is_taken, None, None
        try:
            if is_done and self.work:
                product = self.work(item, game)
        except WorkerDied:
            raise
        except HiveError as reason:
            is_done, error = False, reason
        return Outcome(self.reporter.report(game), choice, is_done, product, error)


class Run:
    """The games of one input, for one job. Most jobs need only `each` and `exit_code`.

    `items` stand in place of the paths, where the caller has the games or their text already.
    """

    def __init__(
        self,
        source: Input,
        selection: Selection,
        listener: Listener,
        items: Iterable[Item] | None = None,
    ) -> None:
        self.source, self.selection, self.listener = source, selection, listener
        self.tournament = source.rules == "tournament"
        on_skip = self._tell_of_a_skip if source.verbose else None
        self.stream = Stream(
            source.paths, source.source_format, source.encoding, source.game, source.shard, on_skip
        )
        self.reporter = Reporter(
            frozenset(source.ignore),
            frozenset(source.deny),
            source.strict,
            screen=listener.screen,
            colour=listener.colour,
        )
        self.tally = Tally(self.stream)
        self.tag_names = TagNames(selection.tag_names())
        self.has_several = False  # games; known once the first has been read
        self.done = 0  # games for which the work was done
        self.refused = 0  # games for which it could not be, or whose result could not be written
        self._undone = 0  # the first kind alone
        self._hit_a_limit = False
        self._items = items

    @classmethod
    def of(cls, games: GameTree | Iterable[GameTree], selection: Selection | None = None) -> Run:
        """A run over a Python caller's games, which stay the same objects and in this process."""
        items = map(ReadyGame, [games] if isinstance(games, GameTree) else games)
        return cls(Input(), selection or Selection(), Listener(), items)

    def _tell_of_a_skip(self, name: str, why: str) -> None:
        self.listener.note(f"skipped {name}: {why}")

    # Read, choose and work

    def each(
        self,
        work: Callable[[GameTree], Product],
        takes: Takes = is_valid,
        selection: Selection | None = None,
    ) -> Iterator[tuple[GameReport, Product]]:
        """Do the work on each game that is chosen and that the job takes, in the order asked for.

        Both functions must pickle. Findings go to the listener, with any that the work adds to
        its game. A HiveError from the work refuses that one game.
        """
        return self.products(self.outcomes(partial(_on_the_game, work), takes, selection))

    def outcomes(
        self,
        work: Callable[[Item, GameTree], Product] | None = None,
        takes: Takes = is_valid,
        selection: Selection | None = None,
        keyed: bool = False,
    ) -> Iterator[Outcome[Product]]:
        """Read and replay every game, and do the work on those that are chosen.

        Yields the chosen games and the broken ones, not yet counted. `selection` stands in place
        of the run's own. Reports that are `keyed` can be looked up in a baseline.
        """
        selection = selection or self.selection
        names_tags, reporter = bool(self.tag_names.expected), self.reporter._replace(keyed=keyed)
        task = _Task(self.tournament, selection, names_tags, takes, work, reporter)
        games = self._on_all_cores(task, self._read())
        if selection.drops_repeats:
            from hivecli.jobs.repeats import without_repeats  # other runs start sooner without it

            games = without_repeats(games, selection, self.listener, on_disk=self._items is None)
        return self._chosen(games)

    def _read(self) -> Iterator[Item]:
        if self._items is not None:
            yield from self._items
            return
        entries = self.stream.entries()
        head = list(islice(entries, 2))
        if not self.source.only_the_first:
            self.has_several = len(head) > 1
            yield from chain(head, entries)
            return
        self.stream.count_skipped()
        if len(head) > 1:
            self.listener.note(
                "the input has more than one game, and this is the first; "
                "--game N picks another, and --game 1- takes them all"
            )
        yield from head[:1]

    def _on_all_cores(self, task: _Task, items: Iterator[Item]) -> Iterator[Outcome[Any]]:
        count = 0

        def show_progress() -> None:
            self.listener.progress(self.stream, count)

        with closing(ordered_map(task.do, items, self.source.jobs, show_progress)) as games:
            for game in games:
                yield game
                count += 1
                show_progress()

    def _chosen(self, games: Iterable[Outcome[Product]]) -> Iterator[Outcome[Product]]:
        """The chosen games and the broken ones. At the end, says what the filters could not see."""
        undated = undecoded = 0
        for game in games:
            if game.choice.tag_names:
                self.tag_names.add(game.choice.tag_names)
            if game.choice.chosen:
                yield game
            elif game.report.status == INVALID:
                yield Outcome(_errors_only(game.report), game.choice)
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

    # Count and report

    def products(self, games: Iterable[Outcome[Product]]) -> Iterator[tuple[GameReport, Product]]:
        """Count and tell each outcome, and yield what the work made, in the order asked for."""
        done = (
            (game.choice.order, (game.report, game.product)) for game in games if self.account(game)
        )
        if not self.selection.sort:
            return (pair for _, pair in done)
        from hivecli.io.shelves import in_order  # only a run that sorts pays for this

        return in_order(done, self.selection.reverse, on_disk=self._items is None)

    def count(self, report: GameReport, is_done: bool) -> None:
        """Add a game to the totals."""
        self.tally.add(report)
        self.done += is_done

    def account(self, game: Outcome[Any]) -> bool:
        """Count a game and tell its findings. Returns whether the work was done for it."""
        self.count(game.report, game.is_done)
        if game.report.findings:
            self.listener.findings(game.report)
        if game.error:
            self._undone += 1
            self._hit_a_limit |= isinstance(game.error, UndecidedError)
            self.refuse(game.report, game.error)
        return game.is_done

    def refuse(self, report: GameReport, error: HiveError) -> None:
        """Count and tell a game for which the job cannot be done."""
        self.refused += 1
        self.listener.refuse(report.address, error)

    def exit_code(self, may_be_empty: bool = False) -> int:
        """The exit code of the job. Raises HiveError if there was no game at all.

        `may_be_empty` is for a job to which no game at all, after the filters, is an answer.
        """
        tally = self.tally
        if not (tally.statuses or tally.unreadable or tally.left_out or self.stream.elsewhere):
            raise HiveError("; ".join(filter(None, ["no game found", tally.skipped()])))
        if self._filters_left_nothing():
            say = self.listener.note if may_be_empty else self.listener.fail
            say("no game passes the filters")
        code = tally.exit_code() if may_be_empty else self.check_code()
        return max(code, 1 if self.done and not self._hit_a_limit else 2) if self.refused else code

    def check_code(self) -> int:
        """The exit code of a check, which cannot pass if it has checked nothing."""
        return self.tally.exit_code() or (2 if self._filters_left_nothing() else 0)

    def _filters_left_nothing(self) -> bool:
        has_met_a_game = self.done or self._undone or self.stream.elsewhere
        return bool(self.tally.left_out and not has_met_a_game)


def _on_the_game(work: Callable[[GameTree], Product], _: Item, game: GameTree) -> Product:
    return work(game)


def _errors_only(report: GameReport) -> GameReport:
    """A report with just its errors, which are told since no filter can judge a broken game."""
    errors = [
        shown
        for shown in report.findings
        if shown.finding.severity == ERROR and shown.finding.code not in VERDICTS
    ]
    return report._replace(findings=errors, puzzle=None)
