"""Files whose names hive chooses: a site's, and the diagrams beside an article.

One is replaced only if it is as hive wrote it. A hidden list in the folder has a digest of each.
"""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import HiveError
from hivecli.writing.files import add_to_list, write_below

LIST = ".hive-published"


def _digest(name: str, content: str | bytes) -> bytes:
    """Git may change the line ends of a site that it carries, which is no edit."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    both = os.fsencode(name) + b"\0" + data.replace(b"\r\n", b"\n")
    return hashlib.sha256(both).hexdigest()[:32].encode()


class Published:
    """Names are relative to the folder, with `/` between their parts."""

    def __init__(self, folder: str, inputs: Stream) -> None:
        self._folder, self._inputs = folder, inputs
        self._list = Path(folder, LIST)
        self._digests: set[bytes] = set()
        with suppress(FileNotFoundError):
            self._digests.update(self._list.read_bytes().split())

    def check(self, names: Iterable[str]) -> None:
        """Raises HiveError if one of these files is somebody's."""
        for name in names:
            path = Path(self._folder, name)
            if os.path.lexists(path) and not (
                path.is_file() and _digest(name, path.read_bytes()) in self._digests
            ):
                raise HiveError(
                    f"{path} would be replaced, but hive did not write it or it has been edited: "
                    "move it away, or publish into another folder"
                )

    def write(self, files: Sequence[tuple[str, str | bytes]]) -> None:
        """None is written if one is in the way. They are listed first, in case the run is cut."""
        self.check(name for name, _ in files)
        if new := {_digest(*file) for file in files} - self._digests:
            add_to_list(str(self._list), sorted(new))
            self._digests |= new
        for name, content in files:
            write_below(self._folder, name, content, self._inputs)
