"""Repairs the games of a file, and says how the file would change."""

import difflib
import os
import re

from hivecli.collection.entries import Entry
from hivecli.diagnostics.findings import Finding
from hivecli.game.model.tree import Game
from hivecli.game.repair.fix import Fix, Fixer
from hivecli.io.editing import TextFile
from hivecli.io.output import write_file
from hivecli.io.problems import SourceError
from hivecli.puzzles.verify import verify
from hivecli.search.budget import Budget


def fix(entry: Entry, tournament: bool, tries: int, budget: Budget) -> tuple[Fix, Game]:
    def judge(puzzle: Game, budget: Budget) -> list[Finding]:
        return list(verify(puzzle, budget.renewed(), ("second-solution",)).findings)

    return Fixer(tournament, tries, budget, judge).fix(entry, entry.check(tournament))


def _diff(name: str, old: str, new: str, first_line: int = 1) -> str:
    def lines(text: str) -> list[str]:
        return re.findall(r"[^\n]*\n|[^\n]+", re.sub("\r(?!\n)", "\n", text))

    def moved(hunk: re.Match[str]) -> str:
        return f"{hunk[1]}{int(hunk[2]) + first_line - 1}"

    parts = []
    for line in difflib.unified_diff(lines(old), lines(new), name, name):
        line = re.sub(r"([-+])([0-9]+)", moved, line) if line.startswith("@@") else line
        parts.append(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")
    return "".join(parts)


class FileFix:
    """The fixes of one source, together. `obstacle` says why it cannot be written, if so."""

    def __init__(self, source: str, fixes: list[Fix], encoding: str | None) -> None:
        self.source = source
        self.obstacle = ""
        try:
            if not os.path.isfile(source):
                raise SourceError("it is not a plain file")
            with open(source, "rb") as file:
                self._file = TextFile(file.read(), encoding)
            old = self._file.text
            self._file.edit([(f.entry.line, f.entry.column, f.entry.text, f.rounds) for f in fixes])
            self.diff = _diff(source, old, self._file.text)
        except (SourceError, UnicodeError, IndexError) as error:
            self.obstacle = "it is packed" if source.endswith(".gz") else str(error)
            self.diff = "".join(_diff(source, f.entry.text, f.text, f.entry.line) for f in fixes)

    def write(self) -> None:
        write_file(self.source, self._file.data())
