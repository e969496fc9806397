"""What is played from a position, and how it goes.

Positions are known by a key that all twelve symmetries share, so transpositions and mirrored lines
meet. Moves are spelled only at the end, on the board that the user gave.
"""

from collections import Counter
from typing import Any, NamedTuple

from hivecli.collection.stats import UNKNOWN, score_row
from hivecli.diagnostics.words import folded
from hivecli.formats.notation import spell
from hivecli.formats.record import COLOURS
from hivecli.game.model.tree import GameTree
from hivecli.rules.history import History
from hivecli.rules.pieces import ALL_EXPANSIONS, BLACK, NO_PIECE, SIDE_NAMES, WHITE
from hivecli.rules.position import PASS
from hivecli.rules.setup import Setup
from hivecli.rules.symmetry import keys_from, layout_key

MOST_DEPTH = 12
_EXAMPLES = 3


class Visit(NamedTuple):
    """One game's way through the position: the keys from there on, and how it ended."""

    keys: list[int]
    outcome: str
    example: tuple[str, int, str, str]  # the source, the number and the players


class Query(NamedTuple):
    key: int | None  # None for the start of a game, whichever colour moves first
    pieces: int
    depth: int
    player: str | None

    @classmethod
    def at(cls, start: GameTree, depth: int, player: str | None) -> "Query":
        history = start.history
        key = layout_key(history) if history.moves or start.has_setup else None
        return cls(key, int(history.position.placed).bit_count(), depth, player)

    def visit(self, game: GameTree) -> Visit | None:
        key = self.key
        if key is None:
            key = layout_key(History(Setup(ALL_EXPANSIONS, side=game.history.setup.side), False))
        keys = keys_from(game.history, key, self.pieces, self.depth)
        if not keys:
            return None
        white, black = (game.tags.get(side, "") for side in SIDE_NAMES)
        outcome = game.result or UNKNOWN
        if self.player is not None and outcome in COLOURS:
            winner = white if outcome == COLOURS[0] else black
            outcome = "won" if folded(winner) == folded(self.player) else "lost"
        return Visit(keys, outcome, (game.source, game.number, white, black))


class _Games:
    __slots__ = ("examples", "outcomes")

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.examples: list[tuple[str, int, str, str]] = []

    def add(self, visit: Visit) -> None:
        self.outcomes[visit.outcome] += 1
        if len(self.examples) < _EXAMPLES:
            self.examples.append(visit.example)


class Explorer:
    def __init__(self, start: GameTree, query: Query) -> None:
        self._start = start
        self._query = query
        self._all = _Games()
        self._next: dict[int, dict[int, _Games]] = {}

    def add(self, visit: Visit) -> None:
        self._all.add(visit)
        for key, following in set(zip(visit.keys, visit.keys[1:], strict=False)):
            self._next.setdefault(key, {}).setdefault(following, _Games()).add(visit)

    def as_dict(self, most: int | None) -> dict[str, Any]:
        """The moves from the position, as JSON has them.

        `most` limits the moves that are listed from each position.
        """
        # Games of any type may pass through the position, so every bug is in hand here.
        old = self._start.history
        rows = []
        for side in (WHITE, BLACK) if self._query.key is None else (old.setup.side,):
            history = History(Setup(ALL_EXPANSIONS, old.setup.pieces, side), False)
            for move in old.moves:
                history.push(move)
            rows += self._moves(history, self._query.depth, most)
        rows.sort(key=lambda row: -row["games"])
        top = self._row("", self._all) | {"moves": rows[:most]}
        del top["move"]
        return top

    def _row(self, move: str, games: _Games) -> dict[str, Any]:
        sides = ("won", "lost") if self._query.player is not None else COLOURS
        row = score_row(move, games.outcomes, *sides)
        fields = ("source", "game", "white", "black")
        examples = [dict(zip(fields, example, strict=True)) for example in games.examples]
        return {"move": row.pop("name"), **row, "examples": examples}

    def _moves(self, history: History, depth: int, most: int | None) -> list[dict[str, Any]]:
        played = self._next.get(layout_key(history), {}) if depth else {}
        moves: dict[int, int] = {}
        # In some of the games another piece may be the one that rests.
        history.position.last = NO_PIECE
        for move in [*history.legal_moves(), PASS] if played else []:
            history.push(move)
            moves.setdefault(layout_key(history), move)
            history.pop()
        rows = []
        for key, games in sorted(
            played.items(), key=lambda pair: (-pair[1].outcomes.total(), moves[pair[0]])
        )[:most]:
            rows.append(self._row(spell(history.position, moves[key]), games))
            history.push(moves[key])
            rows[-1]["moves"] = self._moves(history, depth - 1, most)
            history.pop()
        return rows
