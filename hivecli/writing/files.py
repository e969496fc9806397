"""The one way to the disk, which decides whether the file in the way is hive's to replace.

- One that the user names (`NamedFile`) is replaced if there is something to write. If it is an
  input, or a file of records in an input folder, the new bytes must also lack nothing of it.
- One whose name hive chose (`OwnFile`) is replaced if it has the new bytes already, or if hive
  wrote it from the same source and nobody has edited it.
- Neither is replaced if it has changed since the run began with it.

Every no is a `Refusal`, which `force` overrides. Only an unedited file of hive's own is ever
removed, with or without force.
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import IO, Self
from urllib.parse import quote, unquote

from hivecli.collection.stream import Stream
from hivecli.diagnostics.words import counted, listed
from hivecli.io.published import NO_SOURCE, Digest, PublishedList
from hivecli.io.walk import PUBLISHED, STDIN, on_disk
from hivecli.writing.atomic import AtomicFile, Refusal, encoded
from hivecli.writing.replacing import OldFile, lost_under_a_report

__all__ = ["NamedFile", "OwnFile", "OwnFolder", "Refusal", "ReportFile"]

_MOST_LOSSES_NAMED = 12
_MOST_HELD = 1 << 16  # bytes; a smaller file goes to the disk only if it has changed

# Is given the path of the new bytes, and names what they lack of the old file.
Losses = Callable[[str], list[str]]


class NamedFile:
    """A file that the user has named. Make it before the run reads, and write in a `with` block.

    The run reads it only if it is named as an input too.
    """

    def __init__(self, path: str, inputs: Stream | None = None, force: bool = False) -> None:
        self.path, self._force = path, force
        self._file = AtomicFile(path)
        self.is_input = self.is_in_an_input_folder = False
        if inputs and inputs.reads(path):
            self.is_input = inputs.names(path)
            self.is_in_an_input_folder = not self.is_input
        if inputs and self.is_in_an_input_folder:
            inputs.walk.pass_over_file(path)

    def __enter__(self) -> Self:
        self._file.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._file.discard()

    def write(self, data: str | bytes) -> None:
        self._file.write(data)

    def commit(self, losses: Losses | None = None, is_empty: bool = False) -> list[str]:
        """Put the file in place, or raise Refusal. Returns remarks for the user.

        `losses` is for a file whose games are at stake. A result `is_empty` if no game went into
        it, though it may have a heading.
        """
        lost: list[str] = []
        if (losses or is_empty) and self._file.replaces_a_file and not self._has_the_new_bytes():
            lost = losses(self._file.flushed()) if losses else []
            if lost and not self._force:
                self._file.check_unchanged()  # or the loss is another run's work
                role = "in an input folder" if self.is_in_an_input_folder else "an input"
                raise Refusal(self.path, f"it is {role}, and would lose {_some(lost)}")
            if is_empty and not self._force:
                raise Refusal(self.path, "there is nothing to write")
        self._file.commit(self._force)
        remarks = [f"{self.path} is replaced by force, and has lost {_some(lost)}"] if lost else []
        if losses and self._file.existing and self._file.existing.st_nlink > 1:
            links = counted(self._file.existing.st_nlink - 1, "hard link")
            remarks.append(f"{self.path} is a new file now: the old text stays under {links}")
        return remarks

    def commit_over(self, old: OldFile, is_empty: bool = False) -> list[str]:
        """Commit unless the games of the old file would lose something. Returns all remarks."""
        remarks: list[str] = []

        def losses(new_path: str) -> list[str]:
            difference = old.compare(new_path)
            remarks.extend(difference.remarks)
            return difference.lost

        last_remarks = self.commit(losses, is_empty)
        return remarks + last_remarks

    def _has_the_new_bytes(self) -> bool:
        with open(self.path, "rb") as old, open(self._file.flushed(), "rb") as new:
            while (block := old.read(1 << 16)) == new.read(1 << 16):
                if not block:
                    return True
        return False


def _some(things: list[str]) -> str:
    most = _MOST_LOSSES_NAMED
    return listed([*things[:most], "more"] if len(things) > most else things)


class ReportFile(NamedFile):
    """A named file for what is no new version of it: a picture, a page, a table or a report."""

    def __init__(self, path: str, inputs: Stream, force: bool = False) -> None:
        super().__init__(path, inputs, force)
        if self.is_input and not force:
            raise Refusal(path, "it is an input")

    def commit(self, losses: Losses | None = None, is_empty: bool = False) -> list[str]:
        is_at_stake = self.is_input or self.is_in_an_input_folder
        return super().commit(self._games_lost if is_at_stake else losses, is_empty)

    def _games_lost(self, new_path: str) -> list[str]:
        return lost_under_a_report(self.path, new_path)


class OwnFolder:
    """A folder for files whose names hive chooses. Use it in a `with` block.

    Names are relative to the folder, with `/` between their parts.
    """

    def __init__(self, path: str, inputs: Stream, force: bool = False) -> None:
        self.path, self.inputs, self.force = path, inputs, force
        self._open = ExitStack()
        self.list = self._open.enter_context(PublishedList(os.path.join(path, PUBLISHED)))
        self._end_of_list: IO[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def has(self, name: str) -> bool:
        return os.path.exists(os.path.join(self.path, name))

    def names_in(self, inner: str = "") -> list[str]:
        """The names in the folder, or in one inside it. None if there is no such folder."""
        path = os.path.join(self.path, inner) or "."
        return os.listdir(path) if os.path.isdir(path) else []

    def read(self, name: str) -> str:
        """The text of a file. Empty if there is none."""
        path = Path(self.path, name)
        return path.read_text("utf-8", "replace") if path.is_file() else ""

    def is_own(self, name: str) -> bool:
        """Whether a file is an unedited page or picture of hive's, and no input of this run."""
        is_listed = NO_SOURCE in self.list.sources(self.list.digest_on_disk(name))
        return is_listed and not self.inputs.reads(os.path.join(self.path, name))

    def remove(self, name: str) -> bool:
        """Remove a file if it `is_own`. Returns whether it did."""
        if is_own := self.is_own(name):
            os.unlink(os.path.join(self.path, name))
        return is_own

    def check(self, files: Iterable[tuple[str, str | bytes]]) -> None:
        """Raise Refusal if one of these, each a name and its content, could not be written."""
        for name, content in files:
            OwnFile(self, name).check(_digest_of(name, content))

    def holds(self, name: str, content: str | bytes) -> bool:
        """Whether a file has this content already."""
        return self.list.digest_on_disk(name) == _digest_of(name, content)

    def write(self, files: Sequence[tuple[str, str | bytes]]) -> None:
        """Write all of these, or raise Refusal and write none."""
        self.check(files)
        for name, content in files:
            with OwnFile(self, name) as file:
                file.write(content)
                file.commit()

    def add_to_list(self, digest: str, source: str) -> None:
        if self._end_of_list is None:
            path = os.path.join(self.path, PUBLISHED)
            self._end_of_list = self._open.enter_context(open(path, "ab", 0))  # noqa: SIM115
        self._end_of_list.write(f"{digest}\t{source}".strip().encode() + b"\n")

    def source_as_listed(self, source: str) -> str:
        """A source's path from this folder, which is the same from any working folder."""
        if source in (NO_SOURCE, STDIN):
            return source
        file = on_disk(source)
        folder, name = os.path.split(file)
        way = _way_between(os.path.abspath(self.path), os.path.abspath(folder))
        return quote(f"{way}/{name}{source[len(file) :]}", "/!:", errors="backslashreplace")


