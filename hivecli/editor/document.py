"""The files behind the editor: the games that it opens, saving one, and keeping unsaved work."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from hivecli.collection.entries import Entry, entries
from hivecli.collection.stream import Stream
from hivecli.diagnostics.findings import Edit, HiveError
from hivecli.diagnostics.words import listed
from hivecli.editor.composing import Composition
from hivecli.editor.draft import Draft
from hivecli.editor.unsaved import MADE_FROM, Copy, copy_for, fingerprint
from hivecli.editor.waiting import text_with_waiting
from hivecli.game.model.contents import CLOCKS
from hivecli.game.model.undecoded import require_decoded
from hivecli.io.editing import CHANGED_MEANWHILE, TextFile
from hivecli.io.kinds import SourceError, is_an_archive
from hivecli.io.walk import is_same_file, on_disk
from hivecli.jobs.options import Input
from hivecli.writing.files import NamedFile, Refusal
from hivecli.writing.writer import (
    BY_EXTENSION,
    check_holds_records,
    export,
    extension_of,
    own_format,
)

_COMPOSITION = "HiveComposition"  # the tag that holds an unfinished one, in unsaved work


class WouldLose(HiveError):
    """A save that is not made unless the user accepts what it loses."""


class Document:
    """The games at an address, one of which is open. A file that does not exist yet has none."""

    def __init__(self, source: Input) -> None:
        self.tournament = source.rules == "tournament"
        self.copy = Copy()  # of this window's work
        self.recovered: Copy | None = None  # of work that was taken up, until saved or discarded
        self._read(source)

    def _read(self, source: Input) -> None:
        (self.path,) = source.paths
        self._encoding, self._format = source.encoding, source.source_format
        stream = Stream(source.paths, self._format, self._encoding, source.game)
        # These are made before the reading, so that they notice any later change.
        self._files = {path: NamedFile(path) for path in stream.walk.files(stream.paths)}
        self.games = list(stream.entries())
        self.index = 0
        if self._is_new():
            check_holds_records(self.path)
            self.games = []
        elif all(game.problem for game in self.games):
            reasons = [game.problem[1] for game in self.games if game.problem]
            raise HiveError(f"{self.path}: {reasons[0] if reasons else 'no game found'}")

    def _is_new(self) -> bool:
        if self.path not in self._files or not os.path.isdir(os.path.dirname(self.path) or "."):
            return False
        is_empty = [game.problem and game.problem[0] for game in self.games] == ["no-game"]
        return is_empty or not os.path.lexists(self.path)

    @property
    def entry(self) -> Entry | None:
        return self.games[self.index] if self.games else None

    @property
    def name(self) -> str:
        if self.entry is None:
            return self.path
        is_one_of_several = self.entry.number > 1 or any(
            game.source == self.entry.source for game in self.games[self.index + 1 : self.index + 2]
        )
        return self.entry.source + (f", game {self.entry.number}" if is_one_of_several else "")

    def draft(self) -> Draft:
        """The open game, as the file has it."""
        if self.entry and self.entry.problem:
            raise HiveError(f"{self.entry.source}: {self.entry.problem[1]}")
        return Draft.of(self.entry, self.tournament) if self.entry else Draft.new(self.tournament)

    def draft_of(self, text: str) -> Draft:
        """The draft of a text that the editor has written."""
        found = list(entries([(self.path, iter([text]))]))
        if len(found) != 1:
            raise HiveError(f"it would be read as {len(found)} games")
        return Draft.of(found[0], self.tournament)

    # Saving

    def save(self, draft: Draft, accept_losses: bool = False) -> list[str]:
        """Write the draft in place of the open game, and return remarks for the user.

        Raises WouldLose, or HiveError if the file cannot take it at all.
        """
        entry = self.entry
        if entry and self._is_out_of_date(draft):
            raise HiveError("the file no longer has the game as it was when this work began")
        with _reasons():
            if entry is None:
                text = self._text(draft, _format_for(self.path), accept_losses, in_place=True)
                return self._write_new(self._files[self.path], text)
            file = self._files.get(entry.source)
            data = Path(entry.source).read_bytes() if file else b""
            if file is None or is_an_archive(entry.source, data):
                raise HiveError("it is in an archive, and archives are not written")
            text = draft.facts.text if draft.game.source == entry.source else ""
            text = text or self._text(draft, _own_format(entry), accept_losses, in_place=True)
            return self._replace(file, data, entry, text)

    def save_as(self, draft: Draft, path: str, accept_losses: bool = False) -> list[str]:
        """Write the draft to a new file, which is then the open one. Raises as `save` does."""
        if is_same_file(path, self.entry.source if self.entry else self.path):
            return self.save(draft, accept_losses)
        with _reasons():
            check_holds_records(path)
            file = NamedFile(path)
            if os.path.lexists(path):
                raise HiveError("there is a file of that name already")
            return self._write_new(file, self._text(draft, _format_for(path), accept_losses, False))

    def _text(self, draft: Draft, format: str, accept_losses: bool, in_place: bool) -> str:
        game = draft.game
        if not draft.waiting:
            text, lost, _ = export(game, format)
            lost = [thing for thing in lost if thing not in game.origin.unkept]
        elif format in ("text", "pgn"):
            text = text_with_waiting(game, draft.waiting, format)
            require_decoded(game, [text])
            lost = self.draft_of(text).lacks_of(draft)
        else:
            raise HiveError(f"{format} cannot hold the moves that wait")
        reasons = [f"{format} cannot hold {listed(lost)}"] if lost else []
        if in_place and draft.facts.left_behind:
            reasons.append(f"it would lose {listed(draft.facts.left_behind)}")
        if reasons and not accept_losses:
            raise WouldLose(", and ".join(reasons))
        return text

    def _write_new(self, file: NamedFile, text: str) -> list[str]:
        with file:
            file.write(text)
            remarks = file.commit()
        self._read(Input((file.path,), rules="tournament" if self.tournament else "standard"))
        return remarks

    def _replace(self, file: NamedFile, data: bytes, entry: Entry, text: str) -> list[str]:
        """Put new text in the place of one game, and leave every other byte of its file alone."""
        old = self._games_in(entry.source)
        if old[entry.number - 1 : entry.number] != [entry]:
            raise HiveError(CHANGED_MEANWHILE)
        start, end = len(entry.text) - len(entry.text.lstrip()), len(entry.text.rstrip())
        edited = TextFile(data, self._encoding)
        edited.edit([(entry.line, entry.column, entry.text, [[Edit(start, end, text.strip())]])])
        wanted = [(text if game == entry else game.text).strip() for game in old]

        def misread(path: str) -> list[str]:
            is_right = [game.text.strip() for game in self._games_in(path)] == wanted
            return [] if is_right else ["the place where one game ends and the next begins"]

        with file:
            file.write(edited.data())
            remarks = file.commit(misread)
        self._files[entry.source] = NamedFile(entry.source)
        new = self._games_in(entry.source)
        self.games = [new[g.number - 1] if g.source == entry.source else g for g in self.games]
        return remarks

    def _games_in(self, path: str) -> list[Entry]:
        return list(Stream([path], self._format, self._encoding).entries())

    def another_name(self) -> str:
        """A name for a text file beside this one, which no file has."""
        stem = os.path.splitext(on_disk(self.entry.source if self.entry else self.path))[0]
        names = (f"{stem}-edited{'' if n == 1 else f'-{n}'}.txt" for n in count(1))
        return next(name for name in names if not os.path.lexists(name))

    # Unsaved work

    def _game(self, index: int) -> Entry:
        """One of the games. That of a new file has no text."""
        return self.games[index] if self.games else Entry(self.path, 1)

    def copy_for(self, index: int) -> Copy | None:
        """The copy of work on a game that was not saved, if there is one."""
        return copy_for(self._game(index), self.games)

    def copy_of(self, draft: Draft) -> Copy:
        """Where a draft is kept. Other work than the recovered never goes into that one's copy."""
        return self.recovered if self.recovered and draft.facts.made_from else self.copy

    def _made_from(self, draft: Draft) -> str:
        return (self.recovered and draft.facts.made_from) or fingerprint(self._game(self.index))

    def _is_out_of_date(self, draft: Draft) -> bool:
        """Whether a draft is recovered work that was made from another text than the open game."""
        return self._made_from(draft) != fingerprint(self._game(self.index))

    def keep_unsaved(self, draft: Draft) -> None:
        """Write the draft as text beside its file. Raises HiveError if that cannot be done."""
        text = text_with_waiting(draft.game, draft.waiting, "text")
        if draft.facts.composition:
            text = f'[{_COMPOSITION} "{json.dumps(draft.facts.composition)}"]\n{text}'
        text = f'[{MADE_FROM} "{self._made_from(draft)}"]\n{text}'
        with _reasons():
            self.copy_of(draft).write(text, self._game(self.index))

    def unsaved_work(self, copy: Copy, saved: Draft) -> Draft:
        """The work in a copy. `saved` is the open game as the file has it."""
        try:
            work = self.draft_of(Path(copy.path).read_text("utf-8"))
            work.game.tags.pop(MADE_FROM, None)
            fields = json.loads(work.game.tags.pop(_COMPOSITION, "null"))
        except (OSError, ValueError, HiveError) as error:
            raise HiveError(f"move {copy.path} away: it cannot be read: {error}") from None
        lost = work.lacks_of(saved)
        is_another_game = work.game.has_setup and saved.game.root.children and lost
        left_behind = lost if is_another_game else [CLOCKS] * (CLOCKS in lost)
        work.facts = work.facts._replace(
            text="",
            left_behind=(*saved.facts.left_behind, *left_behind),
            type_is_open=saved.facts.type_is_open and not work.game.has_setup,
            composition=Composition.from_json(fields) if fields else None,
            made_from=copy.made_from,
        )
        work.node = next(iter(work.waiting), work.game.end)
        return work

    def forget_unsaved(self, draft: Draft) -> None:
        """Delete the copy of a draft that is saved or discarded."""
        copy = self.copy_of(draft)
        copy.delete()
        if copy is self.recovered:
            self.recovered = None


def _format_for(path: str) -> str:
    return BY_EXTENSION.get(extension_of(path), "text")


def _own_format(entry: Entry) -> str:
    format = own_format(entry.source, entry.passage())
    if format is None or entry.heading:
        raise HiveError("it is in a format that hive reads, and does not write")
    return format


@contextmanager
def _reasons() -> Iterator[None]:
    """Turns whatever stops the reading or writing of a file into a HiveError with the reason."""
    try:
        yield
    except Refusal as refusal:
        raise HiveError(refusal.reason.removesuffix(", so run this again")) from None
    except OSError as error:
        raise HiveError(error.strerror or str(error)) from None
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        raise HiveError(f"the file's encoding has no {letter}") from None
    except (SourceError, ValueError) as error:
        raise HiveError(str(error)) from None
