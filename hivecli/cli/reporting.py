"""The output of `validate` and `verify`, in each of its formats."""

import json
from collections.abc import Callable, Iterable, Iterator

import click

from hivecli.cli import options
from hivecli.cli.command import as_one, option, together
from hivecli.cli.console import Console
from hivecli.game.model.tree import VALID
from hivecli.jobs.validate import Known
from hivecli.report.model import GameReport
from hivecli.report.text import game_line

# The command gets `known`, `style` and `output`.
report_options = together(
    option(
        "--baseline",
        metavar="FILE",
        type=click.Path(dir_okay=False),
        help="Accept the failures that this file lists.",
    ),
    option("--update-baseline", is_flag=True, help="Write the failures into that file."),
    as_one("known", Known),
    options.result("text", "json", "github", "junit", "markdown"),
)


def report_all(
    console: Console,
    reports: Iterable[GameReport],
    style: str,
    command: str,
    summary: Callable[[], str],
) -> int:
    """Gives the exit code."""
    run = console.run
    if style not in ("text", "github"):
        reports = _telling_of_bad_files(console, reports)
    if style == "text":
        _as_text(console, reports)
    elif style == "json":
        for report in reports:
            console.result(_as_json(report))
    else:
        _for_ci(console, reports, style, command, summary)
    is_in_the_result = style in ("text", "github")
    if is_in_the_result:
        console.result(summary() + "\n")
    if not (is_in_the_result and console.out):
        console.say(summary() + "\n")
    return console.finish(run.check_code(), has_summed_up=True)


def _for_ci(
    console: Console,
    reports: Iterable[GameReport],
    style: str,
    command: str,
    summary: Callable[[], str],
) -> None:
    from hivecli.report import ci  # here, to keep it out of the start-up of other runs

    if style == "markdown":
        markdown = ci.Markdown(command)
        for report in reports:
            markdown.add(report)
        console.result(markdown.text(summary(), not console.run.check_code()))
    elif style == "junit":
        junit = ci.JUnit(f"hive {command}")
        for report in reports:
            junit.add(report)
        junit.finish(console.result)
    else:
        for report in reports:
            console.result(ci.github_annotations(report))


def _as_json(report: GameReport) -> str:
    return json.dumps(report.as_dict()) + "\n" if report.game else ""


def _as_text(console: Console, reports: Iterable[GameReport]) -> None:
    verbose, only = console.run.source.verbose, None
    for count, report in enumerate(reports):
        if report.findings:
            console.findings(report)
        if verbose and report.is_game:
            console.result(game_line(report, numbered=True))
        only = None if count else report
    if only and only.status == VALID and only.is_game and not verbose:
        console.result(game_line(only, numbered=only.game > 1))


def _telling_of_bad_files(console: Console, reports: Iterable[GameReport]) -> Iterator[GameReport]:
    """Whoever runs this should see a bad path without parsing the result."""
    for report in reports:
        yield report
        if not report.is_game:
            console.findings(report)
