"""The prover: an exact AND/OR search for a forced win within a number of plies.

Every move of both sides is in the tree. Only these things cut it, and none can change an answer:

- An attacker needs one move that wins, and a defender one that escapes.
- `finish` decides the attacker's last ply, and finds a defender's win on the spot.
- `threats` rules out most of the defender's moves when 2 plies are left.
- `bounds` rules out most of the attacker's moves when 2 or 3 plies are left.
- `quiet` does so when 4 or 5 are left.
- `table` remembers positions.

Everything else only chooses which move to try first.

A third occurrence of a position is a draw under both rule sets, since the defender would claim it.
A quickest win visits no position twice, so the search counts nothing: it takes as drawn just the
positions that the game has already had twice. A draw only takes wins away, so a cut that shows that
there is none still holds, and a move that wins on the spot repeats nothing. That leaves `threats`,
which drops only moves that leave the mover's queen one gap. It is off while any position like that
is drawn.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import distance
from hivecli.rules.history import History, is_among
from hivecli.rules.moves import (
    gaps_around_queen,
    generate,
    is_legal,
    move_buffer,
    movers,
    piece_moves,
    placements,
    throwers,
)
from hivecli.rules.pieces import lowest
from hivecli.rules.position import DRAW, IN_PROGRESS, PASS, Position, cell_of, piece_of
from hivecli.search.bounds import EVERY_MOVE, candidates
from hivecli.search.budget import Budget
from hivecli.search.finish import (
    NO_MOVE,
    finishing_move,
    gaps_after,
    leaves_no_finish,
    winning_state,
)
from hivecli.search.order import Work
from hivecli.search.quiet import Plans
from hivecli.search.table import Table, fewest_to_win, key_of, most_without_a_win, zeros
from hivecli.search.threats import Threats

_MOVE_BITS: Final = 16
_MOVE_MASK: Final = 0xFFFF
_KILLERS: Final = 4  # for each side and number of plies; the attacker tries only the first
_SORTED_ATTACKS: Final = 12
_GAP_WEIGHT: Final = 1 << 30
_WORTH_CHOOSING: Final = 6  # plies, from which a defence is chosen by what it leaves the attacker
_NODES_WORTH_A_LONG_MEMORY: Final = 10_000


@final
class Search:
    """Proves or refutes forced wins from where a game stands, which it leaves as it is.

    To step along a line, use `push` and `pop`. After OutOfBudget it must be restarted.
    `plain` turns off every cut but the first.
    """

    def __init__(self, history: History, plies: i64, budget: Budget, plain: bool = False) -> None:
        self.history: Final = history.copy()  # it follows `push` and `pop`, and not the search
        self.position = history.position.copy()
        self.attacker: i64 = self.position.side
        self.nodes: i64 = 0
        self.budget = budget
        self._plain: Final = plain
        self._next_check: i64 = 0
        self._buffers: Final = [move_buffer() for _ in range(plies + 2)]
        self._spare: Final = move_buffer()
        self._table: Final = Table()
        self._work: Final = Work()
        self._plans: Final = Plans()
        self._threats: Final = Threats()
        # The moves that last settled a node, plus one so that zero is none.
        self._killers: Final = zeros(10)
        # How often each move has settled a node. It stays small until the search is worth more.
        self._merits = zeros(10)
        self._undo: Final[list[int]] = []
        self._drawn = vec[i64]()
        self._drawn_key: i64 = 0
        self._trusts_threats = True
        self._set_drawn(history.repeated())

    def restart(self, history: History, budget: Budget) -> None:
        """Go on to another position of the same game, keeping all that has been learned."""
        self.history.follow(history)
        self.position = history.position.copy()
        self.attacker, self.budget = self.position.side, budget
        self._undo.clear()
        self._set_drawn(history.repeated())
        self.nodes = self._next_check = 0
        for index in range(_WORTH_CHOOSING * 2 * _KILLERS, len(self._killers)):
            self._killers[index] = 0

    def _set_drawn(self, keys: list[int]) -> None:
        self._drawn = vec[i64]([key for key in keys])  # noqa: C416 (as mypyc needs it)
        # A position's key is the xor of its pieces', so the keys of a shuffle would cancel out.
        self._drawn_key = 0
        self._trusts_threats = not (self._plain or (keys and self.history.repeated(most_gaps=1)))
        if keys:
            self._drawn_key = hash(frozenset(keys)) & (1 << 62) - 1

    def push(self, move: i64) -> None:
        """Play a move, which counts towards repetition as the game's own do."""
        self._undo.append(self.position.push(move))
        self.history.push(move)
        self._set_drawn(self.history.repeated())

    def pop(self) -> None:
        self.position.pop(self.history.pop(), self._undo.pop())
        self._set_drawn(self.history.repeated())

    def has_repeated(self) -> bool:
        """Whether the move that was last pushed drew by repetition."""
        return bool(self._undo) and self.history.occurrences >= 3

    def state(self) -> i64:
        """The state of the position, in which a pushed move may have drawn by repetition."""
        return DRAW if self.has_repeated() else self.position.state()

    def fails_by_repetition(self, move: i64, plies: i64) -> bool:
        """Whether a move that does not keep the win would do so if repetition were no draw."""
        if not len(self._drawn):
            return False
        self._set_drawn([])
        won = self.keeps_win(move, plies)
        self._set_drawn(self.history.repeated())
        return won

    def make_room(self, plies: i64) -> None:
        """Allow searches that are deeper than the one it was made for."""
        while len(self._buffers) < plies + 2:
            self._buffers.append(move_buffer())

    def _visit(self) -> None:
        self.nodes += 1
        if self.nodes >= self._next_check:
            self._next_check = self.budget.check(self.nodes)
            if self.nodes > _NODES_WORTH_A_LONG_MEMORY and len(self._merits) < 1 << _MOVE_BITS:
                self._merits = zeros(_MOVE_BITS)

    def has_win(self, plies: i64) -> bool:
        """Whether the side to move, which becomes the attacker, can force a win within `plies`."""
        self.attacker = self.position.side
        return self._attack(plies)

    def keeps_win(self, move: i64, plies: i64) -> bool:
        """Whether this move, by either side, leaves a win within `plies`, itself included."""
        position = self.position
        self._visit()
        undo = position.push(move)
        state = position.state()
        if state != IN_PROGRESS:
            won = state == winning_state(self.attacker)
        elif plies <= 1 or (len(self._drawn) > 0 and is_among(position, self._drawn)):
            won = False
        elif position.side == self.attacker:
            won = self._attack(plies - 1)
        else:
            won = self.escape(plies - 1) == NO_MOVE
        position.pop(move, undo)
        return won

    def _attack(self, plies: i64) -> bool:
        position = self.position
        if self._plain:
            return self._try_attacks(plies, generate(position, self._buffers[plies]))
        if finishing_move(position, self._spare) != NO_MOVE:
            return True
        if plies == 1:
            return False
        count: i64 = EVERY_MOVE
        if plies <= 3:
            count = candidates(position, plies, self._buffers[plies])
            if count != EVERY_MOVE:
                return self._any_wins(plies, count)
        key = key_of(position) ^ self._drawn_key
        known = self._table.known(key)
        if fewest_to_win(known) <= plies:
            return True
        if most_without_a_win(known) >= plies:
            return False
        # Most defences lose sooner than the best one, and a shorter search is far cheaper.
        won = (plies >= 5 and self._attack(plies - 2)) or self._killer_wins(plies)
        won = won or self._try_attacks(plies, self._attacks(plies))
        self._table.learn(key, plies, won)
        return won

    def _attacks(self, plies: i64) -> i64:
        moves = self._buffers[plies]
        count = generate(self.position, moves)
        if 4 <= plies <= 5:
            return self._plans.unanswered(self.position, moves, count)
        return count

    def _first_killer(self, plies: i64) -> i64:
        return (plies << 1 | self.attacker) * _KILLERS

    def _killer_wins(self, plies: i64) -> bool:
        killer = self._killers[self._first_killer(plies)] - 1
        return (
            killer != NO_MOVE and is_legal(self.position, killer) and self.keeps_win(killer, plies)
        )

    def _any_wins(self, plies: i64, count: i64) -> bool:
        moves = self._buffers[plies]
        killer = self._killers[self._first_killer(plies)] - 1
        for index in range(1, count):
            if moves[index] == killer:
                moves[index], moves[0] = moves[0], killer
        for index in range(count):
            if self.keeps_win(moves[index], plies):
                self._remember(moves[index], plies)
                return True
        return False

    def _try_attacks(self, plies: i64, count: i64) -> bool:
        moves = self._buffers[plies]
        self._score(moves, count, plies, 1)
        for index in range(count):
            # If the first few fail then all probably will, and their order no longer matters.
            if index < _SORTED_ATTACKS:
                _bring_best(moves, index, count)
            move = moves[index] & _MOVE_MASK
            if self.keeps_win(move, plies):
                self._remember(move, plies)
                return True
        return False

    def defences_in_order(self) -> list[int]:
        """The legal moves: each piece's, then the placements."""
        moves = self._spare
        count = generate(self.position, moves)
        placed = placements(self.position, self._buffers[0], 0)
        return [int(moves[(index + placed) % count]) for index in range(count)]

    def escape(self, plies: i64) -> i64:
        """A move by the defender after which there is no win within `plies`, or NO_MOVE."""
        position = self.position
        if plies >= 3 and not self._plain:
            move = finishing_move(position, self._spare)
            if move != NO_MOVE:
                return move
        move = self._killer_escape(plies) if plies < _WORTH_CHOOSING else i64(NO_MOVE)
        if move == NO_MOVE:
            move = self._escape_soon(plies) if plies <= 2 else self.escape_but(NO_MOVE, plies)
            if move != NO_MOVE:
                self._remember(move, plies)
        return move

    def _escapes(self, move: i64, plies: i64) -> bool:
        if plies <= 2 and not self._plain and leaves_no_finish(self.position, move):
            return True
        return not self.keeps_win(move, plies)

    def _killer_escape(self, plies: i64) -> i64:
        position, killers = self.position, self._killers
        first = self._first_killer(plies)
        # The fewer gaps a defence leaves, the less `bounds` cuts below it. With one, nothing.
        is_pressed = plies >= 4 and gaps_around_queen(position, position.side) <= 1
        for index in range(first, first + min(plies, i64(_KILLERS))):
            move = killers[index] - 1
            if move == NO_MOVE or (is_pressed and gaps_after(position, move, position.side) <= 1):
                continue
            if is_legal(position, move) and self._escapes(move, plies):
                killers[index] = killers[first]
                killers[first] = move + 1
                return move
        return NO_MOVE

    def _score_by_work(self, moves: vec[i64], count: i64, plies: i64) -> None:
        position = self.position
        if moves[0] == PASS:
            return
        self._work.survey(position)
        for index in range(count):
            move = moves[index]
            work = self._work.after(position, move)
            merit = min(self._merits[self._merit_slot(move, plies)], i64(8))
            moves[index] = ((1 << 30) - work * (16 - merit)) << _MOVE_BITS | move

    def _escape_soon(self, plies: i64) -> i64:
        """Find an escape piece by piece. Near the leaves, generating all moves would cost more."""
        position, threats = self.position, self._threats
        moves = self._buffers[plies]
        is_threatened = plies == 2 and self._trusts_threats and threats.find(position)
        throwing = throwers(position)
        pieces = movers(position, throwing)
        may_pass = not is_threatened
        while True:
            count: i64 = 0
            if pieces:
                if not is_threatened or threats.may_parry_with(position, lowest(pieces)):
                    count = piece_moves(position, lowest(pieces), throwing, moves, 0)
            elif not is_threatened or threats.may_parry_by_placing():
                count = placements(position, moves, 0)
            if is_threatened:
                count = threats.parries(position, moves, count)
            for index in range(count):
                may_pass = False
                if self._escapes(moves[index], plies):
                    return moves[index]
            if not pieces:
                break
            pieces &= pieces - 1
        if may_pass and not self.keeps_win(PASS, plies):
            return PASS
        return NO_MOVE

    def escape_but(self, known: i64, plies: i64) -> i64:
        """Find an escape as `escape` does, but skip one move that is known to fail."""
        moves = self._buffers[plies]
        count = generate(self.position, moves)
        if plies >= _WORTH_CHOOSING:
            self._score_by_work(moves, count, plies)
        else:
            self._score(moves, count, plies, -1)
        for index in range(count):
            _bring_best(moves, index, count)
            move = moves[index] & _MOVE_MASK
            if move != known and not self.keeps_win(move, plies):
                return move
        return NO_MOVE

    def _remember(self, move: i64, plies: i64) -> None:
        if move == PASS:
            return
        killers = self._killers
        first = self._first_killer(plies)
        for index in range(first + _KILLERS - 1, first, -1):
            killers[index] = killers[index - 1]
        killers[first] = move + 1
        self._merits[self._merit_slot(move, plies)] += 1

    def _merit_slot(self, move: i64, plies: i64) -> i64:
        return (move | (plies >> 1 & 1) << 15) & (len(self._merits) - 1)

    def _score(self, moves: vec[i64], count: i64, plies: i64, sign: i64) -> None:
        """Score each move: the attacker likes to close the queen's gaps, the defender to open."""
        position = self.position
        if not count or moves[0] == PASS:
            return
        for index in range(count):
            move = moves[index]
            filled = _gaps_closed(position, move, self.attacker ^ 1)
            weight = i64(4) if sign > 0 else i64(_GAP_WEIGHT)
            score = (1 + sign * filled) * weight + self._merits[self._merit_slot(move, plies)]
            moves[index] = score << _MOVE_BITS | move


def _gaps_closed(position: Position, move: i64, side: i64) -> i64:
    """Count roughly, for ordering, the gaps that a move closes by a side's queen: 1, 0 or -1."""
    queen = position.cell[side << 4]
    if queen < 0:
        return 0
    origin, target = position.cell[piece_of(move)], cell_of(move)
    closed = i64(distance(target, queen) == 1 and position.height[target] == 0)
    if origin >= 0 and position.height[origin] == 1 and distance(origin, queen) <= 1:
        closed -= 1
    return closed


def _bring_best(moves: vec[i64], index: i64, count: i64) -> None:
    best = index
    for other in range(index + 1, count):
        if moves[other] > moves[best]:
            best = other
    moves[index], moves[best] = moves[best], moves[index]
