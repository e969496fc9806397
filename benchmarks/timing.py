"""Times whole commands, start-up included."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Timed = Callable[[], float]

HIVE = str(Path(sys.executable).with_name("hive"))
# Run in a process of its own, because a child starts with its parent's peak memory.
_PEAK_MEMORY = (
    "import os, sys; null = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_WRONLY, 0) for n in (1, 2)];"
    "pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=null);"
    "_, status, usage = os.wait4(pid, 0); print(usage.ru_maxrss); sys.exit(bool(status))"
)


def one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def hive(*arguments: object) -> list[str]:
    return [HIVE, *map(str, arguments)]


def filled(template: str, **values: object) -> list[str]:
    return [word.format(**values) for word in shlex.split(template)]


def output(command: Sequence[str]) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def timed(command: Sequence[str], pinned: bool = True) -> Timed:
    def run() -> float:
        started = time.perf_counter()
        subprocess.run(
            command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            check=True,
            preexec_fn=one_core if pinned else None,
        )
        return time.perf_counter() - started

    return run


def timed_until(command: Sequence[str], words: Sequence[str]) -> Timed:
    """For a command that never ends: the time until it prints a line that starts with `words`."""

    def run() -> float:
        started = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, preexec_fn=one_core
        ) as child:
            try:
                line = next(line for line in child.stdout or () if line.split()[:1] == [words[0]])
            finally:
                child.kill()
        if line.split()[: len(words)] != list(words):
            raise SystemExit(f"{command[0]} printed {line.strip()!r}, not {' '.join(words)}")
        return time.perf_counter() - started

    return run


def alternately(rounds: int, *commands: Timed) -> list[float]:
    """The median time of each. Taking turns spreads a noisy moment over all of them."""
    times = [[command() for command in commands] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def seconds_and_megabytes(command: Sequence[str]) -> tuple[float, float]:
    """The memory is the peak of the largest process."""
    started = time.perf_counter()
    kilobytes = int(output([sys.executable, "-S", "-c", _PEAK_MEMORY, *command]))
    return time.perf_counter() - started, kilobytes / 1000
