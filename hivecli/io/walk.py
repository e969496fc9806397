"""Finds the text files behind a list of paths, in a fixed order."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from hivecli.diagnostics import limits
from hivecli.io.decoding import BLOCK, decode
from hivecli.io.problems import LIMIT, MISSING, SourceError

if TYPE_CHECKING:
    from hivecli.io.archives import Allowance

STDIN = "<stdin>"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP = b"\x1f\x8b"
_NOT_RECORDS = ("readme", "license", "licence", "copying")

# A name, and its text in blocks. Taking a block may raise SourceError or OSError.
Source = tuple[str, Iterator[str]]


def _failing(error: Exception) -> Iterator[str]:
    raise error
    yield


class Walk:
    """Each source must be read, or given up, before the next is taken."""

    def __init__(self, extensions: Iterable[str], encoding: str | None = None) -> None:
        self._extensions = (*extensions, ".zip", ".gz")
        self._encoding = encoding
        self.skipped = 0
        self.avoid: str | None = None  # a folder that is being written to
        self.watched: os.stat_result | None = None  # a file that is about to be replaced
        self.met_watched = False
        # For a progress bar: the bytes of the files finished, and the file being read.
        self._finished = 0
        self._position: Callable[[], int] | None = None

    def bytes_read(self) -> int:
        return self._finished + (self._position() if self._position else 0)

    def bytes_in(self, paths: Iterable[str]) -> int | None:
        total = 0
        for path in paths:
            if path == "-":
                return None
            for name in Walk(self._extensions)._files(path):
                total += os.path.getsize(name) if os.path.isfile(name) else 0
        return total

    def sources(self, paths: Iterable[str]) -> Iterator[Source]:
        for path in paths:
            for name in self._files(path):
                try:
                    yield from self._file(name)
                except (FileNotFoundError, NotADirectoryError):
                    yield name, _failing(SourceError("no such file or folder", MISSING))
                except (OSError, SourceError) as error:
                    yield STDIN if name == "-" else name, _failing(error)

    def _wanted(self, name: str) -> bool:
        folder, _, base = name.replace("\\", "/").lower().rpartition("/")
        wanted = (
            base.endswith(self._extensions)
            and not base.startswith((".", "~$"))
            and base.partition(".")[0] not in _NOT_RECORDS
            and "__macosx" not in folder.split("/")
        )
        self.skipped += not wanted
        return wanted

    def _files(self, path: str) -> Iterator[str]:
        if path == "-" or not os.path.isdir(path):
            yield path
            return
        pending = [path]
        visited = {os.path.realpath(self.avoid)} if self.avoid else set()
        while pending:
            folder = pending.pop()
            real = os.path.realpath(folder)
            if real in visited and folder != path:
                continue
            visited.add(real)
            try:
                names = os.listdir(folder)
            except OSError:
                yield folder  # opening it reports why
                continue
            names.sort(reverse=True)
            inner = []
            while names:
                name = names.pop()
                full = os.path.join(folder, name)
                if os.path.isdir(full):
                    inner += [] if name.startswith(".") else [full]
                elif self._wanted(full) and (os.path.isfile(full) or not os.path.exists(full)):
                    yield full
            pending += reversed(inner)

    def _file(self, path: str) -> Iterator[Source]:
        if path == "-":
            if sys.stdin is None:
                raise SourceError("standard input is closed", MISSING)
            self._watch(sys.stdin.buffer)
            yield from self._stream(STDIN, sys.stdin.buffer.read, None, None, 0)
            return
        with open(path, "rb") as file:
            self._watch(file)
            seekable = file.seekable()
            self._position = file.tell if seekable else None
            try:
                yield from self._stream(path, file.read, file if seekable else None, None, 0)
            finally:
                self._finished += os.fstat(file.fileno()).st_size
                self._position = None

    def _watch(self, file: IO[bytes]) -> None:
        with suppress(io.UnsupportedOperation):  # a stream that is no file
            if self.watched and os.path.samestat(self.watched, os.fstat(file.fileno())):
                self.met_watched = True

    def _stream(
        self,
        name: str,
        read: Callable[[int], bytes],
        file: IO[bytes] | None,
        allowance: Allowance | None,
        depth: int,
    ) -> Iterator[Source]:
        head = read(BLOCK)
        if not head.startswith((*_ZIP, _GZIP)):
            if name.lower().endswith(".zip") and (not head or b"\0" in head or b"PK" in head):
                raise SourceError("the archive is damaged: it does not start as a zip file does")
            yield name, decode(head, read, self._encoding)
            return
        if depth >= limits.ARCHIVE_DEPTH:
            raise SourceError(f"archives are nested past the limit of {depth} levels", LIMIT)
        from hivecli.io.archives import spooled

        if file is None:
            with spooled(head, read) as copy:
                yield from self._archive(name, head, copy, allowance, depth + 1)
        else:
            yield from self._archive(name, head, file, allowance, depth + 1)

    def _archive(
        self, name: str, head: bytes, file: IO[bytes], allowance: Allowance | None, depth: int
    ) -> Iterator[Source]:
        from hivecli.io import archives

        allowance = allowance or archives.Allowance(file)
        if head.startswith(_GZIP):
            yield from self._stream(
                name, archives.gunzipped(file, allowance), None, allowance, depth
            )
            return
        for member, opener in archives.unzipped(file, allowance):
            if allowance.left < 0:
                return
            if self._wanted(member):
                try:
                    yield from self._stream(f"{name}!{member}", opener(), None, allowance, depth)
                except SourceError as error:
                    yield f"{name}!{member}", _failing(error)
