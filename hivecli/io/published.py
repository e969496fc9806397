"""Reads `.hive-published`, the hidden list by which hive knows its own files in a folder.

A line has the digest of one file's name and bytes. If the file was made from one input file, a tab
and the path of that source follow. Lines are only ever added, so runs side by side can share it.
"""

import hashlib
import os
from contextlib import suppress
from typing import Self

from hivecli.io.shelves import Shelf

NO_SOURCE = ""


class Digest:
    """The digest of a file's name and bytes. `name` is below the folder, with `/` in it."""

    def __init__(self, name: str) -> None:
        self._hash = hashlib.sha256(os.fsencode(name) + b"\0")

    def add(self, data: bytes) -> None:
        """Add whole lines. Git may change the line ends of what it carries, which is no edit."""
        self._hash.update(data.replace(b"\r\n", b"\n"))

    def text(self) -> str:
        return self._hash.hexdigest()[:32]


class PublishedList:
    """The list of one folder, as it stood when this was made. Use it in a `with` block."""

    def __init__(self, path: str) -> None:
        self._folder = os.path.dirname(path)
        self._sources = Shelf[list[str]]()
        with suppress(FileNotFoundError), open(path, encoding="ascii", errors="replace") as lines:
            for line in lines:
                digest, _, source = line.strip().partition("\t")
                self._sources.put(digest.encode(), [*self.sources(digest), source])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sources.close()

    def sources(self, digest: str) -> list[str]:
        """The sources from which hive has written this file. There is none if it never did."""
        return self._sources.get(digest.encode()) or []

    def digest_on_disk(self, name: str) -> str:
        """The digest of what has this name now, or `-` if that is no plain file."""
        path, digest = os.path.join(self._folder, name), Digest(name)
        if not os.path.isfile(path):
            return "-"
        with open(path, "rb") as file:
            while lines := file.readlines(1 << 16):
                digest.add(b"".join(lines))
        return digest.text()

    def has(self, path: str) -> bool:
        """Whether hive wrote this file below the folder, and nobody has edited it."""
        name = path.removeprefix(os.path.join(self._folder, "")).replace(os.sep, "/")
        try:
            return bool(self.sources(self.digest_on_disk(name)))
        except OSError:
            return False  # reading it as a record will say what is wrong
