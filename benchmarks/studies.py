"""Measures what the searching commands achieve on real games, through the Python API."""

import statistics
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable

import hivecli
from hivecli.puzzles.themes import difficulty
from hivecli.search.budget import Budget
from hivecli.search.prover import Search
from hivecli.search.solve import wins


def seconds_each(work: Callable[[hivecli.Game], object], games: Iterable[hivecli.Game]) -> str:
    times = []
    for game in games:
        started = time.perf_counter()
        work(game)
        times.append(time.perf_counter() - started)
    return f"{len(times)}, median {statistics.median(times):.4f} s, worst {max(times):.2f} s"


def prove(puzzle: hivecli.Game) -> None:
    if puzzle.verify(time_limit=0).verdict != "proved":
        raise SystemExit(f"not proved: {puzzle.tags['Source']}")


def _auc(scores: list[tuple[float, bool]]) -> float:
    """The chance that a missed win has a higher score than a found one, a tie counting half."""
    found = sorted(score for score, missed in scores if not missed)
    missed = [score for score, missed in scores if missed]
    below = sum(bisect_left(found, score) + bisect_right(found, score) for score in missed)
    return below / (2 * len(found) * len(missed))


def difficulty_against_misses(games: list[hivecli.Game]) -> str:
    """Over the positions in which a person, not a bot, could force a win in 3 to 7 plies."""
    cases = []
    for game in games:
        history = game.root.history()
        search = Search(history.position, 7, Budget())
        for node in game.main_line():
            search.restart(history.position, Budget())
            history.push(node.packed)
            is_a_person = "bot" not in game.tags[("White", "Black")[node.side]].lower()
            if is_a_person and not search.has_win(2) and search.has_win(7):
                keys = wins(search, 7)
                grade = difficulty(keys[0].plies, len(keys))
                cases.append((grade, keys[0].plies, not search.keeps_win(node.packed, 7)))
    grades = Counter(grade for grade, _, _ in cases)
    misses = Counter(grade for grade, _, missed in cases if missed)
    rates = ", ".join(f"{g}: {misses[g] / n:.0%} of {n}" for g, n in sorted(grades.items()))
    by_grade, by_length = (_auc([(case[n], case[2]) for case in cases]) for n in (0, 1))
    return f"missed, by difficulty, {rates}; AUC {by_grade:.2f}, length alone {by_length:.2f}"
