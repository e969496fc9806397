"""Where games are written: standard output, one file, a file a game, or a mirrored folder."""

import os
import sys
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self

import click

from hivecli.cli.options import checked, output_file, together
from hivecli.cli.run import Run
from hivecli.cli.terminal import is_terminal
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS
from hivecli.formats.tags import START_TAGS
from hivecli.game.model.copies import renumbered
from hivecli.game.model.notes import check_tag
from hivecli.game.model.tree import INVALID, UNSUPPORTED, Game
from hivecli.io.mirror import Mirror
from hivecli.io.output import AtomicFile, Folder
from hivecli.report.model import GameReport
from hivecli.writing.export import export

_BY_EXTENSION = {FORMATS[name].extension: name for name in reversed(WRITTEN_FORMATS)} | {
    ".jsonl": "json"
}
PICTURES = (
    ".png",
    ".pdf",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
    ".bmp",
    ".tif",
    ".tiff",
    ".ps",
    ".eps",
    ".avif",
    ".heic",
    ".svgz",
)

Written = tuple[str, list[str]]  # a game's text, and what the format could not hold


def _new_tag(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError("expected NAME=VALUE")
    check_tag(name, value)
    return name, value


output_options = together(
    click.option(
        "--to",
        type=click.Choice(WRITTEN_FORMATS, case_sensitive=False),
        help="The output format. With -o, the extension can stand for it.",
    ),
    output_file("Write to this file, whole or not at all."),
    click.option(
        "--split",
        metavar="DIR",
        type=click.Path(file_okay=False),
        help="Write one file a game into this folder.",
    ),
    click.option(
        "--out-dir",
        metavar="DIR",
        type=click.Path(file_okay=False),
        help="Write one file for each input file, at the same path below this folder.",
    ),
    click.option("--force", is_flag=True, help="Replace an input even if games are lost by it."),
    click.option(
        "--set-tag",
        multiple=True,
        metavar="NAME=VALUE",
        callback=checked(_new_tag),
        help="Set a tag in every game. May be repeated.",
    ),
    click.option(
        "--drop-tag",
        multiple=True,
        metavar="NAME",
        help="Drop a tag from every game; * stands for any text. May be repeated.",
    ),
    click.option(
        "--detach",
        is_flag=True,
        help="Start from the last position, or a puzzle's, without the moves that led there.",
    ),
)


class Writer(NamedTuple):
    """Turns a game into text, in any process."""

    format: str
    set_tags: tuple[tuple[str, str], ...]
    drop_tags: tuple[str, ...]
    detach: bool
    renumber: bool

    @classmethod
    def of(cls, options: dict[str, Any], default: str | None = None) -> Self:
        extension = os.path.splitext(options["output"] or "")[1].lower()
        if extension in (".zip", ".gz"):
            raise click.UsageError("archives are not written: pipe the output through gzip instead")
        if extension in (*PICTURES, ".svg", ".html", ".htm"):
            raise click.UsageError(f"a record is no {extension} file: `hive print` draws positions")
        format = options["to"] or _BY_EXTENSION.get(extension) or default
        if format is None:
            raise click.UsageError(
                f"give --to, or -o with an extension: {' '.join(sorted(_BY_EXTENSION))}"
            )
        return cls(
            format,
            options["set_tag"],
            options["drop_tag"],
            options["detach"],
            bool(options.get("renumber")),
        )

    def text(self, game: Game) -> Written:
        """Raises HiveError if the format cannot hold the game."""
        if self.detach:
            game = game.detach()
        for pattern in self.drop_tags:
            for name in game.tags.keys() - set(START_TAGS):
                if fnmatchcase(name.lower(), pattern.lower()):
                    del game.tags[name]
        game.tags.update(self.set_tags)
        return export(renumbered(game) if self.renumber else game, self.format)[:2]


class Destination:
    def __init__(self, run: Run, format: str, options: dict[str, Any]) -> None:
        output, split, out_dir = options["output"], options["split"], options["out_dir"]
        if len(list(filter(None, [output, split, out_dir]))) > 1:
            raise click.UsageError("give only one of -o, --split and --out-dir")
        if out_dir and options.get("sort"):
            raise click.UsageError(
                "--out-dir keeps each file's games together, so it cannot --sort"
            )
        extension, self._between = FORMATS[format].extension, FORMATS[format].between_games
        self._run, self._format, self._output, self._force = run, format, output, options["force"]
        self._folder = Folder(split, extension) if split else None
        self._mirror = (
            Mirror(out_dir, run.stream.paths, extension, self._between) if out_dir else None
        )
        self._file = AtomicFile(output) if output and output != "-" else None
        self._lost: set[str] = set()
        self.written = 0
        self.refused = 0
        run.stream.walk.avoid = split or out_dir
        run.stream.walk.watched = self._file.existing if self._file else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for unfinished in (self._file, self._mirror):
            if unfinished:
                unfinished.discard()

    def refuse(self, report: GameReport, why: object) -> None:
        self.refused += 1
        self._run.note(f"{report.source}, game {report.game} is not written: {why}")

    def add(self, report: GameReport, games: list[Written]) -> None:
        """All that comes of one game that was read."""
        if self._mirror and games:
            self._mirror.add(report.source, report.game, [text for text, _ in games])
        for text, lost in games:
            self._note_losses(lost)
            if self._folder:
                self._folder.add(report.source, text)
            elif self._file:
                self._file.write(self._between + text if self.written else text)
            elif not self._mirror:
                to_standard_output(self._run, self._between + text if self.written else text)
            self.written += 1

    def _note_losses(self, lost: list[str]) -> None:
        if not self._lost.issuperset(lost) and len(self._lost) < 1000:
            new = [what for what in dict.fromkeys(lost) if what not in self._lost]
            self._lost.update(new)
            self._run.note(f"not kept in {self._format}: {', '.join(new)}")

    def finish_games(self, prefixes: int = 0) -> int:
        """For a command that writes each game that it reads. Returns the exit code."""
        tally, stream = self._run.tally, self._run.stream
        left_out = tally.statuses[INVALID] - prefixes + tally.statuses[UNSUPPORTED] + self.refused
        if left_out and self.written:
            self._run.note(f"{self.written} written, {left_out} left out")
        return self.finish(
            not (left_out or tally.unreadable or stream.elsewhere or stream.passed_over)
        )

    def finish(self, all_written: bool) -> int:
        """Put the file in place unless that would lose something. Returns the exit code."""
        code = self._run.finish()
        if self.refused:
            code = max(code, 1 if self.written else 2)
        if self._mirror:
            self._mirror.commit()
        if self._file is None:
            return code
        if self._run.stream.walk.met_watched and not (all_written or self._force):
            self._run.note(
                f"{self._output} is left as it was: it is an input, and games would be lost; "
                "--force replaces it all the same"
            )
            return code or 1
        if code == 2 or (code and not self.written):
            self._run.note(f"{self._output} is not written")
        else:
            self._file.commit()
        return code


def to_standard_output(run: Run, text: str) -> None:
    if is_terminal(sys.stdout):
        run.write(text)
    else:
        # The same bytes as a file would get, whatever the locale and the platform.
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))


def refuse_to_replace(output: str | None, paths: tuple[str, ...], what: str) -> None:
    for path in paths:
        if (
            output
            and os.path.exists(output)
            and os.path.exists(path)
            and os.path.samefile(path, output)
        ):
            raise click.UsageError(f"-o names the record itself, which the {what} would replace")
