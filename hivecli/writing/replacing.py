"""What would be lost if one file of games took the place of another. Both are read afresh."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator
from contextlib import closing
from itertools import zip_longest
from typing import NamedTuple

from hivecli.collection.entries import Entry
from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted, listed
from hivecli.game.model.contents import CLAIM, MOVES, losses, notes
from hivecli.game.model.identity import digest, game_key
from hivecli.game.model.tree import GameTree
from hivecli.io.decoding import first_undecoded, is_another_encoding, is_in_utf_8
from hivecli.io.shelves import Catalogue

_GAME = "game"
_MOST_COMPARED = 4  # with one old game, under each key. Twins stand in the same order.
# Notices on a part of the text that a writer makes afresh.
_SMOOTHED_OVER = {
    "numbering",
    "near-miss",
    "unread-claim",
    "header-mismatch",
    "result-mismatch",
    "engine-mismatch",
}
_PICK = re.compile(r"(?i)\bpickb? [^]]*\]\s*TM\[")  # in an SGF, with its time


class Difference(NamedTuple):
    lost: list[str]  # in words, such as ``2 games`` and ``comments``
    remarks: list[str]  # sentences on what changes as was asked, or loses nothing of a game


class OldFile(NamedTuple):
    path: str
    format: str | None
    encoding: str | None
    tournament: bool
    # A game as the command was asked to leave it. Raises HiveError for one that it cannot write.
    as_asked: Callable[[GameTree], GameTree]
    repeats_may_go: bool
    ignored: frozenset[str]  # the codes of notices that the user does not mind
    swaps_colours: bool  # which `as_asked` does too, and which cuts nothing off
    numbers: Container[int] | None = None  # of the games written afresh, if others are only copied

    def entries(self) -> Iterator[Entry]:
        return Stream([self.path], self.format, self.encoding).entries()

    def compare(self, new_path: str) -> Difference:
        lost: Counter[str] = Counter()
        cut: dict[str, None] = {}
        has_picks = False
        if self.numbers is not None and not self._has_the_copies(new_path):
            return Difference(["the bounds between its games"], [])
        with closing(Catalogue[GameTree]()) as catalogue:
            new = _NewGames(catalogue, self.repeats_may_go)
            for entry in filter(self._is_written, Stream([new_path]).entries()):
                game = entry.check(self.tournament)
                if game.is_valid:
                    new.add(game)
            for entry in filter(self._is_written, self.entries()):
                if entry.source != self.path:
                    return Difference(["the archive, with the other files in it"], [])
                lost.update(self._lost_of(entry.check(self.tournament), new, cut))
                has_picks |= entry.format == "sgf" and bool(_PICK.search(entry.text))
        garbled, remarks = self._of_the_encoding()
        if cut:
            remarks.append(f"was cut as asked, and no longer has all of {listed(list(cut))}")
        if has_picks:
            remarks.append("keeps the time of each move, but not of each piece that was picked up")
        words = [counted(times, what) if what == _GAME else what for what, times in lost.items()]
        return Difference(words + garbled, [f"{self.path} {remark}" for remark in remarks])

    def _is_written(self, entry: Entry) -> bool:
        return self.numbers is None or entry.number in self.numbers

    def _has_the_copies(self, new_path: str) -> bool:
        """Whether each game that was only copied is cut out of the new file as it was of this."""
        return all(
            old and new and (self._is_written(old) or old.text.strip() == new.text.strip())
            for old, new in zip_longest(self.entries(), Stream([new_path]).entries())
        )

    def _of_the_encoding(self) -> Difference:
        """What the change to UTF-8 loses, or should be said of it.

        Letters that are misread look alike in both files, so no comparison of games sees it.
        """
        is_named = is_another_encoding(self.encoding)
        if all(entry.text.isascii() for entry in self.entries()):
            return Difference([], [])
        if not is_in_utf_8(self.path):
            if is_named and (number := self._a_game_in_utf_8()):
                return Difference([f"the letters of game {number}, which are in UTF-8"], [])
            advice = ", so leave out --encoding from now on" if is_named else ""
            return Difference([], [f"is now in UTF-8{advice}"])
        wrong = f"its letters, which are in UTF-8 and not {self.encoding} (leave out --encoding)"
        return Difference([wrong] if is_named else [], [])

    def _a_game_in_utf_8(self) -> int | None:
        """The number of a game that was added in UTF-8 to a file in an older encoding."""
        if (self.encoding or "").startswith("utf"):
            return None
        for entry in self._replace(encoding="utf-8").entries():
            if not entry.text.isascii() and first_undecoded(entry.text) < 0:
                return entry.number
        return None

    def _lost_of(self, game: GameTree, new: "_NewGames", cut: dict[str, None]) -> list[str]:
        """What the new file lacks of one old game.

        What went with moves that were cut off as asked is added to `cut`.
        """
        if not game.origin.is_a_game:
            is_empty = not game.origin.passage.text.strip() and game.findings[0].code == "no-game"
            return [] if is_empty else ["text that was not read as a game"]
        tags = dict(game.tags)
        try:
            wanted = self.as_asked(game)
        except HiveError:
            return [_GAME]
        whole = game
        if self.swaps_colours:
            from hivecli.writing.colours import with_colours_swapped  # it loads the prover

            whole = with_colours_swapped(game)
        if wanted is not game and {MOVES, CLAIM} & set(gone := losses(whole, wanted)):
            cut.update(dict.fromkeys(gone))
        lost, twin = new.take(wanted)
        edited = [name for name in tags if tags[name] != wanted.tags.get(name)]
        excused = self.ignored | {finding.code for finding in (twin.findings if twin else [])}
        return [*wanted.origin.unkept, *_hidden_faults(game, wanted, excused, edited), *lost]


def _hidden_faults(
    old: GameTree, wanted: GameTree, excused: frozenset[str], edited_tags: list[str]
) -> list[str]:
    """The first fault in the text of a game that writing it afresh would put out of sight.

    One may go with moves that are cut off, or with a tag that is edited, since that was asked for.
    """
    passage = old.origin.passage
    lines = passage.text.split("\n")
    last_ply = wanted.end.ply if wanted.end.ply < old.end.ply and not wanted.has_setup else None
    for finding in old.findings:
        if finding.code == "unread":
            return [f"the text on line {finding.line}"]
        is_cut_off = last_ply is not None and (finding.ply or old.end.ply) > last_ply
        is_edited = any(f"[{name} " in lines[finding.line - passage.line] for name in edited_tags)
        if finding.code in _SMOOTHED_OVER - excused and not (is_cut_off or is_edited):
            return [f"the sign of a fault on line {finding.line} ({finding.code})"]
    return []


def lost_under_a_report(old_path: str, new_path: str) -> list[str]:
    """The games that would go if a report, a table or a picture took the place of a file.

    An old file that opens with the same words is an earlier report, though a line of it may read
    as a game.
    """
    if _first_words(old_path) == _first_words(new_path):
        return []
    games = (entry.check(tournament=False) for entry in Stream([old_path]).entries())
    count = sum(bool(game.history.moves or game.tags) for game in games)
    return [counted(count, _GAME)] if count else []


def _first_words(path: str) -> list[bytes]:
    with open(path, "rb") as file:
        return re.findall(rb"[A-Za-z]+", file.read(200))[:3]


class _NewGames:
    """The games of the new file, each of which can stand for one game of the old."""

    def __init__(self, games: Catalogue[GameTree], may_serve_twice: bool) -> None:
        self._games = games
        self._may_serve_twice = may_serve_twice

    def add(self, game: GameTree) -> None:
        self._games.add(_keys(game), game)

    def take(self, old: GameTree) -> tuple[list[str], GameTree | None]:
        """Find the new game that is most like an old one. Returns what it lacks, and itself."""
        best: tuple[tuple[int, int], int, list[str], GameTree] | None = None
        for key in _keys(old):
            for number, new in self._games.first(key, _MOST_COMPARED):
                lost = losses(old, new)
                distance = len(lost), len(losses(new, old))
                if best is None or distance < best[0]:
                    best = distance, number, lost, new
                if distance == (0, 0):
                    break
            if best and not best[2]:
                break
        if best is None:
            return [_GAME], None
        if not self._may_serve_twice:
            self._games.remove(best[1])
        return best[2], best[3]


def _keys(game: GameTree) -> list[bytes]:
    """Where to look for a game's twin: by all that it has, by its occasion, and by its moves."""
    moves = game_key(game)
    occasion = [game.tags.get(name) for name in ("White", "Black", "Date", "Round")]
    return [moves + digest(hash(frozenset(notes(game)))), moves + digest(occasion), moves]
