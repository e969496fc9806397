"""A run at the command line: its result goes to standard output or to -o, and the rest to
standard error.
"""

from __future__ import annotations

import io
import os
import sys
import time
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TextIO

from hivecli.collection.selection import Selection
from hivecli.collection.stream import Item, Stream
from hivecli.diagnostics.findings import HiveError, for_the_command_line
from hivecli.diagnostics.words import counted, printable
from hivecli.jobs.options import Input
from hivecli.jobs.run import Listener, Run
from hivecli.report.model import GameReport, Screen
from hivecli.report.text import findings_text

if TYPE_CHECKING:
    from hivecli.cli.progress import ProgressBar
    from hivecli.writing.files import ReportFile

_SECONDS_WITHOUT_A_BAR = 0.4  # a run that ends sooner shows no progress bar


def prepare_streams() -> None:
    """Set the encoding and the line ends of the standard streams.

    What is redirected gets the same bytes as a file of -o, on every system and in any locale.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
                stream.reconfigure(encoding=encoding, newline="\n")
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour(stream: TextIO | None) -> bool:
    return (
        is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def width_of(stream: TextIO | None) -> int:
    """The width of a stream, in columns.

    A file or a pipe gets 80 columns, unless COLUMNS says otherwise.
    """
    known = is_terminal(stream) or "COLUMNS" in os.environ
    return max(_size().columns, 20) if known else 80


def height_of_terminal() -> int:
    return _size().lines


def _size() -> os.terminal_size:
    import shutil  # it loads three compression libraries, which slows the start

    return shutil.get_terminal_size()


def needs_ascii(stream: TextIO | None) -> bool:
    return stream is not None and not (stream.encoding or "").lower().startswith("utf")


class Console(Listener):
    """Prints a run's result and its messages. Use it in a `with` block, and end with `finish`.

    `findings_are_the_result` is for a check. A survey, and a command that writes games, has
    `counts_notices`: those that do not fail the run are summed up in one line.
    """

    def __init__(
        self,
        source: Input,
        selection: Selection,
        output: str | None = None,
        force: bool = False,
        *,
        findings_are_the_result: bool = False,
        counts_notices: bool = False,
        items: Iterable[Item] | None = None,
    ) -> None:
        super().__init__()
        self._path = None if output == "-" else output
        self._force = force
        self._file: ReportFile | None = None
        self._findings_are_the_result = findings_are_the_result
        self.is_quiet = source.quiet
        hides_notices = source.quiet or (counts_notices and not source.verbose)
        self._notices = Counter[str]() if hides_notices else None
        self._has_labelled = False
        self._bar: ProgressBar | None = None
        self._no_bar_until = time.monotonic() + _SECONDS_WITHOUT_A_BAR
        self._shows_progress = is_terminal(sys.stderr) and not source.quiet
        stream = self.out if findings_are_the_result else sys.stderr
        if stream and is_terminal(stream):
            self.screen = Screen(width_of(stream), height_of_terminal())
            self.colour = wants_colour(stream)
        self.run = Run(source, selection, self, items)
        self._runs = [self.run]

    @property
    def out(self) -> TextIO | None:
        """The stream that gets the result, unless that is a file."""
        return None if self._path else sys.stdout

    def __enter__(self) -> Self:
        if self._path:
            from hivecli.writing.files import ReportFile  # a check starts sooner without it

            self._file = ReportFile(self._path, self.run.stream, self._force).__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.hide()
        if self._file:
            self._file.__exit__()

    def another_run(self, source: Input) -> Run:
        """A run over a part of the input, which does not read the result either."""
        run = Run(source, self.run.selection, self)
        self._runs.append(run)
        if self._file and self._file.is_in_an_input_folder:
            run.stream.walk.pass_over_file(self._file.path)
        return run

    # The result

    def result(self, text: str) -> None:
        if self._file:
            self._file.write(text)
        else:
            self._write(text, sys.stdout)

    def exact_result(self, data: str | bytes) -> None:
        """Write a record or a page. Only a terminal gets it in an encoding other than UTF-8."""
        if self._file:
            self._file.write(data)
        elif isinstance(data, str) and is_terminal(sys.stdout):
            self._write(data, sys.stdout)
        else:
            sys.stdout.flush()
            as_bytes = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
            sys.stdout.buffer.write(as_bytes)

    def label(self, report: GameReport) -> str:
        """A line that says whose result follows, where there are several games."""
        gap, self._has_labelled = "\n" if self._has_labelled else "", True
        return f"{gap}{printable(report.address)}:\n" if self.run.has_several else ""

    def finish(self, code: int, summary: str = "", has_summed_up: bool = False) -> int:
        """Say the last words, and put the file in place if the job was done. Gives the exit code.

        `has_summed_up` is for a check, whose report is whole whatever the code.
        """
        if self._notices:
            kinds = ", ".join(f"{count} {name}" for name, count in self._notices.most_common())
            self.note(f"{counted(self._notices.total(), 'notice')} ({kinds}); --verbose shows each")
        if summary and not self.is_quiet:
            self.say(summary + "\n")
        elif not has_summed_up:
            self.count_skipped(self.run)
        if self._file is None:
            return code
        is_empty = not (has_summed_up or any(run.done for run in self._runs))
        if not has_summed_up and (code == 2 or (code and is_empty)):
            self.fail(f"{self._path} is not written")
            return code
        from hivecli.writing.files import Refusal

        try:
            for remark in self._file.commit(is_empty=is_empty):
                self.note(remark)
        except Refusal as refusal:
            self.fail(str(refusal))
            return max(code, 1)
        return code

    def count_skipped(self, run: Run) -> None:
        if skipped := run.tally.skipped():
            self.note(skipped + ("" if run.source.verbose else "; --verbose names each"))

    # What a job says as it runs

    def say(self, text: str) -> None:
        if is_terminal(sys.stderr):
            sys.stdout.flush()
        self._write(text, sys.stderr)

    def note(self, message: str) -> None:
        if not self.is_quiet:
            self.fail(message)

    warn = note

    def fail(self, message: str) -> None:
        self.say(f"hive: {printable(message)}\n")

    def refuse(self, game: str, error: HiveError) -> None:
        self.fail(f"{game} is left out: {for_the_command_line(error)}")

    def findings(self, report: GameReport) -> None:
        if self._notices is not None:
            self._notices.update(shown.finding.code for shown in report.findings if not shown.fails)
            report = report._replace(findings=[shown for shown in report.findings if shown.fails])
        if text := findings_text(report, self.colour):
            (self.result if self._findings_are_the_result else self.say)(text)

    def progress(self, stream: Stream, games: int) -> None:
        if not self._shows_progress or time.monotonic() < self._no_bar_until:
            return
        if self._bar is None:
            # Importing rich would add a third to the time of a small run.
            from hivecli.cli.progress import ProgressBar

            self._bar = ProgressBar(stream.walk.bytes_in(stream.paths))
        self._bar.update(stream.walk.bytes_read(), games)

    def _write(self, text: str, stream: TextIO) -> None:
        if self._bar and text and is_terminal(stream):
            self._bar.hide()
        stream.write(text)
