"""Games made from games: whole, cut short, renumbered, or cut loose from their first moves."""

import re
from collections import Counter
from typing import Any, NamedTuple

from hivecli.diagnostics.findings import Span
from hivecli.formats.hop.read import read_hop
from hivecli.formats.hop.write import hop_of
from hivecli.formats.record import UNSTATED
from hivecli.formats.setup_tag import read_setup, write_setup
from hivecli.formats.tags import START_TAGS
from hivecli.game.model import contents
from hivecli.game.model.node import Node
from hivecli.game.model.tree import VALID, GameTree
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import NO_PIECE, PIECE_NAMES, PIECES, like_pieces, members
from hivecli.rules.position import PASS, cell_of, make_move, piece_of, shifted
from hivecli.rules.setup import Setup

_AS_READ = ("source", "number", "findings", "origin")
_NO_CLAIM = (0, None, False)

Names = list[int]  # for each piece, its new number


class _Step(NamedTuple):
    """A node as plain values. In a list of them, its parent is the last with a smaller ply."""

    ply: int
    move: int
    annotation: str
    before: list[str]
    comments: list[str]
    span: Span = (0, 0)
    clock: tuple[str, str] = ("", "")


def _steps(nodes: list[Node], first_ply: int = 0) -> list[_Step]:
    return [
        _Step(
            n.ply - first_ply, n.packed, n.annotation, [*n.before], [*n.comments], n.span, n.clock
        )
        for n in nodes
    ]


def _grow(game: GameTree, steps: list[_Step], names: Names | None = None) -> dict[Node, Names]:
    """With `names`, later placements come in order too. Gives the names in force at each node."""
    history = game.root.history()
    path = [game.root]
    in_force = {game.root: names} if names else {}
    for step in steps:
        del path[step.ply :]
        parent, move, names = path[-1], step.move, in_force.get(path[-1])
        history.rewind(parent.ply)
        if names and move != PASS:
            move, names = _renamed(history, move, names)
        node = parent.grow(history, move)
        node.set_notes(step.annotation, step.before, step.comments)
        node.set_span(step.span)
        node.set_clock(step.clock)
        history.push(move)
        path.append(node)
        if names:
            in_force[node] = names
    return in_force


def _renamed_in(move: str, names: Names) -> str:
    new = {PIECE_NAMES[piece]: PIECE_NAMES[names[piece]] for piece in PIECES if names[piece] >= 0}
    return re.sub(r"\w+", lambda word: new.get(word[0], word[0]), move)


def _renamed(history: History, move: int, names: Names) -> tuple[int, Names]:
    piece = piece_of(move)
    move = in_hand_order(history.position, make_move(names[piece], cell_of(move)))
    if piece_of(move) != names[piece]:
        names = names.copy()
        names[names.index(piece_of(move))] = names[piece]
        names[piece] = piece_of(move)
    return move, names


def flatten(game: GameTree) -> dict[str, Any]:
    """Plain values, so that pickling a long game needs no recursion."""
    setup = game.history.setup
    return {
        **{name: getattr(game, name) for name in _AS_READ},
        "setup": (setup.game_type, setup.pieces, setup.side, setup.last, setup.absent),
        "tournament": game.history.position.tournament,
        "tags": dict(game.tags),
        "comments": list(game.comments),
        "clock": game.root.clock,
        "steps": _steps(game.root.walk()[1:]),
        "outcome": (game.status, *game._stated_outcome()),
        "claim": (game.end.ply, game.goal, game.defends),
    }


def rebuild(flat: dict[str, Any], names: Names | None = None) -> GameTree:
    game = GameTree._starting(Setup(*flat["setup"]), flat["tournament"], flat["tags"])
    for name in _AS_READ:
        setattr(game, name, flat[name].copy() if isinstance(flat[name], list) else flat[name])
    game.root.set_notes("", [], flat["comments"])
    game.root.set_clock(flat["clock"])
    in_force = _grow(game, flat["steps"], names)
    ply, goal, defends = flat["claim"]
    if goal:
        game._set_claim([game.root, *game.root.line()][ply], goal, defends)
    if in_force and "MissedWith" in game.tags:  # the one tag that is a move
        game.tags["MissedWith"] = _renamed_in(game.tags["MissedWith"], in_force[game.end])
    status, result, termination = flat["outcome"]
    game._set_outcome(status, result, termination, None)
    return game


def renumbered(game: GameTree) -> GameTree:
    """With like bugs numbered in the order in which they are placed."""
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
    flat["steps"] = _steps([node for node in game.root.walk()[1:] if node not in dropped])
    flat["tags"].pop("ResultText", None)
    flat["clock"] = ("", "")
    flat["origin"] = game.origin._replace(complete=True)
    return rebuild(flat | {"outcome": (VALID, "", ""), "claim": _NO_CLAIM})


def played_out(game: GameTree) -> GameTree:
    """A puzzle with the main line of its solution as part of the game. It keeps its claim."""
    if not game.solution_line():
        return game
    flat = flatten(game)
    return rebuild(flat | {"claim": (game.solution_line()[-1].ply, game.goal, game.defends)})


def of_moves(history: History, tags: dict[str, str]) -> GameTree:
    game = GameTree._starting(history.setup, history.position.tournament, tags)
    _grow(game, [_Step(ply, move, "", [], []) for ply, move in enumerate(history.moves, 1)])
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
    """What follows a node, from a set-up of its position. A set-up numbers its pieces afresh."""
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
        s._replace(move=shifted(s.move, dx, dy)) for s in _steps(node.walk()[1:], node.ply)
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
