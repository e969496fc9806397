"""Plain, slow versions of the rules and the prover, to check the real ones against.

In tests/, `python -m support.oracle SHALLOW DEEP` compares the provers on that many positions from
games, on as many that end in a shuffle, and on ten times as many composed ones.
"""

import random
import sys
from collections import Counter
from itertools import count, islice, product

from hivecli.rules.history import History
from hivecli.rules.moves import all_moves, count_moves
from hivecli.rules.pieces import PIECE_NAMES, army, members
from hivecli.rules.position import IN_PROGRESS, PASS, WHITE_WINS, cell_of, make_move, piece_of
from hivecli.rules.setup import Setup, impossibility
from hivecli.search.budget import Budget
from hivecli.search.prover import Search
from hivecli.search.solve import holds, wins
from support import random_table

AROUND = [(1, 0), (0, -1), (-1, -1), (-1, 0), (0, 1), (1, 1)]


def around(spot):
    return [(spot[0] + dx, spot[1] + dy) for dx, dy in AROUND]


def connected(piles):
    reached = [next(iter(piles))]
    for spot in reached:
        reached += [other for other in around(spot) if other in piles and other not in reached]
    return len(reached) == len(piles)


def can_step(piles, start, end, level):
    """`piles` lacks the mover, which starts with `level` pieces under it."""
    flanks = [len(piles.get(spot, ())) for spot in set(around(start)) & set(around(end))]
    top = max(level, len(piles.get(end, ())))
    return sum(map(bool, flanks)) == 1 if top == 0 else min(flanks) <= top


def steps(piles, spot, up):
    level = len(piles.get(spot, ()))
    return [
        end for end in around(spot) if (end in piles) == up and can_step(piles, spot, end, level)
    ]


def destinations(piles, start, bug):
    if bug in "QP":
        return steps(piles, start, False)
    if bug == "B":
        return steps(piles, start, False) + steps(piles, start, True)
    if bug == "L":
        twos = [two for one in steps(piles, start, True) for two in steps(piles, one, True)]
        return [end for two in twos for end in steps(piles, two, False)]
    if bug == "S":
        paths = [[start]]
        for _ in range(3):
            paths = [[*p, end] for p in paths for end in steps(piles, p[-1], False) if end not in p]
        return [path[-1] for path in paths]
    if bug == "A":
        reached = [start]
        for spot in reached:
            reached += [end for end in steps(piles, spot, False) if end not in reached]
        return reached
    lines = ([(start[0] + dx * n, start[1] + dy * n) for n in range(1, 30)] for dx, dy in AROUND)
    return [next(spot for spot in line if spot not in piles) for line in lines if line[0] in piles]


def powers(piles, spot):
    bug = piles[spot][-1][1]
    if bug != "M":
        return {bug}
    if len(piles[spot]) > 1:
        return {"B"}
    return {piles[other][-1][1] for other in around(spot) if other in piles} - {"M"}


def legal_moves(table):
    """Each (piece, spot), under standard rules, once both sides have placed a piece."""
    board, side = table.position, "wb"[table.position.side]
    piles = {
        (table.x[top], table.y[top]): [PIECE_NAMES[piece] for piece in board.pile(board.cell[top])]
        for top in members(board.uncovered)
    }
    own = [name for pile in piles.values() for name in pile if name[0] == side]
    hand = [PIECE_NAMES[piece] for piece in members(board.hand) if piece >> 4 == board.side]
    offered = {min(other for other in hand if other[1] == name[1]) for name in hand}
    if side + "Q" in hand and len(own) == 3:
        offered = {side + "Q"}
    edge = {spot for filled in piles for spot in around(filled)} - set(piles)
    cells = [s for s in edge if {piles[n][-1][0] for n in around(s) if n in piles} == {side}]
    moves = {(name, spot) for name in offered for spot in cells}
    last = PIECE_NAMES[board.last] if board.last >= 0 else None
    for start, pile in piles.items():
        name = pile[-1]
        lifted = {spot: rest for spot, rest in (piles | {start: pile[:-1]}).items() if rest}
        if side + "Q" in hand or name == last or not connected(lifted):
            continue
        bugs = powers(piles, start) if name[0] == side else ()
        ends = [end for bug in bugs for end in destinations(lifted, start, bug)]
        for spot in steps(lifted, start, True) if len(pile) == 1 else ():
            thrower = piles[spot][-1]
            if thrower[0] == side and thrower != last and "P" in powers(piles, spot):
                ends += steps(lifted, spot, False)
        moves |= {(name, end) for end in ends if end != start}
    return moves


