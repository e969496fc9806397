"""A game as a tree of moves, with its tags, result and claim, and how it is copied and pickled."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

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
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import GAME_TYPE_NAMES, PIECE_NAMES, PIECES
from hivecli.rules.position import IN_PROGRESS, PASS, cell_of, make_move, piece_of
from hivecli.rules.setup import Setup
from hivecli.rules.symmetry import layout_key


class Origin(NamedTuple):
    """What is known of the text that a game was read from."""

    passage: Passage = Passage("")  # the text, in which findings have their place
    goal_span: Span = (0, 0)  # where it states a puzzle's goal
    unkept: tuple[str, ...] = ()  # what it held, and the game has no place for
    is_a_game: bool = True  # and not what stands in for a file that could not be read
    complete: bool = True  # the whole main line was read, and is legal
    result_in_state: bool = False  # it is a game string whose state field gives the result

    def without(self, things: list[str]) -> Origin:
        """The origin of a game that was made from this one, and lacks these things of it."""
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


class GameTree:
    """A tree of legal moves with its tags, result and claim. `hivecli.Game` is its public face.

    Moves go in as the rules pack them. `typed_moves.add_move` adds one that is typed.
    """

    def __init__(
        self,
        game_type: str | None = None,
        *,
        position: str | None = None,
        rules: Rules = "standard",
        start: tuple[Setup, Mapping[str, str]] | None = None,
    ) -> None:
        """Start an empty game. `start` is a set-up that is already read, with the game's tags."""
        setup, tags = start or arguments.start(game_type, position)
        self.source = "<new>"
        self.number = 1
        self.findings: list[Finding] = []
        self.origin = _NO_ORIGIN
        self.owner: object = None  # what a Python caller holds this tree by; a copy has none
        self._status: Status = VALID
        self._setup, self._tournament = setup, arguments.is_tournament(rules)
        self._tags = Tags(tags)
        self._root = new_root(self)
        self._history: History | None = None
        self._cursor: tuple[Node, History] | None = None  # where a move was last added
        self._result = self._termination = ""  # as stated; the board outranks them
        self._goal, self._defends = 0, False
        self._puzzle: Node | None = None

    @staticmethod
    def starting(setup: Setup, tournament: bool, tags: Mapping[str, str]) -> GameTree:
        """An empty game from a start that is already read and checked."""
        return GameTree(rules="tournament" if tournament else "standard", start=(setup, tags))

    def __repr__(self) -> str:
        return f"<Game {self.number} of {self.source}: {self.status}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild, (flatten(self),)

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
        """The tags that are only text. The game type, result, ending and goal are attributes."""
        return self._tags

    @tags.setter
    def tags(self, tags: Mapping[str, str]) -> None:
        new = Tags({name: self._tags[name] for name in START_TAGS if name in self._tags})
        new.update(tags)
        self._tags = new

    @property
    def comments(self) -> list[str]:
        """The comments before the first move."""
        return self._root.comments

    @comments.setter
    def comments(self, texts: Iterable[str]) -> None:
        self._root.comments[:] = texts

    @property
    def result(self) -> Result | None:
        """Who won: ``white``, ``black``, ``draw`` or None. A finished board decides it."""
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
        if node is not self._root and node not in self._root.line():
            raise ValueError("a puzzle starts from a node of this game's first line")
        if plies is not None:
            arguments.within("plies", plies, 1, limits.PROOF_PLIES)
            if defends and not plies % 2:
                raise ValueError("a defence is claimed for an odd number of plies")
        former = self.end
        self._goal, self._defends = plies or 0, bool(defends and plies)
        self._puzzle = node if plies else None
        self.tree_changed(former)

    def copy(self) -> GameTree:
        return rebuild(flatten(self))

    # Positions

    @property
    def history(self) -> History:
        """The replayed position at `end`. It is shared: undo any move that you push."""
        if self._history is None:
            self._history = self.history_at(self.end)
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

    def node_at(self, ply: int | None) -> Node:
        """The node that `--ply` chooses."""
        return [self._root, *self._root.line()][self.ply_number(ply)]

    def history_after(self, plies: int) -> History:
        """A new history after some plies of the first line, which runs on into a solution."""
        nodes = [self._root, *self._root.line()]
        return self.history_at(nodes[arguments.within("plies", plies, 0, len(nodes) - 1)])

    def history_at(self, node: Node) -> History:
        """A new history that stands at a node."""
        history = History(self._setup, self._tournament)
        for step in node.path():
            history.push(step.packed)
        return history

    def require_valid(self) -> GameTree:
        """This game, if it is valid. Otherwise raises HiveError with its first error."""
        if self._status != VALID:
            errors = [finding for finding in self.findings if finding.severity == ERROR]
            raise HiveError((errors or self.findings[-1:])[0].message)
        return self

    # Editing, for the nodes and the referee

    def history_for_adding(self, parent: Node) -> History:
        """A history at a node, to give to `add_legal`. Adding a whole line replays nothing."""
        if self._cursor is not None and self._cursor[0] is parent:
            return self._cursor[1]
        return self.history_at(parent)

    def add_legal(self, parent: Node, move: int, history: History | None = None) -> Node:
        """Add a legal move, unless it is there. `history` stands at the parent, and is taken."""
        for child in parent.children:
            if child.packed == move:
                return child
        too_deep = bool(parent.children) and _depth(parent) >= limits.VARIATION_DEPTH
        if too_deep or parent.ply >= limits.PLIES:
            raise HiveError("the game would be over the limit of plies, or of nested variations")
        history = history or self.history_at(parent)
        self._setup = history.setup  # a first move may have chosen the colour that starts
        child = parent.grow(history, move)
        history.push(move)
        self._cursor, self._history = (child, history), None
        return child

    def check_displacing(self, node: Node) -> None:
        """Raise HiveError if a puzzle needs this move to stay where it is."""
        if self._puzzle is not None and node in self._puzzle.path():
            raise HiveError("the puzzle starts after this move: set game.goal to None first")

    def tree_changed(self, parent: Node) -> None:
        """Forget the kept positions, after the children of a node have changed."""
        self._history = self._cursor = None
        if parent.children and parent is not self._puzzle:
            parent.children[0].fold_opening_comments()

    def set_claim(self, node: Node, plies: int, defends: bool) -> None:
        """Store a claim as it was read, without the checks of `claim`."""
        self._puzzle, self._goal, self._defends = node, plies, defends

    def set_outcome(
        self, status: Status, result: str, termination: str, end: History | None
    ) -> None:
        """Store what a replay found, and its last position if that is at hand."""
        self._status, self._result, self._termination = status, result, termination
        self._history = end

    def stated_outcome(self) -> tuple[str, str]:
        """The result and the ending as the record states them, whatever the board shows."""
        return self._result, self._termination


