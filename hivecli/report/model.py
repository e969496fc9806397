"""The account of one game that a worker hands back, and the totals of a run."""

from __future__ import annotations

from collections import Counter
from typing import Any, Literal, NamedTuple

from hivecli.collection.stream import Stream
from hivecli.diagnostics.codes import ERROR, FATAL, NOTICE, Result, State, Status, Termination
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import counted
from hivecli.game.model.identity import content_keys
from hivecli.game.model.tree import INVALID, UNSUPPORTED, VALID, GameTree

_EXCERPT = 76
_SPARE_ROWS = 5  # of a terminal: the excerpt, its carets, the summary and a prompt or two


class Shown(NamedTuple):
    """A finding, with the source line and the board that go with it."""

    finding: Finding
    fails: bool
    excerpt: str = ""
    caret: tuple[int, int] = (0, 0)  # where it starts in the excerpt, and its length
    board: str = ""
    accepted: bool = False  # by a baseline

    def as_dict(self) -> dict[str, Any]:
        return self.finding.as_dict() | ({"accepted": True} if self.accepted else {})


class GameReport(NamedTuple):
    """What is reported of one game, as plain values that a worker can send back."""

    source: str
    game: int
    status: Status
    game_type: str | None
    plies: int
    state: State | Literal[""]  # empty in the report on a baseline
    result: Result | None
    termination: Termination | None
    findings: list[Shown]
    is_game: bool
    fails_silently: bool = False  # unsupported in a strict run, with that notice ignored
    keys: tuple[str, ...] = ()  # of its content, for a baseline
    has_setup: bool = False
    puzzle: dict[str, Any] | None = None

    @property
    def address(self) -> str:
        """How a message names the game. It can be given back as a PATH."""
        return f"{self.source}, game {self.game}"

    def fails(self) -> bool:
        return self.fails_silently or any(shown.fails for shown in self.findings)

    def as_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = dict(zip(self._fields[:8], self, strict=False))
        fields["findings"] = [shown.as_dict() for shown in self.findings]
        if self.puzzle is not None:
            fields["puzzle"] = self.puzzle
        return fields


class Screen(NamedTuple):
    columns: int
    rows: int