def _digest_of(name: str, content: str | bytes) -> str:
    digest = Digest(name)
    digest.add(encoded(content))
    return digest.text()


@lru_cache(64)
def _way_between(start: str, end: str) -> str:
    start, end = os.path.realpath(start), os.path.realpath(end)
    is_on_one_drive = os.path.splitdrive(start)[0] == os.path.splitdrive(end)[0]
    return (os.path.relpath(end, start) if is_on_one_drive else end).replace(os.sep, "/")


class OwnFile:
    """One file of an OwnFolder. Write it in a `with` block."""

    def __init__(self, folder: OwnFolder, name: str, source: str = NO_SOURCE) -> None:
        self._folder = folder
        self.path = os.path.join(folder.path, *name.split("/"))
        self._file = AtomicFile(self.path, durable=False)  # it can be made again
        self._source = folder.source_as_listed(source)
        self._digest = Digest(name)
        self._held, self._is_open = b"", False
        self._old_digest = folder.list.digest_on_disk(name) if self._file.existing else ""
        self._old_sources = folder.list.sources(self._old_digest) if self._old_digest else []

    def is_a_neighbours(self) -> bool:
        """Whether hive wrote the file in the way from another source in this one's folder, as
        when `a.txt` and `a.sgf` both give `a.pgn`."""
        if not self._old_sources or self._source in self._old_sources:
            return False
        ours, *theirs = (re.sub("[^/!]*$", "", s) for s in (self._source, *self._old_sources))
        return bool(ours) and ours in theirs

    def check(self, new_digest: str) -> None:
        """Raise Refusal if the file in the way is not to be replaced by these bytes."""
        if self._folder.force or new_digest == self._old_digest or not os.path.lexists(self.path):
            return
        if self._folder.inputs.reads(self.path):
            raise Refusal(self.path, "it is an input")
        if not self._old_sources:
            raise Refusal(self.path, "hive did not write it, or it has been edited")
        if self._source not in self._old_sources:
            other = self._old_sources[-1]
            path = os.path.normpath(os.path.join(self._folder.path, unquote(other)))
            named = {NO_SOURCE: "another input", STDIN: "standard input"}.get(other, path)
            raise Refusal(self.path, f"hive wrote it from {named}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.discard()

    def write(self, data: str | bytes) -> None:
        data = encoded(data)
        self._digest.add(data)
        self._held += data
        if len(self._held) > _MOST_HELD:
            self._write_what_is_held()

    def _write_what_is_held(self) -> None:
        if not self._is_open:
            if not os.path.isdir(folder := os.path.dirname(self.path) or "."):
                os.makedirs(folder, exist_ok=True)
            self._file.__enter__()
            self._is_open = True
        self._file.write(self._held)
        self._held = b""

    def commit(self) -> None:
        """Put the file in place, or raise Refusal. It is listed first, in case the run is cut."""
        digest = self._digest.text()
        self.check(digest)
        if digest == self._old_digest:
            os.utime(self.path)  # which is enough for make
        else:
            self._write_what_is_held()
        if digest != self._old_digest or self._source not in self._old_sources:
            self._folder.add_to_list(digest, self._source)
        if digest != self._old_digest:
            self._file.commit(self._folder.force)
