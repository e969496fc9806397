"""Finds the few moves of the attacker that could still win when 2 or 3 plies are left.

`anchors` defines gaps and spare moves. A ply closes one gap at most, unless it moves the queen. So
with gaps to spare there is no win, provided that nothing else can happen:

1. The defender may be forced to close a gap. That is allowed for as one gap more, unless the
   defender is shown to keep a spare move.
2. The queen may slide. It then has two gaps at least, the cell that it left and the empty flank of
   its step, and cannot be thrown on the next ply. So a slide never loses within these plies,
   and a move that leaves the queen one cannot win.
3. The queen may be thrown: by the attacker at once, by the attacker with the last ply, or by a
   defender who has no other move. The first is always searched. The other two need a *pocket*, a
   cell near the queen that is nearly enclosed, and where there is one, more moves are searched.

For each condition, tests/search/cuts.tsv has a win that would be lost without it.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from hivecli.rules.grid import (
    COUNT,
    FULL_RING,
    GROUPS,
    WRAP,
    cell_at,
    direction_to,
    distance,
    first_neighbour,
    neighbour,
    slides,
)
from hivecli.rules.moves import (
    can_place_at,
    generate,
    movers,
    piece_moves,
    placeable,
    throwers,
)
from hivecli.rules.pieces import lowest
from hivecli.rules.position import PASS, Position, cell_of, make_move, piece_of
from hivecli.search.anchors import anchors_by, defenders, is_beyond, keeps_a_slide
from hivecli.search.finish import could_reach
from hivecli.search.pockets import possible_throwers

EVERY_MOVE: Final = -1

# What `_spare_move` gives, if not the cell of a lone anchor.
_NO_SPARE: Final = -1
_AFTER_OWN_MOVES: Final = -2
_AFTER_ANY_MOVE: Final = -3

_TWO_AWAY: Final = vec[i64](
    [cell_at(x, y) for x in range(-2, 3) for y in range(-2, 3) if distance(0, cell_at(x, y)) == 2]
)


def candidates(position: Position, plies: i64, out: vec[i64]) -> i64:
    """Fill a buffer with the only moves that could win, and count them. Or give EVERY_MOVE.

    The attacker is to move, has 2 or 3 plies, and has no move that wins on the spot.
    """
    side = position.side
    queen = position.cell[(side ^ 1) << 4]
    if queen < 0:
        # Its side has three pieces out at most. It is placed touching only those, and then rests.
        return 0
    if 6 - COUNT[position.ring(queen)] + 1 < plies:
        return EVERY_MOVE
    pocket = _fullest_pocket(position, side, queen) if plies == 3 else i64(0)
    lid = position.top(queen)
    if pocket >= 4 and lid >> 4 == side:
        # The attacker covers the queen, which cannot be thrown unless that piece leaves at once.
        count = _by_gaps(position, queen, plies, 0, out)
        if count == EVERY_MOVE or not movers(position, 0) >> lid & 1:
            return count
        return piece_moves(position, lid, 0, out, count)
    count = _by_gaps(position, queen, plies, pocket, out)
    if position.height[queen] > 1 or not _can_flee(position.ring(queen)):
        return count
    if count == EVERY_MOVE:
        count = generate(position, out)
    return _stopping_a_flight(position, queen, out, count)


def _can_flee(ring: i64) -> bool:
    """Whether an uncovered queen with this ring is surely not pinned, and has a slide."""
    return GROUPS[ring] == 1 and slides(ring) != 0


def _stopping_a_flight(position: Position, queen: i64, moves: vec[i64], count: i64) -> i64:
    """Keep the moves that throw or cover the queen, or may leave it no slide."""
    n: i64 = 0
    for index in range(count):
        move = moves[index]
        if move == PASS:
            continue
        origin, target = position.cell[piece_of(move)], cell_of(move)
        ring = position.ring(queen)
        # A climber opens no gap. But if its one step takes the last slide, this splits the ring.
        if origin >= 0 and distance(origin, queen) == 1:
            ring ^= 1 << direction_to(queen, origin)
        if distance(target, queen) == 1:
            ring |= 1 << direction_to(queen, target)
        moves[n] = move
        n += i64(origin == queen or target == queen or not _can_flee(ring))
    return n


def _by_gaps(position: Position, queen: i64, plies: i64, pocket: i64, out: vec[i64]) -> i64:
    """Fill a buffer with the moves that could win, going by the queen's gaps, as `candidates` does.

    `pocket` is the attacker's `_fullest_pocket`, or 0 if the last ply cannot be a throw.
    """
    side = position.side
    gaps = 6 - COUNT[position.ring(queen)]
    own_throwers: i64 = 0  # that could throw the queen with the last ply
    if plies == 3:
        own_throwers = position.placed & possible_throwers(position, side)
    # A queen that its own side can throw is free, so it slides instead if it has the room.
    may_be_cornered = (
        not keeps_a_slide(position.ring(queen)) and _fullest_pocket(position, side ^ 1, queen) > 4
    )
    if pocket > 4:
        return EVERY_MOVE
    throwing = throwers(position)
    needs_a_spare = may_be_cornered or gaps < plies
    spare: i64 = _NO_SPARE
    if needs_a_spare or gaps == plies:
        spare = _spare_move(position, queen, throwing)
    if needs_a_spare and spare == _NO_SPARE:
        return EVERY_MOVE
    if pocket == 4 or (needs_a_spare and spare >= 0):
        return _nearby_moves(position, queen, spare, own_throwers if pocket == 4 else i64(0), out)
    # With no ply to lose, the first must close a gap. With more gaps than plies, that is no use.
    closing = gaps + i64(spare < _NO_SPARE) == plies
    if own_throwers and not _has_pocket(position, queen):
        own_throwers = 0
    if not (closing or own_throwers or throwing):
        return 0
    return _collect(position, queen, closing, own_throwers, spare == _AFTER_OWN_MOVES, out)


def _nearby_moves(
    position: Position, queen: i64, anchor: i64, own_throwers: i64, out: vec[i64]
) -> i64:
    """List moves that land by the queen, a lone anchor or a thrower's pocket, and throws.

    Four pieces touch that pocket, so each of the next two plies would have to add one.
    """
    n: i64 = 0
    for index in range(generate(position, out)):
        move = out[index]
        target = cell_of(move)
        keep = piece_of(move) >> 4 != position.side or distance(target, queen) <= 1
        keep = keep or (anchor >= 0 and distance(target, anchor) <= 1)
        pieces = own_throwers
        while pieces and not keep:
            cell = position.cell[lowest(pieces)]
            pieces &= pieces - 1
            keep = distance(cell, queen) == 1 and distance(target, cell) <= 2
        out[n] = move
        n += i64(keep)
    return n


def _collect(
    position: Position, queen: i64, closing: bool, arriving: i64, every_throw: bool, out: vec[i64]
) -> i64:
    """List throws of the queen, moves that close a gap, and those that bring it a thrower."""
    side = position.side
    throwing = throwers(position)
    n: i64 = 0
    if closing:
        n = _closing_placements(position, queen, out)
    pieces = movers(position, throwing)
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        cell = position.cell[piece]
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
    if position.top(queen) >> 4 != position.side:
        return n  # a new piece may not touch the other colour
    gaps = FULL_RING ^ position.ring(queen)
    while gaps:
        gap = first_neighbour(queen, gaps)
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


def _fullest_pocket(position: Position, side: i64, queen: i64) -> i64:
    """The most other pieces that touch any one cell to which a side could throw the queen.

    With four, the attacker could throw it into an enclosed cell after two more plies. The defender
    loses by its own throw only with five. With 2 plies left, the cell must be enclosed after one.
    With 3, a queen with three gaps and no slide has a gap on each side of its thrower. Each must
    touch five other pieces, and the attacker's move adds to just one.

    Whether a pillbug or mosquito beside the queen is free to throw is not asked: that can change.
    """
    most: i64 = 0
    pieces = position.placed & possible_throwers(position, side)
    while pieces:
        cell = position.cell[lowest(pieces)]
        pieces &= pieces - 1
        if distance(cell, queen) != 1:
            continue
        for direction in range(i64(6)):
            target = neighbour(cell, direction)
            away = distance(target, queen)
            others = COUNT[position.ring(target)] - i64(away == 1)
            if others > most and _may_take_the_queen(position, target, away, side):
                most = others
    return most


def _may_take_the_queen(position: Position, cell: i64, away: i64, thrower_side: i64) -> bool:
    if thrower_side == position.side:
        return away == 2
    # The cell must be empty by then, and only the attacker has moved or thrown.
    height = position.height[cell]
    if height == 1 and away:
        return position.top(cell) >> 4 == position.side or throwers(position) != 0
    return height == 0


def _spare_move(position: Position, queen: i64, throwing: i64) -> i64:
    """Say after which of the attacker's moves the defender still has one that closes no gap.

    A piece lands in one cell, so of two anchors three steps apart, one is left.
    """
    anchors = position.scratch
    count: i64 = 0
    has_a_pair = False
    beyond_throws = throwing == 0
    pieces = defenders(position)
    while pieces:
        known = count
        count = anchors_by(position, lowest(pieces), queen, anchors, count)
        pieces &= pieces - 1
        for new in range(known, count):
            for old in range(known):
                has_a_pair = has_a_pair or distance(anchors[new], anchors[old]) >= 3
            beyond_throws = beyond_throws or is_beyond(position, throwing, anchors[new])
        if has_a_pair and beyond_throws:
            return _AFTER_ANY_MOVE
    if has_a_pair:
        return _AFTER_OWN_MOVES
    return anchors[0] if count else i64(_NO_SPARE)