def won_after(table, move, attacker, plies):
    """Whether a move leaves the attacker a win. Every position on the way is counted."""
    board = table.position
    table.push(move)
    if board.state() != IN_PROGRESS or plies == 1 or table.occurrences >= 3:
        won = board.state() == WHITE_WINS >> attacker
    elif board.side == attacker:  # the short wins first, since they are quick to find
        tries = product(range(1, plies), all_moves(board))
        won = any(won_after(table, reply, attacker, left) for left, reply in tries)
    else:
        won = all(won_after(table, reply, attacker, plies - 1) for reply in all_moves(board))
    table.pop()
    return won


def winning_moves(table, plies):
    """Each winning first move, with the fewest plies it needs. Nothing is pruned or remembered."""
    board, winners = table.position, {}
    for move, length in product(all_moves(board), range(1, plies + 1)):
        if move not in winners and won_after(table, move, board.side, length):
            winners[move] = length
    return winners


def _smother(table, rng):
    """White plays to leave Black few moves, which is how a side comes to surround its own queen."""
    board = table.position

    def freedom(move):
        undo = board.push(move)
        moves = count_moves(board) + 99 * board.state()
        crowd = board.ring(board.cell[16]).bit_count() if board.cell[16] >= 0 else 0
        board.pop(move, undo)
        return moves - 1.5 * crowd + 2 * rng.random()

    while len(table.moves) < 70 and (moves := table.legal_moves()):
        table.push(rng.choice(moves) if board.side else min(moves, key=freedom))


def positions(first_seed=0):
    """Tables near the end of seeded games, without end."""
    for seed in count(first_seed):
        game_type = (7, 5, 7, 4, 0)[seed % 5]
        table = random_table(seed, 120 if seed % 2 else 6, game_type)
        if not seed % 2:
            _smother(table, random.Random(seed))
        if table.state() != IN_PROGRESS:
            for _ in range(6):
                table.pop()
                yield table.copy()


def composed(first_seed, few_moves=False):
    """Seeded set-ups, without end: crowded queens, throwers, stacks, rests and short hands."""
    for seed in count(first_seed):
        rng = random.Random(seed)
        game_type = rng.choice([7, 7, 5, 4, 0])
        pieces = [piece for piece in members(army(game_type)) if piece & 15]
        pieces.sort(key=lambda piece: rng.random() - 0.5 * (PIECE_NAMES[piece][1] in "MP"))
        size = rng.randrange(5, 13 if few_moves else 21)
        order = rng.sample([0, 16], 2) + pieces[:size]
        order.insert(rng.randrange(1, len(order)), order.pop(1))
        spots, placed = [(0, 0)], [(order[0], 0, 0)]
        for piece in order[1:]:
            near = around(rng.choice([spots[0], *spots[-3:], *spots]))
            free = [spot for spot in near if spot not in spots]
            climbs = PIECE_NAMES[piece][1] in "BM" and rng.random() < 0.3
            if free and not climbs:
                spots.append(rng.choice(free))
            placed.append((piece, *(rng.choice(spots) if climbs or not free else spots[-1])))
        kept = rng.choice([0, 0, 1] if few_moves else [0, 2, 99])
        absent = sum(1 << piece for piece in pieces[size + kept :])
        setup = Setup(game_type, placed, rng.randrange(2), rng.choice([-1, *order]), absent)
        if not impossibility(setup):
            table = History(setup, False)
            if table.state() == IN_PROGRESS:
                yield table


def _there_and_back(table, rng, depth, firsts=()):
    """Each side moves, and moves back, with such a shuffle in between if `depth` is over 1.

    Returns whether that could be done. The first move is one of `firsts`, if there are any.
    """
    board, start = table.position, len(table.moves)

    def plays(move):
        return table.allows(move) and not table.push(move) and table.state() == IN_PROGRESS

    for _ in range(12):
        backs = []
        for choice in (firsts, ()):
            move = rng.choice(choice or table.legal_moves())
            origin = 0 if move == PASS else board.cell[piece_of(move)]
            if origin < 0 or not plays(move):
                break
            backs.append(move if move == PASS else make_move(piece_of(move), origin))
        else:
            if (depth == 1 or _there_and_back(table, rng, depth - 1)) and all(map(plays, backs)):
                return True
        table.rewind(start)
    return False


