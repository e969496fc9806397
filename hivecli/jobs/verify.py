"""Proves or refutes each puzzle's claim."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, Generic, NamedTuple

from hivecli.collection.spread import OnAllCores
from hivecli.collection.stream import Item
from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.game.model.arguments import one_of
from hivecli.game.model.identity import position_key
from hivecli.game.model.tree import GameTree
from hivecli.jobs.run import Outcome, Product, Run, any_game
from hivecli.jobs.validate import BaselineOptions, Show, report_on
from hivecli.puzzles.verify import ALLOWABLE, PuzzleCheck
from hivecli.report.model import Reporter, Shown
from hivecli.search.budget import DEFAULT_SECONDS, Budget


@dataclass(frozen=True)
class Verify:
    allow: tuple[str, ...] = ()
    duals: bool = False
    budget: Budget = field(default_factory=lambda: Budget(DEFAULT_SECONDS))

    def __post_init__(self) -> None:
        for verdict in self.allow:
            one_of("--allow", verdict, ALLOWABLE)


def verify(run: Run, options: Verify, known: BaselineOptions, show: Show) -> None:
    """Validate every game and prove its claim, and show a report on each."""
    baseline = known.opened(run, proves=True)
    games: Iterator[Outcome[None]] = proved(run, options, keyed=bool(baseline))
    report_on(_failing_the_unproved(games, run), run, baseline, show)


class _Proved(NamedTuple, Generic[Product]):
    verdict: dict[str, Any]
    position: bytes
    repeat: list[Shown]  # the notice to give, if an earlier puzzle had this position
    product: Product | None


def _prove(
    check: PuzzleCheck,
    reporter: Reporter,
    then: Callable[[GameTree], Product] | None,
    item: Item,
    game: GameTree,
) -> _Proved[Product] | None:
    proof = check.prove(game)
    if proof is None:
        return None
    repeat = game.origin.passage.locate(Finding(NOTICE, "duplicate", "", game.origin.goal_span))
    product = then(game) if then and not reporter.report(game).fails() else None
    notices = reporter.show(game, [repeat])
    return _Proved(proof.as_dict(), position_key(game.history), notices, product)


def proved(
    run: Run,
    options: Verify,
    then: Callable[[GameTree], Product] | None = None,
    keyed: bool = False,
) -> Iterator[Outcome[Product | None]]:
    """Every game with its verdict. The product is `then` of a puzzle that passes, and else None."""
    trusts_notices = "unread-claim" in run.reporter.ignored - run.reporter.denied
    spread = OnAllCores(run.source.jobs)
    check = PuzzleCheck(options.budget, options.allow, options.duals, trusts_notices, spread)
    firsts: dict[bytes, str] = {}
    for game in run.outcomes(partial(_prove, check, run.reporter, then), any_game, keyed=keyed):
        report, product = game.report, None
        if puzzle := game.product:
            report = report._replace(puzzle=puzzle.verdict)
            for notice in puzzle.repeat:
                if first := firsts.get(puzzle.position):
                    notice.finding.message = f"this is the same position as in {first}"
                    report.findings.append(notice)
                firsts.setdefault(puzzle.position, f"{report.source}:{notice.finding.line}")
            product = None if report.fails() else puzzle.product
        yield Outcome(report, game.choice, game.is_done, product, game.error)


def _failing_the_unproved(games: Iterator[Outcome[None]], run: Run) -> Iterator[Outcome[None]]:
    """The games, in which a record that was not proved fails.

    A played game with a result needs no goal if the run has no puzzles at all. So the games wait
    until the first puzzle is met, or until there are no more.
    """
    is_settled = run.reporter.strict or "no-goal" in run.reporter.denied | run.reporter.ignored
    waiting = []
    for game in () if is_settled else games:
        waiting.append(game)
        if game.report.puzzle:
            is_settled = True
            break
    for game in chain(waiting, games):
        is_played = bool(game.report.result) and not (game.report.has_setup or is_settled)
        codes = {"unsupported"} if is_played else {"unsupported", "no-goal"}
        game.report.findings[:] = [
            shown._replace(fails=True) if shown.finding.code in codes else shown
            for shown in game.report.findings
        ]
        yield game
