"""Repairs one game, round after round, until nothing more is certain."""

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, Self

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.edits import Edit, edited
from hivecli.diagnostics.findings import Finding, Passage
from hivecli.formats.record import Record
from hivecli.game.model.tree import INVALID, Game
from hivecli.game.repair.goal import correct_goal
from hivecli.game.repair.moves import Alternative, Change, repair
from hivecli.search.budget import Budget, OutOfBudget

_EDITABLE = ("text", "pgn", "uhp")  # people type these, and each move has its own span
_MOST_ROUNDS = 20


class Sheet(Protocol):
    """The text of one game in its file, as `collection.entries.Entry` holds it."""

    @property
    def source(self) -> str: ...
    @property
    def number(self) -> int: ...
    @property
    def format(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def column(self) -> int: ...
    def record(self) -> Record: ...
    def check(self, tournament: bool) -> Game: ...
    def _replace(self, *, text: str) -> Self: ...


class Fix(NamedTuple):
    """What can be done for one game. `text` has the changes that are certain."""

    entry: Sheet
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


def fix_game(
    entry: Sheet,
    tournament: bool,
    tries: int,
    budget: Budget,
    judge: Callable[[Game], list[Finding]],
) -> tuple[Fix, Game]:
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
        game.findings += judge(game)
        is_sound = all(finding.severity != ERROR for finding in game.findings)
    return Fix(entry, now.text, changes, rounds, ties, gave_up, is_sound), game


def _are_apart(edits: list[Edit]) -> bool:
    edits = sorted(edits)
    return all(a.end <= b.start for a, b in itertools.pairwise(edits))
