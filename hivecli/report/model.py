"""The account of one game that a worker hands back, and the totals of a run."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from hivecli.collection.entries import Entry, is_a_game
from hivecli.diagnostics.findings import ERROR, NOTICE, Finding
from hivecli.diagnostics.words import counted
from hivecli.formats.notation import state_name
from hivecli.game.tree import INVALID, UNSUPPORTED, VALID, Replay
from hivecli.rules.pieces import GAME_TYPE_NAMES

_FATAL = ("missing", "limit")
_EXCERPT = 76


class Shown(NamedTuple):
    """A finding, with the source line and the board that go with it."""

    finding: Finding
    excerpt: str = ""
    caret: tuple[int, int] = (0, 0)  # where it starts in the excerpt, and its length
    board: str = ""


class GameReport(NamedTuple):
    source: str
    game: int
    status: str
    game_type: str | None
    plies: int
    state: str
    result: str | None
    termination: str | None
    findings: list[Shown]
    is_game: bool
    puzzle: dict[str, Any] | None = None

    def has(self, severity: str) -> bool:
        return any(shown.finding.severity == severity for shown in self.findings)

    def fails(self, strict: bool) -> bool:
        return self.has(ERROR) or (strict and (self.has(NOTICE) or self.status == UNSUPPORTED))

    def as_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = dict(zip(self._fields[:8], self, strict=False))
        fields["findings"] = [shown.finding.as_dict() for shown in self.findings]
        if self.puzzle is not None:
            fields["puzzle"] = self.puzzle
        return fields


class Reporter(NamedTuple):
    """Checks entries and makes their reports. `board_width` is 0 where no board is to be drawn."""

    tournament: bool = False
    ignored: frozenset[str] = frozenset()
    board_width: int = 0
    colour: bool = False

    def validate(self, entry: Entry) -> GameReport:
        return self.report(entry, entry.check(self.tournament))

    def report(self, entry: Entry, game: Replay) -> GameReport:
        is_game = is_a_game(game)
        typed = is_game and (game.status != UNSUPPORTED or game.line.moves)
        return GameReport(
            entry.source,
            entry.number,
            game.status,
            GAME_TYPE_NAMES[game.history.setup.game_type] if typed else None,
            len(game.line.moves),
            state_name(game.history),
            game.result or None,
            game.termination or None,
            self.show(entry, game.findings),
            is_game,
        )

    def show(self, entry: Entry, findings: list[Finding]) -> list[Shown]:
        return [
            Shown(finding, *_excerpt(entry.text, finding), self._board(finding))
            for finding in findings
            if finding.severity == ERROR or finding.code not in self.ignored
        ]

    def _board(self, finding: Finding) -> str:
        evidence, finding.evidence = finding.evidence, None  # a table cannot be pickled
        if evidence is None or not self.board_width or not evidence.history.position.placed:
            return ""
        from hivecli.render.terminal import evidence_picture

        return evidence_picture(evidence, self.board_width, self.colour)


def _excerpt(text: str, finding: Finding) -> tuple[str, tuple[int, int]]:
    """The finding's line, or the part of a long one that is around it."""
    start, end = finding.span
    if start == end == 0:
        return "", (0, 0)
    first = text.rfind("\n", 0, start) + 1
    last = text.find("\n", start)
    last = len(text) if last < 0 else last
    left = max(first, min(start - _EXCERPT // 2, last - _EXCERPT))
    right = min(last, left + _EXCERPT)
    lead, tail = "…" * (left > first), "…" * (right < last)
    return lead + text[left:right] + tail, (
        len(lead) + start - left,
        max(min(end, right) - start, 1),
    )


class Tally:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.unreadable = 0
        self.notices = 0
        self.skipped = 0
        self.elsewhere = 0  # games left to other shards
        self.failed = False
        self.fatal = False

    def add(self, report: GameReport, strict: bool = False) -> None:
        if report.is_game:
            self.statuses[report.status] += 1
        else:
            self.unreadable += 1
        if report.puzzle:
            self.verdicts[report.puzzle["verdict"]] += 1
        self.failed = self.failed or report.fails(strict)
        for shown in report.findings:
            self.notices += shown.finding.severity == NOTICE
            self.fatal = self.fatal or shown.finding.code in _FATAL

    def checked_nothing(self) -> bool:
        return not (self.statuses[VALID] or self.statuses[INVALID] or self.elsewhere)

    def exit_code(self) -> int:
        if self.fatal or (self.checked_nothing() and not (self.failed and self.statuses)):
            return 2
        return int(self.failed)

    def summary(self) -> str:
        games = self.statuses.total()
        kinds = [
            f"{self.statuses[s]} {s}" for s in (VALID, INVALID, UNSUPPORTED) if self.statuses[s]
        ]
        parts = [f"{counted(games, 'game')}: {', '.join(kinds)}" if games else "No game found"]
        if self.elsewhere:
            parts = [
                *parts[: bool(games)],
                f"{counted(self.elsewhere, 'game')} left to other shards",
            ]
        if self.notices:
            parts.append(counted(self.notices, "notice"))
        if self.unreadable:
            parts.append(f"{counted(self.unreadable, 'file')} could not be read")
        if self.skipped:
            parts.append(f"{counted(self.skipped, 'other file')} skipped")
        return "; ".join(parts) + "."
