"""Choosing games from a collection. Every condition that is given must hold."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from hivecli.collection.entries import given_game
from hivecli.formats.dates import parse_date
from hivecli.formats.record import COLOURS, DRAWN
from hivecli.game.identity import course
from hivecli.game.tree import Replay
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.symmetry import SYMMETRIES, layout

RESULTS = (*COLOURS, DRAWN, "unknown", "win", "loss")

Shapes = frozenset[tuple[int, ...]]


def opening_shapes(text: str) -> Shapes:
    game = given_game("uhp" if text.lower().startswith("base") else "text", text)
    steps = course(game)
    return frozenset(tuple(steps.shape(symmetry)) for symmetry in range(SYMMETRIES))


def position_shapes(text: str) -> Shapes:
    history = given_game("hop", text).history
    return frozenset(tuple(layout(history, symmetry)) for symmetry in range(SYMMETRIES))


class Filter(NamedTuple):
    players: tuple[str, ...] = ()
    colour: str | None = None  # of the first player, as `win` and `loss` are
    white: str | None = None
    black: str | None = None
    results: tuple[str, ...] = ()
    game_types: tuple[int, ...] = ()
    since: date | None = None
    until: date | None = None
    min_plies: int = 0
    max_plies: int | None = None
    opening: Shapes | None = None
    position: Shapes | None = None

    def lacks_date(self, game: Replay) -> bool:
        """Whether a date range must leave this game out for want of a clear date."""
        return bool(self.since or self.until) and _date(game) is None

    def accepts(self, game: Replay) -> bool:
        plies = len(game.line.moves)
        return (
            self.min_plies <= plies <= (plies if self.max_plies is None else self.max_plies)
            and (not self.game_types or game.history.setup.game_type in self.game_types)
            and self._players_and_result(game)
            and self._in_range(game)
            and (self.opening is None or _opens_with(game, self.opening))
            and (self.position is None or _reaches(game, self.position))
        )

    def _players_and_result(self, game: Replay) -> bool:
        names = [game.record.tags.get(side, "").casefold() for side in SIDE_NAMES]
        wanted = zip((self.white, self.black), names, strict=True)
        if any(name is not None and name.casefold() != actual for name, actual in wanted):
            return False
        if any(player.casefold() not in names for player in self.players):
            return False
        sides = [
            colour
            for colour, name in zip(COLOURS, names, strict=True)
            if self.players and name == self.players[0].casefold() and self.colour in (None, colour)
        ]
        if self.players and not sides:
            return False
        outcomes = {game.result or "unknown"}
        if game.result in COLOURS:
            outcomes.update("win" if side == game.result else "loss" for side in sides)
        return not self.results or not outcomes.isdisjoint(self.results)

    def _in_range(self, game: Replay) -> bool:
        if not (self.since or self.until):
            return True
        day = _date(game)
        return day is not None and (self.since or day) <= day <= (self.until or day)


def _date(game: Replay) -> date | None:
    return parse_date(game.record.tags.get("Date", ""))


def _opens_with(game: Replay, shapes: Shapes) -> bool:
    plies = len(next(iter(shapes)))
    return not game.record.setup and tuple(course(game, plies).shape(0)) in shapes


def _reaches(game: Replay, shapes: Shapes) -> bool:
    pieces = len(next(iter(shapes))) - 1
    history = game.history_at(0)
    for move in [*game.line.moves, None]:
        placed = int(history.position.placed).bit_count()
        if placed == pieces and tuple(layout(history, 0)) in shapes:
            return True
        if move is None or placed > pieces:
            break
        history.push(move)
    return False
