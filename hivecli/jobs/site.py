"""Publishes games as a site, which follows its records from one run to the next.

A page whose game is no longer among the records has one of three fates:

- Its game is here with corrected tags or a corrected end: the page now leads to the new one.
- It may be a game that is broken or could not be read: it stays as it is.
- Otherwise the game is withdrawn, and its files go.
"""

import os
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, partial
from itertools import chain, count
from typing import NamedTuple

from hivecli.collection.stream import Stream
from hivecli.diagnostics.words import counted, listed
from hivecli.game.model.identity import course, digest, shared_length
from hivecli.game.model.tree import INVALID, GameTree
from hivecli.io.shelves import Shelf
from hivecli.io.walk import PUBLISHED
from hivecli.jobs.run import Run, any_game
from hivecli.render import site
from hivecli.render.files import File, Name, Picture, name_of, numbered
from hivecli.writing.files import OwnFolder, Refusal

_UNMISTAKABLE = 12  # plies; two shorter games may have the same moves by chance
_RESPELLED = 0.65  # how alike two spellings of one name are at least, as difflib measures it
_MOST_NAMED = 5


class Published(NamedTuple):
    """How many games a run has written, removed, and given a new address."""

    written: int
    removed: int = 0
    moved: int = 0


class _Page(NamedTuple):
    """A valid game of this run."""

    name: Name
    row: site.Row
    title: str  # the tag, where the row may have a stand-in
    occasion: tuple[str, ...]  # the players, the date, the event and the round
    course: Sequence[int]  # the start and the moves, however the board is turned

    def is_retagged_as(self, new: "_Page") -> bool:
        """Whether a game with the same moves is this one, and not their like by chance."""
        ours, theirs = ([name.casefold() for name in page.row[:2]] for page in (self, new))
        if not any(ours):
            if self.title and new.title:
                return self.title == new.title
            return self.name.key == new.name.key or self.row.plies >= _UNMISTAKABLE
        if self.row.plies >= _UNMISTAKABLE:
            return True
        return any(
            kept and kept == same and (not other or _is_respelled(other, changed))
            for kept, other in (ours, ours[::-1])
            for same, changed in (theirs, theirs[::-1])
        )

    def ends_otherwise_in(self, new: "_Page") -> bool:
        """Whether a game of the same occasion is this one, but for its last move or its length."""
        shared = shared_length(list(self.course), list(new.course))
        is_long = min(self.row.plies, new.row.plies) >= _UNMISTAKABLE
        is_known = bool(self.row.white and self.row.black and (self.row.date or is_long))
        return is_known and shared >= min(len(self.course), len(new.course)) - 1


def _page_of(game: GameTree) -> _Page:
    row, moves = site.row_of(game), array("q", course(game).canonical())
    occasion = (*row[:4], game.tags.get("Round", ""))
    return _Page(name_of(game), row, game.tags.get("Title", ""), occasion, moves)


def _is_respelled(old: str, new: str) -> bool:
    return SequenceMatcher(None, old, new).ratio() >= _RESPELLED


class _Broken(NamedTuple):
    """A game of this run that gets no page, with the key of its moves as far as they are legal."""

    name: Name
    plies: int
    is_invalid: bool  # or else unsupported


class _OldPage:
    """A game's files from an earlier run."""

    def __init__(self, folder: OwnFolder, stem: str) -> None:
        self.stem, self._folder = stem, folder
        self.page, self.record = site.page_of(stem), site.record_of(stem)
        self.leads_to = site.moved_to(folder.read(self.page))

    @cached_property
    def game(self) -> GameTree | None:
        if not self._folder.has(self.record):
            return None
        entry = next(Stream([os.path.join(self._folder.path, self.record)]).entries(), None)
        return entry.check(False) if entry else None

    @cached_property
    def facts(self) -> _Page | None:
        """What is known of the game. Its key is the one in its address."""
        if not self.game:
            return None
        page = _page_of(self.game)
        key = self.stem.rpartition("-")[2].partition("_")[0]
        return page._replace(name=page.name._replace(key=key))

    def opens_as(self, broken: _Broken) -> bool:
        """Whether a broken game has this one's moves up to its error."""
        if not (broken.is_invalid and self.game):
            return False
        return digest(course(self.game, broken.plies).canonical()) == broken.name.moves


def some_of(run: Run, names: list[str]) -> str:
    """The first few names as a list in words, or all of them under --verbose."""
    if run.source.verbose or len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more (--verbose names each)"])


