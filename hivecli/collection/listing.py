"""One row of facts for each game."""

from collections.abc import Sequence

from hivecli.collection.filters import tag_value
from hivecli.diagnostics.words import goal_text
from hivecli.game.model.tree import Game

DEFAULT_COLUMNS = ("white", "black", "date", "type", "result", "plies", "goal")

Cell = str | int | None


def row(game: Game, columns: Sequence[str]) -> dict[str, Cell]:
    """A column that is none of the facts here is a tag."""
    plies = len(game.history.moves)
    facts: dict[str, Cell] = {
        "source": game.source,
        "game": game.number,
        "type": game.game_type,
        "result": game.result,
        "plies": plies,
        "length": plies,
        "goal": goal_text(game.goal, game.defends) if game.goal else None,
    }
    cells: dict[str, Cell] = {"source": game.source, "game": game.number}
    for name in columns:
        if name.lower() in facts:
            cells[name] = facts[name.lower()]
        else:
            cells[name] = game.tags.get(name.capitalize()) or tag_value(game, name)
    return cells
