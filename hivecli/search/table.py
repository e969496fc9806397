"""Remembers what is known of positions in which the attacker is to move.

A win within n plies is one within more, and no win within n is none within fewer. That does not
depend on the path, only on which positions are drawn, and the prover adds those to each key. So
one table serves all the positions of a game.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from hivecli.rules.moves import may_be_held_back
from hivecli.rules.position import Position, piece_key

_NOTHING_KNOWN: Final = 0xFF00
_FIRST_BITS: Final = 9
_MOST_BITS: Final = 20  # entries of 16 bytes
_ZEROS: Final = vec[i64]([0 for _ in range(1024)])


def zeros(bits: i64) -> vec[i64]:
    values = _ZEROS[:]
    while len(values) < 1 << bits:
        values = extend(values, values[:])
    return values


def key_of(position: Position) -> i64:
    """A hash of the pieces, the side to move, and the piece that rests if that could matter."""
    key = position.key
    if may_be_held_back(position):
        key ^= piece_key(position.last, position.cell[position.last], 7)
    return i64(key >> 1) ^ position.side << 62


def fewest_to_win(known: i64) -> i64:
    return known >> 8


def most_without_a_win(known: i64) -> i64:
    return known & 0xFF


@final
class Table:
    """A hash table of search results. It starts small, and forgetting is always safe."""

    def __init__(self) -> None:
        self._bits: i64 = _FIRST_BITS
        self._pairs = zeros(_FIRST_BITS + 1)  # a key, then what is known
        self._stored: i64 = 0

    def known(self, key: i64) -> i64:
        slot = key >> (63 - self._bits) << 1
        if self._pairs[slot] == key and self._pairs[slot + 1]:
            return self._pairs[slot + 1]
        return _NOTHING_KNOWN

    def learn(self, key: i64, plies: i64, won: bool) -> None:
        known = self.known(key)
        if won:
            self._store(key, plies << 8 | most_without_a_win(known))
        else:
            self._store(key, fewest_to_win(known) << 8 | plies)
        self._stored += 1
        if self._bits < _MOST_BITS and self._stored >> self._bits:
            self._grow()

    def _store(self, key: i64, known: i64) -> None:
        slot = key >> (63 - self._bits) << 1
        self._pairs[slot] = key
        self._pairs[slot + 1] = known

    def _grow(self) -> None:
        old = self._pairs
        self._bits = min(self._bits + 3, i64(_MOST_BITS))
        self._pairs = zeros(self._bits + 1)
        for slot in range(0, len(old), 2):
            if old[slot + 1]:
                self._store(old[slot], old[slot + 1])
