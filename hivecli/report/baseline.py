"""Known failures that a run accepts. They go by content, so games may change places."""

import os
import re
from typing import NamedTuple

from hivecli.diagnostics.codes import FATAL, NOTICE
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.diagnostics.words import printable
from hivecli.io.output import write_file
from hivecli.report.model import GameReport
from hivecli.report.text import headline

_HEADER = """\
# Failures that `hive --baseline` accepts. `--update-baseline` writes this file.
# A line is a game's key, a finding's code, then for readers: its file and its message.
"""
_ENTRY = re.compile(r"([0-9a-f]{16})[ \t]+([a-z-]+)(?:[ \t]+([^\t]*)(?:\t(.*))?)?")


class _Entry(NamedTuple):
    source: str
    message: str
    line: int = 0


def _portable(source: str) -> str:
    path, bang, member = source.partition(".zip!")
    path = os.path.relpath(path) if source[:1] != "<" else path
    return printable(path.replace(os.sep, "/") + bang + member)


class Baseline:
    def __init__(self, path: str, updating: bool) -> None:
        self.path = path
        self._updating = updating
        self._listed: dict[tuple[str, str], _Entry] = {}
        self._failing: dict[tuple[str, str], _Entry] = {}
        self._keys: set[str] = set()  # of the listed games
        self._met: set[str] = set()
        self._sources: set[str] = set()
        self._last_source = ""
        if os.path.exists(path) or not updating:
            self._load()

    def _load(self) -> None:
        try:
            with open(self.path, encoding="utf-8-sig", errors="replace") as file:
                lines = [line.strip() for line in file]
        except OSError as error:
            raise HiveError(f"cannot read the baseline {self.path}: {error.strerror}") from None
        for number, line in enumerate(lines, 1):
            if line and not line.startswith("#"):
                entry = _ENTRY.fullmatch(line)
                if entry is None:
                    raise HiveError(f"{self.path}:{number}: expected a baseline's key and code")
                self._listed[entry[1], entry[2]] = _Entry(entry[3] or "", entry[4] or "", number)
        self._keys = {key for key, _ in self._listed}

    def apply(self, report: GameReport) -> GameReport:
        """The report, with the failures that are listed marked as accepted."""
        if report.source != self._last_source:
            self._last_source = report.source
            self._sources.add(_portable(report.source))
        if report.key in self._keys:
            self._met.add(report.key)
        findings = []
        for shown in report.findings:
            name = report.key, shown.finding.code
            if (shown.fails or name in self._listed) and shown.finding.code not in FATAL:
                message = re.sub(r"(?<=as in ).*", "another puzzle", headline(shown.finding))
                self._failing.setdefault(name, _Entry(_portable(report.source), printable(message)))
                if shown.fails and (self._updating or name in self._listed):
                    shown = shown._replace(fails=False, accepted=True)
            findings.append(shown)
        return report._replace(findings=findings)

    def _stale(self, read_whole_files: bool) -> list[tuple[str, str]]:
        """A run over some of the files, or some of their games, says nothing of the rest."""

        def is_gone(source: str) -> bool:
            return source in self._sources or not os.path.exists(
                re.sub(r"(?<=\.zip)!.*", "", source)
            )

        return [
            name
            for name, entry in self._listed.items()
            if name not in self._failing
            and (name[0] in self._met or (read_whole_files and is_gone(entry.source)))
        ]

    def stale_findings(self, read_whole_files: bool) -> list[Finding]:
        findings = []
        for name in [] if self._updating else self._stale(read_whole_files):
            entry = self._listed[name]
            where = entry.source or "a game"
            message = f"this {name[1]} in {where} no longer fails, or its game has changed"
            findings.append(
                Finding(
                    NOTICE,
                    "stale-baseline",
                    message,
                    help=["remove the line, or run with --update-baseline"],
                )
            )
            findings[-1].line = entry.line
        return findings

    def save(self, read_whole_files: bool) -> int:
        stale = self._stale(read_whole_files)
        entries = {name: entry for name, entry in self._listed.items() if name not in stale}
        rows = sorted((e.source, *name, e.message) for name, e in (entries | self._failing).items())
        lines = [f"{key}\t{code}\t{source}\t{message}\n" for source, key, code, message in rows]
        write_file(self.path, _HEADER + "".join(lines))
        return len(lines)
