"""Which of the attacker's moves could still win when 2 or 3 plies are left. Most cannot.

The *gaps* are the empty cells around the defender's queen. A ply closes one at most, unless it
moves the queen. So with gaps to spare there is no win, provided that nothing else can happen:

1. The defender may be forced to close a gap. That is allowed for as one gap more, unless the
   defender is shown to keep a *spare move*, which closes none.
2. The queen may slide. It then has two gaps at least, the cell that it left and the empty flank of
   its step, and cannot be thrown on the next ply. So a slide never loses within these plies.
3. The queen may be thrown: by the attacker at once, by the attacker with the last ply, or by a
   defender who has no other move. The first is always searched. The other two need a *pocket*, a
   cell near the queen that is nearly enclosed, and where there is one the bound gives way.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import COUNT, FULL_RING, GROUPS, WRAP, cell_at, distance, neighbour
from hivecli.rules.moves import (
    can_place_at,
    movers,
    piece_moves,
    placeable,
    throwers,
)
from hivecli.rules.pieces import (
    ANT,
    BEETLE,
    BUG,
    MOSQUITO_SLOT,
    PILLBUG,
    PILLBUG_SLOT,
    WITH_PILLBUG,
    lowest,
)
from hivecli.rules.position import FILLED, WHITE_RING, Position, cell_of, make_move
from hivecli.search.finish import could_reach

EVERY_MOVE: Final = -1

_THROWERS: Final = 1 << MOSQUITO_SLOT | 1 << PILLBUG_SLOT
_ONE_STEPPERS: Final = 1 << ANT | 1 << BEETLE | 1 << PILLBUG
_TWO_AWAY: Final = vec[i64](
    [cell_at(x, y) for x in range(-2, 3) for y in range(-2, 3) if distance(0, cell_at(x, y)) == 2]
)


def candidates(position: Position, plies: i64, out: vec[i64]) -> i64:
    """Fill a buffer with the only moves that could win, and count them. Or give EVERY_MOVE.

    The attacker is to move, has 2 or 3 plies, and has no move that wins on the spot.
    """
    defender = position.side ^ 1
    queen = position.cell[defender << 4]
    if queen < 0:
        # Its side has three pieces out at most. It is placed touching only those, and then rests.
        return 0
    gaps = 6 - COUNT[position.ring(queen)]
    if gaps + 1 < plies:
        return EVERY_MOVE
    may_throw = position.game_type & WITH_PILLBUG != 0
    if may_throw and plies == 3 and _has_pocket_beside_a_thrower(position, position.side, queen):
        return EVERY_MOVE
    needs_a_spare = may_throw and _has_pocket_beside_a_thrower(position, defender, queen)
    has_a_spare = (needs_a_spare or gaps <= plies) and _keeps_a_spare_move(position, queen)
    to_close = gaps + i64(has_a_spare)
    if to_close < plies or (needs_a_spare and not has_a_spare):
        return EVERY_MOVE
    # With no ply to lose, the first must close a gap. With more gaps than plies, that is no use.
    closing = to_close == plies
    arriving: i64 = 0  # pieces that could throw the queen with the last ply, once they touch it
    own_throwers = position.placed & _THROWERS << (position.side << 4)
    if may_throw and plies == 3 and own_throwers and _has_pocket(position, queen):
        arriving = own_throwers
    return _collect(position, queen, closing, arriving, has_a_spare, out)


def _collect(
    position: Position, queen: i64, closing: bool, arriving: i64, every_throw: bool, out: vec[i64]
) -> i64:
    side = position.side
    throwing = throwers(position)
    if not (closing or arriving or throwing):
        return 0
    n: i64 = 0
    if closing:
        n = _closing_placements(position, queen, out)
    pieces = movers(position, throwing)
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        cell = position.cell[piece]
        # A spare move is proved only against moves of the attacker's own pieces.
        if piece >> 4 != side and (every_throw or cell == queen):
            n = piece_moves(position, piece, throwing, out, n)
            continue
        # A neighbour that leaves opens a gap for the one that it closes.
        closes = closing and (position.height[cell] > 1 or distance(cell, queen) > 1)
        arrives = arriving >> piece & 1 != 0
        if (closes or arrives) and could_reach(position, piece, throwing, queen, 1):
            end = piece_moves(position, piece, throwing, out, n)
            for index in range(n, end):
                target = cell_of(out[index])
                out[n] = out[index]
                n += i64(distance(target, queen) == 1 and position.height[target] == 0)
    return n


def _closing_placements(position: Position, queen: i64, out: vec[i64]) -> i64:
    n: i64 = 0
    if position.top(queen) >> 4 != position.side and position.placed_by_side():
        return n  # a new piece may not touch the other colour
    gaps = FULL_RING ^ position.ring(queen)
    while gaps:
        gap = neighbour(queen, lowest(gaps))
        gaps &= gaps - 1
        slots = placeable(position) if can_place_at(position, gap) else i64(0)
        while slots:
            out[n] = make_move(position.side << 4 | lowest(slots), gap)
            n += 1
            slots &= slots - 1
    return n


def _has_pocket(position: Position, queen: i64) -> bool:
    """Whether a throw with the last ply could end in an enclosed cell.

    That cell is two steps from the queen, since the queen leaves a gap beside any nearer one. The
    two plies before add two neighbours to it at most. It may be filled now, and left by then.
    """
    for step in _TWO_AWAY:
        if COUNT[position.ring((queen + step) & WRAP)] >= 4:
            return True
    return False


def _has_pocket_beside_a_thrower(position: Position, side: i64, queen: i64) -> bool:
    """Whether a side's pillbug or mosquito touches the queen, and a cell that four others touch.

    The attacker's could then throw the queen into an enclosed cell after two more plies, and the
    defender's into one with a single gap after one more. Whether the piece is free to throw, or is
    covered, is not asked, because that can change.
    """
    pieces = position.placed & _THROWERS << (side << 4)
    while pieces:
        cell = position.cell[lowest(pieces)]
        pieces &= pieces - 1
        if distance(cell, queen) != 1:
            continue
        for direction in range(i64(6)):
            target = neighbour(cell, direction)
            others = COUNT[position.ring(target)] - i64(distance(target, queen) == 1)
            if others >= 4 and target != queen and _may_be_empty(position, target, side):
                return True
    return False


def _may_be_empty(position: Position, cell: i64, thrower_side: i64) -> bool:
    """By the time of a throw. Before the defender's, only the attacker has moved or thrown."""
    height = position.height[cell]
    if thrower_side == position.side or height == 0:
        return True
    return height == 1 and (position.top(cell) >> 4 == position.side or throwers(position) != 0)


