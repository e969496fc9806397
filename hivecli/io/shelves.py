"""Keeps values in temporary files, so that memory stays flat however many games there are."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any, Generic, Self, TypeVar

Value = TypeVar("Value")


class Shelf(Generic[Value]):
    """A dictionary on disk."""

    def __init__(self) -> None:
        import sqlite3  # here, since most runs need no shelf

        self._database = sqlite3.connect("")  # with no name, it is deleted when it is closed
        self._database.execute("CREATE TABLE shelf (key BLOB PRIMARY KEY, value BLOB)")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def __contains__(self, key: bytes) -> bool:
        return bool(self._database.execute("SELECT 1 FROM shelf WHERE key = ?", (key,)).fetchone())

    def get(self, key: bytes) -> Value | None:
        row = self._database.execute("SELECT value FROM shelf WHERE key = ?", (key,)).fetchone()
        value: Value | None = row and pickle.loads(row[0])
        return value

    def put(self, key: bytes, value: Value) -> None:
        self._database.execute("REPLACE INTO shelf VALUES (?, ?)", (key, pickle.dumps(value)))


def spooled(values: Iterable[Value], on_disk: bool) -> Iterator[Value]:
    """The same values, but the first only once the last has been made."""
    return in_order((((), value) for value in values), False, on_disk)


def in_order(
    pairs: Iterable[tuple[tuple[Any, ...], Value]], reverse: bool, on_disk: bool
) -> Iterator[Value]:
    """Values by their keys, equal ones as they came. On disk, only the keys stay in memory."""
    if not on_disk:
        yield from (value for _, value in sorted(pairs, key=lambda pair: pair[0], reverse=reverse))
        return
    with tempfile.TemporaryFile() as file:
        places = []
        for key, value in pairs:
            places.append((key, file.tell()))
            pickle.dump(value, file)
        places.sort(key=lambda place: place[0], reverse=reverse)
        for _, offset in places:
            file.seek(offset)
            yield pickle.load(file)
