"""Names the files in a folder of records: one for each game, or one for each input file."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack
from itertools import chain, count
from typing import Self

from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import HiveError
from hivecli.formats.registry import Format
from hivecli.game.model.identity import Seen, digest
from hivecli.io.walk import STDIN, is_same_file, is_within
from hivecli.writing.atomic import AtomicFile, encoded
from hivecli.writing.files import OwnFile, OwnFolder, Refusal


class Split:
    """A folder with one file a game. A running number keeps names apart, and none is replaced."""

    def __init__(self, folder: str, inputs: Stream, format: Format) -> None:
        if any(is_same_file(path, folder) for path in inputs.paths):
            raise HiveError(
                f"{folder} is an input, so a second run would read what this one wrote: "
                "give --split another folder"
            )
        os.makedirs(folder, exist_ok=True)
        self._folder, self._extension = folder, format.extension
        self._count = 0

    def add(self, source: str, text: str) -> None:
        self._count += 1
        name = re.split(r"[/\\]|(?<=\.zip)!", source)[-1].removesuffix(".gz")
        name = re.sub(r"[^\w-]+", "_", name.rpartition(".")[0] or name, flags=re.ASCII).strip("_")
        stem = os.path.join(self._folder, f"{self._count:06}-{name[:100] or 'game'}")
        path, copy = stem + self._extension, 1
        while os.path.lexists(path):
            if _holds(path, encoded(text)):
                return
            copy += 1
            path = f"{stem}-{copy}{self._extension}"
        # No earlier content is at stake, so a flush to the disk for every game would buy little.
        with AtomicFile(path, durable=False) as file:
            file.write(text)
            file.commit()


def _holds(path: str, data: bytes) -> bool:
    if os.path.islink(path) or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(len(data) + 1) == data


class Mirror:
    """A folder with one file for each input file, at the same relative path.

    Use it in a `with` block. A file that is refused goes to `on_refusal`, with the number of games
    that were meant for it, and the rest are written.
    """

    def __init__(
        self, folder: OwnFolder, format: Format, on_refusal: Callable[[Refusal, int], None]
    ) -> None:
        paths = folder.inputs.paths
        for path in paths:
            if path != "-" and is_within(path, folder.path):
                raise HiveError(f"the output folder holds the input {path}, which it could replace")
        os.makedirs(folder.path, exist_ok=True)
        self._folder, self._format, self._on_refusal = folder, format, on_refusal
        self._inputs = [(path, os.path.isdir(path)) for path in sorted(paths, key=len)[::-1]]
        self._taken = Seen()  # the names that this run has used
        self._safe_folder: list[str] | None = None  # the last that was found to lie inside
        self._open = ExitStack()
        self._file: OwnFile | None = None
        self._games = 0  # in that file
        self._last = ("", 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def add(self, source: str, number: int, texts: list[str]) -> None:
        """Add what one game gave. Its `number` in its source tells apart two of one name."""
        between = self._format.between_games
        if self._file is not None and self._last[0] == source and number >= self._last[1]:
            self._file.write(between)
        else:
            self.commit()
            self._file = self._open.enter_context(self._file_for(source))
        self._file.write(between.join(texts))
        self._games += len(texts)
        self._last = source, number + 1

    def commit(self) -> None:
        """Put the last file in place."""
        try:
            if self._file is not None:
                self._file.commit()
        except Refusal as refusal:
            self._on_refusal(refusal, self._games)
        self._open.close()
        self._file, self._games = None, 0

    def _relative(self, source: str) -> list[str]:
        """The parts of a source's path below its input. An archive counts as a folder."""
        for path, is_a_folder in self._inputs:
            if is_a_folder and source.startswith(os.path.join(path, "")):
                source = source[len(os.path.join(path, "")) :]
                break
            if source == path or source.startswith(path + "!"):
                source = source[len(path) + 1 :] or os.path.basename(path)
                break
        parts = re.split(r"[/\\]|(?i:\.zip(?:\.gz)?)!", "stdin" if source == STDIN else source)
        return [_safe(part) for part in parts if part not in ("", ".")] or ["_"]

    def _file_for(self, source: str) -> OwnFile:
        *folders, old_name = self._relative(source)
        stem = os.path.splitext(old_name.removesuffix(".gz"))[0]
        # Where two inputs would meet, the later keeps its old extension, and then takes a number.
        stems = chain([stem, old_name], (f"{old_name}-{copy}" for copy in count(2)))
        while True:
            name = "/".join([*folders, next(stems) + self._format.extension])
            file = OwnFile(self._folder, name, source)
            is_free = not (file.is_a_neighbours() or os.path.isdir(file.path))
            if is_free and self._taken.add(digest(name.casefold())):
                break
        if folders != self._safe_folder or os.path.islink(file.path):
            if not is_within(file.path, self._folder.path):
                raise HiveError(f"{file.path} leads outside the output folder, by a link")
            self._safe_folder = None if os.path.islink(file.path) else folders
        return file


def _safe(part: str) -> str:
    part = re.sub(r'[\x00-\x1f:<>"|?*\ud800-\udfff]', "_", part)[:200]
    return part if part.strip(". ") else "_"
