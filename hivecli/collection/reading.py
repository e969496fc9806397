"""Games read from records."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hivecli.collection.entries import Entry, entries, require_valid
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.formats import RECORD_EXTENSIONS
from hivecli.formats.notation import move_text, spell_line, state_name
from hivecli.formats.record import Notes, WrittenMove
from hivecli.game import arguments
from hivecli.game.board import Board, budget, draw_game
from hivecli.game.canonical import canonical, canonical_tags
from hivecli.game.export import export
from hivecli.game.tree import VALID
from hivecli.io.problems import MISSING
from hivecli.io.walk import Source, Walk
from hivecli.puzzles.verify import Proof, verify
from hivecli.rules.pieces import GAME_TYPE_NAMES
from hivecli.search.budget import DEFAULT_SECONDS


class Ply(NamedTuple):
    """A move with its notes. Each variation is an alternative to it."""

    move: str
    annotation: str
    comments: list[str]
    variations: list[list[Ply]]


def _plies(line: list[WrittenMove]) -> list[Ply]:
    plies = []
    for move in line:
        notes = move.notes or Notes()
        variations = [_plies(variation) for variation in notes.variations]
        plies.append(
            Ply(move_text(move), notes.annotation, notes.before + notes.comments, variations)
        )
    return plies


class Game:
    """A checked game, from `read` or `parse`. One with an error holds the legal moves before it."""

    def __init__(self, entry: Entry, tournament: bool) -> None:
        self._entry, self._tournament = entry, tournament
        self._game = game = entry.check(tournament)
        self.source: str = entry.source
        self.number: int = entry.number
        self.status: str = game.status
        self.game_type: str = GAME_TYPE_NAMES[game.history.setup.game_type]
        self.state: str = state_name(game.history)
        self.result: str | None = game.result or None
        self.termination: str | None = game.termination or None
        self.goal: int | None = game.record.goal or None
        self.findings: list[Finding] = list(game.findings)
        for finding in self.findings:
            finding.evidence = None

    def __reduce__(self) -> tuple[type[Game], tuple[Entry, bool]]:
        return Game, (self._entry, self._tournament)

    def __repr__(self) -> str:
        return f"<Game {self.number} of {self.source}: {self.status}>"

    @property
    def is_valid(self) -> bool:
        return self.status == VALID

    @property
    def tags(self) -> dict[str, str]:
        """A copy. The game type, the result, the ending and the goal are attributes instead."""
        return canonical_tags(self._game.record)

    @property
    def comments(self) -> list[str]:
        """Those before the first move."""
        return list(self._game.record.comments)

    @property
    def moves(self) -> list[str]:
        """The main line in its canonical spelling, with omitted passes written out."""
        return spell_line(self._game.history_at(0).position, self._game.line.moves)

    @property
    def plies(self) -> list[Ply]:
        """The main line with its annotations, comments and variations."""
        return _plies(canonical(self._game, False).moves)

    @property
    def solution(self) -> list[Ply]:
        """A puzzle's stated solution, which starts from `board()`."""
        return _plies(canonical(self._game, False).solution)

    def _ply(self, ply: int | None) -> int:
        count = len(self._game.line.moves)
        ply = count if ply is None else arguments.within("ply", ply, -count, count)
        return ply if ply >= 0 else count + ply

    def board(self, ply: int | None = None) -> Board:
        """The position after `ply` plies, by default the last. A negative one counts back."""
        return Board._of(self._game.history_at(self._ply(ply)), self._game.record)

    def positions(self) -> Iterator[Board]:
        """The start, then the position after each ply. Each board is the caller's own."""
        return map(self.board, range(len(self._game.line.moves) + 1))

    def write(self, format: str, *, renumber: bool = False) -> str:
        """The game in a format. Warns of what the format cannot hold.

        Raises HiveError if the game is not valid, or the format cannot hold its moves.
        """
        text, lost = export(
            require_valid(self._game), arguments.format_name(format), bool(renumber)
        )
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
    ) -> str:
        """A position as ``text`` or ``svg``, or the whole game as ``html``."""
        return draw_game(self._game, format, self._ply(ply), piece, ascii)

    def verify(self, *, time_limit: float = DEFAULT_SECONDS, node_limit: int = 0) -> Proof:
        """Prove or refute a puzzle's claim. Raises HiveError if there is none that can be read."""
        if not self._game.complete:
            require_valid(self._game)
        if not self._game.record.goal:
            raise HiveError("the record states no goal")
        return verify(self._game, budget(time_limit, node_limit), ())[0]


def _games(sources: Iterable[Source], format: str | None, tournament: bool) -> Iterator[Game]:
    for entry in entries(sources, format):
        if entry.problem and entry.problem[0] == MISSING:
            raise FileNotFoundError(f"{entry.source}: {entry.problem[1]}")
        yield Game(entry, tournament)


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    rules: str = "standard",
    encoding: str | None = None,
) -> Iterator[Game]:
    """The games in a file, a folder or an archive, one at a time.

    A broken game or an unreadable file is a Game with findings, and does not end the reading.
    """
    if encoding is not None:
        "".encode(encoding)  # raises LookupError now, not in mid-stream
    sources = Walk(RECORD_EXTENSIONS, encoding).sources([os.fsdecode(path)])
    return _games(sources, format and arguments.format_name(format), arguments.is_tournament(rules))


def parse(text: str, *, format: str | None = None, rules: str = "standard") -> list[Game]:
    """The games in a string.

    >>> [game.moves for game in parse("1. wS1 bG1 -wS1")]
    [['wS1', 'bG1 -wS1']]
    """
    text = arguments.text("text", text).replace("\r\n", "\n").replace("\r", "\n")
    format = format and arguments.format_name(format)
    return list(_games([("<string>", iter([text]))], format, arguments.is_tournament(rules)))
