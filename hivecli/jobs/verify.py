"""Proves or refutes each puzzle's claim."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple

from hivecli.collection.spread import OnAllCores
from hivecli.collection.stream import Item
from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.game.model.arguments import one_of
from hivecli.game.model.identity import position_key
from hivecli.game.model.tree import Game
from hivecli.jobs.run import Judged, Product, Run, any_game
from hivecli.jobs.validate import Known, reports
from hivecli.puzzles.verify import ALLOWABLE, PuzzleCheck
from hivecli.report.model import GameReport, Reporter, Shown
from hivecli.search.budget import DEFAULT_SECONDS, Budget

_UNPROVED = frozenset({"no-goal", "unsupported"})  # notices on a record that was not proved


@dataclass(frozen=True)
class Verify:
    allow: tuple[str, ...] = ()
    duals: bool = False
    budget: Budget = field(default_factory=lambda: Budget(DEFAULT_SECONDS))

    def __post_init__(self) -> None:
        for verdict in self.allow:
            one_of("--allow", verdict, ALLOWABLE)


class _Proved(NamedTuple, Generic[Product]):
    verdict: dict[str, Any]
    position: bytes
    repeat: list[Shown]  # the notice to give, if an earlier puzzle had this position
    product: Product | None


def _prove(
    check: PuzzleCheck,
    reporter: Reporter,
    then: Callable[[Game], Product] | None,
    item: Item,
    game: Game,
) -> _Proved[Product] | None:
    proof = check.prove(game)
    if proof is None:
        return None
    repeat = game.origin.passage.locate(Finding(NOTICE, "duplicate", "", game.origin.goal_span))
    product = then(game) if then and not reporter.report(game).fails() else None
    notices = reporter.show(game, [repeat])
    return _Proved(proof.as_dict(), position_key(game.history), notices, product)


def proved(
    run: Run, options: Verify, then: Callable[[Game], Product] | None = None
) -> Iterator[Judged[Product | None]]:
    """Every game with its verdict. The product is `then` of a puzzle that passes, and else None."""
    trusts_notices = "unread-claim" in run.reporter.ignored - run.reporter.denied
    spread = OnAllCores(run.source.jobs)
    check = PuzzleCheck(options.budget, options.allow, options.duals, trusts_notices, spread)
    firsts: dict[bytes, str] = {}
    for game in run.judged(partial(_prove, check, run.reporter, then), any_game):
        report, product = game.report, None
        if puzzle := game.product:
            report = report._replace(puzzle=puzzle.verdict)
            for notice in puzzle.repeat:
                if first := firsts.get(puzzle.position):
                    notice.finding.message = f"this is the same position as in {first}"
                    report.findings.append(notice)
                firsts.setdefault(puzzle.position, f"{report.source}:{notice.finding.line}")
            product = None if report.fails() else puzzle.product
        yield Judged(report, game.choice, game.is_done, product, game.error)


def verify(run: Run, options: Verify, known: Known) -> Iterator[GameReport]:
    """A report on each game. One with no goal, or of an unsupported variant, fails the run."""
    asked = run.reporter
    run.reporter = asked._replace(denied=asked.denied | (_UNPROVED - asked.ignored))
    if asked.strict or "no-goal" in asked.denied | asked.ignored:
        return reports(run, known, lambda: proved(run, options), True)
    return reports(run, known, lambda: _excusing_played_games(proved(run, options)), True)


def _excusing_played_games(games: Iterator[Judged[None]]) -> Iterator[Judged[None]]:
    """The games, in which one with a result needs no goal if the run has no puzzles at all.

    So they wait until the first puzzle is met, or until there are no more.
    """
    waiting = []
    for game in games:
        waiting.append(game)
        if game.report.puzzle:
            yield from waiting
            yield from games
            return
    for game in waiting:
        if game.report.result and not game.report.has_setup:
            game.report.findings[:] = [
                shown._replace(fails=False) if shown.finding.code == "no-goal" else shown
                for shown in game.report.findings
            ]
        yield game
