"""Findings for CI systems: GitHub's workflow commands, Markdown, and JUnit XML."""

import tempfile
from collections.abc import Callable
from html import escape

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import PLACES_PICTURE, help_lines, printable
from hivecli.game.model.tree import UNSUPPORTED
from hivecli.report.model import GameReport
from hivecli.report.text import findings_text, headline

Write = Callable[[str], object]


def _as_message(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _as_property(text: str) -> str:
    text = "".join(c if c in "\r\n" else printable(c) for c in text)
    return _as_message(text).replace(":", "%3A").replace(",", "%2C")


def _place(report: GameReport, finding: Finding) -> str:
    return f"{printable(report.source)}:{finding.line}:{finding.column}"


class GitHub:
    """Writes findings as GitHub's workflow commands.

    GitHub shows ten a step, and its log has only the message, so that starts with the place.
    """

    def __init__(self, command: str, write: Write) -> None:
        self._write = write

    def add(self, report: GameReport) -> None:
        for shown in report.findings:
            finding = shown.finding
            if not shown.accepted:
                first = f"{_place(report, finding)}: {finding.code}: {headline(finding)}"
                texts = [first, *finding.help]
                message = "\n".join(line for text in texts for line in help_lines(text))
                place = (
                    f"file={_as_property(report.source)},line={finding.line},col={finding.column}"
                )
                level = "error" if shown.fails else "notice"
                self._write(f"::{level} {place},title={finding.code}::{_as_message(message)}\n")

    def finish(self, summary: str, passed: bool) -> None:
        self._write(summary + "\n")


def _markdown(text: str) -> str:
    """Escape a message for a cell of a table. What it quotes is shown as code."""
    from hivecli.render.prose import escape_markdown  # here, so that other formats start no slower

    parts = enumerate(map(escape_markdown, printable(text).split("`")))
    return "".join(f"<code>{part}</code>" if index % 2 else part for index, part in parts)


class Markdown:
    """Writes findings as a job summary, which GitHub limits to a megabyte."""

    _MOST_ROWS = 500

    def __init__(self, command: str, write: Write) -> None:
        self._command, self._write = command, write
        self._rows: dict[bool, list[str]] = {True: [], False: []}
        self._count = 0
        self._has_picture = False  # a cell cannot hold it, so it goes under the table

    def add(self, report: GameReport) -> None:
        for shown in report.findings:
            finding, rows = shown.finding, self._rows[shown.fails]
            self._count += not shown.accepted
            if not shown.accepted and len(rows) < self._MOST_ROWS:
                hints = finding.help[:2]
                if PLACES_PICTURE in finding.help:
                    hints = [text for text in finding.help if text != PLACES_PICTURE]
                    self._has_picture = True
                words = "<br>".join(map(_markdown, [headline(finding), *hints]))
                kind = f"**{finding.code}**" if shown.fails else finding.code
                rows.append(f"| {_markdown(_place(report, finding))} | {kind} | {words} |")

    def finish(self, summary: str, passed: bool) -> None:
        lines = [f"### hive {self._command}: {'passed' if passed else 'failed'}", "", summary]
        if rows := (self._rows[True] + self._rows[False])[: self._MOST_ROWS]:
            lines += ["", "| Place | Code | Finding |", "| --- | --- | --- |", *rows]
        if self._count > len(rows):
            lines += ["", f"{self._count - len(rows)} more are not shown."]
        if self._has_picture:
            lines += ["", "```text", PLACES_PICTURE, "```"]
        self._write("\n".join(lines) + "\n")


def _xml(text: str) -> str:
    """Escape text for XML, in ASCII, so that it is right whatever the encoding of the stream."""
    text = "\n".join(map(printable, text.split("\n")))
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


class JUnit:
    """Writes a test case for each game. The totals come first, so the cases wait on disk."""

    def __init__(self, command: str, write: Write) -> None:
        self._suite, self._write = f"hive {command}", write
        self._cases = tempfile.SpooledTemporaryFile(1 << 18, "w+", encoding="ascii")  # noqa: SIM115
        self._tests = self._failures = self._skipped = 0

    def add(self, report: GameReport) -> None:
        self._tests += 1
        details = _xml(findings_text(report))
        if report.fails():
            self._failures += 1
            findings = [shown.finding for shown in report.findings if shown.fails]
            worst = min(findings, key=lambda finding: finding.severity != ERROR, default=None)
            code, message = (worst.code, headline(worst)) if worst else (UNSUPPORTED, UNSUPPORTED)
            body = f'<failure type="{code}" message="{_xml(message)}">{details}</failure>'
        elif report.status == UNSUPPORTED or any(shown.accepted for shown in report.findings):
            self._skipped += 1
            why = UNSUPPORTED if report.status == UNSUPPORTED else "in the baseline"
            body = f'<skipped message="{why}">{details}</skipped>'
        else:
            body = f"<system-out>{details}</system-out>" if details else ""
        source = _xml(printable(report.source))
        names = f'classname="{source}" name="game {report.game}" file="{source}"'
        self._cases.write(f"    <testcase {names}>{body}</testcase>\n")

    def finish(self, summary: str, passed: bool) -> None:
        write = self._write
        totals = f'tests="{self._tests}" failures="{self._failures}" errors="0"'
        write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {totals}>\n')
        write(f'  <testsuite name="{self._suite}" {totals} skipped="{self._skipped}">\n')
        with self._cases as cases:
            cases.seek(0)
            while block := cases.read(1 << 16):
                write(block)
        write("  </testsuite>\n</testsuites>\n")


# Each takes a report at a time by `add`, and is ended by `finish`.
FORMATS: dict[str, type[GitHub | Markdown | JUnit]] = {
    "github": GitHub,
    "markdown": Markdown,
    "junit": JUnit,
}
