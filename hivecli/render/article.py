"""A game in reading order: moves, comments, variations and diagrams.

The Markdown article, the replay and a book's solutions all set these same blocks.
"""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import outcome_text
from hivecli.formats.tags import START_TAGS
from hivecli.formats.view import alternatives
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.resolve import thrown_by
from hivecli.render.drawings import DIAGRAM, NO_DRAWINGS, Drawings, take_commands
from hivecli.render.prose import isolated
from hivecli.render.scene import Scene
from hivecli.rules.history import History

# PGN's numbered annotations, as chess books print them.
_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!", "$7": "□"}
_GLYPHS |= {"$10": "=", "$13": "∞", "$14": "+=", "$15": "=+", "$16": "±", "$17": "∓"}
_GLYPHS |= {"$18": "+−", "$19": "−+"}
_MARKS = {"??": "blunder", "?": "mistake", "?!": "doubtful", "!?": "doubtful"}
_MARKS |= {"!": "good", "!!": "good"}


class Moves(NamedTuple):
    """A run of moves with nothing between them."""

    nodes: list[Node]


class Comment(NamedTuple):
    node: Node
    text: str


class Remark(NamedTuple):
    """A sentence that is not the author's: the result, a puzzle's task, or an error."""

    node: Node
    text: str
    is_error: bool = False


class Diagram(NamedTuple):
    node: Node
    drawings: Drawings


class Variation(NamedTuple):
    blocks: "list[Block]"


Block = Moves | Comment | Remark | Diagram | Variation


Passage = str | Drawings  # some words, or a diagram with what is drawn on it


class MoveNotes(NamedTuple):
    """What there is to say of a move, and to draw, beyond its text."""

    throwers: list[int]
    before: list[Passage]
    comments: list[Passage]

    def drawn(self) -> Drawings:
        """All the arrows and rings of the move's diagrams."""
        return reduce(Drawings.plus, _diagrams([*self.before, *self.comments]), NO_DRAWINGS)


def _glyphs(node: Node) -> list[str]:
    return [_GLYPHS.get(word, word) for word in node.annotation.split()]


def annotation_text(node: Node) -> str:
    """A move's marks as they follow it. Only `!` and its like touch it: `wQ-=` is hard to read."""
    text = " ".join(_glyphs(node))
    return text if text[:1] in ("", "!", "?", "#") else f" {text}"


def mark_of(node: Node) -> str:
    """The kind of a move's mark: ``blunder``, ``mistake``, ``doubtful``, ``good``, or nothing."""
    return next(filter(None, (_MARKS.get(glyph.strip("#+")) for glyph in _glyphs(node))), "")


def with_the_winner(game: GameTree, sentence: str) -> str:
    """Put the player's name into a result: ``White won`` becomes ``Ann (White) won``."""

    def named(side: re.Match[str]) -> str:
        name = game.tags.get(side[0], "").strip()
        return side[0] if name in ("", "?", side[0]) else f"{isolated(name)} ({side[0]})"

    return re.sub("^(White|Black)(?= won)", named, sentence)


def facts(game: GameTree) -> list[tuple[str, str]]:
    tags = [(name, value) for name, value in game.tags.items() if name not in START_TAGS]
    return [("Game type", game.game_type), *tags]


def replayed(start: Node) -> Iterator[tuple[Node, History]]:
    """Each node from one on, with a history that stands at it until the next is asked for."""
    history = start.history()
    for node in start.walk():
        if node is not start:
            history.rewind(node.ply - 1)
            history.push(node.packed)
        yield node, history


