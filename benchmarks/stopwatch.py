"""`stopwatch.py JOB FILE` times a job on one game for each index that it reads, one to a line.

It uses only the released Python API, so the Python of an earlier build can run it too. Each answer
is a line of JSON: the seconds, and a result by which two builds can be compared.
"""

import json
import sys
import time
from collections.abc import Callable

import hivecli


def prove(puzzle: hivecli.Game) -> object:
    proof = puzzle.verify(time_limit=0)
    if proof.verdict != "proved":
        raise SystemExit(f"not proved: {puzzle.tags['Source']}")
    return [proof.shortest, proof.winning_moves]


def mine_at_7(game: hivecli.Game) -> object:
    return [puzzle.goal for puzzle in hivecli.mine([game], plies=(5, 7))]


def annotate(game: hivecli.Game, plies: int = 5) -> object:
    """Whether it finds a turning point."""
    analysis = hivecli.annotate(game, plies)
    return isinstance(analysis, hivecli.Analysis) and analysis.turning_point is not None


def annotate_at_7(game: hivecli.Game) -> object:
    return annotate(game, 7)


JOBS: dict[str, Callable[[hivecli.Game], object]] = {
    job.__name__: job for job in (prove, mine_at_7, annotate, annotate_at_7)
}

if __name__ == "__main__":
    job, games = JOBS[sys.argv[1]], list(hivecli.read(sys.argv[2]))
    for line in sys.stdin:
        game = games[int(line)].copy()
        started = time.perf_counter()
        result = job(game)
        print(json.dumps([time.perf_counter() - started, result]), flush=True)
