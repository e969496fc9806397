"""The totals of a run, its closing line and its exit code."""

from collections import Counter

from hivecli.collection.stream import Stream
from hivecli.diagnostics.codes import FATAL, NOTICE
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import INVALID, UNSUPPORTED, VALID
from hivecli.report.model import GameReport, Shown


class Tally:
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
        if self.fatal or (self.checked_nothing() and not (self.failed and self.statuses)):
            return 2
        return int(self.failed)

    def skipped(self) -> str:
        count = self.stream.walk.skipped
        return f"{counted(count, 'other file')} skipped" if count else ""

    def summary(self) -> str:
        games, elsewhere = self.statuses.total(), self.stream.elsewhere
        kinds = [
            f"{self.statuses[s]} {s}" for s in (VALID, INVALID, UNSUPPORTED) if self.statuses[s]
        ]
        parts = [f"{counted(games, 'game')}: {', '.join(kinds)}"] if games else []
        if self.left_out:
            parts.append(f"{counted(self.left_out, 'game')} left out by the filters")
        if elsewhere:
            parts.append(f"{counted(elsewhere, 'game')} left to other shards")
        parts = parts or ["No game found"]
        if self.notices:
            parts.append(counted(self.notices, "notice"))
        if self.accepted:
            parts.append(f"{counted(self.accepted, 'failure')} in the baseline")
        if self.unreadable:
            parts.append(f"{counted(self.unreadable, 'file')} could not be read")
        return "; ".join(filter(None, [*parts, self.skipped()])) + "."

    def puzzle_summary(self) -> str:
        verdicts = self.verdicts
        parts = [f"{verdicts['proved']} of {counted(verdicts.total(), 'puzzle')} proved"]
        parts += [f"{count} {name}" for name, count in sorted(verdicts.items()) if name != "proved"]
        return f"{self.summary()} {', '.join(parts)}."
