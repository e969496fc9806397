"""Drops the repeats of a game, and says what a dropped one has that the kept one lacks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from hivecli.collection.selection import Selection
from hivecli.diagnostics.words import counted, listed
from hivecli.game.model.contents import Contents, lacking
from hivecli.io.shelves import Shelf, spooled

if TYPE_CHECKING:
    from hivecli.jobs.run import Listener, Outcome, Product

_MOST_NAMED = 10  # unless --show-dropped asks for them all


class _Kept(NamedTuple):
    place: int  # in the input
    address: str
    notes: Contents


def without_repeats(
    games: Iterable[Outcome[Product]], selection: Selection, listener: Listener, on_disk: bool
) -> Iterator[Outcome[Product]]:
    """The same games, with each repeat no longer chosen."""
    dropped = fuller = 0
    games = _apart_by_result(games, listener)
    with Shelf[_Kept]() as shelf:
        if selection.keep == "fullest":
            games = spooled(_noting_the_fullest(games, shelf), on_disk)
        for index, game in enumerate(games):
            choice, address = game.choice, game.report.address
            kept = shelf.get(choice.identity) if choice.identity else None
            if choice.identity and kept is None:
                shelf.put(choice.identity, _Kept(index, address, choice.notes))
            if kept is None or kept.place == index:
                yield game
                continue
            lost = lacking(choice.notes, kept.notes)
            dropped, fuller = dropped + 1, fuller + bool(lost)
            if selection.show_dropped or (lost and fuller <= _MOST_NAMED):
                lacks = f", which lacks what it has: {listed(lost)}" if lost else ""
                say = listener.warn if lost else listener.note
                say(f"dropped {address}: it repeats {kept.address}{lacks}")
            yield game._replace(choice=choice._replace(chosen=False), is_done=False, error=None)
    if dropped:
        listener.note(_summary(dropped, fuller, selection))


def _apart_by_result(
    games: Iterable[Outcome[Product]], listener: Listener
) -> Iterator[Outcome[Product]]:
    """Give a game an identity of its own if an earlier one with its moves had another result."""
    count = 0
    with Shelf[dict[str, str]]() as firsts:  # the address of the first game with each result
        for game in games:
            identity, result = game.choice.identity, game.choice.result
            if identity and result:
                known = firsts.get(identity) or {}
                first_result, first = next(iter(known.items()), (result, ""))
                if result not in known:
                    firsts.put(identity, known | {result: game.report.address})
                if result != first_result:
                    choice = game.choice._replace(identity=identity + result.encode())
                    game = game._replace(choice=choice)
                    count += result not in known
                    if result not in known and count <= _MOST_NAMED:
                        address = game.report.address
                        listener.warn(f"kept {address}: it repeats {first}, with another result")
            yield game
    if count > _MOST_NAMED:
        listener.warn(f"kept {count} games that repeat another's moves, with another result")


def _noting_the_fullest(
    games: Iterable[Outcome[Product]], shelf: Shelf[_Kept]
) -> Iterator[Outcome[Product]]:
    """Shelve the fullest copy of each game as they pass. Of equals, the first stays."""
    for index, game in enumerate(games):
        if identity := game.choice.identity:
            kept = shelf.get(identity)
            if kept is None or len(game.choice.notes) > len(kept.notes):
                shelf.put(identity, _Kept(index, game.report.address, game.choice.notes))
        yield game


def _summary(dropped: int, fuller: int, selection: Selection) -> str:
    parts = [f"dropped {counted(dropped, 'repeated game')}"]
    if fuller:
        parts.append(f"{fuller} had something that the kept game lacks")
        if fuller > _MOST_NAMED and not selection.show_dropped:
            parts.append("--show-dropped names them all")
        if selection.keep != "fullest":
            parts.append("--keep fullest keeps the copy with the most notes and tags")
    return "; ".join(parts)
