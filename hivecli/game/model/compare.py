"""Compares what was played in two games, not how it was spelled."""

from dataclasses import dataclass, field
from typing import Any

from hivecli.formats.notation import spell
from hivecli.game.model.copies import played_out
from hivecli.game.model.identity import course, shared_length, short_hands
from hivecli.game.model.tree import GameTree
from hivecli.rules.pieces import GAME_TYPE_NAMES, PIECE_NAMES
from hivecli.rules.position import PASS, piece_of
from hivecli.rules.symmetry import SYMMETRIES, arrangement, canonical_position


@dataclass(frozen=True)
class Criteria:
    """What counts as a difference between two games."""

    exact: bool = False  # turning, mirroring and renumbering count as differences
    tags: bool = False
    position: bool = False  # only the final positions

    @property
    def symmetries(self) -> range:
        return range(1 if self.exact else SYMMETRIES)

    def subject(self, game: GameTree) -> GameTree:
        """The game to compare: a puzzle's solution counts among its moves, but not its position."""
        return game if self.position else played_out(game)


@dataclass
class Comparison:
    """How two games differ.

    `relation` is same, prefix or different. `ply` 0 means that the starting positions differ.
    """

    relation: str
    symmetry: int = 0  # takes the first game to the second, as far as they agree
    renumbered: dict[str, str] = field(default_factory=dict)
    ply: int | None = None
    moves: tuple[str | None, str | None] = (None, None)
    plies: tuple[int, int] = (0, 0)
    transposition: tuple[int, int] | None = None
    tags: dict[str, tuple[str | None, str | None]] = field(default_factory=dict)

    @property
    def same(self) -> bool:
        return self.relation == "same" and not self.tags

    def as_dict(self) -> dict[str, Any]:
        return {
            "same": self.same,
            "relation": self.relation,
            "rotation": self.symmetry % 6 * 60,
            "mirrored": self.symmetry >= 6,
            "renumbered": self.renumbered,
            "ply": self.ply,
            "moves": self.moves,
            "plies": self.plies,
            "transposition": self.transposition,
            "tags": self.tags,
        }


def facts(game: GameTree) -> dict[str, str]:
    """The tags and attributes that --tags compares, without the wording of date and result."""
    tags = dict(game.tags)
    for wording in ("DateText", "ResultText", "Position", "Setup"):
        tags.pop(wording, None)
    tags["GameType"] = GAME_TYPE_NAMES[game.history.setup.game_type]
    extra: dict[str, str] = {"Result": game.result or "", "Termination": game.termination or ""}
    extra["DefendInPlies" if game.defends else "WinInPlies"] = str(game.goal or "")
    return {name: value for name, value in (extra | tags).items() if value}


def compare(a: GameTree, b: GameTree, criteria: Criteria) -> Comparison:
    result = _positions(a, b, criteria) if criteria.position else _moves(a, b, criteria)
    if short_hands(a.history) != short_hands(b.history):
        result = Comparison("different", ply=None if criteria.position else 0)
    result.plies = len(a.history.moves), len(b.history.moves)
    if criteria.tags:
        left, right = facts(a), facts(b)
        pairs = {name: (left.get(name), right.get(name)) for name in sorted(left | right)}
        result.tags = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
    return result


def _positions(a: GameTree, b: GameTree, criteria: Criteria) -> Comparison:
    target = arrangement(b.history, 0, criteria.exact)
    for symmetry in criteria.symmetries:
        if arrangement(a.history, symmetry, criteria.exact) == target:
            return Comparison("same", symmetry)
    return Comparison("different")


def _moves(a: GameTree, b: GameTree, criteria: Criteria) -> Comparison:
    left, right = course(a), course(b)
    start, shape = arrangement(right.start, 0, criteria.exact), right.shape(0, criteria.exact)
    on_empty_tables = not (a.has_setup or b.has_setup)  # then the first moves say who starts
    agreement = {
        symmetry: shared_length(left.shape(symmetry, criteria.exact), shape)
        for symmetry in criteria.symmetries
        if on_empty_tables or arrangement(left.start, symmetry, criteria.exact) == start
    }
    if not agreement:
        return Comparison("different", ply=0, transposition=_transposition(a, b, 0, criteria))
    symmetry = max(agreement, key=agreement.__getitem__)
    shared = agreement[symmetry]
    result = Comparison("same", symmetry)
    for x, y in zip(a.history.moves[:shared], b.history.moves, strict=False):
        if x != PASS and piece_of(x) != piece_of(y):
            result.renumbered[PIECE_NAMES[piece_of(x)]] = PIECE_NAMES[piece_of(y)]
    result.moves = _move_at(a, shared), _move_at(b, shared)
    if any(result.moves):
        result.ply = shared + 1
        result.relation = "different" if all(result.moves) else "prefix"
    if result.relation == "different":
        result.transposition = _transposition(a, b, shared + 1, criteria)
    return result


def _move_at(game: GameTree, index: int) -> str | None:
    if index == len(game.history.moves):
        return None
    return spell(game.history_after(index).position, game.history.moves[index])


def _transposition(
    a: GameTree, b: GameTree, first: int, criteria: Criteria
) -> tuple[int, int] | None:
    """The earliest plies, from `first` on, after which both games stand in one position."""
    reached: list[dict[tuple[int, ...], int]] = [{}, {}]
    for game, plies in zip((a, b), reached, strict=True):
        history = game.history_after(first)
        for ply in range(first, len(game.history.moves) + 1):
            key = (
                tuple(arrangement(history, 0, True))
                if criteria.exact
                else canonical_position(history)
            )
            plies.setdefault(key, ply)
            if ply < len(game.history.moves):
                history.push(game.history.moves[ply])
    meetings = [(ply, reached[1][key]) for key, ply in reached[0].items() if key in reached[1]]
    return min(meetings, key=sum, default=None)
