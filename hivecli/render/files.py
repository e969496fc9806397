"""Pictures as files with names. Nothing here touches the disk."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote

# Stands for a picture's own name in its links, since a worker draws it before it is named.
# No record can spell this: control characters never reach a page.
STEM = "\0"


class File(NamedTuple):
    """`name` is relative to the folder that is written, with `/` between its parts."""

    name: str
    content: str | bytes


class Picture(NamedTuple):
    content: str | bytes
    beside: tuple[File, ...] = ()  # what it links to, each named by what follows the stem

    def files(self, stem: str, extension: str) -> list[File]:
        """The picture itself comes last, so that it never links to what is not yet written."""
        content = self.content
        if isinstance(content, str):
            content = content.replace(STEM, quote(stem, errors="surrogateescape"))
        beside = [File(stem + file.name, file.content) for file in self.beside]
        return [*beside, File(stem + extension, content)]


class Stems:
    """Names in small ASCII letters, which every file system and web host keeps apart."""

    def __init__(self) -> None:
        self._copies = Counter[str]()

    def new(self, words: str) -> str:
        plain = unicodedata.normalize("NFKD", words).lower()
        plain = "".join(c for c in plain if not unicodedata.combining(c))
        # With the prefix, no name is one that Windows keeps for a device, such as `con`.
        stem = "-".join(["game", *re.findall(r"[a-z0-9]+", plain)])[:80]
        self._copies[stem] += 1
        return stem if self._copies[stem] == 1 else f"{stem}_{self._copies[stem]}"
