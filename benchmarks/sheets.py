"""Score sheets with seeded slips, made without any of the code that repairs them."""

import random
import re
from collections.abc import Callable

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
    for node, board in zip(game.main_line(), game.positions(), strict=False):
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


def sheet(rng: random.Random, game: hivecli.Game, moves: list[str], slips: int) -> str:
    while slips:
        slip = rng.choice(list(SLIPS.values()))
        if changed := slip(rng, moves, rng.randrange(len(moves))):
            moves, slips = changed, slips - 1
    result = {"white": "1-0", "black": "0-1"}.get(game.result or "", "*")
    lines = [f"{number}. {move}" for number, move in enumerate(moves, 1)]
    return "\n".join([f'[GameType "{game.game_type}"]', f'[Result "{result}"]', "", *lines, ""])
