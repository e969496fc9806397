"""The notes that release 72b99d6 wrote. They have no signature, so they are known word for word."""

import re

from hivecli.game.model.node import Node
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.position import IN_PROGRESS

_PIECE = r"[wb][QSBGAMLP][123]?"
_MOVE = rf"(?:pass|{_PIECE}(?: [-/\\]?{_PIECE}[-/\\]?)?)"
_WITHIN = r"within \d+ moves?"
_OTHER_MOVES = rf"(?:(?:, {_MOVE}){{0,2}} or (?:{_MOVE}|\d+ others?))?"


def _sentences(mover: str, other: str) -> list[tuple[str, str]]:
    """Each comment with its mark. Of two on one move, the first here gave the mark."""
    loses = (
        f"{other} can now force a win {_WITHIN}, from {_MOVE}|this surrounds {mover}'s own queen"
    )
    holds = f"After (?P<better>{_MOVE}){_OTHER_MOVES} there is no forced win {_WITHIN}"
    wins = rf"{mover} could force a win within (?P<moves>\d+) moves? with (?P<better>{_MOVE})"
    return [
        ("??", rf"Blunder: (?:{loses})\. {holds}\."),
        ("?", rf"Missed win: {wins}\. This move forces none {_WITHIN}\."),
        ("!", rf"Only move: no other forces a win {_WITHIN}\."),
        ("!", rf"Only move: after any other, {other} can force a win {_WITHIN}\."),
        ("", rf"Not checked: the search for a win {_WITHIN} reached its limit\."),
    ]


def unsigned_notes(node: Node) -> tuple[list[str], str, list[Node]]:
    """Such comments on a move, the mark that they came with, and the variation that they name."""
    if node.parent is None or not node.comments:
        return [], "", []
    found = [
        (mark, match)
        for mark, sentence in _sentences(SIDE_NAMES[node.side], SIDE_NAMES[1 - node.side])
        for comment in node.comments
        if (match := re.fullmatch(sentence, comment))
    ]
    if not found:
        return [], "", []
    # A missed win that is a blunder too had only the winning line.
    named = found[-1][1].groupdict()
    variations = [first for first in node.parent.children[1:] if _is_named(first, named)]
    return [match.string for _, match in found], found[0][0], variations


def _is_named(first: Node, named: dict[str, str]) -> bool:
    """A blunder had one move that holds, and a missed win the whole line to the surround."""
    line = first.walk()
    if first.move != named.get("better"):
        return False
    if "moves" not in named:
        return len(line) == 1
    is_whole = line[-1].history().position.state() != IN_PROGRESS
    return is_whole and str((len(line) + 1) // 2) == named["moves"]
