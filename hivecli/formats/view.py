"""What a writer sees of a game. `hivecli.game` supplies it, with every move already spelled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol

from hivecli.diagnostics.findings import HiveError
from hivecli.formats.record import SURROUND
from hivecli.formats.tags import ROSTER, goal_tag
from hivecli.rules.history import History
from hivecli.rules.pieces import BLACK


class NodeView(Protocol):
    """A move. `x` and `y` are where its piece lands."""

    @property
    def move(self) -> str: ...
    @property
    def ply(self) -> int: ...
    @property
    def piece(self) -> int: ...
    @property
    def side(self) -> int: ...
    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def annotation(self) -> str: ...
    @property
    def clock(self) -> tuple[str, str]: ...
    @property
    def before(self) -> Sequence[str]: ...
    @property
    def comments(self) -> Sequence[str]: ...
    @property
    def parent(self) -> NodeView | None: ...
    @property
    def children(self) -> Sequence[NodeView]: ...
    @property
    def is_plain(self) -> bool:
        """Whether the move has no notes and no alternatives."""


class OriginView(Protocol):
    @property
    def result_in_state(self) -> bool: ...


class GameView(Protocol):
    @property
    def origin(self) -> OriginView: ...
    @property
    def tags(self) -> Mapping[str, str]: ...
    @property
    def comments(self) -> Sequence[str]: ...
    @property
    def game_type(self) -> str: ...
    @property
    def state(self) -> str: ...
    @property
    def result(self) -> str | None: ...
    @property
    def termination(self) -> str | None: ...
    @property
    def goal(self) -> int | None: ...
    @property
    def defends(self) -> bool: ...
    @property
    def has_setup(self) -> bool: ...
    @property
    def root(self) -> NodeView: ...
    @property
    def end(self) -> NodeView: ...
    @property
    def history(self) -> History: ...
    def main_line(self) -> Sequence[NodeView]: ...
    def solution_line(self) -> Sequence[NodeView]: ...


def line_from(node: NodeView) -> list[NodeView]:
    line = [node]
    while children := line[-1].children:
        line.append(children[0])
    return line


def alternatives(node: NodeView) -> Sequence[NodeView]:
    """The variations that are written after a move: its siblings, if it continues its line."""
    siblings = node.parent.children if node.parent else [node]
    return siblings[1:] if siblings[0] is node else []


def every_node(root: NodeView) -> list[NodeView]:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return nodes[1:]


def is_a_try(node: NodeView) -> bool:
    """In a solution, a variation marked `?` shows a move that fails, and claims nothing."""
    return node.annotation.startswith("?") or node.annotation in ("$2", "$4", "$6")


def black_starts(game: GameView) -> bool:
    """Whether Black puts the first piece on an empty table."""
    setup = game.history.setup
    return setup.side == BLACK and not setup.pieces and bool(game.root.children)


def require_white_start(game: GameView, holder: str) -> None:
    """Raises HiveError if Black starts. `holder` names the format that cannot say so."""
    if black_starts(game):
        raise HiveError(
            f"Black starts this game, and in {holder} White always does: "
            "--swap-colours writes it with the colours exchanged"
        )


def stated_ending(game: GameView) -> str:
    """How the game ended, unless the board shows that."""
    return "" if game.termination == SURROUND else game.termination or ""


def other_tags(game: GameView) -> list[tuple[str, str]]:
    """The tags outside the roster, with the ending and the goal, in the canonical order."""
    tags = {name: value for name, value in game.tags.items() if name not in ROSTER}
    if ending := stated_ending(game):
        tags.setdefault("Termination", ending)
    if game.goal:
        tags.update([goal_tag(game.goal, game.defends)])
    return sorted(tags.items())
