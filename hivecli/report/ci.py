"""Findings for CI systems: GitHub's workflow commands, and JUnit XML."""

import tempfile
from collections.abc import Callable
from html import escape

from hivecli.diagnostics.findings import ERROR
from hivecli.diagnostics.words import printable
from hivecli.game.tree import UNSUPPORTED
from hivecli.report.model import GameReport
from hivecli.report.text import findings_text, headline


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    text = "".join(c if c in "\r\n" else printable(c) for c in text)
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def github_annotations(report: GameReport, strict: bool) -> str:
    lines = []
    for finding, *_ in report.findings:
        level = "error" if finding.severity == ERROR or strict else "notice"
        message = "\n".join(map(printable, [headline(finding), *finding.help]))
        place = f"file={_property(report.source)},line={finding.line},col={finding.column}"
        lines.append(f"::{level} {place},title={finding.code}::{_data(message)}\n")
    return "".join(lines)


def _xml(text: str) -> str:
    """In ASCII, so that it is right whatever the encoding of the stream."""
    text = "\n".join(map(printable, text.split("\n")))
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()


class JUnit:
    """One test case a game. The totals come first in the file, so the cases wait on disk."""

    def __init__(self, suite: str, strict: bool) -> None:
        self._suite = suite
        self._strict = strict
        self._cases = tempfile.SpooledTemporaryFile(1 << 18, "w+", encoding="ascii")  # noqa: SIM115
        self._tests = self._failures = self._skipped = 0

    def add(self, report: GameReport) -> None:
        self._tests += 1
        details = _xml(findings_text(report))
        if report.fails(self._strict):
            self._failures += 1
            findings = [shown.finding for shown in report.findings]
            worst = min(findings, key=lambda finding: finding.severity != ERROR, default=None)
            code, message = (worst.code, headline(worst)) if worst else (UNSUPPORTED, UNSUPPORTED)
            body = f'<failure type="{code}" message="{_xml(message)}">{details}</failure>'
        elif report.status == UNSUPPORTED:
            self._skipped += 1
            body = f'<skipped message="unsupported">{details}</skipped>'
        else:
            body = f"<system-out>{details}</system-out>" if details else ""
        source = _xml(printable(report.source))
        names = f'classname="{source}" name="game {report.game}" file="{source}"'
        self._cases.write(f"    <testcase {names}>{body}</testcase>\n")

    def finish(self, write: Callable[[str], object]) -> None:
        totals = f'tests="{self._tests}" failures="{self._failures}" errors="0"'
        write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {totals}>\n')
        write(f'  <testsuite name="{self._suite}" {totals} skipped="{self._skipped}">\n')
        with self._cases as cases:
            cases.seek(0)
            while block := cases.read(1 << 16):
                write(block)
        write("  </testsuite>\n</testsuites>\n")
