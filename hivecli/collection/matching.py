"""Pairs the games of two collections: the same, changed, added or removed."""

import pickle
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

from hivecli.collection.stream import Item
from hivecli.game.model.compare import Comparison, Criteria, compare
from hivecli.game.model.contents import notes
from hivecli.game.model.identity import course, digest
from hivecli.game.model.tree import GameTree
from hivecli.rules.symmetry import arrangement, canonical_position

_NAMING_TAGS = ("White", "Black", "Date", "Event", "Round", "GameName")
# Untagged games that agree for this many plies are taken for two versions of one game.
_OPENINGS = (32, 16, 8)


class Card(NamedTuple):
    """What matching needs of a game, and its text, packed, to read again if it has changed."""

    source: str
    number: int
    line: int
    packed: bytes
    label: str
    played: bytes
    record: bytes  # all but the moves
    tags: bytes
    outcome: bytes  # the result and the goal
    name: bytes | None
    openings: tuple[bytes | None, ...]

    def game(self, tournament: bool) -> GameTree:
        item: Item = pickle.loads(zlib.decompress(self.packed))
        return item.check(tournament)


class Pair(NamedTuple):
    """Two versions of one game, and how they differ."""

    a: Card
    b: Card
    comparison: Comparison


def card(criteria: Criteria, item: Item, game: GameTree) -> Card:
    clocks = [node.clock for node in game.root.walk()] if game.root.is_timed() else []
    items = sorted(notes(game), key=lambda item: item if item[0] in ("tag", "theme") else ())
    record = items, clocks, game.origin.unkept
    outcome = game.result, game.goal, game.defends
    game, tags = criteria.subject(game), game.tags
    steps = course(game)
    played: object
    if criteria.position:
        played = (
            arrangement(game.history, 0, True)
            if criteria.exact
            else canonical_position(game.history)
        )
    elif criteria.exact:
        played = arrangement(steps.start, 0, True), steps.shape(0, True)
    else:
        played = steps.canonical()
    naming = [tags.get(name) for name in _NAMING_TAGS]
    players = f"{tags.get('White', '?')} v {tags.get('Black', '?')}" if any(naming[:2]) else ""
    length = len(game.history.moves)
    return Card(
        game.source,
        game.number,
        game.origin.passage.line,
        zlib.compress(pickle.dumps(item), 1),
        ", ".join(filter(None, [players, tags.get("Date")])),
        digest(played),
        digest(record),
        digest((sorted(tags.items()), game.game_type, outcome)),
        digest(outcome),
        digest(naming) if any(naming) else None,
        tuple(digest(course(game, n).canonical()) if n <= length else None for n in _OPENINGS),
    )


class Matching:
    """The games of two collections, paired. The closest likeness is tried first.

    `alike` has the pairs that differ, but in nothing that counts. They are among the `same`.
    """

    def __init__(
        self, left: list[Card], right: list[Card], criteria: Criteria, tournament: bool
    ) -> None:
        self.criteria = criteria
        self.left, self.right = self.removed, self.added = left, right
        identical = self._pair(lambda card: (card.played, card.record))
        pairs = self._pair(lambda card: (card.played, card.tags))
        pairs += self._pair(lambda card: card.name and (card.played, card.name))
        pairs += self._pair(lambda card: (card.played, card.outcome))
        pairs += self._pair(lambda card: card.played)
        for index in range(len(_OPENINGS)):
            pairs += self._pair_by_opening(index)
        pairs += self._pair(lambda card: card.name)
        order = {id(card): index for index, card in enumerate(left)}
        compared = [
            Pair(a, b, compare(a.game(tournament), b.game(tournament), criteria))
            for a, b in sorted(pairs, key=lambda pair: order[id(pair[0])])
        ]
        self.changed = [pair for pair in compared if not pair.comparison.same]
        self.alike = [pair for pair in compared if pair.comparison.same and pair.comparison.other]
        self.same = len(identical) + len(compared) - len(self.changed)
        self.all_same = not (self.changed or self.added or self.removed)

    def _pair_by_opening(self, index: int) -> list[tuple[Card, Card]]:
        return self._pair(lambda card: card.openings[index] and (card.openings[index], card.name))

    def _pair(self, key: Callable[[Card], Hashable | None]) -> list[tuple[Card, Card]]:
        """Take from the unmatched games those with equal keys, in order. None matches nothing."""
        waiting: defaultdict[Hashable, deque[Card]] = defaultdict(deque)
        for card in self.added:
            waiting[key(card)].append(card)
        waiting.pop(None, None)
        pairs = [
            (card, waiting[key(card)].popleft()) for card in self.removed if waiting[key(card)]
        ]
        taken = {id(card) for pair in pairs for card in pair}
        self.removed = [card for card in self.removed if id(card) not in taken]
        self.added = [card for card in self.added if id(card) not in taken]
        return pairs
