"""What a picture of a position shows, whatever it is drawn in."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Self

from hivecli.diagnostics.findings import Evidence
from hivecli.diagnostics.words import counted, length_text, listed, outcome_text, printable
from hivecli.formats.notation import describe, place_text, spell
from hivecli.formats.record import NOWHERE
from hivecli.formats.results import board_result
from hivecli.game.model.arguments import pieces_meant
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.resolve import throw_text, thrown_by
from hivecli.render.drawings import NO_DRAWINGS, Arrow, Spot
from hivecli.rules.grid import NO_CELL, steps_apart
from hivecli.rules.history import History
from hivecli.rules.pieces import BUG, NO_PIECE, PIECE_NAMES, QUEEN, SIDE_NAMES, kind_of
from hivecli.rules.position import PASS, cell_of, piece_of

LAST = "moved last"
ORIGIN = "came from"
THROWER = "threw it"
CHOSEN = "the piece"
REACHABLE = "can go here"
TARGET = "its target"
BLOCKER = "the cause"
DIFFERENT = "differs"


def heading(game: GameTree, safe: Callable[[str], str] = printable) -> str:
    """A line with the players, the event and the date. Each is passed through `safe`."""
    tags = game.tags
    white, black = (safe(tags.get(side, "?")) for side in SIDE_NAMES)
    players = f"{white} (White) v {black} (Black)" if "White" in tags or "Black" in tags else ""
    occasion = [safe(tags.get(name, "")) for name in ("Event", "Date")]
    return ", ".join(filter(None, [players, *occasion]))


class Scene:
    """A position to draw: its piles, hands, marked cells, drawings and caption."""

    def __init__(self, history: History) -> None:
        position = history.position
        self.piles = history.piles()
        self.hands = [history.hand(side) for side in range(2)]
        self.marks: dict[Spot, str] = {}
        self.labels: dict[Spot, str] = {}  # what to type for each place that a piece can go to
        self.places: dict[str, list[str]] = {}  # those labels, under the name of each such piece
        self.drawings = NO_DRAWINGS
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
        throwers = thrown_by(history.position, move)
        history.push(move)
        scene = cls(history)
        scene.move = f"{text} ({throw_text(throwers)})" if throwers else text
        for thrower in throwers:
            scene._mark_piece(history, thrower, THROWER)
        scene.marks.update(dict.fromkeys(origin, ORIGIN))
        return scene

    @classmethod
    def of_game(cls, game: GameTree, ply: int, piece: int | None = None) -> Self:
        return next(cls.sequence(game, ply, piece))

    @classmethod
    def sequence(cls, game: GameTree, first: int, piece: int | None = None) -> Iterator[Self]:
        """Each position from a ply on, through a puzzle's solution too."""
        nodes = [game.root, *game.root.line()]
        history, end = nodes[first].history(), game.end
        for node in nodes[first:]:
            if node.ply > first:
                history.push(node.packed)
            yield cls.at(history, game if node is end else None, piece)

    @classmethod
    def at(cls, history: History, ended: GameTree | None, piece: int | None = None) -> Self:
        """The scene after a move. `ended` is the game, if its result or claim is told here."""
        scene = cls.after(history)
        if ended:
            scene._conclude(ended)
        if piece is not None:
            scene._mark_moves(history, piece)
        return scene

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

    def _conclude(self, game: GameTree) -> None:
        if game.goal and game.origin.complete:
            verb = "hold" if game.defends else "win"
            self.status += f" and {verb} within {length_text(game.goal)}"
        elif game.result:
            self.status = outcome_text(game.result, game.termination or "")

    def _mark_piece(self, history: History, piece: int, mark: str) -> None:
        if history.position.on_table(piece):
            self.marks[history.x[piece], history.y[piece]] = mark

    def _mark_moves(self, history: History, named: int) -> None:
        pieces, counts = pieces_meant(named, history.position), []
        for piece in pieces:
            moves = history.moves_of(piece)
            for move in moves:
                spot, written = history.spot(cell_of(move)), describe(history.position, move)
                self.marks[spot] = REACHABLE
                if written.place != NOWHERE:
                    self.labels.setdefault(spot, place_text(written))
                    self.places.setdefault(PIECE_NAMES[piece], []).append(self.labels[spot])
            count = counted(len(moves), "move") if moves else "no moves"
            counts.append(f"{PIECE_NAMES[piece]} has {count}")
        for piece in pieces:
            self._mark_piece(history, piece, CHOSEN)
        self.status += f"; {listed(counts)}"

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

    def covered_queens(self) -> list[int]:
        covered = (piece for pile in self.piles.values() for piece in pile[:-1])
        return sorted(piece for piece in covered if BUG[piece] == QUEEN)

    def start_of(self, arrow: Arrow) -> Spot:
        """Where an arrow starts. A piece in hand waits at the nearest spot clear of the hive."""
        if arrow.start is not None:
            return arrow.start
        x, y = arrow.end
        taken = [*self.piles, arrow.end]
        clear = (
            (u, v)
            for u, v in product(range(x - 9, x + 10), range(y - 9, y + 10))
            if all(steps_apart(u - a, v - b) > 1 for a, b in taken)
        )
        return min(clear, key=lambda spot: steps_apart(spot[0] - x, spot[1] - y))

    def spots(self, with_hands: bool) -> list[Spot]:
        """Every spot that something is drawn on."""
        arrows = self.drawings.arrows
        starts = [] if with_hands else map(self.start_of, arrows)
        ends = (arrow.end for arrow in arrows)
        return [*self.piles, *self.marks, *self.drawings.rings, *starts, *ends]

    def played(self) -> str:
        return f"Ply {self.ply}: {self.move}" if self.ply else "Start"

    def state(self) -> str:
        return self.status[0].upper() + self.status[1:]

    def caption(self, between: str = " \u00b7 ") -> str:
        return f"{self.played()}{between}{self.state()}"

    def stacks(self) -> list[str]:
        piles = [pile for _, pile in sorted(self.piles.items()) if len(pile) > 1]
        return [" on ".join(PIECE_NAMES[piece] for piece in reversed(pile)) for pile in piles]