class Article:
    """The moves after `start` as blocks. `extra` asks for more diagrams, with their drawings."""

    def __init__(self, start: Node, extra: dict[Node, Drawings] | None = None) -> None:
        self.game = start.game
        self.start = start
        self.end = self.game.end
        self.steps = dict(self._steps(extra or {}))
        texts = (text for node in self.steps for text in (*node.before, *node.comments))
        self._places_its_diagrams = any(DIAGRAM in text for text in texts)
        self._last = [start, *start.line()][-1]
        self.blocks = _joined([*self._notes(start, is_main=True), *self._line(start.line(), True)])

    def scene(self, diagram: Diagram, piece: int | None = None) -> Scene:
        scene = Scene.at(diagram.node.history(), self.ended_at(diagram.node), piece)
        scene.drawings = diagram.drawings
        return scene

    def ended_at(self, node: Node) -> GameTree | None:
        """The game, if its result or its claim is to be told at this node."""
        return self.game if node is self.end else None

    def _steps(self, extra: dict[Node, Drawings]) -> Iterator[tuple[Node, MoveNotes]]:
        for node, history in replayed(self.start):
            before: list[Passage] = []
            throwers = []
            if node is not self.start:
                history.pop()
                throwers = thrown_by(history.position, node.packed)
                before = _passages(history, node.before)
                history.push(node.packed)
            comments = _passages(history, node.comments, extra.get(node))
            yield node, MoveNotes(throwers, before, comments)

    def _line(self, nodes: list[Node], is_main: bool) -> Iterator[Block]:
        for node in nodes:
            yield from _blocks(self.steps[node].before, node, node.parent or node)
            yield Moves([node])
            yield from self._notes(node, is_main)
            for other in alternatives(node):
                yield Variation(_joined(list(self._line([other, *other.line()], False))))

    def _notes(self, node: Node, is_main: bool) -> Iterator[Block]:
        passages = self.steps[node].comments
        yield from _blocks(passages, node, node)
        is_a_landmark = is_main and not self._places_its_diagrams and self._is_a_landmark(node)
        if is_a_landmark and not _diagrams(passages):
            yield Diagram(node, NO_DRAWINGS)
        if self.ended_at(node):
            yield from self._ending()

    def _is_a_landmark(self, node: Node) -> bool:
        """Whether a node is a marked move, the end, or a position that no moves lead to."""
        if node is self.start and self.game.has_setup:
            return True
        return node is self.end or node is self._last or bool(node.annotation and mark_of(node))

    def _ending(self) -> Iterator[Remark]:
        game = self.game
        if not game.origin.complete:
            yield Remark(self.end, "The record stops here.", is_error=True)
        elif game.goal:
            yield Remark(self.end, Scene.at(game.history, game).state() + ".")
        elif game.result:
            outcome = outcome_text(game.result, game.termination or "")
            yield Remark(self.end, with_the_winner(game, f"{outcome[0].upper()}{outcome[1:]}."))
        if not game.is_valid:
            errors = [finding for finding in game.findings if finding.severity == ERROR]
            for finding in errors or game.findings[-1:]:
                yield Remark(self.end, _error_text(finding), is_error=True)


class Solution(Article):
    """The article on a puzzle in a book, which states the task and draws the position elsewhere."""

    def __init__(self, game: GameTree) -> None:
        super().__init__(game.end)

    def ended_at(self, node: Node) -> None:
        return None

    def _notes(self, node: Node, is_main: bool) -> Iterator[Block]:
        if node is not self.game.root:  # whose comments go with the task
            yield from super()._notes(node, is_main)

    def _is_a_landmark(self, node: Node) -> bool:
        return False


def _error_text(finding: Finding) -> str:
    where = [f"Line {finding.line}", finding.ply and f"ply {finding.ply}", finding.move]
    return f"{', '.join(str(part) for part in where if part)}: {finding.message}."


def _passages(
    history: History, comments: list[str], extra: Drawings | None = None
) -> list[Passage]:
    """Cut a move's comments at each `[#]`, whose diagram has what was drawn since the one before.

    What is drawn after the last, with `extra`, goes on the last diagram, or else gets its own.
    """
    passages: list[Passage] = []
    drawn, last = NO_DRAWINGS, None
    for comment in comments:
        for index, part in enumerate(comment.split(DIAGRAM)):
            if index:
                passages.append(drawn)
                drawn, last = NO_DRAWINGS, (len(passages) - 1, drawn)
            words, more = take_commands(history, [part])
            passages += words
            drawn = drawn.plus(more)
    if drawn or extra is not None:
        place, earlier = last or (len(passages), NO_DRAWINGS)
        passages[place : place + 1] = [earlier.plus(drawn).plus(extra or NO_DRAWINGS)]
    return passages


def _diagrams(passages: list[Passage]) -> list[Drawings]:
    return [passage for passage in passages if isinstance(passage, Drawings)]


def _blocks(passages: list[Passage], move: Node, position: Node) -> list[Block]:
    return [Comment(move, p) if isinstance(p, str) else Diagram(position, p) for p in passages]


def _joined(blocks: list[Block]) -> list[Block]:
    """Join the moves that follow one another into one block."""
    joined: list[Block] = []
    for are_moves, run in groupby(blocks, key=lambda block: isinstance(block, Moves)):
        if are_moves:
            joined.append(Moves([block.nodes[0] for block in run if isinstance(block, Moves)]))
        else:
            joined += run
    return joined
