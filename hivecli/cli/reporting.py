"""The output of `validate` and `verify`, in each of its formats."""

import sys
from collections.abc import Callable, Iterable

from hivecli.cli.run import Run
from hivecli.game.tree import VALID
from hivecli.report.model import GameReport
from hivecli.report.text import game_line


def report_all(
    run: Run,
    reports: Iterable[GameReport],
    style: str,
    verbose: bool,
    command: str,
    summary: Callable[[], str],
) -> int:
    """Returns the exit code."""
    if style == "text":
        _as_text(run, reports, verbose)
    else:
        _for_machines(run, reports, style, command)
    run.write(summary() + "\n", sys.stdout if style in ("text", "github") else sys.stderr)
    return run.tally.exit_code()


def _as_text(run: Run, reports: Iterable[GameReport], verbose: bool) -> None:
    only = None
    for count, report in enumerate(reports):
        run.account(report)
        if verbose and report.is_game:
            run.write(game_line(report, numbered=True))
        only = None if count else report
    if only and only.status == VALID and not verbose:
        run.write(game_line(only, numbered=only.game > 1))


def _for_machines(run: Run, reports: Iterable[GameReport], style: str, command: str) -> None:
    import json

    from hivecli.report.ci import JUnit, github_annotations

    junit = JUnit(f"hive {command}", run.strict) if style == "junit" else None
    for report in reports:
        if junit:
            junit.add(report)
        elif style == "github":
            run.write(github_annotations(report, run.strict))
        else:
            run.write(json.dumps(report.as_dict()) + "\n")
        if report.is_game or style == "github":
            run.tally.add(report, run.strict)
        else:
            run.account(report)  # whoever runs this should see a bad path without parsing output
    if junit:
        junit.finish(run.write)
