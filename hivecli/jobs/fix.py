"""Repairs score sheets, and the goals of puzzles. This is the files' side: see game/repair/."""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hivecli.collection.entries import Entry, entries
from hivecli.collection.selection import Selection
from hivecli.collection.stream import Item
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.game.model.arguments import within
from hivecli.game.model.tree import GameTree
from hivecli.game.repair.changes import Fix, Fixed
from hivecli.game.repair.fixer import Fixer
from hivecli.game.repair.offers import DEFAULT_BUDGET, MOST_TIES
from hivecli.io.editing import CHANGED_MEANWHILE, TextFile, unified_diff
from hivecli.io.kinds import BLOCK, SourceError, is_an_archive
from hivecli.io.walk import Walk
from hivecli.jobs.options import Input
from hivecli.jobs.run import Listener, Run, any_game
from hivecli.puzzles.verify import verify
from hivecli.report.model import GameReport, Reporter
from hivecli.search.budget import DEFAULT_SECONDS, Budget
from hivecli.writing.files import NamedFile, Refusal

Reported = tuple[Fix, GameReport]  # the report is of the text as repaired
Ask = Callable[[Fix], int | None]  # gives the number of an offer, or None to take none


@dataclass(frozen=True)
class Repairs:
    tries: int = DEFAULT_BUDGET
    budget: Budget = field(default_factory=lambda: Budget(DEFAULT_SECONDS))
    choose: int | None = None
    write: bool = False
    copy: str | None = None  # where the one input is written, in place of over itself; - is stdout
    guess: bool = False  # whether proposals are taken
    force: bool = False  # whether `copy` replaces whatever is in its way

    def __post_init__(self) -> None:
        within("--tries", self.tries, 1, 10**15)
        if self.choose is not None:
            within("--choose", self.choose, 1, MOST_TIES)


class Batch(NamedTuple):
    """Games of one source. All of the source's changes are in one batch."""

    games: list[Reported]
    diff: str = ""  # of the changes, if they are not written
    obstacle: str = ""  # why they are not, though that was asked for
    record: bytes = b""  # the whole source as repaired, if the copy goes to standard output


def _findings_on_a_claim(puzzle: GameTree, budget: Budget) -> Sequence[Finding]:
    return verify(puzzle, budget, ("second-solution",)).findings


def _fix(
    fixer: Fixer, reporter: Reporter, entry: Item, game: GameTree, choices: Sequence[int] = ()
) -> Reported:
    assert isinstance(entry, Entry)
    done, repaired = fixer.fix(entry, game, choices)
    return done, reporter.report(repaired)


def fix(run: Run, options: Repairs, ask: Ask | None = None) -> Iterator[Batch]:
    """Repair each game, and edit its file if that is asked for.

    The reports are counted, but not told to the listener.
    """
    run.stream.walk.read_each_file_once()
    if options.copy and run.stream.paths == ["-"]:
        run.stream.walk.keep_standard_input()
    games = _settled(run, options, ask)
    has_changes = False
    for _, of_a_source in groupby(_each_game_once(games), lambda game: game[0].entry.source):
        waiting: list[Reported] = []  # until it is known whether their file is written
        for game in of_a_source:
            run.count(game[1], is_done=True)
            if waiting or game[0].changes:
                waiting.append(game)
            else:
                yield Batch([game])
        if waiting:
            has_changes = True
            yield _edit_file(run, options, waiting)
    if options.copy and not has_changes:
        data = _bytes_of(run, run.stream.paths[0])
        yield Batch([], record=_write_copy(run, options.copy, data, options.force))


def fix_string(source: Input, text: str, options: Repairs) -> Fixed:
    """Repair the games in a string, as `fix` does those in files. Nothing is written."""
    games = entries(Walk(()).opened(io.StringIO(text, newline="")))
    run = Run(source, Selection(), Listener(), games)
    fixes = [done for done, _ in _settled(run, options, None)]
    encoding = "utf-8-sig" if text[:1] == "\ufeff" else "utf-8"
    file = _edited(text.encode("utf-8", "surrogateescape"), encoding, fixes)[1]
    return Fixed(file.data().decode("utf-8", "surrogateescape"), fixes)


def _the_open_game(fixes: list[Fix]) -> int | None:
    """The index of the one game that has offers. Raises HiveError if there are several.

    A number chooses from one list, and would be a guess in any other.
    """
    found = [at for at, done in enumerate(fixes) if done.offers]
    if len(found) > 1:
        first = fixes[found[0]].entry
        raise HiveError(
            f"repairs tie or are proposed in {len(found)} games, and a choice is for one: "
            f'give that game alone, as "{first.source}, game {first.number}"'
        )
    return found[0] if found else None


