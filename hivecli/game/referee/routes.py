"""Routes that a piece could take if gates were open, to find the gate that stops it."""

from collections.abc import Iterator
from heapq import heappop, heappush

from hivecli.rules.bugs import high_gates, ways_of_moving
from hivecli.rules.grid import FULL_RING, flank_after, flank_before, neighbour, slides
from hivecli.rules.pieces import ANT, BEETLE, LADYBUG, PILLBUG, QUEEN, SPIDER, members
from hivecli.rules.position import Position

Gate = tuple[int, int]
Step = tuple[int, list[Gate]]  # where a step or a route ends, and the gates it passed


def gate_at(position: Position, cell: int, direction: int) -> Gate:
    """The top pieces that flank a step."""
    before = position.top(neighbour(cell, (direction + 5) % 6))
    after = position.top(neighbour(cell, (direction + 1) % 6))
    return min(before, after), max(before, after)


class Routes:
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
            gates = [gate_at(self._position, cell, direction)] if gated >> direction & 1 else []
            yield neighbour(cell, direction), gates

    def _slides(self, cell: int) -> Iterator[Step]:
        ring = self._position.ring(cell)
        return self._steps(cell, (flank_before(ring) | flank_after(ring)) & ~ring, ~slides(ring))

    def _climbs(self, cell: int, level: int, directions: int) -> Iterator[Step]:
        return self._steps(cell, directions, high_gates(self._position, cell, level))

    def _roam(self) -> Iterator[tuple[int, list[Gate], int]]:
        """Every cell that slides lead to, by the fewest gates and then the fewest slides."""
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
