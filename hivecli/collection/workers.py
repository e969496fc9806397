"""Maps a function over a stream in several processes, keeping the order.

`concurrent.futures` is not used because it hangs if a worker is killed while sending a result.
Here each worker has a pipe of its own, so its death is always an end of file.
"""

from __future__ import annotations

import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from hivecli.diagnostics.findings import HiveError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_WORTH_WORKERS = 0.15  # seconds of work, after which starting processes repays itself
_BATCH_SECONDS = 0.03
_WAITING_SECONDS = 0.2
_BATCH_GAMES = 256
_BATCH_CHARACTERS = 1 << 19
_BATCHES_AHEAD = 16  # a worker, past the oldest batch that is unfinished


class WorkerDied(HiveError):
    pass


def ending_signals() -> list[int]:
    """The signals that ask a process to end, less any that `nohup` has set it to ignore."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def ordered_map(
    work: Callable[[Item], Result],
    entries: Iterable[Item],
    jobs: int | None,
    waiting: Callable[[], None] = lambda: None,
) -> Generator[Result, None, None]:
    """Do the work on each item in several processes, and yield the results in order.

    With `jobs` None, start alone and call in all cores if the work lasts. `work` must pickle.

    `waiting` is called now and then while the workers are busy.
    """
    entries = iter(entries)
    if jobs is None:
        jobs = cores()
        deadline = time.monotonic() + _WORTH_WORKERS
        for entry in entries:
            yield work(entry)
            if time.monotonic() > deadline:
                break
    first = list(islice(entries, 2 if jobs > 1 else 0))
    if len(first) < 2:
        yield from map(work, chain(first, entries))
        return
    pool = _Pool(work, jobs, waiting)
    try:
        yield from pool.map(chain(first, entries))
    finally:
        pool.close()


def is_a_worker() -> bool:
    import multiprocessing

    return multiprocessing.parent_process() is not None


def _end_with_the_parent() -> None:
    """End this worker when its parent ends, even in the middle of a long search."""
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _serve(work: Callable[[Any], Any], pipe: Connection, parents: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in ending_signals():
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    # With these closed, the parent's death is an end of file too.
    for end in parents:
        end.close()
    try:
        while True:
            batch = pipe.recv()
            started = time.monotonic()
            try:
                results: Any = list(map(work, batch))
            except HiveError as error:
                results = error
            pipe.send((results, time.monotonic() - started))
    except (EOFError, ConnectionError):
        pass


class _Pool:
    def __init__(self, work: Callable[[Any], Any], jobs: int, waiting: Callable[[], None]) -> None:
        self._waiting = waiting
        self._work = work
        self._jobs = jobs
        self._processes: list[Any] = []
        self._pipes: list[Connection] = []
        self._idle: list[Connection] = []
        self._busy: dict[Any, int] = {}  # each pipe's batch, by number
        self._done: dict[int, list[Any]] = {}
        self._size = 1

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        for process, pipe in zip(self._processes, self._pipes, strict=False):
            process.join()
            pipe.close()

    def _start_worker(self) -> None:
        import multiprocessing

        ours, theirs = multiprocessing.Pipe()
        self._pipes.append(ours)
        process = multiprocessing.Process(
            target=_serve, args=(self._work, theirs, self._pipes), daemon=True
        )
        # The worker inherits this, so Ctrl-C cannot catch it before it can ignore that itself.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            process.start()
            self._processes.append(process)
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()
        self._idle.append(ours)

    def _batch(self, entries: Iterator[Any]) -> list[Any]:
        batch = []
        characters = 0
        for entry in entries:
            batch.append(entry)
            characters += len(getattr(entry, "text", ""))
            if len(batch) >= self._size or characters >= _BATCH_CHARACTERS:
                break
        return batch

    def map(self, entries: Iterator[Any]) -> Iterator[Any]:
        sent = given = 0
        batch = self._batch(entries)
        while batch or given < sent:
            try:
                while (
                    batch
                    and len(self._busy) < self._jobs
                    and sent - given < _BATCHES_AHEAD * self._jobs
                ):
                    if not self._idle:
                        self._start_worker()
                    pipe = self._idle.pop()
                    pipe.send(batch)
                    self._busy[pipe] = sent
                    sent += 1
                    batch = self._batch(entries)
                if given not in self._done:
                    self._collect()
                    continue
            except (EOFError, OSError) as error:
                raise WorkerDied("a worker process died, so the run is incomplete") from error
            yield from self._done.pop(given)
            given += 1

    def _collect(self) -> None:
        from multiprocessing.connection import wait

        ready: list[Any] = wait(list(self._busy), _WAITING_SECONDS)
        if not ready:
            self._waiting()
        for pipe in ready:
            results, seconds = pipe.recv()
            if isinstance(results, HiveError):
                raise results
            self._done[self._busy.pop(pipe)] = results
            self._idle.append(pipe)
            fitting = int(len(results) * _BATCH_SECONDS / max(seconds, 1e-6))
            self._size = max(min(fitting, self._size * 2, _BATCH_GAMES), 1)
