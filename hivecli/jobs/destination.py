"""Where a job's games go: standard output, one file, a file a game, or a mirrored folder."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Self

from hivecli.diagnostics.findings import HiveError, OptionError
from hivecli.formats.registry import FORMATS
from hivecli.game.model.tree import INVALID, UNSUPPORTED, GameTree
from hivecli.jobs.options import Output
from hivecli.jobs.run import Run
from hivecli.report.model import GameReport
from hivecli.writing.files import NamedFile, OwnFolder, Refusal
from hivecli.writing.folders import Mirror, Split
from hivecli.writing.replacing import OldFile
from hivecli.writing.writer import (
    BY_EXTENSION,
    MZINGA_OPENS_ONE,
    Writer,
    Written,
    check_holds_records,
    extension_of,
    own_format,
)

_MOST_SAID = 1000


def writer_for(options: Output, format: str) -> Writer:
    return Writer(
        format,
        options.set_tags,
        options.drop_tags,
        options.detach,
        options.renumber,
        options.swap_colours,
        options.drop_notes,
    )


def old_input(
    run: Run, options: Output, path: str, may_remove: Callable[[GameTree], GameTree]
) -> OldFile:
    """An input that is to be replaced, with what the options and the job may take from it."""
    writer = writer_for(options, "")
    return OldFile(
        path,
        run.source.source_format,
        run.source.encoding,
        run.tournament,
        lambda game: writer.edited(may_remove(game)),
        run.selection.drops_repeats,
        run.reporter.ignored - run.reporter.denied,
        options.swap_colours,
    )


class Destination:
    """Takes a job's games to standard output, a file or a folder.

    Make it before the run reads anything, and use it in a `with` block.

    `to_the_user` takes the text when no file is named. `cut` gives the part of a game that was
    asked for, and `may_remove` gives it less what the job writes afresh. An input is not replaced
    if anything else is missing.
    """

    def __init__(
        self,
        run: Run,
        options: Output,
        to_the_user: Callable[[str], None],
        default_format: str | None = "text",
        may_remove: Callable[[GameTree], GameTree] = GameTree.require_valid,
        of_puzzles: bool = False,
        cut: Callable[[GameTree], GameTree] = GameTree.require_valid,
    ) -> None:
        self._run, self._options, self._may_remove = run, options, may_remove
        self._cut = cut
        path = None if options.output == "-" else options.output
        check_holds_records(path)
        if options.out_dir and run.selection.sort:
            raise OptionError("--out-dir keeps each file's games together, so it cannot --sort")
        stream = run.stream
        if folder := options.split or options.out_dir:
            stream.walk.pass_over_folder(folder)
        self._file = NamedFile(path, stream, options.force) if path else None
        self._old = self._old_file()
        if self._file and self._file.is_input:
            stream.walk.read_each_file_once()
        name = options.to or self._format_of_the_file() or default_format
        if name is None:
            extensions = " ".join(sorted(BY_EXTENSION))
            raise OptionError(f"give --to, or -o with an extension: {extensions}")
        self.writer = writer_for(options, name)._replace(advises=run.source.verbose)
        self._format = FORMATS[name]
        if of_puzzles and not self._format.holds_claims:
            raise OptionError(f"{name} cannot hold a puzzle's claim")
        run.tag_names.expect(filter(str.isalnum, options.drop_tags))
        self._to_the_user = to_the_user
        self._folder: Split | None = None
        self._mirror: Mirror | None = None
        self._held = ""  # a game for the user, until it is known to be the only one
        self._last_source = ""
        self._shares_a_file = False  # some file has several games
        self._said: set[str] = set()
        self._of_puzzles = of_puzzles
        self._prefixes = 0  # illegal games that are written in part
        self._unplaced = 0  # games that count as written, but whose file was refused
        self.written = 0

    def _old_file(self) -> OldFile | None:
        """The file that -o names, if its games are at stake."""
        run, file, options = self._run, self._file, self._options
        if file is None or not (file.is_input or file.is_in_an_input_folder):
            return None
        if file.is_input:
            return old_input(run, options, file.path, lambda g: self._may_remove(self._cut(g)))
        # It is not read, so it is not cut, and nothing says that it is other than hive writes.
        only_tags = Output(set_tags=options.set_tags, drop_tags=options.drop_tags)
        old = old_input(run, only_tags, file.path, self._may_remove)
        return old._replace(format=None, encoding=None)

    def _format_of_the_file(self) -> str | None:
        """The format for the file that -o names. One written in place keeps its own."""
        is_an_input = self._old and self._file and self._file.is_input
        first = next(self._old.entries(), None) if self._old and is_an_input else None
        if first is None or first.problem:
            return BY_EXTENSION.get(extension_of(self._file.path if self._file else None))
        if name := own_format(first.source, first.passage()):
            return name
        raise OptionError(
            f"{first.source} is in a format that is only read: give --to, to change it"
        )

    def __enter__(self) -> Self:
        options, stream = self._options, self._run.stream
        with ExitStack() as stack:
            if options.split:
                self._folder = Split(options.split, stream, self._format)
            elif options.out_dir:
                folder = stack.enter_context(OwnFolder(options.out_dir, stream, options.force))
                mirror = Mirror(folder, self._format, self._refuse_a_file)
                self._mirror = stack.enter_context(mirror)
            elif self._file:
                stack.enter_context(self._file)
            self._open = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def write(self, report: GameReport, games: Iterable[GameTree]) -> None:
        """Write all the games that come of one that was read."""
        texts = []
        for game in games:
            try:
                texts.append(self.writer.text(game))
            except HiveError as error:
                self._run.refuse(report, error)
        self.add(report, texts)

    def add(self, report: GameReport, games: list[Written]) -> None:
        """Write games that `writer` has turned into text already."""
        self._prefixes += report.status == INVALID
        for text, lost, remarks in games:
            if new := self._unsaid(lost):
                self._run.listener.warn(f"not kept in {self.writer.format}: {', '.join(new)}")
            for remark in self._unsaid(remarks):
                self._run.listener.warn(remark)
            self._add(report.source, text)
            self.written += 1
        if self._mirror and games:
            self._mirror.add(report.source, report.game, [game.text for game in games])

    def _add(self, source: str, text: str) -> None:
        if self._folder:
            self._folder.add(source, text)
            return
        if self.written and not (self._mirror and source != self._last_source):
            self._check_holds_several()
            text = self._format.between_games + text
        self._last_source = source
        if self._file:
            self._file.write(text)
        elif self._mirror is None and self._format.holds_several:
            self._to_the_user(text)
        elif self._mirror is None:
            self._held = text

    def _check_holds_several(self) -> None:
        name = self.writer.format
        if not self._format.holds_several:
            raise HiveError(
                f"a {name} file holds one game, and there are more: "
                "--split DIR writes a file for each, and --game N takes one"
            )
        self._shares_a_file = True

    def _unsaid(self, words: list[str]) -> list[str]:
        if self._said.issuperset(words) or len(self._said) > _MOST_SAID:
            return []
        new = [word for word in dict.fromkeys(words) if word not in self._said]
        self._said.update(new)
        return new

    def _refuse_a_file(self, refusal: Refusal, games: int) -> None:
        self._run.listener.fail(str(refusal))
        self._unplaced += games

    def finish(self) -> int:
        """Put the files in place, unless that would lose something. Gives the exit code."""
        code = self._run.exit_code(may_be_empty=True)
        if self._run.refused and not self.written:
            code = 2
        if self._held:
            self._to_the_user(self._held)
        if self._mirror:
            self._mirror.commit()
        if self._file and (code == 2 or (code and not self.written)):
            self._run.listener.fail(f"{self._file.path} is not written")
            return code
        if self._file and not self._commit(self._file):
            return max(code, 1)
        if not self._of_puzzles:
            self._count_left_out()
        if self._shares_a_file and self.writer.format == "pgn" and self.writer.advises:
            self._run.listener.note(MZINGA_OPENS_ONE)
        return max(code, int(self._unplaced > 0))

    def _count_left_out(self) -> None:
        statuses, written = self._run.tally.statuses, self.written - self._unplaced
        left_out = statuses[INVALID] - self._prefixes + statuses[UNSUPPORTED] + self._run.refused
        if written and left_out + self._unplaced:
            self._run.listener.note(f"{written} written, {left_out + self._unplaced} left out")

    def _commit(self, file: NamedFile) -> bool:
        """Put the file in place, or say why not. Returns whether it was done."""
        old, is_empty = self._old, not self.written
        try:
            remarks = file.commit_over(old, is_empty) if old else file.commit(is_empty=is_empty)
        except Refusal as refusal:
            self._run.listener.fail(str(refusal))
            return False
        for remark in remarks:
            self._run.listener.note(remark)
        return True
