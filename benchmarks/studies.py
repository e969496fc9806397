"""Measures what the searching commands achieve on real games, and what they cost."""

import json
import statistics
import subprocess
import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from contextlib import ExitStack
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from bench import Bench
from inputs import SUPPORTED
from timing import filled, hive, one_core, output

import hivecli
from hivecli.puzzles import themes
from hivecli.search.budget import Budget
from hivecli.search.prover import Search
from hivecli.search.solve import wins

_STOPWATCH = Path(__file__).with_name("stopwatch.py")
# Game and ply, in the default archives, where the shortest win takes 11 plies. Mining them would
# take hours. Some have several keys, and harder ones were missed: a search that passed some tens of
# millions of nodes was given up.
_WINS_IN_11 = ((15, 37), (46, 31), (158, 33), (171, 44), (242, 15))


class _Run(NamedTuple):
    """What one build took, and found, in each game."""

    seconds: tuple[float, ...]
    results: tuple[object, ...]

    def __str__(self) -> str:
        median, worst, total = (of(self.seconds) for of in (statistics.median, max, sum))
        return f"median {median:.4f} s, worst {worst:.2f} s, in all {total:.1f} s"


def _race(bench: Bench, work: str, job: str, path: Path) -> list[_Run]:
    """Time a job of `stopwatch` on each game of a file: by this build, then by any earlier one.

    The two take turns game by game, on one core.
    """
    pythons = [sys.executable]
    if bench.earlier:
        pythons.append(str(Path(filled(bench.earlier)[0]).with_name("python")))
    count = sum(1 for _ in hivecli.read(path))
    answers: list[list[tuple[float, object]]] = [[] for _ in pythons]
    with ExitStack() as stack:
        watches = [stack.enter_context(_stopwatch(python, job, path)) for python in pythons]
        for index in range(count):
            for watch, answered in zip(watches, answers, strict=True):
                print(index, file=watch.stdin, flush=True)
                answered.append(json.loads(next(iter(watch.stdout or ()))))
    ours, *others = runs = [_Run(*zip(*answered, strict=True)) for answered in answers]
    print(f"{work}, {count} of them: {ours}")
    for theirs in others:
        median, total = (of(theirs.seconds) / of(ours.seconds) for of in (statistics.median, sum))
        print(f"  the earlier build: {theirs}")
        print(f"  {median:.2f} times as fast at the median, {total:.2f} times in all")
    return runs


def _stopwatch(python: str, job: str, path: Path) -> subprocess.Popen[str]:
    command = [python, str(_STOPWATCH), job, str(path)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, preexec_fn=one_core
    )


def _games(bench: Bench, *filters: object) -> Path:
    path = bench.inputs.scratch / "games.pgn"
    path.write_text(
        output(hive("convert", bench.inputs.archives, "--to=pgn", *filters, *SUPPORTED)), "utf-8"
    )
    return path


def _prove(bench: Bench, plies: int, path: Path) -> None:
    ours, *others = _race(bench, f"proofs of {plies} plies", "prove", path)
    if any(theirs.results != ours.results for theirs in others):
        raise SystemExit("the two builds give different answers")


def proofs(bench: Bench) -> None:
    for plies, games in ((5, "1-576"), (7, "1-576"), (9, "1-100")):
        path = bench.inputs.mined("--plies", plies, "--last", plies + 3, "--game", games)
        _prove(bench, plies, path)


def long_proofs(bench: Bench) -> None:
    solve = hive("solve", bench.inputs.archives, "--plies=11", "--time-limit=0", "--to=pgn")
    puzzles = [output([*solve, f"--game={game}", f"--ply={ply}"]) for game, ply in _WINS_IN_11]
    path = bench.inputs.scratch / "long.pgn"
    path.write_text("\n".join(puzzles), "utf-8")
    _prove(bench, 11, path)


def whole_games(bench: Bench) -> None:
    path = _games(bench, "--game", "1-20")
    ours, *others = _race(bench, "games mined at 5 to 7 plies", "mine_at_7", path)
    if any(theirs.results != ours.results for theirs in others):
        raise SystemExit("the two builds find different puzzles")
    _race(bench, "games annotated at 7 plies", "annotate_at_7", path)


def annotating(bench: Bench) -> None:
    """With no options. A drawn game has no loser, and so no turning point.

    The search was tuned on the first half of the archives, by name, and the rest are held out.
    """
    archives = sorted(bench.inputs.archives.glob("*.zip"))
    tuned_on = sum(
        game.is_valid for path in archives[: len(archives) // 2] for game in hivecli.read(path)
    )
    path = bench.inputs.scratch / "games.pgn"
    path.write_text(output(hive("convert", *archives, "--to=pgn", *SUPPORTED)), "utf-8")
    lost = [game.termination == "surround" and game.result != "draw" for game in hivecli.read(path)]
    runs = _race(bench, "games annotated", "annotate", path)
    for part, first in (("all the archives", 0), ("the held-out archives", tuned_on)):
        print(f"  {part}, {len(lost) - first} games:")
        for build, run in zip(("this build", "the earlier build"), runs, strict=False):
            traced = list(compress(run.results[first:], lost[first:]))
            share = f"{traced.count(True)} of {len(traced)}, {traced.count(True) / len(traced):.1%}"
            seconds = sum(run.seconds[first:])
            print(f"    {build}: {seconds:.1f} s; surrounds with a turning point: {share}")


def _auc(scores: list[tuple[float, bool]]) -> float:
    """The chance that a missed win has a higher score than a found one, a tie counting half."""
    found = sorted(score for score, missed in scores if not missed)
    missed = [score for score, missed in scores if missed]
    below = sum(bisect_left(found, score) + bisect_right(found, score) for score in missed)
    return below / (2 * len(found) * len(missed))


def difficulty(bench: Bench) -> None:
    """Over the positions in which a person, not a bot, could force a win in 3 to 7 plies."""
    cases = []
    for game in (each._tree for each in bench.inputs.games):
        history = game.root.history()
        search = Search(history, 7, Budget())
        for node in game.main_line():
            search.restart(history, Budget())
            history.push(node.packed)
            is_a_person = "bot" not in game.tags[("White", "Black")[node.side]].lower()
            if is_a_person and not search.has_win(2) and search.has_win(7):
                keys = wins(search, 7)
                grade = themes.difficulty(keys[0].plies, len(keys))
                cases.append((grade, keys[0].plies, not search.keeps_win(node.packed, 7)))
    grades = Counter(grade for grade, _, _ in cases)
    misses = Counter(grade for grade, _, missed in cases if missed)
    rates = ", ".join(f"{g}: {misses[g] / n:.0%} of {n}" for g, n in sorted(grades.items()))
    by_grade, by_length = (_auc([(case[n], case[2]) for case in cases]) for n in (0, 1))
    print(f"missed, by difficulty, {rates}; AUC {by_grade:.2f}, length alone {by_length:.2f}")
