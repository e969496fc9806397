"""The options that jobs share: what to read, which games to take, and where to write games.

Each is checked when it is made, and raises OptionError.
"""

import codecs
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from hivecli.collection import filters
from hivecli.collection.selection import KEEP, UNIQUE_BY, Chooser
from hivecli.collection.stream import Ranges
from hivecli.diagnostics.codes import NOTICE_CODES, Rules, Side
from hivecli.diagnostics.findings import OptionError, option_named
from hivecli.formats.record import COLOURS
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS
from hivecli.game.model.arguments import game_type_number, is_tournament, one_of, within
from hivecli.game.model.containers import check_tag

MOST_JOBS = 256
_ANY_NUMBER = 10**18

Tag = tuple[str, str]  # a name, and a value or a pattern for one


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

    def __post_init__(self) -> None:
        is_tournament(self.rules)
        if self.source_format is not None:
            one_of("--from", self.source_format, FORMATS)
        if self.encoding is not None:
            try:
                "".encode(self.encoding)
            except LookupError:
                raise OptionError(f"there is no text encoding called {self.encoding}") from None
            object.__setattr__(self, "encoding", codecs.lookup(self.encoding).name)
        if self.shard and not 1 <= self.shard[0] <= self.shard[1]:
            raise OptionError("--shard must be K/N with K from 1 to N, such as 2/4")
        if self.jobs is not None:
            within("--jobs", self.jobs, 1, MOST_JOBS)
        for code in (*self.ignore, *self.deny):
            one_of("a notice's code", code, NOTICE_CODES)

    def denying(self, code: str) -> "Input":
        """The same, but this notice fails the run unless the user ignores it."""
        return self if code in self.ignore else replace(self, deny=(*self.deny, code))


@dataclass(frozen=True)
class Selection:
    """Which of the games to take, and in what order. Every condition that is given must hold."""

    players: tuple[str, ...] = ()
    colour: Side | None = None
    white: str | None = None
    black: str | None = None
    results: tuple[str, ...] = ()
    game_types: tuple[str, ...] = ()
    since: date | str | None = None
    until: date | str | None = None
    min_plies: int = 0
    max_plies: int | None = None
    opening: str | None = None
    position: str | None = None
    tags: tuple[Tag, ...] = ()
    without_tags: tuple[Tag, ...] = ()
    goal: int | str | None = None
    unique: bool = False
    unique_by: tuple[str, ...] = ()
    keep: Literal["first", "fullest"] | None = None
    show_dropped: bool = False
    sort: tuple[str, ...] = ()
    reverse: bool = False
    chooser: Chooser = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for word in self.unique_by:
            one_of("--unique-by", word, UNIQUE_BY)
        one_of("--keep", self.keep or "first", KEEP)
        unique = bool(self.unique or self.unique_by)
        if (self.keep or self.show_dropped) and not unique:
            raise OptionError(f"{'--keep' if self.keep else '--show-dropped'} needs --unique")
        if self.reverse and not self.sort:
            raise OptionError("--reverse needs --sort")
        filter = self._filter()
        wanted = None if filter == filters.Filter() else filter
        chooser = Chooser(wanted, unique, self.unique_by, self.sort, bool(self.reverse))
        object.__setattr__(self, "chooser", chooser)

    def _filter(self) -> filters.Filter:
        if not self.players and (self.colour or {"win", "loss"} & set(self.results)):
            raise OptionError("--colour, and a --result of win or loss, need a --player")
        with option_named("--game-type"):
            game_types = tuple(map(game_type_number, self.game_types))
        with option_named("--since"):
            since = filters.day(self.since)
        with option_named("--until"):
            until = filters.day(self.until)
        with option_named("--opening"):
            opening = None if self.opening is None else filters.opening_shapes(self.opening)
        with option_named("--position"):
            position = None if self.position is None else filters.position_shapes(self.position)
        with option_named("--goal"):
            goal = None if self.goal is None else Ranges(str(self.goal))
        return filters.Filter(
            players=self.players,
            colour=self.colour and one_of("--colour", self.colour, COLOURS),
            white=self.white,
            black=self.black,
            results=tuple(one_of("--result", word, filters.RESULTS) for word in self.results),
            game_types=game_types,
            since=since,
            until=until,
            min_plies=within("--min-plies", self.min_plies, 0, _ANY_NUMBER),
            max_plies=self.max_plies and within("--max-plies", self.max_plies, 0, _ANY_NUMBER),
            opening=opening,
            position=position,
            tags=self.tags,
            without_tags=self.without_tags,
            goal=goal,
        )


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

    def __post_init__(self) -> None:
        if self.to is not None:
            one_of("--to", self.to, WRITTEN_FORMATS)
        if len(list(filter(None, [self.output, self.split, self.out_dir]))) > 1:
            raise OptionError("give only one of -o, --split and --out-dir")
        with option_named("--set-tag"):
            for name, value in self.set_tags:
                check_tag(name, value, in_python=False)

    @property
    def is_on_disk(self) -> bool:
        return bool(self.output or self.split or self.out_dir)
