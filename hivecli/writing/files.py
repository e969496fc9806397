"""The one way to the disk. A file is written whole or not at all, and never over an input, unless
its writer has shown that nothing is lost."""

import os
from collections.abc import Callable, Iterable

from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.writing.atomic import AtomicFile, Folder
from hivecli.writing.folders import Mirror

__all__ = ["Folder", "Mirror", "NewFile", "Replacement", "mirror", "write_below", "write_file"]


class NewFile(AtomicFile):
    """A result that is no new version of an input: a picture, a report or a table."""

    def __init__(self, path: str, inputs: Stream | None, durable: bool = True) -> None:
        if inputs and inputs.reads(path):
            raise HiveError(f"{path} is an input, which the output would replace")
        super().__init__(path, durable)


def write_file(path: str, data: str | bytes, inputs: Stream | None, durable: bool = True) -> None:
    """`inputs` is None for a file that no run reads as games. `durable` waits for the disk."""
    with NewFile(path, inputs, durable) as file:
        file.write(data)
        file.commit()


def write_below(folder: str, name: str, data: str | bytes, inputs: Stream | None) -> None:
    """One of many files in a folder, which is made as needed. `name` may have `/` in it."""
    path = os.path.join(folder, *name.split("/"))
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    write_file(path, data, inputs, durable=False)


def add_to_list(path: str, lines: Iterable[bytes]) -> None:
    """For a list that hive keeps for itself, and that only grows."""
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "ab") as file:
        file.writelines(line + b"\n" for line in lines)


def mirror(folder: str, inputs: Stream, extension: str, between: str) -> Mirror:
    return Mirror(folder, inputs.paths, extension, between, lambda p: NewFile(p, inputs, False))


class Replacement:
    """A new version of an input."""

    def __init__(self, path: str) -> None:
        self._file = AtomicFile(path)
        self.remark = ""  # to be made if the input is replaced
        if self._file.existing and self._file.existing.st_nlink > 1:
            links = counted(self._file.existing.st_nlink - 1, "hard link")
            self.remark = f"{path} is a new file now: the old text stays under {links}"

    def write(self, data: str | bytes) -> None:
        self._file.write(data)

    def commit_unless(self, losses: Callable[[str], list[str]], force: bool = False) -> list[str]:
        """`losses` is given the path of the new bytes, and names what they lack of the old.

        The input is replaced only if there is none, or by force. Gives those losses.
        """
        lost = losses(self._file.flushed())
        if force or not lost:
            self._file.commit()
        return lost

    def discard(self) -> None:
        self._file.discard()
