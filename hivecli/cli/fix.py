import json
import sys
from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.terminal import is_terminal, needs_ascii, wants_colour, width_of
from hivecli.collection.entries import Entry
from hivecli.collection.fixing import FileFix, fix
from hivecli.diagnostics.words import counted, printable
from hivecli.game.repair.fix import Fix
from hivecli.game.repair.moves import DEFAULT_BUDGET
from hivecli.report.model import GameReport, Reporter
from hivecli.report.repairs import fix_text
from hivecli.search.budget import DEFAULT_SECONDS, Budget


class _Fixer(NamedTuple):
    reporter: Reporter
    tournament: bool
    tries: int
    budget: Budget

    def fix(self, entry: Entry) -> tuple[Fix, GameReport]:
        repair, game = fix(entry, self.tournament, self.tries, self.budget)
        return repair, self.reporter.report(game)


@click.command("fix")
@click.option(
    "--write", is_flag=True, help="Apply the repairs, in place of showing them as a diff."
)
@click.option(
    "--tries",
    type=click.IntRange(1, 10**15),
    default=DEFAULT_BUDGET,
    show_default=True,
    metavar="N",
    help="Moves to try for each game before giving up.",
)
@options.output_format("text", "json")
@options.search_limits(DEFAULT_SECONDS, 0, "puzzle")
@options.collection
def command(
    paths: tuple[str, ...], write: bool, tries: int, style: str, budget: Budget, **common: Any
) -> int:
    """Repair the slips on a score sheet, or a puzzle's goal.

    The exit code is 0 only if no file is left with an error.

    \b
    Examples:
      hive fix game.txt
      hive fix --write sheets/
    """
    run = Run(paths, common)
    outcomes: Counter[str] = Counter()
    unwritten = False
    results = run.results(_Fixer(run.reporter, run.tournament, tries, budget).fix)
    for source, group in groupby(results, lambda result: result[0].entry.source):
        fixes = []
        for repair, report in group:
            outcomes[repair.outcome] += 1
            fixes += [repair] if repair.changes else []
            _tell(run, repair, report, style)
        if fixes:
            file = FileFix(source, fixes, common["encoding"])
            if write and not file.obstacle:
                file.write()
                continue
            unwritten = True
            if write:
                run.note(f"{source} is not written: {file.obstacle}")
            if style == "text":
                _show_diff(run, file.diff)
    code = run.finish()
    done = "fixed" if write else "can be fixed with --write"
    words = {
        "fixed": done,
        "untouched": "with nothing to fix",
        "gave-up": "given up",
        "unfixed": "not fixed",
    }
    counts = ", ".join(
        f"{count} {words.get(name, name)}" for name, count in sorted(outcomes.items())
    )
    run.note(f"{counted(outcomes.total(), 'game')}: {counts}")
    return max(code, int(unwritten))


def _tell(run: Run, repair: Fix, report: GameReport, style: str) -> None:
    """Findings are those of the text as repaired."""
    run.tally.add(report)
    if style == "json":
        findings = [shown.as_dict() for shown in report.findings]
        run.write(json.dumps(repair.as_dict() | {"findings": findings}) + "\n")
        return
    err = sys.stderr
    run.write(fix_text(repair, width_of(err), wants_colour(err), needs_ascii(err)), err)
    if not repair.ties:
        run.show(report)


def _show_diff(run: Run, diff: str) -> None:
    if not is_terminal(sys.stdout):
        sys.stdout.flush()
        sys.stdout.buffer.write(diff.encode("utf-8", "surrogateescape"))
        return
    for line in diff.splitlines():
        tint = {"+": "green", "-": "red"}.get(line[:1]) if wants_colour(sys.stdout) else None
        run.write((click.style(printable(line), fg=tint) if tint else printable(line)) + "\n")
