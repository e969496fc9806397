"""Pictures as files with names. Nothing here touches the disk."""

import unicodedata
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote

from hivecli.game.model.identity import digest, game_key
from hivecli.game.model.tree import GameTree

# Stands for a picture's own name in its links, since a worker draws it before it is named.
# No record can spell this: control characters never reach a page.
STEM = "\0"
_MOST_BYTES = 100  # of the words in a name, well within what any file system takes


class File(NamedTuple):
    """A file to write. `name` is relative to the output folder, with `/` between its parts."""

    name: str
    content: str | bytes


class Picture(NamedTuple):
    content: str | bytes
    beside: tuple[File, ...] = ()  # what it links to, each named by what follows the stem

    def files(self, stem: str, extension: str) -> list[File]:
        """Name the picture's files. It comes last itself, so it never links to what is missing."""
        content = self.content
        if isinstance(content, str):
            content = content.replace(STEM, quote(stem, errors="surrogateescape"))
        beside = [File(stem + file.name, file.content) for file in self.beside]
        return [*beside, File(stem + extension, content)]


def key_of(game: GameTree) -> str:
    """A short key that tells a game from others, whatever its comments and variations."""
    occasion = [game.tags.get(name) for name in ("White", "Black", "Date", "Event", "Round")]
    return digest([game_key(game), game.goal, game.defends, occasion]).hex()[:8]


class Stems:
    """Names files in small letters and digits of any script. Only copies of a game are numbered."""

    def __init__(self) -> None:
        self._copies = Counter[str]()

    def new(self, words: str, key: str) -> str:
        small = unicodedata.normalize("NFKC", words).lower()
        letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in small)
        short = letters.encode()[:_MOST_BYTES].decode(errors="ignore")
        # With the prefix, no name is one that Windows keeps for a device, such as `con`.
        stem = "-".join(["game", *short.split(), key])
        self._copies[stem] += 1
        return stem if self._copies[stem] == 1 else f"{stem}_{self._copies[stem]}"
