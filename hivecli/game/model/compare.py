"""Says how two games differ: in what was played, however it was spelled, and in all the rest."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from hivecli.formats.notation import spell
from hivecli.formats.tags import goal_tag
from hivecli.formats.view import line_from
from hivecli.game.model.contents import ANNOTATIONS, COMMENTS, VARIATIONS, Item, unshared
from hivecli.game.model.copies import played_out
from hivecli.game.model.identity import course, shared_length, short_hands
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.rules.pieces import PIECE_NAMES
from hivecli.rules.position import PASS, piece_of
from hivecli.rules.symmetry import SYMMETRIES, arrangement, canonical_position

TAGS, RESULT, CLAIM = "tags", "result", "claim"
KINDS = (TAGS, RESULT, CLAIM, COMMENTS, ANNOTATIONS, VARIATIONS)
_WORDINGS = ("DateText", "ResultText")  # these only say how a date or a result was written
_OTHER_TEXT = "other text"  # which no format keeps
# The ply, line, name and kind of a Difference. A tag has ply -1.
_Place = tuple[int, str, str, str]


class Difference(NamedTuple):
    """One thing beyond the moves in which two games differ, and what each has there, or None."""

    kind: str  # one of KINDS
    name: str  # a tag's name, or else comment, annotation, clock or variation
    ply: int | None  # None for a tag, and 0 before the first move
    line: str  # inside a variation, its moves as far as that ply
    a: str | None
    b: str | None

    @property
    def words(self) -> str:
        """How a sentence names this difference and its like."""
        if self.kind == CLAIM:
            return "goal"
        if self.name == _OTHER_TEXT:
            return _OTHER_TEXT
        return "clock times" if (self.kind, self.name) == (ANNOTATIONS, "clock") else self.kind


@dataclass(frozen=True)
class Criteria:
    """What counts as a difference between two games."""

    exact: bool = False  # turning, mirroring and renumbering count as differences
    tags: bool = False
    position: bool = False  # only the final positions
    everything: bool = False

    @property
    def symmetries(self) -> range:
        return range(1 if self.exact else SYMMETRIES)

    def subject(self, game: GameTree) -> GameTree:
        """The game to compare: a puzzle's solution counts among its moves, but not its position."""
        return game if self.position else played_out(game)

    def counts(self, difference: Difference, a: GameTree, b: GameTree) -> bool:
        """Whether a difference beyond the moves keeps two games from being the same."""
        if self.everything:
            return True
        if self.tags:
            return difference.ply is None and difference.name not in _WORDINGS
        if self.position:
            return False
        if difference.kind == CLAIM:
            return bool(a.goal and b.goal)
        return difference.name == "Result" and bool(a.result and b.result)


@dataclass
class Comparison:
    """How two games differ.

    `relation` is same, prefix or different. `ply` 0 means that the starting positions differ.
    `other` names the kinds of thing that differ beyond the moves, and `differences` has those
    that count. `uncounted` words the rest for a sentence.
    """

    relation: str
    symmetry: int = 0  # takes the first game to the second, as far as they agree
    renumbered: dict[str, str] = field(default_factory=dict)
    ply: int | None = None
    moves: tuple[str | None, str | None] = (None, None)
    plies: tuple[int, int] = (0, 0)
    transposition: tuple[int, int] | None = None
    other: list[str] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    uncounted: list[str] = field(default_factory=list)

    @property
    def tags(self) -> dict[str, tuple[str | None, str | None]]:
        return {each.name: (each.a, each.b) for each in self.differences if each.ply is None}

    @property
    def same(self) -> bool:
        return self.relation == "same" and not self.differences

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
            "other": self.other,
            "differences": [each._asdict() for each in self.differences],
        }


