"""What a picture of a position shows, whatever it is drawn in."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from hivecli.diagnostics.findings import Evidence
from hivecli.diagnostics.words import outcome_text, plies_text, printable
from hivecli.formats.notation import spell
from hivecli.game.outcome import board_result
from hivecli.game.tree import Replay
from hivecli.rules.grid import NO_CELL
from hivecli.rules.history import Table
from hivecli.rules.pieces import BUG, NO_PIECE, PIECE_NAMES, SIDE_NAMES
from hivecli.rules.position import PASS, cell_of, piece_of

Spot = tuple[int, int]

LAST = "moved last"
ORIGIN = "came from"
CHOSEN = "the piece"
REACHABLE = "can go here"
TARGET = "its target"
BLOCKER = "the cause"
DIFFERENT = "differs"


def heading(game: Replay) -> str:
    tags = game.record.tags
    named = "White" in tags or "Black" in tags
    players = f"{tags.get('White', '?')} (White) v {tags.get('Black', '?')} (Black)" * named
    return printable(", ".join(filter(None, [players, tags.get("Event"), tags.get("Date")])))


class Scene:
    def __init__(self, table: Table) -> None:
        board = table.board
        self.piles = table.piles()
        self.hands = [table.hand(side) for side in range(2)]
        self.marks: dict[Spot, str] = {}
        self.ply = len(table.moves)
        self.move = ""
        self.status = (
            outcome_text(board_result(table.state()), "") or f"{SIDE_NAMES[board.side]} to move"
        )
        if board.last != NO_PIECE:
            self.marks[table.x[board.last], table.y[board.last]] = LAST

    @classmethod
    def after(cls, table: Table) -> Self:
        """The position on a table, with the move that led to it."""
        if not table.moves:
            return cls(table)
        move = table.pop()
        text, piece = spell(table.board, move), piece_of(move)
        moved = move != PASS and table.board.cell[piece] != NO_CELL
        origin = [(table.x[piece], table.y[piece])] if moved else []
        table.push(move)
        scene = cls(table)
        scene.move = text
        scene.marks.update(dict.fromkeys(origin, ORIGIN))
        return scene

    @classmethod
    def of_game(cls, game: Replay, ply: int, piece: int | None = None) -> Self:
        return next(cls.sequence(game, ply, piece))

    @classmethod
    def sequence(cls, game: Replay, first: int, piece: int | None = None) -> Iterator[Self]:
        """Each position from a ply on, through a puzzle's solution too."""
        moves = game.line.moves + game.solution.moves
        table = game.table_at(first)
        while True:
            scene = cls.after(table)
            if scene.ply == len(game.line.moves):
                scene._conclude(game)
            if piece is not None:
                scene.mark_moves(table, piece)
            yield scene
            if scene.ply == len(moves):
                return
            table.push(moves[scene.ply])

    @classmethod
    def of_evidence(cls, evidence: Evidence) -> Self:
        table = evidence.table
        scene = cls(table)
        scene.marks.clear()
        for piece in evidence.blockers:
            scene._mark_piece(table, piece, BLOCKER)
        if evidence.target != NO_CELL and table.board.near[evidence.target]:
            scene.marks[table.spot(evidence.target)] = TARGET
        scene._mark_piece(table, evidence.piece, CHOSEN)
        return scene

    def _conclude(self, game: Replay) -> None:
        if game.record.goal and game.complete:
            self.status += f" and win within {plies_text(game.record.goal)}"
        elif game.result:
            self.status = outcome_text(game.result, game.termination)

    def _mark_piece(self, table: Table, piece: int, mark: str) -> None:
        if table.board.placed >> piece & 1:
            self.marks[table.x[piece], table.y[piece]] = mark

    def mark_moves(self, table: Table, piece: int) -> None:
        moves = table.moves_of(piece)
        self._mark_piece(table, piece, CHOSEN)
        self.marks.update({table.spot(cell_of(move)): REACHABLE for move in moves})
        self.status += f"; {PIECE_NAMES[piece]} has {len(moves) or 'no'} move" + "s" * (
            len(moves) != 1
        )

    def _kinds(self) -> list[tuple[Spot, list[int]]]:
        return [(spot, [p & 16 | BUG[p] for p in pile]) for spot, pile in self.piles.items()]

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
