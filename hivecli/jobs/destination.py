"""Where a job's games go: standard output, one file, a file a game, or a mirrored folder."""

from collections.abc import Callable, Iterable
from typing import Self

from hivecli.diagnostics.findings import HiveError, OptionError
from hivecli.diagnostics.words import listed
from hivecli.formats.registry import FORMATS
from hivecli.game.model.tree import INVALID, UNSUPPORTED, Game
from hivecli.jobs.options import Output
from hivecli.jobs.run import Run
from hivecli.report.model import GameReport
from hivecli.writing import files
from hivecli.writing.choosing import BY_EXTENSION, check_holds_records, extension_of, own_format
from hivecli.writing.export import Written
from hivecli.writing.programs import MZINGA_OPENS_ONE
from hivecli.writing.replacing import OldFile
from hivecli.writing.writer import Writer

_MOST_SAID = 1000


class Destination:
    """Make it before the run reads anything, and use it in a `with` block.

    `to_the_user` takes the text when no file is named. `may_remove` gives a game less what the job
    was asked to take out of it; an input is not replaced if anything else is missing.
    """

    def __init__(
        self,
        run: Run,
        options: Output,
        to_the_user: Callable[[str], None],
        default_format: str | None = "text",
        may_remove: Callable[[Game], Game] = Game.require_valid,
        of_puzzles: bool = False,
    ) -> None:
        self._run, self._options, self._may_remove = run, options, may_remove
        self._path = None if options.output == "-" else options.output
        check_holds_records(self._path)
        if options.out_dir and run.selection.sort:
            raise OptionError("--out-dir keeps each file's games together, so it cannot --sort")
        stream = run.stream
        stream.walk.avoid = options.split or options.out_dir
        self._old = self._old_file(self._path) if self._path and stream.reads(self._path) else None
        stream.walk.each_once = self._old is not None
        name = options.to or self._format_of_the_file() or default_format
        if name is None:
            extensions = " ".join(sorted(BY_EXTENSION))
            raise OptionError(f"give --to, or -o with an extension: {extensions}")
        self.writer = Writer(
            name, options.set_tags, options.drop_tags, options.detach, options.renumber
        )
        self._format = FORMATS[name]
        if of_puzzles and not self._format.holds_claims:
            raise OptionError(f"{name} cannot hold a puzzle's claim")
        run.tag_names.expected += [tag for tag in options.drop_tags if tag.isalnum()]
        self._to_the_user = to_the_user
        self._folder: files.Folder | None = None
        self._mirror: files.Mirror | None = None
        self._file: files.NewFile | files.Replacement | None = None
        self._held = ""  # a game for the user, until it is known to be the only one
        self._last_source = ""
        self._shares_a_file = False  # some file has several games
        self._said: set[str] = set()
        self.written = 0

    def _old_file(self, path: str) -> OldFile:
        run, source = self._run, self._run.source
        return OldFile(
            path,
            source.source_format,
            source.encoding,
            run.tournament,
            lambda game: self.writer.edited(self._may_remove(game)),
            run.selection.chooser.unique,
        )

    def _format_of_the_file(self) -> str | None:
        """A file that is written in place keeps its format, whatever its name says."""
        if self._old:
            first = next(self._old.entries(), None)
            if first and not first.problem:
                return own_format(self._old.path, first)
        return BY_EXTENSION.get(extension_of(self._path))

    def __enter__(self) -> Self:
        options, stream, format = self._options, self._run.stream, self._format
        if options.split:
            self._folder = files.Folder(options.split, format.extension)
        elif options.out_dir:
            between = format.between_games
            self._mirror = files.mirror(options.out_dir, stream, format.extension, between)
        elif self._path:
            path = self._path
            self._file = files.Replacement(path) if self._old else files.NewFile(path, stream)
        return self

    def __exit__(self, *_: object) -> None:
        for unfinished in (self._file, self._mirror):
            if unfinished:
                unfinished.discard()

    def write(self, report: GameReport, games: Iterable[Game]) -> None:
        """All the games that come of one that was read."""
        texts = []
        for game in games:
            try:
                texts.append(self.writer.text(game))
            except HiveError as error:
                self._run.refuse(report, error)
        self.add(report, texts)

    def add(self, report: GameReport, games: list[Written]) -> None:
        """As `write`, where `writer` has made the texts already."""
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

    def count_left_out(self, prefixes: int = 0) -> None:
        """For a job that writes each game that it reads. `prefixes` are illegal, and written."""
        statuses = self._run.tally.statuses
        left_out = statuses[INVALID] - prefixes + statuses[UNSUPPORTED] + self._run.refused
        if left_out and self.written:
            self._run.listener.note(f"{self.written} written, {left_out} left out")

    def finish(self) -> int:
        """Put the file in place, unless that would lose something. Gives the exit code."""
        code = self._run.exit_code(may_be_empty=True)
        if self._run.refused and not self.written:
            code = 2
        if self._held:
            self._to_the_user(self._held)
        if self._mirror:
            self._mirror.commit()
        if self._file and (code == 2 or (code and not self.written and not self._old)):
            self._run.listener.note(f"{self._path} is not written")
            return code
        if isinstance(self._file, files.Replacement):
            return max(code, self._replace(self._file, bool(code and not self.written)))
        if self._file:
            self._file.commit()
        if self._shares_a_file and self.writer.format == "pgn":
            self._run.listener.note(MZINGA_OPENS_ONE)
        return code

    def _replace(self, file: files.Replacement, has_failed: bool) -> int:
        old, remarks = self._old, [file.remark] if file.remark else []
        assert old is not None

        def losses(new_path: str) -> list[str]:
            difference = old.compare(new_path)
            remarks.extend(difference.remarks)
            return difference.lost

        force, note = self._options.force and not has_failed, self._run.listener.note
        lost = file.commit_unless(losses, force)
        for remark in remarks if force or not lost else []:
            note(remark)
        if lost and force:
            note(f"{self._path} is replaced by force, and has lost {_some(lost)}")
        elif lost:
            note(
                f"{self._path} is left as it was: it is an input, and would lose {_some(lost)}; "
                "--force replaces it all the same"
            )
        return int(bool(lost) and not force)


def _some(things: list[str], most: int = 12) -> str:
    return listed([*things[:most], "more"] if len(things) > most else things)
