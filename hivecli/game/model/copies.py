"""Makes games from games: cut short, renumbered, or cut loose from their first moves."""

from collections import Counter

from hivecli.formats.hop import hop_of, read_hop
from hivecli.formats.record import UNSTATED
from hivecli.formats.setup_tag import read_setup, write_setup
from hivecli.formats.tags import START_TAGS
from hivecli.formats.view import is_a_try
from hivecli.game.model import contents
from hivecli.game.model.node import Node
from hivecli.game.model.tree import VALID, GameTree, Step, flatten, grow, rebuild, steps_of
from hivecli.rules.history import History
from hivecli.rules.pieces import NO_PIECE, like_pieces, members
from hivecli.rules.position import shifted
from hivecli.rules.setup import Setup

_NO_CLAIM = (0, None, False)


def renumbered(game: GameTree) -> GameTree:
    """The game with like bugs numbered in the order in which they are placed."""
    if game.root.is_in_hand_order(History(game.history.setup, False).position):
        return game
    return rebuild(flatten(game), list(range(32)))


def prefix(game: GameTree, plies: int) -> GameTree:
    """The game as far as a ply, without its result or its puzzle unless that is all of it."""
    if game.is_valid and plies == len(game.history.moves):
        return game
    flat = flatten(game)
    last = [game.root, *game.root.line()][plies]
    dropped = set(last.walk()[1:])
    flat["steps"] = steps_of([node for node in game.root.walk()[1:] if node not in dropped])
    flat["tags"].pop("ResultText", None)
    flat["clock"] = ("", "")
    flat["origin"] = game.origin._replace(complete=True)
    return rebuild(flat | {"outcome": (VALID, "", ""), "claim": _NO_CLAIM})


def without_notes(game: GameTree) -> GameTree:
    """The game less its comments, annotations and variations.

    A puzzle keeps all the lines of its solution, less those that are only tries.
    """
    kept = set(game.root.line())
    pending = [game.end] if game.goal else []
    while pending:
        node = pending.pop()
        is_the_solvers_turn = (node.ply - game.end.ply) % 2 == 0
        others = [n for n in node.children[1:] if not (is_the_solvers_turn and is_a_try(n))]
        kept.update(node.children[:1] + others)
        pending += node.children[:1] + others
    steps = steps_of([node for node in game.root.walk() if node in kept])
    bare = [step._replace(annotation="", before=[], comments=[]) for step in steps]
    return rebuild(flatten(game) | {"steps": bare, "comments": []})


def played_out(game: GameTree) -> GameTree:
    """A puzzle with the main line of its solution as part of the game. It keeps its claim."""
    if not game.solution_line():
        return game
    flat = flatten(game)
    return rebuild(flat | {"claim": (game.solution_line()[-1].ply, game.goal, game.defends)})


def of_moves(history: History, tags: dict[str, str]) -> GameTree:
    """A new game of the moves that a history has played."""
    game = GameTree.starting(history.setup, history.position.tournament, tags)
    grow(game, [Step(ply, move, "", [], []) for ply, move in enumerate(history.moves, 1)])
    return game


def position_text(history: History) -> str:
    """The position as HOP, or as a set-up if a hand is short, which HOP cannot say."""
    if not history.setup.absent:
        return hop_of(history)
    position, old = history.position, history.setup
    pieces = [(piece, *spot) for spot, pile in history.piles().items() for piece in pile]
    return write_setup(Setup(old.game_type, pieces, position.side, position.last, old.absent))


def start_of(history: History) -> tuple[Setup, dict[str, str]]:
    """A position as a start, and the tag that says so."""
    text = position_text(history)
    if history.setup.absent:
        return read_setup(text, history.setup.game_type), {"Setup": text}
    return read_hop(text, UNSTATED), {"Position": text}


def detached(game: GameTree, node: Node) -> GameTree:
    """A new game of what follows a node. It starts from a set-up, which numbers pieces afresh."""
    old = node.history()
    setup, start = start_of(old)
    old_piles, new_piles = (
        sorted(old.piles().items()),
        sorted(History(setup, False).piles().items()),
    )
    names = [NO_PIECE] * 32
    for (_, was), (_, now) in zip(old_piles, new_piles, strict=True):
        for piece, name in zip(was, now, strict=True):
            names[piece] = name
    for piece in members(old.position.hand):
        names[piece] = next(other for other in like_pieces(piece) if other not in names)
    dx, dy = (new_piles[0][0][n] - old_piles[0][0][n] if old_piles else 0 for n in range(2))
    flat = flatten(game)
    flat["setup"] = (setup.game_type, setup.pieces, setup.side, setup.last, setup.absent)
    flat["tags"] = {n: v for n, v in game.tags.items() if n not in START_TAGS} | start
    flat["steps"] = [
        s._replace(move=shifted(s.move, dx, dy)) for s in steps_of(node.walk()[1:], node.ply)
    ]
    is_a_puzzle = game.goal and node.ply <= game.end.ply  # and not partly solved
    flat["claim"] = (game.end.ply - node.ply, game.goal, game.defends) if is_a_puzzle else _NO_CLAIM
    if node.ply:
        flat["comments"] += node.comments
    loose = rebuild(flat, names)
    if node.ply and (game.root.annotated() or game.root.is_timed()):
        loose.origin = loose.origin.without(_cut_off(game, loose))
    return loose


def _cut_off(game: GameTree, loose: GameTree) -> list[str]:
    before, after = (Counter(contents.contents(each).values()) for each in (game, loose))
    notes = (*contents.NOTES, contents.CLOCKS)
    return [f"{kind} before the new start" for kind in notes if before[kind] > after[kind]]
