"""What a picture of a position shows, whatever it is drawn in."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from hivecli.diagnostics.findings import Evidence
from hivecli.diagnostics.words import counted, outcome_text, plies_text, printable
from hivecli.formats.notation import spell
from hivecli.formats.results import board_result
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game
from hivecli.rules.grid import NO_CELL
from hivecli.rules.history import History
from hivecli.rules.pieces import (
    NO_PIECE,
    PIECE_NAMES,
    SIDE_NAMES,
    kind_of,
)
from hivecli.rules.position import PASS, cell_of, piece_of

Spot = tuple[int, int]

LAST = "moved last"
ORIGIN = "came from"
CHOSEN = "the piece"
REACHABLE = "can go here"
TARGET = "its target"
BLOCKER = "the cause"
DIFFERENT = "differs"


def heading(game: Game) -> str:
    tags = game.tags
    named = "White" in tags or "Black" in tags
    players = (
        f"{tags.get('White', '?')} (White) v {tags.get('Black', '?')} (Black)" if named else ""
    )
    return printable(", ".join(filter(None, [players, tags.get("Event"), tags.get("Date")])))


class Scene:
    def __init__(self, history: History) -> None:
        position = history.position
        self.piles = history.piles()
        self.hands = [history.hand(side) for side in range(2)]
        self.marks: dict[Spot, str] = {}
        self.ply = len(history.moves)
        self.move = ""
        self.status = (
            outcome_text(board_result(history.state()), "")
            or f"{SIDE_NAMES[position.side]} to move"
        )
        if position.last != NO_PIECE:
            self.marks[history.x[position.last], history.y[position.last]] = LAST

    @classmethod
    def after(cls, history: History) -> Self:
        """The position on a table, with the move that led to it."""
        if not history.moves:
            return cls(history)
        move = history.pop()
        text, piece = spell(history.position, move), piece_of(move)
        moved = move != PASS and history.position.cell[piece] != NO_CELL
        origin = [(history.x[piece], history.y[piece])] if moved else []
        history.push(move)
        scene = cls(history)
        scene.move = text
        scene.marks.update(dict.fromkeys(origin, ORIGIN))
        return scene

    @classmethod
    def of_game(cls, game: Game, ply: int, piece: int | None = None) -> Self:
        return next(cls.sequence(game, ply, piece))

    @classmethod
    def sequence(cls, game: Game, first: int, piece: int | None = None) -> Iterator[Self]:
        """Each position from a ply on, through a puzzle's solution too."""
        nodes = [game.root, *game.root.line()]
        history = nodes[first].history()
        return cls.of_nodes(game, history, nodes[first:], piece)

    @classmethod
    def of_nodes(
        cls, game: Game, history: History, nodes: list[Node], piece: int | None
    ) -> Iterator[Self]:
        """The history stands at the first node. Each of the others follows its parent."""
        end = game.end
        for node in nodes:
            if node is not nodes[0]:
                history.rewind(node.ply - 1)
                history.push(node.packed)
            scene = cls.after(history)
            if node is end:
                scene._conclude(game)
            if piece is not None:
                scene.mark_moves(history, piece)
            yield scene

    @classmethod
    def of_evidence(cls, evidence: Evidence) -> Self:
        history = evidence.history
        scene = cls(history)
        scene.marks.clear()
        for piece in evidence.blockers:
            scene._mark_piece(history, piece, BLOCKER)
        if evidence.target != NO_CELL and history.position.near[evidence.target]:
            scene.marks[history.spot(evidence.target)] = TARGET
        scene._mark_piece(history, evidence.piece, CHOSEN)
        return scene

    def _conclude(self, game: Game) -> None:
        if game.goal and game.complete:
            self.status += (
                f" and {'hold' if game.defends else 'win'} within {plies_text(game.goal)}"
            )
        elif game.result:
            self.status = outcome_text(game.result, game.termination or "")

    def _mark_piece(self, history: History, piece: int, mark: str) -> None:
        if history.position.on_table(piece):
            self.marks[history.x[piece], history.y[piece]] = mark

    def mark_moves(self, history: History, piece: int) -> None:
        moves = history.moves_of(piece)
        self._mark_piece(history, piece, CHOSEN)
        self.marks.update({history.spot(cell_of(move)): REACHABLE for move in moves})
        count = counted(len(moves), "move") if moves else "no moves"
        self.status += f"; {PIECE_NAMES[piece]} has {count}"

    def _kinds(self) -> list[tuple[Spot, list[int]]]:
        return [(spot, [kind_of(p) for p in pile]) for spot, pile in self.piles.items()]

    def mark_differences(self, other: "Scene") -> None:
        """Mark the cells that do not match, where the two hives overlap the most."""
        ours, theirs = sorted(self._kinds()), sorted(other._kinds())
        shifts = Counter((u - x, v - y) for (x, y), a in ours for (u, v), b in theirs if a == b)
        dx, dy = shifts.most_common(1)[0][0] if shifts else (0, 0)
        self.marks = {
            (x, y): DIFFERENT for (x, y), pile in ours if ((x + dx, y + dy), pile) not in theirs
        }

    def played(self) -> str:
        return f"Ply {self.ply}: {self.move}" if self.ply else "Start"

    def caption(self, between: str = " \u00b7 ") -> str:
        return f"{self.played()}{between}{self.status[0].upper()}{self.status[1:]}"

    def stacks(self) -> list[str]:
        piles = [pile for _, pile in sorted(self.piles.items()) if len(pile) > 1]
        return [" on ".join(PIECE_NAMES[piece] for piece in reversed(pile)) for pile in piles]