def _keeps_a_spare_move(position: Position, queen: i64) -> bool:
    """Whether the defender has a move that closes no gap, after any move of an attacker's piece.

    An *anchor* is a cell that gives the defender such a move for as long as no piece lands on it or
    beside it. A piece lands in one cell, so of two anchors three steps apart, one is left:

    - A cell where the defender may place a piece, away from the queen. A piece that leaves cannot
      spoil it, since a cell that touched an attacker's piece would be no such cell.
    - An ant, beetle or pillbug with one neighbour, or two that touch each other. It keeps one, is
      never pinned, and has two slides. If it touches the queen, it opens a gap for any that it
      closes. If not, the ends of its slides are too far apart for both to touch the queen.
    - A climber on any stack but the queen's, while too few others are up to form a gate. Four of
      the six cells that it can step to are not beside the queen, or it starts beside it and can
      step away.
    """
    defender = position.side ^ 1
    can_place = position.hand >> (defender << 4) & 0xFFFF != 0
    barred = FILLED | FULL_RING << WHITE_RING << 6 * position.side
    anchors = position.scratch
    count: i64 = 0
    pieces = position.uncovered & 0xFFFF << (defender << 4)
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        cell = position.cell[piece]
        known = count
        if _is_an_anchor(position, piece, cell, queen):
            anchors[count] = cell
            count += 1
        empty = FULL_RING ^ position.ring(cell) if can_place and cell != queen else i64(0)
        while empty:
            beside = neighbour(cell, lowest(empty))
            empty &= empty - 1
            anchors[count] = beside
            count += i64(position.near[beside] & barred == 0 and distance(beside, queen) > 1)
        for new in range(known, count):
            for old in range(known):
                if distance(anchors[new], anchors[old]) >= 3:
                    return True
    return False


def _is_an_anchor(position: Position, piece: i64, cell: i64, queen: i64) -> bool:
    if position.height[cell] > 1:
        return cell != queen and position.climbers <= 2
    ring = position.ring(cell)
    return _ONE_STEPPERS >> BUG[piece] & 1 != 0 and COUNT[ring] <= 2 and GROUPS[ring] == 1
