"""What a replay establishes."""

from __future__ import annotations

from typing import Final, final

from hivecli.diagnostics.findings import Finding
from hivecli.formats.record import Record, WrittenMove
from hivecli.rules.history import History

VALID: Final = "valid"
INVALID: Final = "invalid"
UNSUPPORTED: Final = "unsupported"


@final
class Line:
    """Legal moves in a row. `written` is None for a pass that the record left out."""

    def __init__(self) -> None:
        self.moves: list[int] = []
        self.written: list[WrittenMove | None] = []
        self.variations: dict[int, list[Line]] = {}  # alternatives, by the index of the move

    @staticmethod
    def of(moves: list[int]) -> Line:
        """Moves that no record spelled."""
        line = Line()
        line.moves = moves.copy()
        line.written = [None for _ in moves]
        return line

    def part(self, start: int, stop: int) -> Line:
        line = Line()
        line.moves = self.moves[start:stop]
        line.written = self.written[start:stop]
        line.variations = {
            index - start: lines
            for index, lines in self.variations.items()
            if start <= index < stop
        }
        return line


@final
class Replay:
    """A record checked against the rules. `table` stands at the end of the legal main line."""

    def __init__(self, record: Record, history: History) -> None:
        self.record = record
        self.history = history
        self.line = Line()
        self.solution = Line()
        self.status = VALID
        self.complete = False  # whether the whole main line was read and is legal
        self.result = ""
        self.termination = ""
        self.findings: list[Finding] = []

    def history_at(self, plies: int) -> History:
        history = History(self.history.setup, self.history.position.tournament)
        for move in self.line.moves[:plies]:
            history.push(move)
        return history

    def played_out(self) -> Replay:
        """A puzzle with the main line of its solution as part of the game."""
        if not self.solution.moves:
            return self
        game = Replay(self.record, self.history.copy())
        game.line = Line.of(self.line.moves + self.solution.moves)
        game.status, game.result, game.termination = self.status, self.result, self.termination
        for move in self.solution.moves:
            game.history.push(move)
        return game

    def prefix(self, plies: int) -> Replay:
        """The game as far as a ply, without its result or its puzzle unless that is all of it."""
        if self.status == VALID and plies == len(self.line.moves):
            return self
        game = Replay(self.record, self.history_at(plies))
        game.line = self.line.part(0, plies)
        return game
