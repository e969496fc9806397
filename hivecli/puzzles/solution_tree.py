"""A whole solution, as a problemist gives it: key, threat, defences by their answer, and tries."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from hivecli.formats.notation import spell
from hivecli.rules.position import IN_PROGRESS, PASS
from hivecli.search.prover import Search
from hivecli.search.solve import Win, legal_moves, wins


class Play(NamedTuple):
    """A move of the winner, and all that can follow it."""

    move: str
    plies: int  # to win in, this one included
    threats: list[str]  # what would win in time if the defender could pass
    defences: list[Defences]

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"defences": [group.as_dict() for group in self.defences]}


class Defences(NamedTuple):
    """Moves that one answer meets. What follows the answer is shown for the first of them.

    There is no answer to moves that surround the defender's own queen.
    """

    moves: list[str]
    answer: Play | None

    def as_dict(self) -> dict[str, Any]:
        return {"moves": self.moves, "answer": self.answer and self.answer.as_dict()}


class Try(NamedTuple):
    """A first move that fails to just one defence."""

    move: str
    refutation: str


class SolutionTree(NamedTuple):
    keys: list[Play]
    tries: list[Try]

    def as_dict(self) -> dict[str, Any]:
        return {
            "keys": [key.as_dict() for key in self.keys],
            "tries": [t._asdict() for t in self.tries],
        }


@contextmanager
def after(search: Search, move: int) -> Iterator[None]:
    """Play a move on the search's position for the length of a `with` block."""
    search.push(move)
    yield
    search.pop()


def _quickest_wins(search: Search, plies: int) -> list[Win]:
    """All the moves that win in the fewest plies possible, if that is within `plies`."""
    depth = next((depth for depth in range(1, plies + 1) if search.has_win(depth)), 0)
    return [
        Win(depth, move) for move in legal_moves(search) if depth and search.keeps_win(move, depth)
    ]


def threats(search: Search, plies: int) -> list[str]:
    """The attacker's quickest wins if the defender, who is to move, could pass."""
    position = search.position
    undo = position.push(PASS)  # it is only supposed, so it repeats nothing
    found = [spell(position, win.move) for win in _quickest_wins(search, plies - 1)]
    position.pop(PASS, undo)
    return found


def _tries(search: Search, plies: int, keys: list[int]) -> list[Try]:
    found = []
    position = search.position
    search.attacker = position.side
    for move in legal_moves(search) if plies > 1 else []:
        text = spell(position, move)
        with after(search, move):
            replies = [] if move in keys else search.defences_in_order()
            escapes = (
                reply
                for reply in replies
                if search.state() == IN_PROGRESS and not search.keeps_win(reply, plies - 1)
            )
            first = next(escapes, None)
            if first is not None and len(replies) > 1 and next(escapes, None) is None:
                found.append(Try(text, spell(position, first)))
    return found


def solution_tree(search: Search, plies: int) -> SolutionTree:
    keys = wins(search, plies)
    return SolutionTree(
        [_play(search, key) for key in keys], _tries(search, plies, [key.move for key in keys])
    )


def _play(search: Search, win: Win) -> Play:
    text = spell(search.position, win.move)
    if win.plies == 1:
        return Play(text, 1, [], [])
    with after(search, win.move):
        return Play(
            text, win.plies, threats(search, win.plies - 1), _defences(search, win.plies - 1)
        )


def _defences(search: Search, plies: int) -> list[Defences]:
    """Group the defences by their answer, the commonest first, and list the most stubborn first."""
    position = search.position
    answers: dict[int, list[Win]] = {}
    suicides = []
    for move in search.defences_in_order():
        with after(search, move):
            if search.state() == IN_PROGRESS:
                answers[move] = _quickest_wins(search, plies - 1)
        if move not in answers:
            suicides.append(spell(position, move))
    groups = []
    while answers:
        offered = [win for options in answers.values() for win in options]
        answer = max(dict.fromkeys(offered), key=offered.count)
        moves = [move for move, options in answers.items() if answer in options]
        texts = [spell(position, move) for move in moves]
        with after(search, moves[0]):
            groups.append(Defences(texts, _play(search, answer)))
        answers = {move: options for move, options in answers.items() if move not in moves}
    groups.sort(key=lambda group: (-(group.answer.plies if group.answer else 0), len(group.moves)))
    return [*groups, Defences(suicides, None)] if suicides else groups
