"""Publishes games as a site, which follows its records from one run to the next.

A page whose game is no longer among the records has one of three fates:

- Its game is here with other players or another date: the page now leads to the new one.
- It may be a game that is broken or could not be read: it stays as it is.
- Otherwise the game is withdrawn, and its files go.
"""

import os
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from hivecli.collection.stream import Stream
from hivecli.diagnostics.words import counted
from hivecli.game.model.identity import course, digest, game_key
from hivecli.game.model.tree import INVALID, GameTree
from hivecli.io.shelves import Shelf
from hivecli.io.walk import PUBLISHED
from hivecli.jobs.run import Run, any_game
from hivecli.render import site
from hivecli.render.files import Name, Picture, Stems, name_of
from hivecli.writing.files import OwnFolder, Refusal

_UNMISTAKABLE = 12  # plies; two shorter games may have the same moves by chance


class Published(NamedTuple):
    """How many games a run has written, removed, and given a new address."""

    written: int
    removed: int = 0
    moved: int = 0


class _Page(NamedTuple):
    """A valid game of this run."""

    name: Name
    row: site.Row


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

    def may_be(self, broken: _Broken) -> bool:
        """Whether a broken game has this one's players and date, or its moves up to the error."""
        if self.stem.rpartition("-")[0] == broken.name.start:
            return True
        if not (broken.is_invalid and self.game):
            return False
        return digest(course(self.game, broken.plies).canonical()) == broken.name.moves

    def corrected_as(self, pages: dict[str, _Page]) -> str | None:
        """Of pages with the same moves, the one that agrees best in players, date and event."""
        if not (self.game and pages):
            return None
        old = site.row_of(self.game)
        agreement = {
            stem: sum(ours == theirs for ours, theirs in zip(old[:4], row, strict=False) if ours)
            for stem, (_, row) in pages.items()
        }
        best = max(agreement, key=agreement.__getitem__)
        return best if agreement[best] or old.plies >= _UNMISTAKABLE else None


def _drawn(
    draw: Callable[[GameTree], Picture], game: GameTree
) -> tuple[_Page, Picture] | tuple[_Broken, None]:
    if game.is_valid:
        return _Page(name_of(game), site.row_of(game)), draw(game)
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
        self._check_common_files()
        with Shelf[Picture]() as pictures:
            self._draw(draw, pictures)
            if not self._pages:
                return Published(0)
            stems = site.stems_among(folder.names_in(site.GAMES))
            old = [_OldPage(folder, stem) for stem in stems if stem not in self._pages]
            games = [page for page in old if not page.leads_to]
            moved = self._new_addresses(games)
            spared = {page.stem for page in games if page.stem not in moved and self._spares(page)}
            staying = {*stems} & {*self._pages, *moved, *spared}
            self._check_share([page for page in games if page.stem not in staying], len(staying))
            for stem in self._pages:
                picture = pictures.get(stem.encode())
                assert picture is not None
                folder.write(site.among_the_games(picture.files(stem, ".html")))
        rows = {stem: page.row for stem, page in self._pages.items()}
        rows |= {stem: row for stem, row in self._old_rows.items() if stem in spared}
        folder.write(site.common_files(rows, self._title))
        if spared:
            self._run.listener.warn(
                f"kept {counted(len(spared), 'page')} whose game may be one that is left out; "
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
        stems = Stems()
        for _, (game, picture) in self._run.each(partial(_drawn, draw), any_game):
            if isinstance(game, _Broken):
                self._broken.append(game)
            elif picture:
                stem = stems.new(game.name)
                self._pages[stem] = game
                pictures.put(stem.encode(), picture)

    def _new_addresses(self, old: list[_OldPage]) -> dict[str, str]:
        """The new stem of each corrected game. Two that the index listed together are two games."""
        by_moves = defaultdict[bytes, dict[str, _Page]](dict)
        for stem, page in self._pages.items():
            by_moves[page.name.moves][stem] = page
        moved = {}
        for gone in old:
            alike = by_moves[game_key(gone.game)] if gone.game else {}
            if gone.stem in self._old_rows:
                alike = {stem: page for stem, page in alike.items() if stem not in self._old_rows}
            if successor := gone.corrected_as(alike):
                moved[gone.stem] = successor
        return moved

    def _spares(self, page: _OldPage) -> bool:
        """Whether a page's game may be among the records, though this run has no page for it."""
        run = self._run
        if run.tally.unreadable or run.tally.fatal or run.stream.elsewhere:
            return True
        if self._folder.force:
            return False
        unseen = run.tally.statuses[INVALID] > sum(game.is_invalid for game in self._broken)
        return bool(unseen or run.refused) or any(map(page.may_be, self._broken))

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
        folder, removed, led = self._folder, 0, 0
        for gone in old:
            stem = gone.leads_to or gone.stem
            target, is_a_game = moved.get(stem, stem), not gone.leads_to
            if target not in self._pages and target not in spared:
                removed += self._remove(gone.page) and is_a_game
            elif folder.is_own(gone.page):
                folder.write([site.signpost(gone.stem, target)])
                led += is_a_game
            elif is_a_game:
                self._remove(gone.page)
            self._remove(gone.record)
        return Published(len(self._pages), removed, led)

    def _remove(self, name: str) -> bool:
        is_removed = self._folder.remove(name)
        if self._folder.has(name):
            self._run.listener.warn(
                f"{os.path.join(self._folder.path, name)} stays, though its game has gone: "
                "it has been edited, or is an input, or hive did not write it"
            )
        return is_removed
