"""The prover: an exact AND/OR search for a forced win within a number of plies.

Every move of both sides is in the tree. Only three things cut it, and none can change an answer:

- An attacker needs one move that wins, and a defender one that escapes.
- `finish.finishing_move` decides the attacker's last ply.
- A table remembers positions. A win within n plies is one within more, and no win within n is
  none within fewer. Repetition is ignored, so the answer does not depend on the path.

Everything else only chooses which move to try first.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from hivecli.rules.grid import distance
from hivecli.rules.moves import (
    generate,
    is_legal,
    may_be_held_back,
    move_buffer,
    movers,
    piece_moves,
    placements,
    throwers,
)
from hivecli.rules.pieces import lowest
from hivecli.rules.position import IN_PROGRESS, PASS, Position, cell_of, piece_key, piece_of
from hivecli.search.budget import Budget
from hivecli.search.finish import NO_MOVE, finishing_move, winning_state

_MOVE_BITS: Final = 16
_MOVE_MASK: Final = 0xFFFF
_MOST_TABLE_BITS: Final = 20  # entries of 16 bytes
_KILLERS: Final = 4  # slots a ply, of which the defender uses three
_ZEROS: Final = vec[i64]([0 for _ in range(1024)])


def _zeros(bits: i64) -> vec[i64]:
    table = _ZEROS[:]
    while len(table) < 1 << bits:
        table = extend(table, table[:])
    return table


@final
class Search:
    """The attacker is the side to move on the board given. OutOfBudget leaves it unusable."""

    def __init__(self, position: Position, plies: i64, budget: Budget) -> None:
        self.position: Final = position.copy()
        self.attacker: Final = position.side
        self.nodes: i64 = 0
        self._goal: Final = winning_state(position.side)
        self._budget: Final = budget
        self._next_check: i64 = 0
        self._buffers: Final = [move_buffer() for _ in range(plies + 1)]
        self._spare: Final = move_buffer()
        # By plies left: the moves that last settled a node, plus one so that zero is none.
        self._killers: Final = _ZEROS[:]
        self._bits: i64 = 9
        # Pairs: a position's key, then the fewest plies known to win << 8 | the most known not to.
        self._table = _ZEROS[:]
        # How often each move has settled a node. It stays small until the search is worth more.
        self._history = _ZEROS[:]

    def _visit(self) -> None:
        self.nodes += 1
        if self.nodes >= self._next_check:
            self._next_check = self._budget.check(self.nodes)
            if self._bits < _MOST_TABLE_BITS and self.nodes >> self._bits > 16:
                self._grow()

    def _grow(self) -> None:
        """Most searches are small, so the tables start small. Forgetting is always safe."""
        self._bits = min(self._bits + 4, i64(_MOST_TABLE_BITS))
        self._table = _zeros(self._bits + 1)
        if len(self._history) < 1 << _MOVE_BITS:
            self._history = _zeros(_MOVE_BITS)

    def keeps_win(self, move: i64, plies: i64) -> bool:
        """Whether this move, by either side, leaves a win within `plies`, itself included."""
        position = self.position
        self._visit()
        undo = position.push(move)
        state = position.state()
        if state != IN_PROGRESS:
            won = state == self._goal
        elif plies <= 1:
            won = False
        elif position.side == self.attacker:
            won = self._attack(plies - 1)
        else:
            won = self.escape(plies - 1) == NO_MOVE
        position.pop(move, undo)
        return won

    def _attack(self, plies: i64) -> bool:
        position = self.position
        if finishing_move(position, self._spare) != NO_MOVE:
            return True
        if plies == 1:
            return False
        key = position.key
        if may_be_held_back(position):
            key ^= piece_key(position.last, position.cell[position.last], 7)
        check = i64(key >> 1)
        slot = check >> (63 - self._bits) << 1
        table = self._table
        known: i64 = 0xFF00
        if table[slot] == check and table[slot + 1]:
            known = table[slot + 1]
        if known >> 8 <= plies:
            return True
        if known & 0xFF >= plies:
            return False
        # Most defences lose sooner than the best one, and a shorter search is far cheaper.
        won = (plies >= 5 and self._attack(plies - 2)) or self._try_attacks(plies)
        table[slot] = check
        if won:
            table[slot + 1] = plies << 8 | known & 0xFF
        else:
            table[slot + 1] = known & 0xFF00 | plies
        return won

    def _try_attacks(self, plies: i64) -> bool:
        position = self.position
        killer = self._killers[plies * _KILLERS] - 1
        if killer != NO_MOVE and is_legal(position, killer) and self.keeps_win(killer, plies):
            return True
        moves = self._buffers[plies]
        count = generate(position, moves)
        self._score(moves, count, plies, 1)
        for index in range(count):
            # If the first few fail then all probably will, and their order no longer matters.
            if index < 12:
                _bring_best(moves, index, count)
            move = moves[index] & _MOVE_MASK
            if move != killer and self.keeps_win(move, plies):
                self._remember(move, plies)
                return True
        return False

    def escape(self, plies: i64) -> i64:
        """A move by the defender after which there is no win within `plies`, or NO_MOVE."""
        position = self.position
        killers = self._killers
        first = plies * _KILLERS
        tried = killers[first] - 1, killers[first + 1] - 1, killers[first + 2] - 1
        for index in range(first, first + 3):
            move = killers[index] - 1
            if move != NO_MOVE and is_legal(position, move) and not self.keeps_win(move, plies):
                killers[index] = killers[first]
                killers[first] = move + 1
                return move
        move = self._escape_soon(plies) if plies <= 2 else self._escape_later(plies, tried)
        if move != NO_MOVE:
            self._remember(move, plies)
        return move

    def _escape_soon(self, plies: i64) -> i64:
        """Near the leaves, generating all the moves would cost more than trying a few."""
        position = self.position
        moves = self._buffers[plies]
        throwing = throwers(position)
        pieces = movers(position, throwing)
        stuck = True
        while True:
            if pieces:
                count = piece_moves(position, lowest(pieces), throwing, moves, 0)
            else:
                count = placements(position, moves, 0)
            for index in range(count):
                stuck = False
                if not self.keeps_win(moves[index], plies):
                    return moves[index]
            if not pieces:
                break
            pieces &= pieces - 1
        if stuck and not self.keeps_win(PASS, plies):
            return PASS
        return NO_MOVE

    def _escape_later(self, plies: i64, tried: tuple[i64, i64, i64]) -> i64:
        moves = self._buffers[plies]
        count = generate(self.position, moves)
        self._score(moves, count, plies, -1)
        for index in range(count):
            _bring_best(moves, index, count)
            move = moves[index] & _MOVE_MASK
            is_new = move != tried[0] and move != tried[1] and move != tried[2]
            if is_new and not self.keeps_win(move, plies):
                return move
        return NO_MOVE

    def _remember(self, move: i64, plies: i64) -> None:
        if move == PASS:
            return
        killers = self._killers
        first = plies * _KILLERS
        killers[first + 2] = killers[first + 1]
        killers[first + 1] = killers[first]
        killers[first] = move + 1
        self._history[self._history_slot(move, plies)] += 1

    def _history_slot(self, move: i64, plies: i64) -> i64:
        return (move | (plies >> 1 & 1) << 15) & (len(self._history) - 1)

    def _score(self, moves: vec[i64], count: i64, plies: i64, sign: i64) -> None:
        """Put a score above each move: the attacker likes to fill the queen's cells, and the
        defender to empty them."""
        position = self.position
        queen = position.cell[(self.attacker ^ 1) << 4]
        if queen < 0 or moves[0] == PASS:
            return
        for index in range(count):
            move = moves[index]
            origin, target = position.cell[piece_of(move)], cell_of(move)
            filled = i64(distance(target, queen) == 1 and position.height[target] == 0)
            if origin >= 0 and position.height[origin] == 1 and distance(origin, queen) <= 1:
                filled -= 1
            score = (1 + sign * filled) * 4 + self._history[self._history_slot(move, plies)]
            moves[index] = score << _MOVE_BITS | move


def _bring_best(moves: vec[i64], index: i64, count: i64) -> None:
    best = index
    for other in range(index + 1, count):
        if moves[other] > moves[best]:
            best = other
    moves[index], moves[best] = moves[best], moves[index]