def edited_among(folder: OwnFolder, files: Iterable[File]) -> list[str]:
    """The paths of the files in the way of these, which only --force would replace."""
    edited = []
    for name, content in files:
        path = os.path.join(folder.path, *name.split("/"))
        if os.path.isfile(path) and not (folder.is_own(name) or folder.holds(name, content)):
            edited.append(path)
    return edited


def write_and_tell(run: Run, folder: OwnFolder, files: list[File]) -> None:
    """Write files, and name each edited one that is replaced by force."""
    edited = edited_among(folder, files) if folder.force else []
    folder.write(files)
    for path in edited:
        run.listener.warn(f"{path} is replaced by force: it was edited, or hive did not write it")


def _drawn(
    draw: Callable[[GameTree], Picture], game: GameTree
) -> tuple[_Page, Picture] | tuple[_Broken, None]:
    if game.is_valid:
        return _page_of(game), draw(game)
    return _Broken(name_of(game), len(game.history.moves), game.status == INVALID), None


class Site:
    """One run's work on a site. All games are drawn before any file is changed."""

    def __init__(self, run: Run, folder: OwnFolder, title: str) -> None:
        self._run, self._folder = run, folder
        old_title, self._old_rows = site.read_index(folder.read(site.INDEX))
        self._title = title or old_title or site.DEFAULT_TITLE
        self._pages: dict[str, _Page] = {}
        self._broken: list[_Broken] = []

    def publish(self, draw: Callable[[GameTree], Picture]) -> Published:
        """Write the run's games, and settle the pages of others. `draw` must pickle."""
        folder = self._folder
        with Shelf[Picture]() as pictures:
            self._draw(draw, pictures)
            if not self._pages:
                return Published(0)
            stems = site.stems_among(folder.names_in(site.GAMES))
            old = [_OldPage(folder, stem) for stem in stems if stem not in self._pages]
            games = [page for page in old if not page.leads_to]
            moved = self._new_addresses(games)
            spared = self._spared([page for page in games if page.stem not in moved])
            staying = {*stems} & {*self._pages, *moved, *spared}
            rows = {stem: page.row for stem, page in self._pages.items()}
            rows |= {stem: row for stem, row in self._old_rows.items() if stem in spared}
            common = site.common_files(rows, self._title)
            try:
                self._check_common_files()
                self._check_share([p for p in games if p.stem not in staying], len(staying))
                for files in chain(self._files(pictures), [common]):
                    write_and_tell(self._run, folder, files)
            except Refusal:
                new = chain(chain.from_iterable(self._files(pictures)), common)
                if edited := edited_among(folder, new):
                    self._run.listener.fail(
                        "--force would replace what you have edited, or hive did not write: "
                        + some_of(self._run, edited)
                    )
                raise
        if spared:
            self._run.listener.warn(
                f"kept {counted(len(spared), 'page')} whose game may be one that is left out: "
                f"{some_of(self._run, [site.page_of(stem) for stem in sorted(spared)])}; "
                "mend that one, or take it out of the input, and publish again"
            )
        return self._settle([page for page in old if page.stem not in spared], moved, spared)

    def _check_common_files(self) -> None:
        """Refuse before any page is written. Only a site that has lost its list must wait for its
        index, which is hive's if it turns out to have the new bytes."""
        *shared, index = site.common_files({}, self._title)
        has_lost_its_list = self._folder.has(shared[0].name) and not self._folder.has(PUBLISHED)
        self._folder.check(shared if has_lost_its_list else [*shared, index])

    def _draw(self, draw: Callable[[GameTree], Picture], pictures: Shelf[Picture]) -> None:
        pages: list[_Page] = []
        for _, (game, picture) in self._run.each(partial(_drawn, draw), any_game):
            if isinstance(game, _Broken):
                self._broken.append(game)
            elif picture:
                pictures.put(b"%d" % len(pages), picture)
                pages.append(game)
        self._pages = dict(zip(self._stems_of(pages), pages, strict=True))

    def _files(self, pictures: Shelf[Picture]) -> Iterator[list[File]]:
        """The files of each game of this run."""
        for number, stem in enumerate(self._pages):
            picture = pictures.get(b"%d" % number)
            assert picture is not None
            yield site.among_the_games(picture.files(stem, ".html"))

    def _stems_of(self, pages: list[_Page]) -> list[str]:
        """Name the pages. Copies of a game are numbered, and keep the number of their title."""
        had = defaultdict[tuple[str, str], list[str]](list)
        for stem, row in self._old_rows.items():
            had[stem.partition("_")[0], row.title].append(stem)
        titled = {first for first, title in had if title}  # an index of 0.3.0 has no titles
        firsts = [numbered(page.name, 1) for page in pages]
        kept = []
        for first, page in zip(firsts, pages, strict=True):
            stems = had[first, page.row.title] if first in titled else []
            kept.append(stems.pop(0) if stems else "")
        taken, copies = set(kept), defaultdict[str, Iterator[int]](partial(count, 1))
        for index, (first, page) in enumerate(zip(firsts, pages, strict=True)):
            free = (numbered(page.name, copy) for copy in copies[first])
            kept[index] = kept[index] or next(stem for stem in free if stem not in taken)
        return kept

    def _new_addresses(self, old: list[_OldPage]) -> dict[str, str]:
        """The new stem of each corrected game. Two that the index listed together are two games."""
        by_moves = defaultdict[bytes, list[str]](list)
        by_occasion = defaultdict[tuple[str, ...], list[str]](list)
        for stem, page in self._pages.items():
            by_moves[page.name.moves].append(stem)
            by_occasion[page.occasion].append(stem)
        moved, claims = {}, defaultdict[str, list[str]](list)
        for gone in old:
            if not (was := gone.facts):
                continue
            alike = self._newcomers(gone, by_moves[was.name.moves])
            agreement = {
                stem: sum(a == b for a, b in zip(was.occasion, page.occasion, strict=True) if a)
                for stem, page in alike.items()
                if was.is_retagged_as(page)
            }
            alike = self._newcomers(gone, by_occasion[was.occasion])
            ended = [stem for stem, page in alike.items() if was.ends_otherwise_in(page)]
            if agreement:
                moved[gone.stem] = max(agreement, key=agreement.__getitem__)
            elif len(ended) == 1:
                claims[ended[0]].append(gone.stem)
        taken = set(moved.values())
        return moved | {c[0]: new for new, c in claims.items() if len(c) == 1 and new not in taken}

    def _newcomers(self, gone: _OldPage, stems: list[str]) -> dict[str, _Page]:
        """Those of these pages that the last index did not list together with an old one."""
        beside = self._old_rows if gone.stem in self._old_rows else {}
        return {stem: self._pages[stem] for stem in stems if stem not in beside}

    def _spared(self, old: list[_OldPage]) -> set[str]:
        """The stems of the pages whose games may be among the records, though they got no page.

        A broken game is known by its players and date, and by its moves where those do not tell.
        """
        run, everything = self._run, {page.stem for page in old}
        if run.tally.unreadable or run.tally.fatal or run.stream.elsewhere:
            return everything
        if self._folder.force:
            return set()
        if run.refused or run.tally.statuses[INVALID] > sum(g.is_invalid for g in self._broken):
            return everything
        spared = set[str]()
        for broken in self._broken:
            named = [page for page in old if page.stem.rpartition("-")[0] == broken.name.start]
            alike = [page for page in named or old if page.opens_as(broken)]
            spared.update(page.stem for page in alike or named)
        return spared

    def _check_share(self, gone: list[_OldPage], staying: int) -> None:
        """Refuse to remove more games than stay. An edited page that is not listed is neither."""
        withdrawn = sum(p.stem in self._old_rows or self._folder.is_own(p.page) for p in gone)
        if withdrawn > staying and not self._folder.force:
            raise Refusal(
                self._folder.path,
                f"this run would remove {withdrawn} of its {counted(withdrawn + staying, 'game')}, "
                "so give all the records, old and new",
            )

    def _settle(self, old: list[_OldPage], moved: dict[str, str], spared: set[str]) -> Published:
        """Lead each old address to its game, or remove it. Edited files stay, with a warning."""
        folder, removed, led = self._folder, [], 0
        for gone in old:
            stem = gone.leads_to or gone.stem
            target, is_a_game = moved.get(stem, stem), not gone.leads_to
            if target not in self._pages and target not in spared:
                if self._remove(gone.page) and is_a_game:
                    removed.append(gone.page)
            elif folder.is_own(gone.page):
                folder.write([site.signpost(gone.stem, target)])
                led += is_a_game
            elif is_a_game:
                self._remove(gone.page)
            self._remove(gone.record)
        if removed:
            self._run.listener.note(f"removed {some_of(self._run, removed)}")
        return Published(len(self._pages), len(removed), led)

    def _remove(self, name: str) -> bool:
        is_removed = self._folder.remove(name)
        if self._folder.has(name):
            self._run.listener.warn(
                f"{os.path.join(self._folder.path, name)} stays, though its game has gone: "
                "it has been edited, or is an input, or hive did not write it"
            )
        return is_removed
