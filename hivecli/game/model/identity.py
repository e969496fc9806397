"""Short keys under which equal games, and equal positions, meet."""

import json
import os
import re

from hivecli.diagnostics.codes import ERROR, VERDICTS
from hivecli.game.model.tree import GameTree
from hivecli.rules.history import History
from hivecli.rules.pieces import kind_of, members
from hivecli.rules.symmetry import Course, canonical_position


def digest(value: object) -> bytes:
    import hashlib  # it loads OpenSSL, which slows the start

    return hashlib.blake2b(ascii(value).encode(), digest_size=12).digest()


def course(game: GameTree, plies: int | None = None) -> Course:
    return Course(game.root.history(), game.history.moves[:plies])


def game_key(game: GameTree) -> bytes:
    """A key that is the same however the game is spelled, turned or numbered."""
    return digest(course(game).canonical())


def shared_length(left: list[int], right: list[int]) -> int:
    pairs = enumerate(zip(left, right, strict=False))
    return next((n for n, (x, y) in pairs if x != y), min(len(left), len(right)))


def short_hands(history: History) -> list[int]:
    """The kinds of bug that a set-up leaves out of the game."""
    return sorted(map(kind_of, members(history.setup.absent)))


def position_key(history: History) -> bytes:
    """A key for a position, with the game type and left-out bugs that decide its hands."""
    return digest((history.setup.game_type, short_hands(history), canonical_position(history)))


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


def content_keys(game: GameTree) -> tuple[str, str]:
    """What a baseline knows a game by: today's key, and the shorter one that release 72b99d6 wrote.

    The shorter one sees nothing past the first error. Baselines are kept in files, so neither key
    may ever change.
    """
    legal_part = _legal_part(game)
    errors = [f.span for f in game.findings if f.severity == ERROR and f.code not in VERDICTS]
    rest = game.origin.passage.text[min(errors)[1] :] if errors and not game.is_valid else ""
    words = re.findall(r"[\w/\\-]+", re.sub(r"(?m)^\s*#.*", "", rest))
    who_and_when = [game.tags.get(name) for name in ("White", "Black", "Date")]
    return _hashed([legal_part, words, who_and_when])[:20], _hashed(legal_part)[:16]


def _hashed(content: list[object]) -> str:
    import hashlib

    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _legal_part(game: GameTree) -> list[object]:
    nodes = [(node.ply, node.move) for node in game.root.walk()]
    start = game.tags.get("Position") or game.tags.get("Setup") or ""
    faults = [
        " ".join(game.origin.passage.text[slice(*f.span)].split())
        for f in game.findings
        if f.severity == ERROR and not game.is_valid and f.code not in VERDICTS
    ]
    # With no moves to go by, the tags or the file tell one from another.
    is_empty = len(nodes) == 1 and not start
    names = (sorted(game.tags.items()) or os.path.basename(game.source)) if is_empty else ""
    return [game.game_type, start, nodes, game.end.ply, game.goal, game.defends, faults, names]
