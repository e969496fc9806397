"""Judges each move of a game: a missed win, a blunder or an only move, within some plies."""

from typing import NamedTuple

from hivecli.analysis.marks import BLUNDER, MISSED_WIN, ONLY_MOVE, Mark, MarkKind
from hivecli.formats.notation import spell
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.solution_tree import after
from hivecli.puzzles.verify import punishment
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import Position
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.finish import NO_MOVE
from hivecli.search.prover import Search
from hivecli.search.solve import holds, legal_moves, main_line, only_win, wins

SLOWER_BY = 2  # plies


class Judgement(NamedTuple):
    """What is proved of one played move."""

    marks: list[Mark]
    winning: list[int]  # the move played if it wins, or else all the moves that do
    holding: list[int]  # for a blunder: all the moves that hold
    better: list[int]  # a line that wins, or a move that holds, where the one played does not
    punishment: list[int]  # the win that a blunder allows
    no_win_within: int  # for a missed win: how far the move played is proved not to win
    allows_repetition: bool = False  # for a missed win: the other side can now draw so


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
    has_a_win = search.has_win(plies)
    if has_a_win and search.keeps_win(played, plies):
        is_the_only = has_a_choice and only_win(search, plies) is not None
        marks = [Mark(node.ply, ONLY_MOVE, [node.move])] if is_the_only else []
        return Judgement(marks, [played], [], [], [], plies)
    found: dict[MarkKind, list[int]] = {}
    better: list[int] = []
    quickest_first = wins(search, plies) if has_a_win else []
    winning = [win.move for win in quickest_first]
    if winning:
        found[MISSED_WIN], better = winning, main_line(search, quickest_first[0])
    search.attacker = position.side ^ 1
    does_hold = not search.keeps_win(played, plies + 1)
    allowed: list[int] = []
    if not does_hold and (holding := holds(search, plies)):
        found[BLUNDER], better = holding, better or holding[:1]
        allowed = punishment_of(search, node, plies)
    may_be_the_only = does_hold and has_a_choice and not has_a_win
    if may_be_the_only and search.escape_but(played, plies + 1) == NO_MOVE:
        found[ONLY_MOVE] = [node.packed]
    marks = [
        Mark(node.ply, kind, [spell(position, move) for move in moves])
        for kind, moves in found.items()
    ]
    no_win_within, allows_repetition = plies, False
    if MISSED_WIN in found and does_hold:
        allows_repetition = _allows_repetition(search, played)
        marks[0].still_wins_in, no_win_within = _slower_win(search, played, plies)
    holding = found.get(BLUNDER, [])
    return Judgement(marks, winning, holding, better, allowed, no_win_within, allows_repetition)


def _allows_repetition(search: Search, move: int) -> bool:
    """Whether some reply to a move makes a position occur for the third time."""
    with after(search, move):
        for reply in legal_moves(search):
            with after(search, reply):
                if search.has_repeated():
                    return True
    return False


def punishment_of(search: Search, node: Node, plies: int) -> list[int]:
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
