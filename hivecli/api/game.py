"""The public `Game`, `Node` and `Board`. They share a file because each hands out the others."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import Result, Rules, Side, State, Status, Termination
from hivecli.diagnostics.findings import Finding, HiveError, OptionError, ReadError
from hivecli.formats.hop import hop_of
from hivecli.formats.notation import PIECE_BY_NAME, spell, spell_line, state_name
from hivecli.formats.record import COLOURS, UNSTATED
from hivecli.formats.setup_tag import finish_setup, write_setup
from hivecli.formats.tags import START_TAGS
from hivecli.formats.view import alternatives
from hivecli.game.model import arguments
from hivecli.game.model.containers import ReadOnlyList
from hivecli.game.model.copies import of_moves, renumbered, start_of
from hivecli.game.model.identity import position_key
from hivecli.game.model.node import Node as TreeNode
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.replay import given_game
from hivecli.game.typed_moves import add_move, legal_move, started_by
from hivecli.puzzles.detach import detached_puzzle
from hivecli.puzzles.proof import Proof
from hivecli.puzzles.verify import verify_checked
from hivecli.render.pictures import draw_checked, view_of
from hivecli.rules.history import History
from hivecli.rules.perft import perft
from hivecli.rules.pieces import BUG, GAME_TYPE_NAMES, NO_PIECE, PIECE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.rules.setup import Setup
from hivecli.rules.symmetry import canonical_symmetry, matching_move
from hivecli.search.budget import DEFAULT_SECONDS
from hivecli.search.prover import Search
from hivecli.search.solve import holds, main_line, wins
from hivecli.writing.colours import with_colours_swapped
from hivecli.writing.writer import export


class Ply(NamedTuple):
    """A move with its notes, as a plain value. Each variation is an alternative to it."""

    move: str
    annotation: str
    comments: list[str]
    variations: list[list[Ply]]


def _plies(nodes: list[TreeNode]) -> list[Ply]:
    return [
        Ply(
            node.move,
            node.annotation,
            [*node.before, *node.comments],
            [_plies([other, *other.line()]) for other in alternatives(node)],
        )
        for node in nodes
    ]


def _kept_in(inner: str, name: str, doc: str) -> Any:
    """A property that reads and sets `self.<inner>.<name>`, which checks the value or refuses."""
    return property(
        lambda self: getattr(getattr(self, inner), name),
        lambda self, value: setattr(getattr(self, inner), name, value),
        doc=doc,
    )


class Game:
    """A game that can be read, edited and written. One with an error holds the moves before it.

    >>> game = Game("Base")
    >>> game.root.add("wS1").add("bG1 -wS1").comments.append("solid")
    >>> game.moves
    ['wS1', 'bG1 -wS1']

    `position` is a HOP string or a set-up to start from, in place of an empty table.
    """

    __slots__ = ("_nodes", "_tree")

    source: str = _kept_in("_tree", "source", "The file that the game was read from.")
    number: int = _kept_in("_tree", "number", "The game's place in its file, from 1.")
    findings: list[Finding] = _kept_in("_tree", "findings", "What the checks found.")
    status: Status = _kept_in("_tree", "status", "The verdict: valid, invalid or unsupported.")
    is_valid: bool = _kept_in("_tree", "is_valid", "Whether the status is valid.")
    game_type: str = _kept_in("_tree", "game_type", "The pieces in play, such as Base+MLP.")
    state: State = _kept_in("_tree", "state", "The UHP state at the end, such as InProgress.")
    result: Result | None = _kept_in("_tree", "result", "Who won: white, black, draw or None.")
    termination: Termination | None = _kept_in("_tree", "termination", "How the game ended.")
    tags: dict[str, str] = _kept_in("_tree", "tags", "The tags that are only text, as Event is.")
    comments: list[str] = _kept_in("_tree", "comments", "The comments before the first move.")
    moves: list[str] = _kept_in("_tree", "moves", "A new list of the main line, passes included.")
    goal: int | None = _kept_in("_tree", "goal", "The plies in which a puzzle is won, or held.")
    defends: bool = _kept_in("_tree", "defends", "Whether the puzzle's claim is a defence.")

    def __init__(
        self,
        game_type: str | None = None,
        *,
        position: str | None = None,
        rules: Rules = "standard",
    ) -> None:
        self._own(GameTree(game_type, position=position, rules=rules))

    def _own(self, tree: GameTree) -> None:
        self._tree, tree.owner = tree, self
        self._nodes: dict[TreeNode, Node] = {}

    @staticmethod
    def _of(tree: GameTree) -> Game:
        """The one Game that stands for a tree, made if it is new."""
        if isinstance(tree.owner, Game):
            return tree.owner
        game = Game.__new__(Game)
        game._own(tree)
        return game

    def _node(self, inner: TreeNode) -> Node:
        """The one Node that stands for a node of the tree, made if it is new."""
        return self._nodes.setdefault(inner, Node(self, inner))

    def __repr__(self) -> str:
        return repr(self._tree)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game._of, (self._tree,)

    def _repr_svg_(self) -> str:
        return str(self.draw("svg"))

    def copy(self) -> Game:
        """A new game that shares nothing editable with this one."""
        tree = self._tree.copy()
        tree.findings = deepcopy(tree.findings)
        return Game._of(tree)

    __copy__ = copy

    @property
    def root(self) -> Node:
        """The node of the starting position."""
        return self._node(self._tree.root)

    @property
    def end(self) -> Node:
        """The last node of the main line. In a puzzle, its children are the solution."""
        return self._node(self._tree.end)

    def main_line(self) -> list[Node]:
        """The nodes from the first move to `end`."""
        return list(map(self._node, self._tree.main_line()))

    def solution_line(self) -> list[Node]:
        """The nodes of the main line of a puzzle's solution."""
        return list(map(self._node, self._tree.solution_line()))

    @property
    def plies(self) -> list[Ply]:
        """A new list of the main line, with its annotations, comments and variations."""
        return _plies(self._tree.main_line())

    @property
    def solution(self) -> list[Ply]:
        """A new list of a puzzle's stated solution, which starts from `board()`."""
        return _plies(self._tree.solution_line())

    def claim(self, node: Node, plies: int | None, *, defends: bool = False) -> None:
        """Make the game a puzzle at a node of its first line. What follows is the solution."""
        self._tree.claim(node._inner if isinstance(node, Node) else node, plies, defends=defends)

    def board(self, ply: int | None = None) -> Board:
        """The position after `ply` plies, by default the last.

        A negative one counts back, and one past a puzzle's last move steps into its solution.
        """
        return _board_at(self._tree.node_at(ply))

    def positions(self) -> Iterator[Board]:
        """The start, then the position after each ply. Each board is the caller's own."""
        return map(_board_at, [self._tree.root, *self._tree.main_line()])

    def detach(self, ply: int | None = None) -> Game:
        """A new game that starts from a position of this one, with its pieces numbered afresh."""
        return Game._of(detached_puzzle(self._tree, self._tree.node_at(ply)))

    def swap_colours(self) -> Game:
        """A new game in which White and Black have changed places, with players and result.

        Raises HiveError if the game is not valid.
        """
        return Game._of(with_colours_swapped(self._tree))

    def write(self, format: str, *, renumber: bool = False, swap_colours: bool = False) -> str:
        """The game in a format. Warns of what the format cannot hold.

        Raises HiveError if the game is not valid, or the format cannot hold its moves.
        """
        tree = (self.swap_colours() if swap_colours else self)._tree.require_valid()
        tree = renumbered(tree) if renumber else tree
        text, lost, _ = export(tree, arguments.written_format(format))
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
        view = view_of(self._tree, ply, piece, arrows, marks, bare)
        return draw_checked(self._tree, format, view, ascii)

    def verify(
        self, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0, duals: bool = False
    ) -> Proof:
        """Prove or refute a puzzle's claim. Raises HiveError if there is none that can be read."""
        return verify_checked(self._tree, arguments.budget(time_limit, node_limit), bool(duals))