def _settled(run: Run, options: Repairs, ask: Ask | None) -> Iterator[Reported]:
    """Each game, with its ties and proposals settled as far as the user says."""
    fixer = Fixer(
        run.tournament, options.tries, options.budget, _findings_on_a_claim, options.guess
    )
    work = partial(_fix, fixer, run.reporter)

    def again(done: Fix, choices: list[int]) -> Reported:
        assert isinstance(done.entry, Entry)
        return work(done.entry, done.entry.check(run.tournament), choices)

    found = (
        game.product for game in run.outcomes(work, any_game) if game.is_done or run.account(game)
    )
    if options.choose:
        games = list(found)
        at = _the_open_game([done for done, _ in games])
        if at is None:
            run.listener.note("no repairs tie or are proposed, so there is nothing to choose")
        else:
            games[at] = again(games[at][0], [options.choose])
        yield from games
        return
    for game in found:
        choices: list[int] = []
        while ask and game[0].offers and (number := ask(game[0])):
            choices.append(number)
            game = again(game[0], choices)
        yield game


def _each_game_once(games: Iterable[Reported]) -> Iterator[Reported]:
    """The games, less those of a file that was repaired and is then met again.

    The walk knows a file that is given twice, but not one that has been replaced meanwhile.
    """
    changed: set[tuple[str, int]] = set()
    for game in games:
        if changed or game[0].changes:
            key = os.path.realpath(game[0].entry.source), game[0].entry.number
            if key in changed:
                continue
            if game[0].changes:
                changed.add(key)
        yield game


def _edited(data: bytes, encoding: str | None, fixes: list[Fix]) -> tuple[str, TextFile]:
    """The old text, and the file with the changes."""
    file = TextFile(data, encoding)
    old = file.text
    file.edit([(f.entry.line, f.entry.column, f.entry.text, f.rounds) for f in fixes if f.changes])
    return old, file


def _bytes_of(run: Run, source: str) -> bytes:
    piped = run.stream.walk.kept_input
    return Path(source).read_bytes() if piped is None else piped


def _edit_file(run: Run, options: Repairs, games: list[Reported]) -> Batch:
    fixes = [done for done, _ in games if done.changes]
    source, is_asked = fixes[0].entry.source, bool(options.write or options.copy)
    piped = run.stream.walk.kept_input
    try:
        if source.endswith(".gz") or is_an_archive("", (piped or b"")[:BLOCK]):
            raise SourceError("it is packed")
        if piped is None and not os.path.isfile(source):
            raise SourceError("it is not a plain file")
        # Before it is read, so that no later change is lost.
        in_place = NamedFile(source) if options.write else None
        old, file = _edited(_bytes_of(run, source), run.source.encoding, fixes)
    except (SourceError, UnicodeError, IndexError) as error:
        diffs = (unified_diff(source, f.entry.text, f.text, f.entry.line) for f in fixes)
        return Batch(games, "".join(diffs), str(error) if is_asked else "")
    obstacle, record = "", b""
    if options.copy:
        record = _write_copy(run, options.copy, file.data(), options.force)
    elif in_place:
        obstacle = _replace(run, in_place, file.data(), fixes)
    if obstacle and _not_found(run, source, fixes, [done.entry.text for done in fixes]):
        return Batch(games, "", CHANGED_MEANWHILE)
    if obstacle or not is_asked:
        return Batch(games, unified_diff(source, old, file.text), obstacle)
    for done in fixes:
        done.written = True
    return Batch(games, record=record)


def _not_found(run: Run, path: str, fixes: list[Fix], texts: list[str]) -> list[int]:
    """The numbers of the games that do not have these texts in a file."""
    wanted = {done.entry.number: text.strip() for done, text in zip(fixes, texts, strict=True)}
    for entry in entries(Walk((), run.source.encoding).sources([path]), fixes[0].entry.format):
        if wanted.get(entry.number) == entry.text.strip():
            del wanted[entry.number]
    return list(wanted)


def _write_copy(run: Run, path: str, data: bytes, force: bool) -> bytes:
    """Write the copy to its file. Returns what is for standard output instead."""
    if path == "-":
        return data
    with NamedFile(path, run.stream, force) as file:
        file.write(data)
        file.commit()
    return b""


def _replace(run: Run, file: NamedFile, data: bytes, fixes: list[Fix]) -> str:
    """Write a repaired input. Returns the reason if it is left alone.

    Each game has been read back on its own, so it remains to see that the whole file is cut into
    those same games.
    """

    def misread(path: str) -> list[str]:
        numbers = _not_found(run, path, fixes, [done.text for done in fixes])
        return [f"game {number}, which would not read back as repaired" for number in numbers]

    with file:
        file.write(data)
        try:
            remarks = file.commit(misread)
        except Refusal as refusal:
            return refusal.reason
    for remark in remarks:
        run.listener.warn(remark)
    return ""
