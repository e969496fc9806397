"""One row of facts for each game."""

from collections.abc import Callable, Sequence

from hivecli.collection.filters import tag_value
from hivecli.diagnostics.words import goal_text
from hivecli.game.model.tree import Game

DEFAULT_COLUMNS = ("white", "black", "date", "type", "result", "plies", "goal")

Cell = str | int | None

# The columns that are no tags.
FACTS: dict[str, Callable[[Game], Cell]] = {
    "source": lambda game: game.source,
    "game": lambda game: game.number,
    "type": lambda game: game.game_type,
    "result": lambda game: game.result,
    "plies": lambda game: len(game.history.moves),
    "length": lambda game: len(game.history.moves),
    "goal": lambda game: goal_text(game.goal, game.defends) if game.goal else None,
    "gametype": lambda game: game.game_type,
    "termination": lambda game: tag_value(game, "termination"),
}


def cell(game: Game, column: str) -> Cell:
    if fact := FACTS.get(column.lower()):
        return fact(game)
    return game.tags.get(column.capitalize()) or tag_value(game, column)


def row(game: Game, columns: Sequence[str]) -> dict[str, Cell]:
    return {name: cell(game, name) for name in ("source", "game", *columns)}


def names_in(game: Game) -> tuple[str, ...]:
    """The columns in which this game has a value."""
    return (*game.tags, *(name for name, fact in FACTS.items() if fact(game) is not None))
