"""The verdict on a puzzle's claim, with the evidence for it."""

from hivecli.diagnostics.codes import ERROR, NOTICE
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.diagnostics.words import length_text
from hivecli.game.model.tree import Game
from hivecli.puzzles.defences import DefenceJudge
from hivecli.puzzles.proof import UNDECIDED, Proof
from hivecli.puzzles.wins import WinJudge
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Spread, one_by_one

ALLOWABLE = ("shorter-win", "second-solution", "dual")


def verify(
    game: Game,
    budget: Budget,
    allowed: tuple[str, ...] = (),
    duals: bool = False,
    spread: Spread = one_by_one,
) -> Proof:
    """The game must have a goal and a legal main line. A verdict in `allowed` is a notice."""
    goal = game.goal or 0
    search = Search(game.history.position, goal, budget)
    try:
        if game.defends:
            proof = DefenceJudge(game, search).judge(spread)
        else:
            proof = WinJudge(game, search).judge(spread, allowed, duals)
    except OutOfBudget as limit:
        proof = undecided(game, limit)
    for finding in proof.findings:
        game.origin.passage.locate(finding)
        if finding.code in allowed:
            finding.severity = NOTICE
    return proof


def how_far(limit: OutOfBudget, defends: bool) -> str:
    """What a search had shown when it reached its limit."""
    if not limit.plies:
        return ""
    there_is = f"there is {'a' if limit.found else 'no'} {'defence' if defends else 'win'}"
    return f"it was complete to {length_text(limit.plies)}, within which {there_is}"


def undecided(game: Game, limit: OutOfBudget) -> Proof:
    goal = game.goal or 0
    sought = "defence" if game.defends else "win"
    message = f"the search for a {sought} in {length_text(goal)} reached {limit}"
    hints = [how_far(limit, game.defends), "raise --time-limit or --node-limit; 0 means no limit"]
    proof = Proof(UNDECIDED, goal, None, [], [])
    proof.findings = [
        game.origin.passage.locate(
            Finding(
                ERROR, UNDECIDED, message, game.origin.goal_span, None, list(filter(None, hints))
            )
        )
    ]
    proof.searched, proof.holding_moves = limit.plies, [] if game.defends else None
    return proof


def unread_claims(game: Game) -> list[Finding]:
    """Notices of a goal or a solution that was not read. Nothing is proved while there is one."""
    return [finding for finding in game.findings if finding.code == "unread-claim"]


def verify_checked(game: Game, budget: Budget, duals: bool) -> Proof:
    """For `Game.verify`."""
    if not game.origin.complete:
        game.require_valid()
    for notice in unread_claims(game):
        raise HiveError(notice.message)
    if not game.goal:
        raise HiveError("the record states no goal")
    return verify(game, budget, (), duals)
