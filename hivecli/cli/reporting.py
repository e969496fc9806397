"""The output of `validate` and `verify`, in each of its formats."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from hivecli.cli.run import Run
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import VALID
from hivecli.report.baseline import Baseline
from hivecli.report.ci import JUnit, Markdown, github_annotations
from hivecli.report.model import GameReport, Shown
from hivecli.report.text import game_line


def report_all(
    run: Run,
    reports: Iterable[GameReport],
    options: dict[str, Any],
    command: str,
    summary: Callable[[], str],
) -> int:
    """`options` are those of `options.report`. Returns the exit code."""
    style, updating = options["style"], options["update_baseline"]
    if updating and not options["baseline"]:
        raise click.UsageError("--update-baseline needs --baseline FILE")
    baseline = Baseline(options["baseline"], updating) if options["baseline"] else None
    if baseline:
        run.stream.walk.leave_out(baseline.path)
        reports = _against(baseline, run, reports)
    if style == "text":
        _as_text(run, reports, options["verbose"])
    elif style == "markdown":
        markdown = Markdown(command)
        for report in _counted(run, reports):
            markdown.add(report)
        run.write(markdown.text(summary(), not run.tally.exit_code()))
    else:
        _for_machines(run, reports, style, command)
    run.write(summary() + "\n", sys.stdout if style in ("text", "github") else sys.stderr)
    code = run.tally.exit_code()
    if baseline and updating and code != 2:
        count = baseline.save(run.stream.is_whole())
        run.note(f"{baseline.path} lists {counted(count, 'failure')}")
    return code


def _against(baseline: Baseline, run: Run, reports: Iterable[GameReport]) -> Iterator[GameReport]:
    """After the games comes a report on the baseline itself, numbered 0, if it is out of date."""
    yield from map(baseline.apply, reports)
    reporter = run.reporter
    stale = baseline.stale_findings(run.stream.is_whole())
    if stale and "stale-baseline" not in reporter.ignored - reporter.denied:
        findings = [Shown(finding, reporter.fails(finding)) for finding in stale]
        yield GameReport(baseline.path, 0, VALID, None, 0, "", None, None, findings, False)


def _as_text(run: Run, reports: Iterable[GameReport], verbose: bool) -> None:
    only = None
    for count, report in enumerate(reports):
        run.account(report)
        if verbose and report.is_game:
            run.write(game_line(report, numbered=True))
        only = None if count else report
    if only and only.status == VALID and only.is_game and not verbose:
        run.write(game_line(only, numbered=only.game > 1))


def _counted(run: Run, reports: Iterable[GameReport], show: bool = True) -> Iterator[GameReport]:
    for report in reports:
        yield report
        run.tally.add(report)
        if show and not report.is_game:
            run.show(report)  # whoever runs this should see a bad path without parsing output


def _for_machines(run: Run, reports: Iterable[GameReport], style: str, command: str) -> None:
    junit = JUnit(f"hive {command}") if style == "junit" else None
    for report in _counted(run, reports, show=style != "github"):
        if junit:
            junit.add(report)
        elif style == "github":
            run.write(github_annotations(report))
        elif report.game:
            run.write(json.dumps(report.as_dict()) + "\n")
    if junit:
        junit.finish(run.write)