def _depth(node: Node) -> int:
    """How many variations lie one within another, down to a node."""
    return sum(step.is_an_alternative for step in node.path())


# A game as plain values, from which copies are made

_AS_READ = ("source", "number", "findings", "origin")
Names = list[int]  # for each piece, its new number


class Step(NamedTuple):
    """A node as plain values. In a list of them, its parent is the last with a smaller ply."""

    ply: int
    move: int
    annotation: str
    before: list[str]
    comments: list[str]
    span: Span = (0, 0)
    clock: tuple[str, str] = ("", "")


def steps_of(nodes: list[Node], first_ply: int = 0) -> list[Step]:
    return [
        Step(n.ply - first_ply, n.packed, n.annotation, [*n.before], [*n.comments], n.span, n.clock)
        for n in nodes
    ]


def grow(game: GameTree, steps: list[Step], names: Names | None = None) -> dict[Node, Names]:
    """Add steps to an empty game. With `names`, renumber them, and give each node's names."""
    history = game.root.history()
    path = [game.root]
    in_force = {game.root: names} if names else {}
    for step in steps:
        del path[step.ply :]
        parent, move, names = path[-1], step.move, in_force.get(path[-1])
        history.rewind(parent.ply)
        if names and move != PASS:
            move, names = _renamed(history, move, names)
        node = parent.grow(history, move)
        node.set_notes(step.annotation, step.before, step.comments)
        node.set_span(step.span)
        node.set_clock(step.clock)
        history.push(move)
        path.append(node)
        if names:
            in_force[node] = names
    return in_force


def _renamed_in(move: str, names: Names) -> str:
    new = {PIECE_NAMES[piece]: PIECE_NAMES[names[piece]] for piece in PIECES if names[piece] >= 0}
    return re.sub(r"\w+", lambda word: new.get(word[0], word[0]), move)


def _renamed(history: History, move: int, names: Names) -> tuple[int, Names]:
    piece = piece_of(move)
    move = in_hand_order(history.position, make_move(names[piece], cell_of(move)))
    if piece_of(move) != names[piece]:
        names = names.copy()
        names[names.index(piece_of(move))] = names[piece]
        names[piece] = piece_of(move)
    return move, names


def flatten(game: GameTree) -> dict[str, Any]:
    """A game as plain values, so that pickling a long one needs no recursion."""
    setup = game.history.setup
    return {
        **{name: getattr(game, name) for name in _AS_READ},
        "setup": (setup.game_type, setup.pieces, setup.side, setup.last, setup.absent),
        "tournament": game.history.position.tournament,
        "tags": dict(game.tags),
        "comments": list(game.comments),
        "clock": game.root.clock,
        "steps": steps_of(game.root.walk()[1:]),
        "outcome": (game.status, *game.stated_outcome()),
        "claim": (game.end.ply, game.goal, game.defends),
    }


def rebuild(flat: dict[str, Any], names: Names | None = None) -> GameTree:
    """A new game from what `flatten` gave, with its pieces renumbered if there are `names`."""
    game = GameTree.starting(Setup(*flat["setup"]), flat["tournament"], flat["tags"])
    for name in _AS_READ:
        setattr(game, name, flat[name].copy() if isinstance(flat[name], list) else flat[name])
    game.root.set_notes("", [], flat["comments"])
    game.root.set_clock(flat["clock"])
    in_force = grow(game, flat["steps"], names)
    ply, goal, defends = flat["claim"]
    if goal:
        game.set_claim([game.root, *game.root.line()][ply], goal, defends)
    if in_force and "MissedWith" in game.tags:  # the one tag that is a move
        game.tags["MissedWith"] = _renamed_in(game.tags["MissedWith"], in_force[game.end])
    status, result, termination = flat["outcome"]
    game.set_outcome(status, result, termination, None)
    return game
