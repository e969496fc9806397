"""The rows of `hive list`: one of facts for each game, or one for each position."""

from collections.abc import Callable, Sequence

from hivecli.diagnostics.words import goal_text
from hivecli.formats.hop import numbered_hop
from hivecli.formats.notation import describe, move_text
from hivecli.formats.record import NOWHERE, PASSING
from hivecli.formats.results import RESULT_WORDS
from hivecli.game.model.copies import position_text
from hivecli.game.model.identity import position_key
from hivecli.game.model.tree import GameTree
from hivecli.rules.history import History

DEFAULT_COLUMNS = ("white", "black", "date", "type", "result", "plies", "goal")

Cell = str | int | None

# The columns that are no tags.
FACTS: dict[str, Callable[[GameTree], Cell]] = {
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

POSITION_COLUMNS = ("ply", "position", "key", "move", "result")
# The columns that change from ply to ply. Any other is the game's.
OF_A_POSITION = ("ply", "position", "key", "move", "played", "legal")

PositionRow = dict[str, Cell | list[str]]


def tag_value(game: GameTree, name: str) -> str | None:
    """A tag's value, by its name in any letter case.

    The game type, the result and the ending count as tags.
    """
    name = name.lower()
    facts = {"gametype": game.game_type, "termination": game.termination}
    facts["result"] = RESULT_WORDS.get(game.result or "")
    return next((v for tag, v in game.tags.items() if tag.lower() == name), facts.get(name))


def cell(game: GameTree, column: str) -> Cell:
    if fact := FACTS.get(column.lower()):
        return fact(game)
    return game.tags.get(column.capitalize()) or tag_value(game, column)


def row(game: GameTree, columns: Sequence[str]) -> dict[str, Cell]:
    return {name: cell(game, name) for name in ("source", "game", *columns)}


def names_in(game: GameTree) -> tuple[str, ...]:
    """The columns in which this game has a value."""
    return (*game.tags, *(name for name, fact in FACTS.items() if fact(game) is not None))


class Standalone:
    """A position as text, and moves that can be played on that text.

    HOP has no numbers: like bugs are numbered as they appear in it, whatever a game called them.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        if history.setup.absent:  # a set-up, which keeps the numbers
            self.text, self._names = position_text(history), list(range(32))
        else:
            self.text, self._names = numbered_hop(history)

    def spelled(self, moves: list[int]) -> list[str]:
        texts = []
        for move in moves:
            written = describe(self._history.position, move)
            if written.piece != PASSING:
                written.piece = self._names[written.piece]
                if written.place != NOWHERE:
                    written.reference = self._names[written.reference]
            texts.append(move_text(written))
        return texts


def position_rows(columns: Sequence[str], game: GameTree) -> list[tuple[bytes, PositionRow]]:
    """A row for each position of a game, with its key. A puzzle's solution is left out."""
    of_the_game: PositionRow = {name: cell(game, name) for name in ("source", "game", *columns)}
    own = [(name, name.lower()) for name in columns if name.lower() in OF_A_POSITION]
    wants_legal = any(column == "legal" for _, column in own)
    history, nodes = game.root.history(), game.main_line()
    rows = []
    for ply, node in enumerate([*nodes, None]):
        alone, key = Standalone(history), position_key(history)
        values: PositionRow = {
            "ply": ply,
            "position": alone.text,
            "key": key.hex(),
            "move": node and alone.spelled([node.packed])[0],
            "played": node and node.move,
            "legal": alone.spelled(history.legal_moves()) if wants_legal else None,
        }
        rows.append((key, of_the_game | {name: values[column] for name, column in own}))
        if node:
            history.push(node.packed)
    return rows
