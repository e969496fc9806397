"""Score sheets with seeded faults, made without any of the code that repairs them."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import hivecli

Slip = Callable[[random.Random, list[str], int], list[str] | None]

_LOOK_ALIKES = {"1": "lI", "Q": "O0", "S": "5", "B": "8", "G": "6", "2": "Z", "-": "_", "/": "|"}
_MARKS = {"-": (1, 0), "\\": (0, -1), "/": (1, 1)}  # where a mark after a piece points


def _character(choices: dict[str, str], where: str = ".") -> Slip:
    def slip(rng: random.Random, moves: list[str], at: int) -> list[str] | None:
        move = moves[at]
        spots = [found.start() for found in re.finditer(where, move) if found[0] in choices]
        if not spots or move == "pass":
            return None
        spot = rng.choice(spots)
        wrong = move[:spot] + rng.choice(choices[move[spot]]) + move[spot + 1 :]
        return [*moves[:at], wrong, *moves[at + 1 :]]

    return slip


def _other_side(_: random.Random, moves: list[str], at: int) -> list[str] | None:
    found = re.fullmatch(r"(\w+) (\W?)(\w+)(\W?)", moves[at])
    if not found or not (found[2] or found[4]):
        return None
    return [*moves[:at], f"{found[1]} {found[4]}{found[3]}{found[2]}", *moves[at + 1 :]]


def _swapped(rng: random.Random, moves: list[str], at: int) -> list[str] | None:
    other = at + rng.choice((1, 1, 2))
    if other >= len(moves):
        return None
    return [*moves[:at], moves[other], *moves[at + 1 : other], moves[at], *moves[other + 1 :]]


SLIPS: dict[str, Slip] = {
    "slash": _character({"/": "\\", "\\": "/"}),
    "side": _other_side,
    "number": _character({"1": "23", "2": "13", "3": "12"}),
    "colour": _character({"w": "b", "b": "w"}),
    "bug": _character({bug: "QSBGAMLP".replace(bug, "") for bug in "QSBGAMLP"}),
    "look-alike": _character(_LOOK_ALIKES),
    "swap": _swapped,
    "doubled": lambda _, moves, at: moves[: at + 1] + moves[at:],
    "missing": lambda _, moves, at: moves[:at] + moves[at + 1 :],
}


def freely_spelled(rng: random.Random, game: hivecli.Game) -> list[str]:
    """As a person writes: each place by any of the pieces beside it."""
    moves = []
    for node, board in zip(game._tree.main_line(), game.positions(), strict=False):
        piece, _, place = node.move.partition(" ")
        stacks = board.stacks()
        places = [
            spelling.format(stacks[spot][-1])
            for mark, (dx, dy) in _MARKS.items()
            for sign, spelling in ((-1, "{}" + mark), (1, mark + "{}"))
            if stacks.get(spot := (node.x + sign * dx, node.y + sign * dy), [piece])[-1] != piece
        ]
        is_beside = places and not place.isalnum() and place
        moves.append(f"{piece} {rng.choice(places)}" if is_beside else node.move)
    return moves


class Fault(NamedTuple):
    """A slip as it was made, so that it can be made again."""

    slip: Slip
    at: int
    rng_state: tuple[object, ...]
    growth: int  # the plies that it added

    def made(self, moves: list[str], at: int) -> list[str]:
        rng = random.Random()
        rng.setstate(self.rng_state)
        return self.slip(rng, moves, min(at, len(moves) - 1)) or moves


def with_slips(rng: random.Random, moves: list[str], slips: int) -> tuple[list[str], list[Fault]]:
    faults: list[Fault] = []
    while len(faults) < slips:
        slip = rng.choice(list(SLIPS.values()))
        at, state = rng.randrange(len(moves)), rng.getstate()
        if changed := slip(rng, moves, at):
            faults.append(Fault(slip, at, state, len(changed) - len(moves)))
            moves = changed
    return moves, faults


def with_some_of(moves: list[str], faults: list[Fault]) -> Iterator[list[str]]:
    """The moves with each choice of some of the faults, but not of none or all."""
    for count in range(1, len(faults)):
        for chosen in combinations(faults, count):
            changed = moves
            for fault in chosen:
                undone = [f for f in faults[: faults.index(fault)] if f not in chosen]
                shift = sum(other.growth for other in undone if other.at < fault.at)
                changed = fault.made(changed, fault.at - shift)
            yield changed


# Each of these spoils a whole sheet, or gives None if it finds no place to do so.
Spoiler = Callable[[random.Random, list[str]], list[str] | None]

_BESIDE = re.compile(r"(?P<piece>\w+) (?P<before>\W?)(?P<neighbour>\w+)(?P<after>\W?)")


def some_slips(count: int) -> Spoiler:
    return lambda rng, moves: with_slips(rng, moves, count)[0]


def plies_missing(count: int) -> Spoiler:
    def spoil(rng: random.Random, moves: list[str]) -> list[str]:
        at = rng.randrange(len(moves) - count)
        return moves[:at] + moves[at + count :]

    return spoil


def _pieces_played(moves: list[str]) -> list[str]:
    return sorted({move.split()[0] for move in moves} - {"pass"})


def wrong_neighbour(rng: random.Random, moves: list[str]) -> list[str] | None:
    """One move names another of the pieces on the table."""
    at = rng.randrange(3, len(moves))
    found = _BESIDE.fullmatch(moves[at])
    if not found:
        return None
    other = rng.choice([name for name in _pieces_played(moves[:at]) if name not in found.groups()])
    return [*moves[:at], found.expand(rf"\1 \g<2>{other}\4"), *moves[at + 1 :]]


def seen_from_the_other_side(rng: random.Random, moves: list[str]) -> list[str]:
    """From some move on, the board is turned half round: `-wQ` is written for `wQ-`."""
    at = rng.randrange(2, len(moves))
    return moves[:at] + [_BESIDE.sub(r"\1 \4\3\2", move) for move in moves[at:]]


def black_first(_: random.Random, moves: list[str]) -> list[str]:
    """No fault at all: the colours change places."""
    other = {"w": "b", "b": "w"}
    return [re.sub("[wb](?=[A-Z])", lambda found: other[found[0]], move) for move in moves]


def twins_confused(rng: random.Random, moves: list[str]) -> list[str] | None:
    """From some move on, two like pieces on the table go by each other's names."""
    at = rng.randrange(4, len(moves))
    twins = [(a, b) for a, b in combinations(_pieces_played(moves[:at]), 2) if a[:2] == b[:2]]
    if not twins:
        return None
    a, b = rng.choice(twins)
    later = [re.sub(f"{a}|{b}", lambda m: b if m[0] == a else a, move) for move in moves[at:]]
    return moves[:at] + later


