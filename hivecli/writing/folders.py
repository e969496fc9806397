"""A folder with one output file for each input file, at the same relative path."""

import os
import re
from collections.abc import Callable
from itertools import chain, count

from hivecli.diagnostics.findings import HiveError
from hivecli.io.identity import is_within
from hivecli.writing.atomic import AtomicFile


def _safe(part: str) -> str:
    part = re.sub(r'[\x00-\x1f:<>"|?*\ud800-\udfff]', "_", part)[:200]
    return part if part.strip(". ") else "_"


class Mirror:
    def __init__(
        self,
        folder: str,
        inputs: list[str],
        extension: str,
        between: str,
        open_file: Callable[[str], AtomicFile],
    ) -> None:
        for path in inputs:
            if path != "-" and is_within(path, folder):
                raise HiveError(f"the output folder holds the input {path}, which it could replace")
        os.makedirs(folder, exist_ok=True)
        self._folder, self._inputs = folder, inputs
        self._extension, self._between, self._open_file = extension, between, open_file
        self._taken: set[int] = set()  # hashes of the files that this run has made
        self._file: AtomicFile | None = None
        self._last = ("", 0)

    def add(self, source: str, number: int, texts: list[str]) -> None:
        """What one game gave. Its `number` in its source tells apart two sources of one name."""
        text = self._between.join(texts)
        if self._file is not None and self._last[0] == source and number >= self._last[1]:
            self._file.write(self._between + text)
        else:
            self.commit()
            self._file = self._open_file(self._target(source))
            self._file.write(text)
        self._last = source, number + 1

    def commit(self) -> None:
        if self._file is not None:
            self._file.commit()
        self._file = None

    def discard(self) -> None:
        if self._file is not None:
            self._file.discard()

    def _relative(self, source: str) -> list[str]:
        """An archive counts as a folder, and one that is itself an input as the top one."""
        for path in sorted(self._inputs, key=len, reverse=True):
            if os.path.isdir(path) and source.startswith(os.path.join(path, "")):
                source = source[len(os.path.join(path, "")) :]
                break
            if source == path or source.startswith(path + "!"):
                source = source[len(path) + 1 :] or os.path.basename(path)
                break
        parts = re.split(r"[/\\]|(?i:\.zip(?:\.gz)?)!", "stdin" if source == "<stdin>" else source)
        return [_safe(part) for part in parts if part not in ("", ".")] or ["_"]

    def _target(self, source: str) -> str:
        *folders, name = self._relative(source)
        folder = os.path.join(self._folder, *folders)
        stem = os.path.splitext(name.removesuffix(".gz"))[0]
        # Where two inputs would meet, the later keeps its old extension, and then takes a number.
        stems = chain([stem, name], (f"{name}-{copy}" for copy in count(2)))
        paths = (os.path.join(folder, stem + self._extension) for stem in stems)
        path = next(
            p for p in paths if hash(p.casefold()) not in self._taken and not os.path.isdir(p)
        )
        self._taken.add(hash(path.casefold()))
        if not is_within(path, self._folder):
            raise HiveError(f"{path} leads outside the output folder, by a link")
        os.makedirs(folder, exist_ok=True)
        return path
