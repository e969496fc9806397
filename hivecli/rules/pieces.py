"""Pieces, bugs, sides and game types, as small integers.

A piece is ``side * 16 + slot``, so a set of pieces is a 32-bit mask with White in the low half.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

WHITE: Final = 0
BLACK: Final = 1
NO_SIDE: Final = -1
SIDE_NAMES: Final = ("White", "Black")

QUEEN: Final = 0
SPIDER: Final = 1
BEETLE: Final = 2
GRASSHOPPER: Final = 3
ANT: Final = 4
MOSQUITO: Final = 5
LADYBUG: Final = 6
PILLBUG: Final = 7
BUG_LETTERS: Final = "QSBGAMLP"
BUG_NAMES: Final = (
    "queen",
    "spider",
    "beetle",
    "grasshopper",
    "ant",
    "mosquito",
    "ladybug",
    "pillbug",
)

NO_PIECE: Final = -1
MOSQUITO_SLOT: Final = 11
PILLBUG_SLOT: Final = 13
_SLOTS: Final = ["Q", "S1", "S2", "B1", "B2", "G1", "G2", "G3", "A1", "A2", "A3", "M", "L", "P"]

PIECES: Final[list[int]] = [side * 16 + slot for side in range(2) for slot in range(14)]
PIECE_NAMES: Final[list[str]] = [
    "wb"[piece >> 4] + _SLOTS[piece & 15] if piece in PIECES else "" for piece in range(32)
]
BUG: Final = vec[i64]([BUG_LETTERS.index(name[1]) if name else 0 for name in PIECE_NAMES])

# A game type is a mask of expansions, in the order of their slots.
BASE: Final = 0
WITH_MOSQUITO: Final = 1
WITH_LADYBUG: Final = 2
WITH_PILLBUG: Final = 4
ALL_EXPANSIONS: Final = 7
GAME_TYPE_NAMES: Final[list[str]] = [
    "Base" + suffix for suffix in ["", "+M", "+L", "+ML", "+P", "+MP", "+LP", "+MLP"]
]

# The slots whose bug also fills the slot one before, and two before.
_FOLLOWS_ONE: Final = 0b110_1101_0100
_FOLLOWS_TWO: Final = 0b100_1000_0000


def _bit_positions() -> vec[i64]:
    table = vec[i64]([0 for _ in range(32)])
    for bit in range(32):
        table[(0x077CB531 << bit >> 27) & 31] = bit
    return table


_DE_BRUIJN: Final = _bit_positions()


def lowest(mask: i64) -> i64:
    """The lowest member of a non-empty set of pieces or directions."""
    return _DE_BRUIJN[((mask & -mask) * 0x077CB531 >> 27) & 31]


def members(mask: int) -> list[int]:
    return [bit for bit in range(32) if mask >> bit & 1]


def side_of(piece: i64) -> i64:
    return piece >> 4


def queen_of(side: i64) -> i64:
    return side << 4


def kind_of(piece: i64) -> i64:
    """A number that like pieces share: their side and their bug."""
    return piece & 16 | BUG[piece]


def other_colour(piece: i64) -> i64:
    """The same bug, with the same number, of the other side."""
    return piece ^ 16


def army(game_type: i64) -> i64:
    """All the pieces of a game type, of both sides."""
    slots: i64 = 0x7FF | game_type << MOSQUITO_SLOT
    return slots | slots << 16


def expansion_of(piece: i64) -> i64:
    """The smallest game type that has this piece."""
    return 1 << (piece & 15) >> MOSQUITO_SLOT


def first_of_each_bug(slots: i64) -> i64:
    """Keep the lowest-numbered piece of each bug in a set of one side's slots."""
    return slots & ~(slots << 1 & _FOLLOWS_ONE) & ~(slots << 2 & _FOLLOWS_TWO)


def like_pieces(piece: int) -> list[int]:
    """The pieces of the same side and bug, in the order of their numbers."""
    return [other for other in PIECES if other >> 4 == piece >> 4 and BUG[other] == BUG[piece]]


def climbs(piece: i64) -> bool:
    """Whether this piece can ever end a move on top of the hive."""
    return BUG[piece] == BEETLE or BUG[piece] == MOSQUITO


def without(pieces: i64, piece: i64) -> i64:
    return pieces & ~(1 << piece)
