"""How soon the editor shows its first screen, and each step, in a real terminal."""

import os
import statistics
import subprocess
import time
from pathlib import Path

from bench import Bench
from timing import hive

_SIZES = [(24, 80), (60, 200)]
_RIGHT, _HOME = b"\x1b[C", b"\x1b[H"


def editing(bench: Bench) -> None:
    game = max(bench.inputs.games, key=lambda game: len(game.moves))
    path, plies = bench.inputs.scratch / "longest.sgf", len(game.moves)
    path.write_text(game.write("sgf"), "utf-8")
    for lines, columns in _SIZES:
        rounds = [_step_through(path, plies, (lines, columns)) for _ in range(bench.rounds)]
        first = statistics.median(first for first, *_ in rounds)
        steps = sorted(step * 1000 for _, *steps in rounds for step in steps)
        print(
            f"edit {plies} plies at {columns}x{lines}: first screen {first:.2f} s; a step "
            f"{statistics.median(steps):.0f} ms, 99 in 100 within "
            f"{steps[len(steps) * 99 // 100]:.0f} ms, the slowest {steps[-1]:.0f} ms"
        )


def _step_through(path: Path, plies: int, size: tuple[int, int]) -> list[float]:
    """The seconds from the start to the first screen, and from each key to its screen."""
    import termios  # which Windows lacks, where the tests import this module

    master, slave = os.openpty()
    termios.tcsetwinsize(slave, size)

    def until_shown(words: str, started: float) -> float:
        shown = b""
        while b"Help" not in shown.partition(words.encode())[2]:  # which is on the last line
            shown += os.read(master, 1 << 16)
        return time.perf_counter() - started

    started = time.perf_counter()
    with subprocess.Popen(hive("edit", path), stdin=slave, stdout=slave, stderr=slave) as editor:
        os.close(slave)
        try:
            times = [until_shown("to move", started)]
            os.write(master, _HOME)
            until_shown("Start", started)
            for ply in range(1, plies + 1):
                started = time.perf_counter()
                os.write(master, _RIGHT)
                times.append(until_shown(f"Ply {ply}:", started))
        finally:
            editor.kill()
            os.close(master)
    return times
