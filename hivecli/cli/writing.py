"""Where `convert` and `mine` put their games: standard output, one file, or a folder."""

import os
import sys
from typing import Self

import click

from hivecli.cli.options import together
from hivecli.cli.run import Run, is_terminal
from hivecli.formats import FORMATS
from hivecli.io.output import AtomicFile, Folder

_BY_EXTENSION = {entry.extension: name for name, entry in FORMATS.items()} | {".jsonl": "json"}

output_options = together(
    click.option(
        "--to",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        help="The output format. With -o, the extension can stand for it.",
    ),
    click.option(
        "--output",
        "-o",
        metavar="OUT",
        type=click.Path(dir_okay=False, readable=False, allow_dash=True),
        help="Write to this file, whole or not at all.",
    ),
    click.option(
        "--split",
        metavar="DIR",
        type=click.Path(file_okay=False),
        help="Write one file a game into this folder.",
    ),
    click.option("--force", is_flag=True, help="Replace an input even if games are lost by it."),
)


def target_format(to: str | None, output: str | None, default: str | None = None) -> str:
    extension = os.path.splitext(output or "")[1].lower()
    if extension in (".zip", ".gz"):
        raise click.UsageError("archives are not written: pipe the output through gzip instead")
    format = to or _BY_EXTENSION.get(extension) or default
    if format is None:
        raise click.UsageError(f"give --to, or -o with an extension: {' '.join(_BY_EXTENSION)}")
    return format


class Destination:
    def __init__(self, run: Run, format: str, output: str | None, split: str | None) -> None:
        if output and split:
            raise click.UsageError("give -o or --split, not both")
        self._run = run
        self._between = FORMATS[format].between_games
        self._output = output
        self._folder = Folder(split, FORMATS[format].extension) if split else None
        self._file = AtomicFile(output) if output and output != "-" else None
        self._lost: set[str] = set()
        self._format = format
        self.written = 0
        run.walk.avoid = split
        run.walk.watched = self._file.existing if self._file else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            self._file.discard()

    def add(self, source: str, text: str, lost: list[str]) -> None:
        if not self._lost.issuperset(lost) and len(self._lost) < 1000:
            new = [what for what in dict.fromkeys(lost) if what not in self._lost]
            self._lost.update(new)
            self._run.note(f"not kept in {self._format}: {', '.join(new)}")
        if self._folder:
            self._folder.add(source, text)
        elif self._file:
            self._file.write(self._between + text if self.written else text)
        else:
            self._to_standard_output(self._between + text if self.written else text)
        self.written += 1

    def _to_standard_output(self, text: str) -> None:
        if is_terminal(sys.stdout):
            self._run.write(text)
        else:
            # The same bytes as a file would get, whatever the locale and the platform.
            sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))

    def finish(self, code: int, all_written: bool) -> int:
        """Put the file in place unless that would lose something. Returns the exit code."""
        if self._file is None:
            return code
        if self._run.walk.met_watched and not all_written:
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
