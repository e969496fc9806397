"""A position that moves can be played on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import Rules, Side, State
from hivecli.diagnostics.findings import HiveError, ReadError
from hivecli.formats.hop.write import hop_of
from hivecli.formats.notation import spell, spell_line, state_name
from hivecli.formats.record import COLOURS, UNSTATED
from hivecli.formats.setup_tag import finish_setup, write_setup
from hivecli.formats.tags import START_TAGS
from hivecli.game.model import arguments
from hivecli.game.model.copies import of_moves, start_of
from hivecli.game.model.identity import position_key
from hivecli.game.model.tree import GameTree as Game
from hivecli.game.referee.legal import legal_move, started_by
from hivecli.game.referee.replay import given_game
from hivecli.rules.history import History
from hivecli.rules.perft import perft
from hivecli.rules.pieces import BUG, GAME_TYPE_NAMES, NO_PIECE, PIECE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.rules.setup import Setup
from hivecli.rules.symmetry import canonical_symmetry, matching_move
from hivecli.search.budget import DEFAULT_SECONDS
from hivecli.search.prover import Search
from hivecli.search.solve import holds, main_line, wins


class Key(str):
    """Equal for positions that differ only by symmetry or numbering.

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
        """`game_type` may also be a whole UHP game string."""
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
        """Raises HiveError for a game string that is illegal or cannot be read."""
        game = given_game("uhp", arguments.text("string", string), arguments.is_tournament(rules))
        return game.board()

    @classmethod
    def from_hop(cls, hop: str, *, rules: Rules = "standard") -> Board:
        """Raises HiveError for a position that is impossible or cannot be read."""
        return given_game("hop", arguments.text("hop", hop), arguments.is_tournament(rules)).board()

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
        """From what `stacks()` gives. A hand that is not given has all the other pieces."""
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
        return of_moves(self._history, self._start)

    def copy(self) -> Board:
        board = self._of(self._history.copy(), self._start)
        board._setup = self._setup
        return board

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.board, (self.game(),)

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
        """``white`` or ``black``."""
        return COLOURS[self._history.position.side]

    @property
    def state(self) -> State:
        """``NotStarted``, ``InProgress``, ``WhiteWins``, ``BlackWins`` or ``Draw``."""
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
        return [PIECE_NAMES[piece] for piece in self._history.hand(_side(side))]

    def key(self) -> Key:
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
        """All of them, or one piece's. ``["pass"]`` if the side must pass."""
        history, number = self._history, arguments.piece_number(piece)
        moves = history.legal_moves() if number is None else history.moves_of(number)
        return [spell(history.position, move) for move in moves]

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
        return hop_of(self._history)

    def write(self, format: str) -> str:
        """The moves so far, in one of the formats that `Game.write` takes."""
        from hivecli.writing.writer import export

        return export(self.game(), arguments.written_format(format))[0]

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
        return Search(self._history.position, plies, arguments.budget(time_limit, node_limit))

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
    piece = arguments.piece_number(arguments.text("a piece", name))
    assert piece is not None
    return piece


def _side(colour: str) -> int:
    return COLOURS.index(arguments.one_of("side", colour, COLOURS))
