"""Finds the text files behind a list of paths, in a fixed order."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import IO, TYPE_CHECKING, Any

from hivecli.diagnostics import limits
from hivecli.io.decoding import decode, with_plain_line_ends
from hivecli.io.kinds import BLOCK, GZIP, LIMIT, MISSING, SourceError, is_an_archive

if TYPE_CHECKING:
    from hivecli.io.archives import Allowance
    from hivecli.io.published import PublishedList

FileId = tuple[int, int]  # the device, and the file's number on it

STDIN = "<stdin>"
OWN_PREFIX = ".hive-"  # of the hidden files that hive keeps for itself
PUBLISHED = OWN_PREFIX + "published"  # the list of the files that hive has written into a folder
_NOT_RECORDS = ("readme", "license", "licence", "copying")

# A name, and its text in blocks. Taking a block may raise SourceError or OSError.
Source = tuple[str, Iterator[str]]


def file_id(path: str) -> FileId | None:
    """What a file is known by on its disk.

    None if there is no such file. `-` is whatever standard input was redirected from.
    """
    try:
        status = os.fstat(sys.stdin.fileno()) if path == "-" else os.stat(path)
    except (OSError, ValueError, AttributeError):  # the last two, if standard input is no file
        return None
    return status.st_dev, status.st_ino


def is_same_file(a: str, b: str) -> bool:
    """Whether two paths lead to one file. Neither need exist yet."""
    return (file_id(a) or os.path.realpath(a)) == (file_id(b) or os.path.realpath(b))


def is_within(path: str, folder: str) -> bool:
    """Whether a path, which need not exist, is a folder or lies below it."""
    wanted, path = file_id(folder), os.path.realpath(path)
    while wanted and file_id(path) != wanted and path != os.path.dirname(path):
        path = os.path.dirname(path)
    return wanted is not None and file_id(path) == wanted


def _failing(error: Exception) -> Iterator[str]:
    raise error
    yield


def _names_in(folder: str) -> tuple[list[str], set[str]]:
    """The names in a folder from last to first, and those of them that are no plain files."""
    names, no_files = [], set()
    with os.scandir(folder) as found:
        for entry in found:
            names.append(entry.name)
            if not entry.is_file(follow_symlinks=False) and not os.path.isfile(entry):
                no_files.add(entry.name)
    return sorted(names, reverse=True), no_files


def _published_list(folder: str) -> PublishedList:
    from hivecli.io.published import PublishedList  # most runs start sooner without it

    return PublishedList(os.path.join(folder, PUBLISHED))


def on_disk(path: str) -> str:
    """The file that a path is in: for ARCHIVE!MEMBER, the archive.

    A file that has `!` in its own name comes first.
    """
    if "!" not in path or os.path.lexists(path):
        return path
    archives = [path[:at] for at, character in enumerate(path) if character == "!"]
    return next(filter(os.path.isfile, reversed(archives)), path)


def _is_within(name: str, other: str) -> bool:
    """Whether a source is another, or lies in that archive or that folder of an archive."""
    return name == other or name.startswith((other + "!", other.removesuffix("/") + "/"))


class Walk:
    """Finds and opens the files behind some paths. Read each source, or give it up, before taking
    the next.

    `on_skip` is told of each file that is skipped: its name, and why.
    """

    def __init__(
        self,
        extensions: Iterable[str],
        encoding: str | None = None,
        on_skip: Callable[[str, str], None] | None = None,
    ) -> None:
        self._extensions = (*extensions, ".zip", ".gz")
        self._encoding = encoding
        self._on_skip = on_skip
        self._told: set[str] = set()
        self.skipped = 0
        self._output_files: set[str] = set()
        self._output_folders: set[str] = set()
        self._each_once = False
        self.kept_input: bytes | None = None
        self._member = ""  # the path that is being read, if it is ARCHIVE!MEMBER
        # For a progress bar: the bytes of the files finished, and the file being read.
        self._finished = 0
        self._position: Callable[[], int] | None = None

    def pass_over_file(self, path: str) -> None:
        """Do not read this file where a folder holds it, since the run writes it."""
        self._output_files.add(os.path.realpath(path))

    def pass_over_folder(self, path: str) -> None:
        """Do not read this folder where another holds it, since the run writes into it."""
        self._output_folders.add(os.path.realpath(path))

    def read_each_file_once(self) -> None:
        """Pass over a file that has been read, under any name, since the run may replace it."""
        self._each_once = True

    def keep_standard_input(self) -> None:
        """Read all of standard input into `kept_input`, since the run needs its bytes again."""
        self.kept_input = sys.stdin.buffer.read() if sys.stdin else b""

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

    def files(self, paths: Iterable[str]) -> Iterator[str]:
        """The files on disk that reading these paths opens."""
        other = Walk(self._extensions)
        other._output_files, other._output_folders = self._output_files, self._output_folders
        return (name for path in paths for name in other._files(path))

    def count_skipped(self, paths: Iterable[str]) -> None:
        """Count the files that the folders hold and that are no records, though the reading ends
        early.
        """
        other = Walk(self._extensions, on_skip=self._on_skip)
        other._told = self._told
        for path in paths:
            for _ in other._files(path):
                pass
        self.skipped = max(self.skipped, other.skipped)

    def sources(self, paths: Iterable[str]) -> Iterator[Source]:
        read: set[tuple[FileId, str]] = set()
        for path in paths:
            member = path[len(on_disk(path)) :]
            self._member = path if member else ""
            for name in self._files(path):
                if self._each_once and (identity := file_id(name)):
                    if (identity, member) in read or (identity, "") in read:
                        continue
                    read.add((identity, member))
                try:
                    yield from self._members(name) if member else self._file(name)
                except (FileNotFoundError, NotADirectoryError):
                    yield name, _failing(SourceError("no such file or folder", MISSING))
                except (OSError, SourceError) as error:
                    yield STDIN if name == "-" else name, _failing(error)

    def _members(self, archive: str) -> Iterator[Source]:
        source = None
        for source in self._file(archive):
            yield source
        if source is None:
            yield self._member, _failing(SourceError("the archive has no such member", MISSING))

    def opened(self, file: IO[Any]) -> Iterator[Source]:
        """The sources in a file that the caller has open, for text or for bytes."""
        name = getattr(file, "name", None)
        name = name if isinstance(name, str) else "<string>"
        try:
            if isinstance(file.read(0), str):
                yield name, with_plain_line_ends(file.read)
            else:
                yield from self._stream(name, file.read, None, None, 0)
        except SourceError as error:
            yield name, _failing(error)

    def _skip(self, name: str, why: str) -> None:
        self.skipped += 1
        if self._on_skip and name not in self._told:
            self._told.add(name)
            self._on_skip(name, why)

    def _wanted(self, name: str, archive: str = "") -> bool:
        folder, _, base = name.replace("\\", "/").lower().rpartition("/")
        if base.startswith((".", "~$")) or "/__macosx/" in f"/{folder}/":
            why = "it is hidden, or is a program's own"
        elif base.partition(".")[0] in _NOT_RECORDS:
            why = "it is a README or a licence"
        elif not base.endswith(self._extensions):
            why = "its extension is not that of a record"
        else:
            return True
        self._skip(archive + name, why)
        return False

    def _is_asked_for(self, archive: str, member: str) -> bool:
        """Whether a member of an archive is to be read.

        A member that is named is read whatever its name, as a file is.
        """
        name = f"{archive}!{member}"
        if self._member and _is_within(self._member, name):
            return True
        is_inside = not self._member or _is_within(name, self._member)
        return is_inside and self._wanted(member, archive + "!")

    def _files(self, path: str) -> Iterator[str]:
        if path == "-" or not os.path.isdir(path):
            yield on_disk(path)
            return
        with ExitStack() as lists:
            yield from self._files_below(path, lists)

    def _files_below(self, path: str, lists: ExitStack) -> Iterator[str]:
        """The files of a folder, less those that hive has published into a folder inside it."""
        pending: list[tuple[str, tuple[PublishedList, ...]]] = [(path, ())]
        visited = set(self._output_folders)
        while pending:
            folder, published = pending.pop()
            real = os.path.realpath(folder)
            if real in visited and folder != path:
                continue
            may_be_output = folder != path or real in visited
            visited.add(real)
            try:
                names, no_files = _names_in(folder)
            except OSError:
                yield folder  # opening it reports why
                continue
            if may_be_output and PUBLISHED in names:
                published += (lists.enter_context(_published_list(folder)),)
            inner, prefix = [], os.path.join(folder, "")
            while names:
                name = names.pop()
                full, is_a_file = prefix + name, name not in no_files
                if name.startswith(OWN_PREFIX):
                    continue
                if not is_a_file and os.path.isdir(full):
                    if name.startswith("."):
                        self._skip_folder(full)
                    else:
                        inner.append((full, published))
                elif not is_a_file and os.path.exists(full):
                    self._skip(full, "it is a pipe or a device")
                elif self._output_files and os.path.realpath(full) in self._output_files:
                    continue
                elif published and any(files.has(full) for files in published):
                    self._skip(full, "hive wrote it; give its folder as a PATH to read it")
                elif self._wanted(full):
                    yield full
            pending += reversed(inner)

    def _skip_folder(self, hidden: str) -> None:
        for folder, _, names in sorted(os.walk(hidden)):
            for name in sorted(names):
                self._skip(os.path.join(folder, name), "it is in a hidden folder")

    def _file(self, path: str) -> Iterator[Source]:
        if path == "-":
            if sys.stdin is None:
                raise SourceError("standard input is closed", MISSING)
            piped = sys.stdin.buffer if self.kept_input is None else io.BytesIO(self.kept_input)
            yield from self._stream(STDIN, piped.read, None, None, 0)
            return
        with open(path, "rb", BLOCK) as file:
            seekable = file.seekable()
            self._position = file.tell if seekable else None
            try:
                yield from self._stream(path, file.read, file if seekable else None, None, 0)
            finally:
                self._finished += file.seek(0, os.SEEK_END) if seekable else 0
                self._position = None

    def _stream(
        self,
        name: str,
        read: Callable[[int], bytes],
        file: IO[bytes] | None,
        allowance: Allowance | None,
        depth: int,
    ) -> Iterator[Source]:
        head = read(BLOCK)
        if not is_an_archive(name, head):
            if not self._member or _is_within(name, self._member):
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
        if head.startswith(GZIP):
            yield from self._stream(
                name, archives.gunzipped(file, allowance), None, allowance, depth
            )
            return
        for member, opener in archives.unzipped(file, allowance):
            if allowance.left < 0:
                return
            if self._is_asked_for(name, member):
                try:
                    yield from self._stream(f"{name}!{member}", opener(), None, allowance, depth)
                except SourceError as error:
                    yield f"{name}!{member}", _failing(error)
