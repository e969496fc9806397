"""Short keys under which equal games, and equal positions, meet."""

import hashlib

from hivecli.game.tree import Replay
from hivecli.rules.history import History
from hivecli.rules.symmetry import Course, canonical_position


def digest(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=12).digest()


def course(game: Replay, plies: int | None = None) -> Course:
    return Course(game.history_at(0), game.line.moves[:plies])


def game_key(game: Replay) -> bytes:
    """The same however the game is spelled, turned or numbered."""
    return digest(course(game).canonical())


def position_key(history: History) -> bytes:
    """With the game type, which decides what is in the hands."""
    return digest((history.setup.game_type, canonical_position(history)))


class Seen:
    """A set of keys in little memory: about 12 bytes each, where a `set` takes 100."""

    def __init__(self) -> None:
        self._buckets = [bytearray() for _ in range(4096)]

    def add(self, key: bytes) -> bool:
        """Whether the key is new."""
        bucket = self._buckets[int.from_bytes(key[:2], "little") % len(self._buckets)]
        if key in bucket:
            return False
        bucket += key
        return True
