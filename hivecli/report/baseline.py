"""Known failures that a run accepts. They go by content, so games may change places."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hivecli.diagnostics.codes import FATAL, NOTICE, VERDICTS
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.diagnostics.words import printable
from hivecli.io.walk import on_disk
from hivecli.report.model import GameReport
from hivecli.report.text import headline
from hivecli.writing.files import NamedFile

_HEADER = """\
# Failures that `hive --baseline` accepts. `--update-baseline` writes this file.
# A line is a game's key, a finding's code, then for readers: its file and its message.
"""
# A key of 20 digits (16 from 0.2.0), a code, then perhaps a file and a message, parted by tabs.
_ENTRY = re.compile(r"([0-9a-f]{16}(?:[0-9a-f]{4})?)[ \t]+([a-z-]+)(?:[ \t]+([^\t]*)(?:\t(.*))?)?")


class _Entry(NamedTuple):
    """A line of a baseline, which excuses one code in one game."""

    source: str
    key: str
    code: str
    message: str
    line: int = 0

    def text(self) -> str:
        return f"{self.key}\t{self.code}\t{self.source}\t{self.message}\n"


class _FileNames:
    """Names the files in a baseline from its own folder, and knows which of them a run reads."""

    def __init__(self, baseline: str, paths: Iterable[str]) -> None:
        self._folder = Path(os.path.abspath(baseline)).parent
        self._paths = [os.path.realpath(path) for path in paths if path != "-"]
        self._read: set[str] = set()

    def name(self, source: str) -> str:
        """A source as the baseline spells it, on any system and from any working folder."""
        path, bang, member = source.partition(".zip!")
        with suppress(ValueError):  # on Windows, no relative path leads to another drive
            path = os.path.relpath(path, self._folder) if source[:1] != "<" else path
        return printable(path.replace(os.sep, "/") + bang + member)

    def add_read(self, source: str) -> None:
        self._read.add(source if source[:1] == "<" else os.path.realpath(source))

    def is_covered(self, name: str) -> bool:
        """Whether the run read this file, or would have if it were still there."""
        place = self._find(name)
        if name in self._read or place in self._read:
            return True
        # As `games/gone.txt` is by the path `games`, and `all.zip!gone.txt` by `all.zip`.
        is_searched = any(place.startswith((os.path.join(p, ""), p + "!")) for p in self._paths)
        return is_searched and name[:1] not in ("", "<") and not os.path.exists(place)

    def is_elsewhere(self, name: str) -> bool:
        """Whether this file exists, and the run did not read it."""
        return os.path.isfile(on_disk(self._find(name))) and not self.is_covered(name)

    def _find(self, name: str) -> str:
        """Where a named file is. Before 0.4.0 names started from the working folder, whichever
        that was, so the folders above the baseline and the present one are tried too."""
        places = [str(start / name) for start in (self._folder, *self._folder.parents, Path.cwd())]
        return os.path.realpath(next((p for p in places if os.path.isfile(on_disk(p))), places[0]))


class Baseline:
    """A file of known failures, which excuses them in reports and can be updated from a run."""

    def __init__(self, path: str, updating: bool, inputs: Iterable[str], proves: bool) -> None:
        self._unchecked = () if proves else (*VERDICTS, "no-goal", "duplicate")  # by validate
        self._file = NamedFile(path)  # before it is read, so that another run's update is not lost
        self.path = path
        self.is_updating = updating
        self._listed: dict[str, list[_Entry]] = {}  # by key
        self._uses: Counter[_Entry] = Counter()
        self._mended: set[_Entry] = set()  # its game was met, without that finding
        self._failing: list[_Entry] = []
        self._files = _FileNames(path, inputs)
        self._last_source = ""
        self._comments: dict[_Entry | None, str] = {}  # a user's own, by the entry that follows
        if os.path.exists(path) or not updating:
            self._load()

    def _load(self) -> None:
        try:
            with open(self.path, encoding="utf-8-sig", errors="replace") as file:
                lines = [line.strip() for line in file]
        except OSError as error:
            raise HiveError(f"cannot read the baseline {self.path}: {error.strerror}") from None
        comments = ""
        for number, line in enumerate(lines, 1):
            if line.startswith("#"):
                comments += "" if line in _HEADER.splitlines() else line + "\n"
            elif line:
                found = _ENTRY.fullmatch(line)
                if found is None:
                    raise HiveError(f"{self.path}:{number}: expected a baseline's key and code")
                key, code, source, message = found.groups("")
                entry = _Entry(source, key, code, message, number)
                self._listed.setdefault(key, []).append(entry)
                if comments:
                    self._comments[entry], comments = comments, ""
        self._comments[None] = comments

    def apply(self, report: GameReport) -> GameReport:
        """The report, with the failures that are listed marked as accepted."""
        if report.source != self._last_source:
            self._last_source = report.source
            self._files.add_read(report.source)
        listed = [entry for key in report.keys for entry in self._listed.get(key, [])]
        codes = {shown.finding.code for shown in report.findings}
        self._mended.update(entry for entry in listed if entry.code not in codes)
        excused = {code for code in codes - set(FATAL) if self._excuses(report, code, listed)}
        failing: dict[str, Finding] = {}
        findings = []
        for shown in report.findings:
            code = shown.finding.code
            if code in excused or (shown.fails and self.is_updating and code not in FATAL):
                failing.setdefault(code, shown.finding)
                shown = shown._replace(fails=False, accepted=True) if shown.fails else shown
            findings.append(shown)
        for code, finding in failing.items():
            message = printable(re.sub(r"(?<=as in ).*", "another puzzle", headline(finding)))
            source = self._files.name(report.source)
            self._failing.append(_Entry(source, report.keys[0], code, message))
        return report._replace(findings=findings)

    def _excuses(self, report: GameReport, code: str, listed: list[_Entry]) -> bool:
        """Use up a line for this game, by preference one that names its file.

        Version 0.2.0 wrote one line for all the games with its shorter key, so such a line is
        never used up.
        """
        short_key = report.keys[1]
        free = [e for e in listed if e.code == code and (not self._uses[e] or e.key == short_key)]
        if free:
            source = self._files.name(report.source)
            self._uses[min(free, key=lambda entry: entry.source != source)] += 1
        return bool(free)

    def _unused(self) -> list[_Entry]:
        return [e for entries in self._listed.values() for e in entries if not self._uses[e]]

    def _stale(self, read_whole_files: bool) -> list[_Entry]:
        """The lines that excuse nothing now. Files and games that were not read do not count."""
        return [
            entry
            for entry in self._unused()
            if entry.code not in self._unchecked
            if (entry in self._mended and not self._files.is_elsewhere(entry.source))
            or (read_whole_files and self._files.is_covered(entry.source))
        ]

    def stale_findings(self, read_whole_files: bool) -> list[Finding]:
        findings = []
        for entry in [] if self.is_updating else self._stale(read_whole_files):
            where = entry.source or "a game"
            message = f"this {entry.code} in {where} no longer fails, or its game has changed"
            advice = "remove the line, or run with --update-baseline"
            findings.append(Finding(NOTICE, "stale-baseline", message, help=[advice]))
            findings[-1].line = entry.line
        return sorted(findings, key=lambda finding: finding.line)

    def remarks(self) -> list[str]:
        return [
            f"{self.path}:{entry.line} is in an older form, and excuses {games} games with the "
            "same first error; --update-baseline gives each game a line of its own"
            for entry, games in self._uses.items()
            if games > 1 and not self.is_updating
        ]

    def save(self, read_whole_files: bool) -> int:
        """Write the file, and return the number of failures that it now lists."""
        kept = set(self._unused()) - set(self._stale(read_whole_files))
        kept.update(entry for entry in self._uses if self._files.is_elsewhere(entry.source))
        entries = sorted([*kept, *self._failing])
        comments = dict(self._comments)
        lines = []
        for entry in entries:
            old = next((old for old in comments if old and _is_the_same(old, entry)), entry)
            lines.append(comments.pop(old, "") + entry.text())
        with self._file as file:
            file.write("".join([_HEADER, *lines, *comments.values()]))
            file.commit()
        return len(lines)


def _is_the_same(old: _Entry, new: _Entry) -> bool:
    """Whether two lines are for one failure: by key or, with a key of 0.2.0, by their words."""
    is_worded_alike = (old.source, old.message) == (new.source, new.message)
    return old.code == new.code and (old.key == new.key or (len(old.key) == 16 and is_worded_alike))
