"""The options that jobs share: what to read, and where to write games.

Each is checked when it is made, and raises OptionError.
"""

import codecs
from contextlib import suppress
from dataclasses import dataclass, replace

from hivecli.collection.selection import Selection, Tag
from hivecli.collection.stream import Ranges
from hivecli.diagnostics.codes import NOTICE_CODES, Rules
from hivecli.diagnostics.findings import OptionError, option_named
from hivecli.diagnostics.words import printable
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS
from hivecli.game.model.arguments import is_tournament, one_of, within
from hivecli.game.model.containers import check_tag

MOST_JOBS = 256
# Python takes these for encodings of text, but they are for host names and its own literals.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")


def _text_encoding(name: str) -> str:
    """Python's own name for an encoding of text files. Raises OptionError if it is none."""
    with suppress(LookupError, ValueError):
        "".encode(name)
        if (known := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return known
    raise OptionError(f"--encoding: there is no text encoding called {printable(name)}")


@dataclass(frozen=True)
class Input:
    """What to read, and how strictly to judge it."""

    paths: tuple[str, ...] = ()
    source_format: str | None = None
    encoding: str | None = None
    rules: Rules = "standard"
    game: Ranges | None = None
    shard: tuple[int, int] | None = None
    jobs: int | None = 1  # None is all cores, once the work is big enough
    ignore: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()
    strict: bool = False
    verbose: bool = False
    quiet: bool = False
    only_the_first: bool = False  # of the games

    def __post_init__(self) -> None:
        is_tournament(self.rules)
        if self.source_format is not None:
            one_of("--from", self.source_format, FORMATS)
        if self.encoding is not None:
            object.__setattr__(self, "encoding", _text_encoding(self.encoding))
        if self.quiet and self.verbose:
            raise OptionError("give --quiet or --verbose, not both")
        if self.shard and not 1 <= self.shard[0] <= self.shard[1]:
            raise OptionError("--shard must be K/N with K from 1 to N, such as 2/4")
        if self.jobs is not None:
            within("--jobs", self.jobs, 1, MOST_JOBS)
        for code in (*self.ignore, *self.deny):
            one_of("a notice's code", code, NOTICE_CODES)

    def first_unless_chosen(self, selection: Selection) -> "Input":
        """The same, but only the first game, unless the user has said which ones to take."""
        is_chosen = not selection.takes_all or self.game or self.shard or len(self.paths) > 1
        return replace(self, only_the_first=not is_chosen)

    def denying(self, code: str) -> "Input":
        """The same, but this notice fails the run unless the user ignores it."""
        return self if code in self.ignore else replace(self, deny=(*self.deny, code))


@dataclass(frozen=True)
class Output:
    """Where games are written, in which format, and how they are edited on the way."""

    to: str | None = None
    output: str | None = None
    split: str | None = None
    out_dir: str | None = None
    force: bool = False
    set_tags: tuple[Tag, ...] = ()
    drop_tags: tuple[str, ...] = ()
    detach: bool = False
    renumber: bool = False
    swap_colours: bool = False
    drop_notes: bool = False
    write: bool = False  # each input file, in place
    check: bool = False  # whether that would change any

    def __post_init__(self) -> None:
        if self.to is not None:
            one_of("--to", self.to, WRITTEN_FORMATS)
        if len(list(filter(None, [self.output, self.split, self.out_dir]))) > 1:
            raise OptionError("give only one of -o, --split and --out-dir")
        if self.is_in_place and (self.to or self.output or self.split or self.out_dir):
            raise OptionError(
                f"with {'--check' if self.check else '--write'} each file keeps its format and "
                "its place, so leave out --to, -o, --split and --out-dir"
            )
        with option_named("--set-tag"):
            for name, value in self.set_tags:
                check_tag(name, value, in_python=False)

    @property
    def is_in_place(self) -> bool:
        return self.write or self.check

    @property
    def is_on_disk(self) -> bool:
        return bool(self.output or self.split or self.out_dir or self.write)
