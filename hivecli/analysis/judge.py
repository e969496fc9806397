"""Judges each move of a game within some plies, and traces a loss back to its turning point."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from hivecli.analysis.marks import BLUNDER, MISSED_WIN, ONLY_MOVE, LastPosition, Mark, MarkKind
from hivecli.diagnostics import limits
from hivecli.formats.notation import spell, spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.verify import punishment
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import BLACK, WHITE
from hivecli.rules.position import IN_PROGRESS, Position
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.finish import NO_MOVE
from hivecli.search.prover import Search
from hivecli.search.solve import first_holds, holds, legal_moves, main_line, quickest_win, wins

SLOWER_BY = 2  # plies


class Judgement(NamedTuple):
    """What is proved of one played move."""

    marks: list[Mark]
    winning: list[int]  # all the moves that win
    holding: list[int]  # for a blunder: all the moves that hold
    better: list[int]  # a line that wins, or a move that holds, where the one played does not
    punishment: list[int]  # the win that a blunder allows
    no_win_within: int  # for a missed win: how far the move played is proved not to win


def judge_moves(
    game: GameTree, search: Search, plies: int, budget: Budget
) -> dict[Node, Judgement | None]:
    """Judge each move of the main line. A move has None where the budget ran out."""
    history = game.root.history()
    search.make_room(plies + SLOWER_BY)
    judgements: dict[Node, Judgement | None] = {}
    for node in game.main_line():
        search.restart(history, budget.renewed())
        try:
            judgements[node] = _judge(search, history.position, node, plies)
        except OutOfBudget:
            judgements[node] = None
        history.push(node.packed)
    return judgements


def _judge(search: Search, position: Position, node: Node, plies: int) -> Judgement:
    played = in_hand_order(position, node.packed)
    has_a_choice = len(legal_moves(search)) > 1
    found: dict[MarkKind, list[int]] = {}
    better: list[int] = []
    quickest_first = wins(search, plies) if search.has_win(plies) else []
    winning = [win.move for win in quickest_first]
    if winning and played not in winning:
        found[MISSED_WIN], better = winning, main_line(search, quickest_first[0])
    search.attacker = position.side ^ 1
    does_hold = played in winning or not search.keeps_win(played, plies + 1)
    allowed: list[int] = []
    if not does_hold and (holding := holds(search, plies)):
        found[BLUNDER], better = holding, better or holding[:1]
        allowed = _punishment_of(search, node, plies)
    elif does_hold and has_a_choice:
        is_the_only = winning == [played] if winning else not first_holds(search, plies, 1, played)
        if is_the_only:
            found[ONLY_MOVE] = [node.packed]
    marks = [
        Mark(node.ply, kind, [spell(position, move) for move in moves])
        for kind, moves in found.items()
    ]
    no_win_within = plies
    if MISSED_WIN in found and does_hold:
        marks[0].still_wins_in, no_win_within = _slower_win(search, played, plies)
    return Judgement(marks, winning, found.get(BLUNDER, []), better, allowed, no_win_within)


def _punishment_of(search: Search, node: Node, plies: int) -> list[int]:
    """The quickest win against a played move. It starts as the game went on, if that was one."""
    return punishment(search, node.packed, plies, [reply.packed for reply in node.children[:1]])


def _slower_win(search: Search, move: int, plies: int) -> tuple[int | None, int]:
    """The plies in which a move wins after all, or None, and the most in which it does not.

    The search may be left at its limit, and the marks stand all the same.
    """
    search.attacker = search.position.side
    try:
        if not search.keeps_win(move, plies + SLOWER_BY):
            return None, plies + SLOWER_BY
        return (plies + 1, plies) if search.keeps_win(move, plies + 1) else (plies + 2, plies + 1)
    except OutOfBudget:
        return None, plies


class TurningPoint(NamedTuple):
    """The loser's last move that does not hold for `plies`, with the moves that do."""

    node: Node
    plies: int
    holding: list[int]
    punishment: list[int] | None  # empty if the move lost on the spot, and None at the limit


class Loss(NamedTuple):
    """How far back a loss was traced. `Analysis` explains the fields."""

    turning_point: TurningPoint | None = None
    lost_from: int | None = None
    last_position: LastPosition | None = None


def loser_of(game: GameTree) -> int | None:
    return {"white": BLACK, "black": WHITE}.get(game.result or "")


def trace_loss(
    game: GameTree,
    search: Search,
    judgements: Mapping[Node, Judgement | None],
    plies: int,
    budget: Budget,
) -> Loss:
    """Trace a loss back from the end, until a turning point or a position's budget runs out."""
    loser = loser_of(game)
    if loser is None:
        return Loss()
    history = game.end.history()
    last = None
    if history.position.state() == IN_PROGRESS:
        search.restart(history, budget.renewed())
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
        search.restart(history, budget.renewed())
        search.attacker = loser ^ 1
        try:
            if not search.keeps_win(played, plies + 1):
                if not is_doomed or plies + 2 > limits.PROOF_PLIES:
                    return Loss(None, lost_from, last)
                plies += 2
                search.make_room(plies)
            judgement = judgements[node]
            if judgement and judgement.holding and plies == first_plies:
                point = TurningPoint(node, plies, judgement.holding, judgement.punishment)
                return Loss(point, lost_from, last)
            holding = (judgement and judgement.winning) or _a_hold(search, plies, played)
        except OutOfBudget:
            return Loss(None, lost_from, last)
        if holding:
            line = _punishment_in_budget(search, history, node, plies, budget)
            return Loss(TurningPoint(node, plies, holding, line), lost_from, last)
        is_doomed = True
    return Loss(None, 0 if ends_lost else None, last)


def _a_hold(search: Search, plies: int, known_to_lose: int = NO_MOVE) -> list[int]:
    move = search.escape_but(known_to_lose, plies + 1)
    return [] if move == NO_MOVE else [move]


def _punishment_in_budget(
    search: Search, history: History, node: Node, plies: int, budget: Budget
) -> list[int] | None:
    search.restart(history, budget.renewed())
    with suppress(OutOfBudget):
        return _punishment_of(search, node, plies)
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