class Node:
    """A move and what follows it. The first child continues the line, and the rest are variations.

    The root stands for the starting position, and has no move. Nodes come from a `Game`.
    """

    __slots__ = ("_game", "_inner")

    move: str = _kept_in("_inner", "move", "The move in its canonical spelling. The root has none.")
    annotation: str = _kept_in("_inner", "annotation", "The move's mark, such as !? or $1.")
    comments: list[str] = _kept_in("_inner", "comments", "The comments after the move.")

    def __init__(self, game: Game, inner: TreeNode) -> None:
        self._game, self._inner = game, inner

    def __repr__(self) -> str:
        return repr(self._inner)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game._node, (self._game, self._inner)

    @property
    def ply(self) -> int:
        """The number of moves from the start to here."""
        return self._inner.ply

    @property
    def parent(self) -> Node | None:
        """The node before this one. The root has none."""
        parent = self._inner.parent
        return None if parent is None else self._game._node(parent)

    @property
    def children(self) -> list[Node]:
        """The moves from here, in a list that cannot be changed."""
        return ReadOnlyList(map(self._game._node, self._inner.children))

    def walk(self) -> list[Node]:
        """This node and all below it, each line before its variations."""
        return list(map(self._game._node, self._inner.walk()))

    def board(self) -> Board:
        """The position after this move, as a board of the caller's own."""
        return _board_at(self._inner)

    def add(self, move: str) -> Node:
        """The child that plays a move, made if it is new. Raises IllegalMoveError."""
        return self._game._node(add_move(self._inner, move))

    def promote(self) -> None:
        """Make this move the first of its siblings."""
        self._inner.promote()

    def remove(self) -> None:
        """Take this move, and all that follows it, out of the game."""
        self._inner.remove()


