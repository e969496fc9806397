"""Facts about a proof, and a guess at how hard a puzzle is. docs/puzzles.md defines them."""

from math import log

from hivecli.game.referee.explain import explain
from hivecli.puzzles.solution_tree import threats
from hivecli.rules.history import History
from hivecli.rules.moves import all_moves, gaps_around_queen, is_own_move
from hivecli.rules.pieces import side_of
from hivecli.rules.position import IN_PROGRESS, PASS, Position, cell_of, piece_of
from hivecli.search.prover import Search

THEMES = ("throw", "pin", "gate", "cover", "placement", "quiet-key", "zugzwang", "self-surround")


def themes(history: History, search: Search, line: list[int]) -> list[str]:
    """The themes of a winning line. The history and the search are at its start, and stay there."""
    found = {"quiet-key"} if is_quiet(history.position, line[0]) and len(line) > 1 else set()
    if len(line) % 2 == 0:
        found.add("self-surround")
    start = len(history.moves)
    for index, move in enumerate(line):
        left = len(line) - index - 1
        if index % 2 == 0:
            found |= _themes_of_move(history, move, left)
        history.push(move)
        search.push(move)
        # The winner has moved and threatens nothing, but the defender may not pass.
        if (
            index % 2 == 0
            and left
            and all_moves(search.position) != [PASS]
            and not threats(search, left)
        ):
            found.add("zugzwang")
    history.rewind(start)
    for _ in line:
        search.pop()
    return [theme for theme in THEMES if theme in found]


def is_quiet(position: Position, move: int) -> bool:
    """Whether a move leaves the other queen as many empty neighbours as it had, or more."""
    defender = position.side ^ 1
    before = gaps_around_queen(position, defender)
    undo = position.push(move)
    quiet = gaps_around_queen(position, defender) >= before
    position.pop(move, undo)
    return quiet


def _themes_of_move(history: History, move: int, left: int) -> set[str]:
    if move == PASS:
        return set()
    position, piece = history.position, piece_of(move)
    facts = {
        "placement": position.in_hand(piece),
        "throw": position.on_table(piece) and not is_own_move(position, move),
        "cover": position.height[cell_of(move)] > 0
        and side_of(position.top(cell_of(move))) != position.side,
    }
    found = {theme for theme, holds in facts.items() if holds}
    return found | _pin_and_gate(history, move) if left else found


def _pin_and_gate(history: History, move: int) -> set[str]:
    """The themes of a move that pins a defender's piece that could move, or gates a move of one."""
    history.push(PASS)
    before = [
        m for m in history.legal_moves() if m != PASS and history.position.on_table(piece_of(m))
    ]
    history.pop()
    history.push(move)
    position = history.position
    lost = [
        m
        for m in before
        if side_of(piece_of(m)) == position.side
        and piece_of(m) != piece_of(move)
        and not history.allows(m)
    ]
    codes = (
        {explain(history, other).code for other in lost}
        if history.state() == IN_PROGRESS
        else set()
    )
    history.pop()
    return {theme for theme, code in (("pin", "one-hive"), ("gate", "gate")) if code in codes}


def difficulty(plies: int, keys: int) -> int:
    """Grade a puzzle from 1 to 5. docs/puzzles.md says how well that predicts a miss.

    It is the winner's moves, less a step each time the winning first moves multiply by five.
    """
    return min(max(round((plies + 1) // 2 - log(keys, 5)), 1), 5)
