"""Rewrites each input file where it is, in its own format: `--write`, and `--check` for it.

Only the games that change are written afresh. The text of all others stays as it was.
"""

import json
import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hivecli.diagnostics.findings import HiveError, OptionError, for_the_command_line
from hivecli.diagnostics.words import counted, listed, printable
from hivecli.formats.registry import FORMATS
from hivecli.game.model.contents import COMMENTS
from hivecli.game.model.identity import Seen, digest
from hivecli.game.model.tree import GameTree
from hivecli.io.decoding import is_another_encoding
from hivecli.io.kinds import BLOCK, is_an_archive
from hivecli.jobs.destination import old_input, writer_for
from hivecli.jobs.options import Output
from hivecli.jobs.run import Run
from hivecli.report.model import GameReport
from hivecli.writing.files import NamedFile, Refusal
from hivecli.writing.writer import Writer, Written, own_format

_CHANGED, _TIDY, _LEFT = "changed", "tidy", "left"


class Change(NamedTuple):
    """What is to become of the text of one game."""

    old: int  # a checksum of the text as it was read
    new: Written | None  # None if the text stays
    between_games: str = ""
    obstacle: str = ""  # why there is no new text


class Rewriter(NamedTuple):
    """Turns a game into text in the format that it was read in. It pickles, for the workers."""

    writer: Writer
    changes_the_encoding: bool

    def change(self, game: GameTree) -> Change:
        old = game.origin.passage
        try:
            format = own_format(game.source, old)
            if format is None or old.heading:
                raise HiveError("hive reads its format, but does not write it")
            new = self.writer._replace(format=format).text(game)
        except HiveError as error:
            return Change(0, None, obstacle=for_the_command_line(error))
        between = FORMATS[format].between_games
        is_the_same = old.text in (new.text, new.text + between)
        if is_the_same and new.lost:
            return Change(0, None, obstacle=f"{format} cannot hold {listed(new.lost)}")
        # A `#` line above a game string is read and never written, so it can only stay.
        is_the_same |= new.lost == [COMMENTS] and old.text.endswith("\n" + new.text)
        if is_the_same and (old.text.isascii() or not self.changes_the_encoding):
            return Change(0, None)
        return Change(_checksum(old.text), new, between)


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


class InPlace:
    """Takes the changes to each file's games in turn, and then rewrites that file.

    Under --check it writes nothing, and gives `to_the_user` a line for each file that would change.
    `may_remove` gives a game less what the job was asked to take out of it, or writes afresh.
    """

    def __init__(
        self,
        run: Run,
        options: Output,
        to_the_user: Callable[[str], None],
        may_remove: Callable[[GameTree], GameTree],
    ) -> None:
        if run.selection.drops_repeats or run.selection.sort:
            raise OptionError(
                "in place every game stays where it is: for --unique or --sort, name one file in -o"
            )
        if "-" in run.stream.paths and not options.check:
            raise OptionError("standard input cannot be rewritten: leave out --write")
        if len(run.stream.paths) > 1:  # Windows cannot replace a file that is being read again
            run.stream.walk.read_each_file_once()
        run.tag_names.expect(filter(str.isalnum, options.drop_tags))
        self._run, self._options, self._to_the_user = run, options, to_the_user
        self._may_remove = may_remove
        self.rewriter = Rewriter(writer_for(options, ""), is_another_encoding(run.source.encoding))
        self._source: str | None = None
        self._changes: dict[int, Change] = {}  # by the number of the game in that source
        self._met = Seen()  # the files that had changes, since a file may be named twice
        self._files = Counter[str]()

    def write(self, report: GameReport, games: Iterable[GameTree]) -> None:
        """Put a game in place of the one that was read."""
        (game,) = games
        self.add(report, self.rewriter.change(game))

    def add(self, report: GameReport, change: Change) -> None:
        """Take a change that `rewriter` has made already."""
        if report.source != self._source:
            self._end_the_file()
            self._source = report.source
        if change.new or change.obstacle:
            self._changes[report.game] = change

    def finish(self) -> int:
        """End the last file and sum up. Returns the exit code."""
        self._end_the_file()
        code = self._run.exit_code(may_be_empty=True)
        changed, tidy, left = (self._files[what] for what in (_CHANGED, _TIDY, _LEFT))
        verb = "would change" if self._options.check else "rewritten"
        parts = [f"{counted(changed, 'file')} {verb}", f"{tidy} unchanged"]
        parts += [f"{left} cannot be rewritten"] if left else []
        self._run.listener.note(", ".join(parts))
        return max(code, int(bool(left or (changed and self._options.check))))

    def _end_the_file(self) -> None:
        path, changes, self._changes = self._source, self._changes, {}
        if path is None:
            return
        if not changes:
            self._files[_TIDY] += 1
        elif self._met.add(digest(os.path.realpath(path))):
            try:
                self._rewrite(path, changes)
                self._files[_CHANGED] += 1
            except (HiveError, OSError) as error:
                reason = error.strerror if isinstance(error, OSError) else error
                is_whole = isinstance(error, Refusal)
                left = "cannot be rewritten" if self._options.check else "is left as it was"
                self._run.listener.fail(str(error) if is_whole else f"{path} {left}: {reason}")
                self._files[_LEFT] += 1

    def _rewrite(self, path: str, changes: dict[int, Change]) -> None:
        """Raises HiveError, with the reason, if the file is left as it was."""
        if obstacle := next((c.obstacle for c in changes.values() if c.obstacle), ""):
            raise HiveError(obstacle)
        if not self._options.check:
            self._replace(path, changes)
            return
        lost = {what: None for c in changes.values() if c.new for what in c.new.lost}
        if lost:
            raise HiveError(f"it would lose {listed(list(lost))}")
        self._to_the_user(f"{printable(path)} would change\n")

    def _replace(self, path: str, changes: dict[int, Change]) -> None:
        line_end = _line_end_of(path)
        old = old_input(self._run, self._options, path, self._may_remove)
        old = old._replace(numbers=changes.keys())
        with NamedFile(path, force=self._options.force) as file:
            between, unmet = "", set(changes)
            for entry in old.entries():
                if entry.problem:
                    raise HiveError(entry.problem[1])
                text, after = entry.text, ""
                change = changes.get(entry.number)
                if change and change.new and change.old == _checksum(entry.text):
                    text, after = change.new.text, change.between_games
                    unmet.remove(entry.number)
                elif entry.format == "json" and not _is_json(text):
                    raise HiveError("it is one JSON list, of which only some games would change")
                # Bytes that were not UTF-8, in a game that stays, stay too.
                file.write(
                    (between + text).replace("\n", line_end).encode(errors="surrogateescape")
                )
                between = after
            if unmet:
                raise HiveError("it was changed while hive ran, so run this again")
            remarks = file.commit_over(old)
        for remark in remarks:
            self._run.listener.note(remark)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _line_end_of(path: str) -> str:
    """What ends the lines of a file. Raises HiveError if it is no plain file of text."""
    head = b""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            head = file.read(BLOCK)
    if not head or is_an_archive(path, head):
        raise HiveError("it is packed, and archives are not written")
    return "\r\n" if b"\r\n" in head else "\n"
