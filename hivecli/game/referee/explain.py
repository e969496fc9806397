"""Says why a move is illegal, in a player's words. A good game never imports this module."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from hivecli.diagnostics.words import listed
from hivecli.game.referee.outcome import how_it_ended
from hivecli.game.referee.resolve import out_of_order_text
from hivecli.rules.bugs import high_gates, ways_of_moving
from hivecli.rules.grid import (
    DX,
    DY,
    FULL_RING,
    direction_to,
    flank_after,
    flank_before,
    neighbour,
    slides,
)
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order, pieces_that_throw, queen_is_due, queen_is_too_early
from hivecli.rules.pieces import (
    ANT,
    BEETLE,
    BUG,
    BUG_NAMES,
    GAME_TYPE_NAMES,
    GRASSHOPPER,
    LADYBUG,
    MOSQUITO,
    PIECE_NAMES,
    PILLBUG,
    QUEEN,
    SIDE_NAMES,
    SPIDER,
    WHITE,
    army,
    members,
    queen_of,
    side_of,
)
from hivecli.rules.position import IN_PROGRESS, PASS, Position, cell_of, make_move, piece_of

Gate = tuple[int, int]
Step = tuple[int, list[Gate]]  # where a step or a route ends, and the gates it passed


def _gate_at(position: Position, cell: int, direction: int) -> Gate:
    """The top pieces that flank a step."""
    before = position.top(neighbour(cell, (direction + 5) % 6))
    after = position.top(neighbour(cell, (direction + 1) % 6))
    return min(before, after), max(before, after)


class _Routes:
    """The routes of one uncovered piece, on a private board from which it is lifted."""

    def __init__(self, position: Position, piece: int) -> None:
        self._start = position.cell[piece]
        self._level = position.height[self._start] - 1
        self._ways = members(ways_of_moving(position, piece))
        self._position = position.copy()
        if not self._level:
            self._position.flip_rings(self._start, 1)

    def gates_to(self, target: int) -> list[Gate]:
        """The gates on the route to a cell that has the fewest. Empty if there is no such route."""
        routes = [gates for bug in self._ways for end, gates in self._of(bug) if end == target]
        return min(routes, key=len) if routes and target != self._start else []

    def slides_to(self, target: int) -> int:
        """The fewest real slides that lead to a cell, or 0 if none do."""
        return next((n for end, gates, n in self._roam() if end == target and not gates), 0)

    def _of(self, bug: int) -> Iterator[Step]:
        if bug in (QUEEN, PILLBUG) or (bug == BEETLE and not self._level):
            yield from self._slides(self._start)
        if bug == BEETLE:
            directions = FULL_RING if self._level else self._position.ring(self._start)
            yield from self._climbs(self._start, self._level, directions)
        elif bug == ANT:
            yield from ((end, gates) for end, gates, _ in self._roam())
        elif bug == SPIDER:
            yield from self._spider([self._start], [])
        elif bug == LADYBUG:
            yield from self._ladybug(self._start, 0, [])

    def _steps(self, cell: int, directions: int, gated: int) -> Iterator[Step]:
        for direction in members(directions):
            gates = [_gate_at(self._position, cell, direction)] if gated >> direction & 1 else []
            yield neighbour(cell, direction), gates

    def _slides(self, cell: int) -> Iterator[Step]:
        ring = self._position.ring(cell)
        return self._steps(cell, (flank_before(ring) | flank_after(ring)) & ~ring, ~slides(ring))

    def _climbs(self, cell: int, level: int, directions: int) -> Iterator[Step]:
        return self._steps(cell, directions, high_gates(self._position, cell, level))

    def _roam(self) -> Iterator[tuple[int, list[Gate], int]]:
        """Yield every cell that slides lead to, by the fewest gates and then the fewest slides."""
        queue: list[tuple[int, int, int, list[Gate]]] = [(0, 0, self._start, [])]
        done = set()
        while queue:
            _, length, cell, passed = heappop(queue)
            if cell not in done:
                done.add(cell)
                yield cell, passed, length
                for end, gates in self._slides(cell):
                    heappush(queue, (len(passed + gates), length + 1, end, passed + gates))

    def _spider(self, path: list[int], passed: list[Gate]) -> Iterator[Step]:
        if len(path) == 4:
            yield path[-1], passed
            return
        for end, gates in self._slides(path[-1]):
            if end not in path:
                yield from self._spider([*path, end], passed + gates)

    def _ladybug(self, cell: int, taken: int, passed: list[Gate]) -> Iterator[Step]:
        if taken == 3:
            yield cell, passed
            return
        ring = self._position.ring(cell)
        level = self._position.height[cell] if taken else 0
        for end, gates in self._climbs(cell, level, ring if taken < 2 else FULL_RING & ~ring):
            yield from self._ladybug(end, taken + 1, passed + gates)


class Refusal(NamedTuple):
    code: str
    message: str
    blockers: Sequence[int] = ()


def _names(pieces: Iterable[int]) -> str:
    return listed(PIECE_NAMES[piece] for piece in sorted(pieces))


def _touching(position: Position, cell: int) -> list[int]:
    return [position.top(neighbour(cell, direction)) for direction in members(position.ring(cell))]


def explain(history: History, move: int) -> Refusal:
    """The rule that a move breaks. The move must be one that the table does not allow."""
    position = history.position
    piece = piece_of(move)
    if refusal := explain_piece(history, piece):
        return refusal
    if move == PASS:
        count = len(history.legal_moves())
        return Refusal(
            "illegal-pass",
            f"{SIDE_NAMES[position.side]} cannot pass: a side passes only when it has no move, "
            f"and it has {count}",
        )
    if position.in_hand(piece):
        return _placement(position, piece, cell_of(move))
    return _movement(history, piece, cell_of(move))


def explain_piece(history: History, piece: int) -> Refusal | None:
    """What bars a piece from being played now, wherever it was meant to go."""
    position = history.position
    if history.state() != IN_PROGRESS:
        return _game_over(history)
    if piece == piece_of(PASS):
        return None
    name, side = PIECE_NAMES[piece], SIDE_NAMES[position.side]
    if piece not in members(army(position.game_type)):
        return Refusal(
            "piece-not-in-game",
            f"{name} is not in this game: {GAME_TYPE_NAMES[position.game_type]} "
            f"has no {BUG_NAMES[BUG[piece]]}",
        )
    if piece in members(history.setup.absent):
        return Refusal("piece-not-in-game", f"{name} is not in this game: the set-up leaves it out")
    if side_of(piece) != position.side and position.in_hand(piece):
        return wrong_turn(position, piece)
    if not position.in_hand(piece):
        return None
    if BUG[piece] == QUEEN and queen_is_too_early(position):
        return Refusal("queen-first", f"tournament rules bar {name} on {side}'s first turn")
    if BUG[piece] != QUEEN and queen_is_due(position):
        queen = PIECE_NAMES[queen_of(position.side)]
        return Refusal(
            "queen-deadline",
            f"{side} must place {queen} now, not {name}: the queen is due by the fourth turn",
        )
    first = piece_of(in_hand_order(position, make_move(piece, 0)))
    is_early = position.tournament and first != piece
    return Refusal("piece-order", out_of_order_text(piece, first)) if is_early else None


def wrong_turn(position: Position, piece: int, because: str = "") -> Refusal:
    turn = f"it is {SIDE_NAMES[position.side]}'s turn"
    if position.tournament and not position.placed and position.side == WHITE:
        turn = "under tournament rules White starts"
    owner = SIDE_NAMES[side_of(piece)]
    return Refusal("wrong-turn", f"{turn}, and {PIECE_NAMES[piece]} is {owner}'s piece{because}")


def _game_over(history: History) -> Refusal:
    queens = [queen_of(side) for side in members(history.position.state())]
    return Refusal("game-over", f"the game is over: {how_it_ended(history)}", queens)


def _placement(position: Position, piece: int, cell: int) -> Refusal:
    name = PIECE_NAMES[piece]
    if position.height[cell]:
        top = position.top(cell)
        return Refusal(
            "occupied",
            f"{name} cannot be placed on {PIECE_NAMES[top]}: a new piece goes on an empty cell",
            [top],
        )
    enemies = [other for other in _touching(position, cell) if side_of(other) != position.side]
    if not enemies:
        return Refusal(
            "placement",
            f"{name} would not touch the hive: a new piece must touch a piece of its own colour",
        )
    message = f"{name} would touch {_names(enemies)}: a new piece may not touch the other colour"
    if any(position.level(enemy) for enemy in enemies):
        message += ", and a stack has the colour of its top piece"
    return Refusal("placement", message, enemies)


def _movement(history: History, piece: int, target: int) -> Refusal:
    position = history.position
    name, start = PIECE_NAMES[piece], position.cell[piece]
    own = side_of(piece) == position.side
    beside = [t for t in members(pieces_that_throw(position)) if t in _touching(position, start)]
    throwers = [
        t for t in beside if target != start and direction_to(position.cell[t], target) >= 0
    ]
    if not own and not throwers:
        because = (
            f"; {_names(beside)} could throw it only to a cell beside itself" if beside else ""
        )
        return wrong_turn(position, piece, because)
    if refusal := _cannot_be_lifted(history, piece):
        return refusal
    if own and (gates := _Routes(position, piece).gates_to(target)):
        return _gate(f"{name} cannot get there: it would have to squeeze between", gates[-1])
    climber = own and ways_of_moving(position, piece) >> BEETLE & 1
    if position.height[target] and target != start and not climber:
        top = position.top(target)
        why = _no_climbing(piece) if own else "a throw ends on an empty cell"
        return Refusal("occupied", f"{name} cannot go on top of {PIECE_NAMES[top]}: {why}", [top])
    if throwers and not position.height[target] and not (own and position.height[start] > 1):
        return _throw(position, piece, max(throwers, key=lambda t: t != position.last), target)
    return Refusal("movement", f"{name} cannot get there: {_out_of_reach(history, piece, target)}")


def _no_climbing(piece: int) -> str:
    if BUG[piece] == MOSQUITO:
        return "a mosquito climbs only when it touches a beetle"
    if BUG[piece] == LADYBUG:
        return "a ladybug crosses the hive, but must come down on an empty cell"
    return f"the {BUG_NAMES[BUG[piece]]} cannot climb"


def _cannot_be_lifted(history: History, piece: int) -> Refusal | None:
    position = history.position
    name, start = PIECE_NAMES[piece], position.cell[piece]
    if not position.queen_is_placed():
        return Refusal(
            "move-before-queen",
            f"{name} cannot move yet: {SIDE_NAMES[position.side]} moves nothing "
            f"until {PIECE_NAMES[queen_of(position.side)]} is placed",
        )
    if position.top(start) != piece:
        above = position.pile(start)[position.level(piece) + 1 :]
        return Refusal("covered", f"{name} cannot move: it is under {_names(above)}", above)
    if piece == position.last:
        if side_of(piece) == position.side:
            return Refusal("resting", f"{name} was just thrown, and must rest for one turn")
        return Refusal("resting", f"{name} cannot be thrown: it moved on the last ply")
    if position.pinned(piece):
        lost = _cut_off(position, start)
        return Refusal(
            "one-hive",
            f"{name} is pinned: lifting it would cut {_names(lost)} off from the rest of the hive",
            lost,
        )
    return None


def _cut_off(position: Position, gap: int) -> list[int]:
    """The pieces outside the largest part that is left when a cell is emptied."""
    left = {position.cell[piece] for piece in members(position.placed)} - {gap}
    parts = []
    while left:
        part = [left.pop()]
        for cell in part:
            joined = left.intersection(neighbour(cell, direction) for direction in range(6))
            left -= joined
            part += joined
        parts.append(sorted(piece for cell in part for piece in position.pile(cell)))
    parts.sort(key=lambda pieces: (len(pieces), pieces))
    return [piece for pieces in parts[:-1] for piece in pieces]


def _gate(lead: str, gate: Gate) -> Refusal:
    return Refusal("gate", f"{lead} {_names(gate)}, which form a gate", gate)


def _throw(position: Position, piece: int, thrower: int, target: int) -> Refusal:
    lead = f"{PIECE_NAMES[thrower]} cannot throw {PIECE_NAMES[piece]}"
    start, cell = position.cell[piece], position.cell[thrower]
    if position.height[start] > 1:
        return Refusal(
            "movement", f"{lead}: a piece in a stack cannot be thrown", position.pile(start)
        )
    if thrower == position.last:
        return Refusal(
            "resting", f"{lead}: it was just thrown itself, and rests for one turn", [thrower]
        )
    up = direction_to(cell, start)
    barred = up if high_gates(position, cell, 1) >> up & 1 else direction_to(cell, target)
    return _gate(f"{lead}: it would pass between the stacks of", _gate_at(position, cell, barred))


def _out_of_reach(history: History, piece: int, target: int) -> str:
    position = history.position
    start = position.cell[piece]
    if target == start:
        return "that is where it already stands, and a move must end somewhere else"
    if not position.near[target] or (
        _touching(position, target) == [piece] and not position.level(piece)
    ):
        return "once it is lifted that cell does not touch the hive"
    ways = members(ways_of_moving(position, piece))
    if BUG[piece] != MOSQUITO:
        return _how_bug_fails(history, piece, BUG[piece], target)
    if position.level(piece):
        return "on top of the hive a mosquito is a beetle, and moves one step"
    if not ways:
        return "a mosquito that touches only a mosquito cannot move"
    bugs = listed((BUG_NAMES[bug] for bug in ways), "or")
    reason = (
        _how_bug_fails(history, piece, ways[0], target) if len(ways) == 1 else "none goes there"
    )
    return f"a mosquito moves as a bug that it touches, here the {bugs}, and {reason}"


def _how_bug_fails(history: History, piece: int, bug: int, target: int) -> str:
    position = history.position
    if bug == GRASSHOPPER:
        return _how_jump_fails(history, piece, target)
    if bug == LADYBUG:
        return "a ladybug takes exactly two steps on top of the hive, then one down"
    if bug == ANT:
        return "an ant slides along the edge of the hive, and that cell is walled off"
    if bug == SPIDER:
        count = _Routes(position, piece).slides_to(target)
        return "a spider slides exactly three steps without turning back, and that cell is " + (
            f"{count} away" if count else "walled off"
        )
    if direction_to(position.cell[piece], target) >= 0:
        return "a sliding piece must keep touching the hive, and that step would lose contact"
    return f"a {BUG_NAMES[bug]} moves only one step"


def _how_jump_fails(history: History, piece: int, target: int) -> str:
    x, y = history.spot(target)
    dx, dy = x - history.x[piece], y - history.y[piece]
    length = max(abs(dx), abs(dy))
    if not any((DX[d] * length, DY[d] * length) == (dx, dy) for d in range(6)):
        return "a grasshopper jumps in a straight line, and that cell is not in line with it"
    if length == 1:
        return "a grasshopper must jump over at least one piece"
    return "a grasshopper jumps only over pieces, and there is an empty cell on the way"