def moves_taken_back(rng: random.Random, moves: list[str]) -> list[str] | None:
    """Two legal plies were played and taken back, and nobody struck them out."""
    at = rng.randrange(4, len(moves))
    (game,) = hivecli.parse("\n".join(["Base+MLP", *moves[:at]]))
    board, extra = game.board(), []
    for _ in range(2):
        known = [move for move in board.legal_moves() if move.split()[0] in _pieces_played(moves)]
        if not known:
            return None
        extra.append(rng.choice(known))
        board.push(extra[-1])
    return moves[:at] + extra + moves[at:]


def rows(moves: Sequence[str], by_pair: bool = False) -> list[str]:
    """A numbered line for each ply, or for each two."""
    width = 1 + by_pair
    starts = range(0, len(moves), width)
    return [f"{at // width + 1}. {', '.join(moves[at : at + width])}" for at in starts]


def with_tags(game_type: str, result: str | None, lines: list[str]) -> str:
    score = {"white": "1-0", "black": "0-1", "draw": "1/2-1/2"}.get(result or "", "*")
    return "\n".join([f'[GameType "{game_type}"]', f'[Result "{score}"]', "", *lines, ""])


def sheet(rng: random.Random, game: hivecli.Game, moves: list[str], slips: int) -> str:
    return with_tags(game.game_type, game.result, rows(with_slips(rng, moves, slips)[0]))
