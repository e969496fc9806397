"""Puts the notes of `annotate` into a game, and takes out those, and only those, again.

Each comment ends with a signature, such as ``[%hive 4f1c9a ?? 77d0e2]``. That is a checksum of the
comment, then the mark and a checksum of each variation that came with it. So whatever an author
wrote first, or has changed since, does not match, and is the author's.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hivecli.game.model.identity import digest
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.full_solution import add_line, remove_own_tags
from hivecli.rules.pieces import kind_of
from hivecli.rules.position import PASS

_SIGNED = re.compile(r"(.*) \[%hive (\w+)([^\[\]]*)\]")


class Note(NamedTuple):
    """A comment on a move, with what goes with it."""

    text: str
    mark: str = ""
    instead: Sequence[int] = ()  # a line to play in place of the move
    after: Sequence[int] = ()  # a line that follows the move


def without_own_notes(game: GameTree) -> GameTree:
    """A copy, less all that a run of `annotate` may replace. What is left is the author's."""
    copy = game.copy()
    if copy.goal:
        remove_own_tags(copy)
    else:
        _remove_own_notes([copy.root, *copy.main_line()])
    return copy


def own_comments(node: Node) -> list[str]:
    """The comments on a move that `annotate` wrote, and that nobody has edited."""
    return [_on_one_line(text) for text in node.comments if _brought_by(text) is not None]


def replace_notes(notes: dict[Node, list[Note]]) -> None:
    """Write notes on these nodes of the main line, in place of those of any earlier run."""
    earlier = {node: list(node.comments) for node in notes}
    _remove_own_notes(list(notes))
    for node, comments in earlier.items():
        for note in notes[node]:
            _add(node, note)
        if sorted(node.comments) == sorted(comments):
            node.comments = comments  # an author's reply stays after the note that it answers


def reword_own_notes(old: GameTree, new: GameTree, reworded: Callable[[str], str]) -> None:
    """In a copy of a game with its pieces renamed, reword the notes and sign them afresh."""
    for was, node in zip([old.root, *old.main_line()], [new.root, *new.main_line()], strict=True):
        if not was.comments:
            continue
        pairs = zip(_bare_variations(was), _bare_variations(node), strict=True)
        checksums = {_line_checksum(was, a): _line_checksum(node, b) for a, b in pairs}
        for index, comment in enumerate(was.comments):
            if (brought := _brought_by(comment)) is not None:
                text = _on_one_line(comment).rpartition(" [%hive ")[0]
                brought = [checksums.get(word, word) for word in brought]
                node.comments[index] = _signed(reworded(text), brought)


def _signed(text: str, brought: list[str]) -> str:
    return f"{text} [%hive {' '.join([_checksum(text, brought), *brought])}]"


def _add(node: Node, note: Note) -> None:
    if any(note.text in _on_one_line(comment) for comment in node.comments):
        return  # the author has added to this note, and so taken it over
    brought = []
    if note.mark and not node.annotation:
        node.annotation = note.mark
        brought.append(note.mark)
    for start, moves in ((node.parent, note.instead), (node, note.after)):
        if start and (first := _add_variation(start, moves)):
            brought.append(_line_checksum(node, first))
    node.comments.append(_signed(note.text, brought))


def _add_variation(node: Node, moves: Sequence[int]) -> Node | None:
    """Branch off where a line leaves the game. Neither the game nor a variation is lengthened."""
    for index, move in enumerate(moves):
        known = [child.packed for child in node.children]
        if not known or move in known[1:]:
            break
        if move != known[0]:
            add_line(node, moves[index:])
            return node.children[-1]
        node = node.children[0]
    return None


def _remove_own_notes(nodes: list[Node]) -> None:
    for node in nodes:
        comments, brought = [], []
        for comment in node.comments:
            if (words := _brought_by(comment)) is not None:
                comments.append(comment)
                brought += words
        if not comments:
            continue
        node.comments = [comment for comment in node.comments if comment not in comments]
        if node.annotation in brought:
            node.annotation = ""
        for first in _bare_variations(node):
            if _line_checksum(node, first) in brought:
                first.remove()


def _brought_by(comment: str) -> list[str] | None:
    """The mark and the checksums that a signature lists, or None if it is missing or broken."""
    signed = _SIGNED.fullmatch(_on_one_line(comment))
    if signed and signed[2] == _checksum(signed[1], signed[3].split()):
        return signed[3].split()
    return None


def _bare_variations(node: Node) -> list[Node]:
    """The first moves of the variations from a move on that have no note and no branch."""
    start = node.parent or node
    return [
        first
        for fork in (start, *start.line())
        for first in fork.children[1:]
        if not any(n.annotation or n.comments or n.before or n.children[1:] for n in first.walk())
    ]


def _on_one_line(comment: str) -> str:
    return " ".join(comment.split())


def _checksum(*values: object) -> str:
    """A short checksum. Files keep these, so neither it nor what it is given may ever change."""
    return digest(values).hex()[:6]


def _line_checksum(noted: Node, first: Node) -> str:
    """A variation's checksum, which survives renumbering the pieces and cutting off the opening."""
    origin = next((step for step in (noted, *noted.line()) if step.packed != PASS), noted)
    shape = [
        () if step.packed == PASS else (kind_of(step.piece), step.x - origin.x, step.y - origin.y)
        for step in first.walk()
    ]
    return _checksum(first.ply - noted.ply, shape)
