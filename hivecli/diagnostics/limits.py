"""Bounds on input, set well above real use. docs/formats.md lists them for users."""

from typing import Final

GAME_CHARACTERS: Final = 2_000_000
ITEMS: Final = 100_000  # comments, tags, parentheses and the like, in one game
PLIES: Final = 20_000  # in one game, variations included
VARIATION_DEPTH: Final = 64
PROOF_PLIES: Final = 99
PERFT_DEPTH: Final = 12
ARCHIVE_BYTES: Final = 4 << 30
ARCHIVE_DEPTH: Final = 4
# An archive, with all the archives in it, may unpack to this many times its size, or to the floor.
EXPANSION: Final = 400
EXPANSION_FLOOR: Final = 8 << 20
