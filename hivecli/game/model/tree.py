"""The game: one tree of moves, with its tags, its result and its claim."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import ERROR, Result, Rules, State, Status, Termination, member
from hivecli.diagnostics.findings import Finding, HiveError, OptionError, Passage, Span
from hivecli.diagnostics.words import plies_text
from hivecli.formats.notation import state_name
from hivecli.formats.record import DRAWN, REPETITION, SURROUND
from hivecli.formats.results import RESULTS, TERMINATIONS, board_result
from hivecli.formats.tags import START_TAGS
from hivecli.game.model import arguments
from hivecli.game.model.containers import Tags
from hivecli.game.model.node import Node, new_root
from hivecli.rules.history import History
from hivecli.rules.pieces import GAME_TYPE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.rules.setup import Setup
from hivecli.rules.symmetry import layout_key
from hivecli.search.budget import DEFAULT_SECONDS

if TYPE_CHECKING:
    from hivecli.api.board import Board
    from hivecli.puzzles.proof import Proof


class Origin(NamedTuple):
    passage: Passage = Passage("")  # the text, in which findings have their place
    goal_span: Span = (0, 0)  # where it states a puzzle's goal
    unkept: tuple[str, ...] = ()  # what it held, and the game has no place for
    is_a_game: bool = True  # and not what stands in for a file that could not be read
    complete: bool = True  # the whole main line was read, and is legal
    result_in_state: bool = False  # it is a game string whose state field gives the result

    def without(self, things: list[str]) -> Origin:
        """For a game that was made from another, and lacks these things of it."""
        return self._replace(unkept=(*self.unkept, *things))


def may_be_drawn(history: History) -> bool:
    """Whether some program takes the position for one that has occurred three times.

    hivegame.com counts shifted, turned and mirrored positions as the same, and nokamute takes no
    account of a resting piece. Whatever either counts has the same layout key.
    """
    if history.occurrences >= 3:
        return True
    earlier, key, count = history.copy(), layout_key(history), 1
    while len(earlier.moves) > 1 and earlier.position.placed == history.position.placed:
        earlier.rewind(len(earlier.moves) - 2)
        count += layout_key(earlier) == key
    return count >= 3


VALID: Final = "valid"
INVALID: Final = "invalid"
UNSUPPORTED: Final = "unsupported"
_NO_ORIGIN = Origin()


class Ply(NamedTuple):
    """A move with its notes, as a plain value. Each variation is an alternative to it."""

    move: str
    annotation: str
    comments: list[str]
    variations: list[list[Ply]]


def _plies(nodes: list[Node]) -> list[Ply]:
    return [
        Ply(
            node.move,
            node.annotation,
            [*node.before, *node.comments],
            [_plies([other, *other.line()]) for other in alternatives(node)],
        )
        for node in nodes
    ]


def alternatives(node: Node) -> list[Node]:
    siblings = node.parent.children if node.parent else [node]
    return siblings[1:] if siblings[0] is node else []


class GameTree:
    """A game that can be read, edited and written. One with an error holds the moves before it.

    >>> game = Game("Base")
    >>> game.root.add("wS1").add("bG1 -wS1").comments.append("solid")
    >>> game.moves
    ['wS1', 'bG1 -wS1']

    `position` is a HOP string or a set-up to start from, in place of an empty table.
    """

    __slots__ = (
        *("source", "number", "findings", "origin", "_status", "_setup", "_tournament", "_tags"),
        *("_root", "_history", "_cursor", "_result", "_termination", "_goal", "_defends"),
        "_puzzle",
    )

    def __init__(
        self,
        game_type: str | None = None,
        *,
        position: str | None = None,
        rules: Rules = "standard",
    ) -> None:
        setup, tags = arguments.start(game_type, position)
        self._begin(setup, arguments.is_tournament(rules), tags)

    def _begin(self, setup: Setup, tournament: bool, tags: Mapping[str, str]) -> None:
        self.source = "<new>"
        self.number = 1
        self.findings: list[Finding] = []
        self.origin = _NO_ORIGIN
        self._status: Status = VALID
        self._setup, self._tournament = setup, tournament
        self._tags = Tags(tags)
        self._root = new_root(self)
        self._history: History | None = None
        self._cursor: tuple[Node, History] | None = None  # where a move was last added
        self._result = self._termination = ""  # as stated; the board outranks them
        self._goal, self._defends = 0, False
        self._puzzle: Node | None = None

    @classmethod
    def _starting(cls, setup: Setup, tournament: bool, tags: Mapping[str, str]) -> GameTree:
        game = cls.__new__(cls)
        game._begin(setup, tournament, tags)
        return game

    def __repr__(self) -> str:
        return f"<Game {self.number} of {self.source}: {self.status}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from hivecli.game.model.copies import flatten, rebuild

        return rebuild, (flatten(self),)

    def _repr_svg_(self) -> str:
        return str(self.draw("svg"))

    # What it is

    @property
    def status(self) -> Status:
        return self._status

    @property
    def is_valid(self) -> bool:
        return self._status == VALID

    @property
    def game_type(self) -> str:
        return GAME_TYPE_NAMES[self._setup.game_type]

    @property
    def has_setup(self) -> bool:
        return bool(self._setup.pieces) or "Position" in self._tags

    @property
    def state(self) -> State:
        return state_name(self.history)

    @property
    def tags(self) -> dict[str, str]:
        """The game type, the result, the ending and the goal are attributes instead."""
        return self._tags

    @tags.setter
    def tags(self, tags: Mapping[str, str]) -> None:
        new = Tags({name: self._tags[name] for name in START_TAGS if name in self._tags})
        new.update(tags)
        self._tags = new

    @property
    def comments(self) -> list[str]:
        """Those before the first move."""
        return self._root.comments

    @comments.setter
    def comments(self, texts: Iterable[str]) -> None:
        self._root.comments[:] = texts

    @property
    def result(self) -> Result | None:
        """``white``, ``black``, ``draw`` or None. It cannot be set against a finished board."""
        return member(board_result(self.history.state()) or self._result, RESULTS)

    @result.setter
    def result(self, result: Result | None) -> None:
        if result is not None:
            arguments.one_of("result", result, RESULTS)
        if self.history.state() != IN_PROGRESS and result != self.result:
            raise ValueError(f"the board decides this game: its result is {self.result}")
        if result != self.result:
            self._result = result or ""
            self._tags.pop("ResultText", None)

    @property
    def termination(self) -> Termination | None:
        history = self.history
        if history.state() != IN_PROGRESS:
            return REPETITION if history.position.state() == IN_PROGRESS else SURROUND
        if self._termination not in ("", SURROUND, REPETITION):
            return member(self._termination, TERMINATIONS)
        repeats = self._termination == REPETITION and may_be_drawn(history)
        return (
            REPETITION if self._result == DRAWN and (repeats or history.occurrences >= 3) else None
        )

    @termination.setter
    def termination(self, how: Termination | None) -> None:
        if how is not None:
            arguments.one_of("termination", how, TERMINATIONS)
        stated, self._termination = self._termination, how or ""
        if self.termination != how:
            self._termination = stated
            raise ValueError(f"the board and the result do not bear out the ending {how}")
        if how:
            self._tags.pop("Termination", None)

    # The tree

    @property
    def root(self) -> Node:
        return self._root

    @property
    def end(self) -> Node:
        """The last node of the main line. In a puzzle, its children are the solution."""
        return self._puzzle or (self._root.line() or [self._root])[-1]

    def main_line(self) -> list[Node]:
        return self._puzzle.path() if self._puzzle else self._root.line()

    def solution_line(self) -> list[Node]:
        return self._puzzle.line() if self._puzzle else []

    @property
    def moves(self) -> list[str]:
        """A new list of the main line in its canonical spelling, with every pass written out."""
        return [node.move for node in self.main_line()]

    @property
    def plies(self) -> list[Ply]:
        """A new list of the main line, with its annotations, comments and variations."""
        return _plies(self.main_line())

    @property
    def solution(self) -> list[Ply]:
        """A new list of a puzzle's stated solution, which starts from `board()`."""
        return _plies(self.solution_line())

    # The claim

    @property
    def goal(self) -> int | None:
        """The plies within which the side to move at `end` is claimed to win, or to hold."""
        return self._goal or None

    @goal.setter
    def goal(self, plies: int | None) -> None:
        self.claim(self.end, plies, defends=self._defends and plies is not None)

    @property
    def defends(self) -> bool:
        return self._defends

    def claim(self, node: Node, plies: int | None, *, defends: bool = False) -> None:
        """Make the game a puzzle at a node of its first line. What follows is the solution."""
        if not isinstance(node, Node) or node not in [self._root, *self._root.line()]:
            raise ValueError("a puzzle starts from a node of this game's first line")
        if plies is not None:
            arguments.within("plies", plies, 1, limits.PROOF_PLIES)
            if defends and not plies % 2:
                raise ValueError("a defence is claimed for an odd number of plies")
        former = self.end
        self._goal, self._defends = plies or 0, bool(defends and plies)
        self._puzzle = node if plies else None
        self._tree_changed(former)

    # Positions, text and pictures

    def board(self, ply: int | None = None) -> Board:
        """The position after `ply` plies, by default the last. A negative one counts back, and
        one past a puzzle's last move steps into its solution."""
        return self._board_at(self._node_at(ply))

    def positions(self) -> Iterator[Board]:
        """The start, then the position after each ply. Each board is the caller's own."""
        return map(self._board_at, [self._root, *self.main_line()])

    def copy(self) -> GameTree:
        from hivecli.game.model.copies import flatten, rebuild

        return rebuild(flatten(self))

    def detach(self, ply: int | None = None) -> GameTree:
        """A new game that starts from a position of this one, with its pieces numbered afresh."""
        from hivecli.game.model.copies import detached

        return detached(self, self._node_at(ply))

    def swap_colours(self) -> GameTree:
        """A new game in which White and Black have changed places, with players and result.

        Raises HiveError if the game is not valid.
        """
        from hivecli.writing.colours import with_colours_swapped

        return with_colours_swapped(self.require_valid())

    def write(self, format: str, *, renumber: bool = False, swap_colours: bool = False) -> str:
        """The game in a format. Warns of what the format cannot hold.

        Raises HiveError if the game is not valid, or the format cannot hold its moves.
        """
        from hivecli.game.model.copies import renumbered
        from hivecli.writing.writer import export

        game = self.swap_colours() if swap_colours else self.require_valid()
        game = renumbered(game) if renumber else game
        text, lost, _ = export(game, arguments.written_format(format))
        if lost:
            warnings.warn(f"not kept in {format}: {', '.join(lost)}", stacklevel=2)
        return text

    def draw(
        self,
        format: str = "text",
        *,
        ply: int | None = None,
        piece: str | None = None,
        ascii: bool = False,
        arrows: Iterable[str] = (),
        marks: Iterable[str] = (),
        bare: bool = False,
    ) -> Any:
        """A position as ``text``, ``svg`` or ``png``, or the game as ``html`` or ``markdown``.

        A PNG is bytes, and each of the others a string.
        """
        from hivecli.render.pictures import draw_checked, view_of

        return draw_checked(self, format, view_of(self, ply, piece, arrows, marks, bare), ascii)

    def verify(
        self, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0, duals: bool = False
    ) -> Proof:
        """Prove or refute a puzzle's claim. Raises HiveError if there is none that can be read."""
        from hivecli.puzzles.verify import verify_checked

        return verify_checked(self, arguments.budget(time_limit, node_limit), bool(duals))

    # The rest is for hivecli's own use. The private methods are shared within this package.

    @property
    def history(self) -> History:
        """It stands at `end`, and must be left there."""
        if self._history is None:
            self._history = self._history_at(self.end)
        return self._history

    def ply_number(self, ply: int | None) -> int:
        """What `--ply` means in every command, as a count of plies from the start."""
        plies, more = len(self.history.moves), len(self.solution_line())
        if ply is None:
            return plies
        if isinstance(ply, int) and not -plies <= ply <= plies + more:
            legal = "" if self.origin.complete else " before its error"
            solution = f", and its solution {more}" if more else ""
            raise OptionError(
                f"--ply {ply} is out of range: the game has {plies_text(plies)}{legal}{solution}"
            )
        return arguments.within("--ply", ply, -plies, plies + more) + (plies if ply < 0 else 0)

    def _node_at(self, ply: int | None) -> Node:
        return [self._root, *self._root.line()][self.ply_number(ply)]

    def _history_at(self, node: Node) -> History:
        history = History(self._setup, self._tournament)
        for step in node.path():
            history.push(step.packed)
        return history

    def history_after(self, plies: int) -> History:
        """Along the first line, which runs on into a puzzle's solution."""
        nodes = [self._root, *self._root.line()]
        return self._history_at(nodes[arguments.within("plies", plies, 0, len(nodes) - 1)])

    def _board_at(self, node: Node) -> Board:
        from hivecli.api.board import Board

        start = {name: self._tags[name] for name in START_TAGS if name in self._tags}
        return Board._of(self._history_at(node), start if self.has_setup else {})

    def require_valid(self) -> GameTree:
        if self._status != VALID:
            errors = [finding for finding in self.findings if finding.severity == ERROR]
            raise HiveError((errors or self.findings[-1:])[0].message)
        return self

    def _add_move(self, parent: Node, text: str) -> Node:
        from hivecli.game.referee.legal import legal_move, started_by

        known = self._cursor is not None and self._cursor[0] is parent
        history = self._cursor[1] if self._cursor and known else self._history_at(parent)
        if not self._root.children and self._tags.keys().isdisjoint(START_TAGS):
            history = started_by(history, text)
        move = legal_move(history, text)
        self._setup = history.setup
        return self._add_packed(parent, move, history)

    def _add_packed(self, parent: Node, move: int, history: History | None = None) -> Node:
        """Add a legal move, unless it is there. `history` stands at the parent, and is taken."""
        for child in parent.children:
            if child.packed == move:
                return child
        too_deep = bool(parent.children) and _depth(parent) >= limits.VARIATION_DEPTH
        if too_deep or parent.ply >= limits.PLIES:
            raise HiveError("the game would be over the limit of plies, or of nested variations")
        history = history or self._history_at(parent)
        child = parent.grow(history, move)
        history.push(move)
        self._cursor, self._history = (child, history), None
        return child

    def _check_displacing(self, node: Node) -> None:
        if self._puzzle is not None and node in self._puzzle.path():
            raise HiveError("the puzzle starts after this move: set game.goal to None first")

    def _tree_changed(self, parent: Node) -> None:
        self._history = self._cursor = None
        if parent.children and parent is not self._puzzle:
            parent.children[0].fold_opening_comments()

    def _set_claim(self, node: Node, plies: int, defends: bool) -> None:
        self._puzzle, self._goal, self._defends = node, plies, defends

    def _set_outcome(
        self, status: Status, result: str, termination: str, end: History | None
    ) -> None:
        self._status, self._result, self._termination = status, result, termination
        self._history = end

    def _stated_outcome(self) -> tuple[str, str]:
        return self._result, self._termination

    def _reduce_node(self, node: Node) -> tuple[Any, ...]:
        return _nth_node, (self, self._root.walk().index(node))


def _depth(node: Node) -> int:
    """How many variations lie one within another, down to a node."""
    return sum(step is not step.parent.children[0] for step in node.path() if step.parent)


def _nth_node(game: GameTree, index: int) -> Node:
    return game.root.walk()[index]
