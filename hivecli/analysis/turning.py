"""Traces a loss back from the end of the game to its turning point."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from hivecli.analysis.holds import DEEP, Holds
from hivecli.analysis.judge import Judgement, punishment_of
from hivecli.analysis.marks import LastPosition
from hivecli.diagnostics import limits
from hivecli.formats.notation import spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.rules.moves import all_moves, in_hand_order
from hivecli.rules.pieces import BLACK, WHITE
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.finish import NO_MOVE
from hivecli.search.prover import Search
from hivecli.search.solve import Win, length, main_line, quickest_win

# Two plies more cost about this many times as much, or more. So a search that only prepares a
# deeper one gets this part of the budget: if it needs more, the deeper one is out of reach.
_GROWTH = 32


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
    reached_the_limit: bool = False


def loser_of(game: GameTree) -> int | None:
    return {"white": BLACK, "black": WHITE}.get(game.result or "")


def no_choice_from(game: GameTree) -> int | None:
    """The ply from which the loser had just one legal move at each turn, if the game ends so."""
    history, loser, ply = game.end.history(), loser_of(game), None
    for node in reversed(game.main_line()):
        history.pop()
        if node.side == loser:
            if len(all_moves(history.position)) > 1:
                break
            ply = node.ply
    return ply


def third_occurrences(game: GameTree) -> list[int]:
    """The plies after which the position had occurred three times or more."""
    history, plies = game.root.history(), []
    for node in game.main_line():
        history.push(node.packed)
        if history.occurrences >= 3:
            plies.append(node.ply)
    return plies


def trace_loss(
    game: GameTree,
    search: Search,
    judgements: Mapping[Node, Judgement | None],
    plies: int,
    budget: Budget,
) -> Loss:
    """Trace a loss back from the end, to a turning point or as far as the budget allows."""
    loser = loser_of(game)
    if loser is None:
        return Loss()
    trace = _Trace(game, search, plies, budget)
    history, last = trace.history, None
    if history.position.state() == IN_PROGRESS:
        search.restart(history, budget.renewed())
        last = _last_position(search, loser, plies)
    is_kept = last is None or last.verdict == "lost"  # the winner's win, from here to the end
    if is_kept:
        trace.lost_within = plies if last else -1  # so that the last move loses within 1
    lost_from = None
    for node in reversed(game.main_line()):
        if history.occurrences >= 3:  # the loser could have claimed a draw
            is_kept, trace.lost_within = False, None
        history.pop()
        if node.side != loser:
            trace.holds.good_attacks.insert(0, node.packed)
            continue
        lost_from = node.ply if is_kept else lost_from
        try:
            point = trace.step_back(node, judgements[node])
        except OutOfBudget:
            return Loss(None, lost_from, last, reached_the_limit=True)
        if point or trace.lost_within is None:
            return Loss(point, lost_from, last)
    return Loss(None, 0 if is_kept else lost_from, last)


class _Trace:
    """Examines the loser's moves, from the last one back. `history` stands before the move."""

    def __init__(self, game: GameTree, search: Search, plies: int, budget: Budget) -> None:
        self.history = game.end.history()
        self.holds = Holds(search)
        self.plies = plies
        self.budget = budget
        self.small_budget = Budget(budget.seconds, -(-budget.nodes // _GROWTH))
        self.deepest = plies  # that a later position needed
        # The plies in which the winner is proved to win after any move at the loser's next turn.
        self.lost_within: int | None = None

    def step_back(self, node: Node, judgement: Judgement | None) -> TurningPoint | None:
        """The turning point, if this move is one. If not, `lost_within` moves back to it."""
        if judgement and judgement.holding and self.deepest == self.plies:
            return TurningPoint(node, self.plies, judgement.holding, judgement.punishment)
        played = in_hand_order(self.history.position, node.packed)
        others = [move for move in all_moves(self.history.position) if move != played]
        if self.lost_within is not None:
            self.lost_within += 2  # for this move and its answer in the game
            if not others:
                return None
        win = self._win_after(node, played, others)
        if win is None:
            return None
        self.deepest = max(self.deepest, win.plies)
        depth, holding = self.deepest, judgement.winning if judgement else []
        if not holding:
            depth, holding = self._a_hold(others, win.plies)
        if holding:
            return TurningPoint(node, depth, holding, self._punishment(node, win))
        self.lost_within = self.deepest
        return None

    def _win_after(self, node: Node, played: int, others: list[int]) -> Win | None:
        """The first depth at which the played move loses, with the attack if that depth is deep.

        None if it is not known to lose at all, or if its depth is out of reach and all the other
        moves lose, so that it does not matter.
        """
        for plies in range(self.plies, limits.PROOF_PLIES + 1, 2):
            if self.lost_within is not None and plies >= self.lost_within:
                return Win(plies, node.children[0].packed if node.children else NO_MOVE)
            loses = self._all_lose([played], plies)
            if loses:
                return Win(plies, next(iter(self.holds.good_attacks), NO_MOVE))
            if self.lost_within is None and loses is False:
                return None
            if loses is None:
                if self.lost_within is not None and self._all_lose(others, plies):
                    return None
                break
        raise OutOfBudget("the limit of the next depth")

    def _first_to_hold(self, moves: list[int], plies: int, budget: Budget) -> list[int]:
        self.holds.search.restart(self.history, budget.renewed())
        self.holds.search.make_room(plies + 1)
        move = self.holds.first(moves, plies)
        return [] if move == NO_MOVE else [move]

    def _all_lose(self, moves: list[int], plies: int) -> bool | None:
        """Whether none of these moves holds. None if the small budget is too little to tell."""
        with suppress(OutOfBudget):
            return not self._first_to_hold(moves, plies, self.small_budget)
        return None

    def _a_hold(self, moves: list[int], plies: int) -> tuple[int, list[int]]:
        """A depth, and a move that holds for it, if any does.

        The depth is that of the later positions if that comes cheaply, and otherwise `plies`.
        """
        if self.deepest > plies:
            with suppress(OutOfBudget):
                return self.deepest, self._first_to_hold(moves, self.deepest, self.small_budget)
        return plies, self._first_to_hold(moves, plies, self.budget)

    def _punishment(self, node: Node, win: Win) -> list[int] | None:
        """The win after a move. A deep one starts with the attack that proved it."""
        search = self.holds.search
        search.restart(self.history, self.budget.renewed())
        with suppress(OutOfBudget):
            if win.plies < DEEP or win.plies == self.plies:
                return punishment_of(search, node, win.plies)
            search.push(node.packed)
            search.attacker = search.position.side
            return main_line(search, Win(length(search, win.move, win.plies), win.move))
        return None


def _last_position(search: Search, loser: int, plies: int) -> LastPosition:
    position = search.position
    loser_moves = position.side == loser
    try:
        if search.has_win(plies):
            line = spell_line(position, quickest_win(search, plies))
            return LastPosition("won" if loser_moves else "lost", plies, line)
        search.attacker = position.side ^ 1
        if search.escape_but(NO_MOVE, plies + 1) == NO_MOVE:
            return LastPosition("lost" if loser_moves else "won", plies, [])
    except OutOfBudget:
        return LastPosition("undecided", plies, [])
    return LastPosition("open", plies, [])
