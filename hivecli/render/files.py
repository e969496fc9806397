"""Pictures as files with names. Nothing here touches the disk."""

import unicodedata
from collections import Counter
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import quote

from hivecli.game.model.identity import digest, game_key
from hivecli.game.model.tree import GameTree
from hivecli.render.prose import one_line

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
    warning: str = ""  # of something that it cannot show

    def files(self, stem: str, extension: str) -> list[File]:
        """Name the picture's files. It comes last itself, so it never links to what is missing."""
        content = self.content
        if isinstance(content, str):
            content = content.replace(STEM, quote(stem, errors="surrogateescape"))
        beside = [File(stem + file.name, file.content) for file in self.beside]
        return [*beside, File(stem + extension, content)]


class Name(NamedTuple):
    """What a game's files are named by. Addresses on the web depend on it, so it never changes."""

    start: str  # the date and the players, or else the file, in small letters and digits
    key: str  # tells the game from others, whatever its comments and variations
    moves: bytes  # the key of the moves alone


def name_of(game: GameTree) -> Name:
    words = " ".join(one_line(game.tags.get(tag, "")) for tag in ("Date", "White", "Black"))
    small = unicodedata.normalize("NFKC", words.strip() or file_stem(game)).lower()
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in small)
    short = letters.encode()[:_MOST_BYTES].decode(errors="ignore")
    occasion = [game.tags.get(name) for name in ("White", "Black", "Date", "Event", "Round")]
    moves = game_key(game)
    key = digest([moves, game.goal, game.defends, occasion]).hex()[:8]
    # With the prefix, no name is one that Windows keeps for a device, such as `con`.
    return Name("-".join(["game", *short.split()]), key, moves)


def file_stem(game: GameTree) -> str:
    return PurePath(game.source.rpartition("!")[2]).stem


def numbered(name: Name, copy: int) -> str:
    """The stem of a game's files, for its first copy or a later one."""
    return f"{name.start}-{name.key}" + (f"_{copy}" if copy > 1 else "")


class Stems:
    """Names the files of one run. Only copies of a game are numbered."""

    def __init__(self) -> None:
        self._copies = Counter[str]()

    def new(self, name: Name) -> str:
        stem = numbered(name, 1)
        self._copies[stem] += 1
        return numbered(name, self._copies[stem])
