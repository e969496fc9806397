"""Looks at one position of each game: its legal moves, and the count of move sequences from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from hivecli.collection.rows import Standalone
from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import Rules
from hivecli.formats.notation import spell, state_name
from hivecli.formats.record import COLOURS
from hivecli.game.model import arguments
from hivecli.game.model.identity import position_key
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.outcome import how_it_ended
from hivecli.jobs.run import Run
from hivecli.report.model import GameReport
from hivecli.rules.moves import all_moves
from hivecli.rules.perft import perft as count_sequences
from hivecli.rules.position import IN_PROGRESS


def reaches(ply: int | None, game: GameTree) -> bool:
    """Whether `ply` means a position of this game. A broken one has no end to count back from."""
    return game.origin.complete or (ply is not None and ply >= 0 and bool(game.history.moves))


@dataclass(frozen=True)
class Moves:
    ply: int | None = None
    piece: str | None = None

    def __post_init__(self) -> None:
        arguments.piece_or_bug(self.piece)


class LegalMoves(NamedTuple):
    ply: int
    position: str
    key: str
    turn: str
    state: str
    moves: list[str]  # with the pieces numbered as in the record
    legal: list[str]  # the same moves, with the pieces numbered as in `position`
    ending: str  # how the game ended, if it is over

    def as_dict(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "ending"}


def _legal_moves(options: Moves, game: GameTree) -> LegalMoves:
    ply, piece = game.ply_number(options.ply), arguments.piece_or_bug(options.piece)
    history = game.history_after(ply)
    moves = arguments.moves_of(piece, history)
    alone = Standalone(history)
    return LegalMoves(
        ply,
        alone.text,
        position_key(history).hex(),
        COLOURS[history.position.side],
        state_name(history),
        [spell(history.position, move) for move in moves],
        alone.spelled(moves),
        "" if history.state() == IN_PROGRESS else how_it_ended(history),
    )


def moves(run: Run, options: Moves) -> Iterator[tuple[GameReport, LegalMoves]]:
    return run.each(partial(_legal_moves, options), partial(reaches, options.ply))


@dataclass(frozen=True)
class Perft:
    depth: int
    ply: int | None = None
    divide: bool = False
    rules: Rules = "tournament"  # as engines count

    def __post_init__(self) -> None:
        arguments.within("the depth", self.depth, 0, limits.PERFT_DEPTH)


class Count(NamedTuple):
    total: int
    by_first_move: list[tuple[str, int]]


def perft_one(options: Perft, game: GameTree) -> Count:
    """Count the move sequences of this length, ignoring repetition."""
    position = game.history_after(game.ply_number(options.ply)).position
    position.tournament = arguments.is_tournament(options.rules)
    if not (options.divide and options.depth):
        return Count(count_sequences(position, options.depth), [])
    counts = []
    for move in all_moves(position) if position.state() == IN_PROGRESS else []:
        text, after = spell(position, move), position.copy()
        after.push(move)
        counts.append((text, count_sequences(after, options.depth - 1)))
    return Count(sum(count for _, count in counts), counts)


def perft(run: Run, options: Perft) -> Iterator[tuple[GameReport, Count]]:
    return run.each(partial(perft_one, options), partial(reaches, options.ply))
