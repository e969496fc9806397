"""Repairs the games of a file, and says how the file would change."""

import difflib
import itertools
import os
import re
from typing import Any, NamedTuple

from hivecli.collection.entries import Entry
from hivecli.diagnostics.edits import Edit, edited
from hivecli.diagnostics.findings import Passage
from hivecli.game.model.tree import INVALID, Game
from hivecli.game.repair.goal import correct_goal
from hivecli.game.repair.moves import Alternative, Change, repair
from hivecli.io.editing import TextFile
from hivecli.io.output import write_file
from hivecli.io.problems import SourceError
from hivecli.puzzles.verify import verify
from hivecli.search.budget import Budget, OutOfBudget

_EDITABLE = ("text", "pgn", "uhp")  # people type these, and each move has its own span
_MOST_ROUNDS = 20
_FALSE_CLAIMS = ("no-win", "no-defence", "wrong-solution", "shorter-win", "undecided")


class Fix(NamedTuple):
    """What can be done for one game. `text` has the changes that are certain."""

    entry: Entry
    text: str
    changes: list[Change]
    rounds: list[list[Edit]]
    ties: list[Alternative]
    gave_up: bool
    is_sound: bool  # whether `text` is free of errors

    @property
    def outcome(self) -> str:
        if self.is_sound:
            return "fixed" if self.changes else "untouched"
        return "tied" if self.ties else "gave-up" if self.gave_up else "unfixed"

    def as_dict(self) -> dict[str, Any]:
        return {
            "source": self.entry.source,
            "game": self.entry.number,
            "outcome": self.outcome,
            "changes": [change.as_dict() for change in self.changes],
            "ties": [[change.as_dict() for change in tie.changes] for tie in self.ties],
        }


def fix(entry: Entry, tournament: bool, tries: int, budget: Budget) -> tuple[Fix, Game]:
    """Also gives the game as it then stands, with its findings. It goes on until nothing more is
    certain, so a second run changes nothing."""
    now, game = entry, entry.check(tournament)
    changes: list[Change] = []
    rounds: list[list[Edit]] = []
    ties: list[Alternative] = []
    gave_up = False
    while entry.format in _EDITABLE and len(rounds) < _MOST_ROUNDS:
        found: list[Change] = []
        if game.status == INVALID:
            found, ties, gave_up = repair(
                Passage(now.text, now.line, now.column),
                lambda text: entry._replace(text=text).record(),
                tournament,
                tries,
            )
        elif game.is_valid and game.goal:
            try:
                found = correct_goal(game, budget.renewed())
            except OutOfBudget:
                gave_up = True
        edits = [edit for change in found for edit in change.edits]
        if not edits or not _are_apart(edits):
            break
        changes += found
        rounds.append(edits)
        now = now._replace(text=edited(now.text, edits))
        game = now.check(tournament)
    is_sound = game.status != INVALID
    if game.is_valid and game.goal:
        proof = verify(game, budget.renewed(), ("second-solution",))
        is_sound = proof.verdict not in _FALSE_CLAIMS
        game.findings += proof.findings
    return Fix(entry, now.text, changes, rounds, ties, gave_up, is_sound), game


def _are_apart(edits: list[Edit]) -> bool:
    edits = sorted(edits)
    return all(a.end <= b.start for a, b in itertools.pairwise(edits))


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
