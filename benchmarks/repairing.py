"""What `fix` makes of real games, written as score sheets with seeded faults."""

import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product

from bench import Bench
from sheets import freely_spelled, rows, with_slips, with_some_of, with_tags

import hivecli
from hivecli import Game
from hivecli.diagnostics.edits import edited
from hivecli.game.repair.changes import edits_of

SHEETS = 200
_TYPES = ("Base", "Base+M", "Base+L", "Base+P", "Base+ML", "Base+MP", "Base+LP", "Base+MLP")
SMUDGES: dict[str, Callable[[str], str]] = {
    "the whole ply": lambda move: "???",
    "its place": lambda move: re.sub(" .*", " ?", move) if " " in move else "???",
    "its piece": lambda move: re.sub(r"\w+ ", f"{move[0]}? ", move) if " " in move else "???",
}


class Tally:
    """Runs `fix`, and counts what becomes of the sheets."""

    def __init__(self, *outcomes: str) -> None:
        self.outcomes = Counter(dict.fromkeys(outcomes, 0))
        self.times: list[float] = []

    def fix(self, text: str) -> hivecli.Fixed:
        started = time.perf_counter()
        fixed = hivecli.fix(text)
        self.times.append(time.perf_counter() - started)
        return fixed

    def __str__(self) -> str:
        shares = ", ".join(f"{name} {n / len(self.times):.1%}" for name, n in self.outcomes.items())
        return (
            f"{shares}; median {statistics.median(self.times):.3f} s, worst {max(self.times):.1f} s"
        )


def moves_of(text: str) -> list[str] | None:
    """None if the text has an error."""
    games = hivecli.parse(text)
    return games[0].moves if all(game.is_valid for game in games) else None


def _written_moves(text: str) -> list[str]:
    return [move for row in re.findall(r"(?m)^[0-9]+\. (.*)", text) for move in row.split(", ")]


def _keeps_every_move(before: str, after: str) -> bool:
    remaining = iter(_written_moves(after))
    return all(move in remaining for move in _written_moves(before))


def _sample(
    games: list[Game], seed: str, free: bool
) -> Iterator[tuple[random.Random, Game, list[str]]]:
    rng = random.Random(seed)
    for game in rng.sample([game for game in games if len(game.moves) >= 8], SHEETS):
        yield rng, game, freely_spelled(rng, game) if free else game.moves


def _won(games: list[Game]) -> list[Game]:
    return [game for game in games if game.termination == "surround" and game.result != "draw"]


def slips(games: list[Game], count: int, free: bool) -> Tally:
    """On sheets that `validate` refuses. A slip is unseen if the repaired sheet is the true one
    with some of the slips still in it: every edit was right, and what is left is legal."""
    rng, won = random.Random(count), _won(games)
    tally = Tally("restored", "a slip unseen", "a wrong edit", "left with an error")
    while len(tally.times) < SHEETS:
        game = rng.choice(won)
        moves = freely_spelled(rng, game) if free else game.moves
        written, faults = with_slips(rng, moves, count)
        text, *partly = (
            with_tags(game.game_type, game.result, rows(line))
            for line in (written, *with_some_of(moves, faults))
        )
        if moves_of(text) is not None:
            continue
        found = moves_of(tally.fix(text).text)
        if found is None or found == game.moves:
            tally.outcomes["restored" if found else "left with an error"] += 1
        else:
            tally.outcomes[
                "a slip unseen" if found in map(moves_of, partly) else "a wrong edit"
            ] += 1
    return tally


def skipped_pair(games: list[Game], by_pair: bool, free: bool) -> Tally:
    """Never the last, whose absence no number shows. `--strict` passes a game with no finding."""
    tally = Tally("passes --strict", "a right move changed", "restored", "another game", "tied")
    for rng, game, moves in _sample(games, "pair", free):
        lines, skipped = rows(moves, by_pair), 1 if by_pair else 2
        at = rng.randrange(len(lines) - skipped)
        text = with_tags(game.game_type, game.result, lines[:at] + lines[at + skipped :])
        tally.outcomes["passes --strict"] += not any(read.findings for read in hivecli.parse(text))
        fixed = tally.fix(text)
        tally.outcomes["a right move changed"] += not _keeps_every_move(text, fixed.text)
        if fixed.text == text:
            tally.outcomes[fixed.games[0].outcome] += 1
        else:
            tally.outcomes[
                "restored" if moves_of(fixed.text) == game.moves else "another game"
            ] += 1
    return tally


def illegible(games: list[Game], smudge: Callable[[str], str], free: bool) -> Tally:
    tally = Tally("restored", "another game", "among the ties", "not among them")
    for rng, game, moves in _sample(games, "smudge", free):
        at = rng.randrange(len(moves))
        smudged = [*moves[:at], smudge(moves[at]), *moves[at + 1 :]]
        text = with_tags(game.game_type, game.result, rows(smudged))
        fixed = tally.fix(text)
        if fixed.text != text:
            tally.outcomes[
                "restored" if moves_of(fixed.text) == game.moves else "another game"
            ] += 1
            continue
        ties = (edited(text, edits_of(tie.changes)) for tie in fixed.games[0].ties)
        is_listed = game.moves in map(moves_of, ties)
        tally.outcomes["among the ties" if is_listed else "not among them"] += 1
    return tally


def wrong_header(games: list[Game], tag: str) -> Tally:
    """The result of a game won on the board is flipped, or a bug that was played is struck out."""
    tally = Tally("a move changed", "fixed", "tied")
    with_extras = [game for game in games if _extra_bugs(game)]
    for rng, game, moves in _sample(_won(games) if tag == "Result" else with_extras, tag, True):
        game_type, result = game.game_type, "black" if game.result == "white" else "white"
        if tag == "GameType":
            game_type = rng.choice([name for name in _TYPES if not _extra_bugs(game) <= set(name)])
        text = with_tags(game_type, result if tag == "Result" else game.result, rows(moves))
        fixed = tally.fix(text)
        tally.outcomes["a move changed"] += _written_moves(fixed.text) != moves
        tally.outcomes[fixed.games[0].outcome] += 1
    return tally


def _extra_bugs(game: Game) -> set[str]:
    return {move[1] for move in game.moves} & set("MLP")


def _spelling(free: bool) -> str:
    return "any spelling" if free else "canonical spelling"


def fixing(bench: Bench) -> None:
    for count, free in product((1, 3), (False, True)):
        print(f"fix, {count} slips, {_spelling(free)}: {slips(bench.inputs.games, count, free)}")


def fixing_sheets(bench: Bench) -> None:
    games = bench.inputs.games
    for by_pair, free in product((False, True), repeat=2):
        fault = f"a pair skipped, numbered by {'pair' if by_pair else 'ply'}"
        print(f"fix, {fault}, {_spelling(free)}: {skipped_pair(games, by_pair, free)}")
    for (name, smudge), free in product(SMUDGES.items(), (False, True)):
        print(f"fix, {name} illegible, {_spelling(free)}: {illegible(games, smudge, free)}")
    for tag in ("Result", "GameType"):
        print(f"fix, a wrong {tag}: {wrong_header(games, tag)}")
