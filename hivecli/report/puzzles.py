"""Reports on puzzles: verdicts, duplicates and the closing summary."""

from typing import NamedTuple

from hivecli.collection.entries import Entry
from hivecli.diagnostics.findings import NOTICE, Finding
from hivecli.diagnostics.words import counted
from hivecli.game.identity import position_key
from hivecli.game.tree import VALID
from hivecli.puzzles.verify import PROVED, verify
from hivecli.report.model import GameReport, Reporter, Shown, Tally
from hivecli.search.budget import Budget

# A puzzle's position, and the notice to give if that turns out to be a repeat.
Sighting = tuple[bytes, list[Shown]] | None


class Verifier(NamedTuple):
    reporter: Reporter
    allowed: tuple[str, ...]
    seconds: float
    nodes: int

    def verify(self, entry: Entry) -> tuple[GameReport, Sighting]:
        game = entry.check(self.reporter.tournament)
        record = game.record
        if not (record.goal and game.complete):
            if game.status == VALID:
                message = 'nothing to prove: the record has no goal, such as [WinIn "2"]'
                game.findings.append(entry.locate(Finding(NOTICE, "no-goal", message)))
            return self.reporter.report(entry, game), None
        proof, findings = verify(game, Budget(self.seconds, self.nodes), self.allowed)
        game.findings += map(entry.locate, findings)
        repeat = entry.locate(Finding(NOTICE, "duplicate", "", record.goal_span))
        sighting = position_key(game.history), self.reporter.show(entry, [repeat])
        return self.reporter.report(entry, game)._replace(puzzle=proof.as_dict()), sighting


class Duplicates:
    def __init__(self) -> None:
        self._first: dict[bytes, str] = {}

    def check(self, report: GameReport, sighting: Sighting) -> None:
        """Add a notice to the report of a puzzle whose position has been seen."""
        if sighting is None:
            return
        key, notices = sighting
        for notice in notices:
            if key in self._first:
                notice.finding.message = f"this is the same position as in {self._first[key]}"
                report.findings.append(notice)
            else:
                self._first[key] = f"{report.source}:{notice.finding.line}"


def puzzle_summary(tally: Tally) -> str:
    verdicts = tally.verdicts
    parts = [f"{verdicts[PROVED]} of {counted(verdicts.total(), 'puzzle')} proved"]
    parts += [
        f"{count} {verdict}" for verdict, count in sorted(verdicts.items()) if verdict != PROVED
    ]
    return f"{tally.summary()} {', '.join(parts)}."
