import json
import sys
from collections import Counter
from itertools import groupby

import click

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console
from hivecli.cli.terminal import is_terminal, needs_ascii, wants_colour, width_of
from hivecli.collection.fixing import FileFix
from hivecli.diagnostics.words import counted, printable
from hivecli.game.repair.fix import Fix
from hivecli.jobs.fix import Repairs, fix
from hivecli.jobs.options import Input, Selection
from hivecli.report.model import GameReport
from hivecli.report.repairs import fix_text
from hivecli.search.budget import DEFAULT_SECONDS, Budget


@command("fix")
@option("--write", is_flag=True, help="Apply the repairs, in place of showing them as a diff.")
@option(
    "--tries",
    type=int,
    default=Repairs.tries,
    show_default=True,
    metavar="N",
    help="Moves to try for each game before giving up.",
)
@options.search_limits(DEFAULT_SECONDS, 0)
@options.result("text", "json")
@options.inputs
@selecting.filters_of_broken_games
def main(
    write: bool,
    tries: int,
    budget: Budget,
    style: str,
    output: str | None,
    source: Input,
    selection: Selection,
) -> int:
    """Repair the slips on a score sheet, or a puzzle's goal.

    The exit code is 0 only if no file is left with an error.

    \b
    Examples:
      hive fix game.txt
      hive fix --write sheets/
    """
    with Console(source, selection, output) as console:
        return console.finish(_fix_all(console, Repairs(tries, budget), write, style))


def _fix_all(console: Console, wanted: Repairs, write: bool, style: str) -> int:
    run = console.run
    outcomes: Counter[str] = Counter()
    unwritten = False
    for source, group in groupby(fix(run, wanted), lambda result: result[0].entry.source):
        fixes = []
        for repair, report in group:
            outcomes[repair.outcome] += 1
            fixes += [repair] if repair.changes else []
            _tell(console, repair, report, style)
        if fixes:
            file = FileFix(source, fixes, run.source.encoding)
            if write and not file.obstacle:
                file.write()
                continue
            unwritten = True
            if write:
                console.note(f"{source} is not written: {file.obstacle}")
            if style == "text":
                _show_diff(console, file.diff)
    code = run.exit_code()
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
    console.note(f"{counted(outcomes.total(), 'game')}: {counts}")
    return max(code, int(unwritten))


def _tell(console: Console, repair: Fix, report: GameReport, style: str) -> None:
    """Findings are those of the text as repaired."""
    if style == "json":
        findings = [shown.as_dict() for shown in report.findings]
        console.result(json.dumps(repair.as_dict() | {"findings": findings}) + "\n")
        return
    err = sys.stderr
    console.say(fix_text(repair, width_of(err), wants_colour(err), needs_ascii(err)))
    if not repair.ties:
        console.findings(report)


def _show_diff(console: Console, diff: str) -> None:
    if not is_terminal(console.out):
        console.exact_result(diff.encode("utf-8", "surrogateescape"))
        return
    for line in diff.splitlines():
        tint = {"+": "green", "-": "red"}.get(line[:1]) if wants_colour(console.out) else None
        console.result((click.style(printable(line), fg=tint) if tint else printable(line)) + "\n")
