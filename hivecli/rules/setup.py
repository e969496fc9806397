"""A composed position, and the reasons why one may be impossible."""

from typing import final

from hivecli.rules.grid import DX, DY
from hivecli.rules.pieces import (
    NO_PIECE,
    PIECE_NAMES,
    SIDE_NAMES,
    WHITE,
    WITH_PILLBUG,
    climbs,
)


@final
class Setup:
    """Where play starts. `pieces` holds (piece, x, y), each stack from the ground up.

    `absent` is the set of pieces that are neither on the table nor in hand.
    """

    def __init__(
        self,
        game_type: int,
        pieces: list[tuple[int, int, int]] | None = None,
        side: int = WHITE,
        last: int = NO_PIECE,
        absent: int = 0,
    ) -> None:
        self.game_type = game_type
        self.pieces = pieces or []
        self.side = side
        self.last = last
        self.absent = absent


def impossibility(setup: Setup) -> str:
    """Say why no game could hold this position. Empty if one could."""
    placed = [piece for piece, _, _ in setup.pieces]
    filled: set[tuple[int, int]] = set()
    for piece, x, y in setup.pieces:
        name = PIECE_NAMES[piece]
        if (x, y) in filled and not climbs(piece):
            return f"{name} is on top of another piece, and only a beetle or a mosquito can climb"
        if (x, y) in filled and piece & 16 not in placed:
            return f"{name} has climbed, but a side moves nothing before its queen is placed"
        filled.add((x, y))
    if not _connected(filled):
        return "the hive is split: every piece must touch the rest"
    for side, name in enumerate(SIDE_NAMES):
        count = len([piece for piece in placed if piece >> 4 == side])
        if setup.absent >> (side << 4) & 1:
            return f"{name} has no queen, on the table or in hand"
        if count > 3 and side << 4 not in placed:
            return f"{name} has {count} pieces out but no queen, which is due by the fourth turn"
        if placed and not count and (len(placed) > 1 or side != setup.side):
            return f"{name} has placed nothing, and the sides take turns"
    thrown = setup.last != NO_PIECE and setup.last >> 4 == setup.side
    if thrown and not setup.game_type & WITH_PILLBUG:
        return (
            f"{PIECE_NAMES[setup.last]} is marked as moved last, but it is {SIDE_NAMES[setup.side]}"
            " to move and there is no pillbug to have thrown it"
        )
    return ""


def _connected(spots: set[tuple[int, int]]) -> bool:
    unreached = set(spots)
    frontier = [unreached.pop()] if unreached else []
    while frontier:
        x, y = frontier.pop()
        for direction in range(6):
            spot = (x + int(DX[direction]), y + int(DY[direction]))
            if spot in unreached:
                unreached.remove(spot)
                frontier.append(spot)
    return not unreached
