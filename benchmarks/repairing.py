"""What `fix` makes of real games, written as score sheets with seeded faults."""

import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from itertools import product, repeat
from pathlib import Path

import sheets
from bench import Bench
from sheets import freely_spelled, rows, with_slips, with_some_of, with_tags

import hivecli
from hivecli import Game
from hivecli.diagnostics.findings import edited
from hivecli.game.repair.changes import edits_of

SHEETS = 200
_TYPES = ("Base", "Base+M", "Base+L", "Base+P", "Base+ML", "Base+MP", "Base+LP", "Base+MLP")
SMUDGES: dict[str, Callable[[str], str]] = {
    "the whole ply": lambda move: "???",
    "its place": lambda move: re.sub(" .*", " ?", move) if " " in move else "???",
    "its piece": lambda move: re.sub(r"\w+ ", f"{move[0]}? ", move) if " " in move else "???",
}

FAULTS: dict[str, sheets.Spoiler] = {
    "one slip": sheets.some_slips(1),
    "three slips": sheets.some_slips(3),
    "the wrong neighbour": sheets.wrong_neighbour,
    "two plies missing": sheets.plies_missing(2),
    "four plies missing": sheets.plies_missing(4),
    "the board from the other side": sheets.seen_from_the_other_side,
    "Black moved first": sheets.black_first,
    "like pieces confused": sheets.twins_confused,
    "two plies taken back": sheets.moves_taken_back,
}
_HARM = "a right move changed"


class Tally:
    """Runs `fix`, with --guess unless told otherwise, and counts what becomes of the sheets."""

    def __init__(self, *outcomes: str, guess: bool = True) -> None:
        self.guess = guess
        self.outcomes = Counter(dict.fromkeys(outcomes, 0))
        self.times: list[float] = []

    def fix(self, text: str) -> hivecli.Fixed:
        started = time.perf_counter()
        fixed = hivecli.fix(text, guess=self.guess)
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


def _keeps_every_move(before: list[str], after: list[str]) -> bool:
    remaining = iter(after)
    return all(move in remaining for move in before)


def _sample(
    games: list[Game], seed: str, free: bool
) -> Iterator[tuple[random.Random, Game, list[str]]]:
    rng = random.Random(seed)
    for game in rng.sample([game for game in games if len(game.moves) >= 8], SHEETS):
        yield rng, game, freely_spelled(rng, game) if free else game.moves


def _won(games: list[Game]) -> list[Game]:
    return [game for game in games if game.termination == "surround" and game.result != "draw"]


def unasked(archives: list[Path], fault: str) -> Tally:
    """What `fix --write` makes of unnumbered sheets, of which every second is freely spelled.

    They are sheets that `validate` refuses, except where Black moved first, which is no fault.
    """
    games = [game for path in archives for game in hivecli.read(path)]
    games = [game for game in games if game.is_valid and len(game.moves) >= 12]
    rng, spoil = random.Random(fault), FAULTS[fault]
    tally = Tally("restored", _HARM, "another edit", "proposed rightly", guess=False)
    while len(tally.times) < SHEETS:
        game = rng.choice(games)
        true = freely_spelled(rng, game) if len(tally.times) % 2 else game.moves
        if not (written := spoil(rng, true)):
            continue
        result: str | None = game.result
        if spoil is sheets.black_first:
            true, result = written, {"white": "black", "black": "white"}.get(result or "", result)
        text = with_tags(game.game_type, result, written)
        if spoil is sheets.black_first or moves_of(text) is None:
            played = moves_of(with_tags(game.game_type, result, true))
            tally.outcomes[_verdict(text, tally.fix(text), played, _in_both(true, written))] += 1
    return tally


def _in_both(true: list[str], written: list[str]) -> list[str]:
    blocks = SequenceMatcher(None, true, written, autojunk=False).get_matching_blocks()
    return [move for block in blocks for move in true[block.a : block.a + block.size]]


def _verdict(text: str, fixed: hivecli.Fixed, played: list[str] | None, right: list[str]) -> str:
    """`played` is the true game, and `right` the moves that the sheet had right."""
    done = fixed.games[0]
    if done.proposal:
        is_right = moves_of(edited(text, edits_of(done.proposal.changes))) == played
        return "proposed rightly" if is_right else "proposed wrongly"
    if fixed.text == text:
        return done.outcome
    if moves_of(fixed.text) == played:
        return "restored"
    return "another edit" if _keeps_every_move(right, fixed.text.splitlines()) else _HARM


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
    tally = Tally("passes --strict", _HARM, "restored", "another game", "tied")
    for rng, game, moves in _sample(games, "pair", free):
        lines, skipped = rows(moves, by_pair), 1 if by_pair else 2
        at = rng.randrange(len(lines) - skipped)
        text = with_tags(game.game_type, game.result, lines[:at] + lines[at + skipped :])
        tally.outcomes["passes --strict"] += not any(read.findings for read in hivecli.parse(text))
        fixed = tally.fix(text)
        before, after = _written_moves(text), _written_moves(fixed.text)
        tally.outcomes[_HARM] += not _keeps_every_move(before, after)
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


def fixing_safely(bench: Bench) -> None:
    """On the later half of the archives. The earlier half was used to design the rules."""
    archives = sorted(bench.inputs.archives.glob("*.zip"))
    total = Tally(_HARM)
    with ProcessPoolExecutor() as cores:
        tallies = cores.map(unasked, repeat(archives[len(archives) // 2 :]), FAULTS)
        for fault, tally in zip(FAULTS, tallies, strict=True):
            print(f"fix --write, {fault}: {tally}", flush=True)
            total.outcomes[_HARM] += tally.outcomes[_HARM]
            total.times += tally.times
    print(f"fix --write, all {len(total.times)} sheets: {total}")


def fixing(bench: Bench) -> None:
    for count, free in product((1, 3), (False, True)):
        tally = slips(bench.inputs.games, count, free)
        print(f"fix --guess, {count} slips, {_spelling(free)}: {tally}")


def fixing_sheets(bench: Bench) -> None:
    games = bench.inputs.games
    for by_pair, free in product((False, True), repeat=2):
        fault = f"a pair skipped, numbered by {'pair' if by_pair else 'ply'}"
        print(f"fix --guess, {fault}, {_spelling(free)}: {skipped_pair(games, by_pair, free)}")
    for (name, smudge), free in product(SMUDGES.items(), (False, True)):
        print(f"fix --guess, {name} illegible, {_spelling(free)}: {illegible(games, smudge, free)}")
    for tag in ("Result", "GameType"):
        print(f"fix --guess, a wrong {tag}: {wrong_header(games, tag)}")
