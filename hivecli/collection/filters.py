"""Choosing games from a collection. Every condition that is given must hold."""

from __future__ import annotations

from datetime import date
from fnmatch import fnmatchcase
from typing import NamedTuple

from hivecli.collection.stream import Ranges
from hivecli.diagnostics.codes import Side
from hivecli.diagnostics.words import folded
from hivecli.formats.dates import parse_date
from hivecli.formats.record import COLOURS, DRAWN
from hivecli.formats.results import RESULT_WORDS
from hivecli.game.model.identity import course
from hivecli.game.model.tree import Game
from hivecli.game.referee.replay import given_game
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.symmetry import SYMMETRIES, layout

RESULTS = (*COLOURS, DRAWN, "unknown", "win", "loss")

Shapes = frozenset[tuple[int, ...]]


def day(text: date | str | None) -> date | None:
    if not isinstance(text, str):
        return text
    parsed = parse_date(text)
    if parsed is None:
        raise ValueError(f"expected a date such as 2024-04-30, but found {text}")
    return parsed


def opening_game(text: str) -> Game:
    return given_game("uhp" if text.lower().startswith("base") else "text", text)


def opening_shapes(text: str) -> Shapes:
    steps = course(opening_game(text))
    return frozenset(tuple(steps.shape(symmetry)) for symmetry in range(SYMMETRIES))


def position_shapes(text: str) -> Shapes:
    history = Game(position=text).history
    return frozenset(tuple(layout(history, symmetry)) for symmetry in range(SYMMETRIES))


class Filter(NamedTuple):
    players: tuple[str, ...] = ()
    colour: Side | None = None  # of the first player, as `win` and `loss` are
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
    tags: tuple[tuple[str, str], ...] = ()  # names, and patterns for their values
    without_tags: tuple[tuple[str, str], ...] = ()
    goal: Ranges | None = None

    def lacks_date(self, game: Game) -> bool:
        """Whether a date range must leave this game out for want of a clear date."""
        return bool(self.since or self.until) and _date(game) is None

    def accepts(self, game: Game) -> bool:
        plies = len(game.history.moves)
        return (
            self.min_plies <= plies <= (plies if self.max_plies is None else self.max_plies)
            and (not self.game_types or game.history.setup.game_type in self.game_types)
            and (self.goal is None or (game.goal or 0) in self.goal)
            and all(_has_tag(game, name, pattern) for name, pattern in self.tags)
            and not any(_has_tag(game, name, pattern) for name, pattern in self.without_tags)
            and self._players_and_result(game)
            and self._in_range(game)
            and (self.opening is None or _opens_with(game, self.opening))
            and (self.position is None or _reaches(game, self.position))
        )

    def _players_and_result(self, game: Game) -> bool:
        names = [folded(game.tags.get(side, "")) for side in SIDE_NAMES]
        wanted = zip((self.white, self.black), names, strict=True)
        if any(name is not None and folded(name) != actual for name, actual in wanted):
            return False
        if any(folded(player) not in names for player in self.players):
            return False
        sides = [
            colour
            for colour, name in zip(COLOURS, names, strict=True)
            if self.players and name == folded(self.players[0]) and self.colour in (None, colour)
        ]
        if self.players and not sides:
            return False
        outcomes: set[str] = {game.result or "unknown"}
        if game.result in COLOURS:
            outcomes.update("win" if side == game.result else "loss" for side in sides)
        return not self.results or not outcomes.isdisjoint(self.results)

    def _in_range(self, game: Game) -> bool:
        if not (self.since or self.until):
            return True
        day = _date(game)
        return day is not None and (self.since or day) <= day <= (self.until or day)


def tag_value(game: Game, name: str) -> str | None:
    """In any letter case. The game type, the result and the ending count as tags."""
    name = name.lower()
    facts = {"gametype": game.game_type, "termination": game.termination}
    facts["result"] = RESULT_WORDS.get(game.result or "")
    return next((v for tag, v in game.tags.items() if tag.lower() == name), facts.get(name))


def _has_tag(game: Game, name: str, pattern: str) -> bool:
    value = tag_value(game, name)
    if value is None:
        return False
    return folded(value) == folded(pattern) or fnmatchcase(folded(value), folded(pattern))


def _date(game: Game) -> date | None:
    return parse_date(game.tags.get("Date", ""))


def _opens_with(game: Game, shapes: Shapes) -> bool:
    plies = len(next(iter(shapes)))
    return not game.has_setup and tuple(course(game, plies).shape(0)) in shapes


def _reaches(game: Game, shapes: Shapes) -> bool:
    pieces = len(next(iter(shapes))) - 1
    history = game.history_after(0)
    for move in [*game.history.moves, None]:
        placed = int(history.position.placed).bit_count()
        if placed == pieces and tuple(layout(history, 0)) in shapes:
            return True
        if move is None or placed > pieces:
            break
        history.push(move)
    return False
