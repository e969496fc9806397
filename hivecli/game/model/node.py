"""One move in a game's tree."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from hivecli.diagnostics.findings import HiveError, Span
from hivecli.formats.notation import canonical_place, text_of
from hivecli.formats.record import NOWHERE, WrittenMove
from hivecli.formats.syntax.plies import is_annotation
from hivecli.game.model.containers import Comments, ReadOnlyList
from hivecli.rules.history import History
from hivecli.rules.moves import skipped_piece
from hivecli.rules.pieces import NO_PIECE, NO_SIDE, without
from hivecli.rules.position import PASS, Position, cell_of, piece_of

if TYPE_CHECKING:
    from hivecli.game.model.tree import GameTree


@final
class Node:
    """A move and what follows it. The first child continues the line, and the rest are variations.

    The root stands for the starting position, and has no move. A plain node is one object, with no
    list of its own, since making and collecting objects is much of the time that a replay takes.
    """

    def __init__(self, game: Any, parent: Node | None, packed: i64) -> None:
        self._game = game
        self._parent = parent
        self._first_child: Node | None = None
        self._last_child: Node | None = None
        self._next_sibling: Node | None = None
        self.side: i64 = NO_SIDE  # who plays the move
        self.x: i64 = 0  # where its piece lands
        self.y: i64 = 0
        self._place: i64 = NOWHERE  # and how that is spelled
        self._reference: i64 = NO_PIECE
        self._start: i64 = 0
        self._end: i64 = 0
        self._put_at = ""
        self._done_at = ""
        self._annotation = ""
        self._comments: Comments | None = None
        self._before: list[str] | None = None
        self.packed: Final[int] = packed  # the move, as the rules take it
        self.ply: Final[int] = 0 if parent is None else parent.ply + 1

    def __repr__(self) -> str:
        return f"<Node {self.ply}. {self.move}>" if self.ply else "<Node at the start>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _nth_node, (self.game, self.game.root.walk().index(self))

    @property
    def game(self) -> GameTree:
        self._require_game()
        game: GameTree = self._game
        return game

    def _require_game(self) -> None:
        if self._game is None:
            raise HiveError("this move has been removed from its game")

    @property
    def parent(self) -> Node | None:
        return self._parent

    @property
    def children(self) -> list[Node]:
        return ReadOnlyList(self._children())

    def _children(self) -> list[Node]:
        children = []
        child = self._first_child
        while child is not None:
            children.append(child)
            child = child._next_sibling
        return children

    @property
    def move(self) -> str:
        """The move in its canonical spelling. It is empty at the root."""
        return text_of(self.piece, self._place, self._reference) if self.ply else ""

    @property
    def piece(self) -> int:
        return piece_of(self.packed)

    @property
    def span(self) -> Span:
        """Where the move stands in the text that was read, or (0, 0)."""
        return int(self._start), int(self._end)

    @property
    def clock(self) -> tuple[str, str]:
        """An SGF's times for putting the piece down and for `Done`, or empty strings.

        The root has the time at which the game was resigned, agreed or won on time.
        """
        return self._put_at, self._done_at

    @property
    def annotation(self) -> str:
        return self._annotation

    @annotation.setter
    def annotation(self, text: str) -> None:
        if text and not (self.ply and is_annotation(text)):
            raise ValueError(f"an annotation is such as !? or $1, on a move, not {text!r}")
        self._require_game()
        self._annotation = text

    @property
    def comments(self) -> list[str]:
        if self._comments is None:
            self._comments = Comments()
        return self._comments if self._game is not None else ReadOnlyList(self._comments)

    @comments.setter
    def comments(self, texts: Iterable[str]) -> None:
        self.comments[:] = texts

    @property
    def before(self) -> list[str]:
        """Comments that open a variation or a solution, ahead of this move."""
        return ReadOnlyList(self._before or [])

    @property
    def is_plain(self) -> bool:
        """Whether the move has no notes and no siblings."""
        if self._annotation or self._comments or self._before:
            return False
        parent = self._parent
        return parent is None or (parent._first_child is self and self._next_sibling is None)

    @property
    def is_an_alternative(self) -> bool:
        """Whether the move starts a variation: it is not the first of its siblings."""
        return self._parent is not None and self._parent._first_child is not self

    def promote(self) -> None:
        """Make this move the first of its siblings."""
        self._reorder(True)

    def remove(self) -> None:
        """Take this move, and all that follows it, out of the game."""
        self._reorder(False)
        for node in self.walk():
            node._game = None

    def line(self) -> list[Node]:
        """The moves that continue from here, by first children."""
        nodes = []
        node = self._first_child
        while node is not None:
            nodes.append(node)
            node = node._first_child
        return nodes

    def path(self) -> list[Node]:
        """The moves from the start to this one."""
        nodes = []
        node = self
        while node._parent is not None:
            nodes.append(node)
            node = node._parent
        nodes.reverse()
        return nodes

    def walk(self) -> list[Node]:
        """This node and all below it, each line before its variations."""
        nodes = [self]
        pending = [self._first_child]
        while pending:
            node = pending.pop()
            while node is not None:
                nodes.append(node)
                if node._next_sibling is not None:
                    pending.append(node._next_sibling)
                node = node._first_child
        return nodes

    def _reorder(self, keep: bool) -> None:
        game, parent = self.game, self._parent
        if parent is None:
            raise HiveError("the root is not a move")
        siblings = parent._children()
        if keep and siblings[0] is self:
            return
        game.check_displacing(siblings[0] if keep else self)
        siblings.remove(self)
        if keep:
            siblings.insert(0, self)
        self._next_sibling = parent._first_child = parent._last_child = None
        for sibling in siblings:
            parent._append(sibling)
        game.tree_changed(parent)

    def _append(self, child: Node) -> None:
        if self._last_child is None:
            self._first_child = child
        else:
            self._last_child._next_sibling = child
        self._last_child, child._next_sibling = child, None

    # The methods below trust their arguments.

    def history(self) -> History:
        """A new history that stands at this node."""
        return self.game.history_at(self)

    def add_legal(self, move: int) -> Node:
        """The child that plays a move known to be legal, made if it is new."""
        return self.game.add_legal(self, move)

    def grow(self, history: History, move: i64) -> Node:
        """Add a move as the last child. The history stands at this node, and is left there."""
        child = Node(self._game, self, move)
        child.side = history.position.side
        child._place, child._reference = canonical_place(history.position, move)
        if move != PASS:
            child.x, child.y = history.spot(cell_of(move))
        self._append(child)
        return child

    def take_notes(self, written: WrittenMove) -> None:
        """Take the place, clock times and notes of the move as it was written."""
        self._start, self._end = written.start, written.end
        self._put_at, self._done_at = written.put_at, written.done_at
        notes = written.notes
        if notes is not None:
            self.set_notes(notes.annotation, notes.before, notes.comments)

    def set_notes(self, annotation: str, before: list[str], comments: list[str]) -> None:
        self._annotation = annotation
        self._before = before or None
        self._comments = Comments(comments) if comments else None

    def set_span(self, span: Span) -> None:
        self._start, self._end = span

    def set_clock(self, clock: tuple[str, str]) -> None:
        self._put_at, self._done_at = clock

    def annotated(self) -> list[Node]:
        """The nodes from here on that have notes or alternatives."""
        return [node for node in self.walk() if not node.is_plain]

    def is_timed(self) -> bool:
        return any(node._put_at or node._done_at for node in self.walk())

    def skips_a_number(self, hand: i64) -> bool:
        """Whether the first line from here places a bug before a like one with a lower number."""
        for node in self.line():
            if skipped_piece(hand, node.packed) != NO_PIECE:
                return True
            hand = without(hand, node.piece)
        return False

    def is_in_hand_order(self, start: Position) -> bool:
        """Whether every line from here places like bugs in the order of their numbers."""
        hands = [start.hand]
        for node in self.walk()[1:]:
            del hands[node.ply - self.ply :]
            if skipped_piece(hands[-1], node.packed) != NO_PIECE:
                return False
            hands.append(without(hands[-1], node.piece))
        return True

    def fold_opening_comments(self) -> None:
        """Put the comments ahead of this move after it, now that it continues a line."""
        if self._before:
            self.comments[:0] = self._before
            self._before = None


def new_root(game: Any) -> Node:
    return Node(game, None, PASS)


def _nth_node(game: Any, index: int) -> Any:
    return game.root.walk()[index]
