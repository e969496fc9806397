"""Compares two games in everything: start, tree, notes, tags, ending and claim.

A game is taken apart into items, and what one game lacks of another is the items that it does not
have. An item's place is the line of moves that leads to it, told by cells and kinds of bug. So
turning the board, or numbering like bugs anew, loses nothing.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

from hivecli.formats.record import PASSING
from hivecli.formats.results import board_result
from hivecli.formats.tags import START_TAGS
from hivecli.formats.view import stated_ending
from hivecli.game.model.identity import course, shared_length, short_hands
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.rules.pieces import kind_of
from hivecli.rules.symmetry import SYMMETRIES, arrangement, transform

# What sort of thing it is, and then what tells it from its like: ("tag", "White", "Ann").
Item = tuple[Any, ...]
# Each item, and the words by which a message names it and its like.
Contents = dict[Item, str]
Spot = tuple[int, int]
_Found = tuple[Item, str, Node]  # an item of the tree, its words and its node

START, MOVES, SOLUTION = "the starting position", "the moves", "the solution"
COMMENTS, ANNOTATIONS, VARIATIONS = "comments", "annotations", "variations"
NOTES = (COMMENTS, ANNOTATIONS, VARIATIONS)
CLAIM = "the puzzle's claim"
CLOCKS = "the clock time of each move"


def losses(game: GameTree, other: GameTree) -> list[str]:
    """What `game` has and `other` lacks, in words."""
    theirs = contents(other)
    return min((lacking(contents(game, turn), theirs) for turn in _fitting(game, other)), key=len)


def lacking(wanted: Contents, found: Contents) -> list[str]:
    return list(dict.fromkeys(words for item, words in wanted.items() if item not in found))


def unshared(a: GameTree, b: GameTree, may_turn: bool) -> tuple[dict[Item, Node], dict[Item, Node]]:
    """The items that only `a` has, and those that only `b` has, each with its node.

    A variation that is the other game's first line is not shared. If two trees differ only in the
    order of their notes, neither are the first two that are out of order. Tags stand at the root.
    """
    right = list(_tree(b, 0))
    theirs = {item for item, _, _ in right}
    turned = [list(_tree(a, turn)) for turn in (_fitting(a, b) if may_turn else [0])]
    left = max(turned, key=lambda tree: sum(item in theirs for item, _, _ in tree))
    only_a, only_b = _not_in(right, left), _not_in(left, right)
    if not (only_a or only_b):
        for (x, _, node_a), (y, _, node_b) in zip(left, right, strict=False):
            if x != y:
                only_a, only_b = {x: node_a}, {y: node_b}
                break
    facts_a, facts_b = _facts(a), _facts(b)
    only_a |= {item: a.root for item in facts_a if item not in facts_b}
    only_b |= {item: b.root for item in facts_b if item not in facts_a}
    return only_a, only_b


def _not_in(other_tree: list[_Found], tree: list[_Found]) -> dict[Item, Node]:
    other = {item: words for item, words, _ in other_tree}
    return {
        item: node
        for item, words, node in tree
        if item not in other or (words == VARIATIONS and other[item] != words)
    }


def contents(game: GameTree, symmetry: int = 0) -> Contents:
    """Every item of a game, with its board turned by a symmetry."""
    return _facts(game) | {item: words for item, words, _ in _tree(game, symmetry)}


def notes(game: GameTree) -> Contents:
    """What can tell apart two records of the same moves, however either is turned."""
    if not (game.goal or game.root.annotated()):
        return _facts(game)
    items = contents(game, course(game).canonical_symmetry())
    return {item: words for item, words in items.items() if words not in (START, MOVES, CLOCKS)}


def kinds(game: GameTree) -> tuple[str, ...] | None:
    """The kinds of item in a game that is only tags, moves and a result. None for any other."""
    if game.goal or game.has_setup or game.root.annotated():
        return None
    moves = [MOVES] if game.history.moves else []
    return (*_facts(game).values(), *moves, *([CLOCKS] if game.root.is_timed() else []))


def _fitting(game: GameTree, other: GameTree) -> list[int]:
    """The symmetries under which the start and the main line agree for longest."""
    ours, theirs = course(game), course(other).whole(0)
    shared = [shared_length(ours.whole(turn), theirs) for turn in range(SYMMETRIES)]
    return [turn for turn in range(SYMMETRIES) if shared[turn] == max(shared)]


def _facts(game: GameTree) -> Contents:
    items: Contents = {("type", game.game_type): "the game type"}
    for name, value in game.tags.items():
        if name == "Themes":  # a list, which may grow
            items |= {("theme", theme.strip()): "the Themes tag" for theme in value.split(",")}
        elif name not in START_TAGS:
            items["tag", name, value] = f"the {name} tag"
    if result := game.result:
        is_shown = result == board_result(game.history.position.state())
        words = "the result" if is_shown else "a result that the board does not show"
        is_in_state = game.origin.result_in_state  # which a game string keeps, unlike the others
        items["result", result] = "the result in the state field" if is_in_state else words
    if ending := stated_ending(game):
        items["ending", ending] = "how the game ended"
    return items


def _tree(game: GameTree, symmetry: int) -> Iterator[_Found]:
    roles = dict.fromkeys(game.main_line(), MOVES) | dict.fromkeys(game.solution_line(), SOLUTION)
    end = game.end
    for node, place in _places(game, symmetry):
        if node.ply:
            yield ("move", place), roles.get(node, VARIATIONS), node
        elif game.has_setup:
            yield ("start", place), START, node
        if node in roles:
            yield ("first line", place), roles[node], node
        if node is end and game.goal:
            yield ("claim", place, game.goal, game.defends), CLAIM, node
        # What is said before the first move is about the game, wherever that starts.
        for item, words in _notes_on(node, place if node.ply else 0):
            yield item, words, node


def _notes_on(node: Node, place: int) -> Iterator[tuple[Item, str]]:
    if any(node.clock):
        yield ("clock", place, node.clock), CLOCKS
    if node.is_plain:
        return
    if node.annotation:
        yield ("annotation", place, node.annotation), ANNOTATIONS
    for text, count in Counter([*node.before, *node.comments]).items():
        yield from ((("comment", place, text, copy), COMMENTS) for copy in range(count))


def _places(game: GameTree, symmetry: int) -> Iterator[tuple[Node, int]]:
    """Each node, with a hash of the start and of the steps that lead to it."""
    start = game.root.history()
    piles = {transform(x, y, symmetry): pile for (x, y), pile in start.piles().items()}
    left, bottom = min(piles, default=(0, 0))
    spots = {piece: (x - left, y - bottom) for (x, y), pile in piles.items() for piece in pile}
    place = hash((*arrangement(start, symmetry), *short_hands(start)))
    yield game.root, place
    path = [(place, spots)]
    for node in game.root.walk()[1:]:
        del path[node.ply :]
        place, spots = path[-1]
        step: Hashable = ()
        if node.piece != PASSING:
            x, y = transform(node.x, node.y, symmetry)
            spot = x - left, y - bottom
            step = kind_of(node.piece), _hashable(spots.get(node.piece)), _hashable(spot)
            spots = {**spots, node.piece: spot}
        path.append((hash((place, step)), spots))
        yield node, path[-1][0]


def _hashable(spot: Spot | None) -> tuple[int, ...]:
    """A spot doubled, since Python gives -1 and -2 the same hash. A piece in hand has none."""
    return () if spot is None else (2 * spot[0], 2 * spot[1])
