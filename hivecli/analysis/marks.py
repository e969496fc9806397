"""Missed wins, blunders and only moves, each proved within a number of plies."""

from typing import Any, NamedTuple

from hivecli.formats.notation import spell
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.puzzles.defences import punishment
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import Position
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import first_holds, holds, legal_moves, main_line, wins

MISSED_WIN, BLUNDER, ONLY_MOVE = "missed-win", "blunder", "only-move"
DEFAULT_PLIES = 5
DEFAULT_NODES = 20_000_000


class Mark(NamedTuple):
    ply: int
    kind: str
    moves: list[str]  # those that win, those that hold, or the only one

    def as_dict(self) -> dict[str, Any]:
        return self._asdict()


class Verdict(NamedTuple):
    """What is proved of one played move."""

    marks: list[Mark]
    holds: bool
    wins: bool
    better: list[int]  # a line that wins, or a move that holds, where the one played does not
    punishment: list[int]  # the win that a blunder allows


class Analysis(NamedTuple):
    """Nothing is claimed past `plies`, or of the plies that were given up."""

    plies: int
    marks: list[Mark]
    undecided: list[int]
    # In a lost game: the loser's last blunder, if no move of theirs after it could hold.
    turning_point: Mark | None

    def as_dict(self) -> dict[str, Any]:
        return {
            "plies": self.plies,
            "marks": [mark.as_dict() for mark in self.marks],
            "undecided": self.undecided,
            "turning_point": self.turning_point and self.turning_point.ply,
        }


def judge_moves(game: Game, plies: int, budget: Budget) -> dict[Node, Verdict | None]:
    """A verdict on each move of the main line, or None where the budget ran out."""
    history = game.root.history()
    search = Search(history.position, plies, budget)
    verdicts: dict[Node, Verdict | None] = {}
    for node in game.main_line():
        search.restart(history.position, budget.renewed())
        try:
            verdicts[node] = _judge(search, history.position, node, plies)
        except OutOfBudget:
            verdicts[node] = None
        history.push(node.packed)
    return verdicts


def _judge(search: Search, position: Position, node: Node, plies: int) -> Verdict:
    played = in_hand_order(position, node.packed)
    has_a_choice = len(legal_moves(search)) > 1
    found: dict[str, list[int]] = {}
    better: list[int] = []
    winning = wins(search, plies) if search.has_win(plies) else []
    is_a_win = any(win.move == played for win in winning)
    if winning and not is_a_win:
        found[MISSED_WIN], better = [win.move for win in winning], main_line(search, winning[0])
    search.attacker = position.side ^ 1
    does_hold = is_a_win or not search.keeps_win(played, plies + 1)
    allowed: list[int] = []
    if not does_hold and (holding := holds(search, plies)):
        found[BLUNDER], better = holding, better or holding[:1]
        allowed = punishment(search, played, plies)
    elif does_hold and has_a_choice:
        is_the_only = len(winning) == 1 if winning else not first_holds(search, plies, 1, played)
        if is_the_only and (is_a_win or not winning):
            found[ONLY_MOVE] = [node.packed]
    marks = [
        Mark(node.ply, kind, [spell(position, move) for move in moves])
        for kind, moves in found.items()
    ]
    return Verdict(marks, does_hold, is_a_win, better, allowed)


def summarise(game: Game, plies: int, verdicts: dict[Node, Verdict | None]) -> Analysis:
    marks = [mark for verdict in verdicts.values() if verdict for mark in verdict.marks]
    undecided = [node.ply for node, verdict in verdicts.items() if verdict is None]
    return Analysis(plies, marks, undecided, _turning_point(game, verdicts))


def _turning_point(game: Game, verdicts: dict[Node, Verdict | None]) -> Mark | None:
    if game.result not in ("white", "black"):
        return None
    loser = int(game.result == "white")
    for node, verdict in reversed(verdicts.items()):
        if node.side == loser:
            if verdict is None or verdict.holds:
                return None
            for mark in verdict.marks:
                if mark.kind == BLUNDER:
                    return mark
    return None
