"""What the writers share: the lines, the tags and the ending of a game, ready to write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hivecli.diagnostics.findings import HiveError
from hivecli.formats.record import SURROUND
from hivecli.formats.tags import ROSTER, goal_tag
from hivecli.rules.pieces import BLACK

if TYPE_CHECKING:
    from hivecli.game.model.node import Node
    from hivecli.game.model.tree import GameTree


def line_from(node: Node) -> list[Node]:
    """A move and the first line that follows it."""
    return [node, *node.line()]


def alternatives(node: Node) -> Sequence[Node]:
    """The variations that are written after a move: its siblings, if it continues its line."""
    return node.parent.children[1:] if node.parent and not node.is_an_alternative else []


def is_a_try(node: Node) -> bool:
    """Whether a move in a solution is marked `?`, and so shows a failure and claims nothing."""
    return node.annotation.startswith("?") or node.annotation in ("$2", "$4", "$6")


def black_starts(game: GameTree) -> bool:
    """Whether Black puts the first piece on an empty table."""
    setup = game.history.setup
    return setup.side == BLACK and not setup.pieces and bool(game.root.children)


def require_white_start(game: GameTree, holder: str) -> None:
    """Raises HiveError if Black starts. `holder` names the format that cannot say so."""
    if black_starts(game):
        raise HiveError(
            f"Black starts this game, and in {holder} White always does: "
            "--swap-colours writes it with the colours exchanged"
        )


def stated_ending(game: GameTree) -> str:
    """How the game ended, unless the board shows that."""
    return "" if game.termination == SURROUND else game.termination or ""


def other_tags(game: GameTree) -> list[tuple[str, str]]:
    """The tags outside the roster, with the ending and the goal, in the canonical order."""
    tags = {name: value for name, value in game.tags.items() if name not in ROSTER}
    if ending := stated_ending(game):
        tags.setdefault("Termination", ending)
    if game.goal:
        tags.update([goal_tag(game.goal, game.defends)])
    return sorted(tags.items())