def shuffled(first_seed, plies):
    """Seeded games, without end, in which a side that has a win shuffles along the way to it."""
    for seed, start in enumerate(composed(first_seed, few_moves=True), first_seed):
        rng = random.Random(seed)
        keys = [win.move for win in wins(Search(start, plies, Budget()), plies) if win.plies > 1]
        for _ in range(4 if keys else 0):
            table = History(start.setup, rng.random() < 0.3)
            rounds = range(rng.choice([1, 1, 2]))
            if all(_there_and_back(table, rng, rng.choice([1, 2, 2, 3]), keys) for _ in rounds):
                table.rewind(len(table.moves) - rng.choice([0, 0, 0, 1, 2]))
                yield table


def compare_shuffles(tables, plies):
    """Asserts that the provers agree on wins and defences, and counts where a draw decided."""
    met = Counter()
    for index, table in enumerate(tables):
        side, moves = table.position.side, all_moves(table.position)
        search = Search(table, plies, Budget())
        expected = winning_moves(table, plies)
        assert search.has_win(plies) == bool(expected), index
        assert {win.move: win.plies for win in wins(search, plies)} == expected, index
        spoiled = [m for m in moves if m not in expected and search.fails_by_repetition(m, plies)]
        holding = [move for move in moves if not won_after(table, move, side ^ 1, 4)]
        assert holds(search, 3) == holding, index
        met["games"] += 1
        met["held by a draw"] += any(search.fails_by_repetition(move, 4) for move in holding)
        for move in spoiled:
            search.push(move)
            met["the key draws" if search.has_repeated() else "a later move draws"] += 1
            search.pop()
    return met


def compare_provers(tables, depths):
    """Asserts that they agree, and counts the kinds of case that were met."""
    met = Counter()
    for index, table in enumerate(tables):
        board, plies = table.position, depths[index // 6 % len(depths)]
        expected = winning_moves(table, plies)
        found = {win.move: win.plies for win in wins(Search(table, plies, Budget()), plies)}
        assert found == expected, (index, plies)
        assert Search(table, plies, Budget()).has_win(plies) == bool(expected), (index, plies)
        real = [move for move in expected if move != PASS]
        met["positions"] += 1
        met["won"] += bool(expected)
        met["with stacks"] += board.uncovered != board.placed
        met["won by a throw"] += any(piece_of(move) >> 4 != board.side for move in real)
        met["won by a climb"] += any(board.height[cell_of(move)] for move in real)
        met["won by a self-surround"] += any(n % 2 == 0 for n in expected.values())
    return met


def compare_cuts(tables, depths):
    """The same for the prover with and without its cuts, which is quick enough for many more."""
    met = Counter()
    for index, table in enumerate(tables):
        plies = depths[index % len(depths)]
        expected = wins(Search(table, plies, Budget(), True), plies)
        assert wins(Search(table, plies, Budget()), plies) == expected, (index, plies)
        # `wins` tries every first move, and `has_win` cuts those too.
        assert Search(table, plies, Budget()).has_win(plies) == bool(expected), (index, plies)
        met["won" if expected else "not won"] += 1
        met["a pass"] += all_moves(table.position) == [PASS]
    return met


if __name__ == "__main__":
    shallow, deep = map(int, sys.argv[1:])
    print("up to 3 plies:", compare_provers(islice(positions(), shallow), (3, 2, 3)))
    print("4 and 5 plies:", compare_provers(islice(positions(10**6), deep), (4, 5)))
    print("shuffles, 3 plies:", compare_shuffles(islice(shuffled(10**9, 3), shallow), 3))
    print("shuffles, 5 plies:", compare_shuffles(islice(shuffled(2 * 10**9, 5), deep), 5))
    print("composed, up to 3:", compare_cuts(islice(composed(10**7), shallow * 10), (3, 2, 3)))
    print("composed, 4 and 5:", compare_cuts(islice(composed(10**8, True), deep * 10), (4, 5)))
