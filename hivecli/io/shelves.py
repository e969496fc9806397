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
        self.close()

    def close(self) -> None:
        self._database.close()

    def get(self, key: bytes) -> Value | None:
        row = self._database.execute("SELECT value FROM shelf WHERE key = ?", (key,)).fetchone()
        value: Value | None = row and pickle.loads(row[0])
        return value

    def put(self, key: bytes, value: Value) -> None:
        self._database.execute("REPLACE INTO shelf VALUES (?, ?)", (key, pickle.dumps(value)))


class Catalogue(Generic[Value]):
    """Values on disk, each filed under several keys. A key may have many values."""

    def __init__(self) -> None:
        import sqlite3

        self._database = sqlite3.connect("")
        self._database.executescript(
            "CREATE TABLE item (value BLOB); CREATE TABLE card (key BLOB, item INTEGER);"
            "CREATE INDEX by_key ON card (key, item); CREATE INDEX by_item ON card (item);"
        )

    def close(self) -> None:
        self._database.close()

    def add(self, keys: Iterable[bytes], value: Value) -> None:
        item = self._database.execute("INSERT INTO item VALUES (?)", (pickle.dumps(value),))
        cards = [(key, item.lastrowid) for key in keys]
        self._database.executemany("INSERT INTO card VALUES (?, ?)", cards)

    def first(self, key: bytes, most: int) -> Iterator[tuple[int, Value]]:
        """The earliest values under a key, each with its number."""
        query = (
            "SELECT card.item, value FROM card JOIN item ON item.rowid = card.item "
            "WHERE key = ? ORDER BY card.item LIMIT ?"
        )
        for number, value in self._database.execute(query, (key, most)).fetchall():
            yield number, pickle.loads(value)

    def remove(self, number: int) -> None:
        self._database.execute("DELETE FROM card WHERE item = ?", (number,))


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
