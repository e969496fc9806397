"""A position that is put together freely. It is checked only when it is finished."""

from typing import Any, NamedTuple, Self

from hivecli.diagnostics.findings import HiveError
from hivecli.formats.record import ON_TOP, WrittenMove
from hivecli.formats.setup_tag import write_setup
from hivecli.formats.tags import START_TAGS
from hivecli.game.model.tree import GameTree
from hivecli.render.drawings import Spot
from hivecli.rules.grid import DX, DY
from hivecli.rules.history import History
from hivecli.rules.pieces import (
    GAME_TYPE_NAMES,
    NO_PIECE,
    PIECE_NAMES,
    army,
    climbs,
    expansion_of,
    members,
    side_of,
)
from hivecli.rules.setup import Setup, impossibility


class Composition(NamedTuple):
    """The fields of a `Setup`, as a value. Each change gives a new one."""

    game_type: int
    pieces: list[tuple[int, int, int]]
    side: int
    last: int
    absent: int

    @classmethod
    def of(cls, history: History) -> Self:
        pieces = [(piece, *spot) for spot, pile in history.piles().items() for piece in pile]
        position, setup = history.position, history.setup
        return cls(setup.game_type, pieces, position.side, position.last, setup.absent)

    @classmethod
    def from_json(cls, fields: list[Any]) -> Self:
        game_type, pieces, *others = fields
        return cls(game_type, [(piece, x, y) for piece, x, y in pieces], *others)

    def piles(self) -> dict[Spot, list[int]]:
        piles: dict[Spot, list[int]] = {}
        for piece, x, y in self.pieces:
            piles.setdefault((x, y), []).append(piece)
        return piles

    def spot_of(self, piece: int) -> Spot | None:
        return next(((x, y) for other, x, y in self.pieces if other == piece), None)

    def hand(self, side: int) -> list[int]:
        pieces = members(army(self.game_type) & ~self.absent)
        return [piece for piece in pieces if side_of(piece) == side and not self.spot_of(piece)]

    def places(self, piece: int) -> list[Spot]:
        """Where a piece can be put: beside any other, or on top of one if it climbs."""
        filled = self._without(piece).piles().keys()
        around = {(x + DX[way], y + DY[way]) for x, y in filled for way in range(6)}
        return list(around | filled if climbs(piece) else around - filled) or [(0, 0)]

    def place_named(self, written: WrittenMove) -> Spot:
        """The place that a move in notation gives. Raises HiveError if it is not free."""
        beside = self.spot_of(written.reference) if written.place <= ON_TOP else None
        if beside is None:
            raise HiveError("a place is named by a piece that is on the table")
        dx, dy = (0, 0) if written.place == ON_TOP else (DX[written.place], DY[written.place])
        spot = beside[0] + dx, beside[1] + dy
        if spot not in self.places(written.piece):
            raise HiveError(f"{PIECE_NAMES[written.piece]} cannot be put there")
        return spot

    def _without(self, piece: int) -> Self:
        return self._replace(pieces=[put for put in self.pieces if put[0] != piece], last=NO_PIECE)

    def put(self, piece: int, spot: Spot) -> Self:
        lifted = self._without(piece)
        return lifted._replace(
            game_type=self.game_type | expansion_of(piece),
            pieces=[*lifted.pieces, (piece, *spot)],
            absent=self.absent & ~(1 << piece),
        )

    def take_away(self, piece: int) -> Self:
        """Move a piece from the table to the hand, from there out of the game, or back again."""
        if self.spot_of(piece):
            return self._without(piece)
        if expansion_of(piece) & ~self.game_type:
            return self._replace(game_type=self.game_type | expansion_of(piece))
        return self._replace(absent=self.absent ^ 1 << piece)

    def with_hand_emptied(self, side: int) -> Self:
        return self._replace(absent=self.absent | sum(1 << piece for piece in self.hand(side)))

    def with_the_other_to_move(self) -> Self:
        return self._replace(side=1 - self.side, last=NO_PIECE)

    def as_game(self, old: GameTree) -> GameTree:
        """A game from this position, with the tags of another. Raises HiveError if impossible."""
        if reason := impossibility(Setup(*self)) or ("" if self.pieces else "the table is empty"):
            raise HiveError(f"this position cannot be played from: {reason}")
        game = GameTree(
            GAME_TYPE_NAMES[self.game_type],
            position=write_setup(Setup(*self)),
            rules="tournament" if old.history.position.tournament else "standard",
        )
        dict.update(game.tags, {n: v for n, v in old.tags.items() if n not in START_TAGS})
        game.comments, game.findings = old.comments, old.findings
        return game