def compare(a: GameTree, b: GameTree, criteria: Criteria) -> Comparison:
    """Compare two valid games."""
    left, right = criteria.subject(a), criteria.subject(b)
    result = (_positions if criteria.position else _moves)(left, right, criteria)
    if short_hands(left.history) != short_hands(right.history):
        result = Comparison("different", ply=None if criteria.position else 0)
    result.plies = len(left.history.moves), len(right.history.moves)
    found = _beyond_the_moves(a, b, not criteria.exact)
    result.other = [kind for kind in KINDS if any(each.kind == kind for each in found)]
    for each in found:
        if criteria.counts(each, a, b):
            result.differences.append(each)
        elif each.words not in result.uncounted:
            result.uncounted.append(each.words)
    return result


def _beyond_the_moves(a: GameTree, b: GameTree, may_turn: bool) -> list[Difference]:
    """What only one game has, beside what the other has in its place. Tags come first."""
    only_a, only_b = unshared(a, b, may_turn)
    ours, theirs = _by_place(a, only_a, b), _by_place(b, only_b, a)
    found = []
    for place in sorted(ours.keys() | theirs.keys()):
        ply, line, name, kind = place
        left, right = ours.get(place, []), theirs.get(place, [])
        if name == "Themes":  # the items are single themes
            left, right = ([game.tags[name]] if name in game.tags else [] for game in (a, b))
        # On first lines that have parted, the same note at the same ply is no further difference.
        if left != right or line or kind == VARIATIONS:
            found += [
                Difference(kind, name, None if ply < 0 else ply, line, *texts)
                for texts in zip_longest(left, right)
            ]
    # Of text that is not kept, such as a line outside an SGF's tree, only the kind is known.
    for words in sorted({*a.origin.unkept} ^ {*b.origin.unkept}):
        texts = (words, None) if words in a.origin.unkept else (None, words)
        found.append(Difference(ANNOTATIONS, _OTHER_TEXT, 0, "", *texts))
    return found


def _by_place(game: GameTree, items: dict[Item, Node], other: GameTree) -> dict[_Place, list[str]]:
    """Some items of a game, as a file would say them."""
    texts: defaultdict[_Place, list[str]] = defaultdict(list)
    moves = {node for item, node in items.items() if item[0] == "move"}
    first_line, whole_game = set(game.root.line()), (-1, "")
    for item, node in items.items():
        at = node.ply, _variation_to(node, first_line)
        match item:
            case "tag", name, value:
                texts[*whole_game, name, TAGS] = [value]
            case "theme", theme:
                texts[*whole_game, "Themes", TAGS].append(theme)
            case "type", game_type:
                texts[*whole_game, "GameType", TAGS] = [game_type]
            case "result", result:
                texts[*whole_game, "Result", RESULT] = [result]
            case "ending", ending:
                texts[*whole_game, "Termination", RESULT] = [ending]
            case "claim", _, plies, defends:
                name, value = goal_tag(plies, defends)
                where = f" after ply {node.ply}" if other.goal and other.end.ply != node.ply else ""
                texts[*whole_game, name, CLAIM] = [value + where]
            case "comment", _, text, _:
                texts[*at, "comment", COMMENTS].append(text)
            case "annotation", _, mark:
                texts[*at, "annotation", ANNOTATIONS].append(mark)
            case "clock", _, times:
                texts[*at, "clock", ANNOTATIONS].append(" ".join(times).strip())
            case "move", _ if at[1] and node.parent and _starts_a_branch(node, moves):
                line = "; ".join(step.move for step in line_from(node))
                within = _variation_to(node.parent, first_line)
                texts[node.ply, within, "variation", VARIATIONS].append(line)
    return texts


def _starts_a_branch(node: Node, new_moves: set[Node]) -> bool:
    """Whether a new move is more than the next one in a line that is new itself."""
    return node.parent not in new_moves or node.is_an_alternative


def _variation_to(node: Node, first_line: set[Node]) -> str:
    """The moves that lead to a node from where they leave the first line. Empty on that line."""
    moves = []
    while node.parent and node not in first_line:
        moves.append(node.move)
        node = node.parent
    return "; ".join(reversed(moves))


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
