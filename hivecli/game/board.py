"""A position that moves can be played on."""

from __future__ import annotations

from typing import Any

from hivecli.collection.entries import Entry, given_game
from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import Finding, HiveError, ReadError
from hivecli.formats.notation import spell, spell_line, state_name
from hivecli.formats.record import COLOURS, Record
from hivecli.formats.tags import parse_game_type
from hivecli.formats.text.read import read_moves
from hivecli.game import arguments
from hivecli.game.diagnose import diagnose
from hivecli.game.export import export
from hivecli.game.resolve import Resolver
from hivecli.game.tree import Line, Replay
from hivecli.render import STYLES, Look, draw
from hivecli.rules.history import History
from hivecli.rules.perft import perft
from hivecli.rules.pieces import GAME_TYPE_NAMES, PIECE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.rules.setup import Setup
from hivecli.search.budget import DEFAULT_SECONDS, Budget
from hivecli.search.solve import solve


class IllegalMoveError(HiveError):
    """A move that cannot be read or played. `finding` has the rule's code and the reason."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding


class Board:
    """A position with its history. Moves are strings, in any spelling going in.

    >>> board = Board("Base")
    >>> board.push("wS1")
    >>> board.push("bG1 -wS1")
    >>> board.turn, len(board.legal_moves("wQ"))
    ('white', 3)
    """

    def __init__(self, game_type: str = "Base+MLP", *, rules: str = "standard") -> None:
        try:
            setup = Setup(parse_game_type(arguments.text("game_type", game_type), (0, 0)))
        except ReadError as error:
            raise HiveError(error.message) from None
        self._history = History(setup, arguments.is_tournament(rules))
        self._position = ""  # the HOP that play started from

    @classmethod
    def from_hop(cls, hop: str, *, rules: str = "standard") -> Board:
        """Raises HiveError for a position that is impossible or cannot be read."""
        game = given_game("hop", arguments.text("hop", hop))
        return cls._of(History(game.history.setup, arguments.is_tournament(rules)), game.record)

    @classmethod
    def _of(cls, table: History, record: Record) -> Board:
        board = cls.__new__(cls)
        board._history, board._position = table, record.tags.get("Position", "")
        return board

    def _game(self) -> Replay:
        record = Record()
        if self._position:
            record.setup, record.tags["Position"] = self._history.setup, self._position
        game = Replay(record, self._history)
        game.line = Line.of(self._history.moves)
        game.complete = True
        return game

    def copy(self) -> Board:
        return self._of(self._history.copy(), self._game().record)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.write("json"), self._history.position.tournament)

    def __repr__(self) -> str:
        return f"<Board {self.hop()}>"

    def __str__(self) -> str:
        return self.draw()

    @property
    def game_type(self) -> str:
        return GAME_TYPE_NAMES[self._history.setup.game_type]

    @property
    def turn(self) -> str:
        """``white`` or ``black``."""
        return COLOURS[self._history.position.side]

    @property
    def state(self) -> str:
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

    def hand(self, side: str) -> list[str]:
        hand = self._history.hand(COLOURS.index(arguments.one_of("side", side, COLOURS)))
        return [PIECE_NAMES[piece] for piece in hand]

    def legal_moves(self, piece: str | None = None) -> list[str]:
        """All of them, or one piece's. ``["pass"]`` if the side must pass."""
        table, number = self._history, arguments.piece_number(piece)
        moves = table.legal_moves() if number is None else table.moves_of(number)
        return [spell(table.position, move) for move in moves]

    def push(self, move: str) -> None:
        """Play one ply. IllegalMoveError leaves the board as it was."""
        try:
            written = read_moves(arguments.text("move", move))
            if len(written) != 1:
                raise ReadError(f"expected one move, but found {len(written)}", (0, len(move)))
        except ReadError as error:
            raise IllegalMoveError(error.as_finding()) from None
        resolver = Resolver(self._history)
        if not resolver.play_exactly(written[0]):
            finding = diagnose(resolver, written[0], [])
            finding.move, finding.evidence = move, None
            raise IllegalMoveError(finding)

    def pop(self) -> str:
        """Take back the last ply, and return it. IndexError if there is none."""
        if not self._history.moves:
            raise IndexError("there is no move to take back")
        move = self._history.pop()
        return spell(self._history.position, move)

    def hop(self) -> str:
        return self.write("hop").strip()

    def write(self, format: str) -> str:
        """The moves so far as ``text``, ``pgn``, ``uhp``, ``sgf``, ``json`` or ``hop``."""
        return export(self._game(), arguments.format_name(format))[0]

    def draw(self, format: str = "text", *, piece: str | None = None, ascii: bool = False) -> str:
        """The position as ``text``, ``svg`` or ``html``, with the moves of `piece` marked."""
        return draw_game(self._game(), format, len(self._history.moves), piece, ascii)

    def perft(self, depth: int) -> int:
        """The number of sequences of `depth` plies, under this board's rules."""
        return perft(
            self._history.position, arguments.within("depth", depth, 0, limits.PERFT_DEPTH)
        )

    def solve(
        self, plies: int, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0
    ) -> list[list[str]]:
        """The main line of every first move that forces a win within `plies`, the quickest first.

        Raises OutOfBudget at a limit. Zero means no limit.
        """
        plies = arguments.within("plies", plies, 1, limits.PROOF_PLIES)
        return solve(self._history, plies, budget(time_limit, node_limit))


def budget(time_limit: float, node_limit: int) -> Budget:
    return Budget(float(time_limit), arguments.within("node_limit", node_limit, 0, 10**18))


def draw_game(game: Replay, format: str, ply: int, piece: str | None, ascii: bool) -> str:
    style = arguments.one_of("format", format, STYLES)
    return "".join(draw(game, style, ply, arguments.piece_number(piece), Look(ascii=bool(ascii))))


def _restore(record: str, tournament: bool) -> Board:
    game = Entry("", 1, "json", record).check(tournament)
    return Board._of(game.history, game.record)