def _board_at(node: TreeNode) -> Board:
    tree = node.game
    start = {name: tree.tags[name] for name in START_TAGS if name in tree.tags}
    return Board._of(node.history(), start if tree.has_setup else {})


class Key(str):
    """A string that is equal for positions that differ only by symmetry or numbering.

    `symmetry` takes the board that gave it to the orientation that all such boards share: mirror
    left to right if it is 6 or more, then turn clockwise by ``symmetry % 6`` sixths.
    """

    symmetry = 0


class Board:
    """A position with its history. Moves are strings, in any spelling going in.

    >>> board = Board("Base")
    >>> board.push("wS1")
    >>> board.push("bG1 -wS1")
    >>> board.turn, len(board.legal_moves("wQ"))
    ('white', 3)
    """

    __slots__ = ("_history", "_setup", "_start")

    def __init__(self, game_type: str = "Base+MLP", *, rules: Rules = "standard") -> None:
        """Start from an empty table. `game_type` may also be a whole UHP game string."""
        tournament = arguments.is_tournament(rules)
        if ";" in arguments.text("game_type", game_type):
            self._history = given_game("uhp", game_type, tournament).history
        else:
            self._history = History(Setup(arguments.game_type_number(game_type)), tournament)
        self._setup = self._history.setup  # the start, as it was before a first move chose a colour
        self._start: dict[str, str] = {}  # the tag for the position that play started from

    @classmethod
    def _of(cls, history: History, start: dict[str, str]) -> Board:
        board = cls.__new__(cls)
        board._history, board._setup, board._start = history, history.setup, start
        return board

    @classmethod
    def from_uhp(cls, string: str, *, rules: Rules = "standard") -> Board:
        """The board after a UHP game string. Raises HiveError if it is illegal or unreadable."""
        game = given_game("uhp", arguments.text("string", string), arguments.is_tournament(rules))
        return Game._of(game).board()

    @classmethod
    def from_hop(cls, hop: str, *, rules: Rules = "standard") -> Board:
        """The board of a HOP string. Raises HiveError if it is impossible or unreadable."""
        game = given_game("hop", arguments.text("hop", hop), arguments.is_tournament(rules))
        return Game._of(game).board()

    @classmethod
    def from_stacks(
        cls,
        stacks: Mapping[tuple[int, int], Sequence[str]],
        turn: Side = "white",
        *,
        game_type: str = "Base+MLP",
        last: str | None = None,
        hands: Mapping[str, Sequence[str]] | None = None,
        rules: Rules = "standard",
    ) -> Board:
        """A board from what `stacks()` gives. A hand that is not given has all other pieces."""
        pieces = [
            (
                _piece(name),
                arguments.within("x", x, -9999, 9999),
                arguments.within("y", y, -9999, 9999),
            )
            for (x, y), pile in dict(stacks).items()
            for name in pile
        ]
        placed = [piece for piece, _, _ in pieces]
        moved = NO_PIECE if last is None else _piece(last)
        if len(set(placed)) < len(placed) or moved not in (NO_PIECE, *placed):
            raise HiveError("a piece is on the table twice, or the last to move is not on it")
        bugs = {
            _side(side): [BUG[_piece(name)] for name in hand]
            for side, hand in dict(hands or {}).items()
        }
        number = UNSTATED if game_type is None else arguments.game_type_number(game_type)
        try:
            setup = finish_setup(Setup(0, pieces, _side(turn), moved), number, bugs)
        except ReadError as error:
            raise HiveError(error.message) from None
        history = History(setup, arguments.is_tournament(rules))
        return cls._of(history, {"Setup": write_setup(setup)} if pieces else start_of(history)[1])

    def game(self) -> Game:
        """The moves so far, as a new game."""
        return Game._of(of_moves(self._history, self._start))

    def copy(self) -> Board:
        board = self._of(self._history.copy(), self._start)
        board._setup = self._setup
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        return Board._restored, (self.game(), self._setup.side)

    @staticmethod
    def _restored(game: Game, first_side: int) -> Board:
        board = game.board()
        if board._setup.side != first_side:  # the first move chose its colour
            board._setup = Setup(board._setup.game_type, side=first_side)
        return board

    def __repr__(self) -> str:
        start = start_of(self._history)[1]
        return f"<Board {' '.join(start.get(name, '') for name in START_TAGS).strip()}>"

    def __str__(self) -> str:
        return str(self.draw())

    def _repr_svg_(self) -> str:
        return str(self.draw("svg"))

    @property
    def game_type(self) -> str:
        return GAME_TYPE_NAMES[self._history.setup.game_type]

    @property
    def turn(self) -> Side:
        """The side to move: ``white`` or ``black``."""
        return COLOURS[self._history.position.side]

    @property
    def state(self) -> State:
        """The UHP state: NotStarted, InProgress, WhiteWins, BlackWins or Draw."""
        return state_name(self._history)

    @property
    def is_over(self) -> bool:
        return self._history.state() != IN_PROGRESS

    @property
    def moves(self) -> list[str]:
        """The moves played so far, in their canonical spelling."""
        return spell_line(History(self._history.setup, False).position, self._history.moves)

    def stacks(self) -> dict[tuple[int, int], list[str]]:
        """The pieces on each cell, from the ground up. x grows east and y north-west."""
        piles = self._history.piles().items()
        return {spot: [PIECE_NAMES[piece] for piece in pile] for spot, pile in piles}

    def hand(self, side: Side) -> list[str]:
        """The pieces that a side has yet to place."""
        return [PIECE_NAMES[piece] for piece in self._history.hand(_side(side))]

    def key(self) -> Key:
        """The `Key` of this position."""
        key = Key(position_key(self._history).hex())
        key.symmetry = canonical_symmetry(self._history)
        return key

    def translate(self, move: str, source: Board) -> str:
        """A move of another board with the same key, as it is played on this one."""
        if not isinstance(source, Board) or source.key() != self.key():
            raise ValueError("the two boards are not the same position")
        packed = legal_move(source._history, move)
        return spell(self._history.position, matching_move(source._history, packed, self._history))

    def legal_moves(self, piece: str | None = None) -> list[str]:
        """The legal moves, or those of one piece. ``["pass"]`` if the side must pass."""
        moves = arguments.moves_of(arguments.piece_or_bug(piece), self._history)
        return [spell(self._history.position, move) for move in moves]

    def push(self, move: str) -> None:
        """Play one ply. IllegalMoveError leaves the board as it was.

        Under the standard rules, the first move of a game may be of either colour.
        """
        history = self._history
        if not history.moves and not self._start:
            history = started_by(history, move)
        history.push(legal_move(history, move))
        self._history = history

    def pop(self) -> str:
        """Take back the last ply, and return it. IndexError if there is none."""
        if not self._history.moves:
            raise IndexError("there is no move to take back")
        move = self._history.pop()
        if not self._history.moves:
            self._history = History(self._setup, self._history.position.tournament)
        return spell(self._history.position, move)

    def hop(self) -> str:
        """The position as a HOP string."""
        return hop_of(self._history)

    def write(self, format: str) -> str:
        """The moves so far, in one of the formats that `Game.write` takes."""
        return export(self.game()._tree, arguments.written_format(format))[0]

    def draw(
        self,
        format: str = "text",
        *,
        piece: str | None = None,
        ascii: bool = False,
        arrows: Iterable[str] = (),
        marks: Iterable[str] = (),
        bare: bool = False,
    ) -> Any:
        """The position, as `Game.draw` draws it, with the moves of `piece` marked."""
        game = self.game()
        return game.draw(format, piece=piece, ascii=ascii, arrows=arrows, marks=marks, bare=bare)

    def perft(self, depth: int) -> int:
        """The number of sequences of `depth` plies, under this board's rules."""
        depth = arguments.within("depth", depth, 0, limits.PERFT_DEPTH)
        return perft(self._history.position, depth)

    def _search(self, plies: int, time_limit: float, node_limit: int) -> Search:
        plies = arguments.within("plies", plies, 1, limits.PROOF_PLIES)
        return Search(self._history, plies, arguments.budget(time_limit, node_limit))

    def solve(
        self, plies: int, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0
    ) -> list[list[str]]:
        """The main line of every first move that forces a win within `plies`, the quickest first.

        Raises OutOfBudget at a limit. Zero means no limit.
        """
        search = self._search(plies, time_limit, node_limit)
        found = [] if self.is_over else wins(search, plies)
        return [spell_line(self._history.position, main_line(search, win)) for win in found]

    def has_win(
        self, plies: int, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0
    ) -> bool:
        """Whether the side to move can force a win within `plies`. It stops at the first found."""
        search = self._search(plies, time_limit, node_limit)
        return not self.is_over and search.has_win(plies)

    def defences(
        self, plies: int, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0
    ) -> list[str]:
        """The moves after which the other side cannot force a win within `plies`."""
        search = self._search(plies, time_limit, node_limit)
        found = [] if self.is_over else holds(search, plies)
        return [spell(self._history.position, move) for move in found]


def _piece(name: str) -> int:
    if arguments.text("a piece", name) not in PIECE_BY_NAME:
        raise OptionError(f"a piece is such as wA1 or bQ, not {name!r}")
    return PIECE_BY_NAME[name]


def _side(colour: str) -> int:
    return COLOURS.index(arguments.one_of("side", colour, COLOURS))