class Reporter(NamedTuple):
    """Makes reports. Boards are drawn only where there is a `screen`."""

    ignored: frozenset[str] = frozenset()
    denied: frozenset[str] = frozenset()
    strict: bool = False
    keyed: bool = False
    screen: Screen | None = None
    colour: bool = False

    def report(self, game: GameTree) -> GameReport:
        plies = len(game.history.moves)
        unsupported = game.status == UNSUPPORTED
        return GameReport(
            game.source,
            game.number,
            game.status,
            game.game_type if game.origin.is_a_game and (plies or not unsupported) else None,
            plies,
            game.state,
            game.result,
            game.termination,
            self.show(game, game.findings),
            game.origin.is_a_game,
            unsupported and self.strict and UNSUPPORTED in self.ignored,
            content_keys(game) if self.keyed else (),
            game.has_setup,
        )

    def fails(self, finding: Finding) -> bool:
        return finding.severity == ERROR or self.strict or finding.code in self.denied

    def show(self, game: GameTree, findings: list[Finding]) -> list[Shown]:
        return [
            Shown(
                finding,
                self.fails(finding),
                *_excerpt(game.origin.passage.text, finding),
                self._board(game, finding),
            )
            for finding in findings
            if finding.severity == ERROR or finding.code not in self.ignored - self.denied
        ]

    def _board(self, game: GameTree, finding: Finding) -> str:
        """Draw a finding's board, small enough to leave its words on the screen."""
        evidence = finding.evidence
        if evidence is None or self.screen is None or not evidence.history.position.placed:
            return ""
        # Importing rich would add a third to the time of a small run.
        from hivecli.render.scene import Scene
        from hivecli.render.terminal import fitted_picture

        columns, rows = self.screen
        lengths = [
            len(game.source) + len(finding.message) + 40,
            *(len(h) + 16 for h in finding.help),
        ]
        rows -= _SPARE_ROWS + sum(length // columns + 1 for length in lengths)
        return fitted_picture(Scene.of_evidence(evidence), columns, rows, self.colour)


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
    lead, tail = "…" if left > first else "", "…" if right < last else ""
    caret = len(lead) + start - left, max(min(end, right) - start, 1)
    return lead + text[left:right] + tail, caret


class Tally:
    """The totals of a run, which give its summary and its exit code."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.statuses: Counter[str] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.unreadable = 0
        self.left_out = 0  # by the filters, or as repeats
        self.notices = 0
        self.accepted = 0
        self.failed = False
        self.fatal = False

    def add(self, report: GameReport) -> None:
        if report.is_game:
            self.statuses[report.status] += 1
        elif report.game:
            self.unreadable += 1
        if report.puzzle:
            self.verdicts[report.puzzle["verdict"]] += 1
        self.failed = self.failed or report.fails_silently
        for shown in report.findings:
            self.add_finding(shown)

    def add_finding(self, shown: Shown) -> None:
        is_a_notice = shown.finding.severity == NOTICE and not shown.accepted
        self.notices += is_a_notice
        self.accepted += shown.accepted
        self.failed = self.failed or shown.fails
        self.fatal = self.fatal or shown.finding.code in FATAL

    def checked_nothing(self) -> bool:
        checked = self.statuses[VALID] or self.statuses[INVALID]
        return not (checked or self.left_out or self.stream.elsewhere)

    def exit_code(self) -> int:
        # An empty folder gives 2. A run whose only game is unsupported, and fails for it, gives 1.
        if self.fatal or (self.checked_nothing() and not (self.failed and self.statuses)):
            return 2
        return int(self.failed)

    def skipped(self) -> str:
        count = self.stream.walk.skipped
        return f"{counted(count, 'other file')} skipped" if count else ""

    def summary(self) -> str:
        """Sum up a run over games: ``3 games: 2 valid, 1 invalid; 1 notice.``"""
        games = self.statuses.total()
        kinds = [
            f"{self.statuses[s]} {s}" for s in (VALID, INVALID, UNSUPPORTED) if self.statuses[s]
        ]
        return self._summary([f"{counted(games, 'game')}: {', '.join(kinds)}"] if games else [])

    def puzzle_summary(self) -> str:
        """Sum up a run over puzzles: ``2 of 3 puzzles proved, 1 no-win; 1 invalid game.``"""
        if not self.statuses:
            return self.summary()
        verdicts, statuses = self.verdicts, self.statuses
        counts = [f"{verdicts['proved']} of {counted(verdicts.total(), 'puzzle')} proved"]
        counts += [f"{n} {name}" for name, n in sorted(verdicts.items()) if name != "proved"]
        parts = [", ".join(counts)]
        parts += [counted(statuses[s], f"{s} game") for s in (INVALID, UNSUPPORTED) if statuses[s]]
        if (no_goal := statuses[VALID] - verdicts.total()) > 0:
            parts.append(f"{counted(no_goal, 'game')} with no goal")
        would_read_as_a_pass = self.failed and verdicts["proved"] == verdicts.total()
        return ("Failed: " if would_read_as_a_pass else "") + self._summary(parts)

    def _summary(self, parts: list[str]) -> str:
        """A sentence of these parts, and of what else there is to count."""
        if self.left_out:
            parts.append(f"{counted(self.left_out, 'game')} left out by the filters")
        if self.stream.elsewhere:
            parts.append(f"{counted(self.stream.elsewhere, 'game')} left to other shards")
        parts = parts or ["No game found"]
        if self.notices:
            parts.append(counted(self.notices, "notice"))
        if self.accepted:
            parts.append(f"{counted(self.accepted, 'failure')} in the baseline")
        if self.unreadable:
            parts.append(f"{counted(self.unreadable, 'file')} could not be read")
        return "; ".join(filter(None, [*parts, self.skipped()])) + "."
