"""Traces a loss back from the end of a game, to the last move that could have been bettered."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from hivecli.analysis.judge import Verdict, punishment_of
from hivecli.analysis.marks import LastPosition
from hivecli.diagnostics import limits
from hivecli.formats.notation import spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import BLACK, WHITE
from hivecli.rules.position import IN_PROGRESS, Position
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.finish import NO_MOVE
from hivecli.search.prover import Search
from hivecli.search.solve import quickest_win


class TurningPoint(NamedTuple):
    node: Node
    plies: int
    holding: list[int]
    punishment: list[int] | None  # empty if the move lost on the spot, and None at the limit


class Loss(NamedTuple):
    turning_point: TurningPoint | None = None
    lost_from: int | None = None
    last_position: LastPosition | None = None


def loser_of(game: GameTree) -> int | None:
    return {"white": BLACK, "black": WHITE}.get(game.result or "")


def trace_loss(
    game: GameTree,
    search: Search,
    verdicts: Mapping[Node, Verdict | None],
    plies: int,
    budget: Budget,
) -> Loss:
    """Each position has a budget of its own, and the trace ends where one runs out."""
    loser = loser_of(game)
    if loser is None:
        return Loss()
    history = game.end.history()
    last = None
    if history.position.state() == IN_PROGRESS:
        search.restart(history.position, budget.renewed())
        last = _last_position(search, loser, plies)
    ends_lost = last is None or last.verdict == "lost"
    # Whether the loser's next position is known to be lost. The move before then led to a forced
    # win too, which is longer by that move and its answer at most.
    is_doomed = ends_lost
    first_plies = plies
    for node in reversed(game.main_line()):
        history.pop()
        if node.side != loser:
            continue
        lost_from = node.ply if ends_lost else None
        played = in_hand_order(history.position, node.packed)
        search.restart(history.position, budget.renewed())
        search.attacker = loser ^ 1
        try:
            if not search.keeps_win(played, plies + 1):
                if not is_doomed or plies + 2 > limits.PROOF_PLIES:
                    return Loss(None, lost_from, last)
                plies += 2
                search.make_room(plies)
            verdict = verdicts[node]
            if verdict and verdict.holding and plies == first_plies:
                point = TurningPoint(node, plies, verdict.holding, verdict.punishment)
                return Loss(point, lost_from, last)
            holding = (verdict and verdict.winning) or _a_hold(search, plies, played)
        except OutOfBudget:
            return Loss(None, lost_from, last)
        if holding:
            line = _punishment(search, history.position, node, plies, budget)
            return Loss(TurningPoint(node, plies, holding, line), lost_from, last)
        is_doomed = True
    return Loss(None, 0 if ends_lost else None, last)


def _a_hold(search: Search, plies: int, known_to_lose: int = NO_MOVE) -> list[int]:
    move = search.escape_but(known_to_lose, plies + 1)
    return [] if move == NO_MOVE else [move]


def _punishment(
    search: Search, position: Position, node: Node, plies: int, budget: Budget
) -> list[int] | None:
    search.restart(position, budget.renewed())
    with suppress(OutOfBudget):
        return punishment_of(search, node, plies)
    return None


def _last_position(search: Search, loser: int, plies: int) -> LastPosition:
    position = search.position
    loser_moves = position.side == loser
    try:
        if search.has_win(plies):
            line = spell_line(position, quickest_win(search, plies))
            return LastPosition("won" if loser_moves else "lost", plies, line)
        search.attacker = position.side ^ 1
        if not _a_hold(search, plies):
            return LastPosition("lost" if loser_moves else "won", plies, [])
    except OutOfBudget:
        return LastPosition("undecided", plies, [])
    return LastPosition("open", plies, [])
